"""What the buttons mean to the guide."""

from collections.abc import Mapping
from functools import partial
from typing import TypeAlias

from companion.base.phrase import Phrase, phrase
from companion.engine.controls import Controls, Moment
from companion.engine.fixes import a_number, a_player
from companion.engine.meanings import Choice, Choose, Confirm, Meaning, Play, Say, playing
from companion.engine.moves import Move, Source, move
from companion.engine.ply import Ply
from companion.engine.turns import assume_while
from companion.games.kingdomania import die
from companion.games.kingdomania.guide.rules import NEXUS_GLITCH, NEXUS_PATCH, ROLL_GLITCH, Tally
from companion.games.kingdomania.parts import PAIR
from companion.games.kingdomania.stages import Stage

At: TypeAlias = Moment[Tally, None]
Head: TypeAlias = Ply[Tally, None]

_IN_PLAY = (Stage.CHECK, Stage.ACT, Stage.ROLL)


class GuideControls(Controls[Tally, None]):
    def tick(self, at: At) -> Meaning:
        head = at.head
        if head.state.stage is Stage.ROLL and die.is_lost(at):
            return _roll(at)
        return Play(head.play(head.prompt.default)) if head.prompt.default else Say()

    def picture(self, at: At, button: str) -> Meaning:
        head, stage = at.head, at.head.state.stage
        if stage is Stage.LEVELS:
            counts = [
                playing(head, phrase("text", text=int(option.words[0])), option) for option in head.prompt.options
            ]
            return Choose(phrase("guide.how-many-levels"), counts, len(head.state.home) - 1)
        if stage not in _IN_PLAY:
            return None
        if button == "a":
            return (
                None if die.is_lost(at) else Play((head.assume() if stage is Stage.CHECK else head).play(ROLL_GLITCH))
            )
        return _on_nexus(head, NEXUS_PATCH if button == "b" else NEXUS_GLITCH)

    def seat(self, at: At, seat: int) -> Meaning:
        head = at.head
        if head.state.stage not in _IN_PLAY:
            return None if head.is_over else Say()
        if seat == head.state.actor:
            return _roll(at) if die.is_lost(at) else Say()
        return Confirm(phrase("question.turn", player=head.players[seat]), lambda: _turn_of(head, seat), seat)

    def stand_ins(self, at: At) -> Mapping[str, Phrase]:
        return {"roll": phrase("label.roll-die")} if die.is_lost(at) and at.head.state.stage in _IN_PLAY[1:] else {}

    def stand_in(self, at: At, stem: str) -> Meaning:
        return _roll(at) if stem in self.stand_ins(at) else None

    def fixes(self, at: At) -> list[Choice]:
        head = at.head
        if head.state.stage not in _IN_PLAY:
            return []
        counts = [Choice(phrase(f"fix.{what}"), partial(_which_level, head, what)) for what in ("patches", "plugged")]
        return [Choice(phrase("fix.turn"), partial(_which_level, head, "turn")), *counts]


def _roll(at: At) -> Play:
    head = at.head.assume() if at.head.state.stage is Stage.CHECK else at.head
    return Play(head.play(move("roll", die.draw(at)), Source.STAND_IN))


def _turn_of(head: Head, seat: int) -> Play:
    return Play(assume_while(head, lambda ply: ply.state.actor != seat), (phrase("news.fixed"),))


def _on_nexus(head: Head, report: Move) -> Meaning:
    """Outside a check, the report is about the next one."""
    check = assume_while(head, lambda ply: ply.state.stage is not Stage.CHECK)
    tally, (token,) = check.state, report.words
    level, now = tally.level_name(tally.level), head.state
    is_elsewhere = tally.level != now.level
    if is_elsewhere and now.stage is Stage.ACT:
        # A child who has just pushed a Patch home presses for it, and then presses the tick to end the actions.
        return Say(() if now.is_patched else (phrase("guide.counted-later", level=now.level_name(now.level)),))
    if tally.is_patched:
        return Say((phrase("refused.level-patched", level=level),))
    played = Play(check.play(report))
    # A Patch lies on the Nexus turn after turn, and is easily counted twice.
    if (tally.home if report == NEXUS_PATCH else tally.plugged)[tally.level] == PAIR - 1:
        return Confirm(phrase(f"question.second-{token}", level=level), lambda: played)
    if now.stage is Stage.ACT:
        return Confirm(phrase(f"question.early-{token}", level=level), lambda: played)
    return Confirm(phrase(f"question.is-{token}", level=level), lambda: played) if is_elsewhere else played


def _which_level(head: Head, what: str) -> Meaning:
    tally = head.state
    chosen = partial(_whose_turn, head) if what == "turn" else partial(_how_many, head, what)
    if len(tally.home) == 1:
        return chosen(0)
    levels = [Choice(tally.level_name(level), partial(chosen, level)) for level in range(len(tally.home))]
    return Choose(phrase("fix.which-level"), levels, tally.level)


def _whose_turn(head: Head, level: int) -> Meaning:
    if not head.state.is_shared:
        return Play(head.play(move("fix", "turn", level + 1)))
    return a_player(head, head.state.actor, "turn", level + 1)


def _how_many(head: Head, what: str, level: int) -> Choose:
    """A count that would end the game is for the check to report."""
    tally = head.state
    others_wait = any(home < PAIR for other, home in enumerate(tally.home) if other != level)
    counts = range(PAIR + (what == "patches" and others_wait))
    return a_number(head, counts, (tally.home if what == "patches" else tally.plugged)[level], what, level + 1)
