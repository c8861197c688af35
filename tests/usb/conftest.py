import os

import pytest

from companion.store.usb_buttons import keys_path
from hw.usb.backend import UsbBackend
from tests.support import ROOT
from tests.usb.kernel import GAMEPAD, KEYBOARD, Kernel


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "isatty", lambda fd: False)
    kernel = Kernel(tmp_path / "root", monkeypatch)
    yield kernel
    for gadget in kernel.gadgets:
        gadget.close()


@pytest.fixture
def gadgets(kernel):
    return kernel.plug(KEYBOARD, 1), kernel.plug(GAMEPAD, 2), kernel.plug(GAMEPAD, 3)


@pytest.fixture
def stepped(monkeypatch):
    """The test steps the backend itself, in place of its thread."""
    monkeypatch.setattr(UsbBackend, "_keep_stepping", lambda self: None)


@pytest.fixture
def taught():
    """The three `gadgets`, as this release stores them."""
    keys_path().parent.mkdir(parents=True, exist_ok=True)
    keys_path().write_bytes((ROOT / "tests/released/0.2.0/usb-buttons.toml").read_bytes())
