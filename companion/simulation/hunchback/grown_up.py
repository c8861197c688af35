"""A simulated grown-up, who has only the buttons and knows only what the voice and the lights have said."""

from typing import TYPE_CHECKING

from companion.base.phrase import Phrase, phrase
from companion.engine.controls import Spinning
from companion.engine.meanings import Confirm, Who
from companion.games.hunchback import catchup
from companion.games.hunchback.board import board_of
from companion.games.hunchback.picks import has_nothing_to_pick
from companion.games.hunchback.state import Stage
from companion.games.hunchback.words import space_name, stretch_name
from hw.events import OK, UNDO
from hw.gestures import Gesture

if TYPE_CHECKING:
    from companion.simulation.hunchback.family import HunchbackFamily


def next_fix(family: "HunchbackFamily") -> Gesture | None:
    told, true = family.told, family.true.state
    said = told.state
    if family.question:
        return family.pushes(UNDO)
    if said.stage is Stage.CROWN:
        return family.pushes(true.holder)
    if true.stage is Stage.OVER:
        return _ending(family)
    if said.stage in (Stage.LAST_PICK, Stage.OVER) or _has_run_ahead(family):
        return family.undo()
    if said.stage is Stage.PICK and not has_nothing_to_pick(told):
        return _tell_pick(family)
    return _from_menu(family, *labels) if (labels := _difference(family)) else None


def _has_run_ahead(family: "HunchbackFamily") -> bool:
    """A stray spin has moved the companion's Quasimodo, or Undo has so far only reopened that spin."""
    told = family.told
    is_reopened = told.state.stage is Stage.LANDED and told.board.answer(told) is not None
    return is_reopened or (
        _is_followed(family) and told.place.spot is not None and told.place.spot > family.pieces.spot
    )


def _is_followed(family: "HunchbackFamily") -> bool:
    return board_of(family.told).path.is_whole and family.table.senses.spinning is not Spinning.UNSENSED


def _tell_pick(family: "HunchbackFamily") -> Gesture:
    if family.giver in (None, family.told.state.actor):
        yield from _from_menu(family, phrase("fix.no-pick"))
        return
    assert family.giver is not None
    yield from family.pushes(family.giver)
    if family.question:
        is_crown = family.pieces.holder == family.told.state.actor
        yield from family.pushes(family.pieces.holder if is_crown else family.giver)


def _ending(family: "HunchbackFamily") -> Gesture | None:
    said, winner = family.told.state, family.pieces.holder
    if said.stage is Stage.OVER:
        return None if said.holder == winner else family.undo()
    if said.stage is Stage.LAST_PICK:
        return family.pushes(OK) if said.holder == winner else family.pushes(winner, OK)
    if said.holder != winner:
        return _from_menu(family, phrase("fix.crown"), _text(family.players[winner]))
    return _report_finish(family)


def _report_finish(family: "HunchbackFamily") -> Gesture:
    yield from family.pushes("c")
    if isinstance(family.question, Who):
        yield from family.pushes(family.true.state.actor)
    if isinstance(family.question, Confirm):
        yield from family.pushes(OK)


def _difference(family: "HunchbackFamily") -> tuple[Phrase, ...]:
    """The way through the menu to put the first difference right."""
    told, true, pieces = catchup.finish_turn(family.told), family.true.state, family.pieces
    said = told.state
    if said.holder != true.holder:
        return phrase("fix.crown"), _text(true.crowned)
    if said.actor != true.actor and family.table.senses.spinning is not Spinning.UNSENSED:
        return phrase("fix.turn"), _text(true.player)
    if said.is_inside != true.is_inside:
        if family.told.state.is_inside != said.is_inside:
            # The menu offers the fix once the turn that brings them in has been finished.
            return phrase("fix.turn"), _text(true.player)
        return (phrase("fix.inside-yes" if true.is_inside else "fix.inside-no"),)
    if _is_followed(family) and told.place.spot != pieces.spot:
        number, path = pieces.spot.number, board_of(told).path
        space = phrase("fix.on-space", number=number, space=space_name(path[pieces.spot])) if number else None
        return phrase("fix.space"), stretch_name(pieces.spot.stretch), space or phrase("fix.on-start")
    if said.scenes != true.scenes:
        return phrase("fix.scenes"), _text(true.scenes)
    if not _is_followed(family):
        return ()
    if not true.is_inside and told.place.pair != pieces.pair:
        return phrase("fix.pair"), _text(pieces.pair)
    for player, counted, held in zip(family.players, said.tokens, true.tokens, strict=True):
        if counted != held or (not told.place.is_counted and player == family.players[-1]):
            return phrase("fix.tokens"), _text(player), _text(held)
    return ()


def _text(text: str | int) -> Phrase:
    return phrase("text", text=text)


def _from_menu(family: "HunchbackFamily", *labels: Phrase) -> Gesture:
    yield from family.open_menu()
    yield from family.choose(*labels)
