"""One follower for every game: it weighs the stories, and chooses the one to tell."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from itertools import product
from typing import Any, TypeVar

from companion.engine.cardboard import Cardboard, Chance, Look
from companion.engine.following import habits
from companion.engine.following.habits import STEP_SECONDS, Family, Voice
from companion.engine.following.links import Link, before_the_board, doer, fresh_plies, moves_of, played, trimmed
from companion.engine.following.positions import Graph, Head, Node, Position, Wait
from companion.engine.following.stories import Row, Stories, Story, put
from companion.engine.following.strays import idle_rate
from companion.engine.following.telling import SURE, Occasion, Tale, Telling
from companion.engine.moves import Move, Refusal, Source
from companion.engine.reports import ME, ROLLS, TICK, Habit, Report
from companion.engine.setting import Setting, Way

T = TypeVar("T", bound=Hashable)

SURE_WHO = 0.85
_SURE_OF_THE_END = 0.97
_NOBODY, _ANYBODY = -1, -2
_SURE_OF_TURN = 0.8
_SURE_OF_THE_BOARD = 0.7
_LOYALTY = 30.0
"""Of two stories that end alike, the one that has been told is kept unless the other fits so much better."""
_AWAY = 0.25
"""What a story counts for in which they have left the room, and so miss nothing by a wrong word."""
_WORTH_A_DRAW = 0.25
_UNEXPLAINED, _SURPRISING = 0.002, 0.05
_BENEFITS = (0.001, 0.01, 0.2)
"""Of the doubt, by how often running a child has pressed for their go in vain."""
_MOST_POSITIONS = 30_000


class Follower:
    """Nothing here has a clock or a chance of its own, so the same inputs always bring it to the same place."""

    def __init__(self, declared: type[Cardboard[Any, Any, Any]], setting: Setting, head: Head) -> None:
        self.head = head
        """The told story."""
        self.fresh: list[Head] = []
        """Those of its moves that came of the last report."""
        self.last: Report | None = None
        self.is_taken = False
        """Whether the told story takes the last report for what it says."""
        self.is_sure_of_turn = True
        self.called: int | None = None
        """The child who has just pressed for their go."""
        self.is_asking = False
        self.doubts_the_board = False
        """The told story stops short of what the board says, since the pawn may be elsewhere."""
        self._declared = declared
        self._nodes: dict[Node, float] | None = None
        self._stories = Stories(setting)
        self._steps = 0
        """Since the last input."""
        self._since_report = 0.0
        self._repeats = 0
        self._is_echo = False
        self._voice: Voice = Voice()
        self._vouched: int | None = None
        """None after a bare report. After an answer or the tick, the seat that it spoke for."""
        self._before: tuple[dict[Family, Row], Position, Link, Head] | None = None
        self.graph = Graph(declared(setting), head)
        self.believe(head)

    # What it knows.

    @property
    def told(self) -> Node:
        return self._told.node

    def odds(self, value: Callable[[Node], T]) -> dict[T, float]:
        odds: dict[T, float] = defaultdict(float)
        for node, weight in self.nodes().items():
            odds[value(node)] += weight
        return odds

    def nodes(self) -> dict[Node, float]:
        """A story that is still waiting for a press is left out, since a moment will tell."""
        if self._nodes is None:
            self._nodes = defaultdict(float)
            for position, story in self._stories:
                is_waiting = position.needs and position.needs[0].habit is not Habit.SENSED
                counted = _AWAY if position.wait is Wait.AWAY else 0 if is_waiting else 1
                self._nodes[position.node] += story.weight * counted
            total = sum(self._nodes.values()) or 1
            self._nodes = {node: weight / total for node, weight in self._nodes.items()}
        return self._nodes

    def doubt(self, sight: int) -> float:
        told = self.told.values[sight]
        return sum([weight for node, weight in self.nodes().items() if node.values[sight] != told])

    def is_sure_of(self, name: str) -> bool:
        return self.doubt([sight.name for sight in self.graph.sights].index(name)) <= 1 - SURE

    @property
    def sureness(self) -> float:
        """Of all the facts whose news waits until it is sure."""
        return self.odds(lambda node: node.stratum)[self.told.stratum]

    @property
    def is_sure(self) -> bool:
        return self.sureness >= SURE

    @property
    def may_be_claimed(self) -> bool:
        """Whether the tick would now say that the last report was meant."""
        last = self.last
        if (
            last is None
            or last.what == TICK
            or self._vouched is not None
            or self._since_report > habits.CLAIMING_SECONDS
        ):
            return False
        if self.is_taken:
            return not last.is_sensed and last.drawn is None
        return self.meant > 0 and not self._is_echo and not last.what.startswith(("spin", "dial"))

    @property
    def meant(self) -> float:
        """The odds that the last report was no stray."""
        return self._stories.took()

    @property
    def is_unexpected(self) -> bool:
        """A picture has not been believed, and the tick would insist on it."""
        return self.may_be_claimed and not self.is_taken and self.last is not None and self.last.what != ME

    def doers(self, made: Move) -> dict[int | None, float]:
        """Who made this move, in the stories where the last report told of it."""
        odds: dict[int | None, float] = defaultdict(float)
        for _, story in self._stories:
            odds[doer(story.link, made, self._stories.reports)] += story.weight
        return odds

    def is_sure_who(self, ply: Head) -> bool:
        odds = self.doers(ply.move)
        return odds[ply.parent.prompt.actor] >= SURE_WHO * (sum(odds.values()) - odds[None]) - 1e-9

    # What it is told.

    def believe(self, head: Head) -> None:
        """This is certain, as a typed move is."""
        self._stories.rows = {family: {} for family in habits.families(self.graph.cardboard.setting)}
        self._begin_at(head, {family: family.prior for family in self._stories.rows})

    def undo(self, head: Head) -> None:
        """The Undo button has brought the game back to here. It may have been pressed for nothing."""
        shares, now = self._stories.shares(), self._node(head)
        for family, row in self._stories.rows.items():
            for position, story in row.items():
                # What no question would check is not brought back lightly.
                story.weight *= family.care.fidgets * (0.15 if position.node.stratum == now.stratum else 1)
        self._begin_at(head, shares)

    def resettle(self, setting: Setting) -> None:
        """A sensor has failed, or the way of playing has changed. The stories go on from where they are."""
        old, self._stories = self._stories, Stories(setting)
        self.graph = graph = Graph(self._declared(setting), self.head)
        self._stories.reports, is_same = old.reports, list(old.rows) == habits.families(setting)
        self._stories.rows = {family: {} for family in habits.families(setting)}
        for was, row in old.rows.items():
            for family in [was] if is_same else self._stories.rows:
                for position, story in row.items() if family.care is was.care else ():
                    node = graph.node(position.node.head, position.node.hidden)
                    start, moves = moves_of(story.link)
                    link = Link(None, moves, node, start=start)
                    put(self._stories.rows[family], graph.position(node), story.weight, story.fit, link, 0, 0)
        self._begin_at(self.head, dict.fromkeys(self._stories.rows, 0.001))

    def wait(self, steps: int) -> int:
        """So many `STEP_SECONDS` have now gone by since the last input."""
        while self._steps < steps:
            self._steps, self._since_report, self._nodes = self._steps + 1, self._since_report + STEP_SECONDS, None
            self._stories.step(self._voice, has_begun=self.head.depth > 0)
        return self._steps

    def hear(self, report: Report, draw: Callable[[Node, list[Chance]], Move] | None = None) -> Report:
        """`draw` plays a piece, if this press seems to be for one. Returns the report, with what was drawn."""
        stories, voice = self._stories, self._voice
        if self.is_asking:
            stories.weigh(lambda family, *_: family.care.ignores)
        self._before = (stories.copy(), self._told, self._link, self.head)
        if report.what == TICK and self.may_be_claimed and not self.is_taken:
            # Where the prompt asks for the tick, it may mean either.
            is_asked = TICK in self.told.asked_for
            doubted = stories.took() * (1 if is_asked else habits.FALSE_CLAIMS)
            stories.weigh(lambda _, __, story: 1 if story.took == stories.reports else doubted)
            if not is_asked:
                self._vouched = _ANYBODY
                self._tell(is_report=True)
                return report
        is_again = self.last is not None and self.last[:2] == report[:2] and self._since_report < 20
        self._repeats, self._is_echo = self._repeats + 1 if is_again else 0, is_again and self.is_taken
        has_table = self.graph.cardboard.setting.way is not Way.NO_BOX
        if is_again and has_table and not self.is_taken and report.who is not None:
            # The longer that a child insists, the likelier that they have won.
            weight = min(0.5, _UNEXPLAINED / 40 * 8**self._repeats)
            stories.widen(voice, lambda position, _: position.node.winner == report.who, weight)
        hearers = stories.hearers(report, voice, self._told, self._link)
        since, has_begun = self._since_report, self.head.depth > 0
        rate = idle_rate(report, self.last, stories.reports, since, self.told, voice, has_begun=has_begun)
        idle = stories.idle(report, rate)
        wanted: dict[Node, float] = defaultdict(float)
        for each in hearers if draw else ():
            if each.is_drawn:
                wanted[each.position.node] += each.weight
        total = sum(each.weight for each in hearers) + sum(
            each.weight for row in idle.values() for each in row.values()
        )
        least = (0.6 if self.told.asked_for else _WORTH_A_DRAW) * total
        is_friends = report.who is not None and report.who == self.head.header.friend
        if is_friends and not self.told.asked_for:
            # The friend's button is pressed at no other time, so only another meaning can outweigh it.
            least = sum(each.weight for each in hearers if not each.is_drawn)
        if draw and sum(wanted.values()) > least:
            node = max(wanted, key=wanted.__getitem__)
            chances = [each for each in node.chances if each.is_drawn and each.signals[0].fits(report)]
            report = report._replace(drawn=draw(node, chances))
            is_obeyed = self.graph.cardboard.is_obeyed or self.head.header.friend is not None
            if is_friends or not has_table or (is_obeyed and report.who == self.told.up):
                # What the voice says is what happened.
                hearers = [each for each in hearers if each.is_drawn and each.edge.moves[-1][0] == report.drawn]
                idle = {family: {} for family in idle}
        is_insisting = report.what == ME and self.told.head.prompt.asks in ROLLS and not self.is_taken
        stories.see(report, hearers, idle, _BENEFITS[min(self._repeats, 2) if is_insisting else 0])
        # A press that was told as something else is not made a win by the tick.
        is_vouching = report.what == TICK and bool(self.told.asked_for or not self.is_taken)
        self.last, self._since_report, self._vouched = report, 0.0, _ANYBODY if is_vouching else None
        self._tell(is_report=True)
        self.called = self.told.head.prompt.actor if self._told.wait is Wait.READY and self.is_taken else None
        is_answer = self._link.signal is not None and self._link.signal.habit is Habit.ASKED
        if self.is_taken and self.told.head.prompt.asks in ROLLS and report.who == self.told.up and not is_answer:
            # They have just said so themselves.
            self.is_sure_of_turn, self._voice = True, self._voice._replace(named=report.who)
        return report

    def retract(self) -> None:
        """The last report was never made."""
        if self._before:
            stories, told, link, self.head = self._before
            self._stories.rows, self._before, self.last, self.fresh = stories, None, None, []
            self._adopt(told, link)

    def answer(self, question: Look, answer: int | bool | None, *, is_certain: bool = False) -> None:
        def agrees(position: Position, _: Story | None = None) -> bool:
            return question.answer(position.node.head.state) == answer

        self._stories.forestall(self._voice)
        if not question.mends and sum(story.weight for each, story in self._stories if agrees(each)) < _UNEXPLAINED:
            self._stories.widen(self._voice, agrees, _UNEXPLAINED)
        self._mend(question, answer)

        def likelihood(family: Family, position: Position, _: Story) -> float:
            errs = family.care.errs * (1 if question.form == "yes-no" else 0.4)
            answered = (1 - family.care.ignores) * (1 if agrees(position) else 1e-12 if is_certain else errs)
            if question.form == "who" and position.node.up == answer and (family.is_keen or position.is_for_stand_in):
                # They were not listening, and pressed for their go.
                answered += family.care.ignores / 3
            return answered * (0.05 if position.wait is Wait.AWAY else 1)

        self._stories.weigh(likelihood)
        self._vouched, self._before = (
            (question.seat if question.form == "yes-no" and answer else answer if question.form == "who" else None),
            None,
        )
        self._vouched = _NOBODY if self._vouched is None else self._vouched
        self._tell(is_report=False, may_reopen=is_certain)

    def answer_who(self, made: Move, seat: int | None) -> None:
        self._before, self._vouched = None, _NOBODY
        if seat is not None and made.words and self.doers(made)[seat] < _SURPRISING:
            self._stories.reassign(made, seat, _SURPRISING)

        def likelihood(family: Family, _: Position, story: Story) -> float:
            who = doer(story.link, made, self._stories.reports)
            # Where the report was a stray one, they may think of an earlier turn.
            return 1 if who == seat else 0.1 if who is None else family.care.errs / 2

        self._stories.weigh(likelihood)
        self._tell(is_report=False, made=made)

    def go_unanswered(self) -> None:
        """Most likely they have left the room. The told story stays as it is."""
        self._stories.weigh(lambda family, position, _: 1 if position.wait is Wait.AWAY else family.care.ignores)
        self._steps, self._nodes, self.called, self.is_asking = 0, None, None, False

    def _mend(self, question: Look, answer: int | bool | None) -> None:
        if question.mends is None or answer is None:
            return
        for family, row in self._stories.rows.items():
            for position, story in sorted(row.items(), key=lambda item: -item[1].weight)[:8]:
                for fixes in question.mends(position.node.head.state, answer):
                    moves = tuple((each, Source.PERSON) for each in fixes)
                    try:
                        node = position.node.after(moves)
                    except Refusal:
                        continue
                    share = question.allows(position.node.head.state, answer) or 0.005 * family.care.slips
                    weight, link = story.weight * share, Link(story.link, moves, node)
                    put(row, self.graph.position(node), weight, story.fit * 1e-3, link, 0, 0)

    # What it tells.

    def _node(self, head: Head, *, is_reopened: bool = True) -> Node:
        """An answer that the board could have given, and has not, has been reopened by Undo."""
        is_lost = is_reopened and head.board.answer(head) is not None
        return self.graph.node(head, self.graph.cardboard.hidden(head, is_lost=is_lost))

    def _begin_at(self, head: Head, weights: dict[Family, float]) -> None:
        self.head, self.fresh, self.last, self.is_taken, self._before = head, [], None, False, None
        node = self._node(head)
        link = Link(None, (), node, start=head)
        starts = [(link, 1.0)]
        # Neither the board's word nor an ending is beyond doubt.
        if head.source is Source.BOARD:
            spun = next(ply for ply in head.backwards() if ply.source is not Source.BOARD)
            starts.append((Link(None, (), self._node(spun, is_reopened=False), start=spun), 1.0))
        elif head.is_over and head.before:
            starts.append((Link(None, (), self._node(head.before), start=head.before), 1e-6))
        for (family, weight), (start, share) in product(weights.items(), starts):
            row, to = self._stories.rows[family], self.graph.position(start.node)
            put(row, to, weight * share, share, start, 0, family.care.slips)
        self._stories.prune()
        self._adopt(self.graph.position(node), link)
        self.is_sure_of_turn = True

    def _adopt(self, position: Position, link: Link) -> None:
        self._told, self._link, self._steps, self._nodes, self.called = position, link, 0, None, None
        self.is_asking = self.doubts_the_board = False
        for each, story in self._stories:
            if story.link is link or (each.node is position.node and each.wait is position.wait and not each.needs):
                story.link, story.fit = link, story.fit * _LOYALTY
        self.is_sure_of_turn = self.odds(lambda node: node.up)[position.node.up] >= _SURE_OF_TURN
        node, shown = position.node, None
        if self.graph.cardboard.setting.way is Way.BOX:
            pictures = (each.what for _, chance in node.coming for each in chance.signals)
            shown = frozenset([ME, *pictures, *(each.head.prompt.asks for each, _ in node.coming)])
        self._voice = Voice(node.head.prompt.asks, node.up if self.is_sure_of_turn else None, position.echoes, shown)

    def _tell(self, *, is_report: bool, made: Move | None = None, may_reopen: bool = False) -> None:
        self._nodes = None
        if self.head.is_over and not may_reopen:
            self.is_taken, self.fresh = False, []
            self._adopt(self._told, self._link)
            return
        occasion = Occasion(is_report, is_report and bool(self.last and self.last.drawn), made, self._voice.asks)
        for position, link, is_taken in Telling(self._stories, self.nodes(), Tale(self._told, self._link), occasion):
            if position.node.is_over and not self.head.is_over and not self._may_end(position.node, link):
                while link.before and link.node.is_over:
                    link = link.before
                link = trimmed(link, self._link)
                position, is_taken = self.graph.position(link.node), False
            is_withheld = self._is_boards_guess(link)
            link = before_the_board(link) if is_withheld else link
            try:
                self.head = played(self.head, *moves_of(link))
            except Refusal:
                continue
            position = self.graph.position(self._node(self.head)) if is_withheld else position
            self.is_taken = is_taken if is_report else self.is_taken
            self.fresh = fresh_plies(self.head, link, self._stories.reports)
            if position.wait is Wait.ASKED and position.node.up is None and position is not self._told:
                self._stories.call_back(position, link)
            self._adopt(position, link)
            self.doubts_the_board = is_withheld
            break
        if len(self.graph) > _MOST_POSITIONS:
            self.resettle(self.graph.cardboard.setting)

    def _is_boards_guess(self, link: Link) -> bool:
        """The board says where a tapped spin leads, but a spin before it may have gone untapped."""
        spun = before_the_board(link)
        if not (
            spun is not link
            and spun.signal
            and spun.signal.habit is Habit.TAPPED
            and spun.report == self._stories.reports
        ):
            return False
        same = sum(story.weight for each, story in self._stories if each.node.head.place == link.node.head.place)
        return same < _SURE_OF_THE_BOARD * self.meant

    def _may_end(self, node: Node, link: Link) -> bool:
        """A bare press is not enough for a cheer."""
        source = link.moves[-1][1]
        # Any child may speak for a team.
        is_vouched = self._vouched in (node.winner, _ANYBODY) or isinstance(node.winner, str)
        least = SURE if is_vouched else _SURE_OF_THE_END
        least = 2 if self._vouched is None and source is not Source.BOARD else least
        return source is Source.STAND_IN or self.odds(lambda each: each.stratum)[node.stratum] >= least
