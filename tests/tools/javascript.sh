#!/bin/sh
# Biome and TypeScript only check the page's JavaScript: nothing is built. Each pins all that it depends on.
set -eu
. "$(dirname "$0")/need"

venv="$(cd "$(dirname "$0")/../.." && pwd)/.venv"

need npm npm
npm install --silent --no-save --ignore-scripts --prefix "$venv/node" @biomejs/biome@2.6.11 typescript@7.1.2
ln -sf ../node/node_modules/.bin/biome ../node/node_modules/.bin/tsc "$venv/bin/"
