import io
import os
import threading
import tracemalloc

import pytest

from companion.base.errors import BadInput
from companion.store import trace
from companion.store.trace import Row, TraceWriter, read_trace
from hw.loop import SimulatedLoop
from hw.rig import Pin

HEADER = "seconds,channel,value\n"
CLEAN = f"{HEADER}0.5,angle,3459\n1.25,gpio5,0\n1.5,gpio5,1\n1234.5,gpio5,0\n"
FIVE = Pin("gpio", 5)
ROWS = [Row(0.5, None, 3459), Row(1.25, FIVE, 0), Row(1.5, FIVE, 1), Row(1234.5, FIVE, 0)]


@pytest.fixture
def rows(tmp_path):
    def read(text):
        (tmp_path / "t.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        return list(read_trace(tmp_path / "t.csv"))

    return read


def each_row(change):
    return "".join(",".join(change(line.split(","))) + "\n" for line in CLEAN.splitlines())


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.rstrip(),
        CLEAN.upper(),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        f"Zoë's table\n\n{CLEAN}".encode("cp1252"),
        f"sep=;\n{CLEAN.replace(',', ';').replace('.', ',')}".encode("utf-8-sig"),
        CLEAN.replace(",", ";").replace(".", ",").replace("3459", "3.459").replace("1234", "1.234"),
        CLEAN.replace("3459", '"3,459"').replace("1234.5", '"1,234.5"'),
        CLEAN.replace(",", " ,\xa0").replace("gpio", "GPIO "),
        "\n" * 30 + CLEAN.replace("\n", "\n,,\n\n# a note\n"),
        CLEAN.replace("1.5,", f"{HEADER}1.5,"),
        each_row(lambda cells: [f'"{cell.replace(".", ",")}"' for cell in cells]),
        each_row(lambda cells: ["", *reversed(cells), "note"]),
        each_row(lambda cells: [*cells[:2], f"{cells[2]}.000" if cells[2].isdigit() else cells[2]]),
    ],
)
def test_a_trace_as_a_spreadsheet_saves_it(rows, text):
    assert rows(text) == ROWS


def test_an_angle_with_three_decimals_is_not_taken_for_thousands(rows):
    assert rows(f"{HEADER}0.500,angle,2.000") == [Row(0.5, None, 2)]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1.0,gpio5,0", "time runs backwards, from 1234.5 to 1.0"),
        ("nan,gpio5,0", "is not a time"),
        ("inf,gpio5,0", "is not a time"),
        ("00:21:00,gpio5,0", "is not a time"),
        ("2000,wheel,0", '"wheel" is not a channel'),
        ("2000,gpio99,0", "is not a channel"),
        ("2000,gpio5,2", "Give 0 or 1"),
        ("2000,angle,4096", "from 0 to 4095"),
        ("2000,gpio5", "should have 3 columns"),
        ("2000,5,gpio5,0", "A decimal comma needs quotes"),
        ("2" * 2000, "over 1000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_row_is_named(rows, row, cause):
    with pytest.raises(BadInput, match=r"t\.csv, line 6: ") as raised:
        rows(f"{CLEAN}{row}\n")
    assert cause in str(raised.value)


@pytest.mark.parametrize("text", ["", CLEAN.removeprefix(HEADER)])
def test_a_trace_needs_its_header(rows, text):
    with pytest.raises(BadInput, match="line 1: there is no header"):
        rows(text)


def test_the_limit_holds_for_a_pipe_too(tmp_path, monkeypatch):
    monkeypatch.setattr(trace, "MAX_BYTES", 50)
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Thread(target=pipe.write_text, args=(CLEAN,))
    writer.start()
    with pytest.raises(BadInput, match="over the limit"):
        list(read_trace(pipe))
    writer.join()


def test_a_longer_trace_takes_no_more_memory(tmp_path):
    peaks = []
    for count in (1000, 10_000):
        (path := tmp_path / "t.csv").write_text(HEADER + "".join(f"{n},angle,{n % 500}\n" for n in range(count)))
        tracemalloc.start()
        assert sum(1 for _ in read_trace(path)) == count
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]


def test_what_is_recorded_reads_back(rows):
    loop, file = SimulatedLoop(), io.StringIO()
    writer = TraceWriter(loop, print)
    writer.begin(file)
    for seconds, pin, value in ROWS:
        loop.advance_to(seconds)
        writer.changed(pin, bool(value)) if pin else writer.angle(value)
    assert rows(file.getvalue()) == ROWS
