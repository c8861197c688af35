"""What the buttons, and a screen's pictures and map, mean to the referee."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from companion.games.kingdomania import die
from companion.games.kingdomania.collection import collection_of
from companion.games.kingdomania.parts import PATCH_BUTTON, PLUG_BUTTON
from companion.games.kingdomania.referee import hints, options, powers, wording
from companion.games.kingdomania.referee.lists import ROLL_GLITCH, At, Head, carry_out, deeds, on_the_map, played
from companion.games.kingdomania.referee.rules import SAFE
from companion.games.kingdomania.referee.state import State
from companion.games.kingdomania.referee.wording import text
from companion.games.kingdomania.stages import Stage
from companion.games.kingdomania.table import KingdomaniaControls
from companion.kit import (
    PICTURES,
    Choice,
    Choose,
    Confirm,
    Meaning,
    Move,
    Phrase,
    Say,
    Size,
    TakeBack,
    Tile,
    Words,
    move,
    phrase,
    playing,
)

_WHERE_IT_STANDS = ("push", "unlock", "throw")
_POWERS = move("powers")


class RefereeControls(KingdomaniaControls[State]):
    def seat(self, at: At, seat: int) -> Meaning:
        head, state = at.head, at.head.state
        if state.outcome:
            return Confirm(phrase(f"question.not-{state.outcome}"), TakeBack)
        is_tapped = at.setting.way.is_tapped
        if state.glitches_wait:
            steps = [playing(head, wording.worded("plan", state, step), step) for step in head.prompt.options]
            return Say() if is_tapped else Choose(phrase("pick.glitch"), steps)
        if seat != state.actor:
            return powers.which(at, seat)
        if not state.ready:
            return carry_out(at, options.ROLL)
        return Say() if is_tapped else _what_to_do(at)

    def picture(self, at: At, button: str) -> Meaning:
        head, state = at.head, at.head.state
        if state.stage is not Stage.ACTION:
            step = dict(zip(PICTURES, head.prompt.options, strict=False)).get(button)
            return step and _glitch_step(head, step)
        if button == PATCH_BUTTON:
            return _hint(at) if at.hints else Say((phrase("hint.off"),))
        if button == PLUG_BUTTON:
            return powers.which(at)
        if die.is_lost(at):
            return None
        if state.ready:
            return Confirm(phrase("question.end-with-glitch", player=state.player), partial(played, head, ROLL_GLITCH))
        return _unless_it_ends(head, ROLL_GLITCH, phrase("question.glitch-rolled"))

    def tick(self, at: At) -> Meaning:
        state = at.head.state
        if state.stage is not Stage.ACTION or state.ready:
            return Say()
        return carry_out(at, options.ROLL) if die.is_lost(at) else played(at.head, SAFE)

    def tiles(self, at: At) -> list[Tile]:
        head, state = at.head, at.head.state
        if state.outcome:
            return []
        return [*_flag(at), *(_glitch_steps(head) if state.glitches_wait else self._actions(at))]

    def _actions(self, at: At) -> Iterator[Tile]:
        """Those of the character who has begun, or else of the first. Any other is a picture away."""
        state = at.head.state
        if state.ready:
            yield from _one_characters(at, state.ready[0])
            for name in state.ready[1:]:
                yield Tile(move("figure", name), partial(_turn_to, at, name), label=text(name))
            question = phrase("question.finish", left=wording.left(state))
            finish = partial(Confirm, question, partial(carry_out, at, options.ROLL))
            yield Tile(options.ROLL, finish, Size.SMALL, phrase("label.finish"))
        elif die.is_lost(at):
            yield Tile(options.ROLL, partial(self.tick, at), label=phrase("label.roll-die"))
        else:
            yield Tile(SAFE, partial(self.tick, at))
            yield Tile(ROLL_GLITCH, partial(self.picture, at, PICTURES[0]))
        if not state.ready:
            yield from (Tile(move("far", tile), Say, label=text(tile)) for tile in state.world.tiles)
        if powers.offered(at):
            yield Tile(_POWERS, partial(powers.which, at), Size.SMALL, phrase("label.powers"))

    def stand_ins(self, at: At) -> Mapping[str, Phrase]:
        is_due = die.is_lost(at) and at.head.state.stage is Stage.ACTION and not at.head.state.ready
        return {"roll": phrase("label.roll-die")} if is_due else {}

    def stand_in(self, at: At, stem: str) -> Meaning:
        return self.tick(at)

    def fixes(self, at: At) -> list[Choice]:
        head, state = at.head, at.head.state
        if head.is_over or state.glitches_wait:
            return []
        levels = [level.name for level in state.world.levels]
        flips = {name: "ready" if name in state.spent else "spent" for name in state.teams}
        lists: dict[str, dict[Words, Phrase]] = {
            "turn": {(level,): text(level) for level in levels},
            "actions": {
                (name, str(count)): phrase("fix.has-actions", figure=name, count=count)
                for name in state.actions
                for count in (2, 1, 0)
            },
            "power": {(name, flip): phrase(f"fix.is-{flip}", figure=name) for name, flip in flips.items()},
            "free": {(name,): text(name) for name in state.figures},
            "plugged": {
                (level, str(1 - count)): phrase(
                    "fix.has-plugged", level=level, plugged=phrase("standing.plugged", count=1 - count)
                )
                for level, count in zip(levels, state.plugged, strict=True)
            },
        }
        choices = powers.branch(phrase("fix.place"), "which", powers.pieces(head, "fix"))
        for what, labels in lists.items():
            moves = powers.legal(head, (move("fix", what, *words) for words in labels))
            fixes = [playing(head, labels[fix.words[1:]], fix) for fix in moves]
            choices += powers.branch(phrase(f"fix.{what}"), "which", fixes)
        return choices


def _what_to_do(at: At) -> Choose:
    """The last choice ends the turn, so it is one step back from the first."""
    state = at.head.state
    choices = [deed for name in state.ready for deed in deeds(at, name, "move", *_WHERE_IT_STANDS)]
    if powers.offered(at):
        choices.append(Choice(phrase("pick.powers"), partial(powers.which, at), _POWERS))
    finish = Choice(wording.worded("group", state, options.ROLL), partial(carry_out, at, options.ROLL), options.ROLL)
    return Choose(phrase("pick.what"), [*choices, finish])


def _choices_of(at: At, name: str) -> list[Choice]:
    """A screen's map takes a walk with no more ado, and the character's own tile is whatever can be done there."""
    state, here = at.head.state, deeds(at, name, *_WHERE_IT_STANDS)
    walks = on_the_map((plan for plan in options.plans_of(state, name) if plan.verb == "move"), partial(carry_out, at))
    own = here[0].chosen if len(here) == 1 else partial(Choose, phrase("pick.what"), here) if here else Say
    return [*here, *walks, Choice(text(name), own, move("here", name))]


def _turn_to(at: At, name: str) -> Choose:
    return Choose(phrase("pick.for-figure", figure=name), _choices_of(at, name))


def _one_characters(at: At, name: str) -> Iterator[Tile]:
    choices = {choice.move: choice for choice in _choices_of(at, name) if choice.move}
    yield from (Tile(picture, choice.chosen, label=choice.label) for picture, choice in choices.items())
    for tile in at.head.state.world.tiles:
        if move("tile", tile) not in choices and tile != at.head.state.figures[name]:
            # The rules refuse it, and so say why.
            yield Tile(move("far", tile), partial(played, at.head, move("move", name, tile)), label=text(tile))


def _glitch_steps(head: Head) -> Iterator[Tile]:
    """A level's own Glitches both move, so they are taken one at a time."""
    steps = head.prompt.options
    steps = tuple(step for step in steps if step.words[0] == steps[0].words[0] or not head.state.own_glitches)

    def one_of(ways: Sequence[Move]) -> Meaning:
        sources = [
            Choice(text(way.words[0]), partial(_glitch_step, head, way), move("tile", way.words[0])) for way in ways
        ]
        return Choose(phrase("pick.which-glitch"), sources) if ways[1:] else _glitch_step(head, ways[0])

    for to in dict.fromkeys(step.words[1] for step in steps):
        ways = [step for step in steps if step.words[1] == to]
        yield Tile(move("tile", to), partial(one_of, ways), label=wording.worded("plan", head.state, ways[0]))


def _glitch_step(head: Head, step: Move) -> Meaning:
    return _unless_it_ends(head, step, wording.worded("plan", head.state, step))


def _unless_it_ends(head: Head, move: Move, what: Phrase) -> Meaning:
    """One stray press must not end the game."""
    meaning = played(head, move)
    return Confirm(phrase("question.sure", what=what), lambda: meaning) if meaning.head.is_over else meaning


def _flag(at: At) -> Iterator[Tile]:
    """Once a hint has been given, it marks the tile that it names. A tap there follows it."""
    if at.notes[at.head] and (plan := hints.best(at.head.state, collection_of(at.head).any_die).plan) != options.ROLL:
        tile = at.head.state.figures[plan.words[0]] if plan.verb == "unlock" else plan.words[-1]
        yield Tile(move("flag", tile), partial(carry_out, at, plan), label=wording.worded("plan", at.head.state, plan))


def _hint(at: At) -> Confirm:
    at.notes[at.head] += 1
    hint = hints.best(at.head.state, collection_of(at.head).any_die)
    question = phrase("question.hint", hint=wording.hint(at.head.state, hint))
    return Confirm(question, partial(carry_out, at, hint.plan))
