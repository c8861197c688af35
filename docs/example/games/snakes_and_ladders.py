"""Snakes and Ladders, on the board of Althoen, King and Schilling (1993). An owner can teach it their own."""

from companion.kit import Go, Show, Spinner, Track, dice_game

LADDERS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
SNAKES = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}
SQUARES = Track("squares", 100, each=True, jumps=LADDERS | SNAKES)


def turn(go: Go, spun: int) -> None:
    board = go.taught(SQUARES)
    square = go[SQUARES] + spun
    if square > board.most:
        go.say("too-far", square=go[SQUARES])
        return
    go.say("to", square=square)
    end = board.jumps.get(square, square)
    if end > square:
        go.say("ladder")
        go.say("up", square=end)
    elif end < square:
        go.say("snake")
        go.say("down", square=end)
    go[SQUARES] = end
    if end == board.most:
        go.win()


GAME = dice_game(
    "snakes-and-ladders",
    turn,
    die=Spinner(1, 2, 3, 4, 5, 6),
    things=[SQUARES],
    seats=range(1, 5),
    events=["ladder", "snake"],
    set_up=["pawns"],
    shows={"ladder": Show.SPARKLE, "snake": Show.TUMBLE},
)
