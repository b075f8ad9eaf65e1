# Inks that draw only the even columns of each run. They serve the readers of `runs.s` unchanged.
#
# A reader is given doubled addresses: the stored pixel at address N is at 2N + 1, and the odd
# column after it at 2N + 2. Halving a run's start and its stop, rounded down, then gives the stored
# pixels that it covers. Their number picks the unrolled code, by a second table.

.set push
.set noreorder
.set nomacro
.set noat

# Offsets from `table`. The first three words there are as for any ink.
.set .Leven_fill_slot, 12
.set .Leven_count_slots, 16

# As `each_pixel`. Pixels are numbered from the end of the run, where the last is 1, and `number` is
# that of the first to go.
.macro each_even op, end=$0
    .set .Lindex, 0
    .irp pixel, ${a}, ${b}, ${c}, ${start}, ${spare}, ${entry}
        .if .Lindex < .Lcount
            \op \pixel, ${stop}, \end
        .endif
        .set .Lindex, .Lindex + 1
    .endr
.endm

.macro read_even pixel, base, end
    lbu     \pixel, 1 - .Lmirrors - 2 * (.Lnumber - .Lindex)(${from})
.endm

# Adds to two pixels the address of the blend table's row for what is under them.
.macro add_under_pair one, other, index, scratch
    from_count \index+1, lbu ${spare}, .Lfirst+\index(${stop})
    from_count \index+2, lbu \scratch, .Lfirst+\index+1(${stop})
    from_count \index+1, addu \one, \one, ${blends}
    from_count \index+2, addu \other, \other, ${blends}
    from_count \index+1, sll ${spare}, ${spare}, 8
    from_count \index+1, addu \one, \one, ${spare}
    from_count \index+2, sll \scratch, \scratch, 8
    from_count \index+2, addu \other, \other, \scratch
.endm

.macro read_evens count, number
    .set .Lcount, \count
    .set .Lnumber, \number
    .set .Lfirst, -\number
    each_even read_even
.endm

# Colours and writes the pixels that have been read. `scratch` is a register that holds none.
.macro finish_evens scratch, end=$0
    .if .Lremaps
        each_even add_trn
        each_even look_up
    .endif
    .if .Lmixes
        add_under_pair ${a}, ${b}, 0, \scratch
        add_under_pair ${c}, ${start}, 2, \scratch
        each_even look_up
    .endif
    each_even write_pixel, \end
.endm

.macro even_fours name, count
.L\name\()_\count:
    .if \count == 16
        prefetch_near ${a}
    .endif
    read_evens 4, \count
    finish_evens ${entry}
.endm

.macro even_short name, count
.L\name\()_\count:
    read_evens \count, \count
    finish_evens ${entry}, ${resume}
.endm

# Draws the last `count` pixels, and goes on as for a run of the rest, a multiple of four.
.macro even_odd name, count
.L\name\()_odd_\count:
    read_evens \count, \count
    lw      ${entry}, .Leven_count_slots - 4 * \count(${entry})
    addiu   ${from}, ${from}, -2 * \count
    finish_evens ${start}
    jr      ${entry}
     addiu  ${stop}, ${stop}, \count * (2 * .Lmirrors - 1)
.endm

.macro even_table name, literal, fill, counts
    ink_table \name, 1+\counts
    .rept 65
        .word \literal
    .endr
    .word .Lno_pixels, .Leven_fill, .Lfill_end + 4, \fill
.endm

.macro even_ink name, remapped, mixed, mirrored, fill
    .set .Lremaps, \remapped
    .set .Lmixes, \mixed
    .set .Lmirrors, \mirrored
    .section .text.pocketblit_\name\()_runs, "ax", @progbits
    .balign 4
    runs_symbol pocketblit_\name\()_runs
    andi    ${from}, ${stop}, 1
    srl     ${start}, ${start}, 1
    srl     ${stop}, ${stop}, 1
    .if \mirrored
        subu    ${entry}, ${start}, ${stop}
    .else
        subu    ${entry}, ${stop}, ${start}
    .endif
    sll     ${entry}, ${entry}, 2
    addu    ${entry}, ${entry}, ${table}
    lw      ${a}, .Leven_count_slots(${entry})
    .if \mirrored
        addu    ${from}, ${source}, ${from}
    .else
        subu    ${from}, ${source}, ${from}
    .endif
    addu    ${b}, ${source}, ${ahead}
    pref    0, 0(${b})
    jr      ${a}
     nop
.L\name\()_0:
    jr      ${resume}
     nop
    .irp count, 32, 28, 24, 20, 16, 12, 8
        even_fours \name, \count
    .endr
    .irp count, 4, 3, 2, 1
        even_short \name, \count
    .endr
    .irp count, 3, 2, 1
        even_odd \name, \count
    .endr
    .if !\mixed
        even_short \name, 6
        even_short \name, 5
    .endif
    .size pocketblit_\name\()_runs, . - pocketblit_\name\()_runs

    even_table \name, pocketblit_\name\()_runs, \fill, 34
    .word .L\name\()_0, .L\name\()_1, .L\name\()_2, .L\name\()_3, .L\name\()_4
    .if !\mixed
        .word .L\name\()_5, .L\name\()_6, .L\name\()_odd_3, .L\name\()_8
    .else
        .word .L\name\()_odd_1, .L\name\()_odd_2, .L\name\()_odd_3, .L\name\()_8
    .endif
    .irp count, 12, 16, 20, 24, 28, 32
        .word .L\name\()_odd_1, .L\name\()_odd_2, .L\name\()_odd_3, .L\name\()_\count
    .endr
    .word .L\name\()_odd_1
.endm

    even_ink even_plain, 0, 0, 0, .Lplain_fill
    even_ink even_remapped, 1, 0, 0, .Lremapped_fill
    even_ink even_blended, 0, 1, 0, .Lblended_fill
    even_ink even_remapped_blended, 1, 1, 0, .Lremapped_blended_fill
    even_ink even_mirrored, 0, 0, 1, .Lplain_fill
    even_ink even_remapped_mirrored, 1, 0, 1, .Lremapped_fill


.section .text.pocketblit_even_fills, "ax", @progbits
.balign 4
runs_symbol pocketblit_even_fills
# Goes on as the ink's usual fill, unless no stored pixel is left.
.Leven_fill:
    lw      ${entry}, .Leven_fill_slot(${table})
    srl     ${start}, ${start}, 1
    srl     ${stop}, ${stop}, 1
    beq     ${start}, ${stop}, 1f
     nop
    jr      ${entry}
     nop
# Most runs of a glyph have at most two stored pixels.
.Leven_stencil:
    srl     ${start}, ${start}, 1
    srl     ${stop}, ${stop}, 1
    beq     ${start}, ${stop}, 1f
     subu   ${b}, ${stop}, ${start}
    sltiu   ${b}, ${b}, 3
    beqz    ${b}, 2f
     sb     ${trn}, 0(${start})
    sb      ${trn}, -1(${stop})
1:  jr      ${resume}
     nop
2:  lw      ${entry}, .Leven_fill_slot(${table})
    jr      ${entry}
     nop
.size pocketblit_even_fills, . - pocketblit_even_fills

    even_table even_stencil, .Leven_stencil, .Lstencil_long, 0

# Macros are shared by all the assembly of a program, so those of `runs.s` end here too.
.irp name, fetch_above, whole_rows, runs_symbol, fetch, seek, next_row_if_done, pass_rows, literal, clipped_rows
    .purgem \name
.endr
.irp name, each_pixel, read_pixel, add_trn, look_up, write_pixel, from_count, add_under
    .purgem \name
.endr
.irp name, finish_pixels, prefetch_near, short_run, odd_pixels, four_pixels, long_run, shorten_ahead, ink_table, pixel_ink
    .purgem \name
.endr
.irp name, on_word, each_even, read_even, add_under_pair, read_evens, finish_evens, even_fours
    .purgem \name
.endr
.irp name, even_short, even_odd, even_table, even_ink
    .purgem \name
.endr
.text
.set pop
