"""When the Glitches and Bolt may speak, and what Bolt can say of each child's game."""

from types import MappingProxyType

from companion.games.kingdomania.rules import Either
from companion.games.kingdomania.stages import WON
from companion.kit import Cast, Phrase, Ply, feats_of, reported


class KingdomaniaCast(Cast[Either, None]):
    hushed = ("levels", "build", "roll", "glitch")
    alike = MappingProxyType({"news.patch-home": "news.first-patch", "news.freed-item": "news.freed"})

    def feats(self, head: Ply[Either, None], seat: int) -> list[Phrase]:
        news = {self.alike.get(line.key, line.key) for ply in reported(head, seat) for line in ply.news}
        return feats_of(
            patched=news & {"news.patched", "news.won"},
            patch="news.first-patch" in news,
            freed="news.freed" in news,
            shooed="news.pushed-glitch" in news,
            power="news.power" in news,
            safe="news.safe" in news,
            won=head.state.outcome == WON,
            team=True,
            played=True,
        )
