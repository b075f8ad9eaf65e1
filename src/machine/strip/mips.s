# Strips for little-endian MIPS32r1. A load's result, and a product, are three instructions late,
# so each step is done for a block's four rows before the next begins.
#
# A routine takes a `Part`, its `Settings` and the target, and then keeps:
#
#   $2   the pixels         $3   the blocks that are left, less two, in the upper half
#   $4   the mask           $5   the ragged blocks, in the upper half
#   $6   the target         $7   what to fetch once the pixels are all fetched
#   $24  this block's offset    $25  the next block's    $16  that of the one after
#   $1, $8 to $15   working values: a block's result is left in $8 to $11
#
# An offset is 16 times a block's number. With no block left it is 512.

.set push
.set noreorder
.set nomacro
.set noat

.macro strip_routine name
    .section .text.\name, "ax", @progbits
    .balign 4
    .globl \name
    .hidden \name
    .type \name, @function
\name:
.endm

# The same instruction for four rows: the results are $8 to $11, and the spares $12 to $15.
.macro strip_results op, b
    .irp row, $8, $9, $10, $11
        \op \row, \row, \b
    .endr
.endm

.macro strip_spares op, b
    .irp row, $12, $13, $14, $15
        \op \row, \row, \b
    .endr
.endm

.macro strip_into_results op
    \op     $8, $8, $12
    \op     $9, $9, $13
    \op     $10, $10, $14
    \op     $11, $11, $15
.endm

.macro strip_into_spares op
    \op     $12, $12, $8
    \op     $13, $13, $9
    \op     $14, $14, $10
    \op     $15, $15, $11
.endm

.macro strip_words op, base, a, b, c, d
    \op     \a, 0(\base)
    \op     \b, 4(\base)
    \op     \c, 8(\base)
    \op     \d, 12(\base)
.endm

# Takes the first of the blocks that are left. $17 holds the highest bit.
.macro strip_take offset
    clz     \offset, $3
    srlv    $1, $17, \offset
    movz    $1, $0, $3
    xor     $3, $3, $1
    sll     \offset, \offset, 4
.endm

.macro strip_saved op, saved:vararg
    .set strip_place, 0
    .irp register, $16, $17, \saved
        .ifnb \register
            \op \register, strip_place($29)
            .set strip_place, strip_place + 4
        .endif
    .endr
.endm

# Starts a routine that also uses the `saved` registers. $12 is left pointing at the settings.
.macro strip_start name, saved:vararg
    strip_routine \name
    addiu   $29, $29, -56
    lhu     $3, 8($4)
    lhu     $8, 10($4)
    lw      $2, 0($4)
    lw      $7, 16($5)
    lw      $4, 4($4)
    strip_saved sw, \saved
    move    $12, $5
    sll     $3, $3, 16
    beqz    $3, 9f
     sll    $5, $8, 16
    lui     $17, 0x8000
    strip_take $24
    strip_take $25
.endm

# Starts a block, and fetches the one after the next. $1 is left pointing at the pixels.
.macro strip_block
1:  clz     $16, $3
    srlv    $1, $17, $16
    sll     $16, $16, 4
    addu    $8, $2, $16
    movz    $8, $7, $3
    pref    0, 0($8)
    nor     $1, $1, $0
    and     $3, $3, $1
    addu    $1, $2, $24
.endm

# Goes on to the next block, after `last`.
.macro strip_next last:vararg
    move    $24, $25
    andi    $12, $25, 512
    move    $25, $16
    beqz    $12, 1b
     \last
.endm

.macro strip_return saved:vararg
9:  strip_saved lw, \saved
    jr      $31
     addiu  $29, $29, 56
.endm

# Puts the pixels at $1 in place of those of $8 to $11 that are not solid.
.macro strip_merge
    addu    $24, $4, $24
    strip_words lw, $1, $12, $13, $14, $15
    strip_into_results xor
    strip_words lw, $24, $12, $13, $14, $15
    strip_into_results and
    strip_words lw, $1, $12, $13, $14, $15
    strip_into_results xor
.endm

.macro strip_store
    sw      $8, 0($1)
    sw      $9, 4($1)
    sw      $10, 8($1)
    strip_next sw $11, 12($1)
.endm

# Stores $8 to $11, and ends the routine.
.macro strip_end name, saved:vararg
    srl     $12, $24, 4
    sllv    $12, $5, $12
    bltz    $12, 2f
     addu   $1, $6, $24
    strip_store
    strip_return \saved
2:  strip_merge
    strip_store
    b       9b
     nop
    .size \name, . - \name
.endm

strip_start pocketblit_strip_copy
    strip_block
    strip_words lw, $1, $8, $9, $10, $11
strip_end pocketblit_strip_copy

# $18  the move, or the field    $19  the bits of a ramp    $20  all but each byte's lowest bit
# $21  255    $22  the field's offsets    $23  127 in each byte
.macro strip_move name, each, zero, saved:vararg
    strip_start \name, \saved
    .if \each
        lw      $18, 8($12)
        lw      $22, 12($12)
    .else
        lw      $18, 0($12)
    .endif
    lw      $19, 4($12)
    lui     $20, 0xfefe
    ori     $20, $20, 0xfefe
    addiu   $21, $0, 255
    .if \zero
        srl     $23, $20, 1
    .endif
    strip_block
    .if \each
        and     $8, $24, $22
        addu    $11, $18, $8
        strip_words lw, $1, $12, $13, $14, $15
        strip_words lw, $11, $8, $9, $10, $11
        strip_into_results addu
    .else
        strip_words lw, $1, $12, $13, $14, $15
        addu    $8, $12, $18
        addu    $9, $13, $18
        addu    $10, $14, $18
        addu    $11, $15, $18
    .endif
    .if \zero
        strip_moved_zero $8, $12
        strip_moved_zero $9, $13
        strip_moved_zero $10, $14
        strip_moved_zero $11, $15
        mul     $12, $12, $21
        mul     $13, $13, $21
        mul     $14, $14, $21
        mul     $15, $15, $21
    .else
        # The multiplier takes a product every other cycle.
        strip_into_spares xor
        strip_spares srlv, $19
        nor     $12, $12, $20
        mul     $12, $12, $21
        nor     $13, $13, $20
        mul     $13, $13, $21
        nor     $14, $14, $20
        mul     $14, $14, $21
        nor     $15, $15, $20
        mul     $15, $15, $21
    .endif
    strip_into_results and
    strip_end \name, \saved
.endm

# Leaves in `pixels` a 1 for each that stays in its ramp and was not 0.
.macro strip_moved_zero moved, pixels
    addu    $1, \pixels, $23
    xor     \pixels, \pixels, \moved
    srlv    \pixels, \pixels, $19
    srl     $1, $1, 7
    nor     \pixels, \pixels, $20
    and     \pixels, \pixels, $1
.endm

strip_move pocketblit_strip_move, 0, 0, $18, $19, $20, $21
strip_move pocketblit_strip_move_zero, 0, 1, $18, $19, $20, $21, $23
strip_move pocketblit_strip_move_each, 1, 0, $18, $19, $20, $21, $22
strip_move pocketblit_strip_move_each_zero, 1, 1, $18, $19, $20, $21, $22, $23

# The routines that look up store single bytes: in the target, or for a ragged block on the stack.
# This leaves $19 pointing there.
.macro strip_choose
    srl     $12, $24, 4
    sllv    $12, $5, $12
    and     $12, $12, $17
    addu    $19, $6, $24
    addiu   $13, $29, 40
    movn    $19, $13, $12
.endm

# Looks up the eight indices in $8 to $15 in the table at $18, and stores them from `offset` on.
.macro strip_eight offset
    strip_results addu, $18
    strip_spares addu, $18
    .irp index, 8, 9, 10, 11, 12, 13, 14, 15
        lbu     $\index, 0($\index)
    .endr
    .irp index, 8, 9, 10, 11, 12, 13, 14, 15
        sb      $\index, \offset + \index - 8($19)
    .endr
.endm

.macro strip_end_bytes name, saved:vararg
    addu    $1, $6, $24
    bne     $1, $19, 2f
     nop
    strip_next nop
    strip_return \saved
2:  strip_words lw, $19, $8, $9, $10, $11
    strip_merge
    strip_store
    b       9b
     nop
    .size \name, . - \name
.endm

strip_start pocketblit_strip_look_up, $18, $19
    lw      $18, 0($12)
    strip_block
    strip_choose
    .irp offset, 0, 8
        .irp index, 8, 9, 10, 11, 12, 13, 14, 15
            lbu     $\index, \offset + \index - 8($1)
        .endr
        strip_eight \offset
    .endr
strip_end_bytes pocketblit_strip_look_up, $18, $19

# Turns the first indices in `a` and the second ones in `b` into four places in a table of pairs.
# $20 has 255 in bytes 0 and 2, and $21 has 224 in each byte.
.macro strip_pair a, b, c, d
    sll     \c, \a, 1
    and     \c, \c, $21
    xor     \b, \b, \c
    srl     \c, \b, 8
    xor     \c, \c, \a
    and     \c, \c, $20
    xor     \d, \a, \c
    sll     \c, \c, 8
    xor     \c, \c, \b
    andi    \a, \c, 0xffff
    andi    \b, \d, 0xffff
    srl     \c, \c, 16
    srl     \d, \d, 16
.endm

# $22  the field    $23  its offsets    $30  this block's place in it
strip_start pocketblit_strip_look_up_pairs, $18, $19, $20, $21, $22, $23, $30
    lw      $18, 0($12)
    lw      $22, 8($12)
    lw      $23, 12($12)
    lui     $20, 0x00ff
    ori     $20, $20, 0x00ff
    lui     $21, 0xe0e0
    ori     $21, $21, 0xe0e0
    strip_block
    and     $30, $24, $23
    addu    $30, $30, $22
    strip_choose
    .irp offset, 0, 8
        lw      $8, \offset($30)
        lw      $9, \offset($1)
        lw      $12, \offset + 4($30)
        lw      $13, \offset + 4($1)
        strip_pair $8, $9, $10, $11
        strip_pair $12, $13, $14, $15
        strip_eight \offset
    .endr
strip_end_bytes pocketblit_strip_look_up_pairs, $18, $19, $20, $21, $22, $23, $30

# $4  the next row of blocks    $5  their end    $6  the target's next row    $7  its pitch
.macro strip_out_row row, aligned
    lw      $8, 4 * \row($4)
    lw      $9, 4 * \row + 16($4)
    lw      $10, 4 * \row + 32($4)
    lw      $11, 4 * \row + 48($4)
    .irp word, 8, 9, 10, 11
        .if \aligned
            sw      $\word, 4 * (\word - 8)($6)
        .else
            swr     $\word, 4 * (\word - 8)($6)
            swl     $\word, 4 * (\word - 8) + 3($6)
        .endif
    .endr
.endm

.macro strip_out aligned
1:  .irp row, 0, 1, 2
        strip_out_row \row, \aligned
        addu    $6, $6, $7
    .endr
    strip_out_row 3, \aligned
    addiu   $4, $4, 64
    bne     $4, $5, 1b
     addu   $6, $6, $7
    jr      $31
     nop
.endm

strip_routine pocketblit_strip_copy_out
    or      $8, $6, $7
    andi    $8, $8, 3
    bnez    $8, 2f
     nop
    strip_out 1
2:  strip_out 0
    .size pocketblit_strip_copy_out, . - pocketblit_strip_copy_out

.text
.set pop
