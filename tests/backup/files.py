import io
import zipfile

from tests.support import ROOT

RELEASED = ROOT / "tests" / "released"


def write(path, data=b"x"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def rezipped(path, changes=None, prefix=""):
    packed = io.BytesIO()
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(packed, "w") as new:
        for name, data in ({name: old.read(name) for name in old.namelist()} | (changes or {})).items():
            if data is not None:
                new.writestr(prefix + name, data)
    return packed.getvalue()


def assert_the_games_are_back(companion):
    for number in (1, 8):
        assert companion("export", "--number", number).out == (RELEASED / f"0.1.0/records/{number}.txt").read_text()
    assert companion("play", "--resume", "--simulated", "--json").err == ""
