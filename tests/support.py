import json
import re
from pathlib import Path

import pytest

from companion.base.phrasebook import open_phrasebook

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "tests" / "examples"


def expected(name):
    return [json.loads(line) for line in (EXAMPLES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def assert_state(state, wanted):
    for key, value in wanted.items():
        if key == "mufasa":
            assert state[key] == pytest.approx(value, abs=1e-6)
        elif key in ("patches", "glitches", "patched", "spent"):
            assert sorted(state[key]) == sorted(value), key
        else:
            assert state[key] == value, key


def set_up(table):
    """Tick through the steps of laying the game out, and give all that was said."""
    while table.instruction.endswith("Then press the tick."):
        table.press("ok")
    return " ".join(table.said)


def turns(table, count, face=None):
    """Plain turns on a sensed spinner, at a child's pace."""
    for _ in range(count):
        table.wait(5)
        table.spin(face)


def reply(table, question, **truth):
    """A fact that is each child's own is given as a dict."""
    value = truth[question["fact"]]
    value = value[question["of"]] if isinstance(value, dict) else value
    if question["form"] == "yes-no":
        table.press(question["yes" if value in question["values"] else "no"])
    elif question["form"] == "who":
        table.press(value or question["nobody"])
    else:
        table.press(*[question["tap"]] * value, question["done"])


def answer(table, **truth):
    """Answer each question that follows, from these facts."""
    for _ in range(10):
        if table.question:
            reply(table, table.question, **truth)


def hear_out(table):
    """The last speech and its later parts."""
    first = len(table.said) - 1
    table.wait(25)
    return " ".join(table.said[first:])


def cast_lines(table, role=("villain.", "friend.")):
    """The speeches of the villain and the friend, or of one of them."""
    wordings = open_phrasebook(table.game).wordings
    texts = [text for key, texts in wordings.items() if key.startswith(role) for text in texts]
    starts = re.compile("|".join(".+".join(map(re.escape, re.split(r"\{\w+\}", text))) for text in texts))
    return [speech for speech in table.said if starts.match(speech)]


def narrated(table):
    cast = cast_lines(table)
    return [speech for speech in table.said if speech not in cast]
