#!/usr/bin/env bash
# What sound costs on the emulated RG99 CPU, in modelled cycles and in bytes.
# The corpus's songs are held against libxmp's cycles and libopenmpt's sound.
# Usage: POCKETBLIT_CORPUS=FOLDER [RECORD=1] benches/sound.sh
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=benches/figures.sh
source benches/figures.sh

scratch=$PWD/target/sound
files=src/bin/pocketblit-demo/sound/files
player=$scratch/player
mips_build "$player" --features full-player,device --bin pocketblit-player
# Neither mixing nor the card's thread can panic or allocate. Each is reached through a pointer.
scripts/reach "$player" 'Mixer>::mix$' 'Deck>::play$' 'start::enter::.*Feeder' >/dev/null
cargo build --quiet --bin pocketblit --bin pocketblit-player
tool=${CARGO_TARGET_DIR:-target}/debug/pocketblit

# a_second SECONDS MUSIC [OPTION]: the mean cycles of a second, after the first, which has the loading.
# It fails if the host mixes other frames.
a_second() {
    local one all play=("${@:2}" --headless --seconds)
    [[ $(qemu-mipsel -cpu 4Kc "$player" "${play[@]}" "$1") == "$("$tool-player" "${play[@]}" "$1")" ]] ||
        { echo "$2: the host and MIPS mix different frames" >&2; return 1; }
    one=$(cost "$player" "${play[@]}" 1)
    all=$(cost "$player" "${play[@]}" $(($1 + 1)))
    echo $(((all - one) / $1))
}

# The bytes that a program loads.
weight() { size "$1" | awk 'NR == 2 { print $1 + $2 }'; }

"$tool" render $files/theme.music --seconds 3 --out "$scratch/recorded.wav"
"$tool" convert "$scratch/recorded.wav" --out "$scratch/stream.music" 2>/dev/null
report theme-cycles "$(a_second 20 $files/theme.music)"
report theme-cubic-cycles "$(a_second 20 $files/theme.music --cubic)"
report stream-cycles "$(a_second 4 "$scratch/stream.music")"

mips_build "$scratch/silent" --features device --example sound_probe
AUDIBLE=1 mips_build "$scratch/audible" --features device --example sound_probe
report added-bytes $(($(weight "$scratch/audible") - $(weight "$scratch/silent")))
parts='pocketblit::(sound|machine::mix|device::alsa|platform::audio|game::sound::(live|headless|knob))'
nm --demangle "$scratch/audible" | grep 'pocketblit::sound::voice' >/dev/null ||
    { echo "The probe with sound links no mixer." >&2; exit 1; }
if nm --demangle "$scratch/silent" | grep -E "$parts"; then
    echo "A game with no sound links the symbols above." >&2
    failed=1
fi

scripts/need openmpt123 python3-numpy
: "${POCKETBLIT_CORPUS:?it names the folder that holds sound/}"
ratios=()
while read -r name libxmp; do
    song=$POCKETBLIT_CORPUS/sound/$name
    "$tool" convert "$song" --out "$scratch/song.music" 2>/dev/null
    "$tool" render "$scratch/song.music" --seconds 60 --out "$scratch/ours.wav"
    openmpt123 --batch -q --samplerate 22050 --no-float --end-time 61 --force -o "$scratch/right.wav" "$song" </dev/null
    score=$(/usr/bin/python3 "$POCKETBLIT_CORPUS/../tools/sound_match.py" "$scratch/ours.wav" "$scratch/right.wav")
    cycles=$(a_second 30 "$scratch/song.music")
    report "$name-cycles" "$cycles"
    report "$name-bytes" "$(stat -c %s "$scratch/song.music")"
    report "$name-mismatch" "$(awk "BEGIN { print int(1000.5 - 1000 * $score) }")"
    ratios+=("$cycles $libxmp")
done <benches/sound-libxmp.tsv
report thousandths-of-libxmp "$(printf '%s\n' "${ratios[@]}" | awk '{ sum += log($1 / $2) } END { printf "%.0f", 1000 * exp(sum / NR) }')"
exit "$failed"
