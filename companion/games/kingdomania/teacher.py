"""Learning the owner's die, tiles and figures. Each lesson adds to the collection, or describes an entry anew."""

from collections.abc import Callable, Generator, Iterable
from typing import TypeAlias

from companion.games.kingdomania.board import KingdomaniaBoard
from companion.games.kingdomania.collection import MAX_FACES, MAX_POWER, Collection, is_die, is_symbol, tidy_name
from companion.games.kingdomania.die import face_name
from companion.games.kingdomania.parts import FACES, GLITCH, KIND_WORDS, WARP, Kind
from companion.games.kingdomania.referee.levels import check_item_name
from companion.games.kingdomania.refusals import Why
from companion.kit import (
    DONE,
    MAX_NAME,
    SKIP,
    Answer,
    Part,
    Phrase,
    Pupil,
    Question,
    ReadBack,
    Reason,
    Refusal,
    Teaching,
    ask_number,
    doubts,
    fold,
    phrase,
    quoted,
    typed_text,
)

Entry: TypeAlias = dict[str, object]

_HIGHEST_NUMBER, _USUAL_NUMBER, _HIGHEST_BONUS = 20, 4, 9
_FEWEST_FACES = 4
_YES, _NO = "yes", "no"


def _known(pupil: Pupil) -> Collection:
    assert isinstance(pupil.board, KingdomaniaBoard)
    return pupil.board.collection


def _is(answer: Answer, *values: str) -> bool:
    return not answer.is_typed and answer.value in values


def _key(name: str) -> str:
    """A file's keys are alike in more ways than a record's names are."""
    return fold(name).replace("_", "-")


def _teach_die(pupil: Pupil) -> Teaching:
    choices = {face: face_name(face) for face in FACES}
    pictures = {face: f"face-{face}" for face in FACES if not face.isdecimal()}
    faces: list[str] = []
    ask = phrase("teach.first-face")
    while True:
        end, last, which = (DONE, faces[-1], "next") if faces else (SKIP, None, "first")
        answer = yield Question(ask, choices, {"c": end}, last, pictures, pressing=phrase(f"teach.press.{which}-face"))
        if answer.value in choices:
            faces.append(answer.value)
            ask = phrase("teach.next-face", face=choices[answer.value])
            if len(faces) < MAX_FACES:
                continue
        if not faces or is_die(tuple(faces)):
            return {"die": {"faces": faces}} if faces else {}
        faces, ask = [], phrase("teach.odd-die")


def _read_die(board: KingdomaniaBoard) -> ReadBack:
    faces = board.collection.die
    heard = phrase("teach.heard.die", count=len(faces), faces=tuple(map(face_name, faces)))
    return ReadBack(
        [heard], doubts(few_faces=len(faces) < _FEWEST_FACES, much_glitch=2 * faces.count(GLITCH) > len(faces))
    )


def _ask_name(
    ask: Phrase, known: Iterable[str], taken: Iterable[str] = (), check_more: Callable[[str], None] = lambda _: None
) -> Generator[Question, Answer, str | None]:
    """A `known` name may be described anew, and keeps its spelling. A `taken` one is another kind of figure's."""
    spellings, keys = {_key(name): name for name in known}, set(map(_key, taken))

    def check(text: str) -> None:
        if tidy_name(text) is None:
            raise Refusal(Why.BAD_NAME)
        if _key(text) in keys:
            raise Refusal(Reason.NAME_TWICE, name=quoted(text))
        check_more(text)

    while True:
        answer = yield Question(ask, buttons={"c": DONE}, typed=typed_text(MAX_NAME, check))
        if _is(answer, DONE):
            return None
        name = spellings.get(_key(answer.value))
        if name is None or (yield from _ask_yes(phrase("teach.anew", name=name))):
            return name or answer.value


def _ask_yes(ask: Phrase) -> Generator[Question, Answer, bool]:
    answer = yield Question(ask, {value: phrase(f"teach.is-{value}") for value in (_NO, _YES)})
    return answer.value == _YES


def _ask_symbol(ask: Phrase, seen: list[str], given: Iterable[str]) -> Generator[Question, Answer, str | None]:
    """A symbol that is typed once is a choice ever after."""

    def check(text: str) -> None:
        if not is_symbol(text):
            raise Refusal(Why.BAD_SYMBOL, word=quoted(text))

    symbols = {symbol: phrase("text", text=symbol) for symbol in seen if symbol not in given and symbol != DONE}
    choices = {DONE: phrase("teach.no-more")} | symbols
    answer = yield Question(ask, choices, {"c": DONE}, typed=typed_text(MAX_NAME, check))
    if _is(answer, DONE):
        return None
    if fold(answer.value) not in seen:
        seen.append(fold(answer.value))
    return fold(answer.value)


def _symbols_of(known: Collection) -> list[str]:
    on_tiles = (symbol for tile in known.tiles.values() for symbol in tile.symbols)
    return list(dict.fromkeys((*on_tiles, *(symbol for figure in known.characters for symbol in figure.bonuses))))


def _teach_tiles(pupil: Pupil) -> Teaching:
    known, tiles = _known(pupil), dict[str, Entry]()
    seen = _symbols_of(known)
    kinds = {kind.value: kind.spoken for kind in (Kind.OTHER, *KIND_WORDS)}
    pictures = {kind.value: kind.value for kind in KIND_WORDS} | {Kind.OTHER.value: "tile"}
    saved = [tile.name for tile in known.tiles.values()]
    while name := (yield from _ask_name(phrase(f"teach.{'next' if tiles else 'first'}-tile"), (*saved, *tiles))):
        kind = (yield Question(phrase("teach.tile-kind", name=name), kinds, pictures=pictures)).value
        number = yield from ask_number(phrase("teach.tile-number"), 0, _HIGHEST_NUMBER, _USUAL_NUMBER)
        has_warp = yield from _ask_yes(phrase("teach.tile-warp"))
        symbols: list[str] = []
        while symbol := (
            yield from _ask_symbol(phrase(f"teach.{'next' if symbols else 'first'}-symbol"), seen, symbols)
        ):
            symbols.append(symbol)
        extras = {"kind": kind != Kind.OTHER and kind, WARP: has_warp, "symbols": symbols}
        tiles[name] = {"number": number} | {key: value or None for key, value in extras.items()}
    return {"tiles": tiles} if tiles else {}


def _ask_power(name: str) -> Generator[Question, Answer, str]:
    answer = yield Question(phrase("teach.power", name=name), buttons={"c": SKIP}, typed=typed_text(MAX_POWER))
    return "" if _is(answer, SKIP) else answer.value


def _teach_characters(pupil: Pupil) -> Teaching:
    known, characters = _known(pupil), dict[str, Entry]()
    seen = _symbols_of(known)
    saved, items = {figure.name: figure for figure in known.characters}, [item.name for item in known.items]
    while name := (yield from _ask_name(phrase("teach.character"), (*saved, *characters), items)):
        bonuses: dict[str, int] = {}
        while symbol := (yield from _ask_symbol(phrase("teach.bonus-symbol", name=name), seen, bonuses)):
            bonuses[symbol] = yield from ask_number(phrase("teach.bonus", symbol=symbol), 1, _HIGHEST_BONUS)
        old = saved.get(name)
        power = (yield from _ask_power(name)) or (old.power if old else "")
        is_action = bool(power) and (yield from _ask_yes(phrase("teach.power-action")))
        dropped = dict.fromkeys(old.bonuses if old else ())
        characters[name] = {"bonuses": dropped | bonuses, "power": power, "action": is_action}
        characters[name] |= {"effect": None} if old and old.power != power else {}
    return {"characters": characters} if characters else {}


def _teach_items(pupil: Pupil) -> Teaching:
    known, items = _known(pupil), dict[str, Entry]()
    saved, characters = {item.name: item.power for item in known.items}, [figure.name for figure in known.characters]
    while name := (yield from _ask_name(phrase("teach.item"), (*saved, *items), characters, check_item_name)):
        power = (yield from _ask_power(name)) or saved.get(name, "")
        items[name] = {"power": power} | ({"effect": None} if saved.get(name, power) != power else {})
    return {"items": items} if items else {}


PARTS = (
    Part("die", _teach_die, read_back=_read_die),
    Part("tiles", _teach_tiles, needs_typing=True),
    Part("characters", _teach_characters, needs_typing=True),
    Part("items", _teach_items, needs_typing=True),
)
