# shellcheck shell=bash
# Measures in the model of the RG99's CPU, and compares with benches/recorded/. Source it from the
# root. A script that calls `report` ends with: exit "$failed"

failed=0
# The table that `report` uses. It has the script's name unless the script says otherwise.
table=$(basename "$0" .sh)

# cost PROGRAM ARG...: the modelled cycles of one run.
# UNIT=instructions, stalls, memory or dcache_misses gives that count instead, and a list gives several.
cost() {
    local said
    said=$("${POCKETBLIT_COUNTER:-scripts/mips-count}" "$@" 2>&1 >/dev/null) || { echo "$said" >&2; return 1; }
    awk -v list="${UNIT:-cycles}" '
        $1 == "cycles" { for (i = 1; i < NF; i += 2) count[$i] = $(i + 1) }
        END {
            n = split(list, units, " ")
            for (i = 1; i <= n; i++) if (units[i] in count) printf "%s%s", count[units[i]], i < n ? " " : "\n"; else exit 1
        }' <<<"$said"
}

# cost_per_frame FRAMES PROGRAM ARG...: runs 1 pass and 3 passes of FRAMES, so that loading drops out.
cost_per_frame() {
    local one three
    one=$(cost "${@:2}" --passes 1) && three=$(cost "${@:2}" --passes 3) || return 1
    difference "$three" "$one" $((2 * $1))
}

# difference COUNTS COUNTS [DIVISOR]: the first less the second, count by count.
difference() {
    awk -v by="${3:-1}" '{ for (i = 1; i <= NF / 2; i++) printf "%.0f%s", int(($i - $(i + NF / 2)) / by), i < NF / 2 ? " " : "\n" }' <<<"$1 $2"
}

# frame_costs PROGRAM ARG...: prints "MEAN WORST BACKGROUND" for a program that marks its frames.
# MEAN is a frame's cycles in all threads, and WORST the most that the main thread spent on one.
# BACKGROUND is the other threads' total. Frame 0 holds the start-up, and is left out.
frame_costs() {
    local frames status=0
    frames=$(mktemp)
    POCKETBLIT_COUNTER='' cost --frames "$frames" "$@" >/dev/null && awk '
        $1 == "end" || $1 == 0 { next }
        { cycles += $3 }
        $2 == 0 { frames++; if ($3 > worst) worst = $3 }
        $2 != 0 { background += $3 }
        END { if (!frames) exit 1; printf "%.0f %.0f %.0f\n", cycles / frames, worst, background }' "$frames" || status=1
    rm "$frames"
    return "$status"
}

# figure TABLE NAME VALUE: fails if VALUE is past its budget, or over 2% more than recorded.
# A table's columns are name, recorded value, and budget or "-". RECORD=1 records VALUE, and leaves
# the budget. A kernel's count of RSS differs by over 2% between runs, so it has only its budget.
figure() {
    local file=benches/recorded/$1.tsv name=$2 value=$3 recorded budget
    [[ $value =~ ^[0-9]+$ && $name=$value != *rss-kib=0 ]] || { echo "$name: '$value' is not a measurement" >&2; return 1; }
    if [[ ${RECORD:-} ]]; then
        grep -qsP "^\Q$name\E\t" "$file" || printf '%s\t%s\t-\n' "$name" "$value" >>"$file"
        flock benches/recorded sed -i -E "s/^($name)\t[0-9]+/\1\t$value/" "$file"
    fi
    read -r _ recorded budget < <(grep -P "^\Q$name\E\t" "$file") || { echo "$name is not in $file" >&2; return 1; }
    if [[ $budget != - ]] && ((value > budget)); then
        echo "$name: $value is past its budget of $budget" >&2
        return 1
    elif [[ $name != *rss-kib ]] && ((value * 100 > recorded * 102)); then
        echo "$name: $value is over 2% more than the recorded $recorded" >&2
        return 1
    fi
}

# report NAME VALUE: prints a figure and checks it. A failure sets `failed`, and the script goes on.
report() {
    printf '%-36s %10s\n' "$1" "$2"
    # shellcheck disable=SC2034 # The script reads it.
    figure "$table" "$1" "$2" || failed=1
}

# report_both NAME COMMAND...: reports the cycles that COMMAND prints, and NAME-instructions too.
# It is for work whose budget was set in instructions.
report_both() {
    local counts
    counts=$(UNIT="cycles instructions" "${@:2}") || counts=
    report "$1" "${counts% *}"
    report "$1-instructions" "${counts#* }"
}

# mips_build COPY CARGO_ARGUMENT...: builds the --bin or --example that is named last, as COPY.
# The next build with other features replaces cargo's own file.
mips_build() {
    local built=target/mips32-soft-musl/handheld
    [[ ${*: -2:1} == --bin ]] || built+=/examples
    mkdir -p "$(dirname "$1")"
    scripts/mips-cargo build --quiet "${@:2}" && cp --remove-destination "$built/${*: -1}" "$1"
}
