"""Keeps a sample of all that an owner of this release may have stored: `python -m tests.released.keep RELEASE`.

Run it once for each release, and never change what it wrote. test_released.py makes every later one open it.
"""

import json
import os
import random
import shutil
import sys
from array import array
from dataclasses import replace
from pathlib import Path

from benchmarks.setting import headers
from companion.base import folders
from companion.base.own_files import forgiving
from companion.base.toml import edit_toml
from companion.games import find_game, game_names
from companion.outputs.sound import family_sounds, samples
from companion.store import bookmark
from companion.store.box import save_missing_pieces
from companion.store.journal.journal import RESERVE_FILE, Journal
from companion.store.settings import Settings, Spinner, load_settings, save_settings
from companion.testing import SimulatedTable
from hw.events import BUTTONS

SOUND = array("h", [9000] * 10 + [-9000] * 10) * 20


def keep_config():
    config = folders.config_dir()
    for name in game_names():
        board = config / "boards" / f"{name}.toml"
        board.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(folders.shipped() / "boards" / f"{name}-sample.toml", board)
        # Still made up, but now read as an owner's board is.
        edit_toml(board, {"sample": None})
        save_missing_pieces(find_game(name), [piece.name for piece in find_game(name).controls.pieces[::2]])
    (config / "rigs").mkdir()
    for rig in (folders.shipped() / "rigs").iterdir():
        shutil.copy(rig, config / "rigs" / f"our-{rig.name}")
    edit_toml(config / "rigs" / "our-reference.toml", {"spinner": {"games": {"lion-king": {"zero": 12.5}}}})
    edit_toml(config / "pronunciation" / "en.toml", {"version": 1, "words": {"Siobhan": "Shivawn"}})
    settings = Settings("our-reference", volume=4, talk_less=True, language="es")
    save_settings(Settings(), replace(settings, music=False, spinner=Spinner.OWN, loudest=6, idle_minutes=45))
    with forgiving(print):
        load_settings()
    sound = samples.write(SOUND, 8000)
    family_sounds.keep(family_sounds.recordings_folder(), "Zoë", sound, Path.stat)
    family_sounds.keep(family_sounds.recordings_folder("lion-king"), "news.nala", sound, Path.stat)
    family_sounds.keep(family_sounds.music_folder("lion-king"), "battle", sound, Path.stat)


def play(header, chance, *, to_the_end):
    """Presses, spins and typed moves, so that the journal holds every kind of input and every source of moves."""
    board = folders.config_dir() / "boards" / f"{header.split()[1]}.toml"
    buttons = () if to_the_end else ("seat4", "seat2", "seat1")[: header.splitlines()[1].count(",") + 1]
    seed = chance.getrandbits(32)
    with SimulatedTable(record=header, board=board, folder=folders.data_dir(), seed=seed, buttons=buttons) as table:
        for _ in range(25):
            table.press(chance.choice(BUTTONS), "ok")
            table.spin(degrees=chance.randrange(360))
            if not table.over:
                table.play(chance.choice(table.options))
            if table.moves and (table.over or chance.random() < 0.2):
                table.play("undo", "redo", "undo")
        if to_the_end:
            table.reach("over")
        return table.record, table.state


def main():
    folder = Path(__file__).parent / sys.argv[1]
    (folder / "records").mkdir(parents=True)
    os.environ.update(COMPANION_CONFIG_DIR=str(folder / "config"), COMPANION_DATA_DIR=str(folder / "data"))
    keep_config()
    chance, states = random.Random(0), []
    for header in headers().values():
        for to_the_end in (True, False):
            record, state = play(header, chance, to_the_end=to_the_end)
            states.append(state)
            (folder / "records" / f"{len(states)}.txt").write_text(record, encoding="utf-8")
    with Journal(folders.data_dir()) as journal:
        bookmark.mark(journal, 2)
    (folders.data_dir() / RESERVE_FILE).unlink()
    (folder / "states.jsonl").write_text("".join(f"{json.dumps(state)}\n" for state in states))


if __name__ == "__main__":
    main()
