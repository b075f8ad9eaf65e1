# Makes a field from its changes, for little-endian MIPS32r1. It follows stack.s.

.set push
.set noreorder
.set nomacro
.set noat

# Adds up a word of a row of changes, which is in `word`, after `before`. A product with a 1 in each
# byte adds each byte to those after it.
.macro strip_add_word word, before
    subu    \word, \word, $3
    addu    \word, \word, \before
    mul     \word, \word, $2
.endm

# $4  four rows of changes    $5  a row of blocks    $6  their changes down    $7  the end of those
# $2  1 in each byte    $3  no change    $12 to $15  what each row has come to    $24  the last start
.section .text.pocketblit_strip_light, "ax", @progbits
.balign 4
strip_routine pocketblit_strip_add_up
    lui     $2, 0x0101
    ori     $2, $2, 0x0101
    sll     $3, $2, 6
    addiu   $6, $4, 320
    addiu   $7, $4, 336
    move    $24, $0
1:  .irp row, 12, 13, 14, 15
        lbu     $\row, \row - 12($6)
    .endr
    addu    $12, $12, $24
    addu    $13, $13, $12
    addu    $14, $14, $13
    addu    $24, $15, $14
    sw      $0, 0($6)
    .irp row, $12, $13, $14
        andi    \row, \row, 255
    .endr
    andi    $15, $24, 255
    .irp block, 0, 1, 2, 3
        .irp row, 8, 9, 10, 11
            lw      $\row, 20 * (\row - 8) + 4 * \block($4)
        .endr
        strip_add_word $8, $12
        strip_add_word $9, $13
        strip_add_word $10, $14
        strip_add_word $11, $15
        .irp row, 8, 9, 10, 11
            sw      $3, 20 * (\row - 8) + 4 * \block($4)
            sw      $\row, 16 * \block + 4 * (\row - 8)($5)
        .endr
        .if \block < 3
            srl     $12, $8, 24
            srl     $13, $9, 24
            srl     $14, $10, 24
            srl     $15, $11, 24
        .endif
    .endr
    addiu   $6, $6, 4
    addiu   $4, $4, 80
    bne     $6, $7, 1b
     addiu  $5, $5, 64
    jr      $31
     nop
    .size pocketblit_strip_add_up, . - pocketblit_strip_add_up

.text
.set pop
