"""Get the natural voices.

It installs Piper, if that is not there, and fetches the voices for your language from their makers.
"""

import argparse
from contextlib import closing
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--from", dest="source", type=Path, metavar="FOLDER", help="take Piper's .onnx files from here")
    parser.add_argument("--language", metavar="CODE", help="en or es (default: the one in your settings)")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from companion.outputs.sound import piper_install, piper_trial
    from companion.outputs.sound.programs import Programs
    from companion.store.settings import Voice, load_settings

    settings = load_settings()
    with closing(Programs()) as programs:
        language = (arguments.language or settings.language).casefold()
        piper_trial.get_natural_voices(
            language, arguments.source, programs, lambda step: print(f"{step}...", flush=True)
        )
    print(f"The natural voices are in {piper_install.folder()}, and speak from the next start.")
    if settings.voice not in (Voice.AUTO, Voice.PIPER):
        print(f'Your settings say voice = "{settings.voice}". Make that "auto" to hear them.')
