#!/usr/bin/env bash
# C programs beside the Rust player: the scenes' pixels and cycles, and drawing on an SDL 1.2 surface.
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=benches/figures.sh
source benches/figures.sh
scripts/need pkg-config libsdl1.2-dev libsdl2-dev

scenes=${POCKETBLIT_CORPUS:?}/../scenes
scratch=target/c-ports
strict=(-std=c99 -pedantic -Wall -Wextra -Werror -O2)
rust=dist/rg99/pocketblit-player
rm -rf "$scratch"
mkdir -p "$scratch"
cargo run --quiet -- build --device rg99
cargo run --quiet -- sdk --device rg99 --out "$scratch/rg99"
cargo run --quiet -- sdk --device host --out "$scratch/host"

scripts/zig-cc -target mipsel-linux-musleabi -mcpu=mips32+soft_float "${strict[@]}" -I"$scratch/rg99/include" \
    benches/c/{player,scene}.c "$scratch/rg99/lib/libpocketblit.a" -Wl,--gc-sections -o "$scratch/player"
export POCKETBLIT_BACKEND=headless-c8
for scene in "$scenes"/*.scene; do
    qemu-mipsel -cpu 4Kc "$scratch/player" "$scene" --crc | cmp - "${scene%.scene}.crc"
    qemu-mipsel -cpu 4Kc "$scratch/player" "$scene" --crc --screen | cmp - "${scene%.scene}.crc"
done

# Where the stack lies in the cache moves a frame by up to 2% either way, so this is the mean of
# four places, spread over one of the cache's ways.
per_frame() {
    local bytes cycles sum=0
    for bytes in 0 1024 2048 3072; do
        cycles=$(STACK_SHIFT=$bytes cost_per_frame 16 "$@")
        sum=$((sum + cycles))
    done
    echo $((sum / 4))
}

# compare NAME OURS THEIRS
compare() {
    report "$1" "$2"
    echo "  $(($2 * 1000 / $3)) for each 1,000 of the Rust player's"
    (($2 * 100 <= $3 * 103)) || { echo "$1: $2 is over 3% more than the Rust player's $3" >&2; failed=1; }
}
while read -r name _; do
    scene=$scenes/$name.scene
    compare "$name-canvas" "$(per_frame "$scratch/player" "$scene")" "$(per_frame "$rust" "$scene" --headless)"
    compare "$name-frame" "$(per_frame "$scratch/player" "$scene" --screen)" \
        "$(per_frame "$rust" "$scene" --headless --panel)"
done < <(grep -v '^#' benches/peers.tsv)
unset POCKETBLIT_BACKEND

# SDL's own picture of the example's tenth frame must be what the Rust player draws from a scene.
art=$PWD/src/bin/pocketblit-demo/art
palette=$PWD/$scratch/first.pal
head -c 768 "$art/depths.pal" >"$palette"
read -ra flags < <(PKG_CONFIG_PATH=$scratch/host/lib/pkgconfig pkg-config --cflags --libs sdl pocketblit-draw)
cc "${strict[@]}" examples/sdl12/parade.c "${flags[@]}" -o "$scratch/parade"
SDL_VIDEODRIVER=dummy "$scratch/parade" "$art/knight.clx" "$palette" 10 "$scratch/parade.bmp"
frames=$(od -An -tu4 -N4 -j $(($(od -An -tu4 -N4 "$art/knight.clx"))) "$art/knight.clx")
inks=("" blend flip-x)
{
    printf 'palette "%s"\nsprites knight "%s"\n' "$palette" "$art/knight.clx"
    printf 'frame\nclip 10 10 300 220\nfill 0 0 320 240 40\n'
    for walker in {0..11}; do
        place="knight $(((2 + walker) % frames)) $((9 + 35 * walker - 80)) $((20 * walker - 20))"
        echo "draw $place ${inks[walker % 3]}"
        ((walker != 6)) || echo "outline $place color=255 skip-zero"
    done
} >"$scratch/parade.scene"
# A BMP ends with its rows, the bottom one first, and a gzip file with the CRC-32 and the length.
tail -c $((320 * 240)) "$scratch/parade.bmp" | basenc --base16 -w640 | tac | basenc --base16 -d |
    gzip | tail -c8 | od -An -tx4 -N4 | xargs |
    diff - <(qemu-mipsel -cpu 4Kc "$rust" "$scratch/parade.scene" --crc)
exit "$failed"
