#!/usr/bin/env bash
# RG99 packages on a real MIPS kernel, the memory that they take there, and the size of tiny.
set -euo pipefail
# shellcheck source=benches/figures.sh
source benches/figures.sh
scripts/kernel-test
figure tiny rss-kib "$(cat target/kernel-test/tiny-rss-kib)"
cargo run --quiet -- build --device rg99 --example tiny
figure tiny bytes "$(stat -c %s dist/rg99/tiny)"
if [[ ${POCKETBLIT_CORPUS:-} ]]; then
    figure platform battle-rss-kib "$(cat target/kernel-test/battle-rss-kib)"
fi
