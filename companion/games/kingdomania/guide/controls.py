"""What the buttons mean to the guide."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from companion.games.kingdomania import die
from companion.games.kingdomania.guide import reports
from companion.games.kingdomania.guide.cues import help_for
from companion.games.kingdomania.guide.reports import At, Head
from companion.games.kingdomania.guide.rules import NEXT, NEXUS_GLITCH, NEXUS_PATCH, ROLL_GLITCH, Tally
from companion.games.kingdomania.parts import DIE_BUTTON, PAIR, PATCH_BUTTON
from companion.games.kingdomania.stages import GUIDED_TURN, Stage
from companion.games.kingdomania.table import KingdomaniaControls
from companion.kit import (
    Choice,
    Choose,
    Confirm,
    Fact,
    Meaning,
    Phrase,
    Play,
    Say,
    Source,
    Tile,
    a_number,
    a_player,
    move,
    phrase,
    playing,
)


class GuideControls(KingdomaniaControls[Tally]):
    def tick(self, at: At) -> Meaning:
        head, tally = at.head, at.head.state
        if tally.stage not in GUIDED_TURN:
            return Play(head.play(head.prompt.default)) if head.prompt.default else Say()
        # The check needs no press, and after the first round nor do the actions.
        last = (Stage.ROLL,) if tally.is_quick else (Stage.ACT, Stage.ROLL)
        head = head.assume_while(lambda ply: ply.state.stage not in last)
        is_rolled = head.state.stage is Stage.ROLL and die.is_lost(at)
        return _roll(replace(at, head=head)) if is_rolled else Play(head.play(NEXT))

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
            return _help(at)
        return Play((head.assume() if stage is Stage.CHECK else head).play(ROLL_GLITCH))

    def seat(self, at: At, seat: int) -> Meaning:
        head, tally = at.head, at.head.state
        if head.is_over:
            return reports.reopening(head)
        if tally.stage not in GUIDED_TURN or seat not in head.present:
            return _help(at) if tally.stage is Stage.BUILD else Say()
        if seat == tally.actor:
            return _roll(at) if die.is_lost(at) else _help(at)
        theirs, name = head.assume_while(lambda ply: ply.state.actor != seat), head.players[seat]
        if tally.is_quick and theirs.state.turns == tally.turns + 1 and not die.is_lost(at):
            return self.tick(at)
        question, yes = phrase("question.turn", player=name), partial(Play, theirs, (phrase("news.fixed"),))
        return Confirm(question, yes, seat, Fact("turn", (name,)), how=phrase("answer.yes-no"))

    def tiles(self, at: At) -> list[Tile]:
        head = at.head
        if head.state.stage not in GUIDED_TURN:
            return [Tile(option) for option in head.prompt.options]
        tiles = [
            Tile(NEXT, partial(self.tick, at)),
            Tile(ROLL_GLITCH, partial(self.picture, at, DIE_BUTTON)),
            Tile(NEXUS_PATCH, partial(reports.patch, head)),
            Tile(NEXUS_GLITCH, partial(reports.glitch, head)),
        ]
        if die.is_lost(at):
            tiles[1] = Tile(move("roll"), partial(_roll, at), label=phrase("label.roll-die"))
        return tiles

    def stand_ins(self, at: At) -> Mapping[str, Phrase]:
        return {"roll": phrase("label.roll-die")} if die.is_lost(at) and at.head.state.stage in GUIDED_TURN else {}

    def stand_in(self, at: At, stem: str) -> Meaning:
        return _roll(at) if stem in self.stand_ins(at) else None

    def fixes(self, at: At) -> list[Choice]:
        head = at.head
        if head.state.stage not in GUIDED_TURN:
            return []
        counts = [Choice(phrase(f"fix.{what}"), partial(_which_level, head, what)) for what in ("patches", "plugged")]
        return [Choice(phrase("fix.turn"), partial(_which_level, head, "turn")), *counts]


def _help(at: At) -> Say:
    """The tick has its own job here, so another button gives the next piece of help."""
    topics, presses = help_for(at), at.notes[at.head]
    at.notes[at.head] += 1
    return Say((topics[presses % len(topics)],), repeats_prompt=False) if topics else Say()


def _roll(at: At) -> Play:
    head = at.head.assume() if at.head.state.stage is Stage.CHECK else at.head
    return Play(head.play(move("roll", die.draw(at)), Source.STAND_IN))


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
