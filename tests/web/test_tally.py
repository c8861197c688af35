from playwright.sync_api import expect

from companion.store.boards import SAMPLE
from tests.web.chromium import PHONE

GAME = "game hunchback\nplayers Ada, <b>Ben\n"


def finish(served, winner, board=None, game=GAME):
    served.start(game, board)
    served.play(f"crown {winner}", "spin colour", "landed finish")
    while not served.state["over"]:
        served.play(served.state["options"][0])
    served.do(served.station.home.come_back)


def test_a_colour_or_an_animal_is_no_child_in_any_language(served):
    for players in ("Ada, Blue", "Ada, Rojo, Panda"):
        finish(served, "Ada", game=f"game hunchback\nplayers {players}\n")
    assert served.ask("/page/past").json["tally"]["games"] == {"hunchback": [{"name": "Ada", "played": 2, "won": 2}]}


def test_home_shows_each_childs_games_and_wins_but_not_the_samples(served, open_page):
    tablet = open_page(served, PHONE)
    tablet.shows("Past games")
    expect(tablet.page.get_by_text("Our tally")).to_have_count(0)
    for board in (None, None, SAMPLE):
        finish(served, "Ada", board)
    scores = tablet.page.get_by_role("list", name="The Hunchback of Notre-Dame").get_by_role("listitem")
    expect(scores).to_have_text(["<b>Ben2 games", "Ada2 wins2 games"])
    tablet.check_access()
