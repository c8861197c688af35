"""What the page draws, as JSON that is already in the family's words."""

from typing import Any

from companion.base.phrase import Phrase
from companion.station.station import ROOM, STORAGE, Activity, Station
from companion.web.screen import Screen
from hw.events import DIAL, SPINNER

View = dict[str, Any]


def activity_view(station: Station, screen: Screen) -> View:
    """`kind` is `table`, `lesson`, `home`, or `buttons` for an activity that the page knows only by its cues."""
    activity, display = station.activity, station.display
    view: View = {
        "game": activity.game_name,
        "sitting": screen.sitting,
        "stamp": screen.stamp,
        "ask": screen.words(*display.ask),
        "news": screen.words(*(what for what in screen.cue.say if _is_news(what, screen))),
        "remark": screen.remark,
        "way": activity.way,
        "isTapped": screen.is_tapped,
        "buttons": activity.buttons,
        "isRemarkAskedFor": screen.is_remark_asked_for,
        "lit": display.lit,
        "live": display.live,
        "pictures": {button: screen.words(label) for button, label in display.details().pictures.items()},
    }
    try:
        return view | activity.view(screen.words)
    except Exception as error:  # An owner's game may raise anything, and its buttons still work.
        station.mishap(error)
        return view | Activity.view(activity, screen.words)


def _is_news(said: Phrase, screen: Screen) -> bool:
    """Whoever can read has their name beside their shape."""
    return said not in screen.cue.display.ask and not said.key.startswith("shape.")


def health(station: Station) -> list[View]:
    """Each part of the rig, with whatever is wrong with it, and then any other fault."""
    rig, faults = station.rig, dict(station.faults)
    parts = {
        "buttons": tuple(rig.buttons),
        SPINNER: (SPINNER,) if rig.spinner.is_sensed else (),
        DIAL: (DIAL,) if rig.dial else (),
        "reeds": tuple(rig.reeds),
        "lights": ("lights",) if rig.lights else (),
        "sound": ("sound",) if rig.sound else (),
        STORAGE: (STORAGE, ROOM),
    }
    rows = []
    for part, names in parts.items():
        own = {name: faults.pop(name) for name in list(faults) if name.partition(".")[0] in names}
        if names:
            rows.append({"part": part, "faults": [why if at == part else f"{at}: {why}" for at, why in own.items()]})
    return rows + [{"part": part, "faults": [why]} for part, why in faults.items()]
