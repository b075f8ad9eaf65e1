# Lights two halves of a floor into one strip, for little-endian MIPS32r1. It follows stack.s.
#
#   $2   the first half's next block    $3   the second's    $4   the workspace
#   $5   the seam's next offset         $6   where this part's offsets end
#   $7   the bits of a ramp             $24  all but each byte's lowest bit    $25  255
#   $16  the first half's move          $17  the second's    $18  the floor, and later the next mask
#   $8 to $11  a block's result         $1, $12 to $15, $19 and $20  spare

.set push
.set noreorder
.set nomacro
.set noat

.macro floor_saved op
    .irp register, 16, 17, 18, 19, 20
        \op $\register, 4 * (\register - 16)($29)
    .endr
.endm

# Puts the amounts of the block at $1 in $8 to $11, and adds the pixels in $12 to $15.
.macro floor_move_each
    .irp row, 8, 9, 10, 11
        lw      $\row, 1280 + 4 * (\row - 8)($1)
    .endr
    strip_into_results addu
.endm

# Stores what stays in its ramp, and goes back to 1 until this part ends.
.macro floor_store zero
    strip_stays \zero, $7, $24, $25, $19, $20
    strip_into_results and
    sw      $8, 0($1)
    sw      $9, 4($1)
    sw      $10, 8($1)
    bne     $5, $6, 1b
     sw     $11, 12($1)
.endm

# Points $19 at the block after the next of `half`, or if this part has none, at `otherwise`.
.macro floor_ahead half, otherwise
    subu    $20, $6, $5
    addiu   $19, \half, 32
    sltiu   $20, $20, 3
    movn    $19, \otherwise, $20
.endm

.macro floor_whole each, zero, half, move, is_last
    beq     $5, $6, 2f
     nop
1:  lbu     $1, 0($5)
    strip_spares lw, \half
    .if \is_last
        floor_ahead \half, $2
        pref    0, 0($19)
    .else
        pref    0, 32(\half)
    .endif
    addiu   \half, \half, 16
    addiu   $5, $5, 1
    addu    $1, $1, $4
    .if \each
        floor_move_each
    .else
        addu    $8, $12, \move
        addu    $9, $13, \move
        addu    $10, $14, \move
        addu    $11, $15, \move
    .endif
    floor_store \zero
2:
.endm

.macro floor_routine name, each, zero
    strip_routine \name
    addiu   $29, $29, -32
    floor_saved sw
    lw      $18, 8($5)
    lw      $2, 0($5)
    lw      $3, 4($5)
    lw      $8, 12($5)
    lbu     $16, 16($5)
    lbu     $17, 17($5)
    lbu     $9, 0($18)
    move    $7, $6
    lui     $24, 0xfefe
    ori     $24, $24, 0xfefe
    addiu   $25, $0, 255
    sw      $8, 20($29)
    sw      $18, 24($29)
    nor     $8, $24, $0
    mul     $16, $16, $8
    addiu   $5, $18, 4
    mul     $17, $17, $8
    addu    $6, $5, $9
    floor_whole \each, \zero, $2, $16, 0

    lbu     $9, 1($18)
    pref    0, 0($3)
    addiu   $18, $18, 32
    xor     $16, $16, $17
    addu    $6, $5, $9
    beq     $5, $6, 2f
     nop
1:  lbu     $1, 0($5)
    floor_ahead $2, $4
    strip_spares lw, $2
    strip_results lw, $3
    pref    0, 0($19)
    addiu   $2, $2, 16
    addiu   $3, $3, 16
    addiu   $5, $5, 1
    addu    $1, $1, $4
    or      $12, $12, $8
    or      $13, $13, $9
    or      $14, $14, $10
    or      $15, $15, $11
    .if \each
        floor_move_each
    .else
        strip_results lw, $18
        .irp row, $8, $9, $10, $11
            and     \row, \row, $16
            xor     \row, \row, $17
        .endr
        addiu   $18, $18, 16
        strip_into_results addu
    .endif
    pref    0, 16($3)
    floor_store \zero

2:  lw      $18, 24($29)
    lw      $2, 20($29)
    lbu     $9, 2($18)
    addu    $6, $5, $9
    floor_whole \each, \zero, $3, $17, 1
    floor_saved lw
    jr      $31
     addiu  $29, $29, 32
    .size \name, . - \name
.endm

floor_routine pocketblit_strip_floor_move, 0, 0
floor_routine pocketblit_strip_floor_move_but_zero, 0, 1
floor_routine pocketblit_strip_floor_move_each, 1, 0
floor_routine pocketblit_strip_floor_move_each_but_zero, 1, 1

.text
.set pop
