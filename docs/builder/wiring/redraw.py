"""Draws each shipped rig again, and rewrites its table in wiring.md: `python docs/builder/wiring/redraw.py`."""

import re
from pathlib import Path

from companion.appliance.workshop.diagram import diagram
from companion.appliance.workshop.wiring import table, wires
from companion.base import folders
from companion.store.rigs import load_rig

HERE = Path(__file__).parent

page = (HERE.parent / "wiring.md").read_text(encoding="utf-8")
for path in sorted((folders.shipped() / "rigs").glob("*.toml")):
    rig = load_rig(str(path))
    if not wires(rig):
        continue
    (HERE / f"{rig.name}.svg").write_text(diagram(rig), encoding="utf-8")
    page = re.sub(rf"(\(wiring/{rig.name}\.svg\)\n\n)(\|.*\n)*", rf"\g<1>{table(rig)}", page)
(HERE.parent / "wiring.md").write_text(page, encoding="utf-8")
