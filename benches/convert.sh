#!/usr/bin/env bash
# What the converters save and cost, on the files in POCKETBLIT_CORPUS. Run it from the root.
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=benches/figures.sh
source benches/figures.sh
corpus=${POCKETBLIT_CORPUS:?name the folder of real files}
scratch=target/bench-convert
rm -rf "$scratch"
mkdir -p "$scratch"
cargo build --quiet --bin pocketblit
scripts/mips-cargo build --quiet --features std --example load_formats
cp target/debug/pocketblit "$scratch/"
pocketblit=$scratch/pocketblit

total_bytes() {
    cat "$@" | wc -c
}

on_mips() {
    cost target/mips32-soft-musl/handheld/examples/load_formats "$@"
}

on_host() {
    valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file="$scratch/counts" \
        "$pocketblit" convert "$@" 2>"$scratch/log" || { cat "$scratch/log" >&2; return 1; }
    awk '$1 == "summary:" { print $2 }' "$scratch/counts"
}

# growth NAME INPUT ARG...: instructions for ten times the input, as a multiple of those for one.
# It is rounded up, because counts on the host vary a little with its C library.
growth() {
    local one ten
    one=$(on_host "$scratch/1$2" "${@:3}")
    ten=$(on_host "$scratch/10$2" "${@:3}")
    report "$1" $(((ten + one - 1) / one))
}

"$pocketblit" convert "$corpus/clx" --out "$scratch/shortest"
report clx_bytes_given "$(total_bytes "$corpus"/clx/*.clx)"
report clx_bytes_shortest "$(total_bytes "$scratch"/shortest/*.clx)"

report mips_reencode "$(on_mips "$corpus/clx/hv-battleship.clx")"
report mips_load_cel "$(on_mips "$corpus/cel/groups-w75.cel" 75)"
report mips_load_cl2 "$(on_mips "$corpus/cel/groups-w75.cl2" 75)"
report mips_load_shp_dawn "$(on_mips "$corpus/shp/afld.shp")"
report mips_load_shp_sun "$(on_mips "$corpus/shp/infdie.shp")"

for times in 1 10; do
    mkdir "$scratch/$times-folder"
    copies=()
    for ((copy = 0; copy < times; copy++)); do
        copies+=("$corpus/clx/hv-battleship.clx")
        cp "$corpus/pcx/hinticons.pcx" "$scratch/$times-folder/$copy.pcx"
        cp "$corpus/shp/truk.shp" "$scratch/$times-folder/$copy.shp"
    done
    for kind in clx png; do
        "$pocketblit" convert "${copies[@]}" --palette "$corpus/clx/hv.pal" --out "$scratch/$times.$kind"
    done
    # CLX is CL2 with a shorter header.
    cp "$scratch/$times.clx" "$scratch/$times.cl2"
done
growth tenfold_cl2 .cl2 --width 75 --out "$scratch/out.clx"
growth tenfold_from_png .png --remap --colors 16 --out "$scratch/out.clx"
growth tenfold_to_png .clx --out "$scratch/out.png"
growth tenfold_folder -folder --out "$scratch/out"
exit "$failed"
