"""The instruments that a score may name, and how the synthesiser plays each."""

from typing import NamedTuple


class Tone(NamedTuple):
    harmonics: tuple[float, ...]
    decay: float = 0.0
    """It falls to a third this many times a second."""
    ratio: float = 1.0
    """To the note's own frequency."""


class Hiss(NamedTuple):
    level: float
    decay: float
    ratio: float
    """Of the middle of its band to the note's frequency."""
    width: float = 1.0


class Instrument(NamedTuple):
    tones: tuple[Tone, ...] = ()
    hiss: Hiss | None = None
    attack: float = 0.004
    release: float = 0.08
    """Seconds that it rings on after the note."""
    vibrato: float = 0.0
    flutter: float = 0.0
    """Beats a second in its loudness, as in a growl."""
    drop: float = 0.0
    """How far above its pitch a drum's skin starts, as a share of it."""
    pitch: int = 60
    """What `x` plays."""


_SAW = tuple(1 / n for n in range(1, 13))
_SQUARE = tuple(n % 2 / n for n in range(1, 12))

INSTRUMENTS = {
    "flute": Instrument((Tone((1, 0.25, 0.1)),), Hiss(0.05, 3, 2), 0.04, vibrato=0.004),
    "reed": Instrument((Tone((0.7, 0.05, 0.45, 0.05, 0.25, 0, 0.1)),), attack=0.025, vibrato=0.002),
    "bassoon": Instrument((Tone((0.4, 0.6, 0.5, 0.3, 0.2, 0.1)),), attack=0.02),
    "brass": Instrument((Tone((0.6, 0.5, 0.4, 0.25, 0.15)), Tone(_SAW, 4)), attack=0.025, vibrato=0.002),
    "strings": Instrument(
        (Tone(_SAW[:6], 0, 0.998), Tone(_SAW[:4], 0, 1.003)), attack=0.15, release=0.25, vibrato=0.003
    ),
    "organ": Instrument((Tone((0.7, 0.5, 0.2, 0.3, 0, 0.1, 0, 0.15)),), attack=0.04, release=0.2),
    "chip": Instrument((Tone(_SQUARE, 1.5),), release=0.02),
    "marimba": Instrument((Tone((1.3,), 6), Tone((0.5,), 22, 3.98)), release=0.25),
    "chime": Instrument((Tone((1,), 3.5), Tone((0.3,), 8, 2.76), Tone((0.1,), 16, 5.4)), release=0.4),
    "bell": Instrument((Tone((0.5, 0.6, 0.3, 0.3), 1.3), Tone((0.35,), 2, 2.38), Tone((0.2,), 4, 5.35)), release=0.9),
    "harp": Instrument((Tone((1, 0.3), 2.5), Tone((0, 0.3, 0.3, 0.15, 0.1), 9)), release=0.35),
    "lute": Instrument((Tone((0.7, 0.4, 0.2), 4), Tone(_SAW, 14)), release=0.15),
    "pluck": Instrument((Tone((1, 0.5, 0.25), 11), Tone(_SAW[:6], 30))),
    "bass": Instrument((Tone((0.8, 0.6, 0.3, 0.15), 3),), attack=0.008),
    "timpani": Instrument((Tone((1, 0.4), 5), Tone((0.5,), 7, 1.5)), Hiss(0.5, 30, 4), release=0.3, drop=0.1, pitch=45),
    "kick": Instrument((Tone((1.4, 0.3), 16),), Hiss(0.2, 90, 12), 0.002, drop=1.5, pitch=36),
    "conga": Instrument((Tone((1, 0.15), 18),), Hiss(0.3, 70, 5), 0.002, drop=0.25, pitch=57),
    "snare": Instrument((Tone((0.4,), 35),), Hiss(1, 20, 14, 1.3), 0.002, 0.1, drop=0.3, pitch=54),
    "shaker": Instrument((), Hiss(0.6, 40, 3.2), 0.01, pitch=96),
    "cymbal": Instrument((), Hiss(0.9, 3.5, 3, 1.3), release=0.5, pitch=96),
    "knock": Instrument((Tone((1,), 55), Tone((0.5,), 80, 2.6)), Hiss(0.6, 150, 3), 0.001, 0.04, pitch=76),
    "whistle": Instrument((Tone((1, 0.08)),), Hiss(0.06, 0, 1), 0.02, 0.04, vibrato=0.008),
    "spring": Instrument((Tone((1, 0.5, 0.3, 0.2), 4),), vibrato=0.03, flutter=17),
    "wind": Instrument((), Hiss(1, 0, 1, 0.35), 0.15, 0.15),
    "growl": Instrument((Tone(_SAW), Tone(_SAW[:8], 0, 1.06)), Hiss(1.5, 0.5, 6, 0.5), 0.09, 0.2, flutter=29),
    "rumble": Instrument((Tone((0.6, 0.4), 9),), Hiss(2.5, 7, 3), 0.003, 0.2, flutter=21, drop=0.6),
}
