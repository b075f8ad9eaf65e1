#!/usr/bin/env bash
# The cost of tiles, text, the automap and the palette tables on MIPS, and their tests there.
set -euo pipefail
benches/flat.sh
# A test cannot start itself again under the emulator, so they all run in one process.
scripts/mips-cargo test --quiet --features player,all-commands --test flat -- -Zunstable-options --force-run-in-process --nocapture
