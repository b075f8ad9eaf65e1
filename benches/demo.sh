#!/usr/bin/env bash
# Counts the modelled cycles of the demo's recorded run, and weighs its package.
# Usage: [RECORD=1] benches/demo.sh
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=benches/figures.sh
source benches/figures.sh

scratch=$PWD/target/demo
mkdir -p "$scratch"
cargo run --quiet -- build --device rg99 --bin pocketblit-demo
cargo run --quiet -- package --device rg99 --bin pocketblit-demo

for backend in rgb565 c8; do
    costs=$(HOME=$scratch POCKETBLIT_BACKEND=headless-$backend POCKETBLIT_REPLAY=tests/demo/run.replay \
        frame_costs --profile "$scratch/profile" target/mips32-soft-musl/handheld/pocketblit-demo)
    read -r mean worst background <<<"$costs"
    report "$backend-mean" "$mean"
    report "$backend-worst" "$worst"
done
sound=$(c++filt <"$scratch/profile" | awk -F '[ \t]' 'NR == 1 { frames = $2; FS = "\t" } $1 ~ /::(sound|mix|audio)::/ { sum += $2 } END { print int(sum / frames) }')
((sound > 0)) || { echo "the profile shows no mixing" >&2; exit 1; }
report c8-mean-sound "$sound"
report background "$background"
report opk-bytes "$(stat -c %s dist/rg99/pocketblit-demo.opk)"
exit "$failed"
