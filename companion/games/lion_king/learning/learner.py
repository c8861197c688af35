"""The Lion King's learning, put together."""

from collections.abc import Iterable
from dataclasses import replace

from companion.games.lion_king.board import Head, LionKingBoard
from companion.games.lion_king.learning.corrections import corrections
from companion.games.lion_king.learning.dial import learned_pond
from companion.games.lion_king.learning.path import learned_leg
from companion.games.lion_king.learning.sightings import with_game
from companion.games.lion_king.learning.walks import DIAL, walks
from companion.games.lion_king.state import STOPS
from companion.kit import Correction, Learner, Phrase, Proof, Spinning, Tables, Tally, Witness, phrase

_NEEDS_NUMBERS = (
    "Some spins have no number, and learning needs the numbers spun. "
    "They come from a sensed spinner that has been taught, from its keys, from the stand-in, or from typing them."
)


class LionKingLearner(Learner[LionKingBoard]):
    def prove(self, witnesses: Iterable[Witness]) -> Proof:
        from companion.games.lion_king.learning.dial_proof import DialProof
        from companion.games.lion_king.learning.proof import LegProof

        legs, dial = {stop.value: LegProof(stop) for stop in STOPS}, DialProof()
        for witness in witnesses:
            for track, walk in walks(witness.head).items():
                (dial if track == DIAL else legs[track]).hear(witness, walk)
        path = {stop: proof.leg().words for stop, proof in legs.items()}
        pond = {"pond": {"mufasa": mufasa}} if (mufasa := dial.mufasa()) else {}
        notes = [_NEEDS_NUMBERS] if any(proof.has_unknown_counts for proof in legs.values()) else []
        notes += [
            f"The leg to the {stop} has too many unknown spins to try them all, so more may be provable."
            for stop, proof in legs.items()
            if not proof.is_exhaustive
        ]
        return Proof({**pond, "path": path}, (*notes, *dial.notes()))

    def count(self, tally: Tally, head: Head, after: int) -> Tally:
        return with_game(tally, head, after)

    def fill_in(self, taught: LionKingBoard, tally: Tally) -> Tables | None:
        legs = {stop: learned_leg(leg, tally.get(stop, {})) for stop, leg in taught.legs.items()}
        known = replace(taught, pond=learned_pond(taught.pond, tally.get(DIAL, {})), legs=legs)
        if known == taught:
            return None
        learned = {stop: tuple(sorted(leg.known.keys() - taught.legs[stop].known)) for stop, leg in legs.items()}
        return replace(known, learned=learned).tables()

    def corrections(self, head: Head, taught: LionKingBoard) -> list[Correction]:
        return list(corrections(head, taught))

    def hindrance(self, board: LionKingBoard, spinning: Spinning) -> Phrase | None:
        if board.is_sample or all(leg.is_known for leg in board.legs.values()):
            return None
        if spinning is Spinning.UNSENSED:
            return phrase("learn.unsensed")
        return phrase("learn.untaught") if spinning is Spinning.SENSED and board.wheel is None else None
