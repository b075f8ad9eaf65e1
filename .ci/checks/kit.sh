#!/usr/bin/env bash
# The cost of turned sprites, floors and shapes on MIPS, and their tests there.
set -euo pipefail
benches/kit.sh
scripts/reach target/kit/pocketblit-player 'turned::Sampled as' 'shapes::(Shape|Panel) as' 'queue::run_job' >/dev/null
# A test cannot start itself again under the emulator, so they all run in one process.
scripts/mips-cargo test --quiet --features player,all-commands --test kit -- -Zunstable-options --force-run-in-process --nocapture
