import re
import subprocess

import pytest

from companion.outputs.sound.pronunciation import open_pronunciation
from tests.outputs.playing import Playing
from tests.support import ROOT

AY = "\u02c8e\u026a"


def phonemes(text):
    command = ["espeak-ng", "-q", "--ipa", "-v", "en", "--stdin"]
    return subprocess.run(command, input=text, text=True, capture_output=True, check=True).stdout.split()


@pytest.fixture
def own(companion_home):
    path = companion_home / "config/pronunciation/en.toml"
    path.parent.mkdir(parents=True)
    return path


@pytest.mark.parametrize(
    ("line", "is_a_button"),
    [
        ("Press A for Mufasa.", True),
        ("What shall we do? A and B step.", True),
        ("A is quieter, and B is louder.", True),
        ("Press the die picture (A) when you roll.", True),
        ("A star!", False),
        ("Up it goes! A Shoe for Ben.", False),
        ("Undo: A Glitch was rolled", False),
        ("Ada wins a shield.", False),
    ],
)
def test_the_button_is_said_as_a_letter_and_the_article_is_not(line, is_a_button):
    assert (AY in phonemes(open_pronunciation("en", pytest.fail)(line))) == is_a_button


def test_no_shipped_line_starts_with_the_button_and_says_it_as_an_article():
    respell = open_pronunciation("en", pytest.fail)
    lines = [line for path in (ROOT / "config/phrases/en").rglob("*.toml") for line in path.read_text().splitlines()]
    naming_buttons = [line for line in lines if re.search(r"\bA\b.*\bB\b", line)]
    assert naming_buttons
    assert [line for line in naming_buttons if re.search(r"\bA\b", respell(line))] == []


def test_the_owners_words_join_ours_and_win(own):
    own.write_text('[words]\nsiobhán = "Shivawn"\nMufasa = "Dad"\n"D\'Arcy" = "\\\\1"\n"a.a" = "dots"')
    respell = open_pronunciation("en", pytest.fail)
    assert respell("SIOBHA\u0301N has Mufasa's shield, Phoebus.") == "Shivawn has Dad's shield, Feebus."
    assert respell("D\u2019Arcy, Ada and Siobhána") == "\\1, Ada and Siobhána"


def test_a_language_takes_no_other_languages_words():
    assert open_pronunciation("es", pytest.fail)("Pulsa A si es Frollo.") == "Pulsa A si es Frolo."
    assert open_pronunciation("fr", pytest.fail)("Appuie sur A, Phoebus.") == "Appuie sur A, Phoebus."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('Niamh = "Neev"', "Niamh: there is no such key"),
        ('[words]\nNiamh = ""', "words.Niamh: a word and its sound"),
        ('[words]\n"" = "Neev"', "a word and its sound"),
        ("[words]\nNiamh = Neev", "line 2"),
        ("version = 2", "newer companion"),
        ("[words]\n" + "".join(f"w{number} = 'x'\n" for number in range(1001)), "words.w1000: it is over the limit"),
    ],
    ids=["no-table", "no-sound", "no-word", "no-quotes", "newer", "too-many"],
)
def test_a_faulty_file_is_named_once_and_ours_still_serves(own, companion, text, cause):
    own.write_text(text)
    warnings = []
    assert open_pronunciation("en", warnings.append)("Phoebus") == "Feebus"
    assert [cause in warning and str(own) in warning for warning in warnings] == [True]
    assert cause in companion("doctor", "--json").out


def test_a_line_that_was_cached_is_made_again_when_a_word_in_it_changes(own):
    def clip(text):
        return Playing().clip(text)

    before = clip("Niamh!")
    own.write_text('[words]\nNiamh = "Eve"')
    assert before != clip("Niamh!") == clip("Eve!")
