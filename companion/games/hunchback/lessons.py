"""The rules that a child needs next. On a board that is followed, the news of each space is its own lesson."""

from companion.games.hunchback.board import At, board_of
from companion.games.hunchback.cardboard import is_turn_unseen
from companion.games.hunchback.state import SCENES
from companion.kit import Phrase, Spinning, phrase, phrases_if

PICKING = (phrase("lesson.marks"), phrase("lesson.goal"))
_LIKELY = 0.3


def _is_followed(at: At) -> bool:
    spot = at.head.place.spot
    is_told = at.knows_spins or at.setting.is_face_told
    return is_told and spot is not None and board_of(at.head).path.has(spot)


def _move(at: At) -> str:
    is_counting = at.setting.spinning is Spinning.STAND_IN and not board_of(at.head).colours
    return "lesson.move-by-count" if is_counting else "lesson.move"


def _scenes(at: At) -> int:
    """As many as may well be up, since nobody may have pressed for the last."""
    odds = at.following.odds(lambda node: node.head.state.scenes)
    likely = (count for count in range(SCENES + 1) if sum(p for up, p in odds.items() if up >= count) > _LIKELY)
    return max((at.head.state.scenes, *likely))


def before_a_spin(at: At) -> tuple[Phrase, ...]:
    how, is_followed = at.setting.spinning, _is_followed(at)
    is_unseen = how is Spinning.UNSENSED and not at.setting.way.is_tapped and at.head.header.friend is None
    turn = {
        "lesson.board" if is_followed else _move(at): True,
        "lesson.line": how is Spinning.KEYED or how is Spinning.UNSENSED,
        "lesson.left": is_unseen,
        "tip.go": is_unseen,
    }
    landing = () if is_followed else on_landing(at)
    return (*phrases_if(turn), *landing, *phrases_if({"tip.undo": at.head.state.scenes >= SCENES // 2}))


def on_landing(at: At) -> tuple[Phrase, ...]:
    """With no board, only the scenes show how far he has come."""
    scenes, is_outside = _scenes(at), not at.head.state.is_inside
    is_for_both = at.head.header.friend is not None and is_turn_unseen(at.setting, at.head)
    return phrases_if(
        {
            "lesson.scenes": scenes < SCENES,
            "lesson.stripes": True,
            "lesson.marks": True,
            "lesson.crown-moves" if is_for_both else "lesson.crown": True,
            "lesson.diamonds": is_outside,
            "lesson.frollo": scenes >= 1 and not at.head.state.is_frollo_up,
            "lesson.door": scenes >= 1 and is_outside,
            "lesson.striped-diamond": scenes >= 1 and is_outside,
            "lesson.top": scenes >= SCENES - 2,
        }
    )


def about_the_street(at: At) -> tuple[Phrase, ...]:
    if not at.has_cardboard:
        return (phrase("lesson.goal"),)
    if _is_followed(at):
        return tuple(map(phrase, ("lesson.board", "lesson.goal")))
    rules = sorted(on_landing(at), key=lambda rule: rule.key != "lesson.top" or at.head.state.scenes < SCENES)
    return (*rules[:1], phrase(_move(at)), *rules[1:], phrase("lesson.goal"))
