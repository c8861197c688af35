"""The table: the activity that gives every press, tap, spin and typed line its meaning in a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.base.phrase import Phrase, phrase
from companion.base.typed_words import in_english
from companion.engine.controls import COLOURS, Moment
from companion.engine.fixes import comings_and_goings, welcome_back
from companion.engine.meanings import Choice, Confirm, Fact, Hear, Meaning, Play, Reply, Say, TakeBack
from companion.engine.moves import Reason, Refusal
from companion.engine.names import fold
from companion.engine.reports import ME, Report
from companion.engine.setting import Way
from companion.engine.tiles import TAP
from companion.outputs.events import Display
from companion.station.dialogue import Ask, Form
from companion.station.sensors import RigSenses
from companion.station.station import Activity, Station
from companion.station.table.conversation import MENU, Conversation
from companion.station.table.menu import grown_ups_menu
from companion.station.table.questions import if_the_winner_agrees, query_of
from companion.station.table.view import table_view
from companion.store.history import Head
from companion.store.match import Match
from companion.store.record import is_undo, read_line
from hw.events import DIAL, FACE_KEYS, OK, PICTURE_BUTTONS, SEAT_BUTTONS, ControlEvent, Did

UNDOS_WITHOUT_TICK = 3


class Table(Activity):
    """Made only by `starting`."""

    match: Match

    def __init__(
        self, station: Station, match: Match, senses: RigSenses, first_words: tuple[Phrase, ...], *, is_resumed: bool
    ) -> None:
        super().__init__(station)
        self.match = match
        self.game_name = match.game.name
        self.senses = senses
        self._controls = match.game.controls()
        self._is_resumed = is_resumed
        self._first_words = first_words
        self._talk = Conversation(station, match, senses, self._controls)
        self._announcer = self._talk.announcer

    @property
    def way(self) -> Way:
        return self.senses.way

    def moment(self, head: Head | None = None) -> Moment[Any, Any]:
        return self._talk.moment(head)

    def begin(self) -> None:
        self._announcer.greet(*self._first_words, is_resumed=self._is_resumed)
        self._talk.resume(self._meaning)
        self._talk.after_game.wait()

    def end(self) -> None:
        self._talk.hush()

    def refresh(self) -> None:
        self.senses.refresh()
        self._talk.refresh()
        if self.station.dialogue.ask is None:
            self._announcer.prompt(interrupts=False)

    def backdrop(self) -> Display:
        return self._announcer.backdrop()

    def view(self, words: Callable[..., str]) -> dict[str, Any]:
        at = self.moment()
        return table_view(
            self.station, self.match, at, self._controls.tiles(at), self.stand_ins(), self._announcer, words
        )

    # What a keyboard, a page or a script can do.

    def type(self, line: str, cause: str = "typed", *, must_save: bool = True) -> None:
        """Take a line as a record would hold it, or `redo`. Raises `Refusal`, by default for a full disk too."""
        _, text, source = read_line(0, line)
        if is_undo(text):
            change = self.match.undo(cause, must_save=must_save)
        elif text.casefold() == "redo":
            change = self.match.redo(cause, must_save=must_save)
        else:
            head = self._talk.with_friends_go(self.match.after_typing(self._translated(text), source))
            change = self.match.play(head, cause, must_save=must_save)
        self._talk.believe(change)

    def _translated(self, text: str) -> str:
        """Only what was spun, since a child may be called Rosa. A word of the board's own stays as it is."""
        verb, _, spun = fold(text).partition(" ")
        is_translated = verb == "spin" and spun not in self.match.head.board.faces
        return in_english(self.station.book, text) if is_translated else text

    def stand_ins(self) -> Mapping[str, Phrase]:
        return self.station.attempt(lambda: self._controls.stand_ins(self.moment()), {})

    def tap(self, line: str, seat: int | None = None) -> None:
        """Take a screen's tile, or with `ME` this seat's badge. It is weighed and queried as a press is."""
        ask = self.station.dialogue.ask
        if line == ME and seat in self.match.head.present and ask and ask.form is Form.STEP:
            self.station.say(self._announcer.shape(seat))
        elif line != ME or seat is None or not self.station.dialogue.press(SEAT_BUTTONS[seat]):
            self._offer(f"{TAP} {'' if seat is None else seat} {line}")

    def stand_in(self, stem: str, elapsed: float | None = None) -> None:
        """`elapsed` is for a screen that draws the running light itself, so that a tap is judged by what was seen."""
        at = self.moment() if elapsed is None else replace(self.moment(), since_move=elapsed)
        self._talk.offer(TAP, partial(self._controls.stand_in, at, stem), TAP)

    def redo(self, cause: str) -> None:
        self.type("redo", cause, must_save=False)
        if self.way is Way.NO_BOX and self.match.head.board.answer(self.match.head) and self.match.history.can_redo:
            # That Undo went back two steps.
            self.type("redo", cause, must_save=False)

    def turn_to(self, way: Way) -> None:
        if way is not self.way:
            self.senses.way = way
            self._talk.refresh()
            self.station.reword()
            self.again()

    def again(self) -> None:
        """Say the question or the prompt once more."""
        if self.station.dialogue.ask:
            self.station.dialogue.again()
        else:
            self._announcer.prompt(in_full=True)

    def waited_for(self) -> int | None:
        """The seat whose press a stand-in is waiting for."""
        call = self.match.game.cues.call(self.moment())
        lit = (call.then or call).lit
        return lit[0] if len(lit) == 1 and self.stand_ins() else None

    def pause(self) -> None:
        self._announcer.ask(Ask((phrase("menu.paused"),), {OK: Say}, Form.PAUSE, lit=(), quick=(OK,), is_modal=True))

    def advice(self) -> tuple[Phrase, ...]:
        if not self.station.settings.hints:
            return (phrase("hint.off"),)
        return self.match.game.cues.advice(self.moment()) or (phrase("hint.none"),)

    def hint(self) -> tuple[Phrase, ...]:
        """Say the game's advice, and leave the instruction as it stands."""
        advice = self.advice()
        self.station.say(*advice)
        return advice

    def fixes(self) -> list[Choice]:
        """What a grown-up can put right: the game's own, and who is at the table."""
        own: Sequence[Choice] = ()
        if self.way is not Way.NO_BOX:
            own = self.station.attempt(lambda: self._controls.fixes(self.moment()), own)
        return [*own, *comings_and_goings(self.match.head)]

    def take(self, meaning: Meaning, cause: str) -> None:
        self._talk.take(meaning, cause)

    def leave(self) -> None:
        self.end()
        self.station.dialogue.close()
        self.station.home.come_back(phrase("menu.left-unsaved" if self.station.journal.fault else "menu.left"))

    # The buttons and sensors.

    def held(self) -> bool:
        ask = self.station.dialogue.ask
        if ask and ask.form is not Form.LIST and OK in ask.answers and ask.form is not Form.STEP:
            return False
        self.station.dialogue.close()
        history = self.match.history
        redo = phrase("menu.redo", what=self._announcer.describe(self.match.next_redo())) if history.can_redo else None
        own = [
            Choice(phrase("menu.pause"), self.pause),
            Choice(phrase("menu.leave"), self.leave),
            *([Choice(redo, partial(self.redo, MENU))] if redo else []),
            *self.fixes(),
            *([Choice(phrase("menu.hint"), lambda: Say(self.advice()))] if self.station.settings.hints else []),
        ]
        self.take(grown_ups_menu(self.station, own), MENU)
        return True

    def pressed(self, button: str) -> None:
        ask, head = self.station.dialogue.ask, self.match.head
        if button == OK and ask and ask.query:
            self.station.dialogue.again()
        elif button == OK and head.is_over and self.station.home.after_game:
            self.station.home.come_back(finished=self.match)
        else:
            self._offer(button)

    def sensed(self, event: ControlEvent) -> None:
        control, did, value = event
        ask, controls = self.station.dialogue.ask, self._controls
        if self.way is not Way.RIG or (ask and ask.form is Form.PAUSE):
            return
        self._talk.refresh()
        at, meaning = self.moment(), None
        if did is Did.SPUN and value is not None:
            meaning = controls.spun(at, self.senses.degrees(value))
        elif did is Did.TURNED and value is not None:
            meaning = controls.turned(at, int(value))
        elif control == DIAL:
            meaning = controls.dial_index(at, did is Did.HOME)
        elif control in self.senses.roles:
            meaning = controls.reed(at, self.senses.roles[control], did is Did.CLOSED)
        self._talk.take_sensed(meaning, control)

    def _offer(self, control: str) -> None:
        self._talk.offer(control, partial(self._meaning, control), control.partition(" ")[0])

    def _meaning(self, control: str) -> Meaning:
        """Of a button, or of `TAP SEAT MOVE`. Raises `Refusal`."""
        at, controls, head = self.moment(), self._controls, self.match.head
        if control.startswith(TAP):
            return self._tapped(at, *control.split(" ", 2)[1:])
        if control in PICTURE_BUTTONS:
            return controls.picture(at, control)
        if control in FACE_KEYS:
            face = dict(zip(FACE_KEYS, head.board.keyed_faces, strict=False)).get(control)
            return Hear(Report(f"spin {face}")) if face and at.follower else None
        if control not in SEAT_BUTTONS:
            return controls.tick(at) if control == OK else self._undo_meaning()
        seat = SEAT_BUTTONS.index(control)
        colour = COLOURS[SEAT_BUTTONS.index(self.match.buttons[seat])]
        if not self.way.is_tapped and (meant := controls.colour(at, colour)) is not None:
            return meant
        if seat >= len(head.players):
            return None
        if head.is_over and (watch := self._talk.watch):
            claim = watch.named(f"question.won {head.players[seat]}")
            is_settled = head.rules.outcome(head.state) in (head.players[seat], "won", "lost")
            return Say() if is_settled or claim is None else query_of(claim, head, self._talk.weigh)
        if not head.is_over and seat not in (*head.present, *self.station.display.lit):
            return welcome_back(head, seat)
        return controls.seat(at, seat)

    def _tapped(self, at: Moment[Any, Any], seat: str, line: str) -> Meaning:
        if line == ME and seat:
            return self._meaning(SEAT_BUTTONS[int(seat)])
        for tile in self._controls.tiles(at):
            if at.head.rules.write(tile.move) == line:
                return tile.meant() if tile.meant else Play(at.head.play(tile.move).settle())
        raise Refusal(Reason.NOT_NOW)

    def _undo_meaning(self) -> Meaning:
        head = self.match.head
        if not self.match.history.can_undo:
            return Say((phrase("refused.nothing-to-undo"),))
        ended_by = next(note for note, then in self.match.log if then is head) if head.is_over else None
        if ended_by and self._talk.watch:
            return if_the_winner_agrees(head, Fact("winner", (None,)), TakeBack)
        if self._talk.undos < UNDOS_WITHOUT_TICK:
            return TakeBack()
        return Confirm(phrase("undo.again", what=self._announcer.describe(self.match.next_undo())), TakeBack)

    def answered(self, button: str, reply: Reply) -> None:
        self._talk.answered(button, reply)

    def dismissed(self, *, is_expired: bool) -> None:
        self._talk.dismissed(is_expired=is_expired)


def at_table(station: Station) -> Table:
    """Raises `Refusal` if no game is being played."""
    if not isinstance(station.activity, Table):
        raise Refusal(Reason.NO_GAME)
    return station.activity
