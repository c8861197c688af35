"""The stories that could be true, each with a weight. Time moves them on, and reports and answers reweigh them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from companion.engine.following import habits
from companion.engine.following.habits import STEP_SECONDS, Family, Voice
from companion.engine.following.links import Link, telling_of
from companion.engine.following.positions import Edge, Position, Wait
from companion.engine.moves import Move, Refusal, Source, move
from companion.engine.reports import ME, Habit, Report, Signal
from companion.engine.setting import Setting

MOST_STORIES = 200
_FLOOR = 2e-6
"""A way on that would weigh less is not followed."""
_KEPT, _KEPT_WEIGHT = 4, 1e-5
"""Each place keeps so many stories, however unlikely it has become, or the truth would be pruned."""
_HURRY = (1.0, 0.55, 0.05, 0.4, 0.005, 0.3)
"""The chance of passing each `Wait` in no time."""
_HURRIED_STEPS, _TIMELESS_STEPS, _TIMELESS_STORIES = 4, 40, 10
_STRAY_FIT, _TOLD_FIT = 1e-3, 30.0
_LATE_LINKS = 8
_CALLED_BACK, _FORESTALLED = 0.8, 0.4
_UNCHEERED = 0.75
"""Each step's chance that a winner keeps quiet."""


class Story:
    __slots__ = ("fit", "link", "took", "weight")

    def __init__(self, weight: float, fit: float, link: Link, took: int = 0) -> None:
        self.weight = weight
        self.fit = fit
        """How well its moves explain the reports, leaving time out. Of two stories that agree, the fitter is kept."""
        self.link = link
        self.took = took
        """The number of the last report that it did not take for a stray one."""


Row: TypeAlias = dict[Position, Story]


class Hearer(NamedTuple):
    """One way in which a story could have made a report."""

    family: Family
    position: Position
    story: Story
    edge: Edge
    p: float
    weight: float

    @property
    def is_drawn(self) -> bool:
        return self.edge.signal is not None and self.edge.signal.habit is Habit.DRAWN


class Odds(dict[Signal, tuple[float, float]]):
    """One family's `habits.odds`, while the voice says one thing."""

    def __init__(self, family: Family, voice: Voice, setting: Setting) -> None:
        self.family, self._voice, self._setting = family, voice, setting
        pace = family.pace
        self.leaving = (1.0, pace.moving, pace.resting, pace.moving, habits.RETURNS, pace.moving * 0.35)
        """Each step's chance of passing each `Wait`."""

    def __missing__(self, signal: Signal) -> tuple[float, float]:
        odds = self[signal] = habits.odds(signal, self.family, self._voice, self._setting)
        return odds


def put(row: Row, to: Position, weight: float, fit: float, link: Link, took: int, slips: float) -> None:
    """Add a story, with all that the companion would then play by itself."""
    if to.wait is Wait.NONE:
        for edge in to.silent:
            p = edge.p * slips if edge.is_slip else edge.p
            if (weight * p > _FLOOR or not edge.is_slip) and (after := edge.to):
                signal = after.needs[0] if after.needs else None
                put(row, after, weight * p, fit * p, Link(link, edge.moves, after.node, signal), took, slips)
    elif (story := row.get(to)) is None:
        row[to] = Story(weight, fit, link, took)
    else:
        story.weight += weight
        if fit > story.fit:
            story.fit, story.link, story.took = fit, link, took


def _drift(row: Row, into: Row, odds: Odds, shares: Sequence[float], floor: float = _FLOOR) -> Row:
    """Move a share of each story on by one wait, with no report. `shares` has one for each `Wait`."""
    slips = odds.family.care.slips
    for position, story in row.items():
        if (moving := story.weight * shares[position.wait]) < floor:
            continue
        for edge in position.silent:
            p = edge.p * odds[edge.signal][1] if edge.signal else edge.p
            if edge.is_slip:
                p *= slips
            if moving * p >= floor and (to := edge.to):
                link = Link(story.link, edge.moves, to.node, edge.signal) if edge.moves else story.link
                put(into, to, moving * p, story.fit * p, link, story.took, slips)
    return into


def _best(row: Row, count: int) -> Row:
    return dict(sorted(row.items(), key=lambda item: -item[1].weight)[:count]) if len(row) > count else row


class Stories:
    def __init__(self, setting: Setting) -> None:
        self.rows: dict[Family, Row] = {}
        self.reports = 0
        self._setting = setting
        self._odds: dict[tuple[Family, Voice], Odds] = {}

    def __iter__(self) -> Iterator[tuple[Position, Story]]:
        for row in self.rows.values():
            yield from row.items()

    def copy(self) -> dict[Family, Row]:
        return {
            family: {position: Story(each.weight, each.fit, each.link, each.took) for position, each in row.items()}
            for family, row in self.rows.items()
        }

    def odds(self, family: Family, voice: Voice) -> Odds:
        if (key := (family, voice)) not in self._odds:
            self._odds[key] = Odds(family, voice, self._setting)
        return self._odds[key]

    def shares(self) -> dict[Family, float]:
        return {family: sum(story.weight for story in row.values()) for family, row in self.rows.items()}

    def took(self) -> float:
        """The weight of those in which the last report was no stray."""
        return sum(story.weight for _, story in self if story.took == self.reports)

    def step(self, voice: Voice, *, has_begun: bool) -> None:
        """`STEP_SECONDS` go by with no report."""
        for family, row in self.rows.items():
            if family.pace.lingering < 1 or not has_begun:
                for story in row.values():
                    story.weight *= family.pace.lingering
                continue
            odds, after = self.odds(family, voice), Row()
            leaving = odds.leaving
            for position, story in row.items():
                staying = _UNCHEERED if position.node.is_over and voice.asks else 1 - leaving[position.wait]
                after[position] = Story(story.weight * staying, story.fit, story.link, story.took)
            for position, story in row.items():
                if (gone := story.weight * habits.LEAVES * leaving[1]) > 10 * _FLOOR and position.away:
                    put(after, position.away, gone, story.fit, story.link, story.took, 0)
            self.rows[family] = _drift(row, after, odds, leaving)
        self.prune()

    def hearers(self, report: Report, voice: Voice, told: Position, link: Link) -> list[Hearer]:
        """The told story is one even if there has been no time for it, since a child who knows may run ahead."""
        hearers: list[Hearer] = []
        for family, row in self.rows.items():
            odds = self.odds(family, voice)
            if rate := (1 - family.pace.lingering) / STEP_SECONDS:
                hearers += self._timeless(row, report, odds, rate)
                continue
            for _ in range(_HURRIED_STEPS):
                hearers += self._hearers(row, report, odds)
                row = _drift(row, {}, odds, _HURRY, 10 * _FLOOR)
        trusts = {
            family: habits.HURRIES
            * sum(story.weight for each, story in row.items() if each.node.look == told.node.look)
            for family, row in self.rows.items()
            if family.pace.lingering == 1
        }
        if (timed := sum(each.weight for each in hearers)) > sum(trusts.values()):
            return hearers
        hurried: list[Hearer] = []
        for care in dict.fromkeys(family.care for family in trusts):
            alike = {family: trust for family, trust in trusts.items() if family.care is care}
            odds, weight = self.odds(max(alike, key=alike.__getitem__), voice), sum(alike.values())
            hurried += self._timeless({told: Story(1, _TOLD_FIT, link)}, report, odds, weight) if weight else ()
        # They only make up what time could not explain, or being told would count as evidence.
        share = 1 - timed / max(timed, sum(each.weight for each in hurried), 1e-300)
        return hearers + [each._replace(weight=each.weight * share) for each in hurried if share]

    def _timeless(self, row: Row, report: Report, odds: Odds, rate: float) -> Iterator[Hearer]:
        """However many turns nobody reported."""
        floor = max(_FLOOR, sum(story.weight for story in row.values()) * 3e-5)
        for _ in range(_TIMELESS_STEPS):
            yield from self._hearers(row, report, odds, rate)
            row = _best(_drift(row, {}, odds, [0.87] * len(Wait), floor), _TIMELESS_STORIES)

    def _hearers(self, row: Row, report: Report, odds: Odds, timeless: float = 0) -> Iterator[Hearer]:
        for position, story in row.items():
            rate = timeless or odds.leaving[position.wait] / STEP_SECONDS
            for edge in position.heard(report):
                assert edge.signal is not None
                p = edge.p * odds[edge.signal][0] * (odds.family.care.slips if edge.is_slip else 1)
                if weight := story.weight * p * rate:
                    yield Hearer(odds.family, position, story, edge, p, weight)

    def idle(self, report: Report, rate: Callable[[Family, Position, Story], float]) -> dict[Family, Row]:
        """The stories in which a report makes no move, at the rate that each would make it so."""
        rows: dict[Family, Row] = {family: {} for family in self.rows}
        for family, row in self.rows.items():
            for position, story in row.items():
                often = rate(family, position, story)
                if link := self._recalled(story.link, report, 2 if report.what == ME else _LATE_LINKS):
                    late = Story(story.weight * (often + habits.LATE), story.fit * habits.LATE, link, self.reports + 1)
                    rows[family][position] = late
                else:
                    rows[family][position] = Story(story.weight * often, story.fit * min(often, _STRAY_FIT), story.link)
        return rows

    def _recalled(self, link: Link | None, report: Report, depth: int) -> Link | None:
        """The same moves, if this report is late news of one of them that was forgotten."""
        if link is None or not depth:
            return None
        if link.signal and link.signal.habit is Habit.NEWS and not link.report and link.signal.fits(report):
            return link._replace(moves=(*link.moves[:-1], (link.moves[-1][0], Source.PERSON)), report=self.reports + 1)
        before = self._recalled(link.before, report, depth - 1)
        return before and link._replace(before=before)

    def see(self, report: Report, hearers: list[Hearer], idle: dict[Family, Row], benefit: float) -> None:
        """`benefit` is the least that is left to the report's having been meant, however unlikely it looks."""
        self.reports, self.rows = self.reports + 1, idle
        stray, meant = sum(story.weight for _, story in self), sum(each.weight for each in hearers)
        total = min(stray + meant, meant / benefit)
        for _, story in self:
            story.weight /= stray + meant
        # A stand-in's draw was not the children's doing, so its chance is no evidence.
        draws = {(each.position, each.story): each.edge.p for each in hearers if _is_drawn(each, report)}
        # Working out where a story leads is what takes the time, so a crowd of them is thinned.
        least = sorted([each.weight / total for each in hearers], reverse=True)[MOST_STORIES:][:1]
        floor = min(max([_FLOOR, *least]), 100 * _FLOOR)
        for each in hearers:
            family, position, story, edge, p, weight = each
            to, link, weight = position, story.link, weight / total
            if _is_drawn(each, report):
                weight, p = weight / draws[position, story], p / draws[position, story]
            elif each.is_drawn and (position, story) in draws:
                continue
            if weight < floor:
                continue
            if _is_drawn(each, report) or not each.is_drawn:
                if (after := edge.to) is None:
                    continue
                to, link = after, self._linked(link, position, edge, after, report)
            put(self.rows[family], to, weight, story.fit * p, link, self.reports, family.care.slips)
        self._let_families_change()
        self.prune()

    def _linked(self, link: Link, position: Position, edge: Edge, to: Position, report: Report) -> Link:
        if edge.moves:
            link = Link(link, edge.moves, to.node)
        elif not (position.needs and link.moves):
            return link
        made, source = link.moves[-1]
        if source is Source.PERSON or (source is Source.ASSUMED and position.needs):
            source = Source.SENSOR if report.is_sensed else Source.PERSON
        return link._replace(moves=(*link.moves[:-1], (made, source)), signal=edge.signal, report=self.reports)

    def weigh(self, factor: Callable[[Family, Position, Story], float]) -> None:
        for family, row in self.rows.items():
            for position, story in row.items():
                story.weight *= factor(family, position, story)
        self.prune()

    def forestall(self, voice: Voice) -> None:
        """A question may come just as a child was about to press, and then they have forgotten nothing."""
        for family, row in self.rows.items():
            odds = self.odds(family, voice)
            for position, story in list(_best(row, 10).items()):
                for edge in position.silent if position.wait is Wait.MOVING else ():
                    if edge.moves and edge.signal and edge.signal.habit is Habit.NEWS and not edge.is_slip and edge.to:
                        p, link = edge.p * odds[edge.signal][0], Link(story.link, edge.moves, edge.to.node, edge.signal)
                        put(row, edge.to, story.weight * p * _FORESTALLED, story.fit * p, link, story.took, 0)

    def call_back(self, to: Position, link: Link) -> None:
        """The voice gives this prompt. Those who had run on past it, with nothing to show for that, stop to answer."""
        for row in self.rows.values():
            for position, story in list(row.items()):
                if position.node.look == to.node.look and position.node is not to.node:
                    put(row, to, story.weight * _CALLED_BACK, story.fit / 2, link, story.took, 0)
                    story.weight *= 1 - _CALLED_BACK

    def reassign(self, made: Move, seat: int, share: float) -> None:
        """Add stories in which the move that the last report told of was this child's, out of turn if need be."""
        for row in self.rows.values():
            for story in list(_best(row, 5).values()):
                if found := telling_of(story.link, made, self.reports):
                    before, moves = found
                    moves += ((move("fix", "turn", before.node.head.players[seat]), Source.ASSUMED),)
                    with suppress(Refusal):
                        if (node := before.node.after(moves)).head.prompt.asks != made.verb:
                            spun = max(node.chances, key=lambda chance: chance.p)
                            moves += (((spun.unseen or spun).moves[-1], Source.ASSUMED),)
                        moves += ((made, Source.PERSON),)
                        link = Link(before, moves, node := before.node.after(moves), report=self.reports)
                        put(
                            row, node.graph.position(node), story.weight * share, story.fit * share, link, story.took, 0
                        )

    def widen(self, voice: Voice, is_wanted: Callable[[Position, Story], bool], weight: float) -> None:
        """Nothing that is held explains the table, so look further on, as if nobody had reported a thing."""
        family = max(self.rows, key=lambda family: (family.care.slips, family.prior))
        odds, found, looks = Odds(family, voice, self._setting), 0, dict[int, int]()
        row = _best({position: Story(story.weight, story.fit, story.link) for position, story in self}, 20)
        for _ in range(8 * _TIMELESS_STEPS):
            for position in row:
                odds.update((edge.signal, (0, 1)) for edge in position.silent if edge.signal)
            total = sum(story.weight for story in row.values()) or 1
            row = _drift(row, {}, odds, [1 / total] * len(Wait))
            row = {each: story for part in _strata(row).values() for each, story in _furthest(part, looks).items()}
            for position, story in row.items():
                if is_wanted(position, story):
                    found += 1
                    put(self.rows[family], position, weight / 10, story.fit, story.link, 0, 1)
            if found > 10 or not row:
                return

    def _let_families_change(self) -> None:
        every = [
            (story.weight, family, position) for family, row in self.rows.items() for position, story in row.items()
        ]
        for weight, family, position in sorted(every, key=lambda each: -each[0])[:3]:
            story = self.rows[family][position]
            for other in filter(family.may_become, self.rows):
                story.weight -= weight * habits.CHANGES
                put(self.rows[other], position, weight * habits.CHANGES, story.fit, story.link, story.took, 0)

    def prune(self) -> None:
        """The weight of those that go is left to those that look the same, so that a scattered doubt is not lost."""
        every = [(story.weight, position, story, row) for row in self.rows.values() for position, story in row.items()]
        every.sort(key=itemgetter(0), reverse=True)
        total, best_fit = sum([each[0] for each in every]) or 1, max([each[2].fit for each in every]) or 1
        counts: dict[int, int] = {}
        heirs: dict[int, Story] = {}
        for rank, (weight, position, story, row) in enumerate(every):
            node, weight = position.node, weight / total
            count = counts[node.stratum] = counts.get(node.stratum, 0) + 1
            is_kept = rank < MOST_STORIES and weight > 10 * _FLOOR
            if is_kept or (count <= _KEPT and weight) or (node.look not in heirs and weight > 50 * _FLOOR):
                story.weight = weight if count > _KEPT else max(weight, _KEPT_WEIGHT / count)
                story.fit /= best_fit
                heirs[node.look] = story
            else:
                del row[position]
                if node.look in heirs:
                    heirs[node.look].weight += weight


def _furthest(row: Row, looks: dict[int, int]) -> Row:
    """The best few, and the best of the look that came last, or misses would crowd out every hit."""
    newest = max((each.node.look for each in row), key=lambda look: looks.setdefault(look, len(looks)))
    return _best(row, 3) | _best({each: story for each, story in row.items() if each.node.look == newest}, 2)


def _strata(row: Row) -> dict[Hashable, Row]:
    strata: dict[Hashable, Row] = defaultdict(dict)
    for position, story in row.items():
        strata[position.node.stratum][position] = story
    return strata


def _is_drawn(hearer: Hearer, report: Report) -> bool:
    return hearer.is_drawn and hearer.edge.moves[-1][0] == report.drawn
