#!/usr/bin/env bash
# The drawing core on the RG99's CPU: pixels, cost, size, and no way to panic or allocate.
set -euo pipefail
# shellcheck source=benches/figures.sh
source benches/figures.sh
scratch=target/sprites
table=sprites

cargo test --test programs -- --ignored
benches/sprites.sh

# Symbols that these match are reached through a table or a register, which the check cannot follow.
assembly='^pocketblit_([a-z_]+_rows|[a-z_]+_runs|fills|spans)$'
jobs='queue::run_job|Pages>::page'
scripts/reach target/mips32-soft-musl/handheld/pocketblit-player \
    'Scene>::(draw|record)_frame|Drawing>::record|DrawList>::hand_over|Painter>::paint' '^pocketblit_[a-z_]+$' "$jobs" >/dev/null

for scene in "$POCKETBLIT_CORPUS"/../scenes/*.scene; do
    qemu-mipsel -cpu 4Kc dist/rg99/pocketblit-player "$scene" --crc | cmp - "${scene%.scene}.crc"
    qemu-mipsel -cpu 4Kc dist/rg99/pocketblit-player "$scene" --crc --panel | cmp - "${scene%.scene}.crc"
done

probe=$scratch/probe
mips_build "$probe" --features std,model --example probe
scripts/reach "$probe" '^probe::(text|maps|palettes|sheets|models)$' queue::run_job TextBuf >/dev/null
code=$(scripts/reach "$probe" '^probe::(core|list)$' "$assembly" \
    'run_job.*DrawList>::(add_uncut|add_marked|add_outline|fill|copy)')
tables=$(mipsel-linux-gnu-nm --size-sort --radix=d "$probe" | awk '$3 ~ /^pocketblit_([a-z_]+_ink|copy_loops)$/ { sum += $1 } END { print sum }')
report core-bytes $((code + tables))
if complaint=$(scripts/reach "$probe" '^probe::planted$' 2>&1) || [[ $complaint != *panic_bounds_check* ]]; then
    echo "the check for panics missed the planted index" >&2
    exit 1
fi

# A test cannot start itself again under the emulator, so they all run in one process.
in_process=(-Zunstable-options --force-run-in-process --nocapture)
scripts/mips-cargo test --quiet --features std,model --lib --test sprites -- "${in_process[@]}"
# The model makes a load of each prefetch, so there a stray one ends the test.
tests=$(scripts/mips-cargo test --features std,model --test sprites --no-run 2>&1 | grep -oP 'Executable .*\(\K[^)]+')
RUSTC_BOOTSTRAP=1 scripts/mips-count "$tests" "${in_process[@]}" nothing_reads_past | grep '1 passed'
exit "$failed"
