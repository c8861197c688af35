"""Mends the names that some of Piper's models get wrong.

Its American models of public-domain books learnt from British phonemes, in which "Simba" and "timber" end alike. So
they say "Simber" and "Ader". Given other phonemes for such words, between double brackets, they do not.
"""

import json
import re
import shutil
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

from companion.outputs.sound.programs import Failed, Programs

_ENDS_IN_A = re.compile(r"\b([^\W\d_]{2,}ah?(?:['\u2019]?s)?)\b([.,!?:;]*)", re.IGNORECASE)
_LAST_SCHWA = re.compile("\u0259(?=z?$)")
_OPEN_SCHWA, _LONG_AH = "\u0250", "\u0251\u02d0"
_PATIENCE_SECONDS = 10
_WORDS_KEPT = 256


@cache
def adds_an_r(model: Path) -> bool:
    try:
        config = json.loads(Path(f"{model}.json").read_bytes())
        return bool(config["espeak"]["voice"] == "en" and config["language"]["region"] == "US")
    except (OSError, ValueError, LookupError, TypeError):
        return False


def mender(programs: Programs) -> Callable[[str], str]:
    """With no espeak-ng to give the phonemes, it changes nothing."""
    espeak = shutil.which("espeak-ng")

    @lru_cache(_WORDS_KEPT)
    def phonemes(word: str) -> str:
        command = [str(espeak), "-q", "--ipa", "-v", "en", "-b", "1", "--stdin"]
        return programs.run(command, word.encode(), _PATIENCE_SECONDS, niceness=0).decode(errors="replace").strip()

    def mended(found: re.Match[str]) -> str:
        try:
            sounds, count = _LAST_SCHWA.subn(_OPEN_SCHWA, phonemes(found[1]))
        except Failed:
            return found[0]
        if not count or not sounds.isalpha():
            return found[0]
        # Piper drops a mark that comes straight after the brackets, or reads out its name.
        return f"[[{sounds if 'r' in found[1].lower() else sounds.replace(_LONG_AH, 'a')}{found[2]}]]"

    return lambda text: _ENDS_IN_A.sub(mended, text) if espeak else text
