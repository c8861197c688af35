"""A game's changes of phase, on a `transitions` machine that holds no state of its own."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

from transitions import Machine

Stage = TypeVar("Stage", bound=StrEnum)

Guard = Callable[[Any], bool]


class Transition(NamedTuple, Generic[Stage]):
    """One transition. Where several share a trigger and a source, the first whose guard passes is taken."""

    trigger: str
    source: Stage
    dest: Stage
    guard: Guard | None = None


class _Cursor:
    """The model for a single trigger. It is thrown away, so the game's state stays a frozen value."""

    __slots__ = ("state",)

    def __init__(self, state: str) -> None:
        self.state = state


class StageMachine(Generic[Stage]):
    def __init__(self, stages: type[Stage], transitions: Iterable[Transition[Stage]]) -> None:
        self._stages = stages
        names = [stage.value for stage in stages]
        self._machine = Machine(model=None, states=names, initial=names[0], auto_transitions=False)
        self._guards: dict[tuple[Stage, str], list[Guard]] = {}
        self._taken: dict[tuple[object, ...], Stage | None] = {}
        for transition in transitions:
            guards = self._guards.setdefault((transition.source, transition.trigger), [])
            guards += [transition.guard] if transition.guard else []
            self._machine.add_transition(
                transition.trigger, transition.source.value, transition.dest.value, transition.guard
            )

    def knows(self, stage: Stage, trigger: str) -> bool:
        """Whether the trigger belongs to this stage at all, whatever its guards say."""
        return (stage, trigger) in self._guards

    def fire(self, stage: Stage, trigger: str, facts: object) -> Stage | None:
        """The stage that follows, or None if no guard passes on these facts."""
        if not self.knows(stage, trigger):
            return None
        # The follower tries thousands of moves, and the same verdicts always lead the same way.
        key = (stage, trigger, *[guard(facts) for guard in self._guards[stage, trigger]])
        if key not in self._taken:
            cursor = _Cursor(stage.value)
            self._taken[key] = (
                self._stages(cursor.state) if self._machine.events[trigger].trigger(cursor, facts) else None
            )
        return self._taken[key]

    def mermaid(self) -> str:
        """The state diagram. Triggers between the same two stages share an arrow."""
        labels: dict[tuple[str, str], list[str]] = {}
        for trigger, event in self._machine.events.items():
            for source, transitions in event.transitions.items():
                for transition in transitions:
                    guards = [
                        getattr(c.func, "__name__", "").strip("_").replace("_", " ") for c in transition.conditions
                    ]
                    label = " ".join([trigger, *(f"[{guard}]" for guard in guards)])
                    labels.setdefault((source, transition.dest or source), []).append(label)
        lines = ["stateDiagram-v2", f"    [*] --> {self._machine.initial}"]
        lines += [f"    {source} --> {dest}: {', '.join(texts)}" for (source, dest), texts in labels.items()]
        return "\n".join(lines)
