"""`companion voices`, against a hub of the test's own."""

import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from companion.outputs.sound import piper_install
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
        yield put_voice(
            tmp_path / "hub/rhasspy/piper-voices/resolve/main/es/es_ES/davefx/medium", "es_ES-davefx-medium"
        )
        server.shutdown()


def is_natural():
    return isinstance(find_voices(Settings(language="es"))[0], Piper)


def test_one_command_gets_the_voices_and_only_once(companion, hub):
    assert not is_natural()
    assert "Fetching es_ES-davefx-medium" in companion("voices", "--language", "es").out
    assert is_natural()
    assert "Fetching" not in companion("voices", "--language", "es").out


def test_they_may_come_from_a_folder(companion, hub):
    assert "holds no voice for 'en'" in companion("voices", "--from", hub).err
    assert companion("voices", "--language", "es", "--from", hub).status == 0
    assert is_natural()


@pytest.mark.parametrize(("content", "cause"), [(None, "404"), ("<html>Sign in</html>", "not part of a Piper voice")])
def test_a_bad_download_is_named_and_leaves_no_voice_half_there(companion, hub, content, cause):
    model = hub / "es_ES-davefx-medium.onnx"
    model.write_text(content) if content else model.unlink()
    ran = companion("voices", "--language", "es")
    assert (ran.status, cause in ran.err, is_natural()) == (2, True, False)
    assert [path.suffix for path in piper_install.folder().iterdir()] == [".json"]
