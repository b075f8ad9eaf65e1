#!/usr/bin/env bash
# A fake container engine, for the real `cross` to call. It isolates nothing. `build` follows the
# Dockerfile in the folder $IMAGE; `run` gives the command only the variables that a container would
# get, and reads mounted paths as the folders that they come from.
set -euo pipefail

build() {
    local context=${*: -1} file words
    while (($#)); do
        [[ $1 != --file ]] || file=$2
        shift
    done
    while read -ra words; do
        case ${words[0]} in
            COPY) (cd "$context" && install -Dt "$IMAGE${words[-1]}" "${words[@]:1:${#words[@]}-2}") ;;
            RUN) "$IMAGE${words[1]}" "$IMAGE/bin" ;;
        esac
    done <"$file"
}

run() {
    local -A mounts
    local variables=() folder script=${*: -1} from to index
    while [[ $1 != sh ]]; do
        case $1 in
            -v) IFS=: read -r from to _ <<<"$2" && mounts[${to:-$from}]=$from ;;
            -w) folder=$2 ;;
            # A name alone passes that variable on, if it is set.
            -e) if [[ $2 == *=* ]]; then variables+=("$2"); elif [[ -v $2 ]]; then variables+=("$2=${!2}"); fi ;;
        esac
        shift
    done
    for index in "${!variables[@]}"; do
        to=${variables[index]#*=}
        variables[index]=${variables[index]%%=*}=${mounts[${to:-none}]:-$to}
    done
    [[ ${mounts[$POCKETBLIT_CARRIED]} == "$POCKETBLIT_CARRIED" ]]
    cd "${mounts[$folder]:-$folder}"
    exec env -i "${variables[@]}" HOME="$HOME" PATH="$IMAGE/bin:${mounts[/rust]}/bin:$PATH" sh -c "$script"
}

case $1 in
    build | run) "$@" ;;
    *) echo docker ;;
esac
