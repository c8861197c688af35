"""What the guide explains when a child presses for it: the steps of a first turn, the actions, and the powers."""

from companion.base.phrase import Phrase, phrase
from companion.games.kingdomania import die
from companion.games.kingdomania.collection import collection_of
from companion.games.kingdomania.guide.reports import At
from companion.games.kingdomania.guide.rules import BUILD_STEPS
from companion.games.kingdomania.parts import DIE_BUTTON
from companion.games.kingdomania.stages import Stage

LEAD = ("lesson.walk", "lesson.unlock", "lesson.push")
"""Each player's first turn, in the order in which they come up."""


def presses(at: At, *, since_move: bool = False) -> int:
    """How often help has been pressed for in this step. Where a child's own button rolls, the die picture asks."""
    tally = at.head.state
    is_acting = tally.stage is Stage.ACT
    button = "seat" if not is_acting else DIE_BUTTON if die.is_lost(at) else f"seat{tally.actor + 1}"
    return sum(
        (each.is_idle and not each.was_asked if at.senses.way.is_tapped else each.control.startswith(button))
        and (each.before is at.head if since_move else each.before.state.step == tally.step)
        for each in at.evidence.inputs
    )


def lead_length(at: At) -> int:
    tally = at.head.state
    return len(LEAD) if tally.stage is Stage.ACT and tally.turns < len(tally.players) else 0


def powers(at: At) -> list[Phrase]:
    figures = collection_of(at.head).figures.values()
    return [
        phrase("guide.power-action" if figure.is_action else "guide.power", figure=figure.name, power=figure.power)
        for figure in figures
        if figure.power
    ]


def is_choosing_figures(at: At) -> bool:
    return at.head.state.stage is Stage.BUILD and at.head.state.built == BUILD_STEPS - 1


def asked_for(at: At) -> tuple[Phrase, ...]:
    """Each press gives the next thing, and then they go round. The steps of a first turn are in its prompts."""
    led = lead_length(at)
    if (count := presses(at) - led - 1) < 0:
        return ()
    topics = powers(at)
    if at.head.state.stage is not Stage.ACT:
        return (topics[count % len(topics)],) if topics else ()
    topics = [phrase("lesson.actions"), *(topics or [phrase("lesson.powers")]), phrase("lesson.rolls")]
    return topics[count % len(topics)], phrase("guide.more")
