"""What real tablets' browsers do, acted out in Chromium from their sources and documentation."""

import json

import pytest

from companion.base.phrase import phrase
from hw.usb.keys import BUZZ_BUTTONS
from tests.web.serving import LION_KING, wait_until

IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/17.4 Safari/605.1.15"
ANDROIDS = ["Mozilla/5.0 (Linux; Android 10; K) Chrome/130.0.0.0", "Mozilla/5.0 (X11; Linux x86_64) Chrome/130.0.0.0"]
SAFARIS_VOICES = [
    {"name": name, "voiceURI": f"com.apple.{kind}.{name}", "lang": "en-US", "default": True, "localService": True}
    for kind, name in (
        ("speech.synthesis.voice", "Bubbles"),
        ("eloquence.en-US", "Grandpa"),
        ("voice.compact.en-US", "Samantha"),
    )
]
DEVICE = """
    Object.defineProperty(navigator, "userAgent", { value: device.agent });
    navigator.audioSession = { type: "auto" };
    localStorage.setItem("sound", JSON.stringify(device.remembered));
    window.heard = [];
    const ask = fetch;
    window.fetch = (path, how) => ask(path, how).then((response) => {
        if (path.startsWith("/page/voice/") && response.status === 200) heard.push("clip");
        return response;
    });
    window.SpeechSynthesisUtterance = function (text) { this.text = text; };
    speechSynthesis.getVoices = () => device.voices;
    // WebKit's rule: nothing happens, not even an error, until it has once been called during a gesture.
    let mayStart = false;
    speechSynthesis.speak = (line) => {
        mayStart ||= !device.isMute && ["click", "touchend", "keydown"].includes(window.event?.type);
        if (!mayStart) return;
        if (line.text) heard.push(`${line.voice.name}: ${line.text}`);
        setTimeout(() => (line.onstart?.(), line.onend?.()));
    };
"""
WAKE_LOCK = """
    window.locks = [];
    navigator.wakeLock.request = async () => {
        locks.push({ released: false, async release() { this.released = true; } });
        return locks.at(-1);
    };
"""
BUZZ = """
    window.buzz = { index: 0, id: "Logitech (Vendor: 054c Product: 0002)", buttons: [...Array(20)].map(() => ({})) };
    navigator.getGamepads = () => [buzz];
    window.sent = [];
    const ask = fetch;
    window.fetch = (path, how) => (path === "/page/taps" && sent.push(JSON.parse(how.body).button), ask(path, how));
"""
HELD = "locks.filter((lock) => !lock.released).length"


@pytest.fixture
def listen(served, open_page):
    """Opens a game on a device, and touches the page anywhere but on "Sound here"."""

    def open_one(agent, voices=SAFARIS_VOICES, remembered=True, **quirks):
        served.start(LION_KING)
        device = {"agent": agent, "voices": voices, "remembered": remembered, **quirks}
        tablet = open_page(served, script=f"const device = {json.dumps(device)};{DEVICE}")
        tablet.page.locator(".note p").tap()
        return tablet

    return open_one


def hear(tablet):
    """How the two lines of one speech came out."""
    tablet.served.do(lambda: tablet.served.station.say(phrase("text", text="First."), phrase("text", text="Second.")))
    wait_until(lambda: len(tablet.page.evaluate("heard")) > 1)
    return tablet.page.evaluate("heard")


@pytest.mark.parametrize("remembered", [True, None], ids=["remembered", "turned itself on"])
def test_an_ipad_speaks_in_a_plain_voice_with_no_tap_on_sound_here(served, listen, remembered):
    if not remembered:
        served.do(lambda: served.station.health("sound", "there is no speaker"))
    ipad = listen(IPAD, remembered=remembered)
    assert hear(ipad) == ["Samantha: First.", "Samantha: Second."]
    assert ipad.page.evaluate("navigator.audioSession.type") == "playback"
    ipad.tap("Sound here")
    assert ipad.page.evaluate("navigator.audioSession.type") == "auto"


def test_a_voice_that_never_starts_stalls_nothing(listen):
    assert hear(listen(IPAD, isMute=True)) == ["clip", "clip"]


@pytest.mark.parametrize(
    ("agent", "voices"),
    [
        *((agent, [{"name": "English", "lang": "en_US", "default": True, "localService": True}]) for agent in ANDROIDS),
        (IPAD, [{"name": "Cloud", "lang": "en-US", "default": True, "localService": False}, *SAFARIS_VOICES[:2]]),
    ],
    ids=["android", "android as a desktop", "only a cloud's and novelties"],
)
def test_a_voice_that_may_send_the_names_away_is_given_no_words(listen, agent, voices):
    assert hear(listen(agent, voices)) == ["clip", "clip"]


def test_a_page_that_nobody_has_touched_asks_for_a_touch(served, open_page):
    served.start(LION_KING)
    tablet = open_page(served, script="localStorage.setItem('sound', 'true')")
    tablet.catch_up()
    served.play("holder Ada")
    tablet.shows("Touch the screen once", "#notices")


def test_the_screen_is_kept_awake_during_a_game_and_again_after_it_was_hidden(served, open_page):
    served.start(LION_KING)
    tablet = open_page(served, script=WAKE_LOCK)
    wait_until(lambda: tablet.page.evaluate(HELD) == 1)
    tablet.page.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
    wait_until(lambda: tablet.page.evaluate(HELD) == 1)
    served.tap("leave")
    wait_until(lambda: tablet.page.evaluate(HELD) == 0)


def test_over_the_home_network_the_form_says_how_to_keep_it_awake(served, open_page):
    open_page(served, path="#new/hunchback", script="delete Navigator.prototype.wakeLock").shows("Auto-Lock")


def test_a_buzz_set_means_on_the_page_what_it_does_on_the_box(served, open_page):
    tablet = open_page(served, has_clock=True, script=BUZZ)
    tablet.shows("What shall we play?")
    tablet.page.evaluate("dispatchEvent(new Event('gamepadconnected'))")
    for number in range(len(BUZZ_BUTTONS)):
        for is_down in ("true", "false"):
            tablet.page.evaluate(f"buzz.buttons[{number}].pressed = {is_down}")
            tablet.page.clock.run_for(20)
    assert tablet.page.evaluate("sent") == list(BUZZ_BUTTONS.values())
