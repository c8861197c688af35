"""The rigs and boards that Hunchback's tests play on."""

from companion.base import folders

STARTER = (folders.shipped() / "rigs" / "starter.toml").read_text()
NO_SPINNER = STARTER.replace('kind = "none"', 'kind = "stand-in"')
UNSENSED = STARTER.replace('kind = "none"', 'kind = "unsensed"')
SENSED = STARTER.replace('kind = "none"', 'kind = "as5600"')
ROLES = ("door", "finish", *(f"scene {number}" for number in range(1, 7)))
REEDS = "".join(
    f'\n[reeds.{role.replace(" ", "")}]\npin = {pin}\nhunchback = "{role}"\n'
    for role, pin in zip(ROLES, (4, 14, 15, 17, 18, 19, 22, 27), strict=True)
)

WHEEL = '[spinner]\nwedges = ["red", "green", "blue"]\n'
BOARD = f"""{WHEEL}
[path]
start = ["red", "green star", "blue diamond"]
scene1 = ["red star diamonds", "green"]
scene2 = ["blue", "red star", "striped frollo"]
scene3 = ["green", "red", "blue"]
scene4 = ["striped diamond"]
scene5 = ["red", "green", "blue star"]
scene6 = ["green"]
roof = ["red", "striped", "finish"]

[diamonds]
steps = 3
"""
