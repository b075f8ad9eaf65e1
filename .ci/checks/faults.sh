#!/usr/bin/env bash
# The scripts that judge other work fail when a fault is planted.
set -euo pipefail
unset RECORD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# says STATUS MESSAGE COMMAND...
says() {
    local said status=0
    said=$("${@:3}" 2>&1) || status=$?
    [[ $status == "$1" && $said == *"$2"* ]] ||
        { echo "${*:3} should end with $1 and say '$2', but ended with $status: $said" >&2; exit 1; }
}

mipsel-linux-gnu-as -mips32 -non_shared -o "$scratch/calls.o" <<'ASSEMBLY'
        .globl __start
__start: jal draw_risky
draw_safe: jr $31
draw_risky: j panic
panic:  b panic
ASSEMBLY
mipsel-linux-gnu-ld "$scratch/calls.o" -o "$scratch/calls"
reach() { scripts/reach "$scratch/calls" "$@"; }
says 0 8 reach '^draw_(safe|s.*)$|_safe'
says 1 'draw_risky -> panic' reach draw_safe draw_risky
says 2 'no function matches inlined' reach 'draw_safe|inlined'
says 2 'no function matches inlined' reach draw_safe inlined
says 2 'no function matches ^draw_(inlined)$' reach '^draw_(safe|inlined)$'

# A project of stand-ins, round the real .ci/run and benches/figures.sh.
mkdir -p "$scratch"/{.ci/checks,scripts,benches/recorded,corpus}
cp .ci/run "$scratch/.ci/"
cp benches/figures.sh "$scratch/benches/"
cd "$scratch"
script() { printf '#!/usr/bin/env bash\n%s\n' "$2" >"$1" && chmod +x "$1"; }
script scripts/setup-mips true
script scripts/need true
script .ci/prepare true
# shellcheck disable=SC2016 # The script expands these.
script .ci/checks/speed.sh 'source benches/figures.sh; report frame "$FRAME"; report other 1; exit "$failed"'
printf 'frame\t100\t150\nother\t1\t-\n' >benches/recorded/speed.tsv
export POCKETBLIT_CORPUS=corpus

says 1 'nowhere: the corpus is missing' env POCKETBLIT_CORPUS=nowhere .ci/run
says 2 'sped: there is no such' .ci/run sped
says 0 'All 1 passed' env FRAME=102 .ci/run
says 1 'over 2% more than the recorded 100' env FRAME=103 .ci/run
says 1 'is not a measurement' env FRAME= .ci/run
says 0 'speed.tsv frame: 100 to 120' env FRAME=120 RECORD=1 .ci/run
says 1 'past its budget of 150' env FRAME=151 RECORD=1 .ci/run

export FRAME=100
script .ci/checks/broken.sh false
echo true >.ci/checks/unrunnable.sh
says 1 'Failed: broken unrunnable' .ci/run --keep-going --serial
rm .ci/checks/{broken,unrunnable}.sh

# Each of two checks writes the same files, and waits for the other. Then only the second lane fails.
if unshare --mount true 2>/dev/null; then
    mkfifo meeting
    # shellcheck disable=SC2016
    for check in 'a >' 'b <'; do
        script ".ci/checks/${check% *}.sh" 'echo $0 | tee target/mine >dist/mine; timeout 60 sh -c ": '"${check#* }"' meeting" &&
            [[ $(cat target/mine dist/mine | uniq) == "$0" ]] && ! { [[ $PLANT ]] && mountpoint -q target; }'
    done
    says 0 'All 3 passed' .ci/run
    says 1 'Failed: ' env PLANT=1 .ci/run
fi
