"""Whisper-base, in a virtual environment of its own. For each line of JSON, it says what it hears in that WAV file."""

import importlib
import json
import sys
import wave

_TAPS = 63
_FACTOR = 3
"""From the mixer's 48,000 Hz to Whisper's 16,000."""


def main() -> None:
    numpy, torch, transformers = map(importlib.import_module, ("numpy", "torch", "transformers"))
    torch.set_num_threads(1)
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    processor = transformers.WhisperProcessor.from_pretrained("openai/whisper-base")
    model = transformers.WhisperForConditionalGeneration.from_pretrained("openai/whisper-base")
    low_pass = numpy.sinc((numpy.arange(_TAPS) - _TAPS // 2) / _FACTOR) * numpy.hamming(_TAPS) / _FACTOR
    for line in sys.stdin:
        asked = json.loads(line)
        with wave.open(asked["path"]) as file:
            sound = numpy.frombuffer(file.readframes(file.getnframes()), "int16") / 32768
        slower = numpy.convolve(sound, low_pass)[::_FACTOR]
        features = processor(slower, sampling_rate=16000, return_tensors="pt").input_features
        tokens = model.generate(features, language="en", task="transcribe", max_new_tokens=100)
        heard = processor.batch_decode(tokens, skip_special_tokens=True)[0]
        print(json.dumps([processor.tokenizer.normalize(text) for text in (asked["said"], heard)]), flush=True)


if __name__ == "__main__":
    main()
