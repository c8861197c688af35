"""Getting Piper and its voices, and trusting neither until a line has been spoken."""

import shutil
from contextlib import closing
from pathlib import Path

from companion.base.errors import BadInput
from companion.outputs.sound import piper_install
from companion.outputs.sound.piper_install import MODELS, Tell
from companion.outputs.sound.programs import Failed, Programs
from companion.outputs.sound.voices import Piper


def get_natural_voices(language: str, source: Path | None, programs: Programs, tell: Tell) -> None:
    """From a folder, or else from their makers. What is there is kept, if it speaks. Raises `BadInput`."""
    if reason := piper_install.cannot_run():
        raise BadInput(reason)
    ours, narrator = MODELS.get(language, ()), piper_install.installed_models(language)[0]
    if source:
        piper_install.copy_models(source, language, tell)
    elif narrator is None or narrator.stem in ours:
        piper_install.fetch_models(language, tell)
    is_new = not piper_install.find_piper()
    if is_new:
        piper_install.install_piper(programs, tell)
    models = list(dict.fromkeys(filter(None, piper_install.installed_models(language))))
    faults = _faults(models, tell)
    if spoilt := [model for model in faults if model.stem in ours and not source]:
        for model in spoilt:
            piper_install.fetch_model(model.stem, tell)
        faults = _faults(models, tell)
    if len(faults) == len(models) and not is_new:
        piper_install.install_piper(programs, tell)
        faults = _faults(models, tell)
    if len(faults) == len(models):
        shutil.rmtree(piper_install.program_folder(), ignore_errors=True)
    for model in faults if piper_install.find_piper() else ():
        # It may be the owner's only copy.
        model.replace(model.with_suffix(".unusable"))
    if faults:
        raise BadInput("; ".join(f"{model.name} cannot speak, so it is not used: {faults[model]}" for model in faults))


def _faults(models: list[Path], tell: Tell) -> dict[Path, str]:
    faults = {}
    for model in models:
        tell(f"Trying {model.stem}")
        try:
            with closing(Piper(piper_install.find_piper() or "piper", model)) as voice:
                voice.synthesise("1, 2, 3.")
        except Failed as error:
            faults[model] = str(error)
    return faults
