"""The collection file, and being taught it."""

import pytest

from companion.base import folders
from companion.base.errors import BadInput
from companion.base.phrasebook import open_phrasebook
from companion.engine.board_questions import Answer, Pupil
from companion.games import find_game
from companion.store.boards import BoardFile, find_board, saved_board_path

GAME = find_game("kingdomania")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("tiles.Gate = { kind = 'nexus' }", "tiles.Gate.number: it is missing"),
        ("tiles.Gate = { number = 4, kind = 'nexsus' }", "tiles.Gate.kind: .* not one of: nexus"),
        ("tiles.Gate = { number = -1 }", "tiles.Gate.number: .* whole number"),
        ("tiles.Gate = { number = 4, colour = 'grey' }", "tiles.Gate.colour: there is no such key"),
        ("tiles.Gate = { number = 4, symbols = ['warp'] }", "tiles.Gate.symbols: .* cannot be a symbol"),
        ("tiles.Gate = 4", "tiles.Gate: it should be a table"),
        ("tiles.'a, b' = { number = 4 }", "tiles.a, b: a name has"),
        ("tiles.'' = { number = 4 }", "a name has"),
        ("tiles.'a b' = { number = 4 }\ntiles.'A  b' = { number = 4 }", "given twice"),
        ("characters.Pip.bonuses.star = 'lots'", "characters.Pip.bonuses.star: .* whole number"),
        ("characters.Pip = {}\nitems.pip = {}", "items.pip: a character has this name"),
        (f"items.Lamp.power = '{'x' * 401}'", "items.Lamp.power: .* limit"),
        ("items.Lamp.effect = 'bonus 10'", "items.Lamp.effect: .* not one of: bonus 1"),
        ("die.faces = [1, 2, 10]", "die.faces: .* not one of"),
        ("die.faces = [1, 2, 3]", "die.faces: .* glitch"),
        ("die.faces = []", "die.faces: list 2"),
    ],
    ids=lambda value: value[:30],
)
def test_an_impossible_collection_is_refused_by_key(text, cause):
    with pytest.raises(BadInput, match=cause):
        BoardFile(text, "mine.toml").read(GAME)


def test_a_file_as_people_type_it_reads_like_a_clean_one():
    clean = 'tiles."Big Rock" = { number = 4, kind = "lock", warp = true, symbols = ["star"] }'
    typed = "[Tiles.“Big Rock”]\nNumber = '4'\nkind = 'LOCK'\nwarp = 'yes'\nsymbols = 'Star'"
    assert BoardFile(typed).read(GAME).layout() == BoardFile(clean).read(GAME).layout()


def test_check_says_what_is_left_out(companion, tmp_path):
    (tmp_path / "mine.toml").write_text(
        "game = 'kingdomania'\ntiles.Gate = { number = 4, symbols = ['star'] }\ncharacters.Pip.bonuses.stars = 1"
    )
    out = companion("board", "check", tmp_path / "mine.toml").out
    assert "1 nexus, 1 lock, 2 glitch, 2 patch, 3 other" in out
    assert "stars, which is on no tile" in out
    assert find_board(GAME, "sample").read(GAME).gaps() == ()


def teach(companion, part, *answers):
    return companion("board", "teach", "kingdomania", part, stdin="\n".join(answers) + "\n")


def test_a_power_that_is_taught_anew_loses_its_old_effect(companion):
    saved_board_path(GAME).parent.mkdir(parents=True)
    saved_board_path(GAME).write_text(find_board(GAME, "sample").text.replace("sample = true", ""))
    teach(companion, "characters", "Pip", "yes", "done", "Sing.", "no", "Tuck", "yes", "done", "skip", "no", "done")
    figures = find_board(GAME, None).read(GAME).collection.figures
    assert (figures["pip"].effect, figures["tuck"].effect) == ("", "action")


def test_each_lesson_adds_to_the_collection(companion):
    teach(companion, "die", "1", "2", "2", "success", "glitch", "done")
    teach(companion, "tiles", "Big Rock", "lock", "5", "yes", "Star", "done", "done")
    assert "no comma" in teach(companion, "tiles", "a,b").err
    teach(companion, "tiles", "Pond", "plain", "3", "no", "star", "done", "done")
    teach(companion, "characters", "Zoë", "star", "2", "done", 'Say "boo", then hop.', "yes", "done")
    teach(companion, "items", "Lamp", "skip", "done")
    layout = find_board(GAME, None).read(GAME).layout()
    assert layout["die"] == ["1", "2", "2", "success", "glitch"]
    assert layout["tiles"] == [
        {"name": "Big Rock", "number": 5, "kind": "lock", "warp": True, "symbols": ["star"]},
        {"name": "Pond", "number": 3, "kind": None, "warp": False, "symbols": ["star"]},
    ]
    assert layout["characters"] == [
        {"name": "Zoë", "bonuses": {"star": 2}, "power": 'Say "boo", then hop.', "is_action": True, "effect": ""}
    ]
    assert layout["items"] == [{"name": "Lamp", "power": "", "effect": ""}]
    assert "Big Rock  5 lock warp star" in companion("board", "show", "kingdomania").out


def test_a_slip_is_put_right_by_teaching_the_same_name_again(companion):
    teach(companion, "tiles", "Big Rock", "lock", "5", "yes", "star", "done", "done")
    teach(companion, "characters", "Pip", "star", "2", "done", "Hop.", "yes", "done")
    before = saved_board_path(GAME).read_text()
    assert teach(companion, "tiles", "big rock", "no", "done").status == 0
    assert "given twice" in teach(companion, "items", "pip").err
    assert saved_board_path(GAME).read_text() == before

    teach(companion, "tiles", "big rock", "yes", "plain", "3", "no", "done", "done")
    teach(companion, "characters", "PIP", "yes", "moon", "1", "done", "skip", "no", "done")
    layout = find_board(GAME, None).read(GAME).layout()
    assert layout["tiles"] == [{"name": "Big Rock", "number": 3, "kind": None, "warp": False, "symbols": []}]
    assert layout["characters"] == [
        {"name": "Pip", "bonuses": {"moon": 1}, "power": "Hop.", "is_action": False, "effect": ""}
    ]


def test_an_item_named_like_a_bonus_is_not_learned(companion):
    assert "read as a bonus" in teach(companion, "items", "Sword+1").err
    assert not saved_board_path(GAME).exists()


def test_a_die_with_no_glitch_is_asked_for_again_and_an_abandoned_lesson_saves_nothing(companion):
    assert "start again" in teach(companion, "die", "1", "2", "done").err
    assert not saved_board_path(GAME).exists()


def test_a_screen_has_a_picture_for_each_kind_of_tile():
    tiles = next(part for part in GAME.teacher if part.name == "tiles")
    teaching = tiles.teach(Pupil(BoardFile().read(GAME), is_spinner_sensed=False))
    next(teaching)
    kinds = teaching.send(Answer("Pond", is_typed=True))
    art = (folders.shipped() / "art" / "kingdomania.svg").read_text()
    assert [kind for kind in kinds.choices if f'<symbol id="{kinds.pictures[kind]}"' not in art] == []


def test_a_question_that_a_screen_shows_names_no_button_that_it_lacks():
    die = next(part for part in GAME.teacher if part.name == "die")
    question = next(die.teach(Pupil(BoardFile().read(GAME), is_spinner_sensed=False)))
    wordings = open_phrasebook("kingdomania").wordings
    assert "The plug skips" not in wordings[question.ask.key][0]
    assert "The plug skips" in wordings[question.pressing.key][0]
