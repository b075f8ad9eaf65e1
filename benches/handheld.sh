#!/usr/bin/env bash
# Compares the player with a crate outside this checkout that `pocketblit build` built, on one scene.
# Usage: benches/handheld.sh [SCENE]     The default is the corpus's battle.
set -euo pipefail
scene=$(readlink -f "${1:-${POCKETBLIT_CORPUS:?name a scene, or set POCKETBLIT_CORPUS}/../scenes/battle.scene}")
cd "$(dirname "$(readlink -f "$0")")/.."
source benches/figures.sh

cargo build --quiet --bin pocketblit
export CARGO_TARGET_DIR=$PWD/target
tool=$PWD/target/debug/pocketblit
crate=$(mktemp -d)
trap 'rm -rf "$crate"' EXIT
mkdir "$crate/src"
cp tests/handheld/programs/scene_player.rs "$crate/src/main.rs"
cp Cargo.lock "$crate"
ln -s "$PWD" "$crate/library"
cat >"$crate/Cargo.toml" <<END
[package]
name = "outside"
edition = "2024"

[dependencies]
pocketblit = { path = "library", default-features = false, features = ["device"] }
END
"$tool" build --device rg99
(cd "$crate" && "$tool" build --device rg99)

player=(dist/rg99/pocketblit-player "$scene" --headless)
outside=("$crate/dist/rg99/outside" "$scene")
last_checksum() { qemu-mipsel -cpu 4Kc "$@" --passes 1; }
diff <(last_checksum "${player[@]}") <(last_checksum "${outside[@]}")

frames=$("$tool" render "$scene" --crc | wc -l)
ours=$(cost_per_frame "$frames" "${player[@]}")
theirs=$(cost_per_frame "$frames" "${outside[@]}")
echo "Cycles a frame: player $ours, outside crate $theirs"
report outside_cycles_per_1000_of_player $((theirs * 1000 / ours))
exit "$failed"
