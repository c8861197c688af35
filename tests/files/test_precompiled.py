import pytest

from companion.base.precompiled import precompiled


@pytest.fixture
def source(tmp_path):
    (tmp_path / "words").write_text("hello")
    return tmp_path / "words"


def load(source, parse=None):
    return precompiled(
        source.parent / "kept" / "words.json", [source], parse or (lambda: {"say": (source.read_text(),)})
    )


def test_a_file_is_parsed_once_and_again_when_it_changes(source):
    load(source)
    assert load(source, parse=pytest.fail) == {"say": ("hello",)}
    source.write_text("goodbye")
    assert load(source) == {"say": ("goodbye",)}


@pytest.mark.parametrize("damage", [b"", b"\0" * 40, b"\xff", b"7", b'[["words'])
def test_a_damaged_copy_is_made_again(source, damage):
    load(source)
    (source.parent / "kept" / "words.json").write_bytes(damage)
    assert load(source) == load(source, parse=pytest.fail) == {"say": ("hello",)}


def test_a_copy_that_cannot_be_kept_does_no_harm(source):
    (source.parent / "kept").write_text("a file is in the way")
    assert load(source) == {"say": ("hello",)}
