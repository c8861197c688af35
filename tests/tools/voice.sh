#!/bin/sh
set -eu
. "$(dirname "$0")/need"

need espeak-ng espeak-ng

# Their recommended packages would bring a desktop.
if ! command -v fluidsynth >/dev/null || [ ! -e /usr/share/sounds/sf2/default-GM.sf2 ]; then
    echo "The tests need FluidSynth and a SoundFont: installing them."
    as_root apt-get update -qq
    as_root apt-get install -y -qq --no-install-recommends fluidsynth timgm6mb-soundfont >/dev/null
fi
