"""Washing Day: bring in four colours of socks before the goat reaches the gate."""

from companion.kit import Die, Go, Pile, Show, Track, dice_game

COLOURS = ("red", "blue", "green", "yellow")
SOCKS = {colour: Pile(f"{colour}-socks", 3, start=3) for colour in COLOURS}
GOAT = Track("path", 5)
SOCK_PICTURES = {"red-socks": "#d93b3b", "blue-socks": "#2670d9", "green-socks": "#218a4a", "yellow-socks": "#ffc61a"}


def turn(go: Go, face: str) -> None:
    if face == "goat":
        go[GOAT] += 1
        go.say("goat")
        if go[GOAT] == GOAT.most:
            go.say("gate")
            go.lose()
        else:
            go.say("steps", count=GOAT.most - go[GOAT])
        return
    if face == "basket":
        face = go.choose("sock", [colour for colour in COLOURS if go[SOCKS[colour]]])
    if go[SOCKS[face]] == 0:
        go.say("none", colour=face)
        return
    go[SOCKS[face]] -= 1
    go.say("take", colour=face)
    if go[SOCKS[face]] == 0:
        go.say("last", colour=face)
    if not any(go[pile] for pile in SOCKS.values()):
        go.win()


GAME = dice_game(
    "washing-day",
    turn,
    die=Die(*COLOURS, "basket", "goat"),
    things=[*SOCKS.values(), GOAT],
    seats=range(1, 5),
    team=True,
    set_up=["socks", "goat", "basket"],
    pictures={"goat": "🐐", "basket": "🧺", "path": "🐐"} | SOCK_PICTURES,
    shows={"goat": Show.ROAR, "last": Show.SPARKLE, "take": Show.PRIZE},
)
