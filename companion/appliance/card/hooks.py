"""One line among the Imager's own first-boot steps. Each file keeps every byte that it had."""

import re
from contextlib import suppress
from pathlib import Path

import yaml

from companion.appliance.card.layout import FOLDER, MOUNT, START
from companion.base.errors import BadInput
from companion.base.text import MAX_BYTES

_SCRIPT = f"/{MOUNT}/{FOLDER}/{START}"
_COMMAND = f"test ! -f {_SCRIPT} || sh {_SCRIPT}"
# The Imager's own words. Raspberry Pi OS looks for them to the letter, and corrects their paths as it first boots.
_RUN_FIRST = "systemd.run=/boot/firstrun.sh systemd.run_success_action=reboot systemd.unit=kernel-command-line.target"
_FIRST_RUN = "#!/bin/bash\nrm -f /boot/firstrun.sh\nsed -i 's| systemd.run.*||g' /boot/cmdline.txt\nexit 0\n"
_BLOCK_LIST = re.compile(r"^bootcmd *:(?:[ \t]*(?:#[^\n]*)?\r?\n)+(?=( *)- )", re.MULTILINE)


def read(path: Path) -> str:
    """Empty if there is no such file. Line ends and stray bytes survive `encoded`."""
    if not path.is_file():
        return ""
    if path.stat().st_size > MAX_BYTES:
        raise BadInput(f"{path}: it is over the limit of {MAX_BYTES:,} bytes. Write the card again with the Imager")
    return path.read_bytes().decode(errors="surrogateescape")


def encoded(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def hooked(boot: Path) -> dict[str, str]:
    """The files as they should be, in the order in which to write them.

    Trixie runs `user-data` through cloud-init. Bookworm has none, and both can run `firstrun.sh`.
    """
    if user_data := _with_boot_command(read(boot / "user-data")):
        return {"user-data": user_data}
    line, script = read(boot / "cmdline.txt"), read(boot / "firstrun.sh") or _FIRST_RUN
    if "root=" not in line:
        raise BadInput(
            f"{boot}: it has no user-data to add to, and no cmdline.txt that names a root. "
            "Write Raspberry Pi OS Bookworm or Trixie to the card with the Imager"
        )
    if _COMMAND not in script:
        first, _, rest = script.partition("\n")
        script = f"{first}\n{_COMMAND}\n{rest}" if first.startswith("#!") else f"{_COMMAND}\n{script}"
    if not re.search(r"systemd\.run=\S*/firstrun\.sh", line):
        # The firmware reads only the first line.
        line = re.sub(r"(?<=\S)(?=[ \t\r]*$)", f" {_RUN_FIRST}", line, count=1, flags=re.MULTILINE)
    return {"firstrun.sh": script, "cmdline.txt": line}


def _with_boot_command(text: str) -> str | None:
    """`bootcmd` runs at every boot and `runcmd` only once, so a power cut cannot lose this."""
    command, newline = f"{_COMMAND} --now", "\r\n" if "\r\n" in text else "\n"
    text += "" if text.endswith("\n") else newline
    if found := _BLOCK_LIST.search(text):
        edited = f"{text[: found.end()]}{found[1]}- {command}{newline}{text[found.end() :]}"
    else:
        edited = f"{text}bootcmd:{newline}- {command}{newline}"
    # It is edited as text, to keep its comments, and then read as cloud-init will read it.
    with suppress(yaml.YAMLError, ValueError, RecursionError):
        before = yaml.safe_load(text) or {}
        commands = (before.get("bootcmd") or []) if isinstance(before, dict) else None
        if text.startswith("#cloud-config") and isinstance(commands, list):
            if command in commands:
                return text
            if yaml.safe_load(edited) == before | {"bootcmd": [command, *commands]}:
                return edited
    return None
