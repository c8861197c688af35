import tomllib

import pytest

from companion.base.errors import BadInput
from companion.base.toml import edited, parse_toml

CLEAN = '[lights]\ndriver = "spi"\ncount = 30\nbrightness = 0.5\nreversed = true\nbuttons = ["a", "ok"]\n'


def read(text):
    lights = parse_toml(text, "rig.toml").table("lights")
    lights.allow("driver", "count", "brightness", "reversed", "buttons")
    return (
        lights.word("driver", ("spi", "pwm")),
        lights.integer("count", 1, 100),
        lights.number("brightness", 0, 1),
        lights.flag("reversed", False),
        lights.words("buttons", ("a", "b", "ok")),
    )


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.upper(),
        CLEAN.title(),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace('"spi"', "\u201cspi\u201d"),
        CLEAN.replace('"spi"', "\u2018 SPI \u2019"),
        CLEAN.replace('"spi"', "\xab\xa0spi\xa0\xbb"),
        CLEAN.replace("0.5", "0,5"),
        CLEAN.replace("0.5", '"0,5"'),
        CLEAN.replace("30", '"30"'),
        CLEAN.replace("30", "30.0"),
        CLEAN.replace("true", '"yes"'),
        CLEAN.replace("true", "1"),
    ],
)
def test_toml_as_people_type_it(text):
    assert read(text) == ("spi", 30, 0.5, True, ("a", "ok"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("30", "300", 'lights.count: "300" should be a whole number from 1 to 100'),
        ("30", "2.5", "should be a whole number"),
        ("30", '"1,000"', '"1,000" should be a whole number'),
        ("30", "nan", "should be a whole number"),
        ("30", "true", "should be a whole number"),
        ("30", "0x" + "f" * 5000, "lights.count: that number should be"),
        ("30", "9" * 5000, "thousands of digits"),
        ("30", "[0x" + "f" * 5000 + "]", "lights.count: a list should be"),
        ('"spi"', "0x" + "f" * 5000, "lights.driver: that number is too big"),
        ('"spi"', "spi", 'line 2, "driver = spi": Invalid value'),
        ('"ok"]', '"ok"', "line 6"),
        ('"ok"', '"d"', '"d" (item 2) is not one of: a, b, ok'),
        ("count", "cuont", "lights.cuont: there is no such key. The keys here are: driver, count"),
        ("count = 30", "", "lights.count: it is missing"),
        ("count = 30", "count = 30\nCount = 31", "it is given twice"),
        ("[lights]", "lights = 3", "it should be a table"),
        ("30", "[" * 5000, "nested too deeply"),
        ("count", "a." * 5000 + "a", "line 3: a key is over the limit of 20 dotted parts"),
        ("lights", '"a" . ' * 5000 + "a", "line 1: a key is over the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named(old, new, message):
    with pytest.raises(BadInput, match=r"^rig\.toml") as raised:
        read(CLEAN.replace(old, new))
    assert message in str(raised.value)


def test_an_accented_name_needs_no_quotes():
    file = parse_toml('[characters.Zoë]\nbonuses.corazón = 2\npower = "Año = 1"', "mine.toml")
    zoe = file.table("characters").table("Zoë")
    assert (zoe.table("bonuses").integer("corazón", 0, 9), zoe.text("power")) == (2, "Año = 1")


def test_curly_quotes_inside_good_text_are_kept():
    assert parse_toml('say = "\u201cHi\u201d... it\u2019s me"', "file").text("say") == "\u201cHi\u201d... it\u2019s me"


def test_a_newer_version_is_refused():
    with pytest.raises(BadInput, match="version: 2 is from a newer companion"):
        parse_toml("version = 2", "file").check_version(1)


def test_a_wide_range_is_spelt_out():
    with pytest.raises(BadInput, match=r"from 1 to 1000000$"):
        parse_toml("version = 0", "file").check_version(1)


def test_editing_keeps_comments_and_the_owners_spelling():
    text = "# Mine.\n[Pond]\nTabs = 10  # counted twice\nold = 1\n"
    changed = edited(text, "file", {"pond": {"tabs": 12, "old": None}})
    assert changed == "# Mine.\n[Pond]\nTabs = 12  # counted twice\n"


@pytest.mark.parametrize("text", ['spinner = { kind = "x" }', 'spinner.kind = "x"', '[spinner]\nkind = "x"'])
def test_a_table_can_be_added_however_its_parent_is_written(text):
    changed = edited(text, "file", {"spinner": {"games": {"mine": {"zero": 9.5}}}})
    assert tomllib.loads(changed) == {"spinner": {"kind": "x", "games": {"mine": {"zero": 9.5}}}}
