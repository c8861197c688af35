#!/bin/sh
set -eu
. "$(dirname "$0")/need"

[ -n "${CHROMIUM:-}" ] && exit
# The same engine with no browser round it, which saves the tests a fifth of their work.
command -v chromium-headless-shell >/dev/null && exit
from_debian chromium-headless-shell fonts-liberation && exit
# The other places that tests/web/chromium.py looks in.
for program in chromium chromium-browser google-chrome "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    command -v "$program" >/dev/null && exit
done
need chromium chromium chromium-sandbox fonts-liberation
