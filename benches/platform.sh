#!/usr/bin/env bash
# Measures a frame of the game loop, presenting included, and the size of a player without models.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."
# shellcheck source=benches/figures.sh
source benches/figures.sh
scratch=$PWD/target/platform-bench
mkdir -p "$scratch"

scripts/mips-cargo build --quiet --features player,device --bin pocketblit-player
player=$scratch/player
mipsel-linux-gnu-strip -R .pdr -R .comment -o "$player" target/mips32-soft-musl/handheld/pocketblit-player
report plain-player-bytes "$(stat -c %s "$player")"

# A change in the last colour is the slowest to find. Frames that draw one pixel over the frame
# before need a canvas, and frames that draw nothing go in bands.
head -c 768 /dev/zero >"$scratch/a.pal"
{ head -c 767 /dev/zero; printf x; } >"$scratch/b.pal"
{ echo "palette a.pal"; printf 'frame\nfill 0 0 1 1 1\nframe\nfill 1 0 1 1 1\n%.0s' {1..8}; } >"$scratch/steady.scene"
printf 'palette a.pal\nframe\nfill 0 0 1 1 1\npalette b.pal\nframe\nfill 1 0 1 1 1\n%.0s' {1..8} >"$scratch/fading.scene"
{ echo "palette a.pal"; printf 'frame\n%.0s' {1..16}; } >"$scratch/bands.scene"

present() { HOME=$scratch POCKETBLIT_BACKEND=headless-$1 cost_per_frame 16 "$player" "$scratch/$2.scene"; }
for scene in steady fading bands; do
    report "present-c8-$scene" "$(present c8 "$scene")"
    report_both "present-rgb565-$scene" present rgb565 "$scene"
done
exit "$failed"
