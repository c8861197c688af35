"""A game on the simulated rig, worked in the verbs of the table. docs/python.md describes it."""

import random
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from companion.base.errors import BadInput
from companion.base.toml import parse_toml
from companion.engine.moves import Refusal
from companion.engine.wheel import LINE
from companion.games import find_game
from companion.simulation.bench import Bench, Listener
from companion.station.mashing import BUTTON_REPEAT_SECONDS, SPIN_REPEAT_SECONDS
from companion.station.starting import NewGame, resume_game, start_game
from companion.store.boards import NONE, SAMPLE, BoardFile, find_board
from companion.store.journal.journal import Journal
from companion.store.match import Match
from companion.store.record import Record, new_header
from companion.store.rigs import load_rig, read_rig
from hw.decoders.switches import HOLD_SECONDS
from hw.gestures import Gesture, perform

__all__ = ["BadInput", "Refusal", "SimulatedTable"]

_MAX_MOVES_TO_REACH = 1000
_SETTLING_SECONDS = 5.0


class SimulatedTable:
    """Every key of the JSON state is an attribute too: `table.shields`, `table.asks`.

    `rig` and `board` are each a name, a path or the text of the file. With `record`, the game starts from that
    text's header and moves. With `folder`, the journal is on disk. `buttons` seats the players at other colours than
    the first: `("seat2", "seat4")`.
    """

    def __init__(
        self,
        game: str = "lion-king",
        players: tuple[str, ...] = ("Ada", "Ben", "Cy"),
        *,
        rig: str | Path = "reference",
        board: str | Path = NONE,
        rules: Mapping[str, str] | None = None,
        record: str | None = None,
        folder: Path | None = None,
        seed: int = 0,
        buttons: tuple[str, ...] = (),
    ) -> None:
        self._rig = read_rig(parse_toml(str(rig), "the rig"), "test") if "=" in str(rig) else load_rig(str(rig))
        self._folder = folder
        self._chance = random.Random(seed)
        self._listener = Listener()
        self.spun = self._listener.spun
        """Every face that the stand-in has spun aloud, oldest first."""
        self.said, self.shows, self.warnings = self._listener.said, self._listener.shows, self._listener.warnings
        given = Record(record, "the record") if record else None
        kind = given.game if given else find_game(game)
        file = BoardFile(str(board), "the board") if "=" in str(board) else find_board(kind, str(board))
        if given:
            new = NewGame.from_record(given, file)
        else:
            new = NewGame(kind, new_header(kind, players, (rules or {}).items()), file)
        self._switch_on(Journal(folder))
        try:
            self._table = start_game(self._bench.station, replace(new, buttons=buttons), seed=seed)
        except BadInput:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getattr__(self, key: str) -> Any:
        if key.startswith("_") or key not in self.state:
            raise AttributeError(key)
        return self.state[key]

    def close(self) -> None:
        self._bench.__exit__()
        self._journal.close()

    def press(self, *buttons: str, at_once: bool = False) -> None:
        """Each is a player's name or a button's. It waits long enough not to be mashing, unless `at_once`."""
        for button in buttons:
            self.wait(0 if at_once else BUTTON_REPEAT_SECONDS)
            self._do(self._bench.hands.press(self._button(button)))

    def hold(self, button: str, seconds: float = HOLD_SECONDS + 0.1) -> None:
        self._do(self._bench.hands.press(self._button(button), seconds))

    def spin(self, face: str | int | None = None, *, degrees: float = 30.0, at_once: bool = False) -> None:
        """Flick a sensed spinner to a face of the board file (or of the sample), or else to an angle."""
        if face is not None:
            game = self._table.match.game
            wheel = self._table.match.head.board.wheel or find_board(game, SAMPLE).read(game).wheel
            assert wheel is not None
            if str(face) not in (*wheel.wedges, LINE):
                raise BadInput(f"the spinner has no {face!r}. Its faces are: {', '.join(dict.fromkeys(wheel.wedges))}")
            degrees = wheel.middle(str(face))
        self.wait(0 if at_once else SPIN_REPEAT_SECONDS)
        self._do(self._bench.hands.flick(degrees))

    def turn_dial(self, tabs: int, *, to_index: bool = False) -> None:
        self._do(self._bench.hands.turn_dial(tabs, ends_on_index=to_index))

    def close_reed(self, reed: str) -> None:
        self._do(self._bench.hands.set_reed(reed, closed=True))

    def open_reed(self, reed: str) -> None:
        self._do(self._bench.hands.set_reed(reed, closed=False))

    def set_magnet(self, is_there: bool) -> None:
        self._bench.backend.set_sensor(has_magnet=is_there)
        self.wait(0)

    def wait(self, seconds: float) -> None:
        self._bench.loop.advance(seconds)

    def play(self, *moves: str) -> None:
        """Type moves, as a record would hold them. Raises `Refusal`."""
        for move in moves:
            self._table.type(move)

    def reach(self, phase: str, **answers: str) -> None:
        """Play quickly to a phase. `holder="Ada"` answers each `holder` prompt, the phase's own included."""
        for _ in range(_MAX_MOVES_TO_REACH):
            match, asks = self._table.match, self.state["asks"]
            if asks in answers:
                self.play(f"{asks} {answers[asks]}")
            elif phase in (self.state.get("phase"), asks) or (phase == "over" and asks is None):
                self.wait(_SETTLING_SECONDS)
                return
            else:
                self.play(match.game.rules.write(match.game.hurry(match.head)))
        raise AssertionError(f"the game never reached {phase}")

    def restart(self) -> None:
        """Switch off and on again, and resume from the journal."""
        self._bench.__exit__()
        if self._folder:
            self._journal.close()
        self._switch_on(Journal(self._folder) if self._folder else self._journal)
        self._table = resume_game(self._bench.station, Match.load(self._journal, self._journal.last_id()))

    @property
    def state(self) -> dict[str, Any]:
        return self._table.match.head.facts()

    @property
    def record(self) -> str:
        return self._table.match.record()

    @property
    def moves(self) -> list[str]:
        """The moves in force, with no comments."""
        return [ply.text for ply in self._table.match.head.backwards()][::-1]

    @property
    def last_said(self) -> str:
        return self.said[-1]

    @property
    def instruction(self) -> str:
        """The prompt or question that stands, in its first wording."""
        return self._bench.station.book.say_all(self._bench.station.display.ask)

    @property
    def question(self) -> dict[str, Any] | None:
        """The question that stands: its `form`, the `fact` that it is about, and the buttons that answer it."""
        ask = self._bench.station.dialogue.ask
        return ask.about(self._table.match.buttons) if ask else None

    @property
    def lit_seat(self) -> str | None:
        """The player whose seat is lit, if only one is."""
        display = self._bench.station.display
        return display.players[display.lit[0]] if len(display.lit) == 1 else None

    @property
    def pixels(self) -> list[tuple[int, int, int]]:
        """Read back from the fake SPI bus."""
        return self._bench.backend.pixels

    @property
    def lit_buttons(self) -> list[str]:
        """The buttons whose pixels are bright, or whose plain LEDs are on."""
        pixels = dict(zip(self._rig.lights.buttons if self._rig.lights else (), self.pixels, strict=False))
        brightest = max((max(colour) for colour in pixels.values()), default=0)
        bright = [button for button, colour in pixels.items() if max(colour) > brightest / 2]
        return list(dict.fromkeys((*bright, *self._bench.backend.lit_leds)))

    def _switch_on(self, journal: Journal) -> None:
        self._journal = journal
        self._bench = Bench(self._rig, self._chance, journal)
        self._bench.station.add_output(self._listener)

    def _button(self, name: str) -> str:
        players = self._table.match.head.players
        return self._table.match.buttons[players.index(name)] if name in players else name

    def _do(self, gesture: Gesture) -> None:
        perform(self._bench.loop, gesture)
