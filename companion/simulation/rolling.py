"""One family for every dice game. They know its rules, and play a true game of their own with their own die."""

from collections import deque
from collections.abc import Iterator, Mapping
from typing import Any, cast

from companion.engine.controls import COLOURS
from companion.engine.dice.board import DiceBoard
from companion.engine.dice.buttons import FLAG, FLAG_BUTTON
from companion.engine.dice.cardboard import DiceCardboard, about, fix
from companion.engine.dice.parts import Track
from companion.engine.dice.rules import Table
from companion.engine.moves import Move, move
from companion.engine.ply import Ply
from companion.engine.setting import Setting
from companion.engine.wheel import LINE
from companion.simulation.children import Answer, Children, Room
from companion.simulation.hearing import Line
from hw.events import FACE_KEYS, OK, SEAT_BUTTONS, UNDO
from hw.gestures import Gesture

_ROLLED = ("news.spun", "news.rolled")
_NO_FACTS = (*_ROLLED, "news.won", "news.team-", "news.line", "news.fixed", "news.turn")
_TRIES, _BEGS, _TURNS_LATE = 4, 10, 2
_ON_A_LINE = 0.03


def _real(button: str) -> str:
    return SEAT_BUTTONS[COLOURS.index(button)] if button in COLOURS else button


class Rollers(Children):
    BEGINS = ("ask.",)

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._board = cast(DiceBoard, room.cardboard)
        self._die, self._cards = self._board.rules.die, self._board.buttons
        self.true: Ply[Table, None] = Ply.first(room.game.rules, self._board, self._board.complete(room.header))
        self._sights = DiceCardboard(Setting()).sights(self.true)
        self.ENDING = "outcome" if self._board.rules.is_team else "winner"
        self.IN_STEP = tuple(sight.name for sight in self._sights[1:])
        self._how = "unsensed"
        """The last word of the key of the prompt to roll."""
        self._rolled: deque[tuple[str, str]] = deque()
        """Each name and face that the voice has given, and nobody has moved for."""
        self._unpressed: dict[str, list[str]] = {}
        """A choice that was made and not given, for when the voice asks again."""
        self._told: list[tuple[int, Line]] = []
        self._happened: list[tuple[int, str, Mapping[str, Any]]] = []
        """Both with the number of their turn."""

    def truth(self) -> dict[str, object]:
        values = {sight.name: sight.value(self.true.state) for sight in self._sights[1:]}
        return values | {self.ENDING: self.true.facts()[self.ENDING]}

    def seen_in(self, head: Ply[Any, Any]) -> dict[str, object]:
        """A number that the companion does not give cannot mislead."""
        given = {sight.name: value for sight in self._sights[1:] if (value := sight.value(head.state)) is not None}
        return self.truth() | given | {self.ENDING: head.facts()[self.ENDING]}

    def notice(self, line: Line) -> None:
        super().notice(line)
        if line.key.startswith(f"ask.{self._die.verb}."):
            self._how = line.key.rpartition(".")[2].removesuffix("-next")
            self.has_keys, self._unpressed = self._how == "keyed", {}
        if line.key in _ROLLED and self._how == "stand-in":
            self._rolled += [(line.player, face) for face in self._die.faces if self._name(face) == line.slots["face"]]
        elif line.key == "undo.done" and self._rolled:
            self._rolled.pop()
        elif line.key.startswith(("news.won", "news.team-")):
            self.cheered = line.player or line.key.removeprefix("news.team-")
        elif line.key.startswith("ask.") and line.key != "ask.over":
            self.cheered = None
        elif line.key.startswith("news.") and not line.key.startswith(_NO_FACTS):
            self._told.append((self.tally["turns"], line))

    def answer(self, line: Line) -> Answer:
        state = self.true.state
        if line.key in self._unpressed:
            return self._unpressed.pop(line.key)
        if line.key == "question.agree-team":
            return not self.true.is_over
        if line.key.startswith("question.agree"):
            return [UNDO if self.winner == line.player else line.player]
        for place in range(len(state.values)):
            asked = about("look", state.box, place, line.number)
            if asked.key == line.key and self._agrees(line, asked.slots):
                return state.known(place) == line.number
        for look in self._sights[0].questions(state):
            if look.words.key == line.key and self._agrees(line, look.words.slots):
                seen = look.answer(state)
                return bool(seen) if look.form == "yes-no" else "" if seen is None else self.players[seen]
        return None

    def take_turn(self) -> Gesture:
        if self.players[2:] and self.maybe(self.care.slips / 2):
            self.true = self.true.play(move("fix", "turn", self.chance.choice(self.players)))
        self.actor, before = self.players[self.true.state.seat], self.true
        yield from self._roll()
        while self.true.state.asked:
            yield from self._choose()
        news = [line for ply in self.true.since(before) for line in ply.news]
        self._happened += [(self.tally["turns"], *line) for line in news]
        self.tally["facts"] += sum(not line.key.startswith(_NO_FACTS) for line in news)
        self.actor = self.players[self.true.state.seat]
        self.winner = self.true.rules.outcome(self.true.state) if self.true.is_over else None
        yield from self.attend()
        yield from self.pause(self.chance.uniform(1, 4))
        for event in self._board.rules.events:
            if any(line.key == f"news.{event}" for line in news):
                yield from self._tell(event, is_news=not self.has_heard(f"news.{event}"))
        if not self.winner and self.maybe(self.care.slips) and not self.has_heard(*(line.key for line in news[1:])):
            self._miscount(before.state)

    def wait_for_the_cheer(self) -> Gesture:
        for _ in range(_BEGS):
            self._errs.clear()
            yield from self.pause(2)
            if self.cheered == self.winner:
                break
            self.tally["begs"] += 1
            if self.heard and self.heard[-1].key == "unexpected":
                self.heard.clear()
                yield from self.push(OK)
            elif self.were_told("lesson.flag") or self.winner not in self.players:
                yield from self._press(FLAG_BUTTON, Move(FLAG))
            else:
                yield from self.push(self.winner)
            yield from self.attend()
            yield from self.pause(2)
        self.tally.update(stated=len(self._told), misstated=sum(1 for _ in self.misstatements()))

    def misstatements(self) -> Iterator[Line]:
        """What the voice told as news, though nothing of the kind had happened or was about to."""
        for turn, line in self._told:
            near = (each for each in self._happened if abs(each[0] - turn) <= _TURNS_LATE)
            if not any(key == line.key and self._agrees(line, slots) for _, key, slots in near):
                yield line

    def _roll(self) -> Gesture:
        face = self.chance.choice(self._die.wheel.wedges)
        if self._how == "stand-in":
            face = (yield from self._have_it_rolled()) or face
            self.true = self.true.play(self._die.move(face))
            return
        yield from self._press_for_my_go()
        yield self.chance.uniform(1, 3)
        yield from self.heed()
        while self._how == "sensed" and self.maybe(_ON_A_LINE):
            yield from self._flick(LINE)
            yield 4.0
        self.true = self.true.play(self._die.move(face))
        if self._how == "sensed":
            yield from self._flick(face)
        elif self._how != "unsensed" and not self.maybe(self.care.forgets):
            given = self.chance.choice([*self._die.faces]) if self.maybe(self.care.errs) else face
            keys = dict(zip(self._board.keyed_faces, FACE_KEYS, strict=False))
            yield from self._press((keys if self.has_keys else self._cards.of).get(given, ""), self._die.move(given))

    def _have_it_rolled(self) -> Any:
        """Whoever pressed, a roll that the voice has given in this child's name is theirs."""
        for _ in range(_TRIES + 1):
            while self._rolled:
                player, face = self._rolled.popleft()
                if player == self.actor:
                    return face
            yield from self.push(self.actor)
            if not self._rolled:
                yield from self.attend()
        self.tally["unspun"] += 1
        return None

    def _flick(self, face: str) -> Gesture:
        wheel = self._die.wheel
        yield from self.room.hands.flick(wheel.middle(face) + (face != LINE) * self.chance.uniform(-3, 3))
        yield 1.0
        yield from self.listen()

    def _press_for_my_go(self) -> Gesture:
        is_called = SEAT_BUTTONS[self.players.index(self.actor)] in self.room.ears.lit
        is_wanted = not is_called and self.were_told("tip.turn", "ask.whose-go") and self.maybe(0.6)
        is_keen = self.were_told("tip.go") and self.maybe(self.care.claims)
        if self._how != "buttons" and (is_wanted or is_keen or (is_called and self.maybe(self.care.eager))):
            yield from self.push(self.actor)

    def _choose(self) -> Gesture:
        asked, chosen = self.true.state.asked, self.chance.choice(self.true.prompt.options)
        assert asked is not None
        yield from self.pause(self.chance.uniform(1, 3))
        self.true = self.true.play(chosen)
        button = self._cards.for_options(asked.options)[chosen.words[0]]
        if self.were_told(f"ask.{asked.name}") and not self.maybe(self.care.ignores):
            yield from self._press(button, chosen)
        elif self._how == "stand-in" and not self.room.page:
            self._unpressed = {f"ask.{asked.name}": [_real(button)]}

    def _tell(self, event: str, *, is_news: bool) -> Gesture:
        is_meant = self.were_told("lesson.event") and (is_news or self.maybe(self.care.eager))
        if is_meant and not self.maybe(self.care.forgets):
            yield from self._press(self._cards.of[event], move("landed", event))
            yield from self.attend()

    def _press(self, button: str, picture: Move) -> Gesture:
        """On a page they look for the picture, which may not be there."""
        yield from self.heed()
        if self.room.page:
            self.tally["presses"] += self.room.page.touch(self.true.rules.write(picture))
            yield from self.listen()
        else:
            yield from self.push(_real(button))

    def _miscount(self, before: Table) -> None:
        """A pawn that has just moved, with no word of where to, ends one space out."""
        state = self.true.state
        for place, (thing, _) in enumerate(state.box.places):
            if isinstance(thing, Track) and (now := state.known(place) or 0) != before.known(place):
                slipped = now + self.chance.choice((-1, 1))
                if 0 < slipped < thing.most and slipped not in thing.jumps:
                    self.true = self.true.play(fix(state.box, place, slipped))

    def _name(self, word: str) -> str:
        return self.room.ears.language.book.said(f"name.{word}", word)

    def _agrees(self, line: Line, slots: Mapping[str, Any]) -> bool:
        say = self.room.ears.language.book.say
        given = {name: say(slot) if hasattr(slot, "key") else str(slot) for name, slot in slots.items()}
        return all(given.get(name) == heard for name, heard in line.slots.items())
