"""The grown-up's side of sound: a family's own music and recordings, and getting the natural voices."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.base.errors import BadInput, quoted
from companion.base.phrase import phrase
from companion.base.phrasebook import Phrasebook, open_phrasebook, worded
from companion.games import find_game, game_names
from companion.outputs.sound import family_sounds, piper_install, piper_trial
from companion.outputs.sound.clips import Use
from companion.outputs.sound.prefetch import is_spoken
from companion.outputs.sound.programs import Programs
from companion.outputs.sound.voices import Piper
from companion.station.station import Station
from companion.store.names import known_names
from companion.store.settings import Voice
from companion.web.guards import UPLOADS, reply
from companion.web.sound import PageSound

_MAX_NAME_LENGTH = 40


class SoundsPanel:
    """The routes run off the table's loop."""

    def __init__(self, station: Station, sound: PageSound) -> None:
        self._station = station
        self._sound = sound
        self._programs = Programs()
        self._changing = threading.Lock()
        self._is_fetching = False
        self._progress = ""

    def routes(self) -> list[Route]:
        return [
            Route("/page/sounds", self._list),
            Route("/page/sounds/voices", self._get_voices, methods=["POST"]),
            Route(UPLOADS, self._change, methods=["POST", "DELETE"]),
        ]

    def close(self) -> None:
        self._programs.close()

    def _list(self, request: Request) -> Response:
        settings, voices = self._station.settings, self._sound.studio.speech.voices
        is_natural = any(isinstance(voice, Piper) for voice in voices)
        is_offered = settings.language in piper_install.MODELS and settings.voice in (Voice.AUTO, Voice.PIPER)
        recorded = [
            family_sounds.name_of(path)
            for path in family_sounds.sound_files(family_sounds.recordings_folder()).values()
        ]
        children = [*recorded, *self._station.display.players]
        with suppress(BadInput):
            children += known_names()
        names = {family_sounds.folded(name): name for name in children}
        return reply(
            {
                "voices": {
                    "state": "fetching" if self._is_fetching else "natural" if is_natural else "plain",
                    "isOffered": is_offered and not piper_install.cannot_run(),
                    "progress": self._progress,
                },
                "names": [{"name": name, "label": name, "isOwn": key in recorded} for key, name in names.items()],
                "games": [self._game(name) for name in game_names()],
            }
        )

    def _game(self, game: str) -> dict[str, Any]:
        book = open_phrasebook(game, self._station.settings.language)
        music, lines = (
            family_sounds.sound_files(family_sounds.music_folder(game)),
            family_sounds.sound_files(family_sounds.recordings_folder(game)),
        )
        places = {place: book.wordings.get(f"music.{place}", (place,))[0] for place in self._places(game)}
        return {
            "name": game,
            "title": book.say(phrase("title")),
            "places": [{"name": place, "label": label, "isOwn": place in music} for place, label in places.items()],
            "lines": [{"name": key, "label": book.wordings[key][0], "isOwn": key in lines} for key in _lines(book)],
        }

    def _places(self, game: str) -> list[str]:
        return self._sound.studio.library.places(game)

    def _change(self, request: Request) -> Response:
        folder, name, use = self._place_for(request)
        with self._changing:
            if request.method == "DELETE":
                family_sounds.put_aside(folder, name)
            else:
                library = self._sound.studio.library
                family_sounds.keep(folder, name, request.state.body, lambda draft: library.check(draft, use))
        return self._list(request)

    def _place_for(self, request: Request) -> tuple[Path, str, Use]:
        kind, name = request.query_params.get("kind", ""), request.query_params.get("name", "").strip()
        if kind == "name":
            if not (0 < len(name) <= _MAX_NAME_LENGTH and name.isprintable()):
                raise worded(phrase("refused.whose-recording", limit=_MAX_NAME_LENGTH))
            return family_sounds.recordings_folder(), name, Use.WORDS
        if kind not in ("music", "line"):
            raise BadInput(f"kind: {quoted(kind)} is not one of: music, name, line")
        game = find_game(request.query_params.get("game", "")).name
        if kind == "music" and name in self._places(game):
            return family_sounds.music_folder(game), name, Use.LOOP
        if kind == "line" and name in _lines(open_phrasebook(game, self._station.settings.language)):
            return family_sounds.recordings_folder(game), name, Use.WORDS
        known = f"The places are: {', '.join(self._places(game))}" if kind == "music" else "It must have no slot"
        raise BadInput(f"name: {game} has no {'place' if kind == 'music' else kind} {quoted(name)}. {known}")

    def _get_voices(self, request: Request) -> Response:
        with self._changing:
            if not self._is_fetching:
                self._is_fetching, self._progress = True, ""
                threading.Thread(target=self._fetch, name="voices", daemon=True).start()
        return self._list(request)

    def _fetch(self) -> None:
        def tell(progress: str) -> None:
            self._progress = progress

        try:
            piper_trial.get_natural_voices(self._station.settings.language, None, self._programs, tell)
            self._sound.studio.look_again()
            tell("")
        except BadInput as error:
            tell(str(error))
        finally:
            self._is_fetching = False


def _lines(book: Phrasebook) -> list[str]:
    """A game's own lines that are the same whoever is playing, so that one recording can stand for each."""
    common = open_phrasebook(None, book.language).wordings
    keys = (key for key in book.wordings if key not in common and is_spoken(key) and not book.slots(key))
    return [key for key in keys if not key.endswith((".one", ".other"))]
