"""A Patch or a Glitch on a Nexus: what it means to be told of one, and what is worth a look first."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile
from typing import TypeAlias

from companion.games.kingdomania.guide.rules import NEXUS_GLITCH, NEXUS_PATCH, ROLL_GLITCH, Tally
from companion.games.kingdomania.parts import PAIR, PATCH
from companion.games.kingdomania.stages import Stage
from companion.kit import Confirm, Meaning, Moment, Move, Phrase, Play, Ply, Say, move, phrase

At: TypeAlias = Moment[Tally, None]
Head: TypeAlias = Ply[Tally, None]


def _last_round(head: Head) -> list[Move]:
    """Since this level's last turn began."""
    since = head.state.turns - len(head.state.home)
    return [ply.move for ply in takewhile(lambda ply: ply.parent.state.turns >= since, head.backwards())]


def _is_open(tally: Tally) -> bool:
    return tally.stage is Stage.CHECK and not tally.is_patched


def is_glitch_due(head: Head) -> bool:
    """Whether one may have come to the Nexus since it was last checked."""
    return _is_open(head.state) and ROLL_GLITCH in _last_round(head)


def is_recount_due(head: Head) -> bool:
    """Every other round, since a press may have been forgotten, and whenever a helper's Patch may belong here."""
    tally = head.state
    is_routine = tally.is_quick and tally.turns // len(tally.home) % 2 == 0
    return _is_open(tally) and (is_routine or (NEXUS_PATCH in _last_round(head) and bool(_maybe_a_helpers(head))))


def patch(head: Head) -> Meaning:
    tally = head.state
    others = [level for level in tally.unpatched if level != tally.level]
    if not tally.is_patched:
        return _patch_on(head, tally.level, others)
    return _patch_on(head, others[0], others[1:], is_sure=len(others) == 1)


def _patch_on(head: Head, level: int, or_else: Sequence[int], *, is_sure: bool = True) -> Meaning:
    """A Patch lies on the Nexus turn after turn, and is easily counted twice, so a second one is asked about."""
    tally, home = head.state, head.state.home[level]
    after, doubted = head.play(tally.patch_report(level)), _maybe_a_helpers(head) if is_recount_due(head) else []
    if is_sure and not home:
        return _recounted(after, doubted)
    question = phrase("question.second-patch" if home else "question.is-patch", level=tally.level_name(level))
    if after.is_over and len(tally.home) > 1:
        question = phrase("question.last-patch")

    def no() -> Meaning:
        if or_else:
            return _patch_on(head, or_else[0], or_else[1:], is_sure=False)
        return _recounted(head, _mended(tally) if after.is_over else [], phrase("guide.not-yet"))

    return Confirm(question, lambda: _recounted(after, [] if after.is_over else doubted), no=no)


def glitch(head: Head) -> Meaning:
    """A Glitch plugs in only at a check, so at any other time the report is about the next one."""
    check = head.assume_while(lambda ply: ply.state.stage is not Stage.CHECK)
    now, tally = head.state, check.state
    level, name = tally.level, tally.level_name(tally.level)
    if level != now.level and now.stage is Stage.ACT:
        return Say(() if now.is_patched else (phrase("guide.counted-later", level=now.level_name(now.level)),))
    if tally.is_patched:
        # Its second Patch may have been counted by mistake.
        fewer = check.play(move("fix", "patches", level + 1, 1))
        mended = Say((phrase("refused.level-patched", level=name),))
        return Confirm(phrase("question.second-patch", level=name), lambda: mended, no=partial(Play, fewer))
    played = Play(check.play(NEXUS_GLITCH))
    if played.head.is_over:
        # Patches count first, and the second may not have been told.
        missing = phrase("question.patch-missing", level=name)
        is_missing = Confirm(missing, lambda: played, no=lambda: Play(check.play(NEXUS_PATCH)))
        return Confirm(
            phrase("question.both-glitches", level=name), lambda: is_missing if tally.home[level] else played
        )
    if now.stage is not Stage.ACT and level == now.level and ROLL_GLITCH in _last_round(check):
        return played
    return Confirm(phrase(f"question.{'early' if now.stage is Stage.ACT else 'is'}-glitch", level=name), lambda: played)


def reopening(head: Head) -> Confirm:
    """What a child means who goes on pressing after the end."""
    before = head.parent
    levels = _mended(before.state) if head.move != NEXUS_GLITCH else []
    return Confirm(phrase(f"question.not-{head.state.outcome}"), partial(_recounted, before, levels))


def _mended(tally: Tally) -> list[int]:
    return [level for level, home in enumerate(tally.home) if home == PAIR]


def _maybe_a_helpers(head: Head) -> list[int]:
    """A Patch that is news at this check may be the one that was last given to another level, in its own turn."""
    last = next((ply.parent.state for ply in head.backwards() if ply.move.words[:1] == (PATCH,)), None)
    return [last.level] if last and last.level != head.state.level and not last.is_patched else []


def _recounted(head: Head, levels: Sequence[int], *say: Phrase) -> Meaning:
    """Play this, once each of these levels has been looked at for its last Patch."""
    if not levels:
        return Play(head, say)
    (level, *rest), home = levels, head.state.home[levels[0]]
    question = phrase(
        "question.second-patch" if home == PAIR else "question.is-patch", level=head.state.level_name(level)
    )
    fewer = move("fix", "patches", level + 1, max(0, home - 1))
    return Confirm(question, partial(_recounted, head, rest, *say), no=lambda: _recounted(head.play(fewer), rest, *say))
