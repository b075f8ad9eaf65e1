#!/usr/bin/env bash
# The C interface: its header, its tests, and each way of linking with it.
# scripts/kernel-test plays its example on a kernel, and c-ports.sh has its cycles.
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=benches/figures.sh
source benches/figures.sh
scripts/need cmake g++ gcc-mipsel-linux-gnu libc6-dev-mipsel-cross libsdl2-dev make pkg-config x11-apps xdotool xvfb

header=packaging/sdk/pocketblit.h
scratch=$PWD/target/c
strict=(-pedantic -Wall -Wextra -Werror)
tests=(-std=c99 "${strict[@]}" tests/c/*.c)
rm -rf "$scratch"
mkdir -p "$scratch"

# refuse MESSAGE: fails if it is given any line.
refuse() {
    local lines
    lines=$(cat)
    [[ ! $lines ]] || { printf '%s:\n%s\n' "$1" "$lines" >&2; return 1; }
}

# Each macro and declaration of the header on one line.
declarations() {
    sed -E '/^ *\/\//d; /__cplusplus|extern "C"|^#(if|end|include)|POCKETBLIT_H$/d' "$header" | awk '
        /^#/ { print; next }
        NF { $1 = $1; line = line (line == "" ? "" : " ") $0; depth += gsub(/{/, "{") - gsub(/}/, "}") }
        /;$/ && !depth { print line; line = "" }' | LC_ALL=C sort
}

[[ ! ${RECORD:-} ]] || scripts/c-header >"$header"
scripts/c-header | diff "$header" - || { echo "$header is stale: scripts/c-header prints it anew" >&2; exit 1; }
declarations >"$scratch/declarations"
LC_ALL=C comm -13 "$scratch/declarations" tests/c/declarations.txt | refuse "These declarations have changed or gone"
[[ ! ${RECORD:-} ]] || cp "$scratch/declarations" tests/c/declarations.txt
LC_ALL=C comm -23 "$scratch/declarations" tests/c/declarations.txt | refuse "These are new: RECORD=1 records them"
sed -E '/^#define PB_|^typedef .*[ *]pb_\w+(\)\(.*\))?;$|^[^(]*[ *]pb_\w+\(/d' "$scratch/declarations" |
    refuse "These names lack the prefix"
grep -oP '^(?!typedef)[^(]*\b\Kpb_\w+(?=\()' "$scratch/declarations" | sort >"$scratch/functions"
comm -23 "$scratch/functions" <(grep -oP '\bpb_\w+' tests/c/arguments.c | sort -u) | sed /pb_error_message/d |
    refuse "tests/c/arguments.c gives these nothing bad"
cc -std=c99 "${strict[@]}" -fsyntax-only -x c "$header"
c++ -std=c++11 "${strict[@]}" -fsyntax-only -x c++ "$header"

# Both sides are instrumented, and Rust's checks its arithmetic too.
library=(--quiet --lib --no-default-features --target-dir target/c-sanitized)
RUSTC_BOOTSTRAP=1 cargo clippy "${library[@]}" --features linux,model -- --cfg c_library -D warnings
RUSTC_BOOTSTRAP=1 cargo rustc "${library[@]}" --features device,model --crate-type staticlib \
    -- --cfg c_library -Zsanitizer=address -Cunsafe-allow-abi-mismatch=sanitizer
cc -g -fsanitize=address,undefined -fno-sanitize-recover=all -Ipackaging/sdk "${tests[@]}" \
    target/c-sanitized/debug/libpocketblit.a -lm -o "$scratch/sanitized"
"$scratch/sanitized" >"$scratch/picture"

# sdk DEVICE OPTION...: writes it, moves it to $sdk, and checks that it exports the header's names alone.
sdk() {
    sdk="$scratch/the $* sdk"
    cargo run --quiet -- sdk --out "$scratch/new" --device "$@"
    mv "$scratch/new" "$sdk"
    readelf --wide --symbols "$sdk/lib/libpocketblit.a" | awk '$5 ~ /GLOBAL|WEAK/ && $(NF - 1) != "UND" && $6 $NF !~ /^HIDDENpb_inner_/ { print $NF }' |
        sort | diff - "$scratch/functions"
}

# hello COMMAND...: the checksums of a flight that reaches a flower.
hello() {
    POCKETBLIT_BACKEND=headless-c8 POCKETBLIT_SEED=7 POCKETBLIT_CRC=1 POCKETBLIT_REPLAY=tests/c/flight.txt "$@"
}

# with_pkg_config OUTPUT COMPILER...: builds the example as a user's shell or Makefile would.
with_pkg_config() {
    eval '"${@:2}"' -O2 packaging/sdk/hello.c "$(PKG_CONFIG_PATH=$sdk/lib/pkgconfig pkg-config --cflags --libs pocketblit)" -o '"$1"'
}

sdk host
make --silent -C "$sdk/examples" CFLAGS="-std=c99 ${strict[*]}"
desktop_hello=$sdk/examples/hello
hello "$desktop_hello" >"$scratch/crc"
(($(sort -u "$scratch/crc" | wc -l) > 50))
with_pkg_config "$scratch/hello" cc
hello "$scratch/hello" | cmp - "$scratch/crc"
cmake --log-level=WARNING -S tests/c -B "$scratch/cmake" -DCMAKE_PREFIX_PATH="$sdk" >/dev/null
cmake --build "$scratch/cmake" >/dev/null
hello "$scratch/cmake/hello" | cmp - "$scratch/crc"
"$scratch/cmake/names"
readelf --dynamic "$scratch/cmake/names" | sed -n /SDL/p | refuse "Drawing needs SDL"
cargo run --quiet -- bench --program "$desktop_hello" --frames 20 | grep -E '^FPS +[1-9]' >/dev/null
tests/c/window.sh "$desktop_hello" "$scratch"

sdk rg99
zig=(scripts/zig-cc -target mipsel-linux-musleabi -mcpu=mips32+soft_float -Os "-I$sdk/include")
"${zig[@]}" -g "${tests[@]}" "$sdk/lib/libpocketblit.a" -o "$scratch/tests"
qemu-mipsel -cpu 4Kc "$scratch/tests" | cmp - "$scratch/picture"
scripts/reach "$scratch/tests" '^pb_(draw_|canvas_|sprites_get|list_finish|screen_show|screen_present|mixer_mix|mixer_play|model_pose)' >/dev/null
"${zig[@]}" packaging/sdk/hello.c "$sdk/lib/libpocketblit.a" -o "$scratch/hello" 2>&1 | refuse "Linking warned"
hello qemu-mipsel -cpu 4Kc "$scratch/hello" | cmp - "$scratch/crc"
make --silent -C "$sdk/examples"
hello qemu-mipsel -cpu 4Kc "$sdk/examples/hello" | cmp - "$scratch/crc"
report hello-bytes "$(stat -c %s "$sdk/examples/hello")"

# Debian's GCC uses abicalls and PIC, and has the floats of this device.
with_gcc() {
    with_pkg_config "$scratch/hello" mipsel-linux-gnu-gcc -mabicalls -fPIC -Wl,--fatal-warnings "$@"
    hello qemu-mipsel -cpu 24Kf -L /usr/mipsel-linux-gnu "$scratch/hello" | cmp - "$scratch/crc"
}
sdk gcw0
with_gcc
with_gcc -static
sdk gcw0 --pic
mipsel-linux-gnu-gcc -fPIE -pie -Wl,--fatal-warnings,-z,text "-I$sdk/include" "${tests[@]}" "$sdk/lib/libpocketblit.a" -o "$scratch/tests"
qemu-mipsel -cpu 24Kf -L /usr/mipsel-linux-gnu "$scratch/tests" | cmp - "$scratch/picture"

sdk funkey-s
make --silent -C "$sdk/examples"
hello qemu-arm -cpu cortex-a7 "$sdk/examples/hello" | cmp - "$scratch/crc"
exit "$failed"
