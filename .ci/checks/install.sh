#!/usr/bin/env bash
# Installs the tool from `cargo package`'s crate and from a git URL, and follows docs/first-game.md
# outside this checkout.
set -euo pipefail
scripts/need libsdl2-dev squashfs-tools xvfb xauth xdotool
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# Everything but Pocketblit itself and the game is then compiled once.
export CARGO_TARGET_DIR=$checkout/target
# What a new game's package took in the first release.
package_limit=94208
mkdir "$scratch/home"

fail() {
    echo "$1" >&2
    exit 1
}

install_tool() {
    cargo install --quiet --debug --locked --root "$scratch/$1" "${@:2}"
}

play() {
    HOME=$scratch/home POCKETBLIT_BACKEND=headless POCKETBLIT_FRAMES=3 POCKETBLIT_CRC=1 "$@"
}

# start_game NAME: plays the demo of the tool that was installed under that name, and makes a game.
start_game() (
    mkdir -p "$scratch/$1/empty"
    cd "$scratch/$1/empty"
    [[ $(play ../bin/pocketblit | grep -cE '^[0-9a-f]{8}$') == 3 ]] || fail "$1: the demo did not draw 3 frames"
    ../bin/pocketblit new my-game
)

follow_guide() (
    export PATH=$scratch/crate/bin:$PATH
    cd "$scratch/crate/empty/my-game"
    mkdir ../../card
    cargo build --quiet
    pocketblit build --device rg99
    pocketblit package --device rg99
    pocketblit deploy --device rg99 --to ../../card
    unsquashfs -q -n -d ../mounted ../../card/apps/my-game.opk
    cmp dist/rg99/my-game ../mounted/my-game
    on_desktop=$(play "$CARGO_TARGET_DIR/debug/my-game")
    [[ $on_desktop && $on_desktop == "$(play qemu-mipsel -cpu 4Kc ../mounted/my-game)" ]] ||
        fail "the game draws other pixels on the RG99 than on the desktop"

    again=$({ cargo build && pocketblit package; } 2>&1)
    ! grep Compiling <<<"$again" || fail "nothing changed, and yet it was compiled again"
    bytes=$(stat -c %s dist/rg99/my-game.opk)
    ((bytes < package_limit)) || fail "a new game's package has $bytes bytes, and must have under $package_limit"
)

check_dependencies() (
    cd "$scratch/$1/empty/my-game"
    crates() { cargo tree --prefix none --format '{p}' "$@" | cut -d' ' -f1; }
    desktop=$(crates)
    handheld=$(crates --no-default-features --features device)
    grep -qx sdl2 <<<"$desktop" || fail "$1: the desktop build has no SDL2"
    ! grep -xE 'anyhow|backhand|cargo_metadata|clap|indicatif|object' <<<"$desktop" ||
        fail "$1: the game compiles the command line's libraries"
    ! grep -xE 'sdl2(-sys)?' <<<"$handheld" || fail "$1: the RG99 build compiles SDL2"
)

# Records a walk in a real window, and measures its replay on the emulated RG99.
walk() (
    cd "$scratch/crate/empty/my-game"
    # shellcheck disable=SC2016 # The inner shell expands these.
    HOME=$scratch/home POCKETBLIT_RECORD=walk.replay POCKETBLIT_CRC=1 timeout 60 xvfb-run -a bash -ec '
        "$CARGO_TARGET_DIR/debug/my-game" >checksums &
        until [[ -s checksums ]]; do sleep 0.1; done
        xdotool search --sync --name my-game windowfocus --sync keydown Right
        until (($(sort -u checksums | wc -l) > 10)); do sleep 0.1; done
        xdotool keyup Right keydown Return keydown Escape
        wait $!'
    "$scratch/crate/bin/pocketblit" bench --replay walk.replay --emulated
)

cargo package --quiet --no-verify --allow-dirty --target-dir "$scratch/packed"
tar -xf "$scratch"/packed/package/pocketblit-*.crate -C "$scratch/packed"
install_tool crate --path "$scratch"/packed/pocketblit-*/
rm -r "$scratch/packed"
start_game crate
check_dependencies crate
follow_guide
walk

# Outside a checkout, `bench` builds the player from the source that the tool carries.
printf 'frame\nclear 1\n' >"$scratch/plain.scene"
# Zig keeps its own cache, or it would compile its C library again.
export ZIG_GLOBAL_CACHE_DIR=${XDG_CACHE_HOME:-$HOME/.cache}/zig
(cd "$scratch" && XDG_CACHE_HOME=$scratch/cache crate/bin/pocketblit bench plain.scene --emulated)

git init --quiet --bare --initial-branch=main "$scratch/repository"
snapshot=(git --git-dir "$scratch/repository" --work-tree . -c user.name=CI -c user.email=ci@localhost)
"${snapshot[@]}" add --all
"${snapshot[@]}" commit --quiet --message "The working tree"
install_tool git --git "file://$scratch/repository" pocketblit
start_game git
check_dependencies git
# The two games differ only as `cargo package` rewrites a manifest, so this one needs no build.
diff -r -x dist -x checksums -x walk.replay -x Cargo.lock -x Cargo.toml "$scratch"/{crate,git}/empty/my-game
cmp "$scratch"/{crate,git}/empty/my-game/Cargo.toml
