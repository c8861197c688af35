"""What a set of records proves, as a board file."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.text import read_text
from companion.engine.learning import Witness
from companion.store.boards import board_text
from companion.store.record import Record


def proved_board(paths: Sequence[Path]) -> str:
    """Raises `BadInput` for a faulty record, or for records that cannot all be true."""
    first = _open(paths[0])
    game = first.game
    if game.learner is None:
        how = f". Use `companion board teach {game.name}`" if game.teacher else ""
        raise BadInput(f"{first.origin}: a board of {game.name} cannot be learned from records{how}")

    def witnesses() -> Iterator[Witness]:
        yield _witness(first)
        for record in map(_open, paths[1:]):
            if record.game is not game:
                raise BadInput(
                    f"{record.origin}: it is a record of {record.game.name}, and {first.origin} is of {game.name}. "
                    "Give records of one game"
                )
            yield _witness(record)

    proof = game.learner().prove(witnesses())
    heading = f"What {'one record proves' if len(paths) == 1 else f'{len(paths)} records prove'}."
    return board_text(game, proof.tables, (heading, *proof.notes))


def _open(path: Path) -> Record:
    return Record(read_text(path), str(path))


def _witness(record: Record) -> Witness:
    lines: list[int] = []
    for number, head in record.replay():
        if head.depth < len(lines):
            lines.pop()
        else:
            lines.append(number)
    return Witness(record.origin, head, lines)
