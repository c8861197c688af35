"""Words that a family types in its own language, where a board file has English ones."""

import re
import unicodedata

from companion.base.phrasebook import Phrasebook

_TABLE = "typed."


def _bare(word: str) -> str:
    """A tablet's keyboard makes accents hard work."""
    return "".join(
        letter for letter in unicodedata.normalize("NFD", word.casefold()) if not unicodedata.combining(letter)
    )


def in_english(book: Phrasebook, text: str) -> str:
    """Each wording of the phrase `typed.WORD` stands for WORD."""
    listed = {key.removeprefix(_TABLE): texts for key, texts in book.wordings.items() if key.startswith(_TABLE)}
    english = {_bare(text): word for word, texts in listed.items() for text in texts}

    def translated(item: re.Match[str]) -> str:
        words = item[0].split()
        # "azul claro" is a name of the family's own, and no kind of "blue".
        kept = 0 if all(_bare(word) in english for word in words) else 1
        return " ".join([*words[:kept], *(english.get(_bare(word), word) for word in words[kept:])])

    return re.sub(r"[^,;\s][^,;]*", translated, text) if english else text
