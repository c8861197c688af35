"""Whole games through the mock pins, and what the hints are worth."""

import pytest

from benchmarks import hints
from benchmarks.children import rig_with
from companion.base.phrasebook import Phrasebook
from companion.games import find_game
from companion.simulation.children import CAREFUL, SLOPPY, Care
from companion.simulation.games import Simulation
from companion.store.boards import BoardFile
from companion.store.rigs import load_rig

MODES = pytest.mark.parametrize("board", [BoardFile(), None], ids=["guide", "referee"])


def results(care, board, games, lost=(), language="en"):
    simulation = Simulation(find_game("kingdomania"), load_rig("starter"), care, board, language)
    return [simulation.play(seed, lost=frozenset(lost)) for seed in range(games)]


def crowned(played):
    return {(result.is_finished, result.tally["crowned"], result.tally["early"]) for result in played}


@MODES
def test_careful_children_finish_with_the_true_result(board):
    played = results(CAREFUL, board, 6)
    assert {(game.is_finished, game.wrong, game.tally["untold"]) for game in played} == {(True, (), 0)}


@MODES
@pytest.mark.parametrize("care", [SLOPPY, Care(forgets=0.4, strays=0.8)], ids=["sloppy", "wild"])
def test_sloppy_children_reach_the_true_ending_with_no_grown_up(board, care):
    assert {(game.is_finished, game.tally["crowned"]) for game in results(care, board, 6)} == {(True, 1)}


@MODES
def test_whole_games_in_spanish_with_the_stand_in_die(board):
    assert crowned(results(SLOPPY, board, 4, ["die"], "es")) == {(True, 1, 0)}


@MODES
@pytest.mark.parametrize("words", ["", "La la la."], ids=["silence", "babble"])
def test_without_the_words_they_fail(monkeypatch, board, words):
    monkeypatch.setattr(Phrasebook, "say", lambda *_: words)
    assert [(game.is_finished, game.tally["crowned"]) for game in results(CAREFUL, board, 2)] == [(False, 0)] * 2


def test_they_push_nothing_until_they_are_told_how(monkeypatch):
    say = Phrasebook.say
    monkeypatch.setattr(
        Phrasebook, "say", lambda book, what, *rest: "" if what.key == "lesson.push" else say(book, what, *rest)
    )
    assert all(game.tally["untold"] for game in results(CAREFUL, BoardFile(), 2))


def test_the_same_seed_gives_the_same_games(companion):
    first, second = (companion("simulate", "kingdomania", "--games", 3, "--seed", 4, "--json").objects for _ in "12")
    assert first == second
    assert first[0]["finished"] == 3


def test_hints_win_three_times_as_often_as_random_play():
    assert hints.wins(hints.follows_hints, 1, 40) >= 3 * max(3, hints.wins(hints.plays_at_random, 1, 40))


@pytest.mark.parametrize("number", [0, 4, 24])
def test_a_helpers_patch_that_went_to_the_wrong_level_is_taken_back(number):
    simulation = Simulation(find_game("kingdomania"), rig_with("unsensed"), CAREFUL, BoardFile())
    assert simulation.play(f"1/guide/own die/{number}").tally["counts"] == 1
