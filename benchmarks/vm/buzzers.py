"""Run as root inside the machine: a Buzz set, made through the kernel's uhid so that the real hid-sony drives it.

It presses the first handset's big button, and prints each state of the four lamps that the driver sends.
"""

import os
import select
import struct
import sys
import time

# From the kernel's uhid.h.
_CREATE, _INPUT, _SET_REPORT, _SET_REPORT_REPLY = 11, 12, 13, 14
_EVENT_BYTES = 4380
# As hid-sony expects: a joystick whose second collection has 20 buttons, and 7 bytes of output.
_REPORTS = bytes.fromhex(
    "0501 0904 a101 a102 0509 1901 2914 1500 2501 7501 9514 8102 9504 8101 0600ff 0902 26ff00 7508 9507 9102 c0 c0"
)


def main(seconds: float) -> None:
    uhid = os.open("/dev/uhid", os.O_RDWR)
    os.write(
        uhid,
        struct.pack("<I128s64s64sHHIIII", _CREATE, b"Buzz", b"", b"", len(_REPORTS), 3, 0x054C, 2, 0, 0) + _REPORTS,
    )
    for wait, buttons in ((seconds, b"\1\0\0"), (0.1, b"\0\0\0"), (seconds, b"\0\0\0")):
        deadline = time.monotonic() + wait
        while select.select([uhid], [], [], max(0.0, deadline - time.monotonic()))[0]:
            _answer(uhid, os.read(uhid, _EVENT_BYTES))
        os.write(uhid, struct.pack("<IH", _INPUT, len(buttons)) + buttons)


def _answer(uhid: int, event: bytes) -> None:
    kind, request, _, _, size = struct.unpack_from("<IIBBH", event)
    if kind == _SET_REPORT:
        os.write(uhid, struct.pack("<IIH", _SET_REPORT_REPLY, request, 0))
        print("lamps", "".join(str(int(bool(lamp))) for lamp in event[12 : 12 + size][-7:][1:5]), flush=True)


if __name__ == "__main__":
    main(float(sys.argv[1]))
