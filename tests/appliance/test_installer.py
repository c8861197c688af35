"""The installer, always against a scratch root. The programs that it would run there are faked."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.appliance.installer import boot, programs, steps
from companion.appliance.installer.command import main
from companion.appliance.installer.target import Target
from companion.base.errors import BadInput
from companion.base.toml import parse_toml, read_toml
from companion.outputs.sound.piper_install import PIPER
from companion.store.rigs import load_rig
from hw.clashes import claims
from hw.rig import GPIO
from tests.support import ROOT

CONFIG = "# The owner's own\ndtparam=audio=on\n[cm4]\notg_mode=1"
SETTINGS = "var/lib/companion/config/settings.toml"


def snapshot(root):
    files = (path for path in root.rglob("*") if path.is_symlink() or path.is_file())
    return {str(path.relative_to(root)): (path.lstat().st_mtime_ns, path.lstat().st_size) for path in files}


class System:
    """A scratch root in which apt, pip and the rest only leave their marks."""

    def __init__(self, root, monkeypatch, capsys):
        self.root, self.ran, self.failing, self._capsys = root, [], None, capsys
        self.unsynced, self.steps_left = [], None
        self.write("usr/bin/apt-get", "")
        self.write("usr/bin/env", "\x7fELF\x02")
        self.write("etc/os-release", 'NAME="Debian GNU/Linux"\nVERSION_CODENAME=bookworm\n')
        self.write("boot/firmware/config.txt", CONFIG)
        fakes = SimpleNamespace(run=self._run, DEVNULL=None)
        monkeypatch.setattr("companion.appliance.installer.target.subprocess", fakes)
        monkeypatch.setattr(
            "companion.appliance.installer.command.os", SimpleNamespace(geteuid=lambda: 0, umask=lambda _: 0)
        )
        monkeypatch.setattr(programs, "_SOURCES", ("pyproject.toml", "systemd"))

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text)

    def read(self, path):
        return (self.root / path).read_text()

    def install(self, *words):
        self.ran.clear()
        status = main(ROOT, ["--root", str(self.root), *map(str, words)])
        out, err = self._capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    def lose_cache(self):
        while self.unsynced:
            self.write(self.unsynced.pop(), "")

    def _run(self, command, **options):
        if self.steps_left == 0:
            raise KeyboardInterrupt
        if self.steps_left:
            self.steps_left -= 1
        line = " ".join(command).removeprefix(f"chroot {self.root} ")
        self.ran.append(line)
        if self.failing and self.failing in line:
            return SimpleNamespace(returncode=100)
        if line.startswith("apt-get install"):
            packages = line.partition("-y ")[2].split()
            (self.root / "var/lib/dpkg").mkdir(parents=True, exist_ok=True)
            with (self.root / "var/lib/dpkg/status").open("a") as status:
                status.writelines(f"Package: {name}\nStatus: install ok installed\n\n" for name in packages)
        elif "-m venv --clear" in line:
            shutil.rmtree(self.root / command[-1][1:], ignore_errors=True)
        elif "-m pip " in line:
            self.unsynced.append(Path(command[command.index("-m") - 1][1:]).with_name("companion"))
            self.write(self.unsynced[-1], "whole")
        elif line == "sync":
            self.unsynced.clear()
        elif line.startswith("systemd-sysusers"):
            self.write("etc/passwd", f"companion:x:{os.getuid()}:{os.getgid()}::/:/usr/sbin/nologin\n")
        return SimpleNamespace(returncode=0)


@pytest.fixture
def system(tmp_path, monkeypatch, capsys):
    return System(tmp_path / "root", monkeypatch, capsys)


def test_it_needs_only_the_standard_library_and_really_adds_the_user(tmp_path):
    (tmp_path / "root").mkdir()
    command = [sys.executable, "-S", "-I", ROOT / "systemd/install.py", "--root", tmp_path / "root"]
    ran = subprocess.run(command, capture_output=True, text=True, cwd="/")
    assert ran.returncode == 0, ran.stderr
    groups = (tmp_path / "root/etc/group").read_text().splitlines()
    joined = {line.partition(":")[0] for line in groups if line.endswith(":companion")}
    assert joined == {"gpio", "spi", "i2c", "audio", "dialout", "input"}
    enabled = ["systemctl", f"--root={tmp_path / 'root'}", "is-enabled", "companion.service"]
    assert subprocess.run(enabled, capture_output=True, text=True).stdout == "enabled\n"
    assert os.access(tmp_path / "root/usr/local/bin/companion", os.X_OK)


def test_one_command_sets_it_all_up_and_again_changes_nothing(system):
    ran = system.install("--rig", "reference")
    assert (ran.status, "sudo reboot" in ran.out) == (0, True)
    for program in ("espeak-ng", "python3 -m venv", "source[pi]", "companion voices --language en", "sysusers"):
        assert any(program in line for line in system.ran), program
    assert not any("systemctl" in line for line in system.ran)
    assert system.read(SETTINGS) == 'rig = "reference"\n'
    assert "ID_MM_DEVICE_IGNORE" in system.read("etc/udev/rules.d/70-companion.rules")
    assert system.read("boot/firmware/config.txt").startswith(f"{CONFIG}\n# Begin companion")
    before = snapshot(system.root)
    assert system.install().out == "Nothing needs to change.\n"
    assert (snapshot(system.root), system.ran) == (before, [])


def test_a_dry_run_names_each_change_and_makes_none(system):
    for words in ((), ("--remove",)):
        before = snapshot(system.root)
        dry = system.install(*words, "--dry-run").out.splitlines()
        assert (snapshot(system.root), system.ran) == (before, [])
        real = system.install(*words).out.splitlines()
        assert dry[:-1] == real[:-1]


def test_removing_it_keeps_the_games_and_restores_the_boot_file(system):
    before = set(snapshot(system.root))
    system.install("--rig", "reference", "--lan")
    system.write("var/lib/companion/data/journal.sqlite3", "games")
    assert system.install("--remove").status == 0
    kept = {"var/lib/companion/data/journal.sqlite3", SETTINGS, "etc/passwd", "var/lib/dpkg/status"}
    assert set(snapshot(system.root)) == before | kept
    assert system.read("boot/firmware/config.txt") == CONFIG
    assert system.install("--remove").out == "Nothing needs to change.\n"
    system.install()
    assert "max98357a" in system.read("boot/firmware/config.txt")


def test_another_rig_changes_the_boot_lines_and_keeps_the_owners_settings(system):
    system.install("--rig", "reference")
    system.write(SETTINGS, "# quiet, for the baby\nvolume = 3\nRig = \u201creference\u201d # ours\n")
    system.install("--rig", "Starter")
    assert system.read(SETTINGS) == '# quiet, for the baby\nvolume = 3\nrig = "starter" # ours\n'
    config = system.read("boot/firmware/config.txt")
    assert (config.count("# Begin companion"), "spi=on" in config, "max98357a" in config) == (1, True, False)


def test_the_owners_rig_is_checked_and_copied_but_a_calibration_is_not_lost(system, tmp_path):
    mine, copy = tmp_path / "mine.toml", "var/lib/companion/config/rigs/mine.toml"
    mine.write_text("buttons.ok = 23\n")
    system.failing = "hw record"
    assert system.install("--rig", mine).status == 2
    assert not (system.root / "var/lib/companion/config").exists()
    system.failing = None
    system.install("--rig", mine)
    system.write(copy, "buttons.ok = 23\n# calibrated\n")
    system.install("--rig", mine)
    assert "calibrated" in system.read(copy)
    mine.write_text("buttons.ok = 5\n")
    os.utime(system.root / copy, (0, 0))
    system.install("--rig", mine)
    assert (system.read(copy), "calibrated" in system.read(f"{copy}.old")) == ("buttons.ok = 5\n", True)


def test_the_page_is_served_only_when_asked(system):
    drop_in = system.root / "etc/systemd/system/companion.service.d/lan.conf"
    for words, is_served in (((), False), (("--lan",), True), ((), True), (("--no-lan",), False)):
        system.install(*words)
        assert drop_in.exists() == is_served


@pytest.mark.parametrize(
    ("path", "text", "program"),
    [("proc/meminfo", "MemTotal:  427072 kB\n", "venv --clear /"), ("usr/bin/env", "\x7fELF\x01", "python3-lgpio")],
)
def test_piper_is_left_out_where_it_cannot_run(system, path, text, program):
    system.write(path, text)
    assert "espeak-ng will speak" in system.install().out
    assert (any(program in line for line in system.ran), any("voices" in line for line in system.ran)) == (
        True,
        False,
    )


def test_a_voice_that_has_not_spoken_is_a_note_and_is_tried_again_but_never_by_root(system):
    system.failing = "companion voices"
    ran = system.install()
    assert (ran.status, "espeak-ng will speak" in ran.out) == (0, True)
    system.failing = None
    system.install()
    assert re.fullmatch("runuser -u companion .* voices --language en", system.ran[0])


def test_a_box_that_had_piper_has_it_tried_at_an_upgrade_even_with_no_piper(system):
    system.install("--no-piper")
    assert not any("voices" in line for line in system.ran)
    system.write("opt/companion/venv/bin/piper", "whole")
    system.write("opt/companion/venv/installed", "bookworm older piper")
    system.install("--no-piper")
    assert any("companion voices" in line for line in system.ran)


@pytest.mark.parametrize("words", [(), ("--remove",)])
def test_the_daemon_that_the_last_release_brought_is_turned_off(system, words):
    system.install()
    assert all("--no-install-recommends" in line for line in system.ran if line.startswith("apt-get install"))
    link = system.root / "etc/systemd/user/default.target.wants/fluidsynth.service"
    link.parent.mkdir(parents=True)
    link.symlink_to("/usr/lib/systemd/user/fluidsynth.service")
    assert "sudo reboot" in system.install(*words).out or words
    assert not link.is_symlink()


@pytest.mark.parametrize(
    ("lines", "rig", "pins", "is_ours_added"),
    [
        ("dtoverlay=hifiberry-dac", "starter", "pins 16 and 26", False),
        ("dtoverlay = hifiberry-dac # the MiniAmp\r\n", "reference", "pins 16 and 26", False),
        ("dtoverlay=hifiberry-dacplus,slave", "reference", None, False),
        ("dtoverlay=max98357a", "reference", "pin 4", False),
        ("dtoverlay=hifiberry-dac", "usb", None, False),
        ("#dtoverlay=hifiberry-dac", "reference", None, True),
        ("[pi5]\ndtoverlay=hifiberry-dac", "reference", None, True),
    ],
)
def test_the_owners_amplifier_gets_no_rival_and_its_pins_are_named(system, lines, rig, pins, is_ours_added):
    system.write("proc/device-tree/model", "Raspberry Pi 4 Model B\0")
    system.write("boot/firmware/config.txt", lines)
    for _ in range(2):
        assert re.findall("may use (.*?),", system.install("--rig", rig).out) == [pins] * bool(pins)
        assert (boot.I2S_OVERLAY in system.read("boot/firmware/config.txt")) == is_ours_added


def test_a_failed_step_stops_it_and_the_next_run_finishes(system):
    system.failing = "source[pi]"
    ran = system.install()
    assert (ran.status, "ended with status 100" in ran.err) == (1, True)
    assert system.read("boot/firmware/config.txt") == CONFIG
    system.failing = None
    assert system.install().status == 0
    assert not any("apt-get" in line for line in system.ran)


def test_after_an_upgrade_of_the_system_the_environment_is_made_afresh(system):
    system.install()
    system.write("etc/os-release", "VERSION_CODENAME=trixie\n")
    system.install()
    assert system.ran[0] == "python3 -m venv --clear /opt/companion/venv-b"
    assert sorted(path.name for path in (system.root / "opt/companion").iterdir()) == [
        "source",
        "spoken",
        "venv",
        "venv-b",
    ]


@pytest.mark.parametrize("before", ["nothing", "the first release", "this release"])
def test_a_power_cut_at_any_step_leaves_a_whole_companion_and_the_next_run_finishes(
    tmp_path, monkeypatch, capsys, before
):
    for steps_left in range(10):
        system, program = System(tmp_path / str(steps_left), monkeypatch, capsys), "opt/companion/venv/bin/companion"
        if before == "this release":
            system.install()
        if before != "nothing":
            system.write(program, "whole")
            system.write("opt/companion/venv/installed", "bookworm older")
        system.steps_left = steps_left
        system.install()
        system.lose_cache()
        if before != "nothing":
            assert system.read(program) == "whole"
        system.steps_left = None
        assert system.install().status == 0
        system.lose_cache()
        assert system.read(program) == "whole"


def test_on_32_bits_pip_is_first_made_new_enough_to_know_armv8l(system):
    system.write("usr/bin/env", "\x7fELF\x01")
    system.install()
    pips = [line for line in system.ran if "-m pip " in line]
    assert [(line.split()[0], line.split()[-1]) for line in pips] == [
        ("linux32", "pip>=24.1"),
        ("linux32", "/opt/companion/source[pi]"),
    ]


@pytest.mark.parametrize(("model", "pin"), [("Raspberry Pi 4 Model B", 10), ("Raspberry Pi 5 Model B", 18)])
def test_the_neopixel_library_gets_what_it_writes_through(system, model, pin):
    system.write("proc/device-tree/model", f"{model}\0")
    system.write("rig.toml", f'lights = {{ driver = "neopixel", pin = {pin}, count = 9 }}')
    system.install()
    assert system.install("--rig", system.root / "rig.toml").status == 0
    assert any(line.endswith("source[pi,neopixel]") for line in system.ran)


def test_a_hats_overlay_is_not_turned_off_and_switch_tables_are_read():
    assert "dtoverlay=" not in boot.with_block("arm_boost=1\n", ["dtparam=spi=on"])
    for rig in ('buttons.ok = { pin = 14, active = "high" }', "leds.ok = 15"):
        assert "enable_uart=0" in boot.lines_for(parse_toml(rig, "the rig"))


@pytest.mark.parametrize(
    ("path", "text", "words", "cause"),
    [
        ("etc/os-release", "VERSION_CODENAME=bullseye", (), "Bookworm or Trixie"),
        ("etc/motd", "", ("--rig", "deluxe"), "one of: pico, reference, starter"),
        ("etc/motd", "", ("--rig", "gone.toml"), "cannot be read"),
        (SETTINGS, "rig = ", (), "not valid TOML"),
    ],
)
def test_what_is_refused_is_refused_before_any_change(system, path, text, words, cause):
    system.write(path, text)
    before = snapshot(system.root)
    ran = system.install(*words)
    assert (ran.status, cause in ran.err) == (2, True)
    assert (snapshot(system.root), system.ran) == (before, [])


def test_on_a_running_system_it_also_tells_systemd(system):
    def target():
        system.ran.clear()
        return Target(system.root, is_live=True, is_dry=False)

    assert steps.install(target(), ROOT, steps.Wishes())
    assert system.ran[-1] == "systemctl daemon-reload"
    assert not steps.install(target(), ROOT, steps.Wishes(lan=True))
    assert system.ran[-1] == "systemctl restart --no-block companion.service"

    # An upgrade stops the service, then trips over a faulty rig. The next run has only the service to see to.
    system.write("opt/companion/venv/installed", "bookworm older")
    system.write("faulty.toml", "buttons.ok = 99")
    system.failing = "hw record"
    with pytest.raises(BadInput, match="rig cannot be used"):
        steps.install(target(), ROOT, steps.Wishes(str(system.root / "faulty.toml")))
    assert system.ran[-3:-1] == ["sync", "systemctl stop companion.service"]
    steps.install(target(), ROOT, steps.Wishes())
    assert system.ran[-1] == "systemctl restart --no-block companion.service"

    steps.remove(target())
    assert system.ran == ["systemctl stop companion.service companion-off.path", "systemctl daemon-reload"]
    (system.root / "boot/firmware/config.txt").unlink()
    with pytest.raises(BadInput, match="not a Raspberry Pi"):
        steps.install(target(), ROOT, steps.Wishes())


@pytest.mark.parametrize("path", sorted((ROOT / "config/rigs").glob("*.toml")), ids=lambda path: path.stem)
def test_the_boot_lines_agree_with_what_each_rig_claims(path: Path):
    pins = {pin.number for _, pin in claims(load_rig(str(path))) if pin.host == GPIO}
    lines = boot.lines_for(read_toml(path))
    wanted = {"dtparam=spi=on": 10, "dtparam=i2c_arm=on": 2, boot.I2S_OVERLAY: 19, "enable_uart=0": 15}
    assert {line for line in wanted if line in lines} == {line for line, pin in wanted.items() if pin in pins}


@given(st.lists(st.sampled_from(["[pi4]", "a=1", "# note", "\n", "\r\n", " "])).map("".join), st.booleans())
def test_our_block_comes_out_of_any_boot_file_as_it_went_in(config, is_added_to):
    ours = boot.with_block(config, ["dtparam=spi=on"])
    assert boot.with_block(ours, ["dtparam=spi=on"]) == ours
    if is_added_to:
        assert boot.with_block(f"{ours}later=1\n", []).splitlines()[-1] == "later=1"
    else:
        assert boot.with_block(ours, []) == config


@pytest.mark.parametrize(("python", "glibc"), [("3.11", "2_36"), ("3.13", "2_40")], ids=steps.RELEASES)
def test_the_pi_extra_resolves_for_aarch64(python, glibc):
    must_be_wheels = (
        "lgpio",
        "adafruit-lgpio",
        "pygame-ce",
        "numpy",
        "soundfile",
        "soxr",
        "gpiod",
        "piper-tts",
        "onnxruntime",
        "adafruit-blinka-raspberry-pi5-neopixel",
    )
    command = [sys.executable, "-m", "uv", "pip", "compile", "-q", "--no-annotate", "--extra", "pi", "--extra=neopixel"]
    command += ["--python-version", python, "--python-platform", f"aarch64-manylinux_{glibc}"]
    command += [*(f"--only-binary={name}" for name in must_be_wheels), ROOT / "pyproject.toml", "-"]
    ran = subprocess.run(command, input=PIPER, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    chosen = dict(line.split("==") for line in ran.stdout.splitlines() if not line.startswith("#"))
    assert chosen["lgpio" if python == "3.11" else "adafruit-lgpio"].startswith("0.2.")
    assert {
        "gpiozero",
        "rpi-gpio",
        "gpiod",
        "piper-tts",
        "rpi-ws281x",
        "adafruit-blinka-raspberry-pi5-neopixel",
    } <= chosen.keys()
    assert "rpi-lgpio" not in chosen


def test_an_upgrade_keeps_the_rig_though_the_settings_were_emptied(system):
    system.install("--rig", "reference")
    system.write(SETTINGS, "")
    system.install()
    assert system.read(SETTINGS) == 'rig = "reference"\n'
