"""What the referee says."""

from collections.abc import Mapping

from companion.games.kingdomania import die
from companion.games.kingdomania.collection import collection_of
from companion.games.kingdomania.parts import DIE_BUTTON, PATCH_BUTTON, PLUG_BUTTON, TICK
from companion.games.kingdomania.referee import hints, lessons, wording
from companion.games.kingdomania.referee.lists import At, Head
from companion.games.kingdomania.referee.options import ROLL
from companion.games.kingdomania.referee.state import State
from companion.games.kingdomania.score import counts, ending
from companion.games.kingdomania.table import PLANNING_SECONDS, KingdomaniaCues, backdrop
from companion.kit import PICTURES, Backdrop, Call, Move, Phrase, phrase

_HERE = (".push", ".unlock", ".throw")


class RefereeCues(KingdomaniaCues[State]):
    def opening(self, at: At) -> tuple[Phrase, ...]:
        state = at.head.state
        figures = (
            phrase(
                "setup.level",
                level=level.name,
                player=state.players[level.owner],
                figure=level.character.name,
                other=level.locked.name,
            )
            for level in state.world.levels
        )
        return (*super().opening(at), *figures, phrase("setup.tokens"))

    def call(self, at: At) -> Call:
        state = at.head.state
        if state.outcome:
            return ending(state.players, state.outcome)
        if state.glitches_wait:
            return _glitch(at)
        extras = (PATCH_BUTTON, PLUG_BUTTON) if at.hints else (PLUG_BUTTON,)
        if not state.ready:
            how, live = ("stand-in", ()) if die.is_lost(at) else ("real", (DIE_BUTTON,))
            ask = phrase(f"guide.ask.roll.{how}", player=state.player)
            return Call((ask,), (state.actor,), (*live, PLUG_BUTTON, TICK))
        lesson = lessons.refereed(at)
        ask = phrase("ask.action", player=state.player, left=wording.left(state))
        return Call((ask,), (state.actor,), extras, lesson, patience=PLANNING_SECONDS, help=_help(lesson))

    def news(self, at: At, ply: Head) -> tuple[Phrase, ...]:
        is_unexplained = ply.move.verb in ("power", "use") and ply is at.head
        return (*super().news(at, ply), *([wording.power(ply, ply.move.words[0])] if is_unexplained else []))

    def advice(self, at: At) -> tuple[Phrase, ...]:
        state = at.head.state
        if state.outcome:
            return ()
        at.notes[at.head] += 1
        hint = hints.best(state, collection_of(at.head).any_die)
        if at.setting.way.is_tapped and hint.plan != ROLL:
            return wording.hint(state, hint), phrase("hint.flag")
        is_try = hint.plan.verb in ("push", "unlock")
        return (wording.hint(state, hint), *([wording.needs(state, hint.plan.words[0])] if is_try else []))

    def describe(self, ply: Head) -> Phrase:
        state, move = ply.parent.state, ply.move
        if move.verb == "roll":
            return phrase("move.roll", player=state.player, face=die.face_name(move.words[0]))
        if move.verb == "fix":
            return wording.fix(ply.state, move.words)
        return wording.worded("move", state, wording.plan_of(move))

    def label(self, head: Head, option: Move) -> Phrase:
        return wording.option(head.state, option)

    def scores(self, head: Head) -> tuple[int, ...]:
        state = head.state
        owners = [level.owner for level in state.world.levels]
        return tuple(
            sum(state.home(level) for level, owner in enumerate(owners) if owner == seat)
            for seat in range(len(state.players))
        )

    def place(self, head: Head) -> Backdrop | None:
        state = head.state
        return None if state.outcome else backdrop([*map(state.home, range(len(state.plugged)))], state.plugged)

    def standing(self, at: At) -> tuple[Phrase, ...]:
        state = at.head.state
        return tuple(
            counts(level.spoken, state.home(number), state.plugged[number], is_patched=number in state.patched)
            for number, level in enumerate(state.world.levels)
        )

    def seat_notes(self, at: At, seat: int) -> tuple[Phrase, ...]:
        state = at.head.state
        return tuple(
            phrase("note.spent" if name in state.spent else "note.figure", figure=name, tile=state.figures[name])
            for name, level in state.teams.items()
            if state.seat_of(level) == seat
        )

    def picture_labels(self, at: At) -> Mapping[str, Phrase]:
        head = at.head
        if head.state.glitches_wait:
            steps = zip(PICTURES, head.prompt.options, strict=False)
            return {button: wording.option(head.state, step) for button, step in steps}
        return {button: phrase(f"picture.{button}") for button in self.call(at).live if button in PICTURES}


def _help(lessons: tuple[Phrase, ...]) -> tuple[Phrase, ...]:
    """What can be done on this tile comes before walking off it."""
    return *sorted(lessons, key=lambda rule: not rule.key.endswith(_HERE)), phrase("lesson.goal")


def _glitch(at: At) -> Call:
    state, steps = at.head.state, at.head.prompt.options
    if len(steps) > len(PICTURES) or at.setting.way.is_tapped:
        return Call((phrase("ask.glitch-list", player=state.player),), (state.actor,))
    ways = (
        phrase("ask.glitch-way", button=phrase(f"card.{button}"), tile=step.words[0], to=step.words[1])
        for button, step in zip(PICTURES, steps, strict=False)
    )
    return Call((phrase("ask.glitch", player=state.player), *ways), (state.actor,), PICTURES[: len(steps)])
