"""A made-up game that uses what Snakes and Ladders does not: piles, choices, extra turns and a house rule."""

from companion.kit import Die, Go, Pile, Track, dice_game

COINS, BANK, CART = Pile("coins", 6, each=True), Pile("bank", 9, start=9), Track("cart", 8, varies=True)


def turn(go: Go, face: str) -> None:
    if face == "red":
        go.again()
    elif face == "cart":
        go[CART] += go.choose("steps", [1, 2])
    elif face == "purple":
        neighbour = (go.seat + 1) % len(go.players)
        source = {"bank": BANK, "neighbour": (COINS, neighbour)}[go.choose("from", ["bank", "neighbour"])]
        if go[source]:
            go[source] -= 1
            go[COINS] += 1
            go.say("coins", count=go[COINS])
    if go[COINS] == int(go.rules["coins"]):
        go.win()
    elif go[CART] == go.taught(CART).most:
        go.win(max(range(len(go.players)), key=lambda seat: go[COINS, seat]))


GAME = dice_game(
    "market",
    turn,
    die=Die("red", "blue", "cart", "purple", "purple"),
    things=[COINS, BANK, CART],
    house_rules={"coins": ("4", "2")},
)
