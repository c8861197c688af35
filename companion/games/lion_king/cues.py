"""How The Lion King looks and sounds at the table."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from companion.games.lion_king import notation, prompts, standins
from companion.games.lion_king.board import At, Head, Place
from companion.games.lion_king.state import BOULDERS, HITS_TO_FINISH, STOPS, Phase, Stage, State
from companion.games.lion_king.tracker import friends_in_play, paws_in_play
from companion.kit import (
    PICTURES,
    Backdrop,
    Call,
    Cues,
    Move,
    Phrase,
    Show,
    Source,
    Spinning,
    describe_fix,
    phrase,
    phrases_if,
)

_UNSURE_PERCENT = 90
_STAND_IN_SHOWS = {"spin": Show.SPIN, "skull": Show.WHIRL, "dial": Show.CLICKS, "bug": Show.FLIP, "launch": Show.LAUNCH}
_COLOURS = {
    Phase.PATH: (255, 150, 30),
    Phase.GRAVEYARD: (150, 90, 255),
    Phase.JUNGLE: (60, 255, 60),
    Phase.POND: (0, 190, 255),
    Phase.BATTLE: (255, 70, 0),
}


def _tokens(at: At) -> Phrase:
    seats = len(at.head.players)
    return phrase("setup.tokens", friends=friends_in_play(seats), paws=paws_in_play(seats))


class LionKingCues(Cues[State, Place]):
    shows = MappingProxyType(
        {
            "news.holder": Show.ROAR,
            "news.mufasa": Show.ROAR,
            "news.mufasa-stays": Show.ROAR,
            "news.spun-on-path": Show.STEP,
            "news.spun-on-pond": Show.STEP,
            "news.nala": Show.SPARKLE,
            "news.trade": Show.SWAP,
            "news.extra": Show.SPARKLE,
            "news.decoy": Show.TUMBLE,
            "news.scar": Show.VICTORY,
            **{f"news.reached-{stop}": Show.ARRIVAL for stop in STOPS},
            **{f"news.shield-in-{stop}": Show.PRIZE for stop in STOPS[:3]},
        }
    )

    def set_up(self, at: At) -> tuple[Phrase, ...]:
        return (*map(phrase, ("setup.simbas", "setup.pieces")), *self._made_up(at), _tokens(at))

    def opening(self, at: At) -> tuple[Phrase, ...]:
        return (*self._made_up(at), _tokens(at))

    def _made_up(self, at: At) -> tuple[Phrase, ...]:
        spins = at.setting.spinning is Spinning.STAND_IN or at.head.header.friend is not None
        made_up = {
            "setup.own-spinner": spins and at.head.board.wheel is None,
            "setup.own-dial": at.setting.stands_in("dial") and standins.pond(at.head) is standins.OWN_POND,
        }
        return phrases_if(made_up)

    def call(self, at: At) -> Call:
        return prompts.call(at)

    def news(self, at: At, ply: Head) -> tuple[Phrase, ...]:
        if ply.move.verb == "trade" and at.head.header.friend is not None:
            return (phrase("news.trade-alone"),)
        if ply.move.verb == "launch" and ply.parent.is_friends_turn and ply.news:
            return tuple(line._replace(slots={**line.slots, "player": ply.parent.state.player}) for line in ply.news)
        if ply.move.verb == "trade" and at.hints:
            return (*ply.news, prompts.guess(at, ply))
        if ply.source is Source.STAND_IN and ply.move.words == ("miss",):
            return (phrase(f"news.{ply.move.verb}-miss"),)
        if ply.state.stage is Stage.POND_DIAL and at.setting.stands_in("dial"):
            return tuple(line._replace(key="news.dial-turned") for line in ply.news if line.key == "news.spun-on-pond")
        if ply.move.verb == "fix" and ply.move.words[0] == "shields":
            return (phrase("news.has-shields", player=ply.move.words[1], count=int(ply.move.words[2])),)
        if (
            ply.move == notation.SPIN_MUFASA
            and ply.news[0].key == "news.mufasa-stays"
            and not (prompts.is_sure(at, ply.parent) and at.following.is_sure_who(ply))
        ):
            return (ply.news[0]._replace(key="news.mufasa"),)
        if (
            notation.count_of(ply.move)
            and ply.move.verb == "spin"
            and ply.source is Source.SENSOR
            and not at.knows_spins
        ):
            # The count came from a pawn or a dial that has moved already.
            return ()
        if ply.move.verb == "spin" and ply.parent.move.verb == "extra" and ply.parent.source is Source.ASSUMED:
            return (*ply.parent.news, *ply.news)
        return ply.news

    def describe(self, ply: Head) -> Phrase:
        verb, words = ply.move
        player = ply.parent.state.player
        if count := verb == "spin" and notation.count_of(ply.move):
            return phrase("move.spin-count", player=player, count=count)
        if verb == "fix":
            return describe_fix(ply)
        if verb in ("holder", "extra"):
            return phrase(f"move.{verb}", player=words[0])
        if verb == "trade" and words[0] != notation.SOMEONE:
            return phrase("move.trade", player=player, other=words[0])
        return phrase(f"move.{verb}-{words[0]}", player=player)

    def label(self, head: Head, option: Move) -> Phrase:
        if not option.words:
            return phrase(f"tile.no-more-{head.state.phase}")
        verb, word = option.verb, option.words[0]
        if verb == "extra":
            return phrase("label.extra", player=word)
        is_plain = verb == "holder" or word in notation.NUMBERS or (verb == "trade" and word != notation.SOMEONE)
        return phrase("text", text=word) if is_plain else phrase(f"label.{verb}-{word}")

    def advice(self, at: At) -> tuple[Phrase, ...]:
        state = at.head.state
        return () if state.phase in (Phase.START, Phase.OVER) else (prompts.guess(at), *prompts.distance(at))

    def stand_in_show(self, ply: Head) -> Show:
        return _STAND_IN_SHOWS.get(ply.move.verb, Show.FLIP)

    def layout(self, at: At) -> dict[str, Any]:
        played = {"pond": standins.pond(at.head)._asdict()} if at.setting.stands_in("dial") else {}
        return super().layout(at) | played

    def scores(self, head: Head) -> tuple[int, ...]:
        return head.state.shields

    def place(self, head: Head) -> Backdrop | None:
        state = head.state
        phase = Phase.PATH if state.phase is Phase.START else state.phase
        if phase is Phase.OVER:
            return None
        if phase is Phase.PATH:
            nearness = state.challenges_won / (len(STOPS) - 1)
        elif phase is Phase.BATTLE:
            nearness = (BOULDERS - state.boulders) / (BOULDERS - 1)
        else:
            nearness = state.hits / (HITS_TO_FINISH - 1)
        return Backdrop(phase.value, _COLOURS[phase], min(1.0, nearness))

    def standing(self, at: At) -> tuple[Phrase, ...]:
        state = at.head.state
        if state.phase is Phase.PATH:
            where = phrase(f"standing.to-{state.next_stop}")
        elif state.phase is Phase.BATTLE:
            where = phrase("standing.battle", count=state.boulders)
        else:
            where = phrase(f"standing.{state.phase}")
        return (where, *self.advice(at)) if at.hints else (where,)

    def seat_notes(self, at: At, seat: int) -> tuple[Phrase, ...]:
        state = at.head.state
        shields = phrase("note.shields", count=state.shields[seat])
        percent = round(100 * state.tracker.odds()[seat])
        odds = phrase("note.mufasa", percent=percent if prompts.is_sure(at, at.head) else min(percent, _UNSURE_PERCENT))
        return (shields, odds) if at.hints else (shields,)

    def picture_labels(self, at: At) -> Mapping[str, Phrase]:
        return {
            button: phrase(f"picture.{at.head.state.phase}-{button}")
            for button in self.call(at).live
            if button in PICTURES
        }
