# Draws a row of slots, for little-endian MIPS32r1: lists each slot's layers, stacks them with the
# macros of stack.s, and copies the result out. The twins are list.rs and portable.rs.
#
# $6 is the workspace throughout.

.set push
.set noreorder
.set nomacro
.set noat

# Places in the row, which is in the workspace.
.set ROW_SLOT, STRIP_ROW + 0
.set ROW_END, STRIP_ROW + 4
.set ROW_COLUMN, STRIP_ROW + 8
.set ROW_LEFT, STRIP_ROW + 12
.set ROW_STEP, STRIP_ROW + 16
.set ROW_NUMBER, STRIP_ROW + 20
.set ROW_SITES, STRIP_ROW + 24
.set ROW_STRIDE, STRIP_ROW + 28
.set ROW_COURSES, STRIP_ROW + 32
.set ROW_COURSE_COUNT, STRIP_ROW + 36
.set ROW_FLOORS, STRIP_ROW + 40
.set ROW_FLOOR_COUNT, STRIP_ROW + 44
.set ROW_HALVES, STRIP_ROW + 48
.set ROW_LIGHTS, STRIP_ROW + 52
.set ROW_POOL, STRIP_ROW + 56
.set ROW_PLACES, STRIP_ROW + 60
.set ROW_LIT, STRIP_ROW + 64
.set ROW_BLEND, STRIP_ROW + 68
.set ROW_PIXELS, STRIP_ROW + 72
.set ROW_PITCH, STRIP_ROW + 76
.set ROW_FIRST_WORD, STRIP_ROW + 80
.set ROW_END_WORD, STRIP_ROW + 84
.set ROW_FITS, STRIP_ROW + 88
.set ROW_SHIFT, STRIP_ROW + 92
.set ROW_UNWRITTEN, STRIP_ROW + 96
.set ROW_HELP, STRIP_ROW + 100
.set ROW_WANTED, STRIP_ROW + 104
.set ROW_SHADES, STRIP_ROW + 106
.set ROW_FLOOR_WAYS, STRIP_ROW + 107
.set ROW_RAMP_BITS, STRIP_ROW + 108
.set ROW_FLOOR_LEVELS, STRIP_ROW + 109
.set ROW_FLOORS_BLACK_FROM, STRIP_ROW + 110
.set ROW_BLENDS_BLACK, STRIP_ROW + 111
.set ROW_BY_PIXEL, STRIP_ROW + 112
.set ROW_ON_BLACK, STRIP_ROW + 113
.set ROW_WANTED_NEXT, STRIP_ROW + 114

# Asks the caller's helper for `job`, with the value in $7. $30 keeps the workspace.
.macro row_help job
    lw      $25, ROW_HELP($6)
    move    $4, $6
    move    $30, $6
    move    $6, $7
    jalr    $25
     addiu  $5, $0, \job
    move    $6, $30
.endm

# These come first, so that what every frame runs is all together with the functions that follow.
.section .text.pocketblit_strip_row, "ax", @progbits
.balign 32
strip_routine pocketblit_strip_rare_ways
    strip_rare_ways
.Lrow_write_some:
    strip_some_rows strip_row_out
    jr      $31
     nop
.Lrow_read_some:
    strip_some_rows strip_row_in
    b       .Lrow_stack_again
     nop
    .size pocketblit_strip_rare_ways, . - pocketblit_strip_rare_ways

strip_routine pocketblit_strip_draw_row
    addiu   $29, $29, -64
    strip_saved sw
    move    $6, $4
    lbu     $19, ROW_RAMP_BITS($4)
    addiu   $17, $0, -1
    srl     $17, $17, 1
    lui     $20, 0xfefe
    ori     $20, $20, 0xfefe
    addiu   $21, $0, 255
    lui     $22, 255
    ori     $22, $22, 255

# Lists a slot's layers from the front.
#
#   $2   its walls and arches that are left     $3   the blocks that no layer hides yet
#   $5   the halves that are hidden             $7   the side of the cell at level 0
#   $25  that cell, and $30 the one at level 1, each less its rows    $4  the bytes of a row
#   $16  the next layer    $18  the same after the last that is not black, and $24 its $3
#   $31  among the walls, 1 between the parts of a split one; among the floors, the level plus 1
.Lrow_slot:
    lw      $8, ROW_SLOT($6)
    lw      $9, ROW_END($6)
    lw      $10, ROW_COLUMN($6)
    lw      $11, ROW_LEFT($6)
    lw      $12, ROW_STEP($6)
    beq     $8, $9, .Lrow_end
     subu   $9, $9, $8
    lw      $2, 0($8)
    sltiu   $9, $9, 12
    sll     $9, $9, 1
    addu    $9, $9, $6
    lhu     $9, ROW_WANTED_NEXT($9)
    lhu     $3, ROW_WANTED($6)
    lw      $7, ROW_NUMBER($6)
    addiu   $8, $8, 4
    sw      $8, ROW_SLOT($6)
    addiu   $10, $10, 1
    addu    $11, $11, $12
    sw      $10, ROW_COLUMN($6)
    sh      $9, ROW_WANTED($6)
    nor     $1, $17, $0
    beq     $2, $1, .Lrow_slot
     sw     $11, ROW_LEFT($6)
    lw      $8, ROW_SITES($6)
    lw      $4, ROW_STRIDE($6)
    sw      $2, STRIP_WANTED($6)
    xor     $7, $7, $10
    andi    $7, $7, 1
    subu    $25, $10, $7
    addiu   $30, $10, -1
    addu    $30, $30, $7
    .irp cell, $25, $30
        srl     \cell, \cell, 1
        sll     \cell, \cell, 3
        addu    \cell, \cell, $8
    .endr
    move    $16, $6
    move    $18, $6
    beqz    $2, .Lrow_halves
     move   $5, $0
    and     $2, $2, $17
    lw      $23, ROW_COURSES($6)
    move    $31, $0

.Lrow_next_layer:
    beqz    $3, .Lrow_listed
     clz    $8, $2
    beqz    $2, .Lrow_floors
     srlv   $9, $17, $8
    xori    $8, $8, 31
    srl     $10, $8, 1
    mul     $11, $10, $4
    andi    $12, $10, 1
    move    $15, $25
    movn    $15, $30, $12
    addu    $15, $15, $11
    andi    $14, $8, 1
    sll     $1, $14, 1
    addu    $1, $1, $15
    lhu     $11, 2($1)
    lbu     $1, 7($15)
    lbu     $15, 6($15)
    xor     $12, $12, $7
    andi    $8, $8, 0x1d
    srlv    $14, $1, $14
    bnez    $8, 1f
     andi   $14, $14, 1
    andi    $1, $1, 4
    beqz    $1, 1f
     xori   $1, $31, 1
    move    $31, $1
    move    $14, $1
    movn    $9, $17, $1
    sll     $1, $1, 1
    addiu   $11, $11, -4
    addu    $11, $11, $1
1:  and     $2, $2, $9
    addu    $14, $14, $10
    addu    $14, $14, $10

# Adds level $10 of the courses from $11 on: side $12, of kind $14, with the shade in $15.
.Lrow_add:
    lw      $1, ROW_COURSE_COUNT($6)
    addu    $11, $11, $10
    sll     $8, $11, 1
    addu    $8, $8, $12
    sltu    $1, $11, $1
    beqz    $1, .Lrow_next_layer
     sll    $8, $8, 4
    addu    $8, $8, $23
    lhu     $9, 8($8)
    lbu     $1, 13($8)
    lhu     $11, 10($8)
    sll     $12, $12, 1
    and     $9, $9, $3
    beqz    $9, .Lrow_next_layer
     srlv   $1, $1, $12
    andi    $12, $14, 1
    bnez    $12, 1f
     sh     $9, STRIP_LAYERS + 8($16)
    addiu   $12, $0, 1
    sllv    $12, $12, $10
    and     $1, $1, $12
    andi    $1, $1, 3
    or      $5, $5, $1
    xori    $1, $5, 3
    movz    $11, $0, $1
    and     $3, $3, $11
1:  lbu     $1, ROW_SHADES($6)
    lbu     $10, 12($8)
    lw      $12, ROW_LIGHTS($6)
    lw      $9, 4($8)
    and     $15, $15, $1
    andi    $1, $10, 3
    sll     $1, $1, 1
    addu    $12, $12, $1
    sll     $1, $15, 3
    addu    $12, $12, $1
    lhu     $12, 0($12)
    lw      $8, 0($8)
    sh      $11, STRIP_LAYERS + 10($16)
    sb      $14, STRIP_LAYERS + 14($16)
    sb      $10, STRIP_LAYERS + 15($16)
    sw      $9, STRIP_LAYERS + 4($16)
    srl     $10, $10, 2
    sltu    $10, $15, $10
    addiu   $16, $16, 16
    movn    $18, $16, $10
    movn    $24, $3, $10
    movz    $8, $0, $10
    movz    $12, $0, $10
    sw      $8, STRIP_LAYERS - 16($16)
    b       .Lrow_next_layer
     sh     $12, STRIP_LAYERS - 4($16)

.Lrow_floors:
    bnez    $31, .Lrow_next_floor
     lw     $8, STRIP_WANTED($6)
    # The faster form is drawn whole, which pays unless much of it is hidden.
    lw      $9, ROW_HALVES($6)
    addiu   $10, $0, 320
    movz    $10, $0, $7
    bltz    $8, .Lrow_counted
     addu   $9, $9, $10
    lhu     $9, 288($9)
    nor     $1, $3, $0
    and     $9, $9, $1
    or      $9, $9, $5
    bnez    $9, .Lrow_first_floor
     nop
.Lrow_halves:
    addu    $15, $30, $4
    lbu     $8, 6($25)
    lbu     $9, 6($15)
    lbu     $10, ROW_FLOOR_WAYS($6)
    lbu     $11, ROW_SHADES($6)
    lbu     $12, ROW_FLOORS_BLACK_FROM($6)
    lw      $14, ROW_LIGHTS($6)
    and     $10, $10, $8
    and     $10, $10, $9
    beqz    $10, .Lrow_first_floor
     and    $8, $8, $11
    and     $9, $9, $11
    sltu    $1, $8, $12
    sltu    $12, $9, $12
    or      $1, $1, $12
    beqz    $1, .Lrow_listed
     sll    $8, $8, 3
    lw      $1, ROW_HALVES($6)
    lhu     $11, 0($25)
    lhu     $12, 0($15)
    sll     $9, $9, 3
    lw      $15, 644($1)
    lw      $1, 640($1)
    addu    $8, $8, $14
    addu    $9, $9, $14
    sll     $11, $11, 2
    addu    $11, $11, $7
    mul     $11, $11, $15
    sll     $12, $12, 2
    xori    $14, $7, 3
    addu    $12, $12, $14
    mul     $12, $12, $15
    lbu     $8, 3($8)
    lbu     $9, 3($9)
    andi    $10, $10, 32
    sltiu   $10, $10, 1
    addiu   $10, $10, 7
    ori     $14, $7, 0x8000
    addu    $11, $11, $1
    addu    $12, $12, $1
    sw      $11, STRIP_LAYERS($16)
    sw      $12, STRIP_LAYERS + 4($16)
    sh      $14, STRIP_LAYERS + 8($16)
    sh      $9, STRIP_LAYERS + 10($16)
    sw      $10, STRIP_LAYERS + 12($16)
    sb      $8, STRIP_LAYERS + 13($16)
    b       .Lrow_counted
     addiu  $16, $16, 16

.Lrow_first_floor:
    lbu     $31, ROW_FLOOR_LEVELS($6)
    lw      $23, ROW_COURSES($6)
    addiu   $31, $31, 1
.Lrow_next_floor:
    addiu   $31, $31, -1
    beqz    $31, .Lrow_listed
     addiu  $10, $31, -1
    mul     $11, $10, $4
    andi    $12, $10, 1
    move    $15, $25
    movn    $15, $30, $12
    addu    $15, $15, $11
    lhu     $8, 0($15)
    lw      $9, ROW_FLOOR_COUNT($6)
    lw      $11, ROW_FLOORS($6)
    lbu     $15, 6($15)
    xor     $12, $12, $7
    sltu    $9, $8, $9
    beqz    $9, .Lrow_next_floor
     sll    $8, $8, 2
    addu    $8, $8, $11
    lbu     $9, 2($8)
    lhu     $11, 0($8)
    sltu    $9, $10, $9
    bnez    $9, .Lrow_add
     move   $14, $0
    b       .Lrow_next_floor
     nop

# With the floor, what no layer hides is black. That needs no drawing on black, and nor does a blend.
.Lrow_listed:
    lw      $8, STRIP_WANTED($6)
    lbu     $9, ROW_BLENDS_BLACK($6)
    bltz    $8, .Lrow_counted
     nop
    movn    $16, $18, $9
    beq     $16, $6, .Lrow_black
     movn   $3, $24, $9
    beqz    $3, .Lrow_counted
     sw     $0, STRIP_LAYERS($16)
    sw      $0, STRIP_LAYERS + 4($16)
    sw      $3, STRIP_LAYERS + 8($16)
    sw      $0, STRIP_LAYERS + 12($16)
    addiu   $16, $16, 16

.Lrow_counted:
    lbu     $8, ROW_BY_PIXEL($6)
    beq     $16, $6, .Lrow_slot
     addiu  $16, $16, -16
    lw      $2, STRIP_LAYERS($16)
    bnez    $8, .Lrow_light
.Lrow_lit:
     lhu    $8, STRIP_LAYERS + 8($16)
    lw      $14, ROW_POOL($6)
    lw      $15, ROW_PLACES($6)
    # The last strip is written while this one's first pixels are on their way, and its mask or
    # the second half of its floor.
    lw      $7, ROW_UNWRITTEN($6)
    lw      $10, ROW_LEFT($6)
    lbu     $9, STRIP_LAYERS + 12($16)
    lw      $24, STRIP_LAYERS + 4($16)
    clz     $8, $8
    strip_find $2
    strip_find $24
    sltiu   $9, $9, 7
    addiu   $25, $0, 16
    movn    $25, $0, $9
    sll     $8, $8, 4
    andi    $8, $8, 0xf0
    addu    $2, $2, $8
    pref    0, 0($2)
    sw      $10, ROW_UNWRITTEN($6)
    bal     .Lrow_write
     move   $4, $6
    lw      $8, STRIP_WANTED($6)
    lw      $14, ROW_POOL($6)
    lw      $15, ROW_PLACES($6)
    bltz    $8, .Lrow_read
     nop
    strip_stack

.Lrow_light:
    subu    $7, $16, $6
    srl     $7, $7, 4
    addiu   $7, $7, 1
    row_help 0
    lw      $8, STRIP_WANTED($6)
    lbu     $9, ROW_BLENDS_BLACK($6)
    andi    $1, $2, 1
    bnez    $1, .Lrow_lit
     lw     $2, STRIP_LAYERS($16)
    bltz    $8, .Lrow_lit
     nop
    beqz    $9, .Lrow_lit
.Lrow_black:
     lbu    $8, ROW_ON_BLACK($6)
    lw      $7, ROW_LEFT($6)
    bnez    $8, .Lrow_slot
     lw     $4, ROW_POOL($6)
    bal     .Lrow_write_alone
     nop
    b       .Lrow_slot
     nop

.Lrow_end:
    lw      $7, ROW_UNWRITTEN($6)
    bal     .Lrow_write_alone
     move   $4, $6
    strip_saved lw
    jr      $31
     addiu  $29, $29, 64

# Finds where the strip at $4 goes, if the row's left is $7. Goes to `misfit` if that is not in the
# lane. Otherwise $4 and $5 bound its words, and $2 and $3 are the pixels and their pitch. Goes to
# `some` unless those are whole rows of blocks.
.macro row_place misfit, some
    lw      $8, ROW_SHIFT($6)
    lw      $9, ROW_FITS($6)
    lw      $2, ROW_PIXELS($6)
    lw      $5, ROW_END_WORD($6)
    lw      $10, ROW_FIRST_WORD($6)
    srav    $8, $7, $8
    sltu    $9, $8, $9
    beqz    $9, \misfit
     lw     $3, ROW_PITCH($6)
    or      $9, $5, $10
    andi    $9, $9, 12
    addu    $5, $5, $4
    addu    $4, $4, $10
    bnez    $9, \some
     addu   $2, $2, $8
.endm

.Lrow_write_alone:
    move    $24, $6
    move    $25, $0
.Lrow_write:
    row_place .Lrow_write_misfit, .Lrow_write_some
    or      $8, $2, $3
    andi    $8, $8, 3
    bnez    $8, 2f
     nop
    strip_rows strip_row_aligned
    jr      $31
     nop
2:  strip_rows strip_row_out
    jr      $31
     nop

# The lowest number stands for no strip. The helper is told of a blank one by job 2.
.Lrow_write_misfit:
    nor     $8, $17, $0
    beq     $7, $8, 1f
     move   $23, $31
    xor     $8, $4, $6
    sltu    $8, $0, $8
    lw      $25, ROW_HELP($6)
    move    $4, $6
    move    $30, $6
    move    $6, $7
    jalr    $25
     addiu  $5, $8, 1
    move    $6, $30
1:  jr      $23
     nop

.Lrow_read:
    lw      $7, ROW_LEFT($6)
    move    $4, $6
    move    $24, $6
    move    $25, $0
    row_place 2f, .Lrow_read_some
    strip_rows strip_row_in
    b       .Lrow_stack_again
     nop
2:  row_help 3
.Lrow_stack_again:
    lw      $14, ROW_POOL($6)
    b       .Lstrip_layer
     lw     $15, ROW_PLACES($6)

    .size pocketblit_strip_draw_row, . - pocketblit_strip_draw_row

# Copies a column of a strip, of words or of bytes.    $4  its top    $5  its target    $6  the pitch
.macro row_down name, load, store, store_rest
    strip_routine \name
    addiu   $7, $4, 256
1:  strip_results \load, $4
    addiu   $4, $4, 64
    .irp row, $8, $9, $10, $11
        \store  \row, 0($5)
        .ifnb \store_rest
            \store_rest \row, 3($5)
        .endif
        .ifc \row, $11
            bne     $4, $7, 1b
        .endif
        addu    $5, $5, $6
    .endr
    jr      $31
     nop
    .size \name, . - \name
.endm

row_down pocketblit_strip_words_down, lw, swr, swl
row_down pocketblit_strip_bytes_down, lbu, sb

.text
.set pop
