"""The prover against an oracle that tries every leg there is."""

import random
import re
import tomllib
from functools import cache
from itertools import product

import pytest

from companion.base.errors import BadInput
from companion.games.lion_king import notation
from companion.store.proofs import proved_board
from tests.learning.stories import HEADER, turns

LONGEST = 9


def can_walk(leg, story, top_spin):
    places = {0}
    for count, found in story:
        counts = (
            range(LONGEST + 2) if count[-1] == "?" else range(1, top_spin + 1) if count == "number" else [int(count)]
        )
        places = {min(place + step, len(leg) + 1) for place in places for step in counts}
        if found[-1] not in "?!":
            places = {place for place in places if ("start", *leg, "stop")[place] == found}
    return bool(places)


@cache
def every_leg():
    return [leg for length in range(LONGEST + 1) for leg in product(("blank", "nala"), repeat=length)]


def fitting(stories, top_spin):
    return [leg for leg in every_leg() if all(can_walk(leg, story, top_spin) for story in stories)]


def common_to(legs):
    shortest = min(map(len, legs))
    spaces = [kinds[0] if len(set(kinds)) == 1 else "?" for kinds in zip(*legs, strict=False)]
    if all(len(leg) == shortest for leg in legs):
        return spaces
    while spaces[-1:] == ["?"]:
        spaces.pop()
    return [*spaces, "..."]


def tell(chance, leg, top_spin, most_turns):
    """A walk along the leg, with some of it hidden, and now and then a lie."""
    place, story = 0, []
    while place <= len(leg) and len(story) < most_turns:
        count = chance.randint(1, min(top_spin, 4))
        place += count
        found = leg[place - 1] if place <= len(leg) else "stop"
        if found != "stop" and chance.random() < 0.25:
            found = chance.choice(("blank", "nala"))
        spin = chance.choices((str(count), "number", "number?"), (6, 3, 1))[0]
        story.append((spin, found + chance.choices(("", "?", "!"), (10, 1, 1))[0]))
    return story


def is_within_the_oracles_reach(stories, top_spin):
    reaches = [sum(1 if "?" in n else top_spin if n == "number" else int(n) for n, _ in story) for story in stories]
    is_loose = [any("?" in count for count, _ in story) for story in stories]
    ends = [
        r for r, loose, story in zip(reaches, is_loose, stories, strict=True) if story[-1][1] == "stop" and not loose
    ]
    loose = sum(reach for reach, loose in zip(reaches, is_loose, strict=True) if loose)
    return min(ends) <= LONGEST + 1 if ends else max(reaches) + loose < LONGEST


def check(seed, top_spin, folder):
    """Returns what kind of case it was."""
    chance, stories = random.Random(seed), []
    while not stories or not is_within_the_oracles_reach(stories, top_spin):
        leg = chance.choices(("blank", "nala"), k=chance.randint(0, 6))
        stories = [tell(chance, leg, top_spin, chance.choice((2, 9, 9))) for _ in range(chance.randint(1, 5))]
    landings = {}
    for number, story in enumerate(stories):
        lines = HEADER + turns(", ".join(map(" ".join, story)))
        (folder / f"{number}.txt").write_text("\n".join(lines))
        landings[number] = [line for line, text in enumerate(lines, 1) if text.startswith("landed")]
    paths, legs = [folder / f"{number}.txt" for number in landings], fitting(stories, top_spin)
    if legs:
        assert tomllib.loads(proved_board(paths))["path"]["graveyard"] == common_to(legs), stories
        return "open" if "..." in common_to(legs) else "whole"
    with pytest.raises(BadInput) as refusal:
        proved_board(paths)
    named = {(int(number), int(line)) for number, line in re.findall(r"(\d+)\.txt, line (\d+)", str(refusal.value))}
    only_those = [
        [(n, found if (number, line) in named else "blank?") for (n, found), line in zip(story, lines, strict=True)]
        for story, (number, lines) in zip(stories, landings.items(), strict=True)
    ]
    assert len(named) >= 2
    assert not fitting(only_those, top_spin), stories
    return "refused"


@pytest.mark.parametrize("top_spin", [9, 2])
def test_it_prints_just_what_is_common_to_every_leg_that_fits(top_spin, tmp_path, monkeypatch):
    # With spins of at most 2, walks that never reach the stop are short enough for the oracle too.
    monkeypatch.setattr(notation, "NUMBERS", notation.NUMBERS[:top_spin])
    assert {check(seed, top_spin, tmp_path) for seed in range(70)} == {"open", "whole", "refused"}
