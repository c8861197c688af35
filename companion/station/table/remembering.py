"""Putting the memory into words: a greeting as a game begins, and each child's own story as it ends."""

from collections.abc import Iterator
from itertools import islice

from companion.base.phrase import Phrase, phrase
from companion.engine.names import fold
from companion.store.match import Match
from companion.store.memory import WON, Memory, Past

FEATS = 3
_MILESTONE_GAMES = 5


def greeting(memory: Memory, match: Match) -> Iterator[Phrase]:
    """Nothing, for children who are all strangers."""
    players, game = match.head.header.children, match.game.name
    named = [name for name in players if memory.games and not memory.is_nickname(name)]
    if known := tuple(name for name in named if any(past.has_any([name]) for past in memory.games)):
        yield phrase("memory.hello", players=known, wording=match.opening.id)
        if memory.is_whole and (new := tuple(name for name in named if name not in known)):
            yield phrase("memory.newcomer", players=new)
        elif memory.is_whole and all(past.game != game for past in memory.games):
            yield phrase("memory.new-game")
    last = next(iter(memory.finished(game, players)), None)
    if last is None or last not in _counted(memory, match):
        return
    # An animal's name stays with one child only while the same players play again.
    if len(named) == len(players) or last.players.keys() == set(map(fold, players)):
        wording = memory.times_heard(game) - 1
        if winner := next((name for name in players if fold(name) == last.winner), None):
            yield phrase("memory.last-winner", player=winner, wording=wording)
        elif last.winner is None and last.outcome in (WON, "lost"):
            yield phrase(f"memory.last-{last.outcome}", wording=wording)


def summing_up(memory: Memory, match: Match) -> Iterator[tuple[Phrase, ...]]:
    """A speech for each child, the winner's last, and then any for them all."""
    head, earlier = match.head, _counted(memory, match)
    children = head.header.children
    outcome = match.game.rules.outcome(head.state)
    winner = outcome if outcome in head.players else None
    seats = max(match.game.rules.seats)
    # In a very first game everything is a first, and so nothing is.
    can_be_first = memory.is_whole and bool(earlier)
    for seat, name in sorted(enumerate(children), key=lambda seated: seated[1] == winner):
        if feats := tuple(islice(match.game.cast.feats(head, seat), FEATS)):
            is_first = (
                can_be_first and name == winner and not (memory.is_nickname(name) or _has_won(memory, match, name))
            )
            praise = phrase("friend.praise", player=name, wording=memory.times_heard(match.game.name) * seats + seat)
            yield (praise, *feats, *([phrase("friend.first-win")] if is_first else []))
    has_team_won = any(past.outcome == WON for past in memory.finished(match.game.name, children))
    if can_be_first and not winner and outcome == WON and not has_team_won:
        yield (phrase("friend.first-team-win"),)
    together = 1 + sum(all(past.has_any([name]) for name in children) for past in earlier)
    if memory.is_whole and together % _MILESTONE_GAMES == 0 and not any(map(memory.is_nickname, children)):
        yield (phrase("friend.milestone", count=together),)


def _counted(memory: Memory, match: Match) -> list[Past]:
    """A try on the made-up sample is remembered only in another."""
    games = memory.finished(match.game.name, match.head.header.children)
    return [past for past in games if match.head.board.is_sample or not past.is_sample]


def _has_won(memory: Memory, match: Match, player: str) -> bool:
    """On any board: a child who has won on the sample would not call the next a first."""
    return any(past.is_won_by(player) for past in memory.finished(match.game.name, [player]))
