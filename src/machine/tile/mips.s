# Lights opaque tiles on little-endian MIPS32r1. Routines return to $24, and are entered at $25. The
# instruction after a branch, indented, runs either way.
#
# They read rows that end at $4, $11 apart, and write rows that end at $5, $12 apart, until $5 is $10.
# They prefetch from $9 on, $11 apart.

.set push
.set noreorder
.set nomacro
.set noat

.section .text.pocketblit_look_up_tile, "ax", @progbits
.balign 4
.globl pocketblit_look_up_tile
.hidden pocketblit_look_up_tile
.type pocketblit_look_up_tile, @function

# Through the table at $6. A row of under 32 pixels enters further on.
pocketblit_look_up_tile:
.irp x, -32, -28, -24, -20, -16, -12, -8, -4
    lbu     $2, \x($4)
    lbu     $3, \x + 1($4)
    lbu     $7, \x + 2($4)
    lbu     $8, \x + 3($4)
    .irp pixel, $2, $3, $7, $8
        addu    \pixel, \pixel, $6
    .endr
    .irp pixel, $2, $3, $7, $8
        lbu     \pixel, 0(\pixel)
    .endr
    sb      $2, \x($5)
    sb      $3, \x + 1($5)
    sb      $7, \x + 2($5)
    sb      $8, \x + 3($5)
.endr
    pref    0, 0($9)
    addu    $5, $5, $12
    beq     $5, $10, 1f
     addu   $9, $9, $11
    jr      $25
     addu   $4, $4, $11
1:  jr      $24
     nop
.size pocketblit_look_up_tile, . - pocketblit_look_up_tile

.macro each_word op, offset, base
    \op     $2, \offset(\base)
    \op     $3, \offset + 4(\base)
    \op     $7, \offset + 8(\base)
    \op     $8, \offset + 12(\base)
.endm

.macro each_pair op
    \op     $13, $13, $2
    \op     $14, $14, $3
    \op     $15, $15, $7
    \op     $16, $16, $8
.endm

.macro move_sixteen x
    each_word lwr, \x, $4
    each_word lwl, \x + 3, $4
    # A colour is out of range if it has its top bit set, before or after the lowest is taken off.
    subu    $13, $2, $18
    subu    $14, $3, $18
    subu    $15, $7, $18
    subu    $16, $8, $18
    each_pair or
    or      $13, $13, $14
    or      $15, $15, $16
    or      $13, $13, $15
    and     $13, $13, $19
    bnez    $13, 3f
     addu   $13, $2, $6
    addu    $14, $3, $6
    addu    $15, $7, $6
    addu    $16, $8, $6
    # A colour has left its ramp if the lowest bit of the ramp's number has changed.
    xor     $2, $2, $13
    xor     $3, $3, $14
    xor     $7, $7, $15
    xor     $8, $8, $16
    .irp word, $2, $3, $7, $8
        srlv    \word, \word, $17
        nor     \word, \word, $20
        mul     \word, \word, $21
    .endr
    and     $2, $2, $13
    and     $3, $3, $14
    and     $7, $7, $15
    and     $8, $8, $16
    each_word swr, \x, $5
    each_word swl, \x + 3, $5
.endm

.section .text.pocketblit_move_tile, "ax", @progbits
.balign 4
.globl pocketblit_move_tile
.hidden pocketblit_move_tile
.type pocketblit_move_tile, @function

# Adds $6 to rows of 16 or 32 pixels, in ramps of 1 << $17 colours. It stops at the first row that
# has a colour outside $18 to 127. $6 and $18 are the same in each byte.
pocketblit_move_tile:
    lui     $19, 0x8080
    ori     $19, $19, 0x8080
    srl     $20, $19, 7
    nor     $20, $20, $0
    andi    $22, $11, 32
    beqz    $22, 2f
     addiu  $21, $0, 255
1:  move_sixteen -32
2:  move_sixteen -16
    pref    0, 0($9)
    addu    $5, $5, $12
    beq     $5, $10, 3f
     addu   $9, $9, $11
    beqz    $22, 2b
     addu   $4, $4, $11
    b       1b
     nop
3:  jr      $24
     nop
.size pocketblit_move_tile, . - pocketblit_move_tile

.purgem each_word
.purgem each_pair
.purgem move_sixteen
.text
.set pop
