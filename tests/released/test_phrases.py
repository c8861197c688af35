"""A family's phrase files from any release still open, and are heard wherever their lines live on."""

import re
import shutil
from pathlib import Path

import pytest

from companion.base import folders, renamed
from companion.base.errors import BadInput
from companion.base.phrase import phrase
from companion.base.phrasebook import _lines, _shipped, open_phrasebook, shipped_english, unknown_phrases
from companion.base.toml import read_toml

RELEASED = [Path(__file__).parent / each for each in ("0.2.0/first-phrases", "0.3.0/second-phrases")]
GAMES = ["hunchback", "kingdomania", "lion-king"]
ADVICE = f"Say what has become of it in config/{renamed.FILE}, whose first lines show how"


def keys_in(folder, game):
    return [line.key for line in _lines(read_toml(folder / (f"{game}.toml" if game else "common/all.toml")))]


@pytest.mark.parametrize("folder", RELEASED, ids=lambda path: path.name)
@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("game", [None, *GAMES])
def test_every_key_opens_with_every_slot_and_is_heard_unless_its_line_has_gone(game, language, folder):
    todays = set(open_phrasebook(game).wordings)
    shutil.copytree(folder, folders.config_dir() / "phrases" / language)
    try:
        book = open_phrasebook(game, language)
    except BadInput as error:
        pytest.fail(f"A slot of a release has vanished. {ADVICE}.\n{error}", pytrace=False)
    if vanished := list(unknown_phrases(game, language)):
        pytest.fail(f"A key of a release has vanished. {ADVICE}.\n" + "\n".join(vanished), pytrace=False)
    for key in set(keys_in(folder, game)) & todays:
        assert book.wordings[key][0].startswith(f"<{key}>")


@pytest.mark.parametrize("game", [None, *GAMES])
def test_each_renaming_leads_from_a_released_key_to_todays_keys_and_slots(game):
    todays = [open_phrasebook(each).wordings for each in ([game] if game else GAMES)]
    table = read_toml(folders.shipped() / renamed.FILE).table(game or "common")
    released = [key for folder in RELEASED for key in keys_in(folder, game)]
    for old in table:
        assert any(f"{key}.".startswith(f"{old}.") for key in released), f"{old} was no key in this table"
        keys, slots = renamed.renaming(old, game)
        said = ""
        for new in keys:
            texts = [texts for book in todays for key, texts in book.items() if f"{key}.".startswith(f"{new}.")]
            assert texts, f"{old} is said to live on as {new}, which is no phrase"
            said += str(texts)
        assert set(slots.values()) <= {"", "count", *re.findall(r"\{(\w+)\}", said)}, f"{old} names no slot of today"


@pytest.fixture
def reworded(tmp_path, monkeypatch):
    """Opens a made-up game whose phrases have changed, with the owner's file from before."""
    shipped = tmp_path / "shipped"
    shutil.copytree(folders.shipped() / "phrases" / "en" / "common", shipped / "phrases" / "en" / "common")
    (shipped / "phrases" / "en" / "snap.toml").write_text(
        'title = "Snap"\ngo = "{name}, go."\ngo-again = "Again."\nwin = "{name} wins."\nleft = "{count} left."\n'
        'cards = { one = "A card.", other = "{count} cards." }\npile.top = "Top."'
    )
    (shipped / renamed.FILE).write_text(
        '[snap]\nturn = { to = ["go", "go-again"], slots = { player = "name" } }\nwin = { slots = { score = "" } }\n'
        'bored = []\nhand = "cards"\nremaining = "left"\nheap = "pile"'
    )
    monkeypatch.setattr(folders, "shipped", lambda: shipped)

    def open_with(text):
        path = folders.config_dir() / "phrases" / "en" / "snap.toml"
        path.parent.mkdir(parents=True)
        path.write_text(text)
        assert list(unknown_phrases("snap", "en")) == []
        return open_phrasebook("snap")

    def forget():
        renamed._entries.cache_clear()
        shipped_english.cache_clear()
        _shipped.cache_clear()

    forget()
    yield open_with
    forget()


@pytest.mark.parametrize(
    ("own", "key", "heard"),
    [
        ('turn = "Your go {player}!"', "go", "Your go Ada!"),
        ('turn = "Your go {player}!"', "go-again", "Your go!"),
        ('go = "New."\nturn = "Old."', "go", "New."),
        ('win = "Hooray {name} {score}!"', "win", "Hooray Ada!"),
        ('bored = "Yawn {anything}."', "go", "Ada, go."),
        ('hand = "Some cards."', "cards", "Some cards."),
        ('remaining = { one = "Last.", other = "{count} to go." }', "left", "2 to go."),
        ('heap.top = "Summit."', "pile.top", "Summit."),
    ],
)
def test_an_old_wording_is_heard_under_todays_key(reworded, own, key, heard):
    assert reworded(own).say(phrase(key, name="Ada", count=2)) == heard
