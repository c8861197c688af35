"""Every rule that a child must act on is taught once, in time, and never by a timer."""

import random
import re
from collections import Counter

import pytest

from benchmarks.children import BOARDS, rig_with
from companion.engine.setting import Way
from companion.games import find_game
from companion.outputs.events import Cue, Output
from companion.simulation.bench import Bench
from companion.simulation.games import Sitting
from companion.station.starting import NewGame, start_game
from companion.store.boards import SAMPLE, find_board
from companion.store.record import new_header
from hw.gestures import perform
from tests.support import hear_out, narrated

# Each rule of the rulebook: the move on the cardboard that needs it, and how the keys begin of the lines that teach it.
# A move that ends in `+` is one that the voice announces, so the rule may come with that.
RULES = {
    "lion-king": {
        "where the pawns start": ("spin", "setup.simbas"),
        "the other pieces, and the dial on a frog": ("spin", "setup.pieces"),
        "three secret tokens each": ("spin", "setup.tokens"),
        "one Simba for all, and Scar's fall wins": ("spin", "lesson.goal"),
        "Zazu's hello": ("spin", "friend.arrive"),
        "Scar's hello": ("spin", "villain.arrive"),
        "spin and move": ("spin", "lesson.path"),
        "a line is spun again": ("spin line+", "lesson.line news.line"),
        "a big rock needs no exact count": ("landed challenge", "lesson.rock"),
        "who the friends are": ("extra", "lesson.friends"),
        "two friends give an extra turn": ("extra", "lesson.extra"),
        "a Mufasa spin takes him, for a token": ("spin mufasa+", "lesson.news.mufasa news.mufasa-"),
        "Nala means a blind swap": ("trade+", "lesson.swap"),
        "Mufasa's holder goes first": ("skull", "lesson.first"),
        "turns go to the left": ("skull", "lesson.left"),
        "the long tusk beats a hyena": ("skull", "lesson.graveyard"),
        "young Simba goes on": ("bug", "news.finished-graveyard"),
        "one bug a turn, and any part counts": ("bug", "lesson.jungle"),
        "grown-up Simba goes on": ("dial", "news.finished-jungle"),
        "the dial turns clockwise, by exact count": ("dial", "lesson.pond"),
        "Mufasa is spun again at the Pond": ("dial mufasa+", "lesson.pond-again news.mufasa-at-pond news.spun-on-pond"),
        "the player on the left hides Scar": ("launch", "lesson.battle"),
        "a shield is one more shot": ("launch", "ask.launch.each-turn ask.launch.uncounted"),
        "a fallen boulder stays out": ("launch boulder+", "lesson.news.decoy"),
        "the winner crowns Simba": ("launch scar+", "ending.winner"),
    },
    "hunchback": {
        "the scenes lie flat, and the slider is back": ("spin", "setup.scenes"),
        "where the pawns start": ("spin", "setup.pawns"),
        "secret tokens": ("spin", "setup.tokens"),
        "one Quasimodo for all, and the Crown wins": ("spin", "lesson.goal"),
        "Pebble's hello": ("spin", "friend.arrive"),
        "Frollo's hello": ("spin", "villain.arrive"),
        "spin and move": ("spin", "lesson.move lesson.board"),
        "a line is spun again": ("spin line+", "lesson.line news.line"),
        "a scene goes up, for a Shoe": ("flip", "lesson.scenes news.flip-this"),
        "a star gives a pick": ("pick", "lesson.marks ask.pick"),
        "a picked Crown is shown, and mixed in": (r"pick \w+ crown+", "lesson.news.picked-crown news.won"),
        "diamonds move the pair": ("landed (star )?diamond+", "lesson.diamonds news.diamonds"),
        "stripes stop him": ("landed striped", "lesson.stripes news.striped"),
        "Frollo goes to the roof": ("landed striped frollo+", "lesson.frollo news.frollo"),
        "the striped diamond": ("landed striped diamond+", "lesson.striped-diamond news.striped-diamond news.inside"),
        "the Cathedral gives another turn": ("cathedral yes+", "lesson.door news.again"),
        "the last space": ("landed finish", "lesson.top lesson.board"),
        "the winner tips Frollo off": ("landed finish+", "ending.frollo"),
    },
}
UNSENSED = "[buttons]\nseat1 = 5\nseat2 = 6\nseat3 = 12\na = 16\nok = 23\nundo = 26\n[spinner]\nkind = 'unsensed'"


class Keys(Output):
    def __init__(self):
        self.said = Counter()

    def follow(self, event):
        if isinstance(event, Cue):
            self.said.update(what.key for what in event.say)


@pytest.mark.parametrize("game", RULES)
@pytest.mark.parametrize(
    ("spinner", "board"),
    [("stand-in", "untaught"), ("unsensed", "untaught"), ("sensed", "taught"), ("keyed", "taught")],
)
def test_each_rule_is_heard_once_and_before_it_is_needed(game, spinner, board):
    chance, heard_by = random.Random(1), {}
    with Bench(rig_with(spinner), chance) as bench:
        bench.station.add_output(keys := Keys())
        sitting = Sitting(bench.station, bench.hands, find_game(game), chance, board=BOARDS[board], seats=3)
        family = sitting.family

        def watched():
            for wait in sitting.play():
                for ply in family.true.backwards():
                    heard_by.setdefault(ply.depth, {*family.keys_heard})
                yield wait

        perform(bench.loop, watched())
    moves, needed = [*family.true.backwards()][::-1], 0
    for rule, (event, lines) in RULES[game].items():
        if first := next((ply for ply in moves if re.match(event.rstrip("+"), ply.text)), None):
            heard = family.keys_heard if event.endswith("+") else heard_by[first.depth]
            assert any(key.startswith(tuple(lines.split())) for key in heard), rule
            needed += 1
    assert needed >= len(RULES[game]) - 4
    assert {key: times for key, times in keys.said.items() if key.startswith(("lesson.", "tip.")) and times > 1} == {}


@pytest.mark.parametrize("game", RULES)
def test_no_timer_teaches_a_rule(open_table, game):
    table = open_table(game, rig=UNSENSED)
    table.press("Ada")
    table.wait(60)
    table._bench.station.add_output(keys := Keys())
    table.wait(600)
    assert keys.said
    assert [key for key in keys.said if key.startswith("lesson.")] == []


def test_children_who_skip_the_set_up_still_hear_the_aim_and_the_cast(table):
    table.press("Ben", at_once=True)
    table.wait(40)
    heard = " ".join(table.said)
    assert [heard.count(words) for words in ("Whoever knocks Scar down wins", "I am Zazu", "I am Scar")] == [1, 1, 1]


def test_a_tick_during_the_greeting_loses_no_step(table):
    table.press("ok")
    assert table.last_said.startswith("Put baby Simba on Start")


def test_the_battle_is_taught_to_children_who_never_said_who_has_mufasa(table):
    table.reach("battle")
    table.play("holder Ada  # assumed")
    assert "one more for each of your shields" in hear_out(table)


def test_the_big_rock_again_as_the_battle_begins_fells_no_boulder(table):
    table.reach("battle")
    table.wait(20)
    table.press("c", "c")
    assert (table.asks, table.boulders) == ("holder", 3)


def test_the_striped_diamond_is_taught_as_the_street_opens(open_table):
    table = open_table("hunchback", rig=UNSENSED)
    table.press("Ada")
    table.wait(45)
    assert "striped diamond" not in " ".join(table.said)
    table.press("a")
    assert "striped diamond" in hear_out(table)


@pytest.mark.parametrize(
    ("phase", "rules"),
    [("path", ["on his way", "every big rock"]), ("jungle", ["one bug"]), ("battle", ["hides Scar"])],
)
def test_the_tick_helps_with_where_they_are(table, phase, rules):
    table.reach(phase, holder="Ada")
    heard = ""
    for _ in range(5):
        table.wait(10)
        table.press("ok")
        heard += hear_out(table)
    assert all(rule in heard for rule in rules)
    assert not re.search("menu|Undo|tusk", heard)


def test_a_lesson_is_not_given_again_after_a_restart(table):
    table.play("holder Ada", "spin 1", "landed blank", "spin mufasa")
    assert "takes one of your tokens" in hear_out(table)
    del table.said[:]
    table.restart()
    table.wait(30)
    table.play("spin mufasa")
    assert not re.search("takes one of your tokens|same Simba|I am Zazu", " ".join(narrated(table)) + hear_out(table))


def test_a_game_with_no_box_leaves_the_first_real_one_its_set_up(open_table, tmp_path):
    table, game = open_table(folder=tmp_path), find_game("lion-king")
    new = NewGame(game, new_header(game, table.players), find_board(game, SAMPLE))
    table._table = start_game(table._bench.station, new, way=Way.NO_BOX)
    table.reach("over")
    table.close()
    real = open_table(folder=tmp_path)
    assert "baby Simba on Start" in hear_out(real)
    real.reach("over")
    real.close()
    again = open_table(folder=tmp_path)
    assert "baby Simba" not in hear_out(again)
    again.close()
    assert "baby Simba on Start" in hear_out(open_table(players=("Eve", "Flo"), folder=tmp_path))
