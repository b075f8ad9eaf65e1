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

for backend in c8 rgb565; do
    costs=$(HOME=$scratch POCKETBLIT_BACKEND=headless-$backend POCKETBLIT_REPLAY=tests/demo/run.replay \
        frame_costs dist/rg99/pocketblit-demo)
    read -r mean worst background <<<"$costs"
    report "$backend-mean" "$mean"
    report "$backend-worst" "$worst"
done
report background "$background"
report opk-bytes "$(stat -c %s dist/rg99/pocketblit-demo.opk)"
exit "$failed"
