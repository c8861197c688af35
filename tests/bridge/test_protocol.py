import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_bridge import protocol
from tests.bridge.fuzzing import RIGS, fuzz_firmware, fuzz_host
from tests.support import ROOT

READINGS = st.lists(
    st.tuples(
        st.integers(0, protocol.MAX_GAP_MS), st.integers(0, 255), st.integers(-protocol.MAX_VALUE, protocol.MAX_VALUE)
    ),
    max_size=protocol.READINGS_A_LINE,
)
LINE = protocol.encode(protocol.ACK, 12, 345)


def test_the_lines_that_every_version_must_know_never_change():
    assert protocol.encode(protocol.HI) == b"HI*76792ec6\n"
    assert protocol.encode(protocol.REBOOT) == b"REBOOT*31ab430a\n"
    assert protocol.encode(protocol.HELLO, 1, 2, 0) == b"HELLO 1 2 0*2425b94d\n"


@given(READINGS, st.integers(1, 50))
def test_a_report_arrives_the_same_however_it_is_cut_up(readings, size):
    line, lines = protocol.write_report(protocol.Report(7, 8, 9, 0, 10, readings)), protocol.Lines()
    (words,) = [words for start in range(0, len(line), size) for words in lines.feed(line[start : start + size])]
    assert vars(protocol.read_report(words[1:])) == vars(protocol.Report(7, 8, 9, 0, 10, readings))


def test_the_longest_lines_fit():
    readings = [(protocol.MAX_GAP_MS, protocol.SENSOR, -protocol.MAX_VALUE)] * protocol.READINGS_A_LINE
    wiring = protocol.Wiring()
    wiring.switches = list(range(29))
    for line in (
        protocol.write_report(protocol.Report(10**12, 10**8, 10**12, 4096, 4096 * protocol.MAX_GAP_MS, readings)),
        protocol.write_rig(10**8, 2**24, wiring),
        *protocol.write_light(10**12, 10**8, bytes(3 * 165)),
    ):
        assert len(line) <= protocol.MAX_LINE
        assert len(protocol.Lines().feed(line)) == 1


def test_no_line_with_one_byte_wrong_is_taken():
    for place in range(len(LINE) - 1):
        for byte in set(range(256)) - {LINE[place]}:
            assert protocol.Lines().feed(LINE[:place] + bytes([byte]) + LINE[place + 1 :]) == []


def test_endless_noise_takes_no_memory_and_costs_one_line():
    lines = protocol.Lines()
    for _ in range(100):
        assert lines.feed(b"x" * 10_000) == []
    assert len(lines._begun) <= protocol.MAX_LINE
    assert lines.feed(LINE + LINE.replace(b"\n", b"\r\n")) == [["ACK", "12", "345"]]


@pytest.mark.parametrize("word", ["", "-", "+1", "1_0", "0x1", "1.0", "9" * 16])
def test_a_number_is_plain_digits(word):
    with pytest.raises(protocol.Garbled):
        protocol.numbers([word])


@pytest.mark.parametrize("seed", range(len(RIGS)))
def test_no_line_crashes_the_host(seed):
    assert fuzz_host(1000, seed) > 500


def test_no_line_crashes_the_firmware(pico):
    assert fuzz_firmware(pico, 800, seed=0) == {protocol.HELLO, protocol.READ, protocol.FAIL}
    assert pico.resets == 0


def test_the_lines_in_the_manual_are_real():
    page = (ROOT / "docs" / "programmer" / "bridge-protocol.md").read_text(encoding="utf-8")
    lines = re.findall(r"^(?:host|Pico) +(\S.*\*[0-9a-f]{8})", page, re.MULTILINE)
    assert len(lines) > 5
    assert all(protocol.decode(line.encode()) for line in lines)
