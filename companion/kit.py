"""All that a game may import. docs/programmer/adding-a-game.md lists the names that will not change."""

from companion.base.errors import BadInput, quoted
from companion.base.phrase import Phrase, Slot, phrase, phrases_if
from companion.base.toml import Section
from companion.engine.away import first_present
from companion.engine.board_questions import (
    DONE,
    SKIP,
    Answer,
    Part,
    Pupil,
    Question,
    ReadBack,
    Tables,
    Teacher,
    Teaching,
    Typed,
    ask_number,
    doubts,
    teach_spinner,
    typed_number,
    typed_text,
)
from companion.engine.cardboard import Cardboard, Chance, Deed, Look, Sight, pick, who_won
from companion.engine.cast import Cast, feats_of, reported
from companion.engine.controls import PICTURES, Controls, Moment, Piece
from companion.engine.cues import Backdrop, Call, Cues, Show, turn_call
from companion.engine.dice.game import dice_game
from companion.engine.dice.go import Go
from companion.engine.dice.parts import Die, Pile, Spinner, Track
from companion.engine.fixes import Fix, a_number, a_player, describe_fix
from companion.engine.game import Game
from companion.engine.learning import Correction, Learner, Proof, Tally, Witness
from companion.engine.machine import StageMachine, Transition
from companion.engine.meanings import Choice, Choose, Confirm, Fact, Hear, Meaning, Play, Say, TakeBack, playing
from companion.engine.moves import Header, Move, Prompt, Reason, Refusal, SetupLine, Source, Step, Words, move
from companion.engine.names import MAX_NAME, check_name, find_player, fold, split_words, write_words
from companion.engine.ply import Board, Ply
from companion.engine.reporting import Reporting
from companion.engine.reports import ME, TICK, Habit, Report, Signal
from companion.engine.rules import Rules
from companion.engine.runner import Runner
from companion.engine.setting import Setting, Spinning, Way
from companion.engine.tiles import Size, Tile
from companion.engine.wheel import LINE, Wheel

__all__ = [
    "DONE",
    "LINE",
    "MAX_NAME",
    "ME",
    "PICTURES",
    "SKIP",
    "TICK",
    "Answer",
    "Backdrop",
    "BadInput",
    "Board",
    "Call",
    "Cardboard",
    "Cast",
    "Chance",
    "Choice",
    "Choose",
    "Confirm",
    "Controls",
    "Correction",
    "Cues",
    "Deed",
    "Die",
    "Fact",
    "Fix",
    "Game",
    "Go",
    "Habit",
    "Header",
    "Hear",
    "Learner",
    "Look",
    "Meaning",
    "Moment",
    "Move",
    "Part",
    "Phrase",
    "Piece",
    "Pile",
    "Play",
    "Ply",
    "Prompt",
    "Proof",
    "Pupil",
    "Question",
    "ReadBack",
    "Reason",
    "Refusal",
    "Report",
    "Reporting",
    "Rules",
    "Runner",
    "Say",
    "Section",
    "Setting",
    "SetupLine",
    "Show",
    "Sight",
    "Signal",
    "Size",
    "Slot",
    "Source",
    "Spinner",
    "Spinning",
    "StageMachine",
    "Step",
    "Tables",
    "TakeBack",
    "Tally",
    "Teacher",
    "Teaching",
    "Tile",
    "Track",
    "Transition",
    "Typed",
    "Way",
    "Wheel",
    "Witness",
    "Words",
    "a_number",
    "a_player",
    "ask_number",
    "check_name",
    "describe_fix",
    "dice_game",
    "doubts",
    "feats_of",
    "find_player",
    "first_present",
    "fold",
    "move",
    "phrase",
    "phrases_if",
    "pick",
    "playing",
    "quoted",
    "reported",
    "split_words",
    "teach_spinner",
    "turn_call",
    "typed_number",
    "typed_text",
    "who_won",
    "write_words",
]
