#!/usr/bin/env bash
# Walks in a new game's real window, and records that as walk.replay.
# Usage: xvfb-run tests/checks/record-walk.sh GAME
set -euo pipefail
POCKETBLIT_RECORD=walk.replay POCKETBLIT_CRC=1 SDL_AUDIODRIVER=dummy "$1" >checksums &
until [[ -s checksums ]]; do sleep 0.1; done
xdotool search --sync --name my-game windowfocus --sync keydown Right
until (($(sort -u checksums | wc -l) > 10)); do sleep 0.1; done
xdotool keyup Right keydown Return keydown Escape
wait $!
