"""The guide's state and moves. It counts only what it is told, and so never infers an ending."""

from typing import NamedTuple

from companion.games.kingdomania.parts import GLITCH, MAX_LEVELS, PAIR, PATCH, TOKENS, read_face
from companion.games.kingdomania.refusals import Why
from companion.games.kingdomania.stages import LOST, WON, Stage, stage_after
from companion.kit import Move, Phrase, Prompt, Reason, Refusal, Step, Words, find_player, first_present, move, phrase

BUILD_STEPS = 4
LEVELS_IN_A_BOX = 2
NEXT = move("next")
ROLL_GLITCH = move("roll", GLITCH)
NEXUS_PATCH = move("nexus", PATCH)
NEXUS_GLITCH = move("nexus", GLITCH)
_LEVEL_NAMES = tuple(str(level) for level in range(1, MAX_LEVELS + 1))
_REFEREES_VERBS = ("move", "unlock", "push", "throw", "power", "glitch")


class Tally(NamedTuple):
    players: tuple[str, ...]
    stage: Stage
    home: tuple[int, ...]
    """How many Patches are on each level's Nexus."""
    plugged: tuple[int, ...]
    built: int = 0
    """How many steps of building are done."""
    level: int = 0
    seat: int = 0
    away: frozenset[int] = frozenset()
    turns: int = 0
    """How many are over."""

    @classmethod
    def first(cls, players: tuple[str, ...]) -> "Tally":
        counts = (0,) * min(len(players), LEVELS_IN_A_BOX)
        return cls(players, stage_after(Stage.START, "no level lines", None), counts, counts)

    @property
    def is_built(self) -> bool:
        return self.built == BUILD_STEPS

    @property
    def is_shared(self) -> bool:
        """With fewer levels than players nobody owns one, and the turn goes round the table."""
        return len(self.home) < len(self.players)

    @property
    def is_patched(self) -> bool:
        return self.home[self.level] == PAIR

    @property
    def unpatched(self) -> list[int]:
        return [level for level, home in enumerate(self.home) if home < PAIR]

    @property
    def is_quick(self) -> bool:
        """Once they have had a turn each, a turn is called whole, and one press ends it."""
        return self.turns >= len(self.players)

    @property
    def outcome(self) -> str | None:
        if min(self.home) == PAIR:
            return WON
        return LOST if PAIR in self.plugged else None

    @property
    def actor(self) -> int:
        return first_present(self.seat, len(self.players), self.away)

    @property
    def player(self) -> str:
        return self.players[self.actor]

    def patch_report(self, level: int) -> Move:
        return NEXUS_PATCH if level == self.level else move("nexus", PATCH, level + 1)

    def owner(self, level: int) -> str | None:
        return None if self.is_shared else self.players[level % len(self.players)]

    def level_name(self, level: int) -> Phrase:
        if len(self.home) == 1:
            return phrase("guide.the-level")
        if len(self.home) == len(self.players):
            return phrase("guide.players-level", player=self.players[level])
        return phrase("level-name", name=level + 1)


def read_move(tally: Tally, words: Words) -> Move:
    levels = _LEVEL_NAMES[: len(tally.home)]
    match [word.casefold() for word in words]:
        case ["next"]:
            return NEXT
        case ["levels", count] if count in _LEVEL_NAMES:
            return move("levels", count)
        case ["roll", face]:
            return move("roll", read_face(face))
        case ["nexus", token] if token in TOKENS:
            return move("nexus", token)
        case ["nexus", "patch", level] if level in levels:
            return move("nexus", PATCH, level)
        case ["fix", "turn", level] if level in levels:
            return move("fix", "turn", level)
        case ["fix", "turn", level, _, *_] if level in levels and tally.is_shared:
            return move("fix", "turn", level, find_player(tally.players, words[3:]))
        case ["fix", "patches" | "plugged" as what, level, "0" | "1" | "2" as count] if level in levels:
            return move("fix", what, level, count)
    raise Refusal(Why.NEEDS_LEVELS if words[0].casefold() in _REFEREES_VERBS else Reason.UNKNOWN_MOVE)


def prompt_of(tally: Tally) -> Prompt:
    options: tuple[Move, ...]
    match tally.stage:
        case Stage.OVER:
            return Prompt(None)
        case Stage.LEVELS:
            options = tuple(move("levels", count) for count in _LEVEL_NAMES)
            return Prompt(tally.stage.asks, None, options, move("levels", len(tally.home)))
        case Stage.BUILD:
            return Prompt(tally.stage.asks, None, (NEXT,), NEXT)
        case Stage.CHECK:
            options = (NEXT,) if tally.is_patched else (NEXT, NEXUS_PATCH, NEXUS_GLITCH)
        case _:
            levels = tally.unpatched if tally.is_patched else [tally.level]
            options = (NEXT, ROLL_GLITCH, *map(tally.patch_report, levels))
    return Prompt(tally.stage.asks, tally.actor, options, NEXT)


def play(tally: Tally, move: Move) -> Step[Tally]:
    trigger = f"{move.verb} {move.words[0]}" if move.verb in ("nexus", "fix") else move.verb
    trigger = "fix count" if trigger in ("fix patches", "fix plugged") else trigger
    stage_after(tally.stage, trigger, tally)
    after, news = _MOVES[move.verb](tally, move)
    return Step(after._replace(stage=stage_after(tally.stage, trigger, after)), news)


def _levels(tally: Tally, move: Move) -> Step[Tally]:
    counts = (0,) * int(move.words[0])
    is_one_each = len(counts) == len(tally.players) > 1
    news = phrase("guide.levels-each") if is_one_each else phrase("guide.levels", count=len(counts))
    return Step(tally._replace(home=counts, plugged=counts), (news,))


def _next(tally: Tally, move: Move) -> Step[Tally]:
    if tally.stage is Stage.BUILD:
        return Step(tally._replace(built=tally.built + 1))
    return _roll(tally, move) if tally.stage is Stage.ROLL else Step(tally)


def _next_turn(tally: Tally) -> Tally:
    level = (tally.level + 1) % len(tally.home)
    seat = (tally.actor + 1 if tally.is_shared else level) % len(tally.players)
    return tally._replace(level=level, seat=seat, turns=tally.turns + 1)


def _roll(tally: Tally, move: Move) -> Step[Tally]:
    news = []
    if move == ROLL_GLITCH:
        news.append(phrase("news.glitch"))
        if not tally.is_patched:
            count = PAIR - tally.plugged[tally.level]
            news.append(phrase("guide.own-glitches", count=count, level=tally.level_name(tally.level)))
        if others := tuple(tally.level_name(level) for level in tally.unpatched if level != tally.level):
            news.append(phrase("guide.other-glitches", count=len(others), levels=others))
    elif tally.stage is Stage.ROLL:
        news.append(phrase("news.safe"))
    return Step(_next_turn(tally) if tally.stage is Stage.ROLL else tally, tuple(news))


def _nexus(tally: Tally, move: Move) -> Step[Tally]:
    level = int(move.words[1]) - 1 if move.words[1:] else tally.level
    name = tally.level_name(level)
    if tally.home[level] == PAIR:
        raise Refusal(Why.LEVEL_PATCHED, level=name)
    if move == NEXUS_GLITCH:
        tally = tally._replace(plugged=_with(tally.plugged, level, tally.plugged[level] + 1))
        return Step(tally, (phrase("news.lost") if tally.outcome else phrase("news.plugged", level=name),))
    tally = tally._replace(home=_with(tally.home, level, tally.home[level] + 1))
    key = "news.won" if tally.outcome else "news.patched" if tally.home[level] == PAIR else "news.first-patch"
    return Step(tally, (phrase(key, level=name, player=tally.player),))


def _fix(tally: Tally, move: Move) -> Step[Tally]:
    what, number, *rest = move.words
    level = int(number) - 1
    if what == "turn":
        seat = tally.players.index(rest[0]) if rest else tally.seat if tally.is_shared else level % len(tally.players)
        tally = tally._replace(level=level, seat=seat)
    elif what == "patches":
        tally = tally._replace(home=_with(tally.home, level, int(rest[0])))
    else:
        tally = tally._replace(plugged=_with(tally.plugged, level, int(rest[0])))
    if tally.outcome:
        raise Refusal(Why.NO_SUCH_COUNT)
    return Step(tally, (phrase("news.fixed"),))


def _with(counts: tuple[int, ...], level: int, count: int) -> tuple[int, ...]:
    return (*counts[:level], count, *counts[level + 1 :])


_MOVES = {"levels": _levels, "next": _next, "roll": _roll, "nexus": _nexus, "fix": _fix}


def facts(tally: Tally) -> dict[str, object]:
    names = _LEVEL_NAMES[: len(tally.home)]
    return {
        "mode": "guide",
        "level": None if tally.outcome else names[tally.level],
        "figures": {},
        "patches": [],
        "glitches": [],
        "home": dict(zip(names, tally.home, strict=True)),
        "plugged": dict(zip(names, tally.plugged, strict=True)),
        "patched": [name for name, home in zip(names, tally.home, strict=True) if home == PAIR],
        "spent": [],
        "outcome": tally.outcome,
        "build_step": tally.built + 1 if tally.stage is Stage.BUILD else None,
    }
