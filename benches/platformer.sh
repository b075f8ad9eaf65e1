#!/usr/bin/env bash
# The platformer template's size, and what its frames cost in the model of the RG99's CPU.
# Usage: [RECORD=1] benches/platformer.sh PROGRAM
#   PROGRAM  What `pocketblit build` makes of a new game from that template.
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=benches/figures.sh
source benches/figures.sh

program=${1:?name the program} template=$PWD/packaging/platformer
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT

costs=$(HOME=$home POCKETBLIT_BACKEND=headless-c8 POCKETBLIT_REPLAY=$template/win.txt frame_costs "$program")
read -r mean worst _ <<<"$costs"
report mean-frame "$mean"
report worst-frame "$worst"
report program-bytes "$(stat -c %s "$program")"
report source-lines "$(cat "$template"/build.rs "$template"/src/*.rs | wc -l)"
exit "$failed"
