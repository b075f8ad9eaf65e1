#!/usr/bin/env bash
# The example opens a window that shows its colours, sounds its chime, and quits by keys.
# Usage: tests/c/window.sh HELLO SCRATCH, where SCRATCH/crc has the checksums of the flight.
set -euo pipefail
exec 3< <(exec Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 900x700x24)
server=$!
trap 'kill "$server"' EXIT
read -r number <&3
export DISPLAY=:$number SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=$2/heard POCKETBLIT_SEED=7

POCKETBLIT_CRC=1 POCKETBLIT_REPLAY=tests/c/flight.txt "$1" 2>/dev/null | cmp - "$2/crc"
# A sample of the chime, on both sides.
od -An -v -td2 -w4 "$2/heard" | grep -E '^ *-?8000 +-?8000$' >/dev/null

timeout 120 "$1" 2>/dev/null &
game=$!
# SDL may replace its first window. The petals' colour comes only with a frame.
until window=$(xdotool search --onlyvisible --name '^Hello$') &&
    xwd -silent -id "$window" | LC_ALL=C grep -aP '\x90\x60\xE8' >/dev/null; do
    kill -0 "$game"
    sleep 0.1
done
xdotool windowfocus --sync "$window" keydown Return keydown Escape
wait "$game"
