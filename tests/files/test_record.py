import re

import pytest

from companion.games import game_names
from tests.support import EXAMPLES, ROOT, assert_state, expected

RECORDS = sorted(path for name in game_names() for path in EXAMPLES.glob(f"{name}-*.txt"))
HEADER = "game lion-king\nplayers Ada, Mary Ann\n"
AS_SAVED = {
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252", errors="replace"),
    "notepad-unicode": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "old-mac": lambda text: text.replace("\n", "\r").encode("utf-8-sig"),
    "tabs-and-blanks": lambda text: text.replace(" ", " \t").replace("\n", "  \n\n\t").encode(),
    "non-breaking": lambda text: text.replace(" ", "\xa0").encode(),
    "curly": lambda text: re.sub('"(.*?)"', "\u201c\\1\u201d", text).encode(),
    "semicolons": lambda text: text.replace(",", ";").encode(),
    "capitals": lambda text: re.sub(r"(?m)^\w+", lambda verb: verb[0].upper(), text).encode(),
    "quoted-numbers": lambda text: re.sub(r"(?m) (\d)$", r' "\1"', text).encode(),
}


@pytest.fixture
def replay(companion, tmp_path):
    def run(text, *flags):
        (tmp_path / "game.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
        return companion("replay", tmp_path / "game.txt", *flags)

    return run


@pytest.mark.parametrize("form", AS_SAVED)
@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_a_record_as_people_save_it(replay, path, form):
    (state,) = replay(AS_SAVED[form](path.read_text(encoding="utf-8")), "--json").objects
    assert_state(state, expected(path.stem)[-1])


@pytest.mark.parametrize(
    ("players", "typed", "first"),
    [
        ("Zo\xeb, Ben", "ZOE\u0308", "Zo\xeb"),
        ("Stra\xdfe; Ben", "STRASSE", "Stra\xdfe"),
        ('"Mary  Ann", Ben,', "mary\tann", "Mary Ann"),
        ("O\u2019Neil, Ben", '"o\'neil"', "O\u2019Neil"),
        ("小明\uff0c小红", "小明", "小明"),
        ("ليلى\u060c عمر", "\u200fليلى", "ليلى"),
        ("e\u0301" * 40 + ", Ben", "\xe9" * 40, "e\u0301" * 40),
    ],
)
def test_a_name_matches_however_it_is_typed_and_is_spelled_as_in_the_header(replay, players, typed, first):
    assert replay(f"game Lion King\nplayers {players}\nholder {typed}", "--json").objects[0]["actor"] == first


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "A line like `game NAME` must come next"),
        ("# Friday\nplayers Ada, Ben", 2, "a line like `game NAME`"),
        ("game chess", 1, "The games are: "),
        ("game lion-king\nholder Ada", 2, "`players Ada, Ben`"),
        ("game lion-king\nplayers Ada Ben", 2, "Separate their names with commas"),
        ("game lion-king\nplayers Ada, ADA", 2, "given twice"),
        ("game lion-king\nplayers Ada, Nobody", 2, "cannot be a name"),
        ("game lion-king\nplayers Ada, C#", 2, "holds '#'"),
        ('game lion-king\nplayers Ada, "Ben, Cy"', 2, "double quote"),
        ("game lion-king\nplayers Ada, \x1b[2J", 2, "holds '\\x1b'"),
        (f"game lion-king\nplayers Ada, {'B' * 41}", 2, "over the limit of 40 characters"),
        (f"{HEADER}rule shields lost", 3, "The house rules are: "),
        (f"{HEADER}rule shields kept\nrule shields spent", 4, "already kept"),
        (f"{HEADER}holder Ada\nrule shields spent", 4, "belongs to the header"),
        (f"{HEADER}\n\nspin 3", 5, "Accepted here: holder Ada, holder Mary Ann"),
        (f"{HEADER}holder Cy", 3, "The players are Ada and Mary Ann"),
        (f'{HEADER}holder "Ada', 3, "never closed"),
        (f"{HEADER}holder Ada#first", 3, "Nobody is called"),
        (f"{HEADER}holder Ada\nundo\nundo", 5, "nothing to undo"),
    ],
)
def test_a_fault_is_one_message_with_the_file_the_line_and_the_cause(replay, text, line, cause):
    ran = replay(text, "--json")
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert f"game.txt, line {line}: " in ran.err
    assert cause in ran.err
    assert "\x1b" not in ran.err


def test_each_prints_the_header_every_move_and_every_undo(replay):
    states = replay(f"{HEADER}holder Ada  # first\n# a note\nUNDO\n", "--each", "--json").objects
    assert [state["asks"] for state in states] == ["holder", "spin", "holder"]


def test_undo_works_after_the_end_and_nothing_else_does(replay):
    whole = (EXAMPLES / "lion-king-two.txt").read_text(encoding="utf-8")
    assert replay(f"{whole}undo", "--json").objects[0]["over"] is False
    assert "The game is over. Accepted here: undo" in replay(f"{whole}launch miss").err


def test_without_json_the_state_is_in_words(replay):
    words = replay(f"{HEADER}holder Ada").out
    assert words.startswith("After move 1, `holder Ada`:\n")
    assert "  mufasa: Ada 100%, Mary Ann 0%\n" in words


def test_the_manuals_record_replays(replay):
    (example,) = re.findall(
        r"```text\n(.*?)```", (ROOT / "docs/programmer/records.md").read_text(encoding="utf-8"), re.DOTALL
    )
    assert replay(example, "--json").objects[0]["actor"] == "Mary Ann"
