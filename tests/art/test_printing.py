import re
from dataclasses import replace
from pathlib import Path

import pytest

from companion.games import find_game
from companion.outputs.printing import printable_sets, read_size, sheet
from companion.outputs.printing.shapes import SMALLEST
from companion.store.settings import settings_path

GAMES = ["lion-king", "hunchback", "kingdomania"]
MM = 96 / 25.4
MEASURE = """(selector) => [...document.querySelectorAll(selector)].map((node) => {
  const { left, top, right, bottom, width, height } = node.getBoundingClientRect();
  const room = node.closest("svg").getBoundingClientRect();
  const isInside = left > room.left - 1 && top > room.top - 1 && right < room.right + 1 && bottom < room.bottom + 1;
  return { width, height, isInside };
})"""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def pictures(page):
    return re.findall(r'<use href="#([^"]+)"', page.partition("<main>")[2])


@pytest.mark.parametrize("game", GAMES)
def test_each_game_has_a_card_for_every_button(companion, game):
    ran = companion("print", game)
    assert (ran.status, ran.err) == (0, "")
    assert f"{game}-cards.html" in ran.out
    wanted = {f"{game}--{button}" for button in "abc"} | {"common--tick", "common--undo"}
    assert set(pictures(Path(f"{game}-cards.html").read_text())) >= wanted | {f"common--seat-{n}" for n in "1234"}


@pytest.mark.parametrize("name", GAMES)
def test_every_printed_piece_has_its_own_art_and_the_page_needs_nothing_else(name):
    game = find_game(name)
    sets = printable_sets(game)
    for piece in game.controls.pieces:
        if piece.printed:
            assert [cutout.face.partition("/")[0] for cutout in sets[piece.name].cutouts] == [name] * piece.printed
    page = sheet(game, list(sets))
    assert set(re.findall(r'href="([^"]+)"', page)) <= {f"#{each}" for each in re.findall(r' id="([^"]+)"', page)}


@pytest.mark.parametrize(("game", "secret", "count"), [("lion-king", "mufasa", 12), ("hunchback", "crown", 13)])
def test_no_back_gives_a_secret_token_away(game, secret, count):
    page = sheet(find_game(game), ["tokens"])
    backs = re.findall(r'<g transform="rotate.*?</g>', page.partition("<main>")[2])
    assert (len(backs), len(set(backs))) == (count, 1)
    assert pictures(page).count(f"{game}--{secret}") == 1


def test_scar_is_behind_one_of_three_boulders_that_look_alike():
    boulders = printable_sets(find_game("lion-king"))["boulders"].cutouts
    assert {boulder.face for boulder in boulders} == {"lion-king/boulder"}
    assert [boulder.back for boulder in boulders].count("lion-king/scar-boulder") == 1


def test_pieces_are_true_to_size_and_whole_on_a4_and_letter(chromium):
    game, page = find_game("lion-king"), chromium.new_page()
    page.emulate_media(media="print")
    for name in ("cards", "caps", "tokens", "simbas"):
        chosen = printable_sets(game)[name]
        for size in (SMALLEST, 31.75, chosen.shape.largest):
            page.set_content(sheet(game, [name], size, "es"))
            cuts = page.evaluate(MEASURE, ".cut")
            # A pawn is cut as two sides and two feet.
            sizes = [cut["height"] / 2.6 / MM if name == "simbas" else cut["width"] / MM for cut in cuts]
            assert sizes == pytest.approx([size] * len(chosen.cutouts), abs=0.05)
            assert all(cut["isInside"] for cut in cuts)
    page.set_content(sheet(game, ["cards", "tokens", "boulders"], language="es"))
    assert page.evaluate(MEASURE, ".ruler path")[0]["width"] / MM == pytest.approx(100, abs=0.05)
    assert page.evaluate(
        "[...document.querySelectorAll('header, footer')].every((n) => n.scrollHeight <= n.clientHeight)"
    )
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 3
    page.close()


@pytest.mark.parametrize(("text", "size"), [("35", 35), (" 35 MM", 35), ("3,5cm", 35), ("1.25in", 31.75)])
def test_a_size_is_read_as_people_write_it(text, size):
    assert read_size(text) == size


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["tokens", "--size", "big"], "35mm, 3.5cm or 1.25in"),
        (["tokens", "--size", "nan"], "is not a size"),
        (["tokens", "--size", "3.5"], "from 12 to 100 mm, not 3.5 mm"),
        (["simbas", "--size", "4in"], "from 12 to 80 mm"),
        (["bananas"], "cards, caps, faces, tokens, shields"),
        (["skull"], "the companion plays its part"),
        (["--output", "cards.pdf"], "must end in .html"),
        (["--output", "nowhere/cards.html"], "cannot be saved"),
    ],
)
def test_a_sheet_that_cannot_be_made_is_refused_with_the_cause(companion, words, cause):
    ran = companion("print", "lion-king", *words)
    assert ran.status == 2
    assert cause in ran.err
    assert not list(Path().glob("*.*"))


def test_a_sheet_replaces_an_earlier_sheet_but_nothing_else(companion):
    for size in ("30", "4cm"):
        assert companion("print", "lion-king", "Shields", "--size", size).status == 0
    assert "40 mm" in Path("lion-king-shields.html").read_text()
    Path("mine.html").write_text("homework")
    assert companion("print", "lion-king", "--output", "mine.html").status == 2
    assert Path("mine.html").read_text() == "homework"


def test_the_sheet_is_in_the_familys_own_words_which_stay_text(companion, companion_home):
    settings_path().write_text('language = "es"')
    own = companion_home / "config" / "phrases" / "es" / "lion-king.toml"
    own.parent.mkdir(parents=True)
    own.write_text('art.card.b = "<b>Nala & Co"')
    page = companion("print", "lion-king", "--output", "-").out
    assert "Deshacer" in page
    assert "&lt;b&gt;Nala &amp; Co" in page


def test_a_game_with_no_art_gets_lettered_cards_and_plain_tokens():
    game = find_game("hunchback")
    unknown = replace(game, rules=type("Rules", (type(game.rules),), {"name": "snap"})())
    shown = pictures(sheet(unknown, ["cards", "pawns"]))
    assert "common--button-a" in shown
    assert shown.count("common--star") == 3


def test_the_spinners_caps_are_its_numbers_or_the_owners_colours_with_their_keys(companion, companion_home):
    assert pictures(sheet(find_game("lion-king"), ["faces"])) == [f"common--digit-{n}" for n in range(1, 10)]
    assert "companion board teach hunchback" in companion("print", "hunchback", "faces").err
    (boards := companion_home / "config" / "boards").mkdir(parents=True)
    (boards / "hunchback.toml").write_text('game = "hunchback"\nspinner.wedges = ["pink", "red", "pink"]')
    shown = pictures(companion("print", "hunchback", "faces", "--output", "-").out)
    assert shown == ["hunchback--hue-red", "common--digit-1", "hunchback--hue-pink", "common--digit-2"]
