"""The reader of standard output stalls or goes, or a folder or a name cannot be used."""

import fcntl
import json
import os
import re
import select
import signal
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from itertools import takewhile

import pytest

from benchmarks.setting import COMPANION
from companion.base import folders
from companion.base.spool import MAX_LINES
from tests.faults.harm import limits, run_companion

PLAY = ["play", "lion-king", "--players", "Ada,Ben", "--json"]
PATIENCE_SECONDS = 60
LINES = ["holder Ada", "undo"] * 20


@pytest.fixture
def start():
    """Its standard output is a pipe that one page of text fills."""
    started = []

    def start_one(*words, **streams):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        started.append(subprocess.Popen([*COMPANION, *words], text=True, **pipes | streams))
        if started[-1].stdout:
            fcntl.fcntl(started[-1].stdout, fcntl.F_SETPIPE_SZ, 4096)
        return started[-1]

    yield start_one
    for process in started:
        with process:
            process.kill()


def port_of(process):
    return int(next(found for line in process.stderr if (found := re.search(r"127.0.0.1:(\d+)", line)))[1])


def post(port, move):
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)) as browser:
        browser.request("POST", "/api/moves", json.dumps({"move": move}), {"content-type": "application/json"})
        return browser.getresponse().status


@pytest.mark.parametrize("reader", ["stalled", "gone"])
def test_the_table_plays_on_and_stops_when_told_whatever_its_reader_does(start, companion, reader):
    table = start(*PLAY, "--web", "--port", "0")
    port = port_of(table)
    if reader == "gone":
        table.stdout.close()
    assert {post(port, move) for move in [*LINES, "holder Ben"]} == {200}
    table.send_signal(signal.SIGTERM)
    assert (table.wait(PATIENCE_SECONDS), "companion:" in table.stderr.read()) == (0, False)
    assert companion("export").out.endswith("holder Ben\n")


def test_a_table_starts_though_its_log_is_full_already(start):
    reader, writer = os.pipe()
    with open(reader), open(writer, "w") as log:  # noqa: PTH123
        os.write(writer, bytes(fcntl.fcntl(log, fcntl.F_SETPIPE_SZ, 4096)))
        table = start(*PLAY, "--web", "--port", "0", stderr=log)
        assert select.select([table.stdout], [], [], PATIENCE_SECONDS)[0]
        assert json.loads(table.stdout.readline())["asks"] == "holder"


def test_a_reader_that_is_only_late_gets_every_state(start, companion):
    table = start(*PLAY)
    table.stdin.write("\n".join([*LINES, "holder Ben"]))
    table.stdin.close()
    while "holder Ben" not in companion("export").out:
        assert table.poll() is None
    assert [json.loads(line)["asks"] for line in table.stdout] == ["holder", "spin"] * 21
    assert table.wait(PATIENCE_SECONDS) == 0


def test_a_game_for_a_script_ends_quietly_when_the_script_has_gone(start):
    table = start(*PLAY)
    table.stdout.readline()
    table.stdout.close()
    print("holder Ada", file=table.stdin, flush=True)
    assert (table.wait(PATIENCE_SECONDS), table.stderr.read()) == (0, "")


@pytest.mark.parametrize("words", [PLAY, ["box"], ["box", "--help"]], ids=" ".join)
@pytest.mark.parametrize(("redirect", "cause"), [(">/dev/full", "No space left on device"), (">&-", "it is closed")])
def test_an_output_that_cannot_be_written_is_refused_in_one_line(words, redirect, cause):
    command = ["sh", "-c", f'exec "$@" {redirect}', "sh", *COMPANION, *words]
    ran = subprocess.run(command, input="", capture_output=True, text=True, timeout=PATIENCE_SECONDS)
    assert (ran.returncode, ran.stderr) == (2, f"companion: the output cannot be written: {cause}\n")


def test_the_service_needs_no_output_at_all(start):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        service = start("serve", "--simulated", "--no-sound", "--web", "--port", "0", stdout=full)
    assert post(port_of(service), "undo") == 409
    service.send_signal(signal.SIGTERM)
    assert service.wait(PATIENCE_SECONDS) == 0


@pytest.mark.parametrize("locked", ["", "journal.sqlite3"])
def test_doctor_finishes_and_fails_saved_games_that_are_closed_to_it(companion, locked):
    companion(*PLAY)
    (folders.data_dir() / locked).chmod(0)
    try:
        ran = run_companion("doctor", "--json")
    finally:
        (folders.data_dir() / locked).chmod(0o700)
    found = {finding["check"]: finding for finding in map(json.loads, ran.stdout.splitlines())}
    assert (ran.returncode, "chown" in found["storage"]["fix"], found["files"]["status"]) == (1, True, "ok")


@pytest.mark.parametrize("words", [PLAY, ["doctor"]], ids=" ".join)
@pytest.mark.parametrize("folder", [folders.config_dir, folders.data_dir])
def test_a_folder_that_cannot_be_read_is_named(words, folder):
    folder().mkdir(exist_ok=True)
    folder().chmod(0)
    try:
        ran = run_companion(*words)
    finally:
        folder().chmod(0o700)
    assert ran.returncode in (1, 2)
    assert (str(folder()) in ran.stdout + ran.stderr, "Traceback" in ran.stderr) == (True, False)


@pytest.mark.parametrize(
    ("folder", "said"), [(folders.config_dir, "could not read one of my files"), (folders.data_dir, "cannot save")]
)
def test_the_service_comes_up_beside_a_folder_that_cannot_be_read(start, folder, said):
    folder().mkdir(exist_ok=True)
    folder().chmod(0)
    try:
        service = start("serve", "--simulated", preexec_fn=limits(4000))
        heard = list(takewhile(lambda line: said not in line, service.stdout))
        assert service.poll() is None, service.stderr.read()
    finally:
        folder().chmod(0o700)
    assert "Hello!" in heard[0]
    assert "damaged" not in "".join(heard)


@pytest.mark.parametrize(
    "words",
    [
        "replay {}",
        "play lion-king --board {}",
        "play lion-king --trace {}",
        "play lion-king --rig {}.toml",
        "hw decode {}",
        "print lion-king --output {}.html",
        "backup {}",
        "restore {}",
    ],
)
def test_a_name_that_is_too_long_is_refused(companion, words):
    ran = companion(*words.format("x" * 300).split())
    assert (ran.status, "too long" in ran.err) == (2, True)


SPOOLING = """
import sys
from companion.base import spool
lost = []
with spool.spooled(lost.append, lambda: bool(lost)):
    for number in range(int(sys.argv[1])):
        print(f"{number:099}", file=(sys.stdout, sys.stderr)[number % 2])
sys.exit(bool(lost))
"""


def test_both_streams_keep_their_order_in_one_pipe():
    ran = subprocess.run([sys.executable, "-c", SPOOLING, "2000"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert (ran.returncode, [*map(int, ran.stdout.split())]) == (0, [*range(2000)])


def test_a_reader_that_falls_too_far_behind_is_given_up():
    command = [sys.executable, "-c", SPOOLING, str(4 * MAX_LINES)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as table:
        assert table.wait(PATIENCE_SECONDS) == 1


def test_a_script_that_types_far_ahead_of_its_reading_loses_no_answer():
    ran = run_companion(*PLAY, stdin="nonsense\n" * 2 * MAX_LINES)
    assert (ran.returncode, ran.stdout.count("refused")) == (0, 2 * MAX_LINES)
