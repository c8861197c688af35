"""When Scar and Zazu may speak, and what Zazu can say of each child's game."""

from companion.games.lion_king.board import Head, Place
from companion.games.lion_king.state import STOPS, Phase, State
from companion.kit import Cast, Phrase, Source, feats_of, move, phrase, reported


class LionKingCast(Cast[State, Place]):
    takes_a_seat = True
    hushed = ("holder", "trade")
    tense = STOPS

    def feats(self, head: Head, seat: int) -> list[Phrase]:
        state, name = head.state, head.players[seat]
        own = list(reported(head, seat))
        news = [line.key for ply in own for line in ply.news]
        moves = {ply.move for ply in head.backwards() if ply.source is not Source.ASSUMED}
        won_at = {stop: news.count(f"news.shield-in-{stop}") for stop in STOPS}
        shields = state.shields[seat]
        # A count of shields that has been put right says nothing of where they were won.
        is_traced = sum(won_at.values()) == shields
        is_counted = move("fix", "shields", name, shields) in moves
        return [
            *feats_of(won=seat == state.actor, pond=is_traced and won_at[Phase.POND]),
            *(
                [phrase("friend.feat.shields", count=shields)]
                * (shields > 1 if is_traced else is_counted and shields > 0)
            ),
            *feats_of(
                graveyard=is_traced and won_at[Phase.GRAVEYARD],
                jungle=is_traced and won_at[Phase.JUNGLE],
                # A picture's press does not say whose shot it was.
                boulder=any(
                    ply.source is Source.STAND_IN and ply.state.boulders < ply.parent.state.boulders for ply in own
                ),
                extra=move("extra", name) in moves,
                nala="news.nala" in news,
                holder=move("holder", name) in moves,
                swap=move("trade", name) in moves,
                battle=seat in state.present,
                team=True,
                played=True,
            ),
        ]
