#!/usr/bin/env bash
# The cost of presenting, and the player that has only the plain scene commands.
set -euo pipefail
benches/platform.sh

# That player refuses what it leaves out, and names the feature that has it.
cd target/platform-bench
ln -sf "$POCKETBLIT_CORPUS/clx/hv-grass.clx" art.clx
head -c 1 /dev/zero >dot.raw
refuses() {
    local said
    if said=$(qemu-mipsel -cpu 4Kc ./player "$1" --crc 2>&1) || [[ $said != "error: $2 needs a build with the feature \`$3\`" ]]; then
        echo "$1 should be refused for $2, but the player said: $said" >&2
        exit 1
    fi
}
while read -r word line; do
    printf 'sprites art art.clx\nbitmap dot dot.raw 1 1\n%s\n' "$line" >part.scene
    refuses part.scene "part.scene:3: \`$word\`" all-commands
done <<'END'
angle draw art 0 0 0 angle=30
scale draw art 0 0 0 scale=200
transparent copy dot 0 0 transparent=0
circle circle 9 9 4 1
floor floor art 0 0 0 8 8
panel panel art 0 0 0 8 8
draw-map draw-map level 0 0
file font small file=small.font
END
refuses theme.music music full-player
