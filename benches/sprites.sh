#!/usr/bin/env bash
# Prints what a frame costs the player that ships, in modelled cycles, beside DevilutionX and SDL 1.2.
# It fails if a figure has grown or misses its target. RECORD=1 also draws docs/frames.svg anew.
# Usage: POCKETBLIT_CORPUS=FOLDER [RECORD=1] benches/sprites.sh
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=benches/figures.sh
source benches/figures.sh

corpus=$(readlink -f "${POCKETBLIT_CORPUS:?}")
scenes=$corpus/../scenes
scratch=target/sprites
player=dist/rg99/pocketblit-player
mkdir -p "$scratch"
ln -sfn "$corpus/clx" "$scratch/clx"
cargo run --quiet -- build --device rg99 >&2
cargo run --quiet -- convert "$corpus/shp" --palette "$corpus/shp/temperat.pal" --out "$scratch/shp" 2>/dev/null

per_frame() { cost_per_frame 16 "$player" "$@" --headless; }

# loading SCENE: instructions for each byte of its sprite files.
loading() {
    local files with without
    files=$(awk '$1 == "sprites" { print $3 }' "$1" | (cd "$(dirname "$1")" && xargs -d '\n' readlink -e))
    echo frame >"$scratch/empty.scene"
    xargs -d '\n' printf 'sprites any "%s"\nframe\n' <<<"$files" >"$scratch/loading.scene"
    with=$(UNIT=instructions cost "$player" "$scratch/loading.scene" --headless)
    without=$(UNIT=instructions cost "$player" "$scratch/empty.scene" --headless)
    echo $(((with - without) / $(xargs -d '\n' cat <<<"$files" | wc -c)))
}

# measure NAME SCENE
measure() {
    report "$1-frame" "$(per_frame "$2" --panel)"
    report "$1-frame-in-place" "$(per_frame "$2" --panel --in-place)"
    report "$1-canvas" "$(per_frame "$2")"
    report "$1-canvas-in-place" "$(per_frame "$2" --in-place)"
    report "$1-load-per-byte" "$(loading "$2")"
}

# other NAME DRAWS OPTIONS FILE...: a scene of sprites that no tuning has looked at.
other() {
    local file
    for file in "${@:4}"; do
        echo "$file $(od -An -tu4 -N4 "$scratch/$file.clx")"
    done | awk -v draws="$2" -v options="$3" '
        function random(limit) { seed = (seed * 75 + 74) % 65537; return seed % limit }
        NR == 1 { print "palette clx/hv.pal\ntrn team clx/team.trn" }
        { print "sprites s" NR " " $1 ".clx"; frames[NR] = $2 }
        END {
            for (frame = 0; frame < 16; frame++) {
                print "frame\nclear 0"
                for (n = 0; n < draws; n++) {
                    i = random(NR) + 1; f = random(frames[i]); x = random(360) - 40
                    print "draw s" i, f, x, random(280) - 40, options
                }
            }
        }' >"$scratch/$1.scene"
    measure "$1" "$scratch/$1.scene"
}

while read -r name _; do
    measure "$name" "$scenes/$name.scene"
done < <(grep -v '^#' benches/peers.tsv) >"$scratch/results"
cat "$scratch/results"

# Each scene's own limits are its budgets in the table.
for column in frame:3 canvas:2; do
    report "${column%:*}-per-1000-of-devilutionx" "$(awk -v kind="${column%:*}" -v column="${column#*:}" '
        NR == FNR { ours[$1] = $2; next }
        !/^#/ { sum += log(ours[$1 "-" kind] / $column); scenes++ }
        END { ratio = 1000 * exp(sum / scenes); print int(ratio) + (ratio > int(ratio)) }' "$scratch/results" benches/peers.tsv)"
done

crowd=(clx/hv-{banshee,bigbird,dropship,generator,turtle,mother})
other crowd 60 "" "${crowd[@]}"
other crowd-flipped 60 flip-x "${crowd[@]}"
other headlines 200 trn=team clx/24-00
other posters 1 "" clx/{cut3w,charbg}
other convoy 120 trn=team shp/{truk,apctur,infdie,wcrate,w_piffs}
other airfield 40 "" shp/{afld,fapwicon,truk,cloakcrate}
report player-bytes "$(stat -c %s "$player")"

[[ ! ${RECORD:-} ]] || benches/chart.sh >docs/frames.svg
benches/chart.sh | cmp -s - docs/frames.svg || { echo "docs/frames.svg does not show the recorded figures" >&2; failed=1; }
exit "$failed"
