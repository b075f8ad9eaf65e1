#!/usr/bin/env bash
# The platformer template: its art is the generator's, and a new game made from it passes its test,
# draws the same on MIPS, and costs what is recorded.
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=benches/figures.sh
source benches/figures.sh
scripts/need libsdl2-dev

template=$PWD/packaging/platformer
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# Everything but Pocketblit itself and the game is then compiled once.
export CARGO_TARGET_DIR=$PWD/target

cp -r "$template" "$scratch/drawn"
cargo run --quiet --example platformer-art -- "$scratch/drawn"
diff --recursive "$scratch/drawn" "$template"
rustfmt --edition 2024 --check "$template"/{build.rs,src/main.rs}

cargo build --quiet --bin pocketblit
(
    cd "$scratch"
    "$CARGO_TARGET_DIR/debug/pocketblit" new foxtrot --template platformer
    cd foxtrot
    cargo test --quiet
    cargo build --quiet
    "$CARGO_TARGET_DIR/debug/pocketblit" package --device rg99
)

program=$scratch/foxtrot/dist/rg99/foxtrot
playing() { HOME=$scratch POCKETBLIT_BACKEND=headless-c8 POCKETBLIT_REPLAY=$template/win.txt "$@"; }
POCKETBLIT_CRC=1 playing target/debug/foxtrot >"$scratch/host.crc"
head -n 6 "$template/win.txt" >"$scratch/start.txt"
POCKETBLIT_CRC=1 playing env POCKETBLIT_REPLAY="$scratch/start.txt" qemu-mipsel -cpu 4Kc "$program" >"$scratch/mips.crc"
frames=$(wc -l <"$scratch/mips.crc")
((frames > 50)) || { echo "the start of the script drew only $frames frames" >&2; exit 1; }
head -n "$frames" "$scratch/host.crc" | cmp - "$scratch/mips.crc"

costs=$(playing frame_costs "$program")
read -r mean worst _ <<<"$costs"
report mean-frame "$mean"
report worst-frame "$worst"
report program-bytes "$(stat -c %s "$program")"
report source-lines "$(cat "$template"/build.rs "$template"/src/*.rs | wc -l)"
exit "$failed"
