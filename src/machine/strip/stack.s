# Macros that stack a slot's layers, for row.s. A load's result, and a product, are three instructions
# late, so each step is done for a block's four rows before the next begins.
#
#   $2   the layer's pixels     $3   its blocks that are left, less two, in the upper half
#   $5   its blocks that are ragged or blended, in the upper half, and the ragged ones in the lower
#   $6   the workspace          $7   the next layer's first pixels, to fetch when this has no more
#   $24  this block's offset    $25  the next block's. An offset is 16 times a block's number
#   $16  the layer, less STRIP_LAYERS    $18  its move, its table or its field    $30  its blend table, or 0
#   $19  the bits of a ramp     $17  all but the highest bit    $20  all but each byte's lowest
#   $21  255    $22  255 in bytes 0 and 2    $31  512
#   $8 to $11  a block's result    $1, $4, $12 to $15 and $23  spare

# Places in the workspace. What is kept there and not on the stack costs no entry of the TLB.
.set STRIP_BLOCK, 256
.set STRIP_LOOP, 272
.set STRIP_MASK, 276
.set STRIP_FIELD_OFFSETS, 280
.set STRIP_TARGET, 284
.set STRIP_WANTED, 288
.set STRIP_ROW, 292
.set STRIP_LAYERS, 420
.set STRIP_FIELDS, 1472

.macro strip_routine name
    .globl \name
    .hidden \name
    .type \name, @function
\name:
.endm

.macro strip_saved op
    .set strip_place, 16
    .irp register, $16, $17, $18, $19, $20, $21, $22, $23, $30, $31
        \op \register, strip_place($29)
        .set strip_place, strip_place + 4
    .endr
.endm

.macro strip_results op, base
    .irp row, 8, 9, 10, 11
        \op $\row, 4 * (\row - 8)(\base)
    .endr
.endm

.macro strip_spares op, base
    .irp row, 12, 13, 14, 15
        \op $\row, 4 * (\row - 12)(\base)
    .endr
.endm

.macro strip_into_results op
    \op     $8, $8, $12
    \op     $9, $9, $13
    \op     $10, $10, $14
    \op     $11, $11, $15
.endm

# Takes the first of the blocks that are left. With none left, the offset is 512.
.macro strip_take offset
    clz     \offset, $3
    srlv    $1, $17, \offset
    sll     \offset, \offset, 4
    and     $3, $3, $1
.endm

# Turns a place in the pool at $14, which has $15 of them, into an address.
.macro strip_find place
    sltu    $1, \place, $15
    sll     \place, \place, 2
    movz    \place, $0, $1
    addu    \place, \place, $14
.endm

# Starts the loop of a way. The block after the next is fetched. Then $4 points at the pixels, $1 at
# their target, and $23 is negative if the block is ragged or blended.
.macro strip_loop
    bal     1f
     nop
1:  addiu   $31, $31, 12
    sw      $31, STRIP_LOOP($6)
    addiu   $31, $0, 512
2:  clz     $8, $3
    srlv    $9, $17, $8
    addu    $4, $2, $24
    addu    $1, $6, $24
    srl     $23, $24, 4
    sllv    $23, $5, $23
    move    $24, $25
    sll     $25, $8, 4
    addu    $8, $2, $25
    movz    $8, $7, $3
    pref    0, 0($8)
    and     $3, $3, $9
.endm

.macro strip_start_field
    lbu     $8, STRIP_LAYERS + 14($16)
    andi    $18, $18, 31
    sll     $18, $18, 6
    addu    $18, $18, $6
    addiu   $9, $0, 0xf0
    addiu   $10, $0, 0x30
    srl     $8, $8, 2
    movn    $9, $10, $8
    sw      $9, STRIP_FIELD_OFFSETS($6)
.endm

# Leaves $11 pointing at the block's amounts, less STRIP_FIELDS. $10 has the field's offsets.
.macro strip_find_field
    subu    $11, $1, $6
    and     $11, $11, $10
    addu    $11, $11, $18
.endm

.macro strip_stays_but_zero moved, pixels, spare, halves
    xor     \spare, \pixels, \moved
    addu    \pixels, \pixels, \halves
    srlv    \spare, \spare, $19
    srl     \pixels, \pixels, 7
    nor     \spare, \spare, $20
    and     \pixels, \pixels, \spare
    mul     \pixels, \pixels, $21
.endm

# Turns the pixels in $12 to $15, which have moved to $8 to $11, into masks of those that are still
# in their ramps, and if `zero` is set were not 0. An index has left its ramp if the lowest bit of
# the ramp's number has changed.
.macro strip_stays zero, spare, other
    .if \zero
        srl     \other, $20, 1
        strip_stays_but_zero $8, $12, \spare, \other
        strip_stays_but_zero $9, $13, \spare, \other
        strip_stays_but_zero $10, $14, \spare, \other
        strip_stays_but_zero $11, $15, \spare, \other
    .else
        xor     $12, $12, $8
        xor     $13, $13, $9
        xor     $14, $14, $10
        xor     $15, $15, $11
        .irp row, $12, $13, $14, $15
            srlv    \row, \row, $19
            nor     \row, \row, $20
            mul     \row, \row, $21
        .endr
    .endif
.endm

.macro strip_move each, zero
    .if \each
        strip_start_field
    .else
        nor     $8, $20, $0
        mul     $18, $18, $8
    .endif
    strip_loop
    .if \each
        lw      $10, STRIP_FIELD_OFFSETS($6)
        strip_spares lw, $4
        strip_find_field
        .irp row, 8, 9, 10, 11
            lw      $\row, STRIP_FIELDS + 4 * (\row - 8)($11)
        .endr
        strip_into_results addu
    .else
        strip_spares lw, $4
        addu    $8, $12, $18
        addu    $9, $13, $18
        addu    $10, $14, $18
        addu    $11, $15, $18
    .endif
    strip_stays \zero, $31, $4
    .if \zero
        addiu   $31, $0, 512
    .endif
    and     $8, $8, $12
    and     $9, $9, $13
    and     $10, $10, $14
    bltz    $23, .Lstrip_special
     and    $11, $11, $15
    strip_store
.endm

.macro strip_store
    sw      $8, 0($1)
    sw      $9, 4($1)
    sw      $10, 8($1)
    bne     $24, $31, 2b
     sw     $11, 12($1)
    b       .Lstrip_next_layer
     addiu  $16, $16, -16
.endm

# Looks up the pairs of bytes of `first` and `second` in `table`, and stores them at `offset` from
# `to`. $22 has 255 in bytes 0 and 2.
.macro strip_pairs first, second, c, d, table, offset, to, stores_all=1
    srl     \c, \second, 8
    xor     \c, \c, \first
    and     \c, \c, $22
    xor     \d, \first, \c
    sll     \c, \c, 8
    xor     \c, \c, \second
    andi    \first, \c, 0xffff
    andi    \second, \d, 0xffff
    srl     \c, \c, 16
    srl     \d, \d, 16
    .irp index, \first, \second, \c, \d
        addu    \index, \index, \table
    .endr
    .irp index, \first, \second, \c, \d
        lbu     \index, 0(\index)
    .endr
    sb      \first, \offset(\to)
    sb      \second, \offset + 1(\to)
    .if \stores_all
        sb      \c, \offset + 2(\to)
        sb      \d, \offset + 3(\to)
    .endif
.endm

.macro strip_blend_row under, over, offset, stores_all=1
    sll     $4, \under, 1
    and     $4, $4, $20
    xor     \over, \over, $4
    strip_pairs \under, \over, $4, $23, $30, \offset, $1, \stores_all
.endm

# The ways that look up store single bytes: in the target, or if the block is ragged or blended in
# the spare block. This leaves `to` pointing there.
.macro strip_choose to
    slt     $8, $23, $0
    addiu   \to, $6, STRIP_BLOCK
    movz    \to, $1, $8
.endm

.macro strip_end_bytes
    bltz    $23, 3f
     addiu  $4, $6, STRIP_BLOCK
    bne     $24, $31, 2b
     nop
    b       .Lstrip_next_layer
     addiu  $16, $16, -16
3:  lw      $8, 0($4)
    lw      $9, 4($4)
    lw      $10, 8($4)
    b       .Lstrip_special
     lw     $11, 12($4)
.endm

# Stacks the layers from $16 down. $14 is the pool, and $15 its places.
.macro strip_stack
.Lstrip_layer:
    lw      $2, STRIP_LAYERS($16)
    lw      $4, STRIP_LAYERS + 4($16)
    lbu     $23, STRIP_LAYERS + 12($16)
    lhu     $3, STRIP_LAYERS + 8($16)
    lhu     $5, STRIP_LAYERS + 10($16)
    lbu     $18, STRIP_LAYERS + 13($16)
    strip_find $2
    strip_find $4
    beq     $16, $6, 1f
     move   $7, $6
    lhu     $8, STRIP_LAYERS - 16 + 8($16)
    lw      $7, STRIP_LAYERS - 16($16)
    strip_find $7
    clz     $8, $8
    sll     $8, $8, 4
    andi    $8, $8, 0xf0
    addu    $7, $7, $8
1:  sltiu   $1, $23, 7
    beqz    $1, .Lstrip_floor
     lbu    $12, STRIP_LAYERS + 14($16)
    lw      $30, ROW_BLEND($6)
    beqz    $3, .Lstrip_skip_layer
     sw     $4, STRIP_MASK($6)
    pref    0, 0($4)
    sll     $3, $3, 16
    andi    $12, $12, 1
    movz    $30, $0, $12
    subu    $12, $0, $12
    or      $12, $12, $5
    sll     $12, $12, 16
    or      $5, $5, $12
    strip_take $24
    strip_take $25
    addiu   $23, $23, -1
    bnez    $23, .Lstrip_other_ways
     addiu  $23, $23, -3
    strip_move 0, 0

# A ragged or a blended block, which is in $8 to $11, and goes to $1.
.Lstrip_special:
    strip_spares lw, $1
    beqz    $30, .Lstrip_merge
     andi   $23, $23, 0x8000
    beqz    $23, 1f
     or     $4, $8, $9
    sw      $1, STRIP_TARGET($6)
    addiu   $1, $6, STRIP_BLOCK
1:  or      $23, $10, $11
    or      $4, $4, $23
    beqz    $4, .Lstrip_blend_black
    strip_blend_row $12, $8, 0
    strip_blend_row $13, $9, 4
    strip_blend_row $14, $10, 8
    lw      $13, STRIP_LOOP($6)
    addiu   $12, $6, STRIP_BLOCK
    strip_blend_row $15, $11, 12, 0
.Lstrip_blended:
    beq     $1, $12, 1f
     sb     $4, 14($1)
    beq     $24, $31, .Lstrip_skip_layer
     sb     $23, 15($1)
    jr      $13
     nop
    # A ragged blend has gone to the spare block.
1:  lw      $1, STRIP_TARGET($6)
    sb      $23, 15($12)
    strip_results lw, $12
    strip_spares lw, $1

.Lstrip_merge:
    lw      $23, STRIP_MASK($6)
    subu    $4, $1, $6
    srl     $4, $4, 3
    xor     $8, $8, $12
    addu    $4, $4, $23
    lhu     $4, 0($4)
    xor     $9, $9, $13
    xor     $10, $10, $14
    xor     $11, $11, $15
    sll     $23, $4, 12
    or      $4, $4, $23
    srl     $13, $4, 1
    srl     $14, $4, 2
    srl     $15, $4, 3
    nor     $12, $4, $20
    mul     $12, $12, $21
    .irp row, $13, $14, $15
        nor     \row, \row, $20
        mul     \row, \row, $21
    .endr
    lw      $4, STRIP_LOOP($6)
    strip_into_results and
    strip_spares lw, $1
    strip_into_results xor
    sw      $8, 0($1)
    sw      $9, 4($1)
    beq     $24, $31, 1f
     sw     $10, 8($1)
    jr      $4
1:   sw     $11, 12($1)

.Lstrip_skip_layer:
    addiu   $16, $16, -16
.Lstrip_next_layer:
    sltu    $1, $16, $6
    bnez    $1, .Lrow_slot
     lw     $15, ROW_PLACES($6)
    b       .Lstrip_layer
     lw     $14, ROW_POOL($6)

# In a dungeon many blended blocks are black, and one row of a table has all their blends.
.Lstrip_blend_black:
    lw      $11, ROW_LIT($6)
    or      $8, $12, $13
    or      $9, $14, $15
    or      $8, $8, $9
    bnez    $8, 1f
     lw     $13, STRIP_TARGET($6)
    # On black, nothing changes if the blend of two blacks is black.
    lbu     $8, 63 * 256($11)
    lw      $4, STRIP_LOOP($6)
    bnez    $8, 1f
     nop
    beq     $24, $31, .Lstrip_skip_layer
     nop
    jr      $4
1:   addiu  $12, $6, STRIP_BLOCK
    xor     $8, $1, $12
    movn    $13, $1, $8
    .irp offset, 0, 4, 8, 12
        lbu     $8, \offset($13)
        lbu     $9, \offset + 1($13)
        lbu     $4, \offset + 2($13)
        lbu     $23, \offset + 3($13)
        .irp index, $8, $9, $4, $23
            addu    \index, \index, $11
        .endr
        .irp index, $8, $9, $4, $23
            lbu     \index, 63 * 256(\index)
        .endr
        sb      $8, \offset($1)
        sb      $9, \offset + 1($1)
        .if \offset < 12
            sb      $4, \offset + 2($1)
            sb      $23, \offset + 3($1)
        .endif
    .endr
    b       .Lstrip_blended
     lw     $13, STRIP_LOOP($6)

# The lowest bit of the layer's blocks picks the seam, and its ragged blocks are the second move.
.Lstrip_floor:
    lw      $24, ROW_HALVES($6)
    andi    $3, $3, 1
    addiu   $8, $0, 320
    movz    $8, $0, $3
    nor     $9, $20, $0
    addu    $24, $24, $8
    lbu     $8, 0($24)
    mul     $18, $18, $9
    andi    $5, $5, 255
    mul     $30, $5, $9
    move    $3, $4
    addiu   $23, $23, -7
    bnez    $23, .Lstrip_other_floors
     addiu  $5, $24, 4
    floor_way 0, 0

# $23 is the way's number, less 4.
.Lstrip_other_ways:
    beqz    $23, .Lstrip_move_each
     addiu  $8, $23, 4
    bnez    $8, .Lstrip_rare_ways
     addiu  $8, $23, 1
    strip_loop
    lw      $8, 0($4)
    lw      $9, 4($4)
    lw      $10, 8($4)
    bltz    $23, .Lstrip_special
     lw     $11, 12($4)
    strip_store
.endm

.macro strip_rare_ways
.Lstrip_other_floors:
    addiu   $23, $23, -2
    bnez    $23, .Lstrip_floors_with_zero
     nop
    floor_way 1, 0
.Lstrip_floors_with_zero:
    bgtz    $23, .Lstrip_floor_each_with_zero
     nop
    floor_way 0, 1
.Lstrip_floor_each_with_zero:
    floor_way 1, 1

.Lstrip_rare_ways:
    beqz    $8, .Lstrip_look_up
     addiu  $8, $23, -1
    bltz    $23, .Lstrip_move_but_zero
     nop
    bnez    $8, .Lstrip_look_up_each
     nop
    strip_move 1, 1
.Lstrip_move_but_zero:
    strip_move 0, 1
.Lstrip_move_each:
    strip_move 1, 0

.Lstrip_look_up:
    lw      $8, ROW_LIT($6)
    sll     $18, $18, 8
    addu    $18, $18, $8
    strip_loop
    strip_choose $15
    .irp offset, 0, 4, 8, 12
        .irp index, 8, 9, 10, 11
            lbu     $\index, \offset + \index - 8($4)
        .endr
        .irp index, $8, $9, $10, $11
            addu    \index, \index, $18
        .endr
        .irp index, $8, $9, $10, $11
            lbu     \index, 0(\index)
        .endr
        .irp index, 8, 9, 10, 11
            sb      $\index, \offset + \index - 8($15)
        .endr
    .endr
    strip_end_bytes

.Lstrip_look_up_each:
    strip_start_field
    strip_loop
    lw      $10, STRIP_FIELD_OFFSETS($6)
    strip_choose $15
    strip_find_field
    lw      $14, ROW_LIT($6)
    .irp offset, 0, 4, 8, 12
        lw      $8, STRIP_FIELDS + \offset($11)
        lw      $9, \offset($4)
        strip_pairs $8, $9, $12, $13, $14, \offset, $15
    .endr
    strip_end_bytes
.endm
