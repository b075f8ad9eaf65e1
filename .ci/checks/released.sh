#!/usr/bin/env bash
# The released demo builds, unchanged, on today's library, and draws its replay as it did then.
# tests/released/main.rs opens the files that the release wrote.
set -euo pipefail
released=$PWD/tests/released/fb10988
crate=$PWD/target/released
rm -rf "$crate"
mkdir -p "$crate/src"
tar -xf "$released/demo.tar.gz" -C "$crate/src"
cp Cargo.lock "$crate/"
cat >"$crate/Cargo.toml" <<'MANIFEST'
[package]
name = "released-demo"
edition = "2024"

[dependencies]
pocketblit = { path = "../..", default-features = false, features = ["demo"] }

[profile.released]
inherits = "dev"
opt-level = 1
debug = false

[workspace]
MANIFEST
cargo build --quiet --manifest-path "$crate/Cargo.toml" --profile released --target-dir "$crate-build"
HOME=$crate POCKETBLIT_BACKEND=headless POCKETBLIT_REPLAY=$released/run.replay POCKETBLIT_CRC=1 \
    "$crate-build/released/released-demo" >"$crate/checksums"
[[ $(sha256sum <"$crate/checksums") == 33ad2395b6213acc* ]] || { echo "the released demo draws other pixels" >&2; exit 1; }
cargo test --quiet --test released -- --ignored
