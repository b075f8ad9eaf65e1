#!/usr/bin/env bash
# The calibration's package runs on a real MIPS kernel, and the model takes the files that it saves.
# That machine's times mean nothing: the handheld tests check the values, in the model.
set -euo pipefail
scratch=$PWD/target/calibrate
# This fetches the kernel, and runs no test.
scripts/kernel-test --list >/dev/null
cargo build --quiet --bin pocketblit
rm -rf "$scratch"
mkdir -p "$scratch/root"
cp -r target/kernel-test/root/{bin,lib} "$scratch/root/"
cp tests/checks/calibrate-init "$scratch/root/init"

export CARGO_TARGET_DIR=$PWD/target XDG_CACHE_HOME=$PWD/target/cycles/cache
cd "$scratch"
../debug/pocketblit bench --calibrate
cp dist/rg99/pocketblit-calibrate.opk root/
(cd root && find . | cpio --quiet -o -H newc -R 0:0 >../initrd)
timeout 300 qemu-system-mipsel -M malta -cpu 24Kc -m 128 -nodefaults -display none -no-reboot -device bochs-display,romfile= \
    -serial file:serial -kernel ../kernel-test/vmlinuz -initrd initrd -append "console=ttyS0 quiet panic=-1"
cat serial

# saved SUFFIX DISPLAY MEASURED
saved() {
    sed -n "\|^==> /home/pocketblit-calibration$1.txt|,/^display_load/p" serial | tail -n +2 >calibration.txt
    grep -q "^# Display: $2" calibration.txt
    (($(grep -cE '^\w+ +[0-9]+ +[0-9]+\.[0-9]\s*$' calibration.txt) == $3))
    ../../scripts/mips-count --model calibration.txt ../mips32-soft-musl/handheld/pocketblit-calibrate --no-display >/dev/null
}
saved "" DRM 11
saved -2 fbdev 11
saved -3 "not measured; /dev/dri/card0: No such file" 8
