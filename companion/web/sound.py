"""The table's speech, effects and music, for a page that plays them itself. The routes run off the table's loop."""

import threading
import time
from collections import deque
from functools import partial
from typing import TYPE_CHECKING, Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.outputs.events import Cue
from companion.outputs.sound.output import VOICE
from companion.outputs.sound.player import DIPPED, loudness_of
from companion.outputs.sound.script import Sentence
from companion.outputs.sound.speech import Line
from companion.outputs.sound.studio import EffectStep, Studio, Take
from companion.outputs.sound.voices import Piper
from companion.store.settings import Voice
from companion.web.guards import reply

if TYPE_CHECKING:
    from companion.station.session import Session

_CUES_KEPT = 16
_POLL_SECONDS = 0.01
_PATIENCE_SECONDS = 60.0


class PageSound:
    """It plays only what the table has just given, so no request chooses the words. Cue 0 is the latest."""

    def __init__(self, session: "Session") -> None:
        self._session = session
        self._station = session.station
        self._cues: deque[Cue] = deque(maxlen=_CUES_KEPT)
        self._own: Studio | None = None
        self._opening = threading.Lock()
        self._is_closed = False

    @property
    def studio(self) -> Studio:
        if self._session.sound:
            return self._session.sound.studio
        with self._opening:
            station = self._station
            self._own = self._own or Studio(
                station.settings,
                lambda message: station.loop.post(partial(station.warn, message)),
                lambda fault: station.loop.post(partial(station.health, VOICE, fault)),
            )
            return self._own

    def routes(self) -> list[Route]:
        return [
            Route("/page/script/{cue:int}", self._script),
            Route("/page/voice/{cue:int}/{step:int}", self._step),
            Route("/page/music/{cue:int}", self._music),
        ]

    def remember(self, cue: Cue) -> None:
        self._cues.append(cue)

    def unheard(self) -> list[str]:
        """What the page plays unasked, because the table would and cannot. On the loop."""
        station, sound = self._station, self._session.sound
        if station.rig.sound is None or "sound" in station.faults:
            return ["voice", "effects"]
        is_mute = sound and (VOICE in station.faults or not sound.studio.speech.voices)
        return ["voice"] if is_mute and station.settings.voice is not Voice.NONE else []

    def close(self) -> None:
        self._is_closed = True
        if self._own:
            self._own.close()

    def _cue(self, request: Request) -> Cue | None:
        serial = request.path_params["cue"]
        return next((cue for cue in reversed(self._cues.copy()) if serial in (0, cue.serial)), None)

    def _script(self, request: Request) -> Response:
        if not (cue := self._cue(request)):
            return Response(None, 204)
        studio = self.studio
        steps, music = studio.steps(cue), studio.music(cue)
        is_natural = any(isinstance(voice, Piper) for voice in studio.speech.voices)
        if is_natural or "clips" in request.query_params:
            studio.expect(cue)
        return reply(
            {
                "steps": [
                    {"path": f"/page/voice/{cue.serial}/{at}"} | _view(step, is_natural=is_natural)
                    for at, step in enumerate(steps)
                ],
                "music": music and {"path": f"/page/music/{cue.serial}", "key": music.track.key, "level": music.level},
                "level": loudness_of(cue.settings.volume),
                "dipped": DIPPED,
            }
        )

    def _step(self, request: Request) -> Response:
        cue, at = self._cue(request), request.path_params["step"]
        steps = self.studio.steps(cue) if cue else []
        return self._clip(self.studio.take(steps[at]) if at < len(steps) else None)

    def _music(self, request: Request) -> Response:
        music = self.studio.music(cue) if (cue := self._cue(request)) else None
        return self._clip(self.studio.take_track(music.track) if music else None)

    def _clip(self, take: Take | None) -> Response:
        began, clip = time.monotonic(), None
        while take and not self._is_closed and (waited := time.monotonic() - began) < _PATIENCE_SECONDS:
            if (clip := take.clip(waited)) or take.is_lost:
                break
            time.sleep(_POLL_SECONDS)
        return Response(clip, 200 if clip else 204, {"cache-control": "no-store"}, "audio/wav")


def _view(step: EffectStep | Sentence, *, is_natural: bool) -> dict[str, Any]:
    if isinstance(step, EffectStep):
        return {"effect": step.track.key, "isHeardOut": step.is_heard_out}
    manner = step.line.manner
    return {
        "text": step.text,
        "pitch": 2 ** (manner.semitones / 8),
        "pace": manner.pace,
        # A browser's own voice is better than espeak-ng's, and no better than Piper's or a family's.
        "prefersClip": is_natural or not all(isinstance(part, Line) for part in step.whole),
    }
