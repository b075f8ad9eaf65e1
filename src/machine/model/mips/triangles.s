# Culls, scans and paints triangles of up to 16 pixels a side, until it meets one that is larger or
# that leaves the open part of the strips. It returns that one's address.
#
# With no corners, it paints spans that were found elsewhere: `_triangle` points at them, and
# `_last` at their `Start`.
#
# The arithmetic is that of scan.rs and gradient.rs, with columns counted from the triangle's own
# left edge.

.irp name, _side, _bent, _area, _pixel; .set \name, $1; .endr
.irp name, _result, _s, _v_rest, _t0; .set \name, $2; .endr
.set _r, $3; .set _v_down, $3; .set _c_y, $3
.set _brush, $4; .set _t3, $4
.irp name, _corners, _strip, _inverse, _depth; .set \name, $5; .endr
.irp name, _triangle, _long_step, _y_offset, _stop; .set \name, $6; .endr
.irp name, _last, _limit, _long, _z_to_b, _z_rest, _v_to_b, _l_rest, _trns; .set \name, $7; .endr
.set _p, $8; .set _v_across, $8
.irp name, _q, _v_part, _t1, _b_y; .set \name, $9; .endr
.set _c, $10; .set _u_down, $10
.set _b, $11; .set _u_across, $11
.set _a, $12; .set _v, $12
.set _left, $13; .set _z_across, $13; .set _ahead, $13
.set _shift, $14; .set _x_offset, $14; .set _column, $14
.set _top, $15; .set _c_x, $15; .set _tag, $15
.irp name, _test, _high_x, _upper_rows, _z_part, _texels, _l_to_c; .set \name, $16; .endr
.set _low_y, $17; .set _lower, $17; .set _z_down, $17
.set _middle, $18; .set _upper_step, $18; .set _l, $18
.set _high_y, $19; .set _upper, $19; .set _l_across, $19
.irp name, _right, _b_x, _long_rows, _straight, _l_down, _l_to_b; .set \name, $20; .endr
.set _low, $21; .set _table, $21; .set _span, $21
.irp name, _outside, _low_x, _lower_step, _v_to_c, _levels; .set \name, $22; .endr
.irp name, _high, _middle_x, _lower_rows, _last_row, _u_part, _u_shift; .set \name, $23; .endr
.irp name, _spare, _origin, _middle_from, _lower_part, _a_y, _u, _l_part, _z_to_c, _half; .set \name, $24; .endr
.set _bottom, $25; .set _a_x, $25; .set _z, $25
.irp name, _height, _high_from, _u_to_b, _width_bits; .set \name, $28; .endr
.irp name, _size, _high_gap, _upper_part, _middle_gap, _bend, _u_to_c, _u_rest, _v_shift; .set \name, $30; .endr
.irp name, _upper_strip, _long_part, _middle_y, _t2; .set \name, $31; .endr

.set .Lsaved_brush, 44; .set .Lsaved_corners, 48; .set .Lsaved_triangle, 52; .set .Lsaved_last, 56
.set .Lpitch, 60; .set .Ldepth_pitch, 64; .set .Lspans, 68; .set .Ltable, 136
.set .Lframe, 136 + 8 * {is_pic}

    addiu   $sp, $sp, -.Lframe
    sw      $16, 0($sp)
    sw      $17, 4($sp)
    sw      $18, 8($sp)
    sw      $19, 12($sp)
    sw      $20, 16($sp)
    sw      $21, 20($sp)
    sw      $22, 24($sp)
    sw      $23, 28($sp)
    sw      $30, 32($sp)
    sw      $28, 36($sp)
    sw      $31, 40($sp)
.if {is_pic}
    bal     1f
     nop
    .word   {reciprocals} - .
1:  lw      _t0, 0($31)
    addu    _t0, _t0, $31
    sw      _t0, .Ltable($sp)
.endif
    lw      _t0, {pitch}(_brush)
    lw      _t1, {depth_pitch}(_brush)
    sw      _brush, .Lsaved_brush($sp)
    sw      _corners, .Lsaved_corners($sp)
    sw      _last, .Lsaved_last($sp)
    sw      _t0, .Lpitch($sp)
    bnez    _corners, $Lnext_triangle
     sw     _t1, .Ldepth_pitch($sp)
    sw      _last, .Lsaved_triangle($sp)
    move    _span, _triangle
    lw      _texels, {texels}(_brush)
    lw      _tag, {tag}(_brush)
    lw      _pixel, 48(_last)
    lw      _depth, 52(_last)
    lw      _z, 0(_last)
    lw      _z_across, 4(_last)
    lw      _z_down, 8(_last)
    lw      _l, 12(_last)
    lw      _l_across, 16(_last)
    lw      _l_down, 20(_last)
    lw      _u, 24(_last)
    lw      _u_across, 28(_last)
    lw      _u_down, 32(_last)
    lw      _v, 36(_last)
    lw      _v_across, 40(_last)
    lw      _v_down, 44(_last)
    bnez    _texels, $Ltextured
     nop
    b       $Lplain
     nop

$Lpainted:
    lw      _triangle, .Lsaved_triangle($sp)
    lw      _last, .Lsaved_last($sp)
    lw      _corners, .Lsaved_corners($sp)
    lw      _brush, .Lsaved_brush($sp)
$Lnext_triangle:
    beq     _triangle, _last, $Lleave_triangles
     pref   0, 56(_triangle)
    lhu     _a, 0(_triangle)
    lhu     _b, 2(_triangle)
    lhu     _c, 4(_triangle)
    lhu     _ahead, 6(_triangle)
    sll     _a, _a, 4
    addu    _a, _a, _corners
    sll     _b, _b, 4
    addiu   _triangle, _triangle, 8
    addu    _b, _b, _corners
    sll     _c, _c, 4
    addu    _c, _c, _corners
    lh      _a_x, {x}(_a)
    lh      _b_x, {x}(_b)
    lh      _a_y, {y}(_a)
    lh      _c_y, {y}(_c)
    lh      _c_x, {x}(_c)
    lh      _b_y, {y}(_b)
    subu    _s, _b_x, _a_x
    subu    _p, _c_y, _a_y
    subu    _r, _a_x, _c_x
    subu    _q, _a_y, _b_y
    mul     _area, _s, _p
    sll     _ahead, _ahead, 4
    mul     _spare, _r, _q
    addu    _ahead, _ahead, _corners
    pref    0, 0(_ahead)
    or      _outside, _a_x, _b_x
    or      _outside, _outside, _c_x
    slt     _test, _b_x, _a_x
    move    _left, _a_x
    subu    _area, _area, _spare
    blez    _area, $Lnext_triangle
     movn   _left, _b_x, _test
    bltz    _outside, $Lnext_triangle
     clz    _shift, _area

# The division runs while the corners are sorted by height, as words with Y above X.
    sllv    _area, _area, _shift
    srl     _area, _area, 15
    lui     _spare, 1
    or      _area, _area, _spare
    li      _spare, -1
    divu    $0, _spare, _area
    lw      _high, {x}(_a)
    lw      _middle, {x}(_b)
    lw      _low, {x}(_c)
    movn    _b_x, _a_x, _test
    slt     _test, _c_x, _left
    movn    _left, _c_x, _test
    slt     _test, _b_x, _c_x
    movn    _b_x, _c_x, _test
    slt     _side, _middle, _high
    move    _spare, _high
    movn    _high, _middle, _side
    movn    _middle, _spare, _side
    slt     _test, _low, _middle
    move    _spare, _middle
    movn    _middle, _low, _test
    movn    _low, _spare, _test
    xor     _side, _side, _test
    slt     _test, _middle, _high
    move    _spare, _high
    movn    _high, _middle, _test
    movn    _middle, _spare, _test
    xor     _side, _side, _test
    sra     _high_y, _high, 16
    sra     _low_y, _low, 16
    addiu   _top, _high_y, 15
    sra     _top, _top, 4
    addiu   _bottom, _low_y, 15
    sra     _bottom, _bottom, 4
    subu    _size, _b_x, _left
    beq     _top, _bottom, $Lnext_triangle
     addiu  _left, _left, 15
    sra     _left, _left, 4
    addiu   _right, _b_x, 15
    sra     _right, _right, 4
    beq     _left, _right, $Lnext_triangle
     subu   _height, _low_y, _high_y

# Each limit that the triangle passes sets the sign of `_outside`.
    lw      _strip, {strips}(_brush)
    lw      _outside, {top}(_brush)
    lw      _limit, {bottom}(_brush)
    srl     _upper_strip, _top, 1
    andi    _upper_strip, _upper_strip, 127 * 8
    addu    _upper_strip, _upper_strip, _strip
    addiu   _spare, _bottom, -1
    srl     _spare, _spare, 1
    andi    _spare, _spare, 127 * 8
    addu    _strip, _strip, _spare
    subu    _outside, _top, _outside
    subu    _limit, _limit, _bottom
    or      _outside, _outside, _limit
    lh      _limit, 0(_upper_strip)
    lh      _upper_strip, 2(_upper_strip)
    lh      _test, 0(_strip)
    lh      _strip, 2(_strip)
    or      _size, _size, _height
    srl     _size, _size, 8
    negu    _size, _size
    or      _outside, _outside, _size
    subu    _limit, _left, _limit
    or      _outside, _outside, _limit
    subu    _upper_strip, _upper_strip, _right
    or      _outside, _outside, _upper_strip
    subu    _test, _left, _test
    or      _outside, _outside, _test
    subu    _strip, _strip, _right
    or      _outside, _outside, _strip
    mflo    _inverse
    bltz    _outside, $Lrefuse_triangle
     sw     _triangle, .Lsaved_triangle($sp)

# Where the three edges cross their first rows, in the top byte, and their steps.
    sll     _origin, _left, 4
    addiu   _origin, _origin, -16
    andi    _high_x, _high, 0xFFFF
    andi    _low_x, _low, 0xFFFF
    subu    _high_from, _high_x, _origin
    negu    _high_gap, _high_y
    andi    _high_gap, _high_gap, 15
    subu    _long_step, _low_x, _high_x
    subu    _long_rows, _low_y, _high_y
.if {is_pic}
    lw      _table, .Ltable($sp)
.else
    lui     _table, %hi({reciprocals})
.endif
    mul     _long, _high_from, _long_rows
    sll     _long_rows, _long_rows, 2
    mul     _long_part, _long_step, _high_gap
    addu    _long_rows, _long_rows, _table
.if {is_pic}
    lw      _long_rows, 0(_long_rows)
.else
    lw      _long_rows, %lo({reciprocals})(_long_rows)
.endif
    andi    _middle_x, _middle, 0xFFFF
    addu    _long, _long, _long_part
    sra     _middle_y, _middle, 16
    addiu   _long, _long, -1
    sra     _long, _long, 4
    subu    _upper_step, _middle_x, _high_x
    subu    _upper_rows, _middle_y, _high_y
    mul     _upper, _high_from, _upper_rows
    sll     _upper_rows, _upper_rows, 2
    mul     _upper_part, _upper_step, _high_gap
    addu    _upper_rows, _upper_rows, _table
.if {is_pic}
    lw      _upper_rows, 0(_upper_rows)
.else
    lw      _upper_rows, %lo({reciprocals})(_upper_rows)
.endif
    subu    _middle_from, _middle_x, _origin
    addu    _upper, _upper, _upper_part
    addiu   _upper, _upper, -1
    negu    _middle_gap, _middle_y
    sra     _upper, _upper, 4
    andi    _middle_gap, _middle_gap, 15
    subu    _lower_step, _low_x, _middle_x
    subu    _lower_rows, _low_y, _middle_y
    mul     _lower, _middle_from, _lower_rows
    sll     _lower_rows, _lower_rows, 2
    mul     _lower_part, _lower_step, _middle_gap
    addu    _lower_rows, _lower_rows, _table
.if {is_pic}
    lw      _lower_rows, 0(_lower_rows)
.else
    lw      _lower_rows, %lo({reciprocals})(_lower_rows)
.endif
    mul     _long_step, _long_step, _long_rows
    addu    _lower, _lower, _lower_part
    addiu   _lower, _lower, -1
    mul     _long, _long, _long_rows
    sra     _lower, _lower, 4
    mul     _upper_step, _upper_step, _upper_rows
    addiu   _span, $sp, .Lspans
    mul     _upper, _upper, _upper_rows
    sll     _side, _side, 1
    mul     _lower_step, _lower_step, _lower_rows
    addu    _straight, _span, _side
    mul     _lower, _lower, _lower_rows
    xori    _side, _side, 2
    addu    _bent, _span, _side
    addiu   _bend, _middle_y, 15
    sra     _bend, _bend, 4
    subu    _bend, _bend, _top
    sll     _bend, _bend, 2
    subu    _bottom, _bottom, _top
    addu    _bend, _bend, _bent
    addiu   _last_row, _bottom, -1
    sll     _bottom, _bottom, 2
    addu    _spare, _span, _bottom
    li      _test, -1
    sw      _test, 0(_spare)
    beq     _bent, _bend, $Lbend
     addu   _bottom, _bottom, _bent
$Ltrace_upper:
    srl     _spare, _long, 24
    sh      _spare, 0(_straight)
    srl     _spare, _upper, 24
    sh      _spare, 0(_bent)
    addiu   _bent, _bent, 4
    addiu   _straight, _straight, 4
    addu    _long, _long, _long_step
    bne     _bent, _bend, $Ltrace_upper
     addu   _upper, _upper, _upper_step
$Lbend:
    beq     _bent, _bottom, $Ltraced
     xori   _shift, _shift, 31
$Ltrace_lower:
    srl     _spare, _long, 24
    sh      _spare, 0(_straight)
    srl     _spare, _lower, 24
    sh      _spare, 0(_bent)
    addiu   _bent, _bent, 4
    addiu   _straight, _straight, 4
    addu    _long, _long, _long_step
    bne     _bent, _bottom, $Ltrace_lower
     addu   _lower, _lower, _lower_step
$Ltraced:

# The sides become weights, and those give the planes of depth and light.
    mul     _p, _p, _inverse
    li      _half, 1
    mul     _q, _q, _inverse
    sllv    _half, _half, _shift
    mul     _r, _r, _inverse
    srl     _half, _half, 1
    mul     _s, _s, _inverse
    addu    _p, _p, _half
    srav    _p, _p, _shift
    addu    _q, _q, _half
    srav    _q, _q, _shift
    addu    _r, _r, _half
    lw      _pixel, .Lpitch($sp)
    srav    _r, _r, _shift
    lw      _depth, .Ldepth_pitch($sp)
    addu    _s, _s, _half
    srav    _s, _s, _shift
    mul     _pixel, _pixel, _top
    lh      _a_x, {x}(_a)
    mul     _depth, _depth, _top
    lh      _a_y, {y}(_a)
    sll     _x_offset, _left, 4
    subu    _x_offset, _x_offset, _a_x
    sll     _y_offset, _top, 4
    subu    _y_offset, _y_offset, _a_y
    lw      _spare, {pixels}(_brush)
    lw      _tag, {tag}(_brush)
    lhu     _z, {depth}(_a)
    lw      _test, {depths}(_brush)
    lhu     _z_to_b, {depth}(_b)
    addu    _pixel, _pixel, _spare
    sll     _right, _left, 1
    lhu     _z_to_c, {depth}(_c)
    movn    _left, _right, _tag
    subu    _z_to_b, _z_to_b, _z
    addu    _pixel, _pixel, _left
    subu    _z_to_c, _z_to_c, _z
    mul     _z_across, _z_to_b, _p
    addu    _depth, _depth, _test
    mul     _z_part, _z_to_c, _q
    addu    _depth, _depth, _right
    pref    0, 0(_pixel)
    mul     _z_down, _z_to_b, _r
    lhu     _l, {shade}(_a)
    mul     _z_rest, _z_to_c, _s
    lhu     _l_to_b, {shade}(_b)
    addu    _z_across, _z_across, _z_part
    lhu     _l_to_c, {shade}(_c)
    addu    _z_down, _z_down, _z_rest
    subu    _l_to_b, _l_to_b, _l
    mul     _l_across, _l_to_b, _p
    subu    _l_to_c, _l_to_c, _l
    mul     _l_part, _l_to_c, _q
    addiu   _l, _l, -256
    mul     _l_down, _l_to_b, _r
    sll     _z, _z, 16
    mul     _l_rest, _l_to_c, _s
    addu    _l_across, _l_across, _l_part
    mul     _z_part, _z_across, _x_offset
    sll     _z_across, _z_across, 4
    addu    _l_down, _l_down, _l_rest
    mul     _z_rest, _z_down, _y_offset
    sll     _z_down, _z_down, 4
    lw      _spare, .Lpitch($sp)
    addu    _z, _z, _z_part
    addu    _z, _z, _z_rest
    lw      _texels, {texels}(_brush)
    mul     _last_row, _last_row, _spare
    sll     _l, _l, 16
    mul     _l_part, _l_across, _x_offset
    sll     _l_across, _l_across, 4
    addu    _last_row, _last_row, _pixel
    pref    0, 0(_last_row)
    mul     _l_rest, _l_down, _y_offset
    sll     _l_down, _l_down, 4
    addu    _l, _l, _l_part
    beqz    _texels, $Lplain
     addu   _l, _l, _l_rest
    lw      _u, {texcoord}(_a)
    lw      _u_to_b, {texcoord}(_b)
    lw      _u_to_c, {texcoord}(_c)
    lw      _v, {texcoord} + 4(_a)
    lw      _v_to_b, {texcoord} + 4(_b)
    subu    _u_to_b, _u_to_b, _u
    subu    _u_to_c, _u_to_c, _u
    mul     _u_across, _u_to_b, _p
    lw      _v_to_c, {texcoord} + 4(_c)
    mul     _u_part, _u_to_c, _q
    subu    _v_to_b, _v_to_b, _v
    mul     _u_down, _u_to_b, _r
    subu    _v_to_c, _v_to_c, _v
    mul     _u_rest, _u_to_c, _s
    addu    _u_across, _u_across, _u_part
    mul     _v_across, _v_to_b, _p
    sll     _u, _u, 16
    addu    _u_down, _u_down, _u_rest
    mul     _v_part, _v_to_c, _q
    sll     _v, _v, 16
    mul     _v_down, _v_to_b, _r
    mul     _v_rest, _v_to_c, _s
    addu    _v_across, _v_across, _v_part
    mul     _u_part, _u_across, _x_offset
    sll     _u_across, _u_across, 4
    addu    _v_down, _v_down, _v_rest
    mul     _u_rest, _u_down, _y_offset
    sll     _u_down, _u_down, 4
    addu    _u, _u, _u_part
    mul     _v_part, _v_across, _x_offset
    addu    _u, _u, _u_rest
    mul     _v_rest, _v_down, _y_offset
    sll     _v_across, _v_across, 4
    sll     _v_down, _v_down, 4
    addu    _v, _v, _v_part
    addu    _v, _v, _v_rest
$Ltextured:
    bnez    _tag, $Ltextured_and_tagged
     nop
    paint_spans 1, 0
$Ltextured_and_tagged:
    paint_spans 1, 1
$Lplain:
    bnez    _tag, $Lplain_and_tagged
     nop
    paint_spans 0, 0
$Lplain_and_tagged:
    paint_spans 0, 1

$Lrefuse_triangle:
    addiu   _triangle, _triangle, -8
$Lleave_triangles:
    move    _result, _triangle
    lw      $16, 0($sp)
    lw      $17, 4($sp)
    lw      $18, 8($sp)
    lw      $19, 12($sp)
    lw      $20, 16($sp)
    lw      $21, 20($sp)
    lw      $22, 24($sp)
    lw      $23, 28($sp)
    lw      $30, 32($sp)
    lw      $28, 36($sp)
    lw      $31, 40($sp)
    jr      $ra
     addiu  $sp, $sp, .Lframe
