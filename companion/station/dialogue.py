"""Stepping through spoken lists, which may lead to further lists."""

from companion.base.phrase import Phrase
from companion.engine.controls import Choice, Choose


class Lists:
    def __init__(self) -> None:
        self._open: list[Choose] = []

    def __bool__(self) -> bool:
        return bool(self._open)

    @property
    def top(self) -> Choose:
        return self._open[-1]

    @property
    def current(self) -> Choice:
        return self.top.choices[self.top.first]

    @property
    def ask(self) -> tuple[Phrase, Phrase]:
        return self.top.title, self.current.label

    def enter(self, choose: Choose) -> None:
        self._open.append(choose)

    def step(self, by: int) -> None:
        top = self.top
        self._open[-1] = top._replace(first=(top.first + by) % len(top.choices))

    def back(self) -> None:
        self._open.pop()

    def close(self) -> None:
        self._open.clear()
