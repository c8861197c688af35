"""When Frollo and Pebble may speak, and what Pebble can say of each child's game."""

from types import MappingProxyType

from companion.games.hunchback.board import Head, Place
from companion.games.hunchback.state import State
from companion.kit import Cast, Phrase, feats_of, move, reported


class HunchbackCast(Cast[State, Place]):
    takes_a_seat = True
    hushed = ("crown", "pick")
    tense = ("roof",)
    alike = MappingProxyType(
        {"news.flip-this": "news.flip", "unnamed.news.flip": "news.flip", "news.striped": "news.star"}
    )

    def feats(self, head: Head, seat: int) -> list[Phrase]:
        name = head.players[seat]
        news = {line.key for ply in reported(head, seat) for line in ply.news if line.slots.get("player") == name}
        return feats_of(
            won=seat == head.state.holder,
            door="news.inside" in news,
            picked_crown="news.picked-crown" in news,
            finish="news.finish" in news,
            first_crown=any(ply.move == move("crown", name) for ply in head.backwards()),
            scene="news.flip" in news,
            diamonds="news.diamonds" in news,
            shoe="news.picked-shoe" in news,
            team=True,
            played=True,
        )
