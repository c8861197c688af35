"""Simulated children get only the words, the lights and their cardboard."""

import pytest

from benchmarks import children as benchmark
from companion.base.phrase import phrase
from companion.base.phrasebook import Phrasebook, open_phrasebook
from companion.games import find_game
from companion.outputs.events import Cue, Display
from companion.simulation.children import CAREFUL, Children
from companion.simulation.games import Simulation
from companion.simulation.hearing import Ears, Language
from companion.store.boards import BoardFile
from companion.store.rigs import load_rig
from companion.store.settings import Settings, settings_path

each_game = pytest.mark.parametrize("game", benchmark.GAMES)
each_spinner = pytest.mark.parametrize("spinner", benchmark.SPINNERS)


def play(game, rig, games=2, board=None, language="en", lost=()):
    simulation = Simulation(find_game(game), rig, CAREFUL, board, language)
    return [simulation.play(seed, lost=frozenset(lost)) for seed in range(games)]


def crowned(results):
    return [result.tally["crowned"] for result in results]


def change_the_voice(monkeypatch, change):
    say = Phrasebook.say
    monkeypatch.setattr(Phrasebook, "say", lambda book, what, variant=0: change(what.key, say(book, what, variant)))


@each_game
@each_spinner
@pytest.mark.parametrize("words", ["", "La la la."], ids=["silence", "babble"])
def test_without_the_words_they_fail(monkeypatch, game, spinner, words):
    change_the_voice(monkeypatch, lambda key, text: words)
    assert crowned(play(game, benchmark.rig_with(spinner))) == [0, 0]


def test_they_press_no_picture_that_they_were_not_told_of(monkeypatch):
    pressed, tap = [], Children.tap
    monkeypatch.setattr(Children, "tap", lambda family, button: pressed.append(button) or tap(family, button))
    play("hunchback", benchmark.rig_with("sensed"), board=BoardFile())
    assert pressed.count("b") == 2
    change_the_voice(monkeypatch, lambda key, text: "" if "Cathedral" in text else text)
    play("hunchback", benchmark.rig_with("sensed"), board=BoardFile())
    assert pressed.count("b") == 2


@each_game
def test_a_line_that_they_do_not_know_does_not_stop_them(monkeypatch, game):
    change_the_voice(monkeypatch, lambda key, text: f"Grr, who goes there? {text}" if key.startswith("ask.") else text)
    assert crowned(play(game, load_rig("starter"))) == [1, 1]


@each_game
@each_spinner
def test_they_know_spanish(game, spinner):
    (result,) = play(game, benchmark.rig_with(spinner), games=1, language="es")
    assert (result.tally["crowned"], result.tally["unanswerable"], result.tally["unspun"]) == (1, 0, 0)


@pytest.mark.parametrize("rig", ["starter", "reference"])
@pytest.mark.parametrize(
    ("game", "lost"),
    [
        ("hunchback", ["spinner"]),
        ("lion-king", ["dial"]),
        ("lion-king", ["spinner", "skull", "bouncer", "dial", "launcher"]),
    ],
)
def test_they_play_with_the_stand_ins_for_lost_pieces(game, lost, rig):
    for result in play(game, load_rig(rig), lost=lost):
        assert (result.is_finished, result.wrong, result.tally["unspun"]) == (True, (), 0)


@each_game
def test_a_family_that_is_taught_nothing_today_remembers_the_lessons(companion, game):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text("talk_less = true")
    ran = companion("demo", game, "--fast", "--no-board", "--seed", 1)
    assert " wins" in ran.out


def test_words_are_understood_by_their_sound_alone():
    language = Language("lion-king", "en", ("Ada", "Ben"))
    book = open_phrasebook("lion-king")
    said = book.say_all([phrase("news.spun-on-path", count=1), phrase("ask.spin.stand-in", player="Ben")], 1)
    lines = language.understand(f"Good grief! {said}")
    assert [(line.key, line.number, line.player) for line in lines] == [
        ("", 0, ""),
        ("news.spun-on-path", 1, ""),
        ("ask.spin.stand-in", 0, "Ben"),
    ]


def test_a_line_that_is_cut_off_is_never_heard():
    now = [0.0]
    ears = Ears(Language("lion-king", "en", ("Ada",)), lambda: now[0], lambda: False)

    def say(*phrases):
        ears.follow(Cue(Display(()), phrases, (), True, open_phrasebook("lion-king"), 0, Settings()))

    say(phrase("news.nala"), phrase("lesson.graveyard"))
    now[0] = 2.0
    say(phrase("news.scar"))
    now[0] += ears.seconds_to_quiet()
    assert [line.key for line in ears.take()] == ["news.nala", "news.scar"]
