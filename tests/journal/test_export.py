import pytest

from companion.base import folders
from tests.support import EXAMPLES


def test_export_marks_the_moves_that_nobody_reported_and_replays(companion, open_table, tmp_path):
    table = open_table(board=EXAMPLES / "lion-king-board.toml", folder=folders.data_dir())
    table.play("holder Ada", "spin 1")
    table.reach("graveyard", holder="Ada")
    table.press("Cy")
    record = companion("export").out
    assert "  # board\n" in record
    assert record.endswith("skull miss  # assumed\nskull miss  # assumed\nskull hit\n")
    (tmp_path / "game.txt").write_text(record, encoding="utf-8")
    assert companion("replay", tmp_path / "game.txt", "--json").objects[0]["shields"] == table.shields


def test_export_leaves_out_what_was_undone(companion):
    companion("play", "lion-king", "--rule", "shields=spent", "--json", stdin="holder Red\nundo\nholder blue")
    assert companion("export").out == "game lion-king\nplayers Red, Blue\nrule shields spent\nholder Blue\n"


def test_with_no_game_export_and_resume_exit_2_and_export_writes_nothing(companion):
    assert companion("export").status == 2
    assert list(folders.data_dir().iterdir()) == []
    assert companion("play", "--resume", "--json").status == 2


def test_a_number_past_the_last_game_is_refused_with_the_range(companion):
    companion("play", "lion-king", "--json")
    assert "numbered from 1 to 1" in companion("export", "--number", 2).err


@pytest.mark.parametrize(
    "name",
    ["Zoe\u0308", "小明", "Mary  Ann", "A\u200bda", "\ufeffAda", "O\u2019Neil", "undo", "') --", "👩\u200d🚀", "a\\b"],
)
def test_whatever_name_starts_a_game_also_resumes_it(companion, name):
    played = companion("play", "lion-king", "--players", f"{name},Ben", "--json", stdin=f"holder {name}")
    assert played.objects[-1]["asks"] == "spin"
    assert companion("play", "--resume", "--json").objects == played.objects[-1:]
