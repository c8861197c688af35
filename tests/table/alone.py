"""One child with the real sample board. What the friend does, and what to press for it, she has only from the words."""

import random
import re

from companion.engine.moves import move
from companion.engine.ply import Ply
from companion.games import find_game
from companion.station.pace import BREATH_SECONDS, WORDS_A_SECOND
from companion.store.boards import SAMPLE, find_board
from companion.store.record import new_header
from tests.support import reply

COLOURS = {"red": "seat1", "blue": "seat2", "green": "seat3", "yellow": "seat4"}
NAME = "Ada"
_PLACES = ("graveyard", "jungle", "pond", "battle")


class Child:
    def __init__(self, table, seed, spinner):
        game = find_game(table.game)
        self.table, self.spinner, self.chance = table, spinner, random.Random(seed)
        self.friend = table.players[1]
        self.true = Ply.first(game.rules, find_board(game, SAMPLE).read(game), new_header(game, table.players))
        self.lately, self.ever, self._heard = "", "", 0
        """The words since her last press, and all of them."""

    def play(self):
        while self.listen().endswith("Then press the tick."):
            self.press("ok")
        while not self.true.is_over:
            if self.true.prompt.asks not in ("landed", "cathedral"):
                self.wait(self.chance.uniform(1, 4))
            if self.true.prompt.asks == "spin":
                self.take_its_word()
            getattr(self, self.true.prompt.asks)()
        for _ in range(15):
            self.wait(2)
            self.say_what_it_was()
        return self.true.rules.outcome(self.true.state)

    def say_what_it_was(self):
        if named := re.search(r"For the Crown, press (\w+)", self.table.instruction):
            self.press(COLOURS.get(named[1], NAME) if self.true.text.endswith("crown") else "ok")

    def take_its_word(self):
        """For whose go it is, where it can see her spins."""
        for _ in range(5):
            if self.spinner == "unsensed" or self.table.lit_seat == self.actor:
                return
            self.wait(2)
        if self.table.lit_seat:
            self.make("fix", "turn", self.table.lit_seat)

    def listen(self):
        while words := " ".join(self.table.said[self._heard :]):
            self._heard, self.lately, self.ever = len(self.table.said), f"{self.lately} {words}", f"{self.ever} {words}"
            self.table.wait(len(words.split()) / WORDS_A_SECOND + BREATH_SECONDS + 0.1)
            if self.table.question:
                break
        return self.lately

    def wait(self, seconds):
        self.listen()
        self.table.wait(seconds)
        while self.listen() and (question := self.table.question):
            self.lately = ""
            reply(self.table, question, winner=self.true.facts()["winner"], turn=self.actor, **self.facts(question))

    def press(self, button):
        self.lately = ""
        self.table.press(button)
        return self.listen()

    def obey(self, pattern, button=None):
        """Wait to hear these words, and press the colour that they name."""
        for _ in range(40):
            if not self.table.question and (found := re.search(pattern, self.table.instruction)):
                return self.press(button or COLOURS[found[1]])
            self.wait(2)
        raise AssertionError(f"nobody said {pattern}: {self.ever[-600:]}")

    def report(self, button, taught, told="(?!)"):
        """Unless the voice has `told` it already."""
        is_told = re.search(told, self.lately)
        self.wait(2)
        if not (is_told or re.search(told, self.lately)) and re.search(taught, self.ever):
            self.press(button)

    def make(self, *words):
        self.true = self.true.play(move(*words))

    @property
    def actor(self):
        return self.true.facts()["actor"]

    def deal(self, verb):
        self.make(verb, holder := self.chance.choice(self.table.players))
        self.obey(r"has (?:Mufasa|the Crown), press (\w+)", NAME if holder == NAME else None)

    def face(self, said):
        """Her own spin, or the friend's. `said` finds a stand-in's in the words."""
        if self.actor == self.friend or re.search(f"{NAME}, press (your button )?to spin", self.ever):
            words = self.obey(r"press (red|blue|green|yellow)") if self.actor == self.friend else self.press(NAME)
            return re.search(said, words)[1].casefold().replace("one", "1")
        face = self.chance.choice(self.true.board.wheel.wedges)
        self.lately = ""
        if self.spinner == "sensed":
            self.table.spin(face)
            self.listen()
        return face


class LionKingChild(Child):
    def facts(self, question):
        state, facts = self.true.state, self.true.facts()
        place = f"{'to-' * (state.phase == 'path')}{_PLACES[state.challenges_won]}"
        did = {"mufasa": "spin mufasa", "shield": "dial mufasa"}.get(question["of"], "skull hit")
        last = next((ply.parent.state.player for ply in self.true.backwards() if ply.text == did), None)
        return {"place": "over" if self.true.is_over else place, "shields": facts["shields"], "last": last}

    def holder(self):
        self.deal("holder")

    def spin(self):
        is_on_path = self.true.state.phase == "path"
        self.make("spin", face := self.face(r"(?i)(\d|\bone\b|Mufasa)"))
        if face == "mufasa" and is_on_path:
            self.report("a", "For Mufasa", "Mufasa")
        elif face != "mufasa":
            self.true = self.true.play(landed := self.true.board.expected(self.true))
            if not is_on_path:
                self.table.turn_dial(int(face))
            button, told = {"nala": ("b", "Nala!"), "mufasa": ("a", "last shield")}.get(
                landed.words[0], ("c", "Simba is at|Scar's battle!")
            )
            if landed.words[0] not in ("blank", "other"):
                self.report(button, "picture", told)

    def trade(self):
        self.make("trade", "someone")

    def skull(self):
        self.try_for("skull", "beats a hyena", 0.5)

    def bug(self):
        self.try_for("bug", "lands a bug", 0.3)

    def try_for(self, verb, said, odds):
        if self.actor == self.friend:
            self.obey(r"press (red|blue|green|yellow)")
            words = self.lately
            self.make(verb, "hit" if said in words else "miss")
        else:
            is_hit = self.chance.random() < odds
            self.make(verb, "hit" if is_hit else "miss")
            if is_hit:
                self.press(NAME)

    def launch(self):
        if self.actor == self.friend:
            words = self.obey(r"press (red|blue|green|yellow)")
            self.make(
                "launch", "scar" if "knocks Scar" in words else "boulder" if "hits a boulder" in words else "miss"
            )
        elif self.chance.random() > 0.35:
            self.make("launch", "miss")
        elif self.chance.randrange(self.true.state.boulders):
            self.make("launch", "boulder")
            self.report("c", "press the big rock")
        else:
            self.make("launch", "scar")
            self.press(NAME)


class HunchbackChild(Child):
    def facts(self, question):
        facts, marks = self.true.facts(), self.true.state.marks
        place = "over" if self.true.is_over else "roof-end" if marks.finish else "street"
        return {"place": place, "crown": facts["crown"], "last": self.true.state.player if marks.finish else None}

    def crown(self):
        self.deal("crown")

    def spin(self):
        face = self.face(r"(?i)(?:It's |spins |^ )(\w+)!")
        if face.isdigit():
            # That many spaces on is a space of some colour, and the next of that colour is near enough.
            face = self.chance.choice(self.true.board.colours)
        self.make("spin", face)

    def landed(self):
        self.true = self.true.play(made := self.true.board.expected(self.true))
        if made.verb == "flip":
            self.report("a", "Flip up a scene", r"[Ff]lip scene")
        elif made.words == ("finish",):
            self.report("c", "press the flag", "at the top")

    def cathedral(self):
        self.true = self.true.play(made := self.true.board.expected(self.true))
        if made.words == ("yes",):
            self.report("b", "press its door", "Open the Cathedral")

    def pick(self):
        state, picker = self.true.state, self.actor
        other = 1 - state.actor
        if not state.tokens[other]:
            return self.make("pick", "nobody")
        is_crown = state.holder == other and not self.chance.randrange(state.tokens[other])
        self.make("pick", state.players[other], "crown" if is_crown else "shoe")
        if "For the Crown" in self.table.instruction:
            self.say_what_it_was()
        elif is_crown and not state.marks.finish and "takes the Crown" not in self.lately:
            named = re.findall(r"(?:gets the Crown|is the Crown), press (\w+)", self.ever)
            self.press(COLOURS.get(named[-1], NAME) if picker == self.friend and named else NAME)
        if self.true.state.is_inside != state.is_inside:
            self.report("b", "press its door", "Open the Cathedral")
        return None


CHILDREN = {"lion-king": LionKingChild, "hunchback": HunchbackChild}
