"""Piper's natural voices: which they are, where they are kept, and fetching them from their makers or a folder."""

import errno
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from companion.base import folders
from companion.base.atomic import replacing
from companion.base.errors import BadInput
from companion.outputs.sound.programs import Failed, Programs
from hw.support import against_piper

PIPER = "piper-tts>=1.4.2,<2"
MODELS = {"en": ("en_US-ljspeech-medium", "en_US-john-medium"), "es": ("es_ES-carlfm-x_low",)}
"""The narrator's, and then the deep one if there is one. docs/family/sound.md gives their licences."""
MEMINFO = Path("/proc/meminfo")
_PROGRAMS = "Scripts" if os.name == "nt" else "bin"
_HUB = "https://huggingface.co"
_INSTALL_SECONDS = 1800
_HUB_SECONDS = 60

Tell = Callable[[str], object]


def folder() -> Path:
    return folders.data_dir() / "voices"


def program_folder() -> Path:
    """Piper is large and GPL-3, so it gets a virtual environment of its own."""
    return folder() / "piper"


def installed_models(language: str) -> tuple[Path | None, Path | None]:
    """The narrator's and the deep one. Any other model of the language may narrate."""
    models, deep_names = _models_in(folder(), language), MODELS.get(language, ())[1:]
    deep = next((model for model in models if model.stem in deep_names), None)
    return next((model for model in models if model != deep), deep), deep


def find_piper() -> str | None:
    beside = os.pathsep.join(map(str, (program_folder() / _PROGRAMS, Path(sys.executable).parent)))
    return shutil.which("piper", path=beside) or shutil.which("piper")


def cannot_run() -> str | None:
    """Why not, on this machine."""
    return against_piper(MEMINFO.read_text() if MEMINFO.exists() else "", is_32_bit=sys.maxsize < 2**32)


def install_piper(programs: Programs, tell: Tell) -> None:
    """Raises `BadInput`."""
    tell("Installing Piper, about 200 MB")
    place = program_folder()
    try:
        programs.run([sys.executable, "-m", "venv", "--clear", str(place)], b"", _INSTALL_SECONDS)
        pip = [str(place / _PROGRAMS / "python"), "-m", "pip", "install", "-q", "--no-cache-dir"]
        programs.run([*pip, PIPER], b"", _INSTALL_SECONDS)
    except Failed as error:
        shutil.rmtree(place, ignore_errors=True)
        raise BadInput(f"Piper could not be installed: {error}. It needs the internet") from error


def fetch_models(language: str, tell: Tell) -> None:
    """Those that are missing, from the hub or the mirror that HF_ENDPOINT names. Raises `BadInput`."""
    if language not in MODELS:
        raise BadInput(f"no natural voice is known for {language!r}. Give a folder that holds one of Piper's")
    for name in MODELS[language]:
        if not (folder() / f"{name}.onnx").exists():
            fetch_model(name, tell)


def fetch_model(name: str, tell: Tell) -> None:
    tell(f"Fetching {name}, up to 65 MB")
    hub, (locale, speaker, quality) = os.environ.get("HF_ENDPOINT", _HUB).rstrip("/"), name.split("-")
    _keep(name, f"{hub}/rhasspy/piper-voices/resolve/main/{locale[:2]}/{locale}/{speaker}/{quality}", _download)


def copy_models(source: Path, language: str, tell: Tell) -> None:
    """Raises `BadInput`."""
    if not (models := _models_in(source, language)):
        raise BadInput(f"{source}: it holds no voice for {language!r}, such as {language}_XX-name-medium.onnx")
    for model in models:
        tell(f"Copying {model.stem}")
        _keep(model.stem, str(source), shutil.copyfile)


def _models_in(place: Path, language: str) -> list[Path]:
    try:
        return sorted(path for path in place.iterdir() if path.name.startswith(language) and path.suffix == ".onnx")
    except OSError:
        return []


def _keep(name: str, source: str, copy: Callable[[str, Path], object]) -> None:
    # The model goes last, so that a voice is never found half there.
    for file in (f"{name}.onnx.json", f"{name}.onnx"):
        try:
            folder().mkdir(parents=True, exist_ok=True)
            with replacing(folder() / file) as draft:
                copy(f"{source}/{file}", draft)
                with draft.open("rb") as whole:
                    # Models are protocol buffers that open with field 1. A hotel's sign-in page is neither.
                    if not whole.read(64).lstrip().startswith(b"{" if file.endswith(".json") else b"\x08"):
                        raise OSError(errno.EINVAL, "it is not part of a Piper voice")
        except OSError as error:
            raise BadInput(f"{source}/{file}: {error.strerror or error}") from error


def _download(address: str, to: Path) -> None:
    from http.client import HTTPException
    from urllib.request import urlopen

    try:
        with urlopen(address, timeout=_HUB_SECONDS) as answer, to.open("wb") as file:
            shutil.copyfileobj(answer, file)
            if int(answer.headers.get("content-length", file.tell())) != file.tell():
                raise OSError(errno.EIO, "the download was cut short. Try again")
    except (HTTPException, ValueError, TimeoutError) as error:
        raise OSError(errno.EIO, f"the download failed ({error})") from error
