"""How often a report would be made with no move behind it: a fidget, an echo, a misheard prompt, a winner's plea."""

from collections.abc import Callable

from companion.engine.following import habits
from companion.engine.following.habits import Family, Voice
from companion.engine.following.positions import Node, Position, Wait
from companion.engine.following.stories import Story
from companion.engine.reports import ME, ROLLS, TICK, Habit, Report


def idle_rate(
    report: Report, last: Report | None, number: int, since: float, told: Node, voice: Voice, *, has_begun: bool
) -> Callable[[Family, Position, Story], float]:
    """A second, in any one story. `last` was the report of that `number`, `since` seconds ago."""
    prompt = told.head.prompt
    is_repeat = last is not None and last[:2] == report[:2] and since < habits.REPEAT_SECONDS
    is_copy = last is not None and last.what == report.what and since < habits.COPY_SECONDS
    is_chorus = last is not None and last.is_sensed if is_repeat else is_copy and since == 0
    is_prompted = any(
        chance.signals and chance.signals[0].habit is Habit.ASKED and chance.signals[0].fits(report)
        for chance in (told.chances if prompt.asks else ())
    )
    is_announced = any(each.habit is Habit.NEWS and each.fits(report) for each in voice.announced)

    def rate(family: Family, position: Position, story: Story) -> float:
        rate = habits.stray_rate(report, family) * (0.1 if position.wait is Wait.AWAY else 1)
        if report.what != ME and not has_begun and prompt.asks not in ROLLS:
            return rate + habits.FIDDLING
        if report.is_sensed or not family.care.slips:
            return rate
        if is_repeat and story.took != number:
            rate += habits.MASHING * family.care.slips
        elif is_repeat or is_copy:
            rate += habits.ECHOING * family.care.slips
        if is_announced and position.node.stratum == told.stratum:
            # They heard the voice out first.
            rate += habits.LATE * family.care.eager * 5
        if report.what == TICK and story.link.report == number and since <= habits.CLAIMING_SECONDS:
            rate += habits.PROMPTED
        if is_chorus:
            rate += habits.CHORUS
        if report.what == ME and position.wait is Wait.ASKED and not position.heard(report):
            rate += habits.MISHEARD * family.care.slips
        if is_prompted and position.node.head.prompt.asks != prompt.asks:
            rate += habits.PROMPTED
        if report.what == ME and position.node.winner == report.who:
            rate += habits.BEGGING
        return rate

    return rate
