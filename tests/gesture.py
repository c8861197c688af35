"""The grown-up's gesture, made on the pins."""

from hw.gestures import begin, perform


def hold_together(bench, buttons=("a", "c"), seconds=1.3):
    bench.loop.advance(2)
    for button in buttons[1:]:
        begin(bench.loop, bench.hands.press(button, seconds))
    perform(bench.loop, bench.hands.press(buttons[0], seconds))
    bench.loop.advance(0.1)
