"""A Patch or a Glitch on a Nexus: what it means to be told of one, and when to have another look."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TypeAlias

from companion.base.phrase import phrase
from companion.engine.controls import Moment
from companion.engine.meanings import Confirm, Meaning, Play, Say, TakeBack
from companion.engine.moves import move
from companion.engine.ply import Ply
from companion.engine.sights import CLEAR, FAINT, SOME, Input, Sight
from companion.engine.turns import assume_while
from companion.games.kingdomania.guide.rules import NEXT, NEXUS_GLITCH, NEXUS_PATCH, ROLL_GLITCH, Tally
from companion.games.kingdomania.parts import PAIR, PATCH, PATCH_BUTTON, PLUG_BUTTON, TICK
from companion.games.kingdomania.stages import Stage

At: TypeAlias = Moment[Tally, None]
Head: TypeAlias = Ply[Tally, None]

_PLANNING_SECONDS = 100.0
"""Working out a turn together takes a while."""


def patch(head: Head) -> Meaning:
    """It belongs to the level whose turn it is, unless a character has taken a Warp to help another."""
    tally = head.state
    others = [level for level in tally.unpatched if level != tally.level]
    if tally.stage is Stage.CHECK:
        mended = Say((phrase("refused.level-patched", level=tally.level_name(tally.level)),))
        return mended if tally.is_patched else patch_on(head, tally.level)
    if not tally.is_patched:
        return patch_on(head, tally.level, others)
    return patch_on(head, others[0], others[1:], is_sure=len(others) == 1)


def patch_on(head: Head, level: int, or_else: Sequence[int] = (), *, is_sure: bool = True) -> Meaning:
    """A Patch lies on the Nexus turn after turn, and is easily counted twice, so a second one is asked about."""
    tally, home = head.state, head.state.home[level]
    played = Play(head.play(tally.patch_report(level)))
    if is_sure and not home:
        return played
    question = phrase("question.second-patch" if home else "question.is-patch", level=tally.level_name(level))
    if played.head.is_over and len(tally.home) > 1:
        question = phrase("question.last-patch")

    def no() -> Meaning:
        return patch_on(head, or_else[0], or_else[1:], is_sure=False) if or_else else Say((phrase("guide.not-yet"),))

    return Confirm(question, lambda: played, no=no)


def glitch(head: Head) -> Meaning:
    """A Glitch plugs in only at a check, so at any other time the report is about the next one."""
    check = assume_while(head, lambda ply: ply.state.stage is not Stage.CHECK)
    now, tally = head.state, check.state
    level, name = tally.level, tally.level_name(tally.level)
    if level != now.level and now.stage is Stage.ACT:
        return Say(() if now.is_patched else (phrase("guide.counted-later", level=now.level_name(now.level)),))
    played = Play(check.play(NEXUS_GLITCH))
    if played.head.is_over:
        key = "second"
    elif now.stage is Stage.ACT:
        key = "early"
    elif level != now.level:
        key = "is"
    else:
        return played
    return Confirm(phrase(f"question.{key}-glitch", level=name), lambda: played)


def patches_then_glitch(head: Head) -> Meaning:
    """The crash as two plain questions. At the buttons it is one, since scripts say yes only once."""
    crash, level = glitch(head), head.state.level
    if not (isinstance(crash, Confirm) and head.state.stage is Stage.CHECK):
        return crash
    name, mended = head.state.level_name(level), head
    while mended.state.home[level] < PAIR:
        mended = mended.play(NEXUS_PATCH)
    both = Confirm(phrase("question.both-glitches", level=name), crash.yes)
    question = phrase("question.patches-first", level=name)
    return Confirm(question, lambda: Play(mended), no=lambda: both)


def sights(at: At) -> Iterator[Sight]:
    """The tick always means "next" here, so each is answered by the button that would have said so anyway."""
    head, tally = at.head, at.head.state
    if head.move.verb == "nexus":
        yield _last_report(at)
    yield from (_counted(at, level) for level, home in enumerate(tally.home) if home)
    if not tally.is_patched:
        yield _another_patch(at)
    if tally.stage is Stage.ACT:
        question = phrase("question.done", player=tally.player)
        done = Confirm(question, lambda: Play(head.play(NEXT)), button=TICK)
        yield Sight("acted", lambda: done, 0, _PLANNING_SECONDS)


def _last_report(at: At) -> Sight:
    """A first Patch or Glitch is taken on trust, unless nothing so far could have brought it there."""
    head, before = at.head, at.head.parent.state
    if (token := head.move.words[0]) == PATCH:
        level = next(level for level, home in enumerate(before.home) if home != head.state.home[level])
        is_early = before.turns <= level and before.stage is Stage.CHECK
        doubt = CLEAR if is_early else FAINT
    else:
        level, is_early = before.level, all(ply.move != ROLL_GLITCH for ply in head.backwards())
        doubt = CLEAR if is_early else SOME
    name = f"{token} {head.depth}"
    is_new = any(each.after is head and not each.was_asked for each in at.evidence.since(name)[-1:])
    question = Confirm(phrase(f"look.{token}", level=before.level_name(level)), Say, no=TakeBack)
    return Sight(name, lambda: question, doubt if is_new else 0, takes_back=True)


def _denies_the_end(at: At, each: Input, button: str) -> bool:
    """The ending that this button reports was asked about and refused, or has been taken back."""
    tally: Tally = each.before.state
    if each.before.is_over:
        is_its_ending = (each.before.move == NEXUS_GLITCH) == (button == PLUG_BUTTON)
        return is_its_ending and each.was_asked and not each.is_idle
    is_at_stake = any(tally.plugged) if button == PLUG_BUTTON else sum(tally.home) == PAIR * len(tally.home) - 1
    # A screen has asked about the Patches already before it asks about a crash.
    is_its_report = button == PATCH_BUTTON if at.senses.way.is_tapped else each.control == button
    return is_its_report and each.is_refuted and is_at_stake


def _counted(at: At, level: int) -> Sight:
    """Its last Patch is doubted if the game is not won when it seems to be, or a helper's may have been given to it."""
    head, name, home = at.head, f"counted {level}", at.head.state.home[level]
    question = Confirm(
        phrase("look.mended" if home == PAIR else "look.one-patch", level=head.state.level_name(level)),
        Say,
        no=lambda: Play(head.play(move("fix", "patches", level + 1, home - 1))),
    )
    inputs = at.evidence.since(name)
    if home == PAIR:
        is_doubted = any(_denies_the_end(at, each, PATCH_BUTTON) for each in inputs[-1:])
    else:
        reports = [each.before.state for each in inputs if each.after.move == NEXUS_PATCH and not each.is_idle]
        is_doubted = (
            any(tally.level == level and tally.stage is not Stage.CHECK for tally in reports)
            and inputs[-1].after is head
            and (head.move, head.state.stage) == (NEXUS_PATCH, Stage.CHECK)
            and head.state.level != level
        )
    return Sight(name, lambda: question, CLEAR if is_doubted else 0, takes_back=True)


def _another_patch(at: At) -> Sight:
    """Patches come first: a crash that did not happen may be a win that nobody told."""
    head, level, name = at.head, at.head.state.level, "another patch"
    home = head.state.home[level]
    question = Confirm(
        phrase("question.another-patch" if home else "question.any-patch", level=head.state.level_name(level)),
        partial(patch_on, head, level),
        button=PATCH_BUTTON,
    )
    is_doubted = any(_denies_the_end(at, each, PLUG_BUTTON) for each in at.evidence.since(name)[-1:])
    return Sight(name, lambda: question, CLEAR if is_doubted else 0, _PLANNING_SECONDS * 1.5 if home else None)
