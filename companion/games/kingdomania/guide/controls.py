"""What the buttons mean to the guide."""

from collections.abc import Mapping
from functools import partial

from companion.games.kingdomania import die
from companion.games.kingdomania.guide import explanations, reports
from companion.games.kingdomania.guide.reports import At, Head
from companion.games.kingdomania.guide.rules import NEXT, NEXUS_GLITCH, ROLL_GLITCH, Tally
from companion.games.kingdomania.parts import DIE_BUTTON, PAIR, PATCH_BUTTON
from companion.games.kingdomania.stages import GUIDED_TURN, Stage
from companion.games.kingdomania.table import KingdomaniaControls
from companion.kit import (
    Choice,
    Choose,
    Confirm,
    Fact,
    Meaning,
    Move,
    Phrase,
    Play,
    Say,
    Size,
    Source,
    Tile,
    Tiles,
    a_number,
    a_player,
    move,
    phrase,
    playing,
)


class GuideControls(KingdomaniaControls[Tally]):
    def tick(self, at: At) -> Meaning:
        head = at.head
        if head.state.stage is Stage.ROLL and die.is_lost(at):
            return _roll(at)
        return Play(head.play(head.prompt.default)) if head.prompt.default else Say()

    def picture(self, at: At, button: str) -> Meaning:
        head, stage = at.head, at.head.state.stage
        if stage is Stage.LEVELS:
            counts = [playing(head, phrase("text", text=each.words[0]), each) for each in head.prompt.options]
            return Choose(phrase("guide.how-many-levels"), counts, len(head.state.home) - 1)
        if stage not in GUIDED_TURN:
            return None
        if button != DIE_BUTTON:
            return reports.patch(head) if button == PATCH_BUTTON else reports.glitch(head)
        if die.is_lost(at):
            return _help(at) if stage is Stage.ACT else None
        return Play((head.assume() if stage is Stage.CHECK else head).play(ROLL_GLITCH))

    def seat(self, at: At, seat: int) -> Meaning:
        head, stage = at.head, at.head.state.stage
        if head.is_over:
            return reports.reopening(head)
        if stage not in GUIDED_TURN:
            return _help(at) if explanations.is_choosing_figures(at) else Say()
        if seat != head.state.actor:
            name, turn = head.players[seat], partial(_turn_of, head, seat)
            return Confirm(
                phrase("question.turn", player=name), turn, seat, Fact("turn", (name,)), how=phrase("answer.yes-no")
            )
        if die.is_lost(at):
            return _roll(at)
        return _help(at) if stage is Stage.ACT else Say()

    def tiles(self, at: At) -> Tiles:
        head, tally = at.head, at.head.state
        rolled_for = () if not die.is_lost(at) else (ROLL_GLITCH, NEXT) if tally.stage is Stage.ROLL else (ROLL_GLITCH,)
        tiles = [Tile(option) for option in head.prompt.options if option not in rolled_for]
        for seat in set(head.present) - {tally.actor} if tally.stage in GUIDED_TURN else ():
            label = phrase("guide.label.turn", player=head.players[seat])
            tiles.append(Tile(move("turn", seat + 1), seat, partial(_turn_of, head, seat), Size.SMALL, label))
        has_help = tally.stage is Stage.ACT or (explanations.is_choosing_figures(at) and explanations.powers(at))
        if has_help and at.setting.way.is_tapped:
            size, key = (
                (Size.BIG, "lead") if explanations.presses(at) < explanations.lead_length(at) else (Size.SMALL, "help")
            )
            tiles.insert(0, Tile(move("help"), None, partial(_help, at), size, phrase(f"guide.label.{key}")))
        return Tiles(tiles)

    def tapped(self, at: At, move: Move) -> Meaning:
        head = at.head
        if head.state.stage not in GUIDED_TURN or move.verb != "nexus":
            return super().tapped(at, move)
        if move == NEXUS_GLITCH:
            return reports.glitch(head)
        return reports.patch_on(head, int(move.words[1]) - 1) if move.words[1:] else reports.patch(head)

    def stand_ins(self, at: At) -> Mapping[str, Phrase]:
        return {"roll": phrase("label.roll-die")} if die.is_lost(at) and at.head.state.stage in GUIDED_TURN[1:] else {}

    def stand_in(self, at: At, stem: str) -> Meaning:
        return _roll(at) if stem in self.stand_ins(at) else None

    def fixes(self, at: At) -> list[Choice]:
        head = at.head
        if head.state.stage not in GUIDED_TURN:
            return []
        counts = [Choice(phrase(f"fix.{what}"), partial(_which_level, head, what)) for what in ("patches", "plugged")]
        return [Choice(phrase("fix.turn"), partial(_which_level, head, "turn")), *counts]


def _help(at: At) -> Play:
    return Play(at.head, explanations.asked_for(at))


def _roll(at: At) -> Play:
    head = at.head.assume() if at.head.state.stage is Stage.CHECK else at.head
    return Play(head.play(move("roll", die.draw(at)), Source.STAND_IN))


def _turn_of(head: Head, seat: int) -> Play:
    return Play(head.assume_while(lambda ply: ply.state.actor != seat), (phrase("news.fixed"),))


def _which_level(head: Head, what: str) -> Meaning:
    tally = head.state
    chosen = partial(_whose_turn, head) if what == "turn" else partial(_how_many, head, what)
    if len(tally.home) == 1:
        return chosen(0)
    # A level whose owner is away still takes its turns, but not in their name.
    names = [
        phrase("level-name", name=level + 1) if what == "turn" and level in tally.away else tally.level_name(level)
        for level in range(len(tally.home))
    ]
    levels = [Choice(name, partial(chosen, level)) for level, name in enumerate(names)]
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
