import sys

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from companion.appliance.installer import text as installers
from companion.base.errors import BadInput
from companion.base.text import MAX_BYTES, decode, read_text, write_text


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_any_encoding_and_line_end_gives_the_same_text(encoding, end):
    assert decode(f"Zoë…{end}€{end}".encode(encoding), "file") == "Zoë…\n€\n"


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\x1a\x85\u2028\u2029\ufeffÿþï")))
@example("€")
@example("# coding: cp1252\nplayers Zoë, 李明\n")
def test_no_text_is_taken_for_another_encoding_by_its_looks(text):
    for marked in (text.encode(), text.encode("utf-16"), b"\xfe\xff" + text.encode("utf-16-be")):
        assert decode(marked, "file") == text


@pytest.mark.parametrize("data", ["Zoë".encode("utf-8-sig")[:-1], "Zoë".encode("utf-16-le"), b"\xff\xfeZ"])
def test_a_broken_mark_or_utf_16_with_none_is_refused_and_never_garbled(data):
    with pytest.raises(BadInput, match="line 1: this is not text"):
        decode(data, "file")


def test_two_files_that_were_joined_read_as_one():
    assert decode("a\n".encode("utf-8-sig") + "b\n".encode("utf-8-sig") + b"\x1a", "file") == "a\nb\n"


@pytest.mark.parametrize("data", [b"one\rtwo\r\x00", b"one\r\ntwo\n\x81", "one\ntwo\nx".encode("utf-16")[:-1]])
def test_what_is_not_text_is_refused_with_its_line(data):
    with pytest.raises(BadInput, match="file, line 3: this is not text"):
        decode(data, "file")


def test_the_limit_is_exactly_a_million_bytes(tmp_path):
    path = tmp_path / "big"
    path.write_bytes(b"#" * MAX_BYTES)
    assert len(read_text(path)) == 1_000_000
    path.write_bytes(b"#" * (MAX_BYTES + 1))
    with pytest.raises(BadInput, match="over the limit of 1,000,000 bytes"):
        read_text(path)


@pytest.mark.parametrize("name", ["missing", ".", "a\0b"])
def test_a_file_that_cannot_be_read_is_named(tmp_path, name):
    with pytest.raises(BadInput, match="cannot be read"):
        read_text(tmp_path / name)


def test_saving_keeps_a_link_and_the_files_permissions(tmp_path):
    real, link = tmp_path / "real.toml", tmp_path / "link.toml"
    real.write_text("old")
    real.chmod(0o660)
    link.symlink_to(real)
    write_text(link, "Zoë")
    assert (link.is_symlink(), read_text(real), real.stat().st_mode & 0o777) == (True, "Zoë", 0o660)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_installer_reads_the_same_with_no_library(tmp_path, monkeypatch, encoding):
    monkeypatch.setitem(sys.modules, "charset_normalizer", None)
    (tmp_path / "rig").write_bytes("“Zoë”\r\n".encode(encoding))
    assert installers.read_text(tmp_path / "rig") == "“Zoë”\n"
