import json

import pytest

from companion.base.errors import BadInput
from companion.web.requests import Asked

READINGS = {
    "one line of text": (Asked.text, (), " Zoë\n", "Zoë", [3, "a\nb", "a\0"]),
    "a list, each one line": (Asked.texts, (), ["Ada "], ["Ada"], ["Ada", [3], ["a\nb"]]),
    "true or false": (Asked.flag, (), False, False, [0, "yes"]),
    "a number from 0 to 360": (Asked.number, (0, 360), 3, 3, [True, -1, float("nan"), 10**400]),
    "a whole number from 0 to 10": (Asked.integer, (0, 10), 10, 10, [True, 3.0, 11, "3"]),
    "a list of whole numbers from 0 to 10": (Asked.integers, (0, 10), [1], [1], [1, [11], [False]]),
    "an object": (Asked.table, (), {"a": 1}, {"a": 1}, [[]]),
}


@pytest.mark.parametrize("wanted", READINGS)
def test_a_value_is_read_or_refused_with_what_would_be_accepted(wanted):
    read, limits, good, result, bad = READINGS[wanted]
    assert read(Asked(json.dumps({"key": good}).encode()), "key", *limits) == result
    for value in (*bad, None, "\ud800"):
        with pytest.raises(BadInput, match=f"^key: it should be {wanted}"):
            read(Asked(json.dumps({"key": value}).encode()), "key", *limits)
