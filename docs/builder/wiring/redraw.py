"""Draws each shipped rig again: `python docs/builder/wiring/redraw.py`."""

from pathlib import Path

from companion.appliance.workshop.diagram import diagram
from companion.appliance.workshop.wiring import wires
from companion.base import folders
from companion.store.rigs import load_rig

for path in sorted((folders.shipped() / "rigs").glob("*.toml")):
    if wires(rig := load_rig(str(path))):
        Path(__file__).with_name(f"{rig.name}.svg").write_text(diagram(rig), encoding="utf-8")
