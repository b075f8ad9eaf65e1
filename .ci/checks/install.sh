#!/usr/bin/env bash
# Installs the tool from `cargo package`'s crate and from a git URL, and follows docs/first-game.md
# and docs/platformer.md outside this checkout. One check has both games, because compiling what
# they share is most of its time.
set -euo pipefail
shopt -s inherit_errexit
scripts/need libsdl2-dev squashfs-tools xvfb xauth xdotool
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# Everything but Pocketblit itself and the games is then compiled once.
export CARGO_TARGET_DIR=$checkout/target
# What a new game's package took in the first release.
package_limit=94208
mkdir "$scratch/home"

fail() {
    echo "$1" >&2
    exit 1
}

# Cargo would take the checkout's own build for this one, unless a setting told them apart.
install_tool() {
    cargo install --quiet --debug --locked --config profile.dev.package.pocketblit.debug=false \
        --bin pocketblit --root "$scratch/$1" "${@:2}"
}

checksums() {
    HOME=$scratch/home POCKETBLIT_BACKEND=headless POCKETBLIT_CRC=1 "$@"
}

# make_games NAME: plays the demo of the tool that was installed under that name, and makes both
# games. Neither is built before both are made, so cargo takes their copies of the library for one.
make_games() (
    mkdir -p "$scratch/$1/games"
    cd "$scratch/$1/games"
    [[ $(POCKETBLIT_FRAMES=3 checksums ../bin/pocketblit | grep -cE '^[0-9a-f]{8}$') == 3 ]] ||
        fail "$1: the demo did not draw 3 frames"
    ../bin/pocketblit new my-game
    ../bin/pocketblit new foxtrot --template platformer
    cd my-game
    crates() { cargo tree --prefix none --format '{p}' "$@" | cut -d' ' -f1; }
    desktop=$(crates)
    handheld=$(crates --no-default-features --features device)
    grep -qx sdl2 <<<"$desktop" || fail "$1: the desktop build has no SDL2"
    ! grep -xE 'anyhow|backhand|cargo_metadata|clap|indicatif|object' <<<"$desktop" ||
        fail "$1: the game compiles the command line's libraries"
    ! grep -xE 'sdl2(-sys)?' <<<"$handheld" || fail "$1: the RG99 build compiles SDL2"
)

# ship GAME SCRIPT: builds the game in this folder, and plays it here and as its package would.
ship() {
    local card=$scratch/card-$1 mounted=$scratch/mounted-$1 on_desktop again
    rustfmt --edition 2024 --config-path "$checkout/rustfmt.toml" --check build.rs src/main.rs
    cargo build --quiet
    pocketblit build --device rg99
    pocketblit package --device rg99
    mkdir "$card"
    pocketblit deploy --device rg99 --to "$card"
    unsquashfs -q -n -d "$mounted" "$card/apps/$1.opk"
    cmp "dist/rg99/$1" "$mounted/$1"
    on_desktop=$(POCKETBLIT_REPLAY=$2 checksums "$CARGO_TARGET_DIR/debug/$1")
    (($(sort -u <<<"$on_desktop" | wc -l) > 10)) || fail "$1: the script moves nothing"
    [[ $on_desktop == "$(POCKETBLIT_REPLAY=$2 checksums qemu-mipsel -cpu 4Kc "$mounted/$1")" ]] ||
        fail "$1 draws other pixels on the RG99 than on the desktop"

    again=$({ cargo build && pocketblit package; } 2>&1)
    ! grep Compiling <<<"$again" || fail "$1: nothing changed, and yet it was compiled again"
    ! grep -A8 ^warning <<<"$again" || fail "$1: a new game has warnings"
}

first_game() (
    cd "$scratch/crate/games/my-game"
    echo '20 right a' >walk.txt
    ship my-game walk.txt
    bytes=$(stat -c %s dist/rg99/my-game.opk)
    ((bytes < package_limit)) || fail "a new game's package has $bytes bytes, and must have under $package_limit"
    # What Rust's runtime would see to, if `start!` did not leave it out.
    game=$CARGO_TARGET_DIR/debug/my-game
    POCKETBLIT_REPLAY=walk.txt checksums "$game" >&- 2>&-
    ! grep -xE '[0-9a-f]{8}' "$scratch/home/.local/share/my-game/log.txt" || fail "the log took a closed stream's place"
    { checksums "$game" || echo $? >status; } | head -n 1 >/dev/null
    [[ $(<status) == 1 ]] || fail "a closed pipe did not end the game as an error"

    pocketblit film walk.txt --out frames
    [[ -s frames/0019.png ]] || fail "film did not write 20 frames"

    # Records a walk in a real window, and measures its replay on the emulated RG99.
    # shellcheck disable=SC2016 # The inner shell expands these.
    HOME=$scratch/home POCKETBLIT_RECORD=walk.replay POCKETBLIT_CRC=1 timeout 60 xvfb-run -a bash -ec '
        SDL_AUDIODRIVER=dummy "$CARGO_TARGET_DIR/debug/my-game" >checksums &
        until [[ -s checksums ]]; do sleep 0.1; done
        xdotool search --sync --name my-game windowfocus --sync keydown Right
        until (($(sort -u checksums | wc -l) > 10)); do sleep 0.1; done
        xdotool keyup Right keydown Return keydown Escape
        wait $!'
    pocketblit bench --replay walk.replay --emulated
)

platformer() (
    cd "$scratch/crate/games/foxtrot"
    ship foxtrot win.txt
    cargo test --quiet
    (cd "$checkout" && benches/platformer.sh "$scratch/mounted-foxtrot/foxtrot")

    cp art/logo.png art/panel.png
    converted=$(cargo build -vv 2>&1 | grep -o 'converting .*')
    [[ $converted == 'converting art/panel.png' ]] || fail "one picture changed, and the build was: $converted"
)

cargo package --quiet --no-verify --allow-dirty --target-dir "$scratch/packed"
# With the crate's own dates, an earlier run's build would seem newer.
tar --touch -xf "$scratch"/packed/package/pocketblit-*.crate -C "$scratch/packed"
install_tool crate --path "$scratch"/packed/pocketblit-*/
rm -r "$scratch/packed"
make_games crate

git init --quiet --bare --initial-branch=main "$scratch/repository"
snapshot=(git --git-dir "$scratch/repository" --work-tree . -c user.name=CI -c user.email=ci@localhost)
"${snapshot[@]}" add --all
"${snapshot[@]}" commit --quiet --message "The working tree"
install_tool git --git "file://$scratch/repository" pocketblit
make_games git
# The two differ only as `cargo package` rewrites the library's manifest, so these need no build.
diff -r -x Cargo.lock -x Cargo.toml "$scratch"/{crate,git}/games
for game in my-game foxtrot; do
    cmp "$scratch"/{crate,git}/games/"$game"/Cargo.toml
done

PATH=$scratch/crate/bin:$PATH
first_game
platformer

# Outside a checkout, `bench` builds the player from the source that the tool carries.
printf 'frame\nclear 1\n' >"$scratch/plain.scene"
# Zig keeps its own cache, or it would compile its C library again.
export ZIG_GLOBAL_CACHE_DIR=${ZIG_GLOBAL_CACHE_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/zig}
(cd "$scratch" && XDG_CACHE_HOME=$scratch/cache pocketblit bench plain.scene --emulated)
