"""The music, effects and recordings: which there are, and each as a clip. A family's own win over ours."""

import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from companion.base import folders
from companion.base.errors import BadInput
from companion.base.phrase import phrase
from companion.outputs.sound import family_sounds
from companion.outputs.sound.cache import Cache, digest
from companion.outputs.sound.clips import Use
from companion.outputs.sound.instruments import INSTRUMENTS
from companion.outputs.sound.programs import Failed, Programs
from companion.outputs.sound.scores import Score, read_scores

_DECODING_SECONDS = 300


class Track(NamedTuple):
    """Something to play that no voice makes."""

    key: str
    """Two tracks with one key sound the same."""
    name: str
    render: Callable[[], bytes]
    """Raises `Failed` or `ValueError`."""


class Library:
    """Safe on any thread."""

    def __init__(self, cache: Cache, warn: Callable[[str], None]) -> None:
        self._cache = cache
        self._warn = warn
        self._programs = Programs()
        self._scores: dict[str, dict[str, Score]] = {}
        self._tracks: dict[tuple[str, str, int], Track] = {}
        self._faulty: set[str] = set()

    def places(self, game: str) -> list[str]:
        return list(self._scores_of(game) | family_sounds.sound_files(family_sounds.music_folder(game)))

    def music(self, game: str, place: str, stage: int = 0) -> Track | None:
        use = Use.EFFECT if game == family_sounds.EFFECTS else Use.LOOP
        path = family_sounds.sound_files(family_sounds.music_folder(game)).get(place)
        if path and (theirs := self.file(path, use)):
            return theirs
        if (game, place, stage) not in self._tracks and (whole := self._scores_of(game).get(place)):
            score = whole.at_stage(stage)
            key = digest(repr((score, use, INSTRUMENTS)))
            self._tracks[game, place, stage] = Track(key, f"{game} {place}", partial(_synthesised, score, use))
        return self._tracks.get((game, place, stage))

    def effect(self, show: str) -> Track | None:
        return self.music(family_sounds.EFFECTS, show)

    def file(self, path: Path, use: Use) -> Track | None:
        """None once it is known to be faulty, until it is changed."""
        try:
            facts = path.stat()
        except OSError:
            return None
        key = digest(repr((path, facts.st_size, facts.st_mtime_ns, use)))
        track = Track(key, str(path), partial(self._decoded, path, use))
        if facts.st_size > family_sounds.MAX_BYTES:
            self._refuse(track, f"it is over the limit of {family_sounds.MAX_BYTES:,} bytes")
        return None if key in self._faulty or not path.is_file() else track

    def make(self, track: Track) -> bytes | None:
        if clip := self._cache.get(track.key):
            return clip
        try:
            clip = track.render()
        except (Failed, ValueError) as error:
            self._refuse(track, str(error))
            return None
        self._cache.put(track.key, clip, is_exact=True)
        return clip

    def check(self, path: Path, use: Use) -> None:
        """Raises `BadInput` if it cannot be played."""
        try:
            self._decoded(path, use)
        except Failed as error:
            raise BadInput(f"that file cannot be used: {error}").said_as(phrase("refused.not-sound")) from error

    def close(self) -> None:
        self._programs.close()

    def _decoded(self, path: Path, use: Use) -> bytes:
        command = [sys.executable, "-P", "-m", f"{__package__}.decoding", use, str(path.absolute())]
        # This very copy of the companion, whether or not it is the one that is installed.
        roots = os.pathsep.join(filter(None, [str(Path(__file__).parents[3]), os.environ.get("PYTHONPATH")]))
        return self._programs.run(command, b"", _DECODING_SECONDS, {"PYTHONPATH": roots})

    def _refuse(self, track: Track, cause: str) -> None:
        if track.key not in self._faulty and not self._programs.is_closed:
            self._faulty.add(track.key)
            self._warn(f"sound: {track.name}: {cause}. It is left out")

    def _scores_of(self, game: str) -> dict[str, Score]:
        if game not in self._scores:
            scores: dict[str, Score] = {}
            for root in (folders.shipped(), folders.config_dir()):
                try:
                    scores |= read_scores(path) if (path := root / "music" / f"{game}.toml").is_file() else {}
                except (BadInput, OSError) as error:
                    self._warn(f"sound: {error}. The music goes on without that file")
            self._scores[game] = scores
        return self._scores[game]


def _synthesised(score: Score, use: Use) -> bytes:
    from companion.outputs.sound.synthesiser import render_score

    return render_score(score, use)
