#!/usr/bin/env bash
# The cycle model gives what its rules say, and agrees within 2% with a model written apart from it.
set -euo pipefail
# shellcheck source=benches/figures.sh
source benches/figures.sh
scratch=target/cycles
mkdir -p "$scratch"

mipsel-linux-gnu-as -mips32 -msoft-float -non_shared tests/checks/rules.s -o "$scratch/rules.o"
mipsel-linux-gnu-ld "$scratch/rules.o" -o "$scratch/rules"
cost --frames "$scratch/frames" "$scratch/rules" >/dev/null
# Frame 0 is the start. Starting cold, and the TLBs, add up to 2%.
paste <(sed -nE 's/^(\w+): # /\1 /p' tests/checks/rules.s) <(awk '$1 + 0 { print $3 / 4096 }' "$scratch/frames") | awk '
    NF != 3 || $3 < 0.98 * $2 || $3 > 1.02 * $2 { print $1 ": the rules give " $2 " cycles, and the model " $3; wrong = 1 }
    END { exit wrong || NR < 13 }' >&2

agree() {
    local ours theirs
    ours=$(cost "$@")
    theirs=$(POCKETBLIT_COUNTER=$POCKETBLIT_CORPUS/../tools/mips-cycles cost "$@")
    echo "${*##*/}: $ours cycles, and $theirs in the reference"
    ((ours * 100 >= theirs * 98 && ours * 100 <= theirs * 102))
}
agree "$scratch/rules"
