"""Words that join names, from the voice and on the page alike."""

import pytest

from companion.base.phrase import phrase
from companion.base.phrasebook import Phrasebook, open_phrasebook
from tests.outputs.playing import Playing, Slow, own_file

JOINS = {
    "Inés": "e",
    "Íñigo": "e",
    "Hilda": "e",
    "isa": "e",
    "Hierro": "y",
    "Yolanda": "y",
    "Ben": "y",
    "Ana y Isa": "y",
}
EITHERS = {"Óscar": "u", "Horacio": "u", "Inés": "o"}


@pytest.mark.parametrize(("name", "word"), JOINS.items())
def test_a_spanish_list_ends_with_the_word_that_suits_its_last_name(name, word):
    said = open_phrasebook(None, "es").say(phrase("text", text=("Eva", "Ana", name)))
    assert said == f"Eva, Ana {word} {name}"


@pytest.mark.parametrize(("name", "word"), EITHERS.items())
def test_so_does_any_spanish_phrase_and_no_other_languages(name, word):
    wordings, asked = {"ask": ("¿El niño {player} o {other}?",)}, phrase("ask", player="Omar", other=name)
    assert Phrasebook(wordings, "es").say(asked) == f"¿El niño Omar {word} {name}?"
    assert Phrasebook(wordings, "it").say(asked) == f"¿El niño Omar o {name}?"


def test_the_voice_says_it_and_has_it_ready():
    playing = Playing(Slow, players=("Ana", "Inés"), language="es")
    playing.book = Phrasebook({"text": ("{text}",), "news.swap": ("{player} y {other}, {count}.",)}, "es")
    playing.wake().voicing.catch_up()
    step = playing.step(phrase("news.swap", player="Ana", other="Inés", count=12))
    assert (step.text, playing.studio.is_made(step.pieces)) == ("Ana e Inés, 12.", True)


def test_the_page_joins_them_in_the_same_way(serve, open_page):
    own_file("settings.toml", 'language = "es"')
    script = """async ([ands, ors]) => {
      const { listed, say, useWords } = await import("/static/words.js");
      await useWords(null, "es");
      return [...ands.map((name) => listed(["Ana", name])), ...ors.map((other) => say("Ana o {other}", { other }))];
    }"""
    said = open_page(serve()).page.evaluate(script, [list(JOINS), list(EITHERS)])
    assert said == [f"Ana {word} {name}" for name, word in (*JOINS.items(), *EITHERS.items())]
