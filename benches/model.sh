#!/usr/bin/env bash
# Measures posing, skinning and drawing two models, and what models add to the device player.
# It leaves the converted model, and the player with its symbols, in target/model-bench.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."
# shellcheck source=benches/figures.sh
source benches/figures.sh
scratch=target/model-bench

# build FEATURES NAME: keeps the player as NAME, and prints its size without symbols.
build() {
    mips_build "$scratch/$2" --features "$1" --bin pocketblit-player &&
        mipsel-linux-gnu-strip -R .pdr -R .comment -o "$scratch/stripped" "$scratch/$2" &&
        stat -c %s "$scratch/stripped"
}

cargo run --quiet -- convert "${POCKETBLIT_CORPUS:?}/iqm/mrfixit.iqm" --out "$scratch"
cargo run --quiet -- convert "$POCKETBLIT_CORPUS/iqm/guy.iqm" --out "$scratch"
without=$(build player,device plain-player)
with=$(build player,device,model player)
report added-bytes $((with - without))

# frame MODEL OPTION...: the cycles of a mean frame.
frame() {
    cost_per_frame 16 "$scratch/player" "$scratch/$1.iqm" --headless "${@:2}"
}
report_both skin frame mrfixit --skin-only
report_both frame frame mrfixit
report panel "$(frame mrfixit --panel)"
report guy-frame "$(frame guy)"
report guy-panel "$(frame guy --panel)"
exit "$failed"
