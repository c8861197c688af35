"""A trial of the rig, live in a terminal."""

from rich.console import Group, RenderableType
from rich.live import Live
from rich.table import Table as Grid
from rich.text import Text

from companion.appliance.workshop.trial import Trial
from companion.base.errors import printable
from companion.outputs.events import Event, Output, Trouble
from companion.station.station import Station
from hw.events import SPINNER

_REDRAW_SECONDS = 0.1


def draw(trial: Trial, title: str, warnings: list[str]) -> RenderableType:
    grid = Grid(
        "", "input", "pin: level", "edges", "last", box=None, title=Text(printable(title)), title_justify="left"
    )
    panel, rig = trial.panel, trial.station.rig
    for name, part in trial.inputs.items():
        levels = "  ".join(f"{pin}: {int(panel.levels[pin]) if pin in panel.levels else '?'}" for pin in part.pins)
        if name == SPINNER:
            is_known = part.pins or panel.raw_angle is not None
            levels = f"{levels}  {panel.arrow_degrees:.1f}°".strip() if is_known else "no reading"
        is_down = len(part.pins) == 1 and panel.levels.get(part.pins[0]) is rig.level(part.pins[0], closed=True)
        edges = str(panel.counts[name] or "  ".join(str(panel.edges[pin]) for pin in part.pins))
        mark = Text("✓", "green") if part.uses else Text("·", "dim")
        grid.add_row(mark, name, levels, edges, part.last, style="reverse" if is_down else "")
    return Group(
        grid,
        Text(f"\n Lights: {trial.showing or 'none'}"),
        *(Text(f" ! {printable(warning)}", "yellow") for warning in warnings),
        Text(" Work every input until it has a tick. Ctrl-C stops.", "dim"),
    )


class TrialScreen(Output):
    def __init__(self, station: Station, trial: Trial, title: str) -> None:
        self._loop = station.loop
        self._trial = trial
        self._title = title
        self._warnings: list[str] = []
        self._live = Live(auto_refresh=False)
        self._alarm = station.loop.alarm(self._draw)
        self._live.start()
        self._draw()

    def follow(self, event: Event) -> None:
        if isinstance(event, Trouble):
            self._warnings = [*self._warnings[-3:], event.message]

    def close(self) -> None:
        self._draw()
        self._alarm.clear()
        self._live.stop()

    def _draw(self) -> None:
        self._live.update(draw(self._trial, self._title, self._warnings), refresh=True)
        self._alarm.set(self._loop.clock() + _REDRAW_SECONDS)
