#!/bin/sh
set -eu
. "$(dirname "$0")/need"

# The same places, in the same order, as tests/web/chromium.py looks in.
[ -n "${CHROMIUM:-}" ] && exit
for program in chromium chromium-browser google-chrome "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    command -v "$program" >/dev/null && exit
done
need chromium chromium chromium-sandbox fonts-liberation
