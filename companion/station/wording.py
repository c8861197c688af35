"""The phrasebook for a table: reworded for its way of playing, and for a child who plays alone."""

from companion.base.phrase import Phrase, phrase
from companion.base.phrasebook import Phrasebook, open_phrasebook
from companion.engine.setting import Way
from companion.store.match import Match


class _WithFriend(Phrasebook):
    """It fills in `{friend}` and `{touch}`, and says `for-friend.KEY` for a KEY whose `player` is the friend."""

    def __init__(self, book: Phrasebook, name: str, button: str) -> None:
        press = book.say(phrase(f"friends-button.{button}"))
        wordings = {
            key: tuple(text.replace("{touch}", press).replace("{friend}", name) for text in texts)
            for key, texts in book.wordings.items()
        }
        super().__init__(wordings, book.language, is_draft=book.is_draft, game=book.game)
        self._name = name

    def say(self, what: Phrase, variant: int = 0) -> str:
        # The voice puts control characters round each name.
        player, twin = "".join(filter(str.isprintable, str(what.slots.get("player")))), f"for-friend.{what.key}"
        has_twin = player == self._name and (twin in self.wordings or f"{twin}.other" in self.wordings)
        return super().say(what._replace(key=twin) if has_twin else what, variant)


def open_book(game: str | None, language: str, way: Way, match: Match | None, *, is_brief: bool = False) -> Phrasebook:
    """Raises `BadInput`."""
    tables = way.brief_wordings if is_brief else way.wordings
    if match is None or (seat := match.head.header.friend) is None:
        return open_phrasebook(game, language, *tables)
    alone = ("solo", "solo.screen") if way is Way.BOX else () if way is Way.NO_BOX else ("solo",)
    return _WithFriend(open_phrasebook(game, language, *tables, *alone), match.head.players[seat], match.buttons[seat])
