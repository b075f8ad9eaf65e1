# Presenting for little-endian MIPS32r1. A load's result is three instructions late, so each step
# is done for four or eight values before the next begins.
#
#   $4  the source    $5  the next word of the display    $6  the end of those    $7  the colours

.set push
.set noreorder
.set nomacro
.set noat

.macro present_routine name
    .section .text.\name, "ax", @progbits
    .balign 4
    .globl \name
    .hidden \name
    .type \name, @function
\name:
.endm

# Ends the loop at 1 with the last store of a block, which has read `consumed` bytes.
.macro present_next name, consumed, last
    addiu   $5, $5, 32
    addiu   $4, $4, \consumed
    bne     $5, $6, 1b
     sw     \last, -4($5)
    jr      $31
     nop
    .size \name, . - \name
.endm

# Turns the four indices from `offset` on into the addresses of their colours.
.macro present_find offset, a, b, c, d
    lbu     \a, \offset($4)
    lbu     \b, \offset + 1($4)
    lbu     \c, \offset + 2($4)
    lbu     \d, \offset + 3($4)
    .irp index, \a, \b, \c, \d
        sll     \index, \index, 2
        addu    \index, \index, $7
    .endr
.endm

# The colours of four indices. Those at odd places come from `odd` bytes further into the table.
.macro present_colors offset, odd, a, b, c, d
    present_find \offset, \a, \b, \c, \d
    lw      \a, 0(\a)
    lw      \b, \odd(\b)
    lw      \c, 0(\c)
    lw      \d, \odd(\d)
.endm

.macro present_pairs offset, a, b, c, d
    or      \a, \a, \b
    sw      \a, \offset($5)
    or      \c, \c, \d
    sw      \c, \offset + 4($5)
.endm

# The next block, if there is one, is fetched ahead, so that the bus never waits for the CPU.
present_routine pocketblit_present_copy
1:  subu    $2, $6, $5
    addiu   $2, $2, -32
    addiu   $3, $4, 60
    movz    $3, $4, $2
    lw      $8, 0($4)
    lw      $9, 4($4)
    lw      $10, 8($4)
    lw      $11, 12($4)
    lw      $12, 16($4)
    lw      $13, 20($4)
    lw      $14, 24($4)
    lw      $15, 28($4)
    pref    0, 0($3)
    sw      $8, 0($5)
    sw      $9, 4($5)
    sw      $10, 8($5)
    sw      $11, 12($5)
    sw      $12, 16($5)
    sw      $13, 20($5)
    sw      $14, 24($5)
    present_next pocketblit_present_copy, 32, $15

# Also stores $7 over the source, which costs nothing: the bus is slower than both. If $7 is 0, a
# block of zeros is left alone, so that the cache need not write it back.
present_routine pocketblit_present_take
1:  .irp word, 8, 9, 10, 11
        lw      $\word, 4 * (\word - 8)($4)
    .endr
    sw      $8, 0($5)
    .irp word, 12, 13, 14, 15
        lw      $\word, 4 * (\word - 8)($4)
    .endr
    .irp word, 9, 10, 11, 12, 13, 14, 15
        sw      $\word, 4 * (\word - 8)($5)
    .endr
    beqz    $8, 4f
     addiu  $5, $5, 32
2:  .irp offset, 0, 4, 8, 12, 16, 20, 24, 28
        sw      $7, \offset($4)
    .endr
    bne     $5, $6, 1b
     addiu  $4, $4, 32
    jr      $31
     nop
4:  .irp word, $7, $10, $11, $12, $13, $14, $15
        or      $9, $9, \word
    .endr
    bnez    $9, 2b
     nop
    bne     $5, $6, 1b
     addiu  $4, $4, 32
    jr      $31
     nop
    .size pocketblit_present_take, . - pocketblit_present_take

present_routine pocketblit_present_halves
1:  present_colors 0, 1024, $8, $9, $10, $11
    present_colors 4, 1024, $12, $13, $14, $15
    present_pairs 0, $8, $9, $10, $11
    present_colors 8, 1024, $8, $9, $10, $11
    present_pairs 8, $12, $13, $14, $15
    present_colors 12, 1024, $12, $13, $14, $15
    present_pairs 16, $8, $9, $10, $11
    or      $12, $12, $13
    sw      $12, 24($5)
    or      $14, $14, $15
    present_next pocketblit_present_halves, 16, $14

present_routine pocketblit_present_words
1:  present_colors 0, 0, $8, $9, $10, $11
    present_colors 4, 0, $12, $13, $14, $15
    sw      $8, 0($5)
    sw      $9, 4($5)
    sw      $10, 8($5)
    sw      $11, 12($5)
    sw      $12, 16($5)
    sw      $13, 20($5)
    sw      $14, 24($5)
    present_next pocketblit_present_words, 8, $15

.text
.set pop
