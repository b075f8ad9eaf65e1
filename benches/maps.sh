#!/usr/bin/env bash
# What a scrolling map costs in the model of the RG99's CPU, and how converting one grows on the host.
# Usage: [RECORD=1] benches/maps.sh
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=benches/figures.sh
source benches/figures.sh

scratch=target/maps
player=$scratch/player
mips_build "$player" --features full-player,device --bin pocketblit-player
cargo build --quiet --bin pocketblit
cp --remove-destination target/debug/pocketblit "$scratch/"
random='function random(limit) { seed = (seed * 75 + 74) % 65537; return seed % limit }'

# 128 tiles of noise in a BMP of 256x128, which is stored bottom row first. The last 32 are hills
# against the colour key.
awk "$random"'
    BEGIN {
        printf "424D3680010000000000360000002800000000010000800000000100180000000000008001000000000000000000"
        print "0000000000000000"
        for (y = 127; y >= 0; y--) for (x = 0; x < 256; x++) {
            from_peak = x % 16 - int(x / 16); if (from_peak < 0) from_peak = -from_peak
            if (y >= 96 && y % 16 < from_peak + y / 16 - 5) print "FF00FF"
            else printf "%02X%02X%02X\n", random(4) * 60, random(4) * 60, random(4) * 60
        }
    }' | basenc --base16 --decode >"$scratch/tiles.bmp"

# level NAME COLUMNS ROWS
level() {
    awk -v columns="$2" -v rows="$3" "$random"'
        function layer(name, parallax, one_in, first) {
            printf "<layer name=\"%s\" parallaxx=\"%s\" parallaxy=\"%s\"><data encoding=\"csv\">\n", name, parallax, parallax
            for (cell = 0; cell < columns * rows; cell++) printf "%d,", random(one_in) ? 0 : first + random(64)
            print "</data></layer>"
        }
        BEGIN {
            printf "<map orientation=\"orthogonal\" width=\"%d\" height=\"%d\" tilewidth=\"16\" tileheight=\"16\"", columns, rows
            # In the middle, so that the far layer fills the view.
            printf " parallaxoriginx=\"%d\" parallaxoriginy=\"%d\">\n", 8 * columns, 8 * rows
            print "<tileset firstgid=\"1\" tilewidth=\"16\" tileheight=\"16\"><image source=\"tiles.bmp\" trans=\"ff00ff\"/>"
            for (id = 0; id < 128; id += 16) {
                printf "<tile id=\"%d\"><animation>", id
                for (step = 0; step < 4; step++) printf "<frame tileid=\"%d\" duration=\"100\"/>", id + step
                print "</animation></tile>"
            }
            print "</tileset>"
            layer("far", 0.5, 1, 1); layer("ground", 1, 3, 65); layer("near", 1, 3, 65)
            print "</map>"
        }' >"$scratch/$1.tmx"
}

# scrolling NAME COLUMNS ROWS: the camera crosses the middle of the map, at every alignment.
scrolling() {
    level "$@"
    "$scratch/pocketblit" convert "$scratch/$1.tmx" --out "$scratch/$1.map"
    {
        echo "map level $1.map"
        for frame in {0..15}; do
            printf 'frame\ndraw-map level %d %d time=%d\n' $(($2 * 8 - 200 + 5 * frame)) $(($3 * 8 - 150 + 3 * frame)) $((33 * frame))
        done
    } >"$scratch/$1.scene"
    report "scrolling-$1" "$(cost_per_frame 16 "$player" "$scratch/$1.scene" --headless --panel)"
}
scrolling small 64 32
scrolling large 640 320

# converting NAME: prints the instructions, and the peak of the heap in bytes.
converting() {
    local run=("$scratch/pocketblit" convert "$scratch/$1.tmx" --out "$scratch/$1.map")
    valgrind -q --tool=cachegrind --cache-sim=no --cachegrind-out-file="$scratch/counts" "${run[@]}" 2>/dev/null
    valgrind -q --tool=massif --massif-out-file="$scratch/heap" "${run[@]}" 2>/dev/null
    awk -F '[ =]' '$1 == "summary:" { count = $2 } $1 == "mem_heap_B" && $2 > peak { peak = $2 } END { print count, peak }' \
        "$scratch/counts" "$scratch/heap"
}
level tenth 640 32
one=$(converting tenth)
ten=$(converting large)
# Rounded up, because counts on the host vary a little with its C library.
report convert-tenfold-instructions $(((${ten% *} - 1) / ${one% *} + 1))
report convert-tenfold-memory $(((${ten#* } - 1) / ${one#* } + 1))
exit "$failed"
