"""A family with Kingdomania's guide, who get nothing from the companion but its page.

They go by the tiles' words, skip some taps, tap some twice, and answer a question by looking at the cardboard.
"""

_MOST_TAPS = 600


class Kingdomaniacs:
    """They share one level, with the guide. Their cardboard is only how many Patches and Glitches are on its Nexus."""

    game = "kingdomania"
    patches = glitches = 0

    def __init__(self, screen, chance):
        self.screen, self.chance = screen, chance
        self.taps = self.skipped = 0

    def skips(self):
        is_skipped = self.chance.random() < 0.25
        self.skipped += is_skipped
        return is_skipped

    def touch(self, spot):
        assert spot, f"nothing fits on {self.screen.glance()}"
        self.taps += 1
        assert self.taps < _MOST_TAPS, "they are going round in circles"
        self.screen.tap(spot, twice=self.chance.random() < 0.3)

    def look(self):
        """At the page, once they have answered whatever it asks."""
        while (seen := self.screen.glance()).find("Yes"):
            self.touch(seen.find("Yes" if self.is_so(seen.ask) else "No"))
        return seen

    def report(self, label):
        """False if there is no such tile."""
        if spot := self.look().find(label):
            self.touch(spot)
        return bool(spot)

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
        while (seen := self.look()).spots and not self.screen.state["over"]:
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
        if "missing" in ask:
            return self.patches < 2
        return (self.patches if "Patch" in ask else self.glitches) > ("both" in ask)
