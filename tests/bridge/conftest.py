from contextlib import ExitStack, closing

import pytest
from serial.tools import list_ports

from tests.bridge.desk import Desk
from tests.bridge.pico import Pico


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def new_pico(tmp_path, monkeypatch, opened):
    """The USB bus holds these Picos and nothing else, so no test can reach a real one."""
    picos = []
    monkeypatch.setattr(list_ports, "comports", lambda: [port for pico in picos for port in pico.comports()])

    def plug_in(**options):
        picos.append(opened.enter_context(closing(Pico(tmp_path / f"flash{len(picos)}", **options))))
        return picos[-1]

    return plug_in


@pytest.fixture
def pico(new_pico):
    return new_pico()


@pytest.fixture
def open_desk(pico, opened):
    return lambda rig="pico", **options: Desk(pico, rig, opened, **options)


@pytest.fixture
def desk(open_desk):
    return open_desk()
