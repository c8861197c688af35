"""What children are asked between choosing a game and playing it. Each step is left out where it is not needed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.base.phrase import phrase
from companion.base.phrasebook import open_phrasebook
from companion.engine.game import Game
from companion.engine.meanings import Choice, Reply
from companion.station.dialogue import Ask
from companion.station.lobby.step import Step, one_at_a_time
from companion.station.preferences import has_own_spinner
from companion.station.station import Station
from companion.store.settings import Spinner
from hw.events import OK, UNDO


def ask_who_spins(station: Station, game: Game, then: Callable[[], object], undone: Reply) -> None:
    """Once for the family. Their own spinner is offered first."""
    if station.settings.spinner is not Spinner.UNSET or station.rig.spinner.is_sensed or not has_own_spinner(game):
        then()
        return

    def choose(spinner: Spinner) -> None:
        station.change_settings(replace(station.settings, spinner=spinner))
        then()

    roller = game.board.roller
    choices = [Choice(phrase(f"{roller}.{each}"), partial(choose, each)) for each in (Spinner.OWN, Spinner.COMPANION)]
    Step.take(station, one_at_a_time(choices, undone), game_name=game.name)


def put_out_cards(station: Station, game: Game, then: Reply, undone: Reply) -> None:
    """Each picture button says which card is its own, so nobody has to match a letter."""
    cards = {button: card.name for button, card in game.cards.items()}
    wordings = open_phrasebook(game.name, station.settings.language).wordings
    if not all(card.key in wordings for card in cards.values()):
        then()
        return
    answers: dict[str, Reply] = {
        button: partial(station.say, phrase("cards.this-one", card=card)) for button, card in cards.items()
    }
    words = (phrase("cards.put-out", cards=tuple(cards.values())), phrase("cards.where"), phrase("setup.next"))
    Step.take(station, Ask(words, {**answers, OK: then, UNDO: undone}), game_name=game.name)
