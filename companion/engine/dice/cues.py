"""How a dice game looks and sounds at the table. It gives a number as a fact only while the follower is sure of it."""

from collections.abc import Mapping, Sequence
from typing import Any

from companion.base.phrase import Phrase, phrase, phrases_if
from companion.engine.controls import COLOURS, PICTURES
from companion.engine.cues import Call, Cues, Show, turn_call
from companion.engine.dice.cardboard import Head, about, board_of, is_blind
from companion.engine.dice.controls import At, expected, label_of
from companion.engine.dice.parts import BLIND, UNSEEN, name_of, taught_track
from companion.engine.dice.rules import Table, gist
from companion.engine.moves import Move, Source
from companion.engine.setting import Spinning
from companion.engine.wheel import LINE

SURE = 0.95
"""Stricter than for other news: a number comes at every turn, and the children act on it."""
_FACES = ("news.spun", "news.rolled")
_SHOWS = {
    "rolled": Show.STEP,
    "spun": Show.STEP,
    "won": Show.VICTORY,
    "team-won": Show.VICTORY,
    "team-lost": Show.DEFEAT,
}


def sure_values(at: At) -> list[Any]:
    """The first sight is the winner, and the numbers follow."""
    if (follower := at.follower) is None or is_blind(at.setting):
        return [None] * len(at.head.state.values)
    values = list(enumerate(follower.told.values))[1:]
    return [None if follower.doubt(sight) > 1 - SURE else each for sight, each in values]


def _guess(at: At, place: int) -> int | None:
    """For a picture that marks it as one. None if there is too little to go on."""
    could_be = sorted(at.head.state.values[place])
    is_lost = is_blind(at.setting) or len(could_be) == len(at.head.state.box.anything[place])
    return None if is_lost else could_be[len(could_be) // 2]


def _is_nameless(at: At) -> bool:
    """With the colours standing for faces, no child can put a wrong name right. In a team no name is needed."""
    board = board_of(at.head)
    return board.rules.is_team and _mode(at) == "buttons"


def _mode(at: At) -> str:
    """How a face reaches the companion."""
    if at.setting.spinning is Spinning.KEYED and at.setting.way.is_tapped:
        return "tapped"
    has_buttons = at.setting.spinning is Spinning.KEYED and board_of(at.head).has_face_buttons
    return "buttons" if has_buttons else at.setting.spinning


def _lessons(at: At, mode: str) -> tuple[Phrase, ...]:
    """The pictures are taught only once the companion may need them."""
    rules, is_several = board_of(at.head).rules, bool(at.head.present[1:])
    values = at.following.told.values[1:] if mode is Spinning.STAND_IN else sure_values(at)
    is_lost = at.has_cardboard and (None in values or not at.knows_spins)
    events = dict(zip(("event", "second"), map(name_of, rules.events), strict=False))
    return (
        phrase("lesson.turn"),
        *[phrase("lesson.events" if rules.events[1:] else "lesson.event", **events)] * bool(is_lost and events),
        *phrases_if(
            {
                "lesson.flag-team" if rules.is_team else "lesson.flag": is_lost,
                "tip.go": is_several and mode is Spinning.UNSENSED,
                "tip.turn": is_several and mode in ("sensed", "keyed", "tapped") and at.head.depth > 1,
            }
        ),
    )


class DiceCues(Cues[Table, None]):
    def __init__(self, set_up: Sequence[str], shows: Mapping[str, Show]) -> None:
        self.steps = tuple(phrase(f"setup.{step}") for step in set_up)
        self.shows = {f"news.{news}": show for news, show in (_SHOWS | dict(shows)).items()}

    def set_up(self, at: At) -> tuple[Phrase, ...]:
        """Boxes differ, so a family that has not taught its track is told which one is assumed."""
        board = board_of(at.head)
        track = taught_track(board.rules.things)
        if at.head.header.setup or board.is_sample or not (track and track.jumps):
            return self.steps
        start, end = min(track.jumps.items())
        return (phrase("setup.assumed", start=start, end=end), *self.steps)

    def call(self, at: At) -> Call:
        head, state = at.head, at.head.state
        if head.is_over:
            lit = (state.ending,) if isinstance(state.ending, int) else head.present
            return Call((phrase("ask.over"),), lit, reminds=False)
        wanted = expected(at)
        live = [
            f"seat{seat}" for seat, colour in enumerate(COLOURS, 1) if colour in wanted and not at.setting.way.is_tapped
        ]
        call = self._choice(at) if state.asked else self._roll(at, has_colours=bool(live))
        # A lit colour must not be taken for the child whose turn it is.
        return call._replace(lit=() if live else call.lit, live=(*live, *(each for each in PICTURES if each in wanted)))

    def _roll(self, at: At, *, has_colours: bool) -> Call:
        head, how, board = at.head, at.setting.spinning, board_of(at.head)
        seat, verb = head.state.seat, board.rules.die.verb
        mode = _mode(at)
        ask = phrase(f"ask.{verb}.{mode}", player=head.players[seat])
        call = turn_call(at, ask, seat, how)
        if not (head.depth and head.present[1:]):
            call = call._replace(ask=(ask,), lit=(seat,))
        elif _is_nameless(at):
            call = call._replace(lit=())
        if at.setting.is_face_told and not call.lit and (has_colours or at.setting.way.is_tapped):
            call = call._replace(ask=(phrase(f"ask.{verb}.{mode}-next"),))
        lessons = _lessons(at, mode)
        return call._replace(lesson=lessons, help=(*lessons, phrase("lesson.goal"), phrase("tip.undo")))

    def _choice(self, at: At) -> Call:
        asked, seat, buttons = at.head.state.asked, at.head.state.seat, board_of(at.head).buttons
        assert asked is not None
        options = buttons.for_options(asked.options)
        how = [phrase("choose.colour")] if set(options) & set(COLOURS) else []
        how += [
            phrase("choose.picture", option=name_of(option), picture=name_of(buttons.cards.get(button, button)))
            for option, button in options.items()
            if button in PICTURES
        ]
        is_sure = at.following.is_sure_of_turn and not _is_nameless(at)
        name = (phrase("choose.who", player=at.head.players[seat]),) if is_sure and at.head.present[1:] else ()
        own = phrase(f"ask.{asked.name}", player=at.head.players[seat] if is_sure else phrase("choose.somebody"))
        ask = (*name, own, *([phrase("choose.tap")] if at.setting.way.is_tapped else how))
        return Call(ask, (seat,) if is_sure else ())

    def news(self, at: At, ply: Head) -> tuple[Phrase, ...]:
        """A child is taken at their word for this move. What follows from it is said if the table before it is sure."""

        def odds(*said: str) -> float:
            return at.following.odds(lambda node: all(each in node.head.state.said for each in said))[True]

        made, (verb, words) = str(ply.move), ply.move
        if verb in ("fix", "away", "back"):
            return ply.news
        given = (*_FACES, "news.line", f"news.{words[0]}" if verb == "landed" else "")
        # A spinner may have been flicked for nothing, and that is nobody's word.
        least = SURE * (1 if ply.source is Source.SENSOR else odds(made))
        # The ending has been weighed already.
        lines = (
            line
            for line in ply.news
            if line.key in given or (ply.is_over and line is ply.news[-1]) or odds(made, gist(line)) > least
        )
        nameless = _FACES if _is_nameless(at) else ()
        return tuple(line._replace(key=f"unnamed.{line.key}") if line.key in nameless else line for line in lines)

    def last_words(self, at: At) -> tuple[Phrase, ...]:
        """The face is left out, since nobody may have given it."""
        return tuple(line for line in self.news(at, at.head) if line.key.removeprefix("unnamed.") not in _FACES)

    def advice(self, at: At) -> tuple[Phrase, ...]:
        return (phrase("lesson.turn"),)

    def describe(self, ply: Head) -> Phrase:
        (verb, words), before = ply.move, ply.parent.state
        player = ply.players[before.turn.seat if verb == "landed" and before.turn else before.seat]
        if verb == "fix" and words[0] != "turn":
            place = before.box.numbers[words[0], ply.players.index(words[1]) if words[2:] else None]
            return phrase("move.fix", thing=label_of(before.box, place))
        if verb in ("fix", "winner"):
            return phrase(f"move.{words[0] if verb == 'fix' else verb}", player=words[-1])
        if before.box.is_team and verb != "team":
            # Whose go it was is often a guess, and matters to nobody.
            is_told = words[0] not in (UNSEEN, BLIND, LINE)
            return phrase(f"move.team.{verb}", what=name_of(words[0])) if is_told else phrase("move.team.unseen")
        if verb == "team" or words[0] in (UNSEEN, BLIND, LINE):
            return phrase(f"move.{words[0].replace(BLIND, UNSEEN)}", player=player)
        return phrase(f"move.{verb}", player=player, what=name_of(words[0]))

    def label(self, head: Head, option: Move) -> Phrase:
        return name_of(option.words[-1] if option.words else option.verb)

    def stand_in_show(self, ply: Head) -> Show:
        return Show.SPIN if ply.move.verb == "spin" else Show.ROLL

    def layout(self, at: At) -> dict[str, Any]:
        box = at.head.state.box
        guesses = [_guess(at, place) for place in range(len(box.places))]
        values = [
            {"thing": thing.name, "seat": seat, "value": guess if sure is None else sure, "isGuess": sure is None}
            for (thing, seat), sure, guess in zip(box.places, sure_values(at), guesses, strict=True)
        ]
        return board_of(at.head).drawn(box.things) | {"values": values}

    def standing(self, at: At) -> tuple[Phrase, ...]:
        """The child who is up comes first."""
        state, values = at.head.state, sure_values(at)
        places = sorted(range(len(values)), key=lambda place: state.box.places[place][1] != state.seat)
        return tuple(
            about("standing", state.box, each, value) for each in places if (value := values[each]) is not None
        )

    def seat_notes(self, at: At, seat: int) -> tuple[Phrase, ...]:
        own = zip(at.head.state.box.places, sure_values(at), strict=True)
        return tuple(
            phrase("note", thing=name_of(thing.name), count=value)
            for (thing, whose), value in own
            if whose == seat and value is not None
        )

    def picture_labels(self, at: At) -> Mapping[str, Phrase]:
        buttons, asked = board_of(at.head).buttons, at.head.state.asked
        words = (
            {button: word for word, button in buttons.for_options(asked.options).items()} if asked else buttons.cards
        )
        return {button: name_of(word) for button, word in words.items() if button in PICTURES}
