#!/usr/bin/env python3
"""Sets up a Raspberry Pi as the companion: `sudo python3 systemd/install.py --help`."""

import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent

if __name__ == "__main__":
    if sys.hexversion < 0x030B0000:
        sys.exit("The companion needs Python 3.11 or later: use Raspberry Pi OS Bookworm or Trixie.")
    # Under sudo, a cache would leave files in the checkout that its owner cannot delete.
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(CHECKOUT))
    from companion.appliance.installer.command import main

    sys.exit(main(CHECKOUT))
