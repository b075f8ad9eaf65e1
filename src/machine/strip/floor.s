# The ways that light two halves of a floor, with the constants of stack.s.
#
#   $2   the first half's next block    $3   the second's    $24  the seam
#   $5   the seam's next offset         $25  where this part's offsets end
#   $18  the first half's move          $30  the second's    $31  the seam's next mask

# Puts the amounts of the block at $1 in $8 to $11, and adds the pixels in $12 to $15.
.macro floor_move_each
    .irp row, 8, 9, 10, 11
        lw      $\row, STRIP_FIELDS + 4 * (\row - 8)($1)
    .endr
    strip_into_results addu
.endm

# Stores what stays in its ramp, and goes back to 1 until this part ends.
.macro floor_store zero
    strip_stays \zero, $4, $23
    strip_into_results and
    sw      $8, 0($1)
    sw      $9, 4($1)
    sw      $10, 8($1)
    bne     $5, $25, 1b
     sw     $11, 12($1)
.endm

# Points $4 at the block after the next of `half`, or if this part has none, at `otherwise`.
.macro floor_ahead half, otherwise
    subu    $23, $25, $5
    addiu   $4, \half, 32
    sltiu   $23, $23, 3
    movn    $4, \otherwise, $23
.endm

# The blocks that are all one half's. $8 has their number.
.macro floor_whole each, zero, half, move, is_last
    beqz    $8, 2f
     addu   $25, $5, $8
1:  lbu     $1, 0($5)
    strip_spares lw, \half
    .if \is_last
        floor_ahead \half, $7
        pref    0, 0($4)
    .else
        pref    0, 32(\half)
    .endif
    addiu   \half, \half, 16
    addiu   $5, $5, 1
    addu    $1, $1, $6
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

.macro floor_way each, zero
    floor_whole \each, \zero, $2, $18, 0

    lbu     $8, 1($24)
    addiu   $31, $24, 32
    xor     $18, $18, $30
    beqz    $8, 2f
     addu   $25, $5, $8
1:  lbu     $1, 0($5)
    floor_ahead $2, $6
    strip_spares lw, $2
    strip_results lw, $3
    pref    0, 0($4)
    addiu   $2, $2, 16
    addiu   $3, $3, 16
    addiu   $5, $5, 1
    addu    $1, $1, $6
    or      $12, $12, $8
    or      $13, $13, $9
    or      $14, $14, $10
    or      $15, $15, $11
    .if \each
        floor_move_each
    .else
        strip_results lw, $31
        .irp row, $8, $9, $10, $11
            and     \row, \row, $18
            xor     \row, \row, $30
        .endr
        addiu   $31, $31, 16
        strip_into_results addu
    .endif
    pref    0, 16($3)
    floor_store \zero

2:  lbu     $8, 2($24)
    floor_whole \each, \zero, $3, $30, 1
    b       .Lstrip_next_layer
     addiu  $16, $16, -16
.endm
