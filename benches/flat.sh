#!/usr/bin/env bash
# Counts what tile layers, text, the automap and the palette tables cost on the emulated RG99 CPU.
# Usage: POCKETBLIT_CORPUS=FOLDER [RECORD=1] benches/flat.sh
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=benches/figures.sh
source benches/figures.sh

corpus=$(readlink -f "${POCKETBLIT_CORPUS:?}")
scratch=target/flat
built=target/mips32-soft-musl/handheld
player=$built/pocketblit-player
mkdir -p "$scratch"
ln -sfn "$corpus/clx" "$scratch/clx"
scripts/mips-cargo build --quiet --features player,device --bin pocketblit-player --example sprites_only

# per_frame NAME: the cost of one frame of the scene on standard input.
per_frame() {
    local scene=$scratch/$1.scene
    cat >"$scene"
    cost_per_frame "$(grep -c '^frame' "$scene")" "$player" "$scene" --headless
}

# whole_frame NAME: the cost of a frame of that scene, recorded, drawn in bands and presented.
whole_frame() {
    cost_per_frame "$(grep -c '^frame' "$scratch/$1.scene")" "$player" "$scratch/$1.scene" --headless --panel
}

# at_load PALETTE LINE: the cost that LINE adds to a scene that is otherwise empty.
at_load() {
    local line counts=()
    for line in "" "$2"; do
        printf 'palette %s\nlayer none 1 1 .\nsprites grass clx/hv-grass.clx\nframe\n%s\n' "$1" "$line" >"$scratch/load.scene"
        counts+=("$(cost "$player" "$scratch/load.scene" --headless)")
    done
    difference "${counts[1]}" "${counts[0]}"
}

# The player takes a checksum of the last frame once in each run, so that drops out with loading.
ground_sprites() {
    echo 'sprites hv-grass clx/hv-grass.clx'
    grep -E '^(frame|draw hv-grass )' "$corpus/../scenes/battle.scene"
}

# The same ground as one layer, over which the camera moves 3 right and 2 down each frame.
ground_layer() {
    ground_sprites | awk -v light="${1:-}" -v options="${2:-}" '
        $1 == "sprites" { print "palette clx/hv.pal"; print }
        $1 == "frame" { left = 3 * frames; top = 2 * frames++ }
        $1 == "draw" { cell[($4 + left) / 20, ($5 + top) / 20] = $3 light }
        END {
            printf "layer ground 20 20"
            for (y = 0; y < 32; y++)
                for (x = 0; x < 32; x++) printf "%s%s", x ? "," : " ", (x, y) in cell ? cell[x, y] : "."
            for (f = 0; f < frames; f++) printf "\nframe\ntiles ground hv-grass %d %d %s", -3 * f, -2 * f, options
            print ""
        }'
}

# A level of 40x40 tiles, all explored, in rooms of 5x5.
automap() {
    awk 'BEGIN {
        printf "marks level"
        for (y = 0; y < 40; y++)
            for (x = 0; x < 40; x++)
                printf "%sf%s%s", x ? "," : " ", y % 5 ? "" : x % 5 == 2 ? "T" : "t", x % 5 ? "" : "l"
        print "\nframe\nautomap level 0 0 320 240 100 200 focus=5120,5120 player=5120,5120"
    }'
}

text() {
    printf 'frame\ntext 0 0 "%s" box=320,240 color=200\n' \
        "$(printf 'The quick brown fox jumps over the lazy dog. %.0s' {1..10})"
}

report battle-ground "$(ground_layer | per_frame ground)"
ground_sprites >"$scratch/sprites.scene"
checksums() { qemu-mipsel -cpu 4Kc "$player" "$scratch/$1.scene" --crc; }
expected=$(checksums sprites)
[[ $(checksums ground) == "$expected" ]] || { echo "the layer does not draw the battle's ground" >&2; exit 1; }
report battle-ground-lit "$(ground_layer :3 darkest=8 | per_frame lit)"
report automap "$(automap | per_frame automap)"
report text-450-characters "$(text | per_frame text)"
report battle-ground-frame "$(whole_frame ground)"
report automap-frame "$(whole_frame automap)"
report text-450-characters-frame "$(whole_frame text)"

# palette NAME EXPRESSION: byte `i` of the file is the low byte of EXPRESSION.
palette() {
    local i escape seed=1
    for ((i = 0; i < 768; i++, seed = (seed * 75 + 74) % 65537)); do
        printf -v escape '\\x%02x' $(($2 & 255))
        printf %b "$escape"
    done >"$scratch/$1.pal"
}
palette random 'seed >> 4'
palette grey 'i / 3'
palette rgb332 '(i / 3 << i % 3 * 3 & 224)'
for palette in clx/hv clx/diablo random grey rgb332; do
    report_both "blend-table-${palette#clx/}" at_load "$palette.pal" 'draw grass 0 999 0 blend'
done
report light-ramp-15 "$(at_load clx/hv.pal 'tiles none grass 0 0 darkest=15')"
report palette-fade "$(at_load clx/hv.pal 'fade 0 0 0 100')"

# The player links all of it, which shows that the pattern matches.
linked() { mipsel-linux-gnu-nm -C "$1" | grep -cE 'pocketblit::(text|map|palette)::' || true; }
(($(linked "$player") > 0)) || { echo "the player's symbols are not recognised" >&2; exit 1; }
report symbols-in-sprites-only "$(linked "$built/examples/sprites_only")"
exit "$failed"
