"""The owner's files on a box with no screen: it comes up whatever has happened to them, and says what has."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from companion.base import folders
from companion.base.errors import BadInput
from companion.base.own_files import Mishap, damage_in, forgive, last_good, listed, read_own, set_aside, was_forgiven
from companion.base.phrasebook import open_phrasebook, unknown_phrases
from companion.base.toml import parse_toml
from companion.games import find_game, game_names
from companion.outputs.sound.pronunciation import read_sounds
from companion.outputs.sound.scores import read_scores
from companion.station.station import Station
from companion.store.boards import find_board
from companion.store.box import missing_pieces
from companion.store.names import known_names
from companion.store.rigs import STARTER, choose_rig, load_rig, read_rig, rig_path
from companion.store.settings import Settings, last_good_settings, load_settings, save_settings, settings_path
from hw.rig import Rig

_KINDS = {
    "settings.toml": "settings",
    "box.toml": "box",
    "names.toml": "names",
    "boards": "board",
    "rigs": "rig",
    "phrases": "phrase",
    "pronunciation": "pronunciation",
    "games": "game",
    "bookmark.toml": "bookmark",
    "browser.key": "key",
    "usb-buttons.toml": "buttons",
}
_MAC_TWIN = "._"


class Mishaps:
    """Holds what went wrong with the files until there is a station to say it."""

    def __init__(self) -> None:
        self.early: list[Mishap] = []
        self._station: Station | None = None

    def add(self, mishap: Mishap) -> None:
        if station := self._station:
            station.loop.post(partial(station.health, part_of(mishap), mishap.message))
        else:
            self.early.append(mishap)

    def tell(self, station: Station) -> None:
        self._station = station
        for mishap in self.early:
            self.add(mishap)


def part_of(mishap: Mishap) -> str:
    """The name of its fault at the station, which has a line for each under `trouble`."""
    # A folder that cannot be entered is one fault, however many files were looked for in it.
    closed = (folder for folder in mishap.path.parents if os.path.lexists(folder) and not os.access(folder, os.X_OK))
    path = next(closed, mishap.path)
    if path.name.startswith(_MAC_TWIN):
        return "stray-file"
    for root in (folders.config_dir(), folders.data_dir()):
        if mishap.path.is_relative_to(root):
            place = os.path.relpath(path, root).partition("/")[0]
            return f"{_KINDS.get(place, 'own')}-file"
    # Only a rig is read from anywhere else.
    return "rig-file"


def settings_and_rig(name: str | None, *, is_simulated: bool) -> tuple[Settings, Rig, bool]:
    """As `choose_rig`, while forgiving. Losing a file never turns a real rig into a simulated one."""
    known, settings = last_good_settings().rig, load_settings()
    if name is None and known and settings.rig != known and not (settings.rig and _exists(settings.rig)):
        problem = f"there is no rig {settings.rig!r}" if settings.rig else "it no longer names a rig"
        outcome = f"It goes back to {known}. For a simulated rig, give --simulated"
        forgive(settings_path(), BadInput(f"{settings_path()}: {problem}"), outcome)
        before, settings = settings, replace(settings, rig=known)
        with suppress(BadInput):
            save_settings(before, settings)
    if name and not _exists(name):
        # A slip in the command itself is refused, as anywhere.
        load_rig(name)
    if name := name or settings.rig or (None if is_simulated else _guessed_rig()):
        return settings, _some_rig(name), is_simulated
    return settings, *choose_rig(None, settings, is_simulated=is_simulated)


def faults(language: str) -> Iterator[tuple[Path, BadInput]]:
    """Read every file that play will need. Yields what is refused, with the folder or file to blame."""
    config = folders.config_dir()
    checks: list[tuple[str, Callable[[], object]]] = [
        ("settings.toml", load_settings),
        ("names.toml", known_names),
        ("music", _read_scores),
        ("pronunciation", partial(read_sounds, config, language)),
        ("phrases", partial(open_phrasebook, None, language)),
    ]
    try:
        for name in game_names():
            checks += [
                ("games", partial(find_game, name)),
                ("boards", partial(_read_board, name)),
                ("box.toml", partial(_read_box, name)),
                ("phrases", partial(open_phrasebook, name, language)),
            ]
    except BadInput as error:
        yield config / "games", error
    told = set()
    for place, check in checks:
        try:
            # With no file there is no need to load the game, which takes a Pi a while.
            if listed(config, place):
                check()
        except BadInput as error:
            if str(error) not in told:
                told.add(str(error))
                yield config / place, error


def oddities(language: str) -> Iterator[str]:
    """What opens, and yet is not what its owner meant."""
    config, games = folders.config_dir(), game_names()
    for path in (path for folder in listed(config / "phrases", "*") for path in listed(folder, "*")):
        if path.suffix in ("", ".toml") and path.name != "common" and path.stem not in games:
            yield f"{path}: it is never read. Phrases go in common/ANY.toml or GAME.toml, for: {', '.join(games)}"
    if listed(config, "phrases"):
        for game in (None, *games):
            with suppress(BadInput):
                yield from unknown_phrases(game, language)
    for path in listed(config / "games", "*.py"):
        from companion.simulation.rehearsal import slips

        with suppress(BadInput):
            yield from slips(find_game(path.stem.replace("_", "-")), language)
    for path in _every_file("[!.]*.toml"):
        if path.is_file() and (damage := damage_in(path)):
            yield str(damage)


def look_over(language: str, warn: Callable[[str], object]) -> None:
    """For the service as it starts, so that a fault is told now and not in the middle of a game."""
    for path, error in faults(language):
        forgive(path, error, "It is left out")
    for path in _every_file(f"{_MAC_TWIN}*"):
        if path.suffix in (".toml", ".py"):
            forgive(path, BadInput(f"{path}: a Mac left it here, and it is never read"), set_aside(path))
    for oddity in oddities(language):
        warn(oddity)


def _every_file(pattern: str) -> list[Path]:
    with suppress(OSError):
        return sorted(folders.config_dir().rglob(pattern))
    return []


def _read_scores() -> None:
    for path in listed(folders.config_dir() / "music", "*.toml"):
        read_scores(path)


def _read_board(name: str) -> None:
    game = find_game(name)
    find_board(game, None).read(game)


def _read_box(name: str) -> None:
    missing_pieces(find_game(name))


def _path_of(name: str) -> Path:
    """Where the rig's file is or, if the owner's has been lost, where it was."""
    owners = folders.config_dir() / "rigs" / f"{name}.toml"
    try:
        return rig_path(name)
    except BadInput:
        return owners


def _exists(name: str) -> bool:
    path = _path_of(name)
    return bool(last_good(path)) or path in listed(path.parent, "*")


def _guessed_rig() -> str | None:
    """The settings were lost before there was a copy of them. One rig of the owner's own is likely to be the one."""
    if not (was_forgiven(settings_path()) or listed(folders.config_dir(), f"{settings_path().name}.damaged-*")):
        return None
    own = listed(folders.config_dir() / "rigs", "*.toml")
    name = own[0].stem if len(own) == 1 else STARTER
    problem = BadInput(f"{settings_path()}: it was damaged, and now names no rig")
    advice = f'Add a line such as `rig = "{name}"`, or give --simulated'
    forgive(settings_path(), problem, f"The {name} rig is tried. {advice}")
    return name


def _some_rig(name: str) -> Rig:
    path = _path_of(name)
    copy = last_good(path)

    def read(text: str) -> Rig:
        if not text:
            raise BadInput(f"{path}: it has gone")
        return read_rig(parse_toml(text, str(path)), path.stem)

    try:
        if path.parent == folders.shipped() / "rigs":
            return load_rig(name)
        # With no copy a bad file stays where it is, so that the guess below is owned up to at every start.
        if not copy:
            load_rig(name)
        return read_own(path, read)
    except BadInput as error:
        shipped = {file.stem: file for file in listed(folders.shipped() / "rigs", "*.toml") if file != path}
        stand_in = shipped.get(path.stem) or folders.shipped() / "rigs" / f"{STARTER}.toml"
        forgive(path, error, f"The shipped {stand_in.stem} rig is used in its place")
        return load_rig(str(stand_in))
