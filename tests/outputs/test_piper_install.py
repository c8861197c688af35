"""`companion voices`, against a hub of the test's own."""

import shutil
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from types import SimpleNamespace

import pytest

from companion.outputs.sound import piper_install
from companion.outputs.sound.programs import Programs
from companion.outputs.sound.voices import Piper, find_voices
from companion.store.settings import Settings
from tests.outputs.playing import install_piper, put_voice


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """The folder of its Spanish voice."""
    install_piper(monkeypatch)
    with HTTPServer(("127.0.0.1", 0), partial(Quiet, directory=tmp_path / "hub")) as server:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield put_voice(tmp_path / "hub/rhasspy/piper-voices/resolve/main/es/es_ES/carlfm/x_low", "es_ES-carlfm-x_low")
        server.shutdown()


def is_natural():
    return isinstance(find_voices(Settings(language="es"))[0], Piper)


def test_one_command_gets_the_voices_and_only_once(companion, hub):
    assert not is_natural()
    assert "Fetching es_ES-carlfm-x_low" in companion("voices", "--language", "es").out
    assert is_natural()
    assert "Fetching" not in companion("voices", "--language", "es").out


def test_they_may_come_from_a_folder(companion, hub):
    assert "holds no voice for 'en'" in companion("voices", "--from", hub).err
    assert companion("voices", "--language", "es", "--from", hub).status == 0
    assert is_natural()


@pytest.mark.parametrize(("content", "cause"), [(None, "404"), ("<html>Sign in</html>", "not part of a Piper voice")])
def test_a_bad_download_is_named_and_leaves_no_voice_half_there(companion, hub, content, cause):
    model = hub / "es_ES-carlfm-x_low.onnx"
    model.write_text(content) if content else model.unlink()
    ran = companion("voices", "--language", "es")
    assert (ran.status, cause in ran.err, is_natural()) == (2, True, False)
    assert [path.suffix for path in piper_install.folder().iterdir()] == [".json"]


@pytest.fixture
def pip(monkeypatch):
    """Installing leaves a program that fails on a short model, as Piper does. Set `gives` for one that never works."""
    pip = SimpleNamespace(installs=0, gives=f'[ $(wc -c < "$2") -ge 10 ] && exec {shutil.which("piper")} "$@"')

    def run(_, command, *more, **options):
        if "pip" in command:
            pip.installs += 1
            program = piper_install.program_folder() / "bin/piper"
            program.parent.mkdir(parents=True, exist_ok=True)
            program.write_text(f"#!/bin/sh\n{pip.gives}\n")
            program.chmod(0o755)

    monkeypatch.setattr(Programs, "run", run)
    piper_install.install_piper(Programs(), print)
    return pip


def test_a_voice_that_was_cut_short_is_fetched_again(companion, hub, pip):
    model = put_voice(piper_install.folder(), "es_ES-carlfm-x_low") / "es_ES-carlfm-x_low.onnx"
    model.write_bytes(b"\x08")
    assert (companion("voices", "--language", "es").status, pip.installs) == (0, 1)
    assert model.read_bytes() == (hub / model.name).read_bytes()


def test_a_piper_that_cannot_work_is_installed_again(companion, hub, pip):
    (piper_install.program_folder() / "bin/piper").write_text("#!/bin/sh\nexit 1\n")
    assert (companion("voices", "--language", "es").status, pip.installs, is_natural()) == (0, 2, True)


def test_what_never_speaks_is_not_used(companion, hub, pip):
    pip.gives = "echo Illegal instruction"
    piper_install.install_piper(Programs(), print)
    ran = companion("voices", "--language", "es")
    assert (ran.status, is_natural()) == (2, False)
    assert "cannot speak, so it is not used" in ran.err


def test_a_voice_of_the_owners_choosing_stays_the_narrator(companion, hub):
    put_voice(piper_install.folder(), "es_MX-theirs-high")
    assert "Fetching" not in companion("voices", "--language", "es").out


def test_nothing_is_fetched_to_a_board_that_cannot_run_it(companion, hub, tmp_path, monkeypatch):
    monkeypatch.setattr(piper_install, "MEMINFO", tmp_path / "meminfo")
    piper_install.MEMINFO.write_text("MemTotal:  427072 kB\n")
    ran = companion("voices", "--language", "es")
    assert (ran.status, "1 GB of memory" in ran.err, piper_install.folder().exists()) == (2, True, False)
