"""With USB buttons and no lights, the voice does the lights' work."""

import random
import re

import pytest

from companion.base import folders
from companion.base.phrasebook import open_phrasebook
from companion.games import find_game, game_names
from companion.store.box import save_missing_pieces
from companion.testing import SimulatedTable
from hw.events import BUTTONS

LIGHTS = re.compile(r"\b(lights?|lit|glow\w*|flash\w*)\b", re.IGNORECASE)


@pytest.mark.parametrize("game", game_names())
def test_whoever_would_have_been_lit_is_named(game):
    assert sum(changes_of_light(game, random.Random(seed)) for seed in range(2)) > 3


def changes_of_light(game, chance):
    changes = 0
    with SimulatedTable(game, rig="usb") as table:
        for _ in range(100):
            before, heard = table.lit_seat, len(table.said)
            table.press(chance.choice([*[table.lit_seat or "ok"] * 6, "ok", "ok", *table.players, "a", "b"]))
            table.wait(9)
            if table.lit_seat not in (None, before):
                table.wait(20)
                changes += 1
                assert table.lit_seat is None or table.lit_seat in " ".join(table.said[heard:])
            if table.over:
                break
        assert max(len(words.split()) for words in table.said) <= 30
        assert not LIGHTS.search(" ".join(table.said))
    return changes


@pytest.mark.parametrize("game", game_names())
def test_every_phrase_that_sends_a_child_to_a_light_has_a_twin(game):
    wordings = open_phrasebook(game).wordings
    not_spoken_to_them = ("web.", "page.", "trouble.", "unlit.", "print.", "art.", "screen.", "no-box.")
    lit = [key for key, texts in wordings.items() if LIGHTS.search(" ".join(texts))]
    assert [key for key in lit if not key.startswith(not_spoken_to_them) and f"unlit.{key}" not in wordings] == []
    own = ("turn", "can-press.one", "can-press.other", "score", "picture", "now")
    twins = {key.removeprefix("unlit.") for key in wordings if key.startswith("unlit.")}
    assert twins - wordings.keys() == set(own)


def test_a_new_score_is_told_and_each_picture_is_named_once():
    with SimulatedTable(rig="usb") as table:
        table.press("Ben")
        table.wait(120)
        table.reach("graveyard", holder="Ben")
        table.press("Ben")
        table.wait(20)
        assert any("Ben has 1." in words for words in table.said)
        assert " ".join(table.said).count("Middle picture: Nala.") == 1


@pytest.mark.parametrize(("reaction", "won"), [(0.0, 1), (0.8, 1), (1.5, 0)])
def test_a_lost_bouncer_is_played_by_ear(reaction, won):
    save_missing_pieces(find_game("lion-king"), ["bouncer"])
    with SimulatedTable(rig="usb") as table:
        table.reach("jungle", holder="Ada")
        table.wait(2)
        shields, heard = sum(table.shields.values()), len(table.said)
        assert "when I say now" in " ".join(table.said[-3:])
        for _ in range(3000):
            if "Now!" not in table.said[heard:]:
                table.wait(0.02)
        table.wait(reaction)
        table.press(table.actor, at_once=True)
        assert sum(table.shields.values()) == shields + won
        table.wait(600)
        heard = len(table.said)
        table.wait(600)
        assert table.said[heard:] == []


def test_wired_buttons_with_no_lights_speak_as_they_always_did():
    starter = (folders.shipped() / "rigs/starter.toml").read_text()
    spoken = []
    for rig in (starter, re.sub(r"\[lights\][^[]*", "", starter)):
        with SimulatedTable(rig=rig) as table:
            table.press(*BUTTONS * 3)
            spoken.append(table.said)
    assert spoken[0] == spoken[1]
