#!/usr/bin/env bash
# Models: accuracy, the GPU shader, and on the RG99's CPU their cost, pixels and lack of floats.
set -euo pipefail
scripts/need xvfb xauth libgles2 libegl1 libgl1-mesa-dri libglx-mesa0
scratch=target/model-bench

fail() {
    echo "$*" >&2
    exit 1
}

LIBGL_ALWAYS_SOFTWARE=1 SDL_VIDEODRIVER=x11 xvfb-run --auto-servernum --server-args='-screen 0 800x600x24' \
    cargo test --quiet --test model -- --ignored --nocapture
benches/model.sh

cargo build --quiet --bins
for model in "$POCKETBLIT_CORPUS"/iqm/{guy,guy-static,mrfixit}.iqm; do
    target/debug/pocketblit convert "$model" --out "$scratch" 2>/dev/null
    for work in --headless --panel --skin-only; do
        arguments=("$scratch/${model##*/}" --crc "$work")
        host=$(target/debug/pocketblit-player "${arguments[@]}")
        [[ $host == "$(qemu-mipsel -cpu 4Kc "$scratch/player" "${arguments[@]}")" ]] ||
            fail "host and MIPS differ on ${arguments[*]}"
        [[ $work != --headless ]] || on_canvas=$host
        [[ $work != --panel || $host == "$on_canvas" ]] || fail "bands and a canvas differ on $model"
    done
done

# Neither panics nor allocation on a list. The last two are called through pointers.
scripts/reach "$scratch/player" 'Pass>::record' 'Projected>::placer' 'layer::copy' >/dev/null

# The emulator logs each entry to a soft-float routine. Loading makes many; frames must add none.
routines=$(mipsel-linux-gnu-nm --demangle "$scratch/player" |
    awk '$3 ~ /^__[a-z]+[sd]f[a-z]*[23]?$|^compiler_builtins::float/ { print "0x" $1 "+4" }' | paste -sd,)
float_calls() {
    qemu-mipsel -cpu 4Kc -d exec,nochain -dfilter "$routines" -D "$scratch/floats.log" \
        "$scratch/player" "$scratch/$1" --headless --passes "$2" >/dev/null
    wc -l <"$scratch/floats.log"
}
for model in guy.iqm mrfixit.iqm; do
    loading=$(float_calls "$model" 0)
    ((loading > 0)) || fail "the check for floats missed those that load $model"
    (($(float_calls "$model" 1) == loading)) || fail "a frame of $model calls a soft-float routine"
done

if mipsel-linux-gnu-nm --demangle "$scratch/plain-player" | grep -E 'pocketblit::(machine::)?model'; then
    fail "a player built without models holds some of their code"
fi

# A test cannot start itself again under the emulator, so they all run in one process.
scripts/mips-cargo test --quiet --features std,model --test model -- -Zunstable-options --force-run-in-process
