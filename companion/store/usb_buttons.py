"""`usb-buttons.toml`: which key of which USB device is which button, as the family taught it."""

import json
import re
from pathlib import Path

from companion.base import folders
from companion.base.errors import quoted
from companion.base.own_files import read_own_toml, write_own
from companion.base.toml import Section
from hw.events import BUTTONS, FACE_KEYS
from hw.usb.keys import Device, Key, KeyMap

VERSION = 1
_NAMES = (*BUTTONS, *FACE_KEYS)
_CODE = re.compile(r"key [0-9]{1,3}|axis [0-9]{1,2} (low|high)")
_ID = re.compile(r"[0-9a-f]{4}:[0-9a-f]{4}")


def keys_path() -> Path:
    return folders.config_dir() / "usb-buttons.toml"


def load_keys() -> KeyMap:
    """Empty if nothing has been taught."""
    return read_own_toml(keys_path(), _read)


def _read(file: Section) -> KeyMap:
    file.check_version(VERSION)
    file.allow("version", *_NAMES)
    keys: dict[str, Key] = {}
    for button in filter(file.__contains__, _NAMES):
        key = _key(file.table(button))
        if twin := next((name for name, other in keys.items() if other == key), None):
            raise file.error(button, f"it is the same key as {twin}. Give each button a key of its own")
        keys[button] = key
    return keys


def save_keys(keys: KeyMap) -> None:
    lines = ["# Learnt by voice. Delete this file to teach the buttons again.", f"version = {VERSION}"]
    for button in filter(keys.__contains__, _NAMES):
        device, code = keys[button]
        values = {"press": code, **device._asdict()}
        lines += ["", f"[{button}]", *(f"{name} = {_string(value)}" for name, value in values.items())]
    write_own(keys_path(), "\n".join([*lines, ""]))


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _key(section: Section) -> Key:
    section.allow("press", *Device._fields)
    code, usb_id = (" ".join(section.text(name).casefold().split()) for name in ("press", "id"))
    if not _CODE.fullmatch(code):
        raise section.error("press", f'{quoted(code)} should be like "key 288", "axis 0 low" or "axis 0 high"')
    if not _ID.fullmatch(usb_id):
        raise section.error("id", f'{quoted(usb_id)} should be a vendor and a product, like "0079:0006"')
    return Key(Device(usb_id, " ".join(section.text("name").split()), section.text("port", "")), code)
