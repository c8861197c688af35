"""Records written leg by leg, and a home in which one family plays game after game."""

from dataclasses import replace

from companion.games import find_game
from companion.simulation.bench import Bench, Listener
from companion.station.board_lesson import Lesson
from companion.station.starting import NewGame, start_game
from companion.store.boards import find_board, saved_board_path
from companion.store.record import new_header
from companion.store.rigs import load_rig
from hw.gestures import perform
from tests.gesture import hold_together

LION_KING = find_game("lion-king")
SPINNER = '[spinner]\nwedges = ["1", "2", "mufasa", "3", "4", "2"]\n'
HEADER = ["game lion-king", "players Ada, Ben", "holder Ada"]
GRAVEYARD = ["holder Ada", *["skull hit"] * 3]
JUNGLE = ["holder Ada", *["bug hit"] * 3]
POND = ["holder Ada", "spin number", "dial mufasa"]
BATTLE = ["holder Ada", "launch scar"]


def turns(story):
    """`3 nala, 2 blank?, number stop`. A word that ends in `?` was assumed, and one in `!` came from the board."""
    moves = []
    for turn in filter(None, story.split(", ")):
        count, found = turn.split()
        verb = "dial" if found.rstrip("?!") in ("mufasa", "other") else "landed"
        moves += [_marked("spin", count), _marked(verb, found.replace("stop", "challenge"))]
        moves += ["trade someone"] if found.startswith("nala") else []
    return moves


def _marked(verb, word):
    return f"{verb} {word.rstrip('?!')}" + {"?": "  # assumed", "!": "  # board"}.get(word[-1], "")


def to_the_pond():
    return [*turns("number? stop"), *GRAVEYARD, *turns("number? stop"), *JUNGLE, *turns("number? stop"), "holder Ada"]


def save(text, game=LION_KING):
    path = saved_board_path(game)
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


class Home(Listener):
    """A simulated rig that stays switched on, with the owner's board and one journal."""

    def __init__(self, rig="reference", journal=None, **spinner):
        rig = load_rig(rig)
        self.bench = Bench(replace(rig, lights=None, spinner=replace(rig.spinner, **spinner)), journal=journal)
        self.station = self.bench.station
        super().__init__()
        self.closing = []
        self.station.add_output(self)

    def press(self, *buttons):
        for button in buttons:
            self.wait(2)
            perform(self.bench.loop, self.bench.hands.press(button))

    def agree(self):
        hold_together(self.bench)

    def spin(self, degrees):
        self.wait(4)
        perform(self.bench.loop, self.bench.hands.flick(degrees))

    def wait(self, seconds):
        self.bench.loop.advance(seconds)

    def teach(self, game=LION_KING, **options):
        lesson = Lesson(self.station, game, self.closing.append, **options)
        self.station.attend(lesson)
        return lesson

    def sit_down(self, board=None):
        new = NewGame(LION_KING, new_header(LION_KING, ["Ada", "Ben"]), find_board(LION_KING, board))
        start_game(self.station, new)

    def begin(self, *moves, board=None):
        self.sit_down(board)
        self.play("holder Ada", *moves)

    def play(self, *moves):
        """Leaves out an answer that the board has given already."""
        for move in moves:
            if move.split("#")[0].strip() != self.head.text or self.head.source != "board":
                self.station.activity.type(move)

    def finish(self):
        while not self.head.is_over:
            self.play(LION_KING.rules.write(LION_KING.hurry(self.head)))

    def games(self, *stories, **options):
        for story in stories:
            self.begin(*turns(story), **options)

    def next_board(self):
        """What a new game knows."""
        self.begin()
        return self.head.board

    @property
    def head(self):
        return self.station.activity.match.head

    @property
    def instruction(self):
        return self.station.book.say_all(self.station.display.ask)
