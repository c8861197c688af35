"""One line among the Imager's own first-boot steps. Each file keeps every byte that it had."""

import re
from pathlib import Path

from companion.appliance.card.layout import FOLDER, MOUNT, START
from companion.base.errors import BadInput
from companion.base.text import MAX_BYTES

_SCRIPT = f"/{MOUNT}/{FOLDER}/{START}"
_COMMAND = f"test ! -f {_SCRIPT} || sh {_SCRIPT}"
# The Imager's own words. Raspberry Pi OS looks for them to the letter, and corrects their paths as it first boots.
_RUN_FIRST = "systemd.run=/boot/firstrun.sh systemd.run_success_action=reboot systemd.unit=kernel-command-line.target"
_FIRST_RUN = "#!/bin/bash\nrm -f /boot/firstrun.sh\nsed -i 's| systemd.run.*||g' /boot/cmdline.txt\nexit 0\n"
_REMARKS = r"(?:[ \t]*(?:#[^\n]*)?\r?\n)+"
_BLOCK_LIST = re.compile(rf"^bootcmd *:{_REMARKS}(?=( *)- )", re.MULTILINE)
# Plain keys at the margin. Anything else is YAML that only a parser could add to.
_PLAIN_YAML = re.compile(rf"#cloud-config{_REMARKS}(?:---{_REMARKS})?(?:[\w-]+ *:(?!.*\n(?:\.\.\.|---)).*)?", re.S)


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
    newline = "\r\n" if "\r\n" in text else "\n"
    text += "" if text.endswith("\n") else newline
    item = f"- {_COMMAND} --now{newline}"
    if not _PLAIN_YAML.fullmatch(text):
        return None
    if item in text:
        return text
    lists, mentions = list(_BLOCK_LIST.finditer(text)), re.findall(r"^[\"']?bootcmd\b", text, re.MULTILINE)
    if len(lists) == len(mentions) == 1:
        return f"{text[: lists[0].end()]}{lists[0][1]}{item}{text[lists[0].end() :]}"
    return None if mentions else f"{text}bootcmd:{newline}{item}"
