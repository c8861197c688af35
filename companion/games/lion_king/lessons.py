"""The rules that a child needs next. Those that come with a piece of news are the phrases `lesson.news.*`."""

from companion.games.lion_king import standins
from companion.games.lion_king.board import At
from companion.games.lion_king.state import Phase
from companion.kit import Phrase, Source, Spinning, phrase, phrases_if

_SETTLED_IN = 3


def _turn(at: At, how: Spinning) -> str:
    """A sensor that has not been taught the wedges cannot tell Mufasa from a number."""
    return f"lesson.path.{Spinning.UNSENSED if how is Spinning.SENSED and not at.knows_spins else how}"


def _extra(how: Spinning) -> str:
    return "lesson.extra-stand-in" if how is Spinning.STAND_IN else "lesson.extra"


def on_the_path(at: At) -> tuple[Phrase, ...]:
    """Where turns are seen, a rule can wait for the prompt before it is needed."""
    how, has_company = at.setting.spinning, at.head.header.friend is None
    is_unseen = how is Spinning.UNSENSED and has_company and not at.setting.way.is_tapped
    is_boards_word = at.head.source is Source.BOARD and at.head.move.verb == "landed"
    is_next = at.has_cardboard and (is_unseen or at.head.depth > 1)
    return phrases_if(
        {
            _turn(at, how): True,
            "lesson.rock": is_next,
            "lesson.line": how is Spinning.KEYED or how is Spinning.UNSENSED,
            "lesson.left": is_unseen,
            "tip.go": is_unseen,
            "lesson.friends": is_next,
            _extra(how): is_next,
            "lesson.missed": at.has_cardboard and is_boards_word and at.head.depth > _SETTLED_IN,
            "tip.undo": at.head.state.challenges_won,
            "tip.turn": at.head.state.challenges_won and has_company and how in (Spinning.SENSED, Spinning.KEYED),
        }
    )


def about_the_path(at: At) -> tuple[Phrase, ...]:
    how = at.setting.spinning
    cardboard = ("lesson.rock", "lesson.friends", _extra(how)) if at.has_cardboard else ()
    return tuple(map(phrase, (_turn(at, how), *cardboard, "lesson.goal")))


def at_a_stop(at: At) -> tuple[Phrase, ...]:
    stop, how = at.head.state.phase, standins.childs_spinning(at.setting, at.head)
    is_played = at.setting.stands_in(standins.STOP_PIECES[stop])
    is_read = how is Spinning.STAND_IN or (how is Spinning.SENSED and at.knows_spins)
    return phrases_if(
        {
            f"lesson.{stop}{'-stand-in' * is_played}": True,
            "lesson.left": not is_played and stop is not Phase.POND and at.head.header.friend is None,
            "lesson.pond-again": stop is Phase.POND and not is_read,
        }
    )
