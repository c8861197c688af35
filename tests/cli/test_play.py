import pytest

from companion.cli import build_parser
from companion.games import find_game, game_names
from companion.store.box import save_missing_pieces
from tests.support import EXAMPLES

PLAY = ("play", "lion-king", "--players", "Ada,Ben", "--json")


def test_each_line_is_answered_by_one_state(companion):
    states = companion(*PLAY, stdin="HOLDER ada\n\n# a comment\nspin 3\nskull hit\nhint\nundo\n").objects
    assert [state["asks"] for state in states] == ["holder", "spin", "landed", "landed", "landed", "spin"]
    assert "landed blank" in states[3].pop("refused")
    assert states[4].pop("hint") == "Ada has Mufasa."
    assert states[2] == states[3] == states[4]


def test_a_typed_move_fills_in_no_default(companion):
    assert "refused" in companion(*PLAY, stdin="holder Ada\nspin 3\nspin 2\n").objects[-1]


def test_landed_may_replace_the_boards_answer(companion):
    states = companion(*PLAY, "--board", "sample", stdin="holder Ada\nspin 1\nlanded nala\n").objects
    assert [state["asks"] for state in states[2:]] == ["spin", "trade"]


def test_the_export_marks_what_nobody_reported_and_stands_alone(companion, tmp_path):
    last = companion(*PLAY, "--board", "sample", "--rule", "resume=lander", stdin="holder Ada\nspin 2\n").objects[-1]
    record = companion("export").out
    assert record.splitlines()[2:] == ["rule resume lander", "holder Ada", "spin 2", "landed nala  # board"]
    (tmp_path / "game.txt").write_text(record)
    (replayed,) = companion("replay", tmp_path / "game.txt", "--json").objects
    assert replayed.items() <= last.items()


def test_resume_goes_on_with_the_last_game_and_its_own_board(companion, tmp_path):
    board = tmp_path / "board.toml"
    board.write_bytes((EXAMPLES / "lion-king-board.toml").read_bytes())
    last = companion(*PLAY, "--board", board, stdin="holder Ada\nspin 1\n").objects[-1]
    board.unlink()
    states = companion("play", "--resume", "--json", stdin="spin 2\n").objects
    assert states[0] == last
    assert states[1]["asks"] == "trade"


def test_the_sample_board_is_never_assumed(companion):
    assert companion(*PLAY, stdin="holder Ada\nspin 1\n").objects[-1]["asks"] == "landed"


@pytest.mark.parametrize("line", [b"\xff\xfe\x00", b"a\x00b", b'holder "Ada', b"x" * 1_100_000], ids=range(4))
def test_a_line_of_rubbish_is_refused_and_play_goes_on(companion, line):
    states = companion(*PLAY, stdin=line + b"\nholder Ben\n").objects
    assert "refused" in states[1]
    assert states[-1]["actor"] == "Ben"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("play --resume --json", "no such saved game"),
        ("play chess --json", "lion-king"),
        ("play lion-king --players A,B,C,D,E", "1 to 4"),
        ("play lion-king --players Ada,ADA", "twice"),
        ("play lion-king --players Ada,nobody", "cannot be a name"),
        ("play lion-king --rule shields=lots", "shields spent"),
        ("play lion-king --board missing.toml", "missing.toml"),
        ("play lion-king --rig huge", "starter"),
        ("play lion-king --rig reference --json", "--simulated"),
        ("play lion-king --rig reference --trace missing.csv", "missing.csv"),
        ("simulate lion-king --games 0", "1 or more"),
        ("dance", "invalid choice"),
    ],
)
def test_bad_input_is_one_message_and_starts_no_game(companion, words, cause):
    ran = companion(*words.split())
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err
    assert companion("export").status == 2


@pytest.mark.parametrize("game", game_names())
def test_the_same_seed_simulates_the_same_games(companion, game):
    runs = [companion("simulate", game, "--games", 3, "--seed", seed, "--json").objects for seed in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]
    assert (runs[0][0]["games"], runs[0][0]["finished"]) == (3, 3)


@pytest.mark.parametrize("game", game_names())
def test_the_demo_plays_a_whole_game_and_saves_nothing(companion, game):
    ran = companion("demo", game, "--fast", "--seed", 1)
    assert (ran.status, ran.err) == (0, "")
    assert len(ran.out.splitlines()) > 10
    assert companion("export").status == 2


@pytest.mark.parametrize("game", game_names())
def test_simulated_players_have_a_whole_box_whatever_the_owner_has_lost(companion, game):
    commands = (("simulate", game, "--games", 2, "--json"), ("demo", game, "--fast", "--seed", 1))
    whole = [companion(*words) for words in commands]
    save_missing_pieces(find_game(game), [piece.name for piece in find_game(game).controls.pieces])
    assert [companion(*words) for words in commands] == whole


def test_every_command_and_flag_has_help():
    parsers = [build_parser()]
    for parser in parsers:
        assert parser.description
        assert parser.format_help()
        for action in parser._actions:
            if isinstance(action.choices, dict):
                parsers += action.choices.values()
            else:
                assert action.help, (parser.prog, action.dest)
