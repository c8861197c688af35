#!/bin/sh
set -eu
. "$(dirname "$0")/need"

need espeak-ng espeak-ng
