"""One family for every game that declares its cardboard. They play a true game of their own on the real board."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from companion.engine.cardboard import Chance, Look, who_won
from companion.engine.following.asking import WHO_SPUN, about_the_turn
from companion.engine.moves import Move, Source, move
from companion.engine.ply import Ply
from companion.engine.reports import ME, TICK, Habit, Signal
from companion.engine.setting import Setting, Spinning
from companion.engine.wheel import LINE
from companion.simulation.children import Answer, Children, Room, Taps
from companion.simulation.hearing import Line
from hw.events import FACE_KEYS, SEAT_BUTTONS, UNDO
from hw.gestures import Gesture

_REMEMBERED_MOVES = 9
_LUCK = (0.8, 1.25)
"""Each family's chances are the declared ones raised to a power in this range, so the follower never has them right."""
_CHEERS = ("ending.winner", "news.won")


class Family(Children):
    REQUESTS = (*Children.REQUESTS, "unnamed.ask.")
    BEGINS = ("ask.spin", "ask.go", "ask.carry-on", "ask.whose-go")

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        assert room.game.cardboard is not None
        self._declared = room.game.cardboard
        self._luck = self.chance.uniform(*_LUCK)
        self._asked: dict[str, str] = {}
        """The button that last answered each of the game's prompts."""
        self._news: Counter[str] = Counter()
        self._magnets: frozenset[str] = frozenset()
        self._count = 0
        self.true: Ply[Any, Any] = Ply.first(room.game.rules, room.cardboard, room.header)
        self._hidden = self._cardboard.hidden(self.true)
        self._sights = self._cardboard.sights(self.true)
        self.IN_STEP = tuple(sight.name for sight in self._sights if sight.is_major and sight.name != "winner")
        self.COUNTS = tuple(key for key, value in self.true.facts().items() if _is_counts(value))
        deal = self._choose(self._chances())
        self._asked[str(self.true.prompt.asks)] = self._button(deal.signals[0])
        self._play(deal)

    @property
    def _cardboard(self) -> Any:
        """As they see it: every spin has a face, and the dial is theirs to turn."""
        spinning = Spinning.STAND_IN if self.spins_for_us else Spinning.SENSED
        return self._declared(Setting(spinning=spinning, has_dial=True, lost=self.room.lost))

    def truth(self) -> dict[str, object]:
        return self.seen_in(self.true)

    def seen_in(self, head: Ply[Any, Any]) -> dict[str, object]:
        facts = head.facts()
        values = {sight.name: sight.value(head.state) for sight in self._sights}
        return values | {key: facts[key] for key in (*self.COUNTS, "winner")}

    def notice(self, line: Line) -> None:
        super().notice(line)
        if line.key.startswith(("ask.spin.", "ask.extra-turn.")):
            self.spins_for_us = line.key.endswith("stand-in")
            self.has_keys = line.key.endswith("keyed")
        if line.key in _CHEERS:
            self.cheered = line.player
        elif line.key.startswith("ask."):
            self.cheered = None

    def answer(self, line: Line) -> Answer:
        state, cardboard = self.true.state, self._cardboard
        if line.key.startswith("question.agree"):
            return [UNDO if self.winner == line.player else line.player]
        for deed in (*cardboard.deeds, WHO_SPUN):
            if deed.words.key == line.key:
                plies = (
                    ply
                    for ply in islice(self.true.backwards(), _REMEMBERED_MOVES)
                    if deed.move in (ply.move, Move(ply.move.verb))
                )
                return next((self.players[ply.parent.prompt.actor or 0] for ply in plies), "")
        for question in self._questions():
            if (question.words.key, question.words.slots.get("player", "")) == (line.key, line.player):
                seen = question.answer(state)
                if question.form == "count":
                    return Taps(line.player, seen or 0)
                return bool(seen) if question.form == "yes-no" else "" if seen is None else self.players[seen]
        if line.key.startswith(self.QUESTIONS):
            return None
        # A child who is told to choose does not answer for their own choice.
        is_choosing = line.key.startswith(("ask.pick", "ask.trade"))
        answers = [button for asks, button in self._asked.items() if _asks(line, asks)]
        return [button for button in answers if not (is_choosing and button == line.player)]

    def _questions(self) -> Iterator[Look]:
        winner = next(sight.value for sight in self._sights if sight.name == "winner")
        yield from (question for sight in self._sights for question in sight.questions(self.true.state))
        yield from (who_won(self.players, seat, winner) for seat in range(len(self.players)))
        yield from about_the_turn(self.true)

    # A turn.

    def lay_out(self) -> Gesture:
        yield from self.room.hands.turn_dial(0, ends_on_index=True)
        yield from self._move_magnets()

    def take_turn(self) -> Gesture:
        self._news.clear()
        self._asked.pop("pick", None)
        if len(self.players) > 2 and self.maybe(self.care.slips / 2):
            self.true = self.true.play(move("fix", "turn", self.chance.choice(self.players)))
        has_begun = False
        while chances := self._chances():
            sooner = [each for each in chances if not each.begins_turn]
            if sooner and (len(sooner) == len(chances) or (has_begun and self.maybe(sum(each.p for each in sooner)))):
                yield from self._do(sooner)
            elif has_begun:
                break
            else:
                has_begun, self.actor = True, self.players[self.true.prompt.actor or 0]
                yield from self._do([each for each in chances if each.begins_turn])
        self.actor = self.players[self.true.prompt.actor or 0]
        self.winner = self.true.rules.outcome(self.true.state) if self.true.is_over else None

    def _chances(self) -> list[Chance]:
        chances = () if self.true.is_over else self._cardboard.chances(self.true, self._hidden)
        return [each for each in chances if not each.is_slip or (self.care.slips and _is_a_miscount(each))]

    def _choose(self, chances: Sequence[Chance]) -> Chance:
        weights = [self.care.slips / len(chances) if each.is_slip else each.p**self._luck for each in chances]
        return self.chance.choices(chances, weights)[0]

    def _play(self, chance: Chance) -> None:
        for made in chance.moves:
            self.true = self.true.play(made, chance.source or Source.PERSON)
        self._asked.pop(str(self.true.prompt.asks), None)
        self._hidden = self._hidden if chance.hidden is None else chance.hidden
        if self.true.is_over:
            self.winner = self.true.rules.outcome(self.true.state)

    def _do(self, chances: list[Chance]) -> Gesture:
        drawn = None
        if chances[0].is_drawn:
            drawn = yield from self.stand_in(partial(self._drawn, chances))
        elif chances[0].begins_turn:
            yield from self._press_for_my_go()
        chance = next((each for each in chances if str(each.moves) == drawn), None) or self._choose(chances)
        if chance.source is Source.STAND_IN:
            # They have no dial, so it showed what the voice says that it did.
            options = [chance._replace(moves=(option,)) for option in self.true.prompt.options]
            heard = {line.key.removeprefix("unnamed.") for line in self.heard}
            told = [each for each in options if heard & {line.key for line in self.true.play(each.moves[0]).news}]
            chance = (told or options)[0]
        if not (chance.source or drawn or any(each.habit is Habit.SENSED for each in chance.signals)):
            yield from self.pause(self.chance.uniform(1, 4))
        self._play(chance)
        yield from self._move_magnets()
        for signal in (*chance.signals, *chance.echoes):
            yield from self._give(signal, chance)

    def _press_for_my_go(self) -> Gesture:
        is_spin, lit = self.true.prompt.asks == "spin", self.room.ears.lit
        is_called = SEAT_BUTTONS[self.players.index(self.actor)] in lit
        is_wanted = is_spin and not is_called and self.were_told("tip.turn", "ask.whose-go") and self.maybe(0.6)
        is_keen = is_spin and self.were_told("tip.go") and self.maybe(self.care.claims)
        if is_wanted or is_keen or (is_called and self.maybe(self.care.eager)):
            yield from self.push(self.actor)
            if is_keen:
                lit = [button for button in self.room.ears.lit if button in SEAT_BUTTONS]
                is_asked = self.request is not None and self.request.key.startswith(self.QUESTIONS)
                self.tally.update(
                    claims=1, hosted=lit == [SEAT_BUTTONS[self.players.index(self.actor)]] and not is_asked
                )
            yield from self.heed()

    def _give(self, signal: Signal, chance: Chance) -> Gesture:
        made = chance.moves[-1]
        if signal.habit is Habit.SENSED:
            yield from self._spin(made)
        elif signal.what == "dial" and "dial" not in self.room.lost:
            yield from self.room.hands.turn_dial(self._count)
        elif signal.habit is Habit.DRAWN and made.words[0].isdigit():
            self._count = int(made.words[0])
        elif signal.habit is Habit.ASKED:
            self._asked[str(signal.asks)] = self._button(signal)
            yield from self.listen()
            if (
                self.request
                and _asks(self.request, str(signal.asks))
                and not self.request.key.startswith(self.QUESTIONS)
            ):
                # Only now can it be answered.
                self.is_answered = False
                yield from self.attend()
            else:
                for instead in chance.unseen.signals if chance.unseen else ():
                    yield from self._give(instead, chance)
        elif signal.habit in (Habit.NEWS, Habit.ALWAYS):
            yield from self._tell(signal, chance)

    def _tell(self, signal: Signal, chance: Chance) -> Gesture:
        yield from self.heed()
        picture = self._cardboard.picture(signal, chance)
        news = self.true.news if picture == chance.moves[-1] else self.true.news[-1:]
        kind = next((line.key.partition("-")[0] for line in news), "?")
        self._news[kind] += 1
        told = sum(line.key.removeprefix("unnamed.").startswith(kind) for line in self.heard)
        is_news = signal.what == ME or told < self._news[kind]
        if not self.were_told(*self._cardboard.lessons[picture.verb]):
            self.tally["untold"] += is_news
        elif (is_news or self.maybe(self.care.eager)) and not self.maybe(self.care.forgets):
            yield from self._show(self._button(signal), picture)
            yield from self.attend()

    def _spin(self, made: Move) -> Gesture:
        wheel, (face,) = self.true.board.wheel, made.words
        assert wheel is not None
        self._count = int(face) if face.isdigit() else self._count
        if self.room.page:
            if not self.maybe(2 * self.care.forgets) and face not in ("mufasa", LINE):
                yield from self._show("", made)
        elif self.has_keys:
            yield from self._key(face)
        elif self.room.rig.spinner.is_sensed and "spinner" not in self.room.lost:
            wedge = self.chance.choice([at for at, each in enumerate(wheel.wedges) if face in (each, LINE)])
            degrees = wheel.lines[wedge] + (face != LINE) * wheel.widths[wedge] * self.chance.uniform(0.2, 0.8)
            yield from self.room.hands.flick(degrees % 360)
        yield 2.0
        yield from self.listen()

    def _key(self, face: str) -> Gesture:
        """Unlike a sensor, they may forget, miss the key, or press it again."""
        keys = dict(zip(self.true.board.keyed_faces, FACE_KEYS, strict=False))
        yield self.chance.uniform(1, 3)
        if face in keys and not self.maybe(self.care.forgets):
            key = self.chance.choice([*keys.values()]) if self.maybe(self.care.errs) else keys[face]
            yield from self.heed()
            yield from self.push(key)
            if self.maybe(self.care.eager):
                yield self.chance.uniform(0, 3)
                yield from self.tap(key)

    def _show(self, button: str, picture: Move) -> Gesture:
        """On a page they look for the picture, which may not be there."""
        if self.room.page and button not in (*self.players, TICK):
            yield self.chance.uniform(0.4, 1.5)
            yield from self.heed()
            if not self.room.page.touch(self.true.rules.write(picture)) and picture.verb == "spin":
                # The page is still at the last challenge.
                self.room.page.touch("finished")
            self.tally["presses"] += 1
            yield from self.listen()
        else:
            yield from self.push(button)

    def _move_magnets(self) -> Gesture:
        before, self._magnets = self._magnets, frozenset(self._cardboard.magnets(self.true))
        for roles, closed in ((before - self._magnets, False), (self._magnets - before, True)):
            for name, reed in self.room.rig.reeds.items():
                if reed.roles.get(self.room.header.game) in roles:
                    yield from self.room.hands.set_reed(name, closed=closed)

    def _button(self, signal: Signal) -> str:
        return signal.what if signal.who is None else self.players[signal.who]

    def _drawn(self, chances: Sequence[Chance], line: Line) -> str | None:
        """Which of these the voice has just said that its stand-in did."""
        hues = [
            each.key.removeprefix("hue.") for each in self.room.ears.language.understand(line.slots.get("colour", ""))
        ]
        is_counted = line.key.startswith(("news.spun", "news.dial-turned"))
        words = (*line.key.partition(".")[2].split("-"), *hues, *[str(line.number)] * is_counted)
        for chance in chances if line.key.startswith("news.") else ():
            news = self.true.play(chance.moves[-1]).news
            if chance.moves[-1].words[0] in words or (news and news[0].key == line.key and not is_counted):
                return str(chance.moves)
        return line.key if line.key == "news.spun-count" else None


def _asks(line: Line, verb: str) -> bool:
    return verb in line.key.replace(".", "-").split("-")


def _is_counts(value: object) -> bool:
    return isinstance(value, dict) and all(type(each) is int for each in value.values())


def _is_a_miscount(chance: Chance) -> bool:
    """The pawn is not where the board has it."""
    return chance.moves[-1].verb == "landed" and len(chance.moves) == 1 and not chance.source
