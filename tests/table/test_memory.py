"""What the companion remembers of a family, and what it leaves unsaid once they know the buttons."""

import re
from dataclasses import replace

import pytest

from benchmarks.fifth_game import games
from companion.base import folders
from companion.base.phrasebook import open_phrasebook
from companion.games import game_names
from companion.simulation import bench
from companion.store import memory
from companion.store.journal.journal import Journal
from companion.store.memory import Memory, Score
from companion.testing import SimulatedTable
from tests.appliance.box import Box
from tests.support import hear_out

FAMILY = ("Ada", "Ben", "Cy")
RIG = "buttons = { seat1 = 5, seat2 = 6, seat3 = 12, seat4 = 13, ok = 23, undo = 26 }\nspinner.kind = 'stand-in'"


@pytest.fixture
def play(tmp_path):
    """Plays The Lion King to its end, and gives all that was said."""

    def one(winner, players=FAMILY, *, by_button=True, undos=0, **options):
        with SimulatedTable(players=players, folder=tmp_path, rig=RIG, **options) as table:
            table.wait(45)
            for _ in range(undos):
                table.press(winner, "undo")
            table.press(winner) if by_button else None
            table.reach("battle", holder=winner)
            table.play("launch scar")
            table.wait(90)
            return " ".join(table.said)

    return one


@pytest.fixture
def sit_down(open_table, tmp_path):
    return lambda *arguments, **options: open_table(*arguments, folder=tmp_path, rig=RIG, **options)


def test_it_greets_them_and_remembers_who_won_whatever_the_spelling(play, sit_down):
    assert not re.search("last time|again, Ada|first win", play("Ben"), re.IGNORECASE)
    greeting = hear_out(sit_down(players=("cy", "BEN", "Dov")))
    assert "cy and BEN!" in greeting
    assert "welcome to Dov, for the first time" in greeting
    assert "BEN won last time" in greeting


def test_strangers_and_absent_winners_are_not_mentioned(play, tmp_path):
    play("Ben")
    assert play("Eve", ("Eve", "Flo")).startswith("Let's play")
    assert "Ben" not in play("Ada", ("Ada", "Cy"))


def test_a_first_win_is_noticed_once_and_the_fifth_game_is_counted(play):
    firsts = ["first win" in play(winner) for winner in ("Ada", "Ben", "Ben", "Ada")]
    assert firsts == [False, True, False, False]
    fifth = play("Cy")
    assert re.search(r"Cy! You knocked Scar down![^!]* your first win", fifth)
    assert "to the end 5 times" in fifth


def test_a_team_is_remembered_as_a_team(sit_down):
    lost = sit_down("kingdomania", ("Ada",))
    lost.play("levels 1", *["next"] * 5, "roll glitch")
    lost.play("nexus glitch", "nexus glitch")
    lost.close()
    won = sit_down("kingdomania", ("Ada",))
    assert "Last time did not go our way" in hear_out(won)
    won.reach("over")
    won.wait(90)
    assert "first time that we have won" in " ".join(won.said)


def test_another_game_is_called_new_and_has_no_last_winner(play, sit_down):
    play("Ada")
    greeting = hear_out(sit_down("hunchback"))
    assert "new one for us" in greeting
    assert "last time" not in greeting.casefold()


def test_a_colour_is_not_taken_for_the_same_child(play):
    play("Red", ("Red", "Blue"))
    again = play("Blue", ("Red", "Blue"))
    assert again.startswith("Red won last time")
    assert "first win" not in again
    assert play("Red", ("Red", "Blue", "Green")).startswith("Let's play")


def test_the_tally_leaves_out_the_sample_a_copied_ending_and_a_game_that_was_reopened(play, sit_down, tmp_path):
    play("Ben")
    play("Ada", board="sample")
    assert not re.search("last (time|game|winner)", play("Cy", ("ada", "Ben", "Cy")), re.IGNORECASE)
    reopened = sit_down()
    reopened.reach("over")
    record = reopened.record
    reopened.play("undo")
    reopened.close()
    sit_down(record=record).close()
    with Journal(tmp_path) as journal:
        assert Memory(journal).tally() == {"lion-king": [Score("ada", 2, 0), Score("Ben", 2, 1), Score("Cy", 2, 1)]}


def test_simulated_players_leave_no_memory(companion):
    companion("demo", "hunchback", "--fast")
    companion("simulate", "hunchback", "--games", 1)
    with Journal(folders.data_dir()) as journal:
        assert Memory(journal).games == []


def test_past_what_is_remembered_nothing_is_called_a_first(play, monkeypatch):
    monkeypatch.setattr(memory, "GAMES_REMEMBERED", 3)
    for winner in ("Ben", "Ada", "Ada", "Ada"):
        play(winner)
    words = play("Ben", ("Ada", "Ben", "Dov"))
    assert re.search("Ada won", words)
    assert not re.search("first win|first time|times together", words)


def test_talk_less_leaves_out_the_greeting(play, sit_down, monkeypatch):
    play("Ada")
    quiet = replace(bench.Settings(), talk_less=True)
    monkeypatch.setattr(bench, "Settings", lambda: quiet)
    assert sit_down().said[0].startswith("Let's play")


def is_explained(table):
    return "press" in table._listener.last_cue.words(*table._bench.station.display.ask).casefold()


def test_a_practised_family_hears_the_buttons_only_on_the_tick_or_after_a_slip(play, sit_down):
    assert all("ress your button" in play("Ada") for _ in range(2))
    table = sit_down()
    assert "press" not in hear_out(table).casefold()
    table.press("Ada")
    assert not is_explained(table)
    table.press("ok")
    assert is_explained(table)
    table.press("Ada")
    table.wait(12)
    table.press("undo")
    assert is_explained(table)


@pytest.mark.parametrize(("habits", "is_fifth_brief"), [({"undos": 9}, True), ({"by_button": False}, False)])
def test_buttons_that_have_not_been_used_well_are_explained_for_longer(play, habits, is_fifth_brief):
    are_brief = [play("Ada", **habits).count("Mufasa? Press") < 2 for _ in range(5)]
    assert are_brief == [False] * 4 + [is_fifth_brief]


def test_a_beginner_among_them_hears_each_prompt_in_full_once(play, sit_down):
    play("Ada")
    play("Ada")
    table = sit_down(players=(*FAMILY, "Dov"))
    table.play("holder Ada")
    assert is_explained(table)
    table.play("spin mufasa")
    assert not is_explained(table)


def test_a_familys_own_wording_wins_over_our_brief_one(play, sit_down):
    own = folders.config_dir() / "phrases/en/lion-king.toml"
    own.parent.mkdir(parents=True)
    own.write_text('ask.holder = "Hands up, Mufasa!"')
    play("Ada")
    play("Ada")
    table = sit_down()
    table.wait(40)
    assert "Hands up, Mufasa!" in table.said


@pytest.mark.parametrize(
    ("game", "spinner", "board", "care"),
    [
        ("lion-king", "stand-in", "untaught", "sloppy"),
        ("lion-king", "unsensed", "taught", "careful"),
        ("hunchback", "sensed", "taught", "sloppy"),
        ("hunchback", "unsensed", "untaught", "careful"),
        ("kingdomania", "stand-in", "untaught", "careful"),
    ],
)
def test_a_fifth_game_has_ten_new_lines_and_few_presses(game, spinner, board, care):
    first, *_, fifth = games(game, spinner, board, care)
    assert fifth.new_lines >= 10
    assert fifth.presses <= min(15, first.presses / 2)
    assert fifth.is_right


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("game", game_names())
def test_every_brief_wording_stands_for_a_phrase_and_fits_its_slots(game, language):
    english, book = open_phrasebook(game), open_phrasebook(game, language)
    keys = [key for key in book.wordings if re.match(r"brief\.(?!instead)", key)]
    assert keys
    assert [key for key in keys if not book.slots(key) <= english.slots(re.sub(r"brief\.(screen\.)?", "", key))] == []


def test_through_the_lobby_the_story_ends_with_what_to_do_next_and_survives_a_power_cut():
    box = Box()
    box.is_speaking = None
    box.start("The Lion King", "Red", "Blue")
    match = box.station.activity.match
    while not match.head.is_over:
        box.station.activity.type(match.game.rules.write(match.game.hurry(match.head)))
    box.wait(90)
    assert any("Blue! You knocked Scar down!" in speech for speech in box.said[-4:])
    assert "play again" in box.said[-1]
    box.power_cut()
    box.agree_until_play()
    box.unplug()
    assert box.said[-1].startswith("Blue won last time.")
