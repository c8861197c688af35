"""Write a minute of a game as a sound file.

Simulated players play on the made-up sample board, with your voices, music and language. No sound card is needed.
"""

import argparse
import random
from dataclasses import replace
from pathlib import Path

from companion.base.errors import BadInput
from companion.cli import common

_MAX_SECONDS = 1800


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_game(parser, is_optional=True)
    parser.add_argument("--out", type=Path, metavar="FILE", help="the WAV file to write (default: GAME.wav)")
    parser.add_argument("--seconds", type=common.counting_number, default=60, metavar="N", help="(default: 60)")
    parser.add_argument("--place", metavar="NAME", help="begin on reaching this place, such as battle, or at the end")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="the same seed gives the same game")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from companion.games import find_game, game_names
    from companion.outputs.sound import samples
    from companion.simulation.taping import tape_game
    from companion.store.settings import MAX_VOLUME, load_settings

    game = find_game(arguments.game or random.Random(arguments.seed).choice(game_names()))
    path = arguments.out or Path(f"{game.name}.wav")
    if arguments.seconds > _MAX_SECONDS:
        raise BadInput(f"--seconds {arguments.seconds} is over the limit of {_MAX_SECONDS}")
    if path.suffix.lower() != ".wav":
        raise BadInput(f"--out {path}: it is written as WAV, so its name should end in .wav")
    settings = replace(load_settings(), volume=MAX_VOLUME)
    taped = tape_game(game, settings, arguments.seed, common.warn, place=arguments.place, seconds=arguments.seconds)
    heard = taped.tape.mix(taped.start, taped.end)
    samples.fade(heard.samples, 0, heard.rate)
    try:
        path.write_bytes(samples.write(*heard))
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror or error}") from error
    print(f"Wrote {taped.end - taped.start:.0f} seconds of {game.name} to {path}")
