# shellcheck shell=sh
# Unpacks the archive on standard input, and runs a command in it. Arguments: RUNS COMMAND...
set -eu
runs=$1
shift
# Home is on the card, and /tmp would take the game's RAM. A pulled cable may have left a folder.
rm -rf "$HOME"/.pocketblit-bench.*
folder=$(mktemp -d "$HOME/.pocketblit-bench.XXXXXX")
trap 'rm -rf "$folder"' EXIT
trap 'exit 1' HUP INT PIPE TERM
cd "$folder"
uname -a >&2
tar -xf -
sync
while [ "$runs" -gt 0 ]; do
    "$@" </dev/null
    runs=$((runs - 1))
done
