# Draws CLX runs on little-endian MIPS32r1.
#
# A reader decodes each run and jumps, by a table for the ink, into unrolled code for that length.
# That code counts its offsets back from the run's end, so all lengths share it.
#
# A load's result is three instructions late. So pixels go in fours, and the two bytes after a run
# are loaded before its pixels are. If those are past the frame's end, and look like a skip, a
# third is loaded before the reader finds that it is done. None of them is drawn.
# The instruction after a branch, indented, runs either way. `mips.rs` numbers the registers.
# Inline assembly cannot give up $1, so nothing that it calls may change that.

.set push
.set noreorder
.set nomacro
.set noat

.macro runs_symbol name
    .globl \name
    .hidden \name
    .type \name, @function
\name:
.endm

.macro fetch
    lb      ${control}, 0(${source})
    lb      ${second}, 1(${source})
.endm

# Passes the runs that end at or before the place from which `x`, at most 0, is counted.
.macro seek prefetches=0
1:  bltz    ${control}, 2f
     addu   ${a}, ${x}, ${control}
    bgtz    ${a}, 4f
     move   ${control}, ${second}
    move    ${x}, ${a}
    bltz    ${control}, 2f
     addiu  ${source}, ${source}, 1
    b       1b
     lb     ${second}, 1(${source})
3:  addiu   ${a}, ${a}, -65
    bgtz    ${a}, 4f
     nop
    lb      ${control}, 2(${source})
    lb      ${second}, 3(${source})
    addiu   ${source}, ${source}, 2
    b       1b
     move   ${x}, ${a}
2:  sltiu   ${b}, ${control}, -65
    bnez    ${b}, 3b
     subu   ${a}, ${x}, ${control}
    bgtz    ${a}, 4f
     subu   ${b}, ${source}, ${control}
    lb      ${control}, 1(${b})
    lb      ${second}, 2(${b})
    .if \prefetches
        addu    ${c}, ${b}, ${ahead}
        pref    0, 1(${c})
    .endif
    addiu   ${source}, ${b}, 1
    b       1b
     move   ${x}, ${a}
4:  fetch
.endm

.macro next_row_if_done name
    beq     ${row}, ${last}, .L\name\()_exit
     subu   ${x}, ${x}, ${width}
    addu    ${row}, ${row}, ${step}
.endm

.macro pass_rows name
1:  beq     ${row}, ${last}, .L\name\()_exit
     subu   ${x}, ${x}, ${width}
    bgez    ${x}, 1b
     addu   ${row}, ${row}, ${step}
.endm

# On a surface that is larger than the cache, fetches what the next row has above this run.
.macro fetch_above uncached, column
    .if \uncached
        xor     ${c}, ${row}, ${last}
        addu    ${b}, \column, ${step}
        movz    ${b}, \column, ${c}
        pref    0, 0(${b})
    .endif
.endm

# Jumps to `a` for the literal run at `from`, of minus `length` pixels.
.macro literal length, uncached
    addu    ${start}, ${row}, ${x}
    subu    ${source}, ${from}, \length
    subu    ${x}, ${x}, \length
    fetch
    fetch_above \uncached, ${start}
    jr      ${a}
     addu   ${stop}, ${row}, ${x}
.endm


# Draws rows of which every column shows. `x` comes counted from the start of the first.
.macro whole_rows name, uncached
.section .text.pocketblit_\name\()_rows, "ax", @progbits
.balign 4
runs_symbol pocketblit_\name\()_rows
    fetch
    bltz    ${x}, .L\name\()_seek
     addiu  ${resume}, ${resume}, .L\name\()_next - pocketblit_\name\()_rows
    subu    ${x}, ${x}, ${width}
# The commonest case comes first: a skip, and then a literal run.
.L\name\()_next:
    bltz    ${control}, .L\name\()_opaque
     sltiu  ${a}, ${second}, -65
    bnez    ${a}, .L\name\()_skip
     sll    ${entry}, ${second}, 2
    addu    ${entry}, ${entry}, ${table}
    lw      ${a}, 0(${entry})
    addu    ${x}, ${x}, ${control}
    bltz    ${x}, 2f
     addiu  ${from}, ${source}, 2
    pass_rows \name
2:  literal ${second}, \uncached

.L\name\()_opaque:
    sltiu   ${a}, ${control}, -65
    bnez    ${a}, .L\name\()_fill
     sll    ${entry}, ${control}, 2
    addu    ${entry}, ${entry}, ${table}
    lw      ${a}, 0(${entry})
    bltz    ${x}, 2f
     addiu  ${from}, ${source}, 1
    next_row_if_done \name
2:  literal ${control}, \uncached

.L\name\()_fill:
    lw      ${entry}, 4(${table})
    bltz    ${x}, 2f
     addiu  ${control}, ${control}, 65
    next_row_if_done \name
2:  andi    ${a}, ${second}, 255
    addu    ${start}, ${row}, ${x}
    subu    ${x}, ${x}, ${control}
    addiu   ${source}, ${source}, 2
    fetch
    fetch_above \uncached, ${start}
    jr      ${entry}
     addu   ${stop}, ${row}, ${x}

.L\name\()_skip:
    addu    ${x}, ${x}, ${control}
    move    ${control}, ${second}
    lb      ${second}, 2(${source})
    bltz    ${x}, .L\name\()_next
     addiu  ${source}, ${source}, 1
    pass_rows \name
    b       .L\name\()_next
     nop

.L\name\()_seek:
    seek
    b       .L\name\()_next
     subu   ${x}, ${x}, ${width}

.L\name\()_exit:
    jr      ${exit}
     nop
.size pocketblit_\name\()_rows, . - pocketblit_\name\()_rows
.endm

    whole_rows whole_uncached, 1


.section .text.pocketblit_seek_rows, "ax", @progbits
.balign 4
runs_symbol pocketblit_seek_rows
    fetch
    seek 1
    jr      ${exit}
     nop
.size pocketblit_seek_rows, . - pocketblit_seek_rows


# Prefetches no further than the pixels that are left in the window's row, which are minus `left`.
.macro shorten_ahead left
    subu    ${c}, $0, \left
    sltu    ${from}, ${c}, ${ahead}
    movn    ${ahead}, ${c}, ${from}
.endm

# Draws rows of which a window shows. `row` is at the window's right edge, and `x` comes counted
# from its left edge. Mirrored, `row` is at its left edge on the surface, and runs go leftwards.
.macro clipped_rows name, along, low, high, uncached=0
.section .text.pocketblit_\name\()_rows, "ax", @progbits
.balign 4
runs_symbol pocketblit_\name\()_rows
    lw      ${entry}, 0(${clip})
    addiu   ${resume}, ${resume}, .L\name\()_next - pocketblit_\name\()_rows
    fetch
    bnez    ${entry}, .L\name\()_look_ahead
     move   ${from}, ${source}
# `from` is worth fetching. The seek comes first, since the bus is still busy with the next row.
.L\name\()_seek:
    seek 1
    pref    0, 0(${from})
    subu    ${x}, ${x}, ${window}
    bgez    ${control}, .L\name\()_skip
     sltiu  ${a}, ${control}, -65
    bnez    ${a}, .L\name\()_fill
     subu   ${spare}, $0, ${window}
    subu    ${x}, ${x}, ${control}
# `spare` is where the run starts to show, and `x` where it ends.
.L\name\()_cut:
    sra     ${b}, ${x}, 31
    and     ${b}, ${b}, ${x}                     # where it stops showing
    subu    ${from}, ${spare}, ${b}
    sll     ${entry}, ${from}, 2
    addu    ${entry}, ${entry}, ${table}
    lw      ${a}, 0(${entry})
    subu    ${source}, ${source}, ${control}
    addiu   ${source}, ${source}, 1
    \along  ${start}, ${row}, ${spare}
    bgtz    ${x}, 1f
     \along ${stop}, ${row}, ${b}
    fetch
    jr      ${a}
     addu   ${from}, ${from}, ${source}
# The ink fetches the next row's second line, and not what lies past the window's edge.
1:  lw      ${ahead}, 28(${clip})
    lw      ${b}, 16(${clip})
    subu    ${source}, ${source}, ${x}
    addiu   ${resume}, ${resume}, .L\name\()_uncut - .L\name\()_next
    subu    ${c}, ${ahead}, ${source}
    addu    ${b}, ${b}, ${c}
    movn    ${ahead}, ${b}, ${ahead}
    jr      ${a}
     addu   ${from}, ${from}, ${source}

.L\name\()_skip:
    addu    ${x}, ${x}, ${control}
    move    ${control}, ${second}
    lb      ${second}, 2(${source})
    addiu   ${source}, ${source}, 1
.L\name\()_next:
    bgez    ${x}, .L\name\()_row_done
     sltiu  ${a}, ${control}, -65
    bgez    ${control}, .L\name\()_skip
     move   ${spare}, ${x}
    bnez    ${a}, .L\name\()_fill
     sll    ${entry}, ${control}, 2
    subu    ${x}, ${x}, ${control}
    bgtz    ${x}, .L\name\()_cut
     addu   ${entry}, ${entry}, ${table}
    lw      ${a}, 0(${entry})
    shorten_ahead ${x}
    addiu   ${from}, ${source}, 1
    subu    ${source}, ${from}, ${control}
    fetch
    \along  ${start}, ${row}, ${spare}
    fetch_above \uncached, ${start}
    jr      ${a}
     \along ${stop}, ${row}, ${x}

.L\name\()_fill:
    lw      ${entry}, 4(${table})
    subu    ${x}, ${x}, ${control}
    addiu   ${x}, ${x}, -65
    andi    ${a}, ${second}, 255
    addiu   ${source}, ${source}, 2
    fetch
    \along  \low, ${row}, ${spare}
    fetch_above \uncached, ${start}
    sra     ${b}, ${x}, 31
    and     ${b}, ${b}, ${x}
    shorten_ahead ${b}
    jr      ${entry}
     \along \high, ${row}, ${b}

.L\name\()_uncut:
    lw      ${entry}, 0(${clip})
    addiu   ${resume}, ${resume}, .L\name\()_next - .L\name\()_uncut
    bnez    ${entry}, .L\name\()_row_done
     addu   ${source}, ${source}, ${x}
    fetch
.L\name\()_row_done:
    lw      ${entry}, 0(${clip})
    lw      ${a}, 16(${clip})
    lw      ${ahead}, 24(${clip})
    beq     ${row}, ${last}, .L\name\()_exit
     subu   ${x}, ${x}, ${width}
    bnez    ${entry}, .L\name\()_looked_up
     addu   ${row}, ${row}, ${step}
    bgez    ${x}, .L\name\()_row_done
     addu   ${a}, ${x}, ${window}
    bgtz    ${a}, .L\name\()_next
     move   ${from}, ${source}
    b       .L\name\()_seek
     move   ${x}, ${a}

.L\name\()_looked_up:
    move    ${source}, ${a}
    lw      ${x}, 20(${clip})
    move    ${from}, ${a}
    fetch
# As `Index::find`, a row early, so that its bytes are on their way while this row is drawn. So is
# the entry of the row after that, if there is one.
.L\name\()_look_ahead:
    lw      ${b}, 12(${clip})
    lw      ${c}, 4(${clip})
    beq     ${row}, ${last}, .L\name\()_seek
     lw     ${spare}, 8(${clip})
    addu    ${stop}, ${row}, ${step}
    addu    ${b}, ${b}, ${width}
    srlv    ${start}, ${b}, ${c}
    sll     ${a}, ${start}, 2
    addu    ${from}, ${entry}, ${a}
    lwr     ${a}, 0(${from})
    sw      ${b}, 12(${clip})
    sllv    ${start}, ${start}, ${c}
    subu    ${start}, ${start}, ${b}
    lwl     ${a}, 3(${from})
    xor     ${stop}, ${stop}, ${last}
    addu    ${from}, ${b}, ${width}
    movz    ${from}, ${b}, ${stop}
    srlv    ${from}, ${from}, ${c}
    sll     ${from}, ${from}, 2
    addu    ${from}, ${from}, ${entry}
    andi    ${b}, ${a}, 127
    subu    ${start}, ${start}, ${b}
    sw      ${start}, 20(${clip})
    srl     ${a}, ${a}, 7
    addu    ${a}, ${a}, ${spare}
    pref    0, 0(${a})
    b       .L\name\()_seek
     sw     ${a}, 16(${clip})

.L\name\()_exit:
    jr      ${exit}
     nop
.size pocketblit_\name\()_rows, . - pocketblit_\name\()_rows
.endm

    clipped_rows clipped_uncached, addu, ${start}, ${stop}, 1
    clipped_rows mirrored, subu, ${stop}, ${start}


# Inks that go a pixel at a time. While their macros expand, `remaps`, `mixes` and `mirrors` say
# which ink it is, `count` how many pixels go together, and `first` the offset of the first.

.macro each_pixel op, base=$0, end=$0
    .set .Lindex, 0
    .irp pixel, ${a}, ${b}, ${c}, ${start}, ${spare}, ${from}, ${entry}
        .if .Lindex < .Lcount
            \op \pixel, \base, \end
        .endif
        .set .Lindex, .Lindex + 1
    .endr
.endm

.macro read_pixel pixel, base, end
    lbu     \pixel, .Lfirst + .Lindex(\base)
.endm

.macro add_trn pixel, base, end
    addu    \pixel, \pixel, ${trn}
.endm

.macro look_up pixel, base, end
    lbu     \pixel, 0(\pixel)
.endm

.macro write_pixel pixel, base, end
    .if .Lindex == .Lcount - 1
        .ifnc \end, $0
            jr  \end
        .endif
    .endif
    .if .Lmirrors
        sb  \pixel, -1 - .Lfirst - .Lindex(\base)
    .else
        sb  \pixel, .Lfirst + .Lindex(\base)
    .endif
.endm

.macro from_count least, instruction:vararg
    .if .Lcount >= \least
        \instruction
    .endif
.endm

# Adds to each pixel the address of the blend table's row for what is under it.
.macro add_under base
    lbu     ${from}, .Lfirst(\base)
    from_count 2, lbu ${spare}, .Lfirst+1(\base)
    addu    ${a}, ${a}, ${blends}
    from_count 2, addu ${b}, ${b}, ${blends}
    sll     ${from}, ${from}, 8
    addu    ${a}, ${a}, ${from}
    from_count 3, lbu ${from}, .Lfirst+2(\base)
    from_count 2, sll ${spare}, ${spare}, 8
    from_count 2, addu ${b}, ${b}, ${spare}
    from_count 4, lbu ${spare}, .Lfirst+3(\base)
    from_count 3, addu ${c}, ${c}, ${blends}
    from_count 4, addu ${start}, ${start}, ${blends}
    from_count 3, sll ${from}, ${from}, 8
    from_count 3, addu ${c}, ${c}, ${from}
    from_count 4, sll ${spare}, ${spare}, 8
    from_count 4, addu ${start}, ${start}, ${spare}
.endm

# Colours and writes the pixels that have been read, and goes to `end` if one is given.
.macro finish_pixels base, end=$0
    .if .Lremaps
        each_pixel add_trn
        each_pixel look_up
    .endif
    .if .Lmixes
        add_under \base
        each_pixel look_up
    .endif
    each_pixel write_pixel, \base, \end
.endm

# The line before the one that is `ahead`. Only for a run that is about a line long.
.macro prefetch_near scratch=${from}
    addu    \scratch, ${source}, ${ahead}
    pref    0, -32(\scratch)
.endm

# The code for a whole run of `length`.
.macro short_run name, length
.L\name\()_\length:
    .set .Lcount, \length
    .set .Lfirst, -\length
    each_pixel read_pixel, ${source}
    finish_pixels ${stop}, ${resume}
.endm

# Draws the first `length` pixels, and goes on as for a run of the rest, a multiple of four.
.macro odd_pixels name, length
.L\name\()_odd_\length:
    .set .Lcount, \length
    .set .Lfirst, 0
    each_pixel read_pixel, ${from}
    lw      ${entry}, 4 * \length(${entry})
    finish_pixels ${start}, ${entry}
.endm

.macro four_pixels name, length
.L\name\()_\length:
    .if \length == 12
        addu    ${from}, ${source}, ${ahead}
        pref    0, 0(${from})
    .endif
    .set .Lcount, 4
    .set .Lfirst, -\length
    each_pixel read_pixel, ${source}
    finish_pixels ${stop}
.endm

# Draws the first four pixels until the unrolled code can take the rest, and goes on there.
.macro long_run name, longest
.L\name\()_long:
    addu    ${a}, ${source}, ${ahead}
    pref    0, 0(${a})
    move    ${entry}, ${start}
1:  .set .Lcount, 4
    .set .Lfirst, 0
    each_pixel read_pixel, ${from}
    finish_pixels ${entry}
    .if .Lmirrors
        addiu   ${entry}, ${entry}, -4
        subu    ${b}, ${stop}, ${entry}
    .else
        addiu   ${entry}, ${entry}, 4
        subu    ${b}, ${entry}, ${stop}
    .endif
    slti    ${a}, ${b}, -3 - \longest
    bnez    ${a}, 1b
     addu   ${from}, ${source}, ${b}
    sll     ${b}, ${b}, 2
    addu    ${b}, ${b}, ${table}
    lw      ${a}, 0(${b})
    move    ${start}, ${entry}
    jr      ${a}
     move   ${entry}, ${b}
.endm

.macro ink_table name, extra_words=0
    .section .data.rel.ro.pocketblit_\name\()_ink, "aw", @progbits
    .balign 4
    .globl pocketblit_\name\()_ink
    .hidden pocketblit_\name\()_ink
    .size pocketblit_\name\()_ink, 4 * (65 + 3 + \extra_words)
pocketblit_\name\()_ink:
.endm

.macro pixel_ink name, remapped, mixed, mirrored, fill, longest
    .set .Lremaps, \remapped
    .set .Lmixes, \mixed
    .set .Lmirrors, \mirrored
    .section .text.pocketblit_\name\()_runs, "ax", @progbits
    .balign 4
    runs_symbol pocketblit_\name\()_runs
    long_run \name, \longest
    .irp length, 32, 28, 24, 20, 16, 12, 8
        .if \length <= \longest
            four_pixels \name, \length
        .endif
    .endr
    .irp length, 4, 3, 2, 1
        short_run \name, \length
    .endr
    .irp length, 3, 2, 1
        odd_pixels \name, \length
    .endr
    # Glyphs are made of these, and without a blend there are registers enough.
    .if !\mixed && !\mirrored
        .irp length, 7, 6, 5
            short_run \name, \length
        .endr
    .endif
    .size pocketblit_\name\()_runs, . - pocketblit_\name\()_runs

    ink_table \name
    .rept 65 - 3 - \longest
        .word .L\name\()_long
    .endr
    .irp length, 32, 28, 24, 20, 16, 12, 8
        .if \length <= \longest
            .word .L\name\()_odd_3, .L\name\()_odd_2, .L\name\()_odd_1, .L\name\()_\length
        .endif
    .endr
    .if !\mixed && !\mirrored
        .word .L\name\()_7, .L\name\()_6, .L\name\()_5
    .else
        .word .L\name\()_odd_3, .L\name\()_odd_2, .L\name\()_odd_1
    .endif
    .word .L\name\()_4, .L\name\()_3, .L\name\()_2, .L\name\()_1, .Lno_pixels, \fill, .Lfill_end + 4
.endm

# Mirrored and blended, with a TRN or none. Unrolled as the others are, it would take 5 KiB. Pixels
# go in pairs. An odd one goes first, with itself for a partner.
.section .text.pocketblit_blended_mirrored_runs, "ax", @progbits
.balign 4
runs_symbol pocketblit_blended_mirrored_runs
    subu    ${entry}, ${start}, ${stop}
    andi    ${entry}, ${entry}, 1
    beqz    ${entry}, 1f
     lbu    ${a}, 0(${from})
    lbu     ${c}, -1(${start})
    addiu   ${start}, ${start}, -1
    addiu   ${from}, ${from}, 1
    move    ${entry}, ${start}
    move    ${b}, ${a}
    b       2f
     move   ${spare}, ${c}
1:  lbu     ${b}, 1(${from})
    lbu     ${c}, -1(${start})
    lbu     ${spare}, -2(${start})
    addiu   ${entry}, ${start}, -1
    addiu   ${start}, ${start}, -2
    addiu   ${from}, ${from}, 2
2:  beqz    ${trn}, 3f
     sll    ${c}, ${c}, 8
    addu    ${a}, ${a}, ${trn}
    addu    ${b}, ${b}, ${trn}
    lbu     ${a}, 0(${a})
    lbu     ${b}, 0(${b})
3:  addu    ${c}, ${c}, ${blends}
    sll     ${spare}, ${spare}, 8
    addu    ${c}, ${c}, ${a}
    lbu     ${c}, 0(${c})
    addu    ${spare}, ${spare}, ${blends}
    addu    ${spare}, ${spare}, ${b}
    lbu     ${spare}, 0(${spare})
    lbu     ${a}, 0(${from})
    sb      ${c}, 0(${entry})
    bne     ${start}, ${stop}, 1b
     sb     ${spare}, 0(${start})
    jr      ${resume}
     nop
.size pocketblit_blended_mirrored_runs, . - pocketblit_blended_mirrored_runs

ink_table blended_mirrored
.rept 65
    .word pocketblit_blended_mirrored_runs
.endr
    .word .Lno_pixels, .Lblended_mirrored_fill, .Lfill_end + 4

    pixel_ink mirrored, 0, 0, 1, .Lplain_fill, 16
    pixel_ink remapped_mirrored, 1, 0, 1, .Lremapped_fill, 16
    pixel_ink remapped_blended, 1, 1, 0, .Lremapped_blended_fill, 32
    pixel_ink blended, 0, 1, 0, .Lblended_fill, 32
    pixel_ink remapped, 1, 0, 0, .Lremapped_fill, 32


# Plain runs go a word at a time: the first from the run's start, and the others, which it may
# overlap, from its end. Word 1 is the last. Three are on their way at once.

.macro on_word op, number, offset, base
    .if (\number) < 1
    .elseif (\number) % 3 == 0
        \op ${a}, \offset - 4 * (\number)(\base)
    .elseif (\number) % 3 == 1
        \op ${b}, \offset - 4 * (\number)(\base)
    .else
        \op ${c}, \offset - 4 * (\number)(\base)
    .endif
.endm

.section .text.pocketblit_plain_runs, "ax", @progbits
.balign 4
runs_symbol pocketblit_plain_runs
.irp words, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4
.Lplain_words_\words:
    lwr     ${spare}, 0(${from})
    on_word lwr, \words, 0, ${source}
    on_word lwr, \words-1, 0, ${source}
    on_word lwr, \words-2, 0, ${source}
    lwl     ${spare}, 3(${from})
    on_word lwl, \words, 3, ${source}
    on_word lwl, \words-1, 3, ${source}
    addu    ${entry}, ${source}, ${ahead}
    swr     ${spare}, 0(${start})
    b       .Lplain_store_\words
     swl    ${spare}, 3(${start})
.endr
.irp words, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
    .if \words < 16
        on_word lwr, \words-2, 0, ${source}
        on_word lwl, \words-1, 3, ${source}
    .endif
.Lplain_store_\words:
    on_word swr, \words, 0, ${stop}
    on_word swl, \words, 3, ${stop}
    .if \words == 8
        prefetch_near
    .endif
.endr
    pref    0, 0(${entry})
    swr     ${b}, -4(${stop})
    jr      ${resume}
     swl    ${b}, -1(${stop})
# Small sprites are made of these, and would not use what a prefetch brought.
.irp words, 3, 2
.Lplain_words_\words:
    lwr     ${spare}, 0(${from})
    on_word lwr, \words, 0, ${source}
    on_word lwr, \words-1, 0, ${source}
    on_word lwr, \words-2, 0, ${source}
    lwl     ${spare}, 3(${from})
    on_word lwl, \words, 3, ${source}
    on_word lwl, \words-1, 3, ${source}
    on_word lwl, \words-2, 3, ${source}
    swr     ${spare}, 0(${start})
    swl     ${spare}, 3(${start})
    on_word swr, \words, 0, ${stop}
    on_word swl, \words, 3, ${stop}
    .if \words == 3
        on_word swr, 2, 0, ${stop}
        on_word swl, 2, 3, ${stop}
    .endif
    swr     ${b}, -4(${stop})
    jr      ${resume}
     swl    ${b}, -1(${stop})
.endr
.Lplain_words_1:
    lwr     ${a}, 0(${from})
    lwr     ${b}, -4(${source})
    lwl     ${a}, 3(${from})
    lwl     ${b}, -1(${source})
    swr     ${a}, 0(${start})
    swl     ${a}, 3(${start})
    swr     ${b}, -4(${stop})
    jr      ${resume}
     swl    ${b}, -1(${stop})
.set .Lremaps, 0
.set .Lmixes, 0
.set .Lmirrors, 0
.irp length, 4, 3, 2, 1
    short_run plain, \length
.endr
.size pocketblit_plain_runs, . - pocketblit_plain_runs

ink_table plain
    .word .Lplain_words_16
.irp words, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1
    .word .Lplain_words_\words, .Lplain_words_\words, .Lplain_words_\words, .Lplain_words_\words
.endr
    .word .Lplain_4, .Lplain_3, .Lplain_2, .Lplain_1, .Lno_pixels, .Lplain_fill, .Lfill_end + 4


# Fills take their colour in `a`.
.section .text.pocketblit_fills, "ax", @progbits
.balign 4
runs_symbol pocketblit_fills
.Lremapped_fill:
    addu    ${a}, ${a}, ${trn}
    lbu     ${a}, 0(${a})
.Lplain_fill:
    addu    ${from}, ${source}, ${ahead}
    pref    0, 0(${from})
    sll     ${b}, ${a}, 8
    or      ${a}, ${a}, ${b}
    sll     ${b}, ${a}, 16
    or      ${a}, ${a}, ${b}
.Lword_fill:
    lw      ${entry}, 8(${table})
    subu    ${b}, ${stop}, ${start}
    sltiu   ${c}, ${b}, 4
    bnez    ${c}, .Lbyte_fill
     ori    ${c}, ${stop}, 3
    # A word of pixels takes a word of code, so the distance to jump is the distance to fill.
    ori     ${b}, ${start}, 3
    subu    ${b}, ${b}, ${c}
    addu    ${entry}, ${entry}, ${b}
    jr      ${entry}
     swr    ${a}, 0(${start})
.set .Lfirst, -3 - 4 * 16
.rept 16
    sw      ${a}, .Lfirst(${c})
    .set .Lfirst, .Lfirst + 4
.endr
.Lfill_end:
    jr      ${resume}
     swl    ${a}, -1(${stop})
.Lbyte_fill:
    srl     ${b}, ${b}, 1
    addu    ${b}, ${b}, ${start}
    sb      ${a}, 0(${start})
    sb      ${a}, 0(${b})
    jr      ${resume}
     sb     ${a}, -1(${stop})

.Lstencil_long:
    b       .Lword_fill
     move   ${a}, ${trn}
.Lstencil_8:
    swr     ${trn}, 0(${start})
    swl     ${trn}, 3(${start})
.Lstencil_4:
    swr     ${trn}, -4(${stop})
    jr      ${resume}
     swl    ${trn}, -1(${stop})
.Lstencil_3:
    sb      ${trn}, -3(${stop})
.Lstencil_2:
    sb      ${trn}, -2(${stop})
.Lstencil_1:
    jr      ${resume}
     sb     ${trn}, -1(${stop})

.Lblended_mirrored_fill:
    beqz    ${trn}, .Lblended_fill
     nop
.Lremapped_blended_fill:
    addu    ${a}, ${a}, ${trn}
    lbu     ${a}, 0(${a})
.Lblended_fill:
    addiu   ${entry}, ${stop}, -3
    addu    ${spare}, ${a}, ${blends}
    sltu    ${a}, ${start}, ${entry}
    beqz    ${a}, 2f
     nop
1:  lbu     ${a}, 0(${start})
    lbu     ${b}, 1(${start})
    lbu     ${c}, 2(${start})
    lbu     ${from}, 3(${start})
.irp pixel, ${a}, ${b}, ${c}, ${from}
    sll     \pixel, \pixel, 8
    addu    \pixel, \pixel, ${spare}
    lbu     \pixel, 0(\pixel)
.endr
    addiu   ${start}, ${start}, 4
    sb      ${a}, -4(${start})
    sb      ${b}, -3(${start})
    sb      ${c}, -2(${start})
    sltu    ${a}, ${start}, ${entry}
    bnez    ${a}, 1b
     sb     ${from}, -1(${start})
    beq     ${start}, ${stop}, 3f
     nop
2:  lbu     ${a}, 0(${start})
    addiu   ${start}, ${start}, 1
    sll     ${a}, ${a}, 8
    addu    ${a}, ${a}, ${spare}
    lbu     ${a}, 0(${a})
    bne     ${start}, ${stop}, 2b
     sb     ${a}, -1(${start})
3:
.Lno_pixels:
    jr      ${resume}
     nop
.size pocketblit_fills, . - pocketblit_fills

ink_table stencil
.rept 65 - 8
    .word .Lstencil_long
.endr
    .word .Lstencil_8, .Lstencil_8, .Lstencil_8, .Lstencil_8
    .word .Lstencil_4, .Lstencil_3, .Lstencil_2, .Lstencil_1, .Lno_pixels, .Lstencil_long, .Lfill_end + 4


# The linker keeps this order, in which the commonest routines come last, beside the band's loop.
    clipped_rows clipped, addu, ${start}, ${stop}
    whole_rows whole, 0

.text
.set pop
