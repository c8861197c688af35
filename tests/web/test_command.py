import json
import re
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.web.serving import PATIENCE, Stream, ask

COMPANION = [sys.executable, "-m", "companion", "play"]


@contextmanager
def playing(*words):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMPANION, *words, "--web", "--port", "0"], text=True, **pipes) as process:
        try:
            process.port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", process.stderr.readline())[1])
            yield process
        finally:
            process.kill()


def test_the_page_and_standard_input_play_one_game_and_the_end_of_input_does_not_stop_it(companion):
    with playing("lion-king", "--players", "Ada,Ben", "--json") as process:
        assert b"<!doctype html>" in ask(process.port, "/").body
        assert json.loads(process.stdout.readline()) == ask(process.port, "/api/state").json
        process.stdin.write("holder Ben\n")
        process.stdin.close()
        assert json.loads(process.stdout.readline())["actor"] == "Ben"
        assert ask(process.port, "/api/moves", {"move": "spin 3"}).json == json.loads(process.stdout.readline())
        with Stream(process) as watching:
            watching.next()
            process.terminate()
            assert process.wait(PATIENCE) == 0
        assert process.stderr.read() == ""
    assert companion("export").out.endswith("holder Ben\nspin 3\n")


def test_with_no_game_it_opens_home_and_typed_moves_go_to_the_game_that_is_chosen_there():
    with playing("--json") as process:
        new = {"do": "start", "game": "hunchback", "players": ["Ada", "Ben"], "rules": [], "board": "own", "lines": []}
        assert ask(process.port, "/page/taps", new).status == 200
        assert json.loads(process.stdout.readline())["asks"] == "crown"
        print("crown Ben", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["crown"] == "Ben"


def test_a_port_that_is_taken_is_refused_before_any_game_is_stored(companion):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = companion("play", "lion-king", "--json", "--web", "--port", port)
    assert (ran.status, ran.out) == (2, "")
    assert f"port {port} cannot be used" in ran.err
    assert companion("export").status == 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("lion-king --port 8080", "needs --web"),
        ("lion-king --web --port 70000", "1 to 65535"),
        ("lion-king --web --trace pins.csv", "--trace"),
        ("--web --players Ada,Ben", "name a game"),
        ("--web --resume", "no such saved game"),
    ],
)
def test_flags_that_cannot_go_together_are_explained(companion, words, cause):
    ran = companion("play", *words.split())
    assert ran.status == 2
    assert cause in ran.err


def test_nothing_of_the_web_is_imported_unless_it_is_asked_for():
    command = [sys.executable, "-X", "importtime", *COMPANION[1:], "lion-king", "--json"]
    imports = subprocess.run(command, input="", capture_output=True, text=True, check=True).stderr
    assert "companion.station.table.table" in imports
    assert not re.search(r"companion\.web|starlette|uvicorn|segno", imports)
