"""Seeded random tapping: in every game, way of playing, lost piece and language, and then in a real browser."""

import random
import re

import pytest

from companion.games import find_game
from companion.store.box import save_missing_pieces
from companion.store.settings import settings_path
from companion.web import past
from tests.games.kingdomania.levels import TWO
from tests.web.chromium import PHONE
from tests.web.tablet import IN_A_HURRY

GAMES = ("lion-king", "hunchback", "kingdomania")
OF_THE_BUTTONS = re.compile(
    r"\b(press\w*|(?<!green )tick|button|die picture|pulsa\w*|pulse|el visto|botón)\b|(?-i:\b[BC]\b)", re.IGNORECASE
)
BY_A_LABEL = re.compile(r"\b([Tt]ap|[Tt]oca) (Undo|Next|Done|Spin|Play|That|Deshacer|Siguiente|\w+ name|\w+ nombre)\b")
ENGLISH = re.compile(r"\b(the|your|tap|and|with|is|of|turn|spin)\b", re.IGNORECASE)
OF_THE_CARDBOARD = re.compile(r"(^|[.!] )(Move|Put|Mix|Stand|Now use|Now bring|Show|Who has)\b|flip up|take a Shoe")
REFEREED = [line for line in TWO.splitlines() if not line.startswith(("game", "players")) and line.strip()]


def words_of(view):
    tiles = [*view["tiles"], *view["standIns"]]
    choices = view["list"]["choices"] if view["list"] else []
    ask = view["list"]["title"] if view["list"] else view["ask"]
    return [ask, view["news"], view["remark"], view["standing"], *choices, *(tile["label"] for tile in tiles)]


def any_tap(sent, chance):
    view, spots = sent.view, sent.glance().spots
    assert spots or view["state"]["over"], f"a dead page: {view['ask']}"
    rare = [tile for tile in view["tiles"] if tile["size"] == "rare"]
    luck = chance.random()
    if luck < 0.75 and spots:
        chance.choice(spots).touch()
    elif luck < 0.8 and rare and not view["question"]:
        tile = chance.choice(rare)
        sent.send("move", move=tile["move"])
    elif luck < 0.84:
        path = []
        while choices := sent.send("fix", path=path).get("choices"):
            path.append(chance.randrange(len(choices)))
    else:
        sent.send(chance.choice(("undo", "undo", "redo", "hint", "again", "pause")))
    sent.bench.loop.advance(chance.choices((2, 7, 200), (12, 4, 1))[0] if view["way"] != "rig" else 2)


def settings_of(game):
    pieces = [piece.name for piece in find_game(game).controls.pieces if not piece.printed]
    modes = ([], REFEREED) if game == "kingdomania" else ([],)
    boxes = [("box", lost) for lost in dict.fromkeys([(), *zip(pieces), tuple(pieces)])]
    return [(game, lines, *box) for lines in modes for box in (*boxes, ("no-box", ()), ("rig", ()))]


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize(
    ("game", "lines", "way", "lost"),
    [each for game in GAMES for each in settings_of(game)],
    ids=lambda value: "referee" if value == REFEREED else value if isinstance(value, str) else "+".join(value),
)
def test_the_page_always_has_words_for_what_it_shows_and_something_to_tap(open_sent, game, lines, way, lost, language):
    chance = random.Random(f"{game}{way}{lost}{language}")
    settings_path().write_text(f'language = "{language}"')
    save_missing_pieces(find_game(game), lost)
    sent = open_sent()
    players = ["Ada", "Ben", "Cy", "Dot"][: 2 if lines else chance.randint(2, 4)]
    sent.start(game, players, way, lines=lines, spinner=chance.choice(("own", "own", "companion")))
    for _ in range(60):
        any_tap(sent, chance)
        view = sent.view
        for words in [*words_of(view), *(sent.heard.said[-1:])]:
            assert way == "rig" or not OF_THE_BUTTONS.search(words), words
            assert not BY_A_LABEL.search(words), words
            assert language == "en" or not ENGLISH.search(words), words
            assert way != "no-box" or game == "kingdomania" or not OF_THE_CARDBOARD.search(words), words
        if way == "no-box" and game != "kingdomania":
            is_undoing = view["state"]["over"] or view["ask"].startswith(("Take back", "¿Quito"))
            is_back = re.match(r"Is \w+ back|¿Ha vuelto", view["ask"])
            assert view["question"] in (None, "pause") or is_undoing or is_back
            assert view["state"].get("steps", 0) is not None
            assert view["state"].get("quasimodo", True)
    assert past.story(sent.page_api.match(1), language)["players"] == tuple(players)
    assert sent.heard.warnings == []


MONKEY = """async ([seed, taps]) => {
    const next = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    const tick = () => new Promise((done) => setTimeout(done, 4));
    const found = new Set();
    for (let tap = 0; tap < taps; tap++) {
        const area = document.querySelector("dialog[open]") ?? document;
        const within = next() < 0.8 && area.querySelector(".talk") ? ":is(.talk, .drawing) " : "";
        const all = [...area.querySelectorAll(`${within}:is(button, summary, [role=button])`)].filter((node) =>
            node.checkVisibility() && !node.matches(":disabled, [data-key^=language], [data-key=backup], .sounds *"));
        if (all.length === 0 && !within) found.add(`nothing to tap: ${document.body.innerText}`);
        const node = all[Math.floor(next() * all.length)];
        node?.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
        do await tick(); while (window.waiting);
        await tick();
        const keys = document.body.innerText.match(/\\b(web|art|tile|label|story)\\.[a-z.-]+|undefined|NaN/g);
        keys?.forEach((key) => found.add(key));
        if (!document.querySelector(".table")) break;
    }
    return [...found];
}"""


@pytest.mark.parametrize(("way", "language"), [("box", "es"), ("no-box", "en"), ("rig", "es")])
def test_a_browser_takes_any_taps_with_no_error_and_no_missing_phrase(serve, open_page, way, language):
    settings_path().write_text(f'language = "{language}"')
    served = serve("reference")
    phone = open_page(served, PHONE, script=IN_A_HURRY)
    for seed, (game, lines) in enumerate([*((game, []) for game in GAMES), ("kingdomania", REFEREED)], 1):
        save_missing_pieces(find_game(game), [piece.name for piece in find_game(game).controls.pieces][: seed % 3])
        if (view := served.view()).get("lesson"):
            served.tap("lesson", sitting=view["sitting"], step=view["lesson"]["step"], go="away")
        board = "sample" if way == "no-box" else "own"
        served.tap("start", game=game, players=["Ada", "Ben"], rules=[], board=board, way=way, lines=lines)
        phone.catch_up()
        assert phone.page.evaluate(MONKEY, [seed * 7919, 40]) == []
    assert served.heard.warnings == []
