# shellcheck shell=sh
# Installs the package on standard input, and prints "ready" when it wants the bytes. It runs on a
# handheld, with BusyBox, and on the host for a mounted card. The old package stays until the rename.
# Arguments: CARD FOLDER NAME BYTES SHA256 LAUNCHER
set -eu
card=$1 folder=$2 name=$3 bytes=$4 checksum=$5 launcher=$6
fail() {
    printf '%s\n' "$1" >&2
    exit 1
}

accepted=$(sed -n 's/^opkPlatforms="\(.*\)"$/\1/p' /usr/share/gmenu2x/gmenu2x.conf 2>/dev/null) || accepted=
case ,${accepted:-$launcher},all, in
    *,"$launcher",*) ;;
    *) fail "the package is for $launcher, but this device takes $accepted: choose it with --device" ;;
esac

if [ ! -d "$card" ]; then
    cards=$(awk '$2 ~ "^/media/" { printf " %s", $2 }' /proc/mounts 2>/dev/null) || cards=
    fail "$card is not a folder: name the place where the card is mounted${cards:+, one of:$cards}"
fi
mkdir -p -- "$folder" || fail "cannot make $folder: is the card read-only?"
cd -- "$folder"
[ ! -d "./$name" ] || fail "$folder/$name is a folder"

# The menu ignores this name. Any other like it was left by a pulled cable.
part=.pocketblit-part-$$
rm -f .pocketblit-part-* 2>/dev/null || true
trap 'rm -f "$part" 2>/dev/null' EXIT
trap 'exit 1' HUP INT PIPE TERM
true >"$part" || fail "cannot write in $folder: is the card read-only or full?"

# A name with spaces takes several fields, so free space is found from the percentage after it.
free=$(df -Pk . | awk 'NR > 1 { for (i = 5; i <= NF; i++) if ($i ~ /^[0-9]+%$/) { print $(i - 1); exit } }')
needed=$(((bytes + 1023) / 1024))
[ "${free:-$needed}" -ge "$needed" ] || fail "$folder has $free KiB free, and the package needs $needed KiB"

echo ready
cat >"$part" || fail "cannot write in $folder: is the card full?"
# BusyBox may complain of the argument, and flush every file.
sync "$part" 2>/dev/null || fail "the card did not store the package"
copied=$(sha256sum <"$part")
[ "${copied%% *}" = "$checksum" ] || fail "the copy has the wrong checksum"
mv -f "$part" "./$name"
sync . 2>/dev/null || true
