"""A part fails in the middle of a game, and comes back."""


def test_when_i2c_fails_it_says_so_once_and_the_buttons_answer_for_the_spinner(table):
    table.press("Ada")
    table._bench.backend.set_sensor(is_connected=False)
    table.spin()
    table.press("a")
    assert table.moves == ["holder Ada", "spin mufasa"]
    assert sum("cannot feel the spinner" in line for line in table.said) == 1

    table._bench.backend.set_sensor()
    table.spin()
    assert table.moves[-1] == "spin number"


def test_when_the_pixels_fail_play_goes_on_and_they_are_right_when_they_are_back(table):
    bus = table._bench.backend.spi
    bus.is_connected = False
    table.press("Ben", "undo", "Cy")
    assert table.moves == ["holder Cy"]
    assert table.warnings == ["lights: the pixels cannot be written ([Errno 5] Input/output error)"]

    bus.is_connected = True
    table.press("ok")
    table.wait(1)
    assert table.warnings[1:] == ["lights: working again"]
    assert "seat3" in table.lit_buttons


def test_an_arrow_that_rests_where_the_reading_wraps_is_on_the_line_at_zero(open_table):
    table = open_table(board="sample")
    table.press("Ada")
    for reading in [0, 1300, 2600, 3900, 1100, 2400, 3700, *[4095, 0, 1, 4094] * 20]:
        table._bench.backend.point_arrow(reading)
        table.wait(0.01)
    assert table.moves == ["holder Ada", "spin line"]
