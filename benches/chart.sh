#!/usr/bin/env bash
# Prints the README's chart of the recorded whole frames, as SVG. Run it from the root.
set -euo pipefail
awk -F '\t' '
    function bar(y, cycles, color, width) {
        if (cycles == "-") return
        width = int(cycles / 5200)
        printf "<rect x=\"84\" y=\"%d\" width=\"%d\" height=\"13\" fill=\"%s\"/>", y, width, color
        printf "<text x=\"%d\" y=\"%d\" font-size=\"11\">%.2f</text>\n", 89 + width, y + 11, cycles / 1000000
    }
    BEGIN {
        split("Pocketblit,DevilutionX,SDL 1.2", names, ",")
        split("#1b7f5c,#8a8f98,#d9a441", colors, ",")
        print "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 640 392\" width=\"640\" font-family=\"sans-serif\" font-size=\"13\" fill=\"#222\">"
        print "<rect width=\"640\" height=\"392\" fill=\"#fff\"/>"
        print "<text x=\"12\" y=\"22\" font-weight=\"bold\">A whole frame, in millions of modelled cycles. Shorter is faster; 60 FPS allows 6.</text>"
        for (i = 1; i <= 3; i++)
            printf "<rect x=\"%d\" y=\"34\" width=\"12\" height=\"12\" fill=\"%s\"/><text x=\"%d\" y=\"45\">%s</text>\n", 110 * i - 26, colors[i], 110 * i - 9, names[i]
        y = 62
    }
    NR == FNR { ours[$1] = $2; next }
    !/^#/ {
        printf "<text x=\"12\" y=\"%d\">%s</text>\n", y + 19, $1
        bar(y, ours[$1 "-frame"], colors[1]); bar(y + 15, $3, colors[2]); bar(y + 30, $5, colors[3])
        y += 54
    }
    END { print "</svg>" }' benches/recorded/sprites.tsv benches/peers.tsv
