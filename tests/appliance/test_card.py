"""`companion card` on a folder as the Imager leaves it, and then the Pi's first boot from that folder."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from contextlib import closing
from types import SimpleNamespace

import pytest
import yaml

from companion.appliance.card import hooks, writing
from companion.appliance.card.first_boot import FirstBoot
from companion.appliance.card.speech import Speaker
from companion.appliance.installer.target import Target
from companion.base import folders
from companion.base.phrasebook import open_phrasebook
from companion.cli import main
from companion.games import game_names
from companion.outputs.events import Cue
from companion.outputs.sound import piper_install, samples
from companion.outputs.sound.script import Sentence
from companion.outputs.sound.speech import Line
from companion.outputs.sound.studio import Studio
from companion.station.station import Station
from companion.store.names import add_names, known_names
from companion.store.settings import Settings, load_settings, settings_path
from tests.appliance.test_installer import System
from tests.outputs.playing import install_piper, put_voice
from tests.support import ROOT

CMDLINE = "console=tty1 root=PARTUUID=1234-02 rootwait cfg80211.ieee80211_regdom=GB"
USER_DATA = """#cloud-config
hostname: den # Zoë's
users:
- name: sam
  passwd: $5$salt$hash

runcmd:
  - [ rfkill, unblock, wifi ]
"""
FIRST_RUN = "#!/bin/bash\n\nset +e\n\necho den >/etc/hostname\nrm -f /boot/firstrun.sh\nexit 0\n"
TRIXIE = {"cmdline.txt": CMDLINE, "user-data": USER_DATA, "network-config": "wifis: {}\n"}
BOOKWORM = {"cmdline.txt": f"{CMDLINE} systemd.run=/boot/firstrun.sh systemd.unit=x.target", "firstrun.sh": FIRST_RUN}
START = "sh /boot/firmware/companion/start.sh"
ROUTE = "Iface\tDestination\tGateway\nwlan0\t00000000\t0101A8C0\n"


def imaged(folder, files=TRIXIE):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in {"config.txt": "dtoverlay=vc4-kms-v3d\n", **files}.items():
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def boot(tmp_path):
    return imaged(tmp_path / "root/boot/firmware")


@pytest.fixture
def piper(monkeypatch):
    """It is installed, and the games have a dozen lines between them."""
    every = Studio.likely_lines
    monkeypatch.setattr(Studio, "likely_lines", lambda *words: list(every(*words))[:12])
    for name in piper_install.MODELS["en"]:
        put_voice(piper_install.folder(), name)
    return install_piper(monkeypatch)


@pytest.mark.parametrize("files", [TRIXIE, BOOKWORM, {"cmdline.txt": CMDLINE}], ids=["trixie", "bookworm", "plain"])
def test_all_that_the_imager_set_is_kept_and_twice_is_as_once(companion, tmp_path, files):
    boot = imaged(tmp_path / "bootfs", files)
    assert companion("card", boot, "--no-piper").status == 0
    once = contents(boot)
    for name, text in files.items():
        assert all(line in once[name].decode() for line in text.splitlines())
    assert sum(START.encode() in data for data in once.values()) == 1
    assert companion("card", boot, "--no-piper").status == 0
    twice = contents(boot)
    assert twice.keys() == once.keys()
    assert all(twice[name] == once[name] for name in once if not name.endswith(".zip"))


@pytest.mark.parametrize(
    "text",
    [
        USER_DATA,
        USER_DATA.replace("\n", "\r\n"),
        USER_DATA.rstrip(),
        "#cloud-config\n\n#hostname: raspberrypi\n#bootcmd:\n#- [ls]",
        "#cloud-config\n---\nbootcmd:  # early\n\n    - echo one\n    - [echo, two]\nhostname: den\n",
        "#cloud-config\nbootcmd:\n- |\n  echo one\n  echo two\n",
        "#cloud-config\nwrite_files:\n- content: |\n    bootcmd:\n    - no",
    ],
)
def test_cloud_init_gets_one_more_command_and_nothing_else(tmp_path, text):
    (edited,) = hooks.hooked(imaged(tmp_path, {"user-data": text})).values()
    after = yaml.safe_load(edited)
    assert after["bootcmd"].pop(0).endswith(f"{START} --now")
    assert after == {"bootcmd": []} | (yaml.safe_load(f"{text}\n") or {})


@pytest.mark.parametrize(
    "text",
    [
        "",
        "#!/bin/sh\necho hello\n",
        "#cloud-config\nbootcmd: [ls]\n",
        '#cloud-config\n"bootcmd":\n- ls\n',
        '#cloud-config\n{"hostname": "den"}',
        "#cloud-config\n  hostname: den\n",
        "#cloud-config\nhostname: den\n...\n",
        "#cloud-config\nusers:\n\t- name: sam\n",
        USER_DATA.encode("cp1252"),
        USER_DATA.encode("utf-16"),
        USER_DATA.encode("utf-8-sig"),
    ],
)
def test_user_data_that_cannot_safely_be_added_to_is_left_and_the_other_way_is_taken(tmp_path, text):
    assert list(hooks.hooked(imaged(tmp_path, TRIXIE | {"user-data": text}))) == ["firstrun.sh", "cmdline.txt"]


@pytest.mark.parametrize("files", [BOOKWORM, *({"cmdline.txt": CMDLINE + end} for end in ("", "\n", " \r\n\r\n"))])
def test_bookworm_runs_it_before_the_line_at_which_the_system_cuts_the_script_short(tmp_path, files):
    edits = hooks.hooked(imaged(tmp_path, files))
    line = edits["cmdline.txt"].splitlines()[0]
    assert (line.startswith(f"{CMDLINE} systemd.run=/boot/firstrun.sh "), line.count("systemd.run=")) == (True, 1)
    kept = re.split(r"(?m)^.*rm.*firstrun\.sh$", edits["firstrun.sh"])[0]
    assert (kept.startswith("#!/bin/bash\n"), START in kept) == (True, True)


@pytest.mark.parametrize(
    ("gone", "free", "words", "cause"),
    [
        (["config.txt"], 1e9, (), "no config.txt"),
        (["user-data", "cmdline.txt"], 1e9, (), "no user-data to add to"),
        ([], 1e9, ("--rig", "deluxe"), "there is no rig"),
        ([], 8.1e6, (), "too full: it needs"),
        ([], 20e6, (), "leave out the voice with --no-piper"),
    ],
)
def test_what_is_refused_has_nothing_written_to_it(companion, boot, piper, monkeypatch, gone, free, words, cause):
    os.truncate(piper_install.installed_models("en")[0], 20_000_000)
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=free if path == boot else 1e9))
    for name in gone:
        (boot / name).unlink()
    before = contents(boot)
    ran = companion("card", boot, *words)
    assert (ran.status, cause in ran.err) == (2, True)
    assert (contents(boot), (boot / "companion").exists()) == (before, False)


def test_a_card_that_fails_as_it_is_written_is_left_as_it_was(companion, boot, monkeypatch):
    def fail_late(path):
        if path.name == "start.sh":
            raise OSError(5, "Input/output error", str(path))

    monkeypatch.setattr(writing, "sync", fail_late)
    before = contents(boot)
    assert "Input/output error" in companion("card", boot, "--no-piper").err
    assert contents(boot) == before


def test_with_little_room_the_most_pressing_lines_go_and_it_says_so(companion, boot, piper, monkeypatch):
    companion("card", boot)
    size = (boot / "companion/speech.zip").stat().st_size
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=1e9))
    monkeypatch.setattr(writing, "SPARE_BYTES", 1e9 + size // 2)
    assert re.search(r"has room for \d of 12 lines", companion("card", boot).err)
    assert 0 < (boot / "companion/speech.zip").stat().st_size <= size // 2 + 1000


def test_if_piper_breaks_down_the_card_is_still_made_and_it_says_to_run_it_again(companion, boot, piper, monkeypatch):
    lines = Speaker.lines
    monkeypatch.setattr(Speaker, "lines", lambda speaker: (piper / "broken").touch() or lines(speaker))
    ran = companion("card", boot)
    assert (ran.status, (boot / "companion/order.json").exists()) == (0, True)
    assert "0 of 12 lines. The Pi will make the others, unless you run this again" in ran.err


def test_a_laptop_that_cannot_get_piper_leaves_that_to_the_pi(companion, boot, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", (tmp_path / "no hub").as_uri())
    ran = companion("card", boot, "--json")
    assert any("The Pi will get the natural voice" in news.get("warning", "") for news in ran.objects)
    assert (ran.status, json.loads((boot / "companion/order.json").read_text())["piper"]) == (0, True)


@pytest.mark.parametrize("game", game_names())
def test_no_sentence_of_a_first_game_has_to_be_made_on_the_pi(companion, monkeypatch, game):
    (folders.config_dir() / "boards").mkdir(parents=True)
    board = (ROOT / f"config/boards/{game}-sample.toml").read_text().replace("sample = true", "")
    (folders.config_dir() / f"boards/{game}.toml").write_text(board)
    cues, publish = [], Station.publish
    monkeypatch.setattr(Station, "publish", lambda *words: cues.append(words[1]) or publish(*words))
    assert companion("simulate", game, "--games", 1, "--seed", 1, "--rig", "usb").status == 0
    cues = [cue for cue in cues if isinstance(cue, Cue)]
    add_names(cues[-1].display.players)
    with closing(Speaker(Settings(), SimpleNamespace(warn=print), piper=False)) as speaker:
        lines = set(speaker.lines())
        said = [step for cue in cues for step in speaker.studio.steps(cue) if isinstance(step, Sentence)]
    assert len(said) > 50
    assert {each.text for each in said if not (lines >= set(each.whole) or lines >= set(each.pieces))} == set()


def test_an_amplifier_is_turned_on_before_the_first_boot_unless_the_owner_has_one(companion, boot):
    companion("card", boot, "--no-piper", "--rig", "reference")
    assert "max98357a" in (boot / "config.txt").read_text()
    (boot / "config.txt").write_text("dtoverlay=hifiberry-dac\n")
    assert "pins 16 and 26" in companion("card", boot, "--no-piper", "--rig", "reference").err
    assert "max98357a" not in (boot / "config.txt").read_text()


def test_it_needs_nothing_that_windows_lacks(boot, piper):
    script = """
import os, select, signal, subprocess, sys, shutil, uuid
sys.modules.update(dict.fromkeys(["fcntl", "termios", "tty", "pwd", "grp", "resource"]))
del signal.SIGHUP, os.chown, os.killpg, os.setpriority, os.geteuid, os.O_DIRECTORY, select.select
from companion.cli import main
from companion.outputs.sound.studio import Studio
every = Studio.likely_lines
Studio.likely_lines = lambda *words: list(every(*words))[:2]
sys.exit(main())"""
    add_names(["Ada"])
    ran = subprocess.run([sys.executable, "-c", script, "card", boot], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr.strip()) == (0, "")
    assert len(zipfile.ZipFile(boot / "companion/speech.zip").namelist()) == 2


def test_the_program_on_the_card_needs_only_the_standard_library(companion, boot):
    companion("card", boot, "--no-piper")
    script = f"import sys; sys.path.insert(0, {str(boot / 'companion/program.zip')!r}); "
    script += "import companion.appliance.card.first_boot, hw.drivers.card_level"
    subprocess.run([sys.executable, "-S", "-I", "-c", script], check=True)
    subprocess.run(
        ["systemd-analyze", "verify", "--recursive-errors=no", ROOT / "systemd/companion-card.service"], check=True
    )


class Pi(System):
    """The installer's scratch root, in which the installed `companion restore` is the real one."""

    def __init__(self, root, monkeypatch, capsys):
        config = (root / "boot/firmware/config.txt").read_text()
        super().__init__(root, monkeypatch, capsys)
        self.write("boot/firmware/config.txt", config)
        self.write("proc/net/route", ROUTE)
        self.said, self.slept, self.when_sleeping = [], 0, lambda: None
        for part in ("config", "data"):
            monkeypatch.setenv(f"COMPANION_{part.upper()}_DIR", str(root / "var/lib/companion" / part))

    def boot(self):
        FirstBoot(Target(self.root, is_live=True, is_dry=False), self._sleep).run()

    def _sleep(self, seconds):
        self.slept += seconds
        assert self.slept < 10_000
        self.when_sleeping()

    def _run(self, command, **options):
        ran = super()._run(command, **options)
        if "aplay" in command:
            with open(command[-1], "rb") as clip:  # noqa: PTH123
                assert max(samples.read(clip.read()).samples) > 1000
            self.said.append(command[-1].rpartition("/")[2].removesuffix(".wav"))
        if "restore" in command and not ran.returncode:
            *words, file = command[command.index("restore") :]
            ran.returncode = main([*words, f"{self.root}{file}"])
        return ran


@pytest.fixture
def make_pi(companion, boot, monkeypatch, capsys, laptop):
    """With a card from a laptop on which Ada and Zoë have played."""
    companion("play", "hunchback", "--players", "Ada,Zoë", "--json")

    def make(*words):
        assert companion("card", boot, *words).status == 0
        return Pi(boot.parents[1], monkeypatch, capsys)

    return make


def test_the_first_boot_brings_in_the_family_their_voice_and_their_lines_and_tidies_up(make_pi, boot, piper, companion):
    settings_path().write_text(f'volume = 5\npiper_model = "{piper_install.installed_models("en")[0]}"\n')
    shutil.copytree(ROOT / "docs/example", folders.config_dir(), dirs_exist_ok=True)
    pi = make_pi("--lan")
    pi.boot()
    assert (pi.said, pi.ran[-1]) == (["begun", "half-way", "done"], "systemctl reboot")
    assert (known_names(), load_settings()) == (("Ada", "Zoë"), Settings(rig="usb", volume=5))
    assert "players Ada, Zoë" in companion("export").out
    assert (folders.config_dir() / "games/snakes_and_ladders.py").exists()
    assert "--lan" in pi.read("etc/systemd/system/companion.service.d/lan.conf")
    assert sorted(contents(boot)) == sorted(["config.txt", *TRIXIE])
    studio = Studio(load_settings(), print, print)
    assert studio.speech.voices[0].name == "piper en_US-ljspeech-medium.onnx"
    assert studio.is_made([Line("Ada"), Line("Zoë")])
    studio.close()


def test_a_rig_of_the_owners_goes_with_it(make_pi, tmp_path):
    (tmp_path / "den.toml").write_text("buttons.ok = 23\n")
    pi = make_pi("--no-piper", "--rig", tmp_path / "den.toml")
    pi.boot()
    assert (load_settings().rig, (folders.config_dir() / "rigs/den.toml").read_text()) == ("den", "buttons.ok = 23\n")


def test_with_no_network_it_says_so_now_and_then_and_goes_on_when_there_is_one(make_pi):
    pi = make_pi("--no-piper")
    pi.write("proc/net/route", "Iface\tDestination\n")
    pi.write(
        "proc/net/ipv6_route", f"{'0' * 32} 00 {'0' * 32} 00 {'0' * 32} ffffffff 00000001 00000000 00200200       lo\n"
    )
    pi.when_sleeping = lambda: pi.slept > 400 and pi.write("proc/net/route", ROUTE)
    pi.boot()
    assert pi.said == ["begun", "no-network", "no-network", "half-way", "done"]


def test_a_failure_is_said_and_logged_and_tried_again_less_and_less_often(make_pi, capsys):
    pi = make_pi("--no-piper")
    pi.failing = "source[pi]"
    pi.when_sleeping = lambda: pi.slept > 200 and setattr(pi, "failing", None)
    pi.boot()
    assert pi.said == ["begun", "failed", "failed", "failed", "half-way", "done"]
    assert re.findall(r"ended with status 100. The next try is in (\d+) s", capsys.readouterr().out) == [
        "30",
        "60",
        "120",
    ]


def test_a_power_cut_at_any_step_loses_nothing(make_pi, boot, tmp_path, monkeypatch, capsys):
    steps = make_pi("--no-piper")
    shutil.copytree(boot, tmp_path / "card")
    steps.boot()
    for steps_left in range(len(steps.ran) - 1):
        root = tmp_path / str(steps_left)
        shutil.copytree(tmp_path / "card", root / "boot/firmware")
        pi = Pi(root, monkeypatch, capsys)
        pi.steps_left = steps_left
        with pytest.raises(KeyboardInterrupt):
            pi.boot()
        pi.lose_cache()
        pi.steps_left = None
        pi.boot()
        assert (known_names(), load_settings().rig, pi.said[-1]) == (("Ada", "Zoë"), "usb", "done")
        assert not (root / "boot/firmware/companion").exists()


def test_a_backup_that_cannot_be_read_stays_on_the_card_and_the_box_still_comes_up(make_pi, boot):
    pi = make_pi("--no-piper")
    os.truncate(boot / "companion/family.zip", 100)
    pi.boot()
    assert pi.said == ["begun", "half-way", "no-family", "done"]
    assert list(contents(boot / "companion")) == ["family.zip"]


def test_a_box_that_has_games_is_upgraded_and_keeps_them_and_its_rig(make_pi, boot, companion):
    pi = make_pi("--no-piper")
    companion("play", "lion-king", "--players", "Cy,Dot", "--json")
    settings_path().write_text('rig = "starter"\n')
    pi.boot()
    assert ("players Cy, Dot" in companion("export").out, load_settings().rig) == (True, "starter")
    assert zipfile.is_zipfile(pi.root / "var/lib/companion/family.zip")
    assert not (boot / "companion").exists()


def test_the_clips_are_in_the_familys_language(companion, boot, piper):
    english = companion("card", boot, "--no-piper") and contents(boot / "companion/clips")
    settings_path().write_text('language = "es"')
    companion("card", boot, "--no-piper")
    spanish = contents(boot / "companion/clips")
    assert {f"card.{name.removesuffix('.wav')}" for name in spanish} <= open_phrasebook(None, "es").wordings.keys()
    assert [spanish[name] != english[name] for name in english] == [True] * 6
