#!/usr/bin/env bash
# Layout and warnings, in every feature set.
set -euo pipefail
scripts/need shellcheck

cargo fmt --check
rustfmt --edition 2024 --check fuzz/fuzz_targets/*.rs
cargo clippy --all-targets -- -D warnings
for features in "" $(scripts/features | grep -vx 'default\|cli') player,device full-player,device demo,device; do
    cargo clippy --quiet --no-default-features --features "$features" -- -D warnings
done
# The assembly's callers are compiled for MIPS only.
scripts/mips-cargo clippy --quiet --features full-player,demo,device -- -D warnings
scripts/mips-cargo clippy --quiet --features full-player,demo,device --example calibrate -- -D warnings

git ls-files -z | xargs -0 grep -lZE '^#!/(usr/)?bin/(env )?(ba)?sh|^# shellcheck shell' | xargs -0 shellcheck -x

# `report` goes on after a failure, so a script that forgot its last line could not fail.
forgetful=$(grep -lE '^\s*report(_both)? ' benches/*.sh .ci/checks/*.sh | xargs grep -L 'exit "[$]failed"' || true)
[[ ! $forgetful ]] || { echo "These call report, but do not exit with its verdict: $forgetful" >&2; exit 1; }
