# Macros that copy a strip to rows of pixels and back, for row.s.

# $24  a line to fetch meanwhile    $25  the step to the next such line
# $4  the next row of blocks    $5  their end    $2  the next row of pixels    $3  its pitch
.macro strip_blocks op, row
    .irp word, 8, 9, 10, 11
        \op     $\word, 4 * \row + 16 * (\word - 8)($4)
    .endr
.endm

.macro strip_pixels op, offset
    .irp word, 8, 9, 10, 11
        \op     $\word, 4 * (\word - 8) + \offset($2)
    .endr
.endm

.macro strip_row_aligned row
    strip_blocks lw, \row
    strip_pixels sw, 0
.endm

.macro strip_row_out row
    strip_blocks lw, \row
    strip_pixels swr, 0
    strip_pixels swl, 3
.endm

.macro strip_row_in row
    strip_pixels lwr, 0
    strip_pixels lwl, 3
    strip_blocks sw, \row
.endm

# For rows that are not whole rows of blocks. $10 has the first one's offset.
.macro strip_some_rows each
    move    $12, $10
1:  \each   0
    addiu   $12, $12, 4
    andi    $8, $12, 12
    addiu   $9, $4, 4
    addiu   $4, $4, 52
    movn    $4, $9, $8
    bne     $4, $5, 1b
     addu   $2, $2, $3
.endm

.macro strip_rows each
1:  .irp row, 0, 1, 2
        \each   \row
        addu    $2, $2, $3
    .endr
    \each   3
    pref    0, 0($24)
    addu    $24, $24, $25
    addiu   $4, $4, 64
    bne     $4, $5, 1b
     addu   $2, $2, $3
.endm
