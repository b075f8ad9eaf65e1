#!/usr/bin/env bash
# Sound: the demo's files are the generator's, four formats of one effect agree, and mixing costs
# what is recorded and gives the same frames on MIPS.
set -euo pipefail
scripts/need flac lame vorbis-tools
scratch=$PWD/target/sound/check
rm -rf "$scratch"
cargo run --quiet --example demo-sound -- "$scratch/sources" "$scratch/files"
diff --recursive "$scratch/files" src/bin/pocketblit-demo/sound/files

cargo test --quiet --test sound four_formats -- --ignored
benches/sound.sh
