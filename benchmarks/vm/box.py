"""The box through many boots: what is done to it, and what must hold afterwards."""

import json
import random
import re
import time
from array import array
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from benchmarks.vm.family import KEYS, TICK, Family
from benchmarks.vm.image import NAMES, Image
from benchmarks.vm.machine import SOUND_RATE, Failure, Machine, processor

_INSTALL_SECONDS = 7200.0
_UNPACK = "rm -rf /root/checkout; mkdir /root/checkout && tar xf /dev/vdc -C /root/checkout"
_INSTALL = "python3 /root/checkout/systemd/install.py --rig usb --no-piper"
_BUZZERS = "tar xOf /dev/vdc benchmarks/vm/buzzers.py | python3 - 25"
_SETTINGS = "/var/lib/companion/config/settings.toml"
_LOG = "companion-log.txt"
_FOLLOW_LOG = f"tail -n 0 -F /boot/firmware/{_LOG} & ip route add default dev lo; wait"
_MOST_PRESSES = 300
_FIRST_VOLUME = 7
_DAMAGE = re.compile("damaged|went wrong|cannot be read|could not")
_LOUD = 32768 * 10 ** (-30 / 20)


def check(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failure(otherwise)


class Box:
    family: Family
    machine: Machine

    def __init__(self, image: Image, seed: int) -> None:
        self.cuts: Counter[str] = Counter()
        self.boots: list[float] = []
        """The seconds from power on to each first prompt."""
        self.card = image.folder / "card.img"
        self._tally = image.folder / "cuts.json"
        self.cpu = processor(image)
        self._image = image
        self._chance = random.Random(seed)
        self._moves: list[str] | None = None
        """Of the game on the table, as they stood after the last thing that was announced."""
        self._is_move_in_flight = False
        self._is_move_announced = False
        self._volumes: set[int] = set()
        """Those that the next boot may have."""

    def go_on(self) -> None:
        """With the card and the count of the last run."""
        self.cuts.update(json.loads(self._tally.read_text()))

    @contextmanager
    def powered(self, cut: str | None = None) -> Iterator[None]:
        """The power is cut at the end. `cut` says what for, if that is to be counted."""
        with Machine(self._image, self.card, self.cpu) as self.machine:
            self.family = Family(self.machine, self._chance)
            yield
        if cut:
            self.cuts[cut] += 1
            self._tally.write_text(json.dumps(self.cuts))

    def wait_with_no_network(self) -> str:
        self.machine.run(
            f"until grep -qs no-network /boot/firmware/{_LOG}; do sleep 5; done; sleep 20", _INSTALL_SECONDS
        )
        loud = sum(peak > _LOUD for peak in self._peaks()) / 10
        check(loud > 5, f"only {loud} s of its clips reached the speaker")
        return f"{loud:.0f} s of clips"

    def install_from_the_card(self, until: str, seconds: float) -> None:
        """It is given a route, and followed for up to so long after its log has said `until`."""
        self._follow(_FOLLOW_LOG, until, seconds)

    def check_the_card(self) -> str:
        """The Imager's wishes and the family's names are in, nothing of ours is left, and no port is open."""
        run = self.machine.run
        check(run("test -e /imaged && id -un sam && hostname").split() == ["sam", "box"], "the Imager's work is lost")
        check(all(name in run("companion names") for name in NAMES), "the children's names are lost")
        left = run("ls /boot/firmware /etc/systemd/system").split()
        check(not {"companion", "companion-card.service"} & set(left), f"the card still holds {left}")
        ports = [line.split()[4] for line in run("ss -Hlntu").splitlines()]
        check(ports == ["127.0.0.1:8080"], f"these ports are open: {ports}")
        return f"the Imager's user and the names are in, the family's files are off the card, and {ports} listens"

    def read_the_log(self) -> list[str]:
        """What it said, over all its tries."""
        return re.findall(r"^[\d-]+ [\d:]+ (\S+)", self._image.read_boot(_LOG), re.MULTILINE)

    def upgrade(self, until: str, seconds: float) -> None:
        """Run the real installer for up to so long after it has printed `until`."""
        # The mark makes it another version.
        self._follow(f"{_UNPACK} && echo {time.time()} >> /root/checkout/README.md && {_INSTALL}", until, seconds)

    def _follow(self, command: str, until: str, seconds: float) -> None:
        self.machine.start(command)
        lines = self.machine.output(until, _INSTALL_SECONDS)
        check(re.search(until, lines[-1]), f"the installer ended before `{until}`: {lines[-20:]}")
        time.sleep(self._chance.uniform(0, seconds))

    def wake(self) -> None:
        """Wait for the first prompt, and see that all which was announced before the cut still stands."""
        self.family.listen()
        self.boots.append(time.monotonic() - self.machine.began)
        before, after = self._moves, self._record()
        if before is not None and self._is_move_in_flight:
            # The press may revise the turn, so only what came before that is sure to stand.
            kept = before[:-3]
            check(after is not None and after[: len(kept)] == kept, f"{before} has become {after}")
            check(after != before or not self._is_move_announced, f"an announced move is lost after {before}")
        elif before is not None:
            check(after == before, f"an announced move is lost: {before} has become {after}")
        self._moves, self._is_move_in_flight = after, False
        if self._volumes:
            saved = re.search(r"^volume = (\d+)", self.machine.run(f"cat {_SETTINGS}"), re.MULTILINE)
            volume = int(saved[1]) if saved else _FIRST_VOLUME
            check(volume in self._volumes, f"the volume is {volume}, not one of {self._volumes}")
        self.family.pause(0)
        check(not any(map(_DAMAGE.search, (*self.family.heard, *self.machine.warnings))), "it found damage at boot")
        check("big button" not in self.family.heard[0] or before is None, "it has forgotten its buttons")

    def play_game(self) -> str:
        """From the lobby to a winner."""
        self._be_in_a_game()
        for presses in range(_MOST_PRESSES):
            if (state := self._state()) and state["over"]:
                self._moves = self._record()
                return f"{state['winner']} won after {presses} presses and {len(self._moves or ()) - 2} moves"
            self.family.press(self.family.next_button())
        raise Failure(f"the game did not end in {_MOST_PRESSES} presses")

    def make_a_move(self) -> None:
        """It returns a moment after a move has been announced."""
        self._be_in_a_game()
        before = self._moves
        for _ in range(20):
            self.family.press(self.family.next_button())
            if (after := self._record()) != before:
                self._moves = after
                return
        raise Failure(f"no press made a move: {self.family.heard[-5:]}")

    def cut_during_a_press(self) -> None:
        self._be_in_a_game()
        button = self.family.next_button()
        self.machine.tap(KEYS[button])
        time.sleep(self._chance.uniform(0, 0.6))
        self.machine.cut()
        said = self.machine.said
        self._is_move_in_flight = True
        self._is_move_announced = not said.empty() and bool(re.search(r"\d steps|Move Simba|shield!", said.get()))

    def cut_during_a_change_of_volume(self) -> None:
        family = self.family
        if self._state():
            self._leave_the_game()
        family.choose("Volume")
        before = int(re.findall(r"\d+", family.pause())[-1])
        family.press("A" if before >= _FIRST_VOLUME else "B")
        after = int(re.findall(r"\d+", family.pause())[-1])
        self.machine.tap(KEYS[TICK])
        time.sleep(self._chance.uniform(0, 0.8))
        self.machine.cut()
        self._volumes = {before, after} if self.machine.said.empty() else {after}

    def check_sound(self) -> str:
        """What the emulated USB speaker has been sent since this boot."""
        peaks = self._peaks()
        loud, silent = sum(peak > _LOUD for peak in peaks) / 10, peaks.count(0) / 10
        check(loud > len(self.family.heard) / 10, f"only {loud} s of sound came with {len(self.family.heard)} lines")
        check(silent > 1, "the speaker was never silent, so that may be noise")
        # On a busy host the emulated voice may time out. It must come back.
        troubles = [warning for warning in self.machine.warnings if "sound" in warning or "voice" in warning]
        check(all("working again" in warning for warning in troubles[-1:]), f"sound failed: {troubles}")
        peak = max(peaks) / 32768
        return f"{loud:.0f} s above -30 dB and {silent:.0f} s of silence, at a peak of {peak:.0%}. Troubles: {troubles}"

    def _peaks(self) -> list[int]:
        """Of each tenth of a second."""
        raw, step = self.machine.sound.read_bytes()[44:], SOUND_RATE // 10
        left = array("h", raw[: len(raw) // 4 * 4])[::2]
        return [max(map(abs, left[start : start + step])) for start in range(0, len(left), step)]

    def replug(self) -> None:
        """The keyboard is pulled out with a key down, and comes back in another port."""
        self._be_in_a_game()
        self.machine.set_key(KEYS["Yellow"], is_down=True)
        self.machine.unplug_keyboard()
        self.family.listen("cannot find my USB buttons")
        self.machine.plug_keyboard(4)
        self.family.listen("found my buttons")
        check(self._record() == self._moves, "unplugging made a move")
        self.make_a_move()

    def try_buzzers(self) -> str:
        self.machine.unplug_keyboard()
        self.family.listen("cannot find my USB buttons")
        self.family.pause()
        heard = len(self.family.heard)
        lamps = re.findall(r"lamps (\d+)", self.machine.run(_BUZZERS))
        self.family.pause()
        check("green is the tick" in " ".join(self.family.heard[heard:]), "the buzzers were not taken")
        check("1" in "".join(lamps), f"no lamp was lit from inside the sandbox: {lamps}")
        self.machine.plug_keyboard(1)
        self.family.listen("found my buttons")
        self._moves = self._record()
        return " ".join(lamps)

    def switch_off(self) -> None:
        if self._state():
            self._leave_the_game()
        self.family.choose("Switch off")
        self.family.press(TICK)
        check(self.machine.has_halted(300), "it did not power off")

    def _leave_the_game(self) -> None:
        if not (self._state() or {}).get("over"):
            self.family.pause()
            self.machine.set_key(KEYS[TICK], is_down=True)
            self.family.listen("menu", 60)
            self.machine.set_key(KEYS[TICK], is_down=False)
            self.family.choose("Leave the game")
        for _ in range(10):
            if not self._state():
                self._moves = None
                return
            self.family.press(TICK)
        raise Failure(f"the game could not be left: {self.family.heard[-5:]}")

    def _be_in_a_game(self) -> None:
        if (state := self._state()) and state["over"]:
            self._leave_the_game()
        if not state or state["over"]:
            self.family.start_game(lambda: self._state() is not None)
        self._moves = self._record()

    def _get(self, path: str) -> str | None:
        """From the box's own page, inside the machine."""
        request = f"GET {path} HTTP/1.0\\r\\nHost: localhost:8080\\r\\n\\r\\n"
        reply = self.machine.run(f"exec 3<>/dev/tcp/127.0.0.1/8080 && printf '{request}' >&3 && cat <&3")
        head, _, body = reply.partition("\n\n")
        return body if " 200 " in head else None

    def _state(self) -> dict[str, Any] | None:
        return json.loads(body) if (body := self._get("/api/state")) else None

    def _record(self) -> list[str] | None:
        """Of the game on the table, which is the newest."""
        if self._state() is None:
            return None
        newest = max(map(int, re.findall(r'"number": ?(\d+)', self._get("/page/past") or "")))
        return (self._get(f"/page/record?number={newest}") or "").splitlines()
