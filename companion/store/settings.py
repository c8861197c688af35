"""The owner's `settings.toml`."""

from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from companion.base import folders
from companion.base.errors import BadInput
from companion.base.own_files import edit_own_toml, last_good, read_own_toml
from companion.base.phrasebook import ENGLISH, check_language
from companion.base.toml import Section, parse_toml

VERSION = 1
MAX_VOLUME = 10
MAX_IDLE_MINUTES = 1440
_MAX_LINES = 100


class Voice(StrEnum):
    AUTO = "auto"
    PIPER = "piper"
    ESPEAK = "espeak"
    NONE = "none"


class Spinner(StrEnum):
    """Whose spinner the family plays with."""

    UNSET = "unset"
    OWN = "own"
    COMPANION = "companion"


@dataclass(frozen=True)
class Settings:
    rig: str | None = None
    volume: int = 7
    talk_less: bool = False
    hints: bool = True
    language: str = ENGLISH
    voice: Voice = Voice.AUTO
    piper_model: str = ""
    music: bool = True
    spinner: Spinner = Spinner.UNSET
    loudest: int = MAX_VOLUME
    idle_minutes: int = 30
    """Left alone for this long, the installed box switches off. 0: never."""

    def __post_init__(self) -> None:
        # Here, so that no way of setting the volume can get past the ceiling.
        object.__setattr__(self, "volume", min(self.volume, self.loudest))


def settings_path() -> Path:
    return folders.config_dir() / "settings.toml"


def load_settings() -> Settings:
    return read_own_toml(settings_path(), _read, _sound_lines)


def last_good_settings() -> Settings:
    """As the service last knew them."""
    with suppress(BadInput):
        return _read(parse_toml(last_good(settings_path()), ""))
    return Settings()


def _read(file: Section) -> Settings:
    usual = Settings()
    file.check_version(VERSION)
    file.allow("version", *vars(usual))
    language = file.text("language", usual.language).casefold()
    try:
        check_language(language)
    except BadInput as error:
        raise file.error("language", str(error)) from error
    return Settings(
        rig=file.text("rig", "") or None,
        volume=file.integer("volume", 0, MAX_VOLUME, usual.volume),
        talk_less=file.flag("talk_less", usual.talk_less),
        hints=file.flag("hints", usual.hints),
        language=language,
        voice=file.choice("voice", Voice, usual.voice),
        piper_model=file.text("piper_model", usual.piper_model),
        music=file.flag("music", usual.music),
        spinner=file.choice("spinner", Spinner, usual.spinner),
        loudest=file.integer("loudest", 1, MAX_VOLUME, usual.loudest),
        idle_minutes=file.integer("idle_minutes", 0, MAX_IDLE_MINUTES, usual.idle_minutes),
    )


def _sound_lines(text: str) -> str:
    """One bad line is no reason to forget the rig and the language."""
    kept = ""
    for line in text.splitlines()[:_MAX_LINES]:
        with suppress(BadInput):
            _read(parse_toml(f"{kept}{line}\n", ""))
            kept += f"{line}\n"
    return kept


def save_settings(before: Settings, after: Settings) -> None:
    """Write only what differs, so that the owner's comments and other keys stay as they are."""
    if changes := {key: value for key, value in vars(after).items() if value != vars(before)[key]}:
        # The service mends a file that has gone bad since it started.
        load_settings()
        edit_own_toml(settings_path(), changes, _read)
