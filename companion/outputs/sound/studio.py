"""Makes every clip that a cue needs, for the table's speaker and for the page alike."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from companion.base import folders
from companion.base.errors import BadInput, quoted
from companion.base.phrasebook import Phrasebook, open_phrasebook
from companion.engine.cues import Show
from companion.games import game_names
from companion.outputs.events import Cue, Display
from companion.outputs.sound import family_sounds
from companion.outputs.sound.cache import Cache
from companion.outputs.sound.clips import Use
from companion.outputs.sound.library import Library, Track
from companion.outputs.sound.prefetch import likely_parts
from companion.outputs.sound.pronunciation import Respeller, open_pronunciation
from companion.outputs.sound.scores import STAGES
from companion.outputs.sound.script import Part, Scriptwriter, Sentence
from companion.outputs.sound.speech import Line, Speech
from companion.outputs.sound.voices import find_voices
from companion.outputs.sound.worker import Chore, Job, Make, Worker, done
from companion.store.settings import Settings

PATIENCE_SECONDS = 0.4
"""How long a clip that is not ready may hold up the rest."""
_HEARD_OUT = (Show.SPIN, Show.WHIRL, Show.CLICKS, Show.ROLL, Show.FLIP, Show.LAUNCH, Show.VICTORY, Show.DEFEAT)
_MUSIC_LEVELS = (0.7, 0.85, 1.0)


class EffectStep(NamedTuple):
    show: Show
    track: Track

    @property
    def is_heard_out(self) -> bool:
        """Whether it is the point, so that the voice waits for it."""
        return self.show in _HEARD_OUT or self.show is Show.DRUMROLL


class Music(NamedTuple):
    track: Track
    level: float


class Take:
    """A clip on its way. `plainer` gives it in a quicker voice."""

    def __init__(self, job: Job, plainer: Callable[[], Job] | None = None) -> None:
        self._job = job
        self._plainer = plainer
        self._spare: Job | None = None
        self.stitch: Callable[[], bytes | None] = lambda: None

    @property
    def is_lost(self) -> bool:
        return all(job.done() and not _clip_of(job) for job in (self._job, self._spare) if job)

    def clip(self, waited: float) -> bytes | None:
        """Call it when the clip's turn has come, and again until there is one or it is lost."""
        if clip := _clip_of(self._job) or self.stitch():
            return clip
        if self._plainer and not self._spare:
            self._spare = self._plainer()
        return _clip_of(self._spare) if self._spare and (waited >= PATIENCE_SECONDS or self._job.done()) else None

    def drop(self) -> None:
        self._job.cancel()


def _clip_of(job: Job) -> bytes | None:
    return job.result() if job.done() and not job.cancelled() else None


class Studio:
    """Safe on any thread, and never to be called on the table's loop. `report` is told when no voice works."""

    def __init__(
        self,
        settings: Settings,
        warn: Callable[[str], None],
        report: Callable[[str | None], None],
        worker: Callable[[Callable[[str], None]], Worker] = Worker,
    ) -> None:
        self._warn = warn
        self._report = report
        self._cache = Cache(folders.data_dir() / "speech")
        self._voicing, self._spare, self._rendering = worker(warn), worker(warn), worker(warn)
        self._changing = threading.Lock()
        self._told: set[str] = set()
        self._expected: object = None
        self._settings = settings
        self._respell: Respeller | None = None
        self.library = Library(self._cache, warn)
        self.speech = Speech(find_voices(settings), self._cache, warn, report)

    def steps(self, cue: Cue) -> list[EffectStep | Sentence]:
        """What is to be heard, in order."""
        self._follow(cue.settings)
        tracks = ((effect.show, self.library.effect(effect.show)) for effect in cue.effects)
        effects = [EffectStep(show, track) for show, track in tracks if track]
        writer = self._writer(cue.book, cue.display)
        sentences = [sentence for what in cue.say for sentence in writer.sentences(what, cue.words)]
        drumrolls = [effect for effect in effects if effect.show is Show.DRUMROLL]
        return [*(effect for effect in effects if effect not in drumrolls), *sentences, *drumrolls]

    def music(self, cue: Cue) -> Music | None:
        place, game = cue.display.place, cue.book.game
        if not (place and game and cue.settings.music):
            return None
        stage = max(0, min(STAGES - 1, int(place.nearness * STAGES)))
        track = self.library.music(game, place.name, stage)
        return track and Music(track, _MUSIC_LEVELS[stage])

    def take_track(self, track: Track) -> Take:
        return Take(self._job(self._rendering, [track], partial(self.library.make, track)))

    def take(self, step: EffectStep | Sentence) -> Take:
        if isinstance(step, EffectStep):
            return self.take_track(step.track)
        job = self._job(self._voicing, step.whole, partial(self._make_whole, step))
        spare = partial(self.speech.make_quickly, step.line)
        has_plainer = len(self.speech.voices) > 1 or (self.speech.voices and step.whole != (step.line,))
        take = Take(job, partial(self._spare.soon, spare) if has_plainer else None)
        take.stitch = partial(self._from_cache, step.pieces)
        return take

    def expect(self, cue: Cue, names: Sequence[str] = (), *, is_idle: bool = False) -> None:
        """Make ahead of need what this cue's game may play. An idle box goes on to the other games."""
        book, display = cue.book, cue.display
        expected = (book.game, book.language, display.players, names, self.speech, cue.settings.music)
        with self._changing:
            if self._expected in ((expected, is_idle), (expected, True)):
                return
            self._expected = (expected, is_idle)
        games = [*filter(None, [book.game]), *(name for name in game_names() if is_idle and name != book.game)]
        self._rendering.later(self._rendering_chores(games if cue.settings.music else []))
        self._voicing.later(self._voicing_chores(book, games, display, names))

    def is_made(self, parts: Sequence[Part]) -> bool:
        return all(self._key(part) in self._cache for part in parts)

    def likely_lines(self, players: tuple[str, ...], names: Sequence[str]) -> Iterator[Line]:
        """Of the lobby and every game, once each and the most pressing first. Raises `BadInput`."""
        books = (open_phrasebook(game, self._settings.language) for game in (None, *game_names()))
        possessives = [f"{name}'s" for name in names if self._settings.language == "en"]
        parts = likely_parts([self._writer(book, Display((), players)) for book in books], [*names, *possessives])
        return (part for part in dict.fromkeys(parts) if isinstance(part, Line))

    def file_of(self, line: Line) -> Path | None:
        """In the best voice, made now if need be. Its name is the same in any machine's cache."""
        self._prefetch(line)
        return file if (file := self._cache.path(self._key(line))).exists() else None

    def look_again(self) -> None:
        """For voices that have just been installed."""
        with self._changing:
            before, self._respell = self.speech, None
            self.speech = Speech(find_voices(self._settings), self._cache, self._warn, self._report)
        before.hand_over()

    def close(self) -> None:
        self.speech.close()
        self.library.close()
        for worker in (self._voicing, self._spare, self._rendering):
            worker.close()

    def _follow(self, settings: Settings) -> None:
        before, self._settings = self._settings, settings
        if (before.language, before.voice) != (settings.language, settings.voice):
            self.look_again()

    def _writer(self, book: Phrasebook, display: Display) -> Scriptwriter:
        respell = self._respell = self._respell or open_pronunciation(book.language, self._warn)
        tracks = (
            (name, self.library.file(path, Use.WORDS)) for name, path in family_sounds.recordings(book.game).items()
        )
        return Scriptwriter(book, display, respell, {name: track for name, track in tracks if track}, self._unreadable)

    def _unreadable(self, name: str, said: str) -> None:
        if name not in self._told and self.speech.voices:
            self._told.add(name)
            spellings = folders.config_dir() / "pronunciation" / f"{self._settings.language}.toml"
            self._warn(
                f"voice: it cannot read {quoted(name)}, so it says {quoted(said)}. Add a recording of the name, on the "
                f'page or in {family_sounds.recordings_folder()}; or put "{name}" = "how it sounds" under [words] '
                f"in {spellings}"
            )

    def _job(self, worker: Worker, parts: Sequence[Part], make: Make) -> Job:
        return done(ready) if (ready := self._from_cache(parts)) else worker.soon(make)

    def _key(self, part: Part) -> str:
        return self.speech.key(part) if isinstance(part, Line) else part.key

    def _from_cache(self, parts: Sequence[Part]) -> bytes | None:
        return _joined(self._cache.get(self._key(part)) for part in parts) if self.is_made(parts) else None

    def _make(self, part: Part) -> bytes | None:
        return self.speech.make(part) if isinstance(part, Line) else self.library.make(part)

    def _make_whole(self, sentence: Sentence) -> bytes | None:
        clip = _joined(map(self._make, sentence.whole))
        return clip or (self.speech.make(sentence.line) if sentence.whole != (sentence.line,) else None)

    def _prefetch(self, part: Part) -> None:
        if not self.is_made([part]):
            self._make(part)

    def _rendering_chores(self, games: Sequence[str]) -> Iterator[Chore]:
        yield self._cache.prune
        wanted = [(family_sounds.EFFECTS, show.value, 0) for show in Show]
        wanted += [(game, place, at) for game in games for at in range(STAGES) for place in self.library.places(game)]
        for track in (self.library.music(*where) for where in wanted):
            if track and self._cache.is_saving:
                yield partial(self._prefetch, track)

    def _voicing_chores(
        self, book: Phrasebook, games: Sequence[str], display: Display, names: Sequence[str]
    ) -> Iterator[Chore]:
        speech, made = self.speech, set[Part]()
        books = [book]
        for game in games:
            # A faulty phrase file is named when its game is chosen.
            with suppress(BadInput):
                books += [open_phrasebook(game, book.language)] if game != book.game else []
        for part in likely_parts([self._writer(book, display) for book in books], names):
            if not (speech.is_well and self._cache.is_saving):
                # The next cue takes it up again.
                self._expected = None if speech.voices and self._cache.is_saving else self._expected
                break
            if part not in made:
                made.add(part)
                yield partial(self._prefetch, part)
        yield speech.rest
        # Again, now that the cache has been asked for all that is wanted.
        yield self._cache.prune


def _joined(parts: Iterable[bytes | None]) -> bytes | None:
    """None as soon as one is missing."""
    from companion.outputs.sound import samples

    clips = []
    for clip in parts:
        if not clip:
            return None
        clips.append(clip)
    return samples.joined(clips) if len(clips) > 1 else next(iter(clips), None)
