"""The owner's `settings.toml`."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from companion.base import folders
from companion.base.errors import BadInput
from companion.base.phrasebook import ENGLISH, check_language
from companion.base.toml import edit_toml, read_toml

VERSION = 1
MAX_VOLUME = 10


class Voice(StrEnum):
    AUTO = "auto"
    PIPER = "piper"
    ESPEAK = "espeak"
    NONE = "none"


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


def settings_path() -> Path:
    return folders.config_dir() / "settings.toml"


def load_settings() -> Settings:
    if not settings_path().exists():
        return Settings()
    file, usual = read_toml(settings_path()), Settings()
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
    )


def save_settings(before: Settings, after: Settings) -> None:
    """Write only what differs, so that the owner's comments and other keys stay as they are."""
    edit_toml(settings_path(), {key: value for key, value in vars(after).items() if value != vars(before)[key]})
