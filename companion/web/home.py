"""Home: the games on the shelf, and a new one as the page asks for it."""

from collections.abc import Container, Sequence
from typing import Any

from companion.base import folders
from companion.base.errors import BadInput, quoted
from companion.base.phrase import Phrase, phrase
from companion.base.phrasebook import ENGLISH, Phrasebook, open_phrasebook
from companion.engine.dice.rules import DiceRules
from companion.engine.game import Game
from companion.engine.moves import Header
from companion.engine.names import check_name, read_players
from companion.games import find_game
from companion.outputs.events import Display
from companion.station.board_lesson import teachable_parts
from companion.station.box_check import box_contents
from companion.station.starting import NewGame
from companion.station.station import Activity, Home
from companion.store.boards import NONE, SAMPLE, BoardFile, add_to_board, playable_board
from companion.store.match import Match
from companion.store.record import Record, check_rule, seated, write_header
from companion.store.settings import load_settings
from companion.web.requests import Asked, Declined
from hw.events import SPINNER

_OWN = "own"


class PageHome(Home):
    """It waits for a browser to choose a game."""

    def come_back(self, *words: Phrase, finished: Match | None = None) -> None:
        station, ask = self.station, (phrase("web.home.ask"),)
        if words:
            # They may be in the phrases of what is being left.
            words = (phrase("text", text=station.book.say_all(words)),)
        station.attend(Activity(station))
        station.announce(Display(ask), (*words, *ask), interrupts=bool(words))


def shelf(names: Sequence[str], language: str, served: Container[str]) -> list[dict[str, Any]]:
    """A game that cannot be loaded is listed with the reason, and the others can still be played."""
    games = []
    for name in names:
        try:
            games.append(_game(find_game(name), open_phrasebook(name, language), served))
        except BadInput as error:
            games.append({"name": name, "title": name, "problem": str(error)})
    return games


def _game(game: Game, book: Phrasebook, served: Container[str]) -> dict[str, Any]:
    from companion.outputs.printing import printable_sets
    from companion.outputs.printing.shapes import SMALLEST

    try:
        pieces, box_problem = box_contents(game, book), None
    except BadInput as error:
        pieces, box_problem = [], str(error)
    return {
        "name": game.name,
        "title": book.said("title", game.name),
        "blurb": book.said("blurb", ""),
        "hasArt": (folders.shipped() / "art" / f"{game.name}.svg").is_file(),
        "hasScene": f"/games/{game.name}" in served,
        "isDice": isinstance(game.rules, DiceRules),
        "hasSpinner": any(piece["name"] == SPINNER and not piece["missing"] for piece in pieces),
        "canTeach": bool(teachable_parts(game)),
        "seats": [game.seats[0], game.seats[-1]],
        "friend": book.say(phrase("cast.friend")) if game.cast.takes_a_seat else None,
        "rules": [
            {
                "name": rule,
                "title": book.said(f"rule.{rule}.title", rule),
                "values": [{"value": value, "label": book.said(f"rule.{rule}.{value}", value)} for value in values],
            }
            for rule, values in game.rules.house_rules.items()
        ],
        "boards": [board for choice in (_OWN, NONE, SAMPLE) if (board := _board(game, choice, book.language))],
        "pieces": pieces,
        "sheets": [
            {"name": name, "title": book.say(sheet.title), "size": sheet.size}
            | {"smallest": SMALLEST, "largest": sheet.shape.largest}
            for name, sheet in printable_sets(game).items()
        ],
        "boxProblem": box_problem,
    }


def _find(game: Game, choice: str, language: str = ENGLISH) -> BoardFile:
    """A sample that has words of its own may come in the page's language."""
    translated = folders.shipped() / "boards" / f"{game.name}-sample.{language}.toml"
    if choice == SAMPLE and translated.exists():
        choice = str(translated)
    return playable_board(game, None if choice == _OWN else choice)


def _board(game: Game, choice: str, language: str = ENGLISH) -> dict[str, Any] | None:
    try:
        file = _find(game, choice, language)
        read = file.read(game)
        board = {"choice": choice, "layout": read.layout(), "isTaught": bool(file.text), "hasWheel": bool(read.wheel)}
    except BadInput as error:
        return {"choice": choice, "problem": str(error)} if choice == _OWN else None
    return board if file.text or choice != SAMPLE else None


def asked_game(asked: Asked) -> Game:
    return find_game(asked.text("game"))


def keep(asked: Asked) -> dict[str, Any]:
    """Add what was typed into a scene's editor to the owner's board, and give that board as it then is."""
    game = asked_game(asked)
    table, replace = asked.word("table", game.board.keys), "replace" in asked and asked.flag("replace")
    entry = None if replace and asked.is_null("entry") else asked.table("entry")
    if not add_to_board(game, table, asked.text("name"), entry, replace=replace):
        raise Declined(phrase("web.new.kept-already"))
    return {"board": _board(game, _OWN)}


def on_todays_board(match: Match) -> NewGame:
    """A game's board never changes, so it goes on as a copy."""
    moves = tuple((ply.text, ply.source) for ply in match.head.backwards())[::-1]
    return NewGame(match.game, match.head.header, _find(match.game, _OWN), moves, buttons=match.buttons)


def new_game(asked: Asked) -> NewGame:
    """Raises `BadInput`, or `Refusal` for names that cannot be."""
    game = asked_game(asked)
    players = read_players(", ".join(check_name(name) for name in asked.texts("players")), game.seats)
    header = Header(game.name, players, dict(check_rule(game, tuple(rule.split())) for rule in asked.texts("rules")))
    header = seated(game, header, language := load_settings().language)
    # Never a path: a browser may not choose which of this machine's files are read.
    board = _find(game, asked.word("board", (_OWN, NONE, SAMPLE)), language)
    lines = asked.texts("lines")
    for line in lines:
        if line.partition(" ")[0].casefold() not in game.rules.setup_verbs:
            raise BadInput(f"lines: {quoted(line)} is not a set-up line of {game.name}")
    if not lines:
        return NewGame(game, header, board)
    return NewGame.from_record(Record(write_header(header) + "\n".join(lines), "the set-up"), board)
