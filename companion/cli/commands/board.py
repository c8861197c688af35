"""Teach, draw, check or learn your own copy of a game."""

import argparse
import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import Any

from companion.base import folders
from companion.base.errors import BadInput, printable, quoted
from companion.cli import common
from companion.engine.game import Game
from companion.engine.ply import Board
from companion.engine.setting import Way
from companion.games import find_game, game_names
from companion.store.boards import BoardFile, find_board, game_of, saved_board_path
from companion.store.journal.journal import Journal


def configure(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add(name: str, run: Callable[[argparse.Namespace], None], summary: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary)
        command.set_defaults(run=run)
        return command

    teach = add("teach", run_teach, "Answer its questions, by typing or with the buttons. It saves your board.")
    common.add_game(teach)
    teach.add_argument("part", nargs="?", metavar="PART", help="teach only this, such as spinner (default: it asks)")
    common.add_rig(teach)
    common.add_simulated(teach)
    for command in (
        add("show", run_show, "Draw your board, with what has been learned from play, or any board file."),
        add("check", run_check, "Say what is wrong with a board file, or else what it leaves out."),
    ):
        command.add_argument("which", nargs="?", metavar="GAME|FILE", help="(default: your board for each game)")
        command.add_argument("--board", metavar="FILE", help="a board file, or `sample` (made up) for GAME's")
    learn = add("learn", run_learn, "Print, as a board file, what these game records prove.")
    learn.add_argument("records", nargs="+", type=Path, metavar="RECORD", help="a game record, as `export` prints one")


def run_teach(arguments: argparse.Namespace) -> None:
    from companion.cli.running import run_until_stopped
    from companion.cli.typed_lesson import TypedLesson
    from companion.station.board_lesson import Lesson, teachable_parts
    from companion.station.farewell import Exit
    from companion.station.session import open_session
    from companion.store.rigs import choose_rig
    from companion.store.settings import load_settings
    from hw.loop import Loop

    game, settings = find_game(arguments.game), load_settings()
    if not (parts := teachable_parts(game)):
        raise BadInput(f"{game.name} has nothing to be taught: it needs no board file")
    if arguments.part:
        names = ", ".join(part.name for part in parts)
        if not (parts := tuple(part for part in parts if part.name == arguments.part.casefold())):
            raise BadInput(f"{game.name} has no part {quoted(arguments.part)} to teach. Its parts are: {names}")
    find_board(game, None).read(game)
    rig, is_simulated = choose_rig(arguments.rig, settings, is_simulated=arguments.simulated)
    with (
        Journal(folders.data_dir(), read_only=True) as journal,
        open_session(Loop(), rig, journal, settings, is_simulated=is_simulated, home=Exit) as session,
    ):
        lesson = Lesson(
            session.station,
            game,
            session.station.home.come_back,
            parts=parts,
            way=Way.PADS if is_simulated else Way.RIG,
            keeps_draft=False,
        )
        typed = TypedLesson(session.station, lesson, has_buttons=not is_simulated)
        if not is_simulated:
            session.add_sound()
        session.station.loop.post(typed.begin)
        run_until_stopped(session)
    if typed.fault:
        raise typed.fault
    if lesson.is_saved:
        print()
        _draw(f"{game.name}: {saved_board_path(game)}", find_board(game, None).read(game))


def run_show(arguments: argparse.Namespace) -> None:
    from companion.store.learned import known_board

    for number, (game, file) in enumerate(_chosen(arguments)):
        board = file.read(game)
        if number:
            print()
        if file.text:
            _draw(f"{game.name}: {file.origin}", board)
        else:
            print(_untaught(game))
        if file.is_owners and game.learner:
            with Journal(folders.data_dir(), read_only=True) as journal:
                known = known_board(game, journal)
            if known != file:
                print()
                _draw(f"{game.name}: with what has been learned from play", known.read(game))


def run_check(arguments: argparse.Namespace) -> None:
    for game, file, board in [(game, file, file.read(game)) for game, file in _chosen(arguments)]:
        if not file.text:
            print(_untaught(game))
            continue
        sample = " It is a made-up sample." if board.is_sample else ""
        print(printable(f"{file.origin}: no faults.{sample}"))
        for gap in board.gaps():
            print(f"  {printable(gap)}")


def run_learn(arguments: argparse.Namespace) -> None:
    from companion.store.proofs import proved_board

    print(proved_board(arguments.records), end="")


def _chosen(arguments: argparse.Namespace) -> list[tuple[Game, BoardFile]]:
    which, choice = arguments.which, arguments.board
    if which and which.casefold() not in game_names() and not choice and (Path(which).exists() or Path(which).suffix):
        which, choice = None, which
    if which:
        return [(game := find_game(which), find_board(game, choice))]
    if choice and choice not in ("sample", "none"):
        return [(game := game_of(Path(choice)), find_board(game, choice))]
    return [(game, find_board(game, choice)) for game in map(find_game, game_names()) if game.board.keys]


def _untaught(game: Game) -> str:
    if not game.board.keys:
        return f"{game.name}: it needs no board file."
    how = f" Teach it with `companion board teach {game.name}`." if game.teacher else ""
    return f"{game.name}: no board is saved.{how}"


def _draw(heading: str, board: Board[Any, Any]) -> None:
    lines = [f"{heading}{' (a made-up sample, not the real board)' if board.is_sample else ''}", ""]
    if wheel := board.wheel:
        is_even = max(wheel.widths) - min(wheel.widths) < 1
        wedges = (
            face if is_even else f"{face} ({width:.0f}°)"
            for face, width in zip(wheel.wedges, wheel.widths, strict=True)
        )
        lines += [
            "Spinner, clockwise",
            *textwrap.wrap(" | ".join(wedges), 100, initial_indent="  ", subsequent_indent="  "),
            "",
        ]
    print("\n".join(printable(line).rstrip() for line in (*lines, *board.drawing())).rstrip())
