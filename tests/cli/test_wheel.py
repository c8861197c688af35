import json
import os
import subprocess
import sys
import zipfile

from companion.games import game_names
from tests.appliance.test_card import imaged
from tests.support import ROOT


def test_the_wheel_holds_every_shipped_file_and_plays_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    for folder, inside in (("companion",) * 2, ("firmware_bridge",) * 2, ("config", "companion/_config")):
        for path in (ROOT / folder).rglob("*.*"):
            assert (site / inside / path.relative_to(ROOT / folder)).exists() != ("__pycache__" in path.parts), path
    assert not (site / "config").exists()

    boot = imaged(tmp_path / "bootfs")
    command = [sys.executable, "-m", "companion", "card", boot, "--no-piper"]
    programs = []
    for place in (site, ROOT):
        subprocess.run(command, cwd=place, check=True)
        with zipfile.ZipFile(boot / "companion/program.zip") as archive:
            programs.append({info.filename: info.CRC for info in archive.infolist()})
    assert programs[0] == programs[1]
    assert {"pyproject.toml", "systemd/companion.service", "config/rigs/usb.toml"} <= programs[0].keys()

    script = (
        "import sys, companion.cli as c, companion.base.folders as f; print(f.shipped(), file=sys.stderr); c.main()"
    )
    for game in game_names():
        ran = subprocess.run(
            [sys.executable, "-c", script, "play", game, "--players", "Ada,Ben", "--board", "sample", "--json"],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(site)},
            input="",
            text=True,
            capture_output=True,
        )
        assert ran.stderr.strip() == str(site / "companion" / "_config")
        assert json.loads(ran.stdout)["game"] == game
