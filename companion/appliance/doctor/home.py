"""What any machine needs: sound, a voice, room to save, and the owner's files."""

import os
import shlex
import shutil
from contextlib import closing, suppress

from companion.appliance.doctor.findings import Finding, fail, ok, skip, warn
from companion.appliance.doctor.system import adding_to_config
from companion.appliance.files import faults, oddities
from companion.appliance.installer.boot import I2S_OVERLAY
from companion.base import folders
from companion.base.errors import BadInput
from companion.base.lock import UNSAVED, holds_unsaved_moves
from companion.outputs.sound.programs import Failed
from companion.outputs.sound.voices import Piper, find_voices
from companion.store.journal.database import may_write
from companion.store.journal.journal import FILE, Journal
from companion.store.journal.snapshot import games_in
from companion.store.settings import Settings, Voice, settings_path
from hw import pi
from hw.devices import PartError
from hw.drivers.mixer import Mixer
from hw.rig import SoundOutput

FULL_BYTES = 1_000_000
LOW_BYTES = 250_000_000
"""The speech and music of every game take under half of this."""
_MOST_SHOWN = 5
_NEEDED_TO_PLAY = ("settings.toml", "phrases", "box.toml")
"""A game can be played without its board, its music or the names."""
_USB_SPEAKER = "plug in a USB speaker or sound card"
_MAKE_ROOM = "sudo apt clean; sudo journalctl --vacuum-size=20M"
_INSTALL = "in the checkout, run `sudo python3 systemd/install.py`"


def check_sound(output: SoundOutput | None, model: str | None, *, is_simulated: bool) -> Finding:
    if output is None:
        return skip("the rig has no sound")
    card, aside = None, ""
    if model and not is_simulated:
        card = pi.choose_card(output)
        if card is None and output is SoundOutput.I2S:
            return fail("the I2S amplifier has no sound card", adding_to_config(I2S_OVERLAY))
        if card is None and output is SoundOutput.ANALOGUE and ("Pi 5" in model or "Zero" in model):
            return fail("this model has no headphone socket", f'{_USB_SPEAKER}, and set sound.output to "default"')
        if card is None and output is SoundOutput.ANALOGUE:
            return fail("the headphone socket is off", adding_to_config("dtparam=audio=on"))
        pi.route_sound(output, sets_level=False)
        # The owner's own ALSA_CARD is the one that plays.
        cards, chosen = pi.sound_cards(), os.environ.get("ALSA_CARD")
        card = next((each for each in cards if each.name == chosen), card)
        if others := ", ".join(each.name for each in cards if not each.is_speaker):
            aside = f" ({others}: a gamepad, camera or microphone is no speaker)"
        if card is None:
            return fail(f"there is no sound card{aside}", _USB_SPEAKER)
    try:
        Mixer().close()
    except PartError as error:
        fix = f"{_USB_SPEAKER}, and close any other program that plays sound"
        return (warn if is_simulated else fail)(str(error), fix)
    if card and not card.is_speaker:
        return warn(f"ALSA_CARD chooses {card.name}{aside}", "take ALSA_CARD out, unless a speaker is plugged into it")
    if card and card.name.startswith("vc4") and os.environ["ALSA_CARD"] == card.name:
        return warn(f"the only sound card is HDMI, which is silent without a screen{aside}", _USB_SPEAKER)
    return ok(f"the card {os.environ['ALSA_CARD']} opens{aside}" if card else "the sound card opens")


def check_voice(settings: Settings, model: str | None) -> Finding:
    if settings.voice is Voice.NONE:
        return skip("the settings turn it off")
    troubles = []
    for voice in find_voices(settings):
        try:
            with closing(voice):
                voice.synthesise("Hello.")
        except Failed as error:
            troubles.append(str(error))
            continue
        if troubles or (settings.voice is Voice.PIPER and not isinstance(voice, Piper)):
            cause = troubles[0] if troubles else "Piper or its model is not installed"
            return warn(f"{cause}, so {voice.name} speaks", _INSTALL if model else "companion voices")
        return ok(f"{voice.name} speaks")
    return warn(troubles[-1] if troubles else "there is none, so nothing is spoken", "sudo apt install espeak-ng")


def check_storage() -> Finding:
    folder = folders.data_dir().absolute()
    nearest = next(place for place in (folder, *folder.parents) if os.path.lexists(place))
    quoted = shlex.quote(str(nearest))
    if holds_unsaved_moves(folder):
        return fail(UNSAVED, f"{_MAKE_ROOM}. Or save a backup from the page, which has those moves too")
    if not nearest.is_dir():
        return fail(f"games cannot be saved, since {nearest} is not a folder", "set COMPANION_DATA_DIR to a folder")
    if os.statvfs(nearest).f_flag & os.ST_RDONLY:
        return fail(f"{nearest} is on a read-only disk, which may be failing", "copy the games to a new SD card")
    if not os.access(nearest, os.R_OK | os.W_OK | os.X_OK) or (nearest == folder and not may_write(folder / FILE)):
        return fail(
            f"games cannot be saved in {nearest}", f"sudo chown -R {os.geteuid()} {quoted} && chmod -R u+rwX {quoted}"
        )
    free = shutil.disk_usage(nearest).free
    if free < LOW_BYTES:
        return (fail if free < FULL_BYTES else warn)(f"only {free // 10**6} MB are free in {nearest}", _MAKE_ROOM)
    try:
        with Journal(folder, read_only=True) as journal:
            games = games_in(journal.snapshot().tally) - len(journal.amendments.removed)
            if journal.rescues:
                return warn(
                    " ".join(journal.rescues), "companion backup /var/tmp/all.zip && companion restore /var/tmp/all.zip"
                )
    except BadInput as error:
        return fail(str(error), f"move {shlex.quote(str(folder))} aside, to start with no saved games")
    return ok(f"{folder} holds {games} {'game' if games == 1 else 'games'}, with {free / 1e9:.1f} GB free")


def check_files(settings: Settings) -> Finding:
    refused = list(faults(settings.language))
    problems = [str(error) for _, error in refused]
    with suppress(BadInput):
        problems += [oddity for oddity in oddities(settings.language) if oddity not in problems]
    if problems:
        more = f"; and {len(problems) - _MOST_SHOWN} more" if len(problems) > _MOST_SHOWN else ""
        verdict = fail if any(path.name in _NEEDED_TO_PLAY for path, _ in refused) else warn
        return verdict("; ".join(problems[:_MOST_SHOWN]) + more, "correct that file, or move it aside")
    return ok(f"the boards, phrases and settings in {settings_path().parent} can be read")
