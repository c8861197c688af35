import pytest

from companion.base.errors import BadInput
from companion.base.phrase import phrase
from companion.base.phrasebook import _allowed_slots, _lines, open_phrasebook, title_of, unknown_phrases
from companion.base.toml import read_toml
from companion.games import game_names
from companion.store.settings import load_settings, settings_path
from tests.outputs.playing import own_file
from tests.support import ROOT

PHRASES = ROOT / "config" / "phrases"
ENGLISH_FILES = sorted(str(path.relative_to(PHRASES / "en")) for path in (PHRASES / "en").rglob("*.toml"))


def keys(path):
    return {line.key for line in _lines(read_toml(path))}


def write_own(companion_home, language, text):
    path = companion_home / "config" / "phrases" / language / "lion-king.toml"
    path.parent.mkdir(parents=True)
    path.write_text(text)


@pytest.mark.parametrize("name", ENGLISH_FILES)
def test_spanish_has_every_phrase_and_says_that_a_model_translated_it(name):
    assert keys(PHRASES / "es" / name) == keys(PHRASES / "en" / name)
    assert (PHRASES / "es" / name).read_text().startswith("# Model-translated")


@pytest.mark.parametrize("game", game_names())
def test_spanish_uses_no_slot_that_the_english_lacks(game):
    english, spanish = open_phrasebook(game), open_phrasebook(game, "es")
    assert [key for key in spanish.wordings if spanish.slots(key) - _allowed_slots(english.wordings, key)] == []


@pytest.mark.parametrize("game", game_names())
def test_a_whole_game_is_told_in_spanish(companion, game):
    settings_path().write_text('language = "es"')
    ran = companion("demo", game, "--fast", "--seed", 2)
    assert ran.status == 0
    assert ran.out.startswith("¡Vamos a jugar a")
    assert not {"the", "your", "press"} & set(ran.out.casefold().split())


def test_a_familys_own_language_falls_back_to_english(companion_home):
    write_own(companion_home, "cy", '[guess]\nsure = "Mae Mufasa gyda {player}."')
    book = open_phrasebook("lion-king", "cy")
    assert book.say(phrase("guess.sure", player="Ada")) == "Mae Mufasa gyda Ada."
    assert book.say(phrase("guess.anyone")) == "Mufasa could be with anyone."


def test_a_slot_that_does_not_exist_is_refused_by_key(companion_home):
    write_own(companion_home, "en", '[guess]\nsure = "{child} has him."')
    with pytest.raises(BadInput, match=r"guess\.sure: there is no \{child\}.*\{player\}"):
        open_phrasebook("lion-king")


def test_a_plural_may_be_one_wording_with_the_slots_that_the_plural_has(companion_home):
    write_own(companion_home, "en", 'ask.skull.more = "{count} to go."')
    write_own(companion_home, "cy", 'ask.skull.more = "{number} left."')
    assert open_phrasebook("lion-king").say(phrase("ask.skull.more", count=1)) == "1 to go."
    assert "to go" not in open_phrasebook("lion-king", "es").say(phrase("ask.skull.more", count=1))
    with pytest.raises(BadInput, match=r"skull\.more: there is no \{number\}.*\{count\}"):
        open_phrasebook("lion-king", "cy")


def test_a_misspelt_key_opens_and_gets_a_warning(companion_home):
    write_own(companion_home, "en", '[guess]\nshure = "{player} has him."\nanyone = "Who knows?"')
    assert open_phrasebook("lion-king").say(phrase("guess.anyone")) == "Who knows?"
    (warning,) = unknown_phrases("lion-king", "en")
    assert warning.endswith("guess.shure: there is no such phrase, so it is never said. Is it guess.sure?")


def test_a_name_with_braces_stays_a_name(open_table):
    table = open_table(players=("{player}", "{0}"))
    table.press("{player}")
    assert "{player}" in table.last_said


@pytest.mark.parametrize(
    ("line", "cause"), [('language = "xx"', "en, es"), ("volume = 11", "0 to 10"), ("volum = 1", "no such key")]
)
def test_a_bad_setting_is_refused_by_key(line, cause):
    settings_path().write_text(line)
    with pytest.raises(BadInput, match=cause):
        load_settings()


def test_a_familys_own_wording_wins_over_ours_for_a_screen(companion_home):
    write_own(companion_home, "en", '[ask]\nlanded = "Well? Press your button."')
    book = open_phrasebook("lion-king", "en", "screen")
    assert book.say(phrase("ask.landed")) == "Well? Tap your shape."
    assert "tap the frog" in book.say(phrase("ask.dial"))


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("file", ["en/hunchback.toml", "es/hunchback/ours.toml"])
def test_the_lobby_has_each_title_as_the_games_own_phrasebook_does(language, file):
    own_file(f"phrases/{file}", 'title = "Bells"')
    titles = [title_of(game, language) for game in game_names()]
    assert titles == [open_phrasebook(game, language).wordings["title"][0] for game in game_names()]
    assert ("Bells" in titles) == file.startswith(language)


def test_any_phrase_may_be_given_a_twin_for_the_screen_with_its_own_slots(companion_home):
    write_own(companion_home, "en", 'screen.guess.sure = "{player} it is."')
    write_own(companion_home, "cy", 'screen.guess.sure = "{child} it is."')
    assert open_phrasebook("lion-king", "en", "screen").say(phrase("guess.sure", player="Ada")) == "Ada it is."
    assert list(unknown_phrases("lion-king", "en")) == []
    with pytest.raises(BadInput, match=r"there is no \{child\}"):
        open_phrasebook("lion-king", "cy")
