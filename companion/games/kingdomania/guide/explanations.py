"""What the guide explains when a child presses for it: the steps of a first turn, the actions, and the powers."""

from companion.games.kingdomania.collection import collection_of
from companion.games.kingdomania.guide.reports import At
from companion.games.kingdomania.guide.rules import BUILD_STEPS
from companion.games.kingdomania.stages import Stage
from companion.kit import Phrase, phrase

LEAD = ("lesson.walk", "lesson.unlock", "lesson.push")
"""Each player's first turn, in the order in which they come up."""


def presses(at: At) -> int:
    """How often help has been pressed for in this step."""
    return at.notes[at.head.state.step]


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
    at.notes.update((at.head.state.step, at.head))
    if (count := presses(at) - lead_length(at) - 1) < 0:
        return ()
    topics = powers(at)
    if at.head.state.stage is not Stage.ACT:
        return (topics[count % len(topics)],) if topics else ()
    topics = [phrase("lesson.actions"), *(topics or [phrase("lesson.powers")]), phrase("lesson.rolls")]
    return topics[count % len(topics)], phrase("guide.more")
