"""Families with their own cardboard, who get nothing from the companion but its page.

The cardboard is a true game on the made-up sample board. They go by the tiles' words and names, skip some taps,
tap some twice, and answer a question by looking at the cardboard.
"""

import re

from companion.engine.moves import Header, move
from companion.engine.ply import Ply
from companion.games import find_game
from companion.store.boards import find_board

_MOST_TAPS = 600


class Family:
    game = ""
    counts = ()

    def __init__(self, screen, players, chance, *, skips=0.25, doubles=0.3):
        game = find_game(self.game)
        self.screen, self.players, self.chance = screen, players, chance
        self.true = Ply.first(game.rules, find_board(game, "sample").read(game), Header(self.game, tuple(players)))
        self.taps = self.skipped = self.questions = 0
        self._skips, self._doubles = skips, doubles

    def facts(self):
        return {key: self.true.facts()[key] for key in self.counts}

    def do(self, verb, *words):
        """On the cardboard. Returns what follows there by itself."""
        before = self.true.play(move(verb, *words))
        self.true = before.settle()
        return [ply.text for ply in self.true.since(before)]

    def skips(self):
        is_skipped = self.chance.random() < self._skips
        self.skipped += is_skipped
        return is_skipped

    def touch(self, spot):
        assert spot, f"nothing fits on {self.screen.glance()}"
        self.taps += 1
        assert self.taps < _MOST_TAPS, "they are going round in circles"
        self.screen.tap(spot, twice=spot.label != "One more" and self.chance.random() < self._doubles)

    def look(self):
        """At the page, once they have answered whatever it asks."""
        while True:
            seen = self.screen.glance()
            if spot := seen.find("Next"):
                assert "tap Next" in seen.ask
                self.touch(spot)
            elif seen.find("Yes"):
                self.questions += 1
                self.touch(seen.find("Yes" if self.is_so(seen.ask) else "No"))
            elif spot := seen.find("One more"):
                self.questions += 1
                for _ in range(self.count(seen.ask, spot.whose)):
                    self.touch(self.screen.glance().find("One more"))
                self.touch(self.screen.glance().find("That's all"))
            elif spot := self.answer(seen):
                self.touch(spot)
            else:
                return seen

    def report(self, label, whose=None):
        """Tap the tile that has this child's colour, after their own name if need be. False if there is none."""
        seen = self.look()
        if not seen.find(label, whose) and whose and (tab := seen.find(whose, is_tab=True)):
            self.touch(tab)
            seen = self.screen.glance()
        if spot := seen.find(label, whose):
            self.touch(spot)
        return bool(spot)

    def named(self, ask):
        return next(player for player in self.players if player in ask)

    def is_so(self, ask):
        raise AssertionError(f"they cannot tell: {ask}")

    def count(self, ask, whose):
        raise AssertionError(f"they cannot count: {ask}")

    def answer(self, seen):
        return None


class LionKings(Family):
    game = "lion-king"
    counts = ("winner", "shields")
    _STOPS = ("Graveyard", "Jungle", "Pond", "Scar")
    _TRIES = ("skull", "beat a hyena"), ("bug", "hit a leaf")
    _ALL_DONE = ("The hyenas are all gone", "Every leaf has a bug")

    holder = partner = finder = lander = None

    def play(self):
        while not self.true.is_over:
            state, asks = self.true.state, self.true.prompt.asks
            if asks == "holder":
                self.holder = self.chance.choices(self.players, state.tracker.odds())[0]
                self.do("holder", self.holder)
                if state.phase == "start":
                    self.look()
            elif asks == "launch":
                self._shoot(state)
            elif asks == "spin":
                self._spin(state.player, is_on_path=state.phase == "path")
            else:
                is_hit = self.chance.random() < 0.5
                self._keep_up()
                self.do(asks, "hit" if is_hit else "miss")
                if is_hit and not self.skips():
                    self.report(f"{state.player} {dict(self._TRIES)[asks]}")
        self.look()

    def _spin(self, player, *, is_on_path):
        self._keep_up()
        face = self.chance.choice(self.true.board.wheel.wedges)
        led_to = self.do("spin", face)
        if "landed nala" in led_to:
            self.partner = self.chance.choice([other for other in self.players if other != player])
            self.do("trade", self.partner)
        self.lander, self.finder = player, player if "dial mufasa" in led_to else self.finder
        if self.true.prompt.asks == "holder":
            self.holder = None
        if not self.skips() and (is_on_path or face != "mufasa"):
            self.report(face, player)
            if "landed nala" not in led_to and "swap" in (seen := self.screen.glance()).ask:
                self.touch(seen.find("Plain space"))
            elif "landed nala" in led_to and "swap" not in self.screen.glance().ask:
                self.report("Nala", player)
        elif "landed nala" in led_to and not self.skips():
            self.report("Nala", player)

    def _shoot(self, state):
        self._keep_up()
        hits = self.chance.random() < 0.4
        fell = "miss" if not hits else "scar" if self.chance.randrange(state.boulders) == 0 else "boulder"
        self.do("launch", fell)
        if fell == "scar":
            assert self.report("Scar!")
        elif fell == "boulder" and not self.skips():
            self.report("A boulder")

    def _place(self):
        """Each leg and then its stop, counted from 0."""
        state = self.true.state
        return 2 * state.challenges_won + (state.phase not in ("start", "path"))

    def _keep_up(self):
        """The page says where it thinks Simba is, and they see that he has gone further."""
        while True:
            standing = self.look().standing
            leg = next(place for place, stop in enumerate(self._STOPS) if stop in standing)
            if (place := 2 * leg + ("on his way" not in standing)) >= self._place():
                return
            if place % 2 == 0:
                assert self.report("The battle" if leg == 3 else "Big rock", self.lander)
            else:
                assert self.report("Mufasa!", self.finder) if leg == 2 else self.report(self._ALL_DONE[leg])

    def is_so(self, ask):
        for leg, words in enumerate(("hyenas gone", "leaf have its bug", "window shown Mufasa")):
            if words in ask:
                return self._place() > 2 * leg + 1
        leg = next(place for place, stop in enumerate(self._STOPS) if stop in ask)
        return (self._place() > 2 * leg) == bool(re.search("got to", ask))

    def count(self, ask, whose):
        assert "shields" in ask
        return self.true.facts()["shields"][whose]

    def answer(self, seen):
        if "Who knocked Scar down" in seen.ask:
            return seen.find(self.true.facts()["winner"])
        if re.search("Who has Mufasa|If you have him", seen.ask):
            return seen.find(self.holder or self.players[0])
        if "swap a token" in seen.ask:
            return seen.find(self.partner or "") or next(spot for spot in seen.spots if spot.label in self.players)
        return None


class Hunchbacks(Family):
    game = "hunchback"
    counts = ("winner", "crown")
    picked = None

    def play(self):
        self.do("crown", self.chance.choice(self.players))
        while not self.true.is_over:
            self.look()
            player, colour = self.true.state.player, self.chance.choice(self.true.board.wheel.wedges)
            self._turn(player, colour, self.do("spin", colour))
        self.look()

    def _turn(self, player, colour, led_to):
        is_told = not self.skips() and self.report(colour, player)
        for _ in range(led_to.count("flip")):
            if not self.skips():
                self.report("A scene went up", player)
        if "landed finish" in led_to:
            self.look()
            self._pick(player)
            assert self.screen.state["over"] or self.report("The last space", player) or self.screen.state["over"]
        elif self.true.prompt.asks == "pick":
            led_to += self._pick(player)
            if not self.skips():
                self.report("A star", player)
                self.look()
        elif not is_told and not self.skips():
            self.report("A plain space", player)
        if "cathedral yes" in led_to and not self.skips():
            self.report("At the Cathedral", player)

    def _pick(self, player):
        state = self.true.state
        self.picked = None
        if self.true.is_over:
            return []
        givers = [seat for seat, count in enumerate(state.tokens) if count and seat != state.actor]
        if not givers:
            return self.do("pick", "nobody")
        giver = state.holder if state.holder in givers else self.chance.choice(givers)
        is_crown = giver == state.holder and self.chance.randrange(state.tokens[giver]) == 0
        self.picked = (player, "the Crown" if is_crown else f"a Shoe from {self.players[giver]}")
        return self.do("pick", self.players[giver], "crown" if is_crown else "shoe")

    def is_so(self, ask):
        if "very last space" in ask:
            return self.true.is_over
        assert "Crown" in ask, ask
        return (self.true.state.crowned == self.named(ask)) != ("taken" in ask)

    def answer(self, seen):
        if re.search("Who has the Crown|If you have the Crown", seen.ask):
            return seen.find(self.true.state.crowned)
        if not re.search("pick a token|last pick", seen.ask):
            return None
        player, token = self.picked or (None, "")
        tiles = [spot for spot in seen.spots if token and spot.label.casefold().startswith(token.casefold())]
        shoe = next((spot for spot in seen.spots if "Shoe" in spot.label), None)
        return tiles[0] if tiles and seen.ask.startswith(player) else seen.find("No pick") or shoe


class Kingdomaniacs(Family):
    """They share one level, with the guide. Their cardboard is only how many Patches and Glitches are on its Nexus."""

    game = "kingdomania"
    patches = glitches = 0

    def facts(self):
        outcome = "won" if self.patches == 2 else "lost" if self.glitches == 2 else None
        return {"outcome": outcome, "home": {"1": self.patches}}

    def play(self):
        assert self.report("One level")
        while "Done" in (seen := self.look()).ask:
            self.touch(seen.find("Done"))
        is_creeping = False
        while True:
            # Patches count first, so a Glitch that comes with the second one is too late.
            self.glitches += is_creeping and self.patches < 2
            if self.facts()["outcome"] or not self.skips():
                self._check()
            if self.facts()["outcome"]:
                return
            if self.chance.random() < 0.3:
                self.patches += 1
                if not self.skips():
                    self.report("Patch on the Nexus")
            is_creeping = self.chance.random() < 0.3
            for label in ("Actions done", "Rolled a Glitch" if is_creeping else "No Glitch"):
                if not self.skips():
                    self.report(label)

    def _check(self):
        """The page says what it has counted, and they tap whatever else they can see."""
        while (seen := self.look()).spots:
            if "on the Nexus?" not in seen.ask:
                self.touch(seen.find("Actions done") or seen.find("No Glitch"))
            elif self.patches > ("one Patch" in seen.ask):
                self.touch(seen.find("Patch on the Nexus"))
            elif self.glitches > ("one Glitch" in seen.ask):
                self.touch(seen.find("Glitch on the Nexus"))
            else:
                self.touch(seen.find("Nothing new"))
                return

    def is_so(self, ask):
        count = self.patches if "Patch" in ask else self.glitches
        return "actions done" in ask or count > ("both" in ask)
