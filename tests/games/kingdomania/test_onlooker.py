"""The referee against a second, plainly written reading of the rules, on every move that could be typed."""

import random
from itertools import product

import pytest

from benchmarks.hints import follows_hints, random_levels
from companion.engine.moves import Move, Refusal
from companion.engine.ply import Board, Ply
from companion.games import find_game
from companion.games.kingdomania.referee import options


class Onlooker:
    def __init__(self, lines):
        self.levels, self.tiles, self.links, self.bonus, self.at, self.team, self.cage = [], {}, set(), {}, {}, {}, {}
        self.tokens = {"patch": [], "glitch": []}
        for verb, *words in lines:
            if verb == "level":
                self.levels.append(words[0])
            elif verb == "tile":
                self.tiles[words[0]] = (self.levels[-1], int(words[1]), words[2:])
                for kind in self.tokens.keys() & words[2:]:
                    self.tokens[kind].append(words[0])
            elif verb == "link":
                self.links |= {tuple(words), tuple(words[::-1])}
            else:
                name = words[1] if words[0] == "item" else words[0]
                self.at[name] = self.find(self.levels[-1], "nexus" if verb == "character" else "lock")
                if words[0] != "item":
                    self.bonus[name] = dict(word.split("+") for word in words[1:])
                if verb == "character":
                    self.team[name] = self.levels[-1]
                else:
                    self.cage[self.at[name]] = name
        self.level, self.acted, self.spent, self.patched = self.levels[0], [], set(), set()
        self.plugged = dict.fromkeys(self.levels, 0)
        self.queue, self.is_ending, self.outcome = [], False, None

    def find(self, level, word):
        return next(name for name, (its, _, words) in self.tiles.items() if its == level and word in words)

    def far(self, tile):
        ring, steps = {self.find(self.tiles[tile][0], "nexus")}, 0
        while tile not in ring:
            ring, steps = {b for a, b in self.links if a in ring}, steps + 1
        return steps

    def is_open(self, tile):
        return "warp" in self.tiles[tile][2] and tile not in self.cage

    def is_step(self, a, b):
        return (a, b) in self.links or (self.is_open(a) and self.is_open(b))

    def movable(self, level):
        here = [tile for tile in self.tokens["glitch"] if self.tiles[tile][0] == level]
        return [tile for tile in here if self.far(tile) and level not in self.patched]

    def allows(self, verb, words):
        if self.queue or verb == "glitch":
            if not self.queue or verb != "glitch":
                return False
            own = [tile for kind, tile in self.queue if kind == "tile"]
            may = own or self.movable(self.queue[0][1])
            return words[0] in may and words in self.links and self.far(words[1]) == self.far(words[0]) - 1
        if verb == "roll":
            return True
        name, here = words[0], self.at[words[0]]
        if verb == "power" and (name in self.spent or not words[1:]):
            return name in self.team and name not in self.spent
        if self.team.get(name) != self.level or self.acted.count(name) == 2:
            return False
        if name in self.acted and self.acted[-1] != name:
            return False
        if verb == "move":
            to = words[1]
            return to != here and any(
                self.is_step(here, by) and (by == to or self.is_step(by, to)) for by in self.tiles
            )
        if verb == "push":
            is_there = here in self.tokens[words[1]] and self.tiles[here][0] not in self.patched
            return is_there and (here, words[2]) in self.links
        if verb == "throw":
            item, to = words[1:]
            is_held = item not in self.bonus and item not in self.cage.values() and self.at[item] == here
            return is_held and self.is_open(to) and self.tiles[to][0] != self.tiles[here][0]
        return verb == "power" or here in self.cage

    def play(self, verb, words):
        if verb in ("move", "push", "unlock", "throw") or words[1:] == ("action",):
            self.acted.append(words[0])
        if verb in ("move", "throw"):
            self.at[words[-2]] = words[-1]
        elif verb == "power":
            self.spent.add(words[0])
        elif verb == "glitch":
            self.queue.remove(("tile", words[0]) if ("tile", words[0]) in self.queue else self.queue[0])
            self.shift("glitch", *words)
        elif words[-1] == "glitch":
            self.queue = [("tile", tile) for tile in self.movable(self.level)]
            self.queue += [("level", level) for level in self.levels if level != self.level and self.movable(level)]
        elif verb != "roll":
            self.attempt(verb, *words)
        self.is_ending |= verb == "roll"
        if self.is_ending and not self.queue:
            self.check()

    def shift(self, kind, source, dest):
        self.tokens[kind].remove(source)
        self.tokens[kind].append(dest)

    def attempt(self, verb, name, *words):
        here = self.at[name]
        _, number, symbols = self.tiles[here]
        bonus = max([0, *(int(n) for symbol, n in self.bonus[name].items() if symbol in symbols)])
        if words[-1] == "success" or int(words[-1]) + bonus >= number:
            if verb == "push":
                self.shift(words[0], here, words[1])
            elif (freed := self.cage.pop(here)) in self.bonus:
                self.team[freed] = self.level

    def check(self):
        self.level = level = self.levels[(self.levels.index(self.level) + 1) % len(self.levels)]
        self.acted, self.is_ending, nexus = [], False, self.find(level, "nexus")
        if self.tokens["patch"].count(nexus) == 2:
            self.patched.add(level)
        if len(self.patched) == len(self.levels):
            self.outcome = "won"
            return
        self.spent = {name for name in self.spent if self.at[name] != nexus}
        while level not in self.patched and nexus in self.tokens["glitch"]:
            self.tokens["glitch"].remove(nexus)
            self.plugged[level] += 1
        self.outcome = "lost" if self.plugged[level] == 2 else None

    def facts(self):
        return {
            "asks": None if self.outcome else "glitch" if self.queue else "action",
            "level": None if self.outcome else self.level,
            "figures": self.at,
            "patches": sorted(self.tokens["patch"]),
            "glitches": sorted(self.tokens["glitch"]),
            "plugged": self.plugged,
            "patched": sorted(self.patched),
            "spent": sorted(self.spent),
            "outcome": self.outcome,
        }

    def typeable(self):
        yield from (Move("glitch", pair) for pair in product(set(self.tokens["glitch"]), self.tiles))
        yield Move("roll", ("0",))
        for name in self.at:
            yield from (Move("power", (name,)), Move("power", (name, "action")), Move("unlock", (name, "0")))
            for tile in self.tiles if self.team.get(name) == self.level else list(self.tiles)[::9]:
                yield Move("move", (name, tile))
                yield from (Move("push", (name, kind, tile, "0")) for kind in self.tokens)
                yield from (Move("throw", (name, item, tile)) for item in self.at if item not in self.bonus)


def is_accepted(head, move):
    try:
        head.play(move)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("seed", range(8))
def test_the_referee_and_an_onlooker_agree(seed):
    chance = random.Random(seed)
    header = random_levels(1 + seed % 4, chance)
    lines = [line.words for line in header.setup]
    owner = {line[1]: line[2] for line in lines if line[0] == "level"}
    head, onlooker = Ply.first(find_game("kingdomania").rules, Board(), header), Onlooker(lines)
    while not head.is_over and head.depth < 150:
        assert head.facts()["actor"] == owner[onlooker.level]
        if chance.random() < 0.15:
            for move in onlooker.typeable():
                assert is_accepted(head, move) == onlooker.allows(*move) == (move in head.prompt.options), move
        move = chance.choice(head.prompt.options) if chance.random() < 0.2 else follows_hints(head.state, chance)
        if move in options.plans(head.state) and move.verb in options.ROLLED:
            move = options.with_face(move, chance.choice([*"0123456789", "success", "glitch"]))
        assert onlooker.allows(*move)
        head = head.play(move)
        onlooker.play(*move)
        facts = {key: sorted(value) if isinstance(value, list) else value for key, value in head.facts().items()}
        assert onlooker.facts().items() <= facts.items()
