"""The buttons that are on USB keyboards and gamepads."""

from contextlib import closing
from dataclasses import replace

from companion.appliance.doctor.findings import Finding, fail, failed_part, ok, warn
from companion.base.errors import BadInput
from companion.store.usb_buttons import keys_path, load_keys
from hw.decoders.panel import Panel
from hw.devices import PartError
from hw.events import ControlEvent
from hw.loop import SimulatedLoop
from hw.rig import USB, Rig, Spinner, SpinnerKind
from hw.usb.backend import UNTAUGHT, UsbBackend


class _Faults:
    fault: str | None = None

    def control(self, event: ControlEvent) -> None:
        """Only how things stand matters here."""

    def health(self, part: str, fault: str | None) -> None:
        self.fault = fault


def without_usb(rig: Rig) -> Rig:
    spinner = Spinner() if rig.spinner.kind is SpinnerKind.KEYS else rig.spinner
    return replace(rig, buttons={name: pin for name, pin in rig.buttons.items() if pin.host != USB}, spinner=spinner)


def check_usb(rig: Rig) -> Finding:
    loop, heard = SimulatedLoop(), _Faults()
    panel = Panel(rig, loop, heard)
    try:
        with closing(UsbBackend(loop, load_keys())) as backend:
            backend.watch(rig, panel)
    except BadInput as error:
        return fail(str(error), f"delete {keys_path()}, and the buttons are learnt again")
    except PartError as error:
        return failed_part(str(error), "pip install evdev")
    loop.advance(0.1)
    plugged = backend.plugged
    if heard.fault == UNTAUGHT and plugged.others:
        cause, _, mend = UNTAUGHT.partition(": ")
        return warn(f"{cause}. Plugged in: {', '.join(map(str, plugged.others))}", mend)
    if heard.fault == UNTAUGHT:
        allowed = " that usb.devices in the rig file allows" if rig.usb_devices else ""
        return fail(f"no keyboard, gamepad or encoder{allowed} is plugged in", "plug one in")
    if heard.fault:
        return failed_part(heard.fault, "plug it in again")
    if stuck := [name for name in rig.pressables if panel.is_closed(name)]:
        return fail(f"stuck down: {', '.join(stuck)}", "free the button, or let go of it")
    names = ", ".join(map(str, plugged.taken))
    if plugged.has_buzzers and not plugged.has_lamps:
        mend = "copy systemd/70-companion.rules to /etc/udev/rules.d, and plug them in again"
        return warn(f"{names} works, but its lamps cannot be lit, so the voice names each turn", mend)
    return ok(f"the buttons are on {names}")
