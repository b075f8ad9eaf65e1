#!/usr/bin/env bash
# What turned sprites, floors and shapes cost in the model of the RG99's CPU.
# Usage: POCKETBLIT_CORPUS=FOLDER [RECORD=1] benches/kit.sh
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=benches/figures.sh
source benches/figures.sh

scratch=target/kit
player=$scratch/pocketblit-player
mips_build "$player" --features full-player,device --bin pocketblit-player
ln -sfn "$(readlink -f "${POCKETBLIT_CORPUS:?}")/clx" "$scratch/clx"

# A CLX file of one 32x32 sprite: the dearest kind to turn, solid but for one corner pixel.
square() {
    awk '
        function bytes(value, count) { while (count--) { printf "\\x%02x", value % 256; value = int(value / 256) } }
        function row(pixels) { bytes(256 - pixels, 1); while (pixels--) bytes(1 + color++ % 200, 1) }
        BEGIN {
            bytes(1, 4); bytes(12, 4); bytes(18 + 32 * 33, 4); bytes(6, 2); bytes(32, 2); bytes(32, 2)
            bytes(1, 1); row(31)
            for (y = 1; y < 32; y++) row(32)
        }'
}
printf '%b' "$(square)" >"$scratch/square.clx"

# frame OPTION...: the cycles of one frame, whose commands are on standard input.
frame() {
    printf '%s\n' 'palette clx/diablo.pal' 'sprites stash clx/stash.clx' 'sprites square square.clx' frame \
        "$(cat)" >"$scratch/frame.scene"
    cost_per_frame 1 "$player" "$scratch/frame.scene" --headless "$@"
}

# each COMMAND OPTION...: the cycles that COMMAND adds, as a mean over 40 places on the screen.
# In it, X and Y stand for the place and A for an angle.
each() {
    local many none index line
    none=$(echo 'clear 0' | frame "${@:2}")
    many=$(for ((index = 0; index < 40; index++)); do
        ((index)) || echo 'clear 0'
        line=${1//X/$((8 + index * 97 % 272))} line=${line//Y/$((8 + index * 61 % 192))}
        echo "${line//A/$((index * 9 + 4))}"
    done | frame "${@:2}")
    echo $(((many - none) / 40))
}

stash='draw stash 0 0 -56 angle=30 scale=200'
report stash-turned-canvas "$(frame <<<"$stash")"
report stash-turned-whole-frame "$(frame --panel <<<"clear 0"$'\n'"$stash")"
report floor-whole-frame "$(frame --panel <<<$'clear 0\nfloor square 0 0 0 320 240 angle=20')"
report turned-32x32-canvas "$(each 'draw square 0 X Y angle=A')"
report turned-32x32-list "$(each 'draw square 0 X Y angle=A' --panel)"
report circle-radius-16-list "$(each 'circle X Y 16 7' --panel)"

# loading COMMAND: the cycles of a whole run of a scene whose only command draws nothing.
loading() {
    frame <<<"$1" >/dev/null
    cost "$player" "$scratch/frame.scene" --headless
}
report unpack-stash $(($(loading 'draw stash 0 999 0 angle=0') - $(loading 'draw stash 0 999 0')))
exit "$failed"
