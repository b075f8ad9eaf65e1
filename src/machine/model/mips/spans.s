# The span loop, once for each kind of material and of target. triangles.s names the registers.
#
# Depth, light, U and V, and both pointers, stay at the `_column` where the last span ended, and
# move from there to the next. A span that starts at -1 ends the list.
.macro paint_spans textured, tagged
    lh      _t2, 0(_span)
    lhu     _stop, 2(_span)
    lw      _trns, {trns}(_brush)
    lw      _levels, {levels}(_brush)
.if \textured
    lw      _u_shift, {u_shift}(_brush)
    lw      _v_shift, {v_shift}(_brush)
    lw      _width_bits, {width_bits}(_brush)
.else
    lbu     _u, {color}(_brush)
    addiu   _texels, _brush, {color}
.endif
    b       7f
     move   _column, $0

    # Across to the span, which is `_t3` columns on.
1:  mul     _t0, _z_across, _t3
    move    _column, _stop
    mul     _t1, _l_across, _t3
    subu    _stop, _stop, _t2
.if \textured
    mul     _t2, _u_across, _t3
    addu    _z, _z, _t0
    mul     _t0, _v_across, _t3
    addu    _l, _l, _t1
.endif
.if \tagged
    sll     _t3, _t3, 1
    sll     _stop, _stop, 1
    addu    _pixel, _pixel, _t3
.else
    addu    _pixel, _pixel, _t3
    sll     _t3, _t3, 1
.endif
    addu    _depth, _depth, _t3
    addu    _stop, _stop, _pixel

.if \textured
    addu    _u, _u, _t2
    addu    _v, _v, _t0
2:  lhu     _t2, 0(_depth)
    srlv    _t0, _v, _v_shift
    srlv    _t1, _u, _u_shift
    sllv    _t0, _t0, _width_bits
    or      _t0, _t0, _t1
    srl     _t1, _z, 16
    sltu    _t2, _t2, _t1
    beqz    _t2, 8f
     addu   _t0, _t0, _texels
    lbu     _t0, 0(_t0)
    sh      _t1, 0(_depth)
    srl     _t1, _l, 24
    sltu    _t2, _t1, _levels
    beqz    _t2, 3f
     sll    _t1, _t1, 8
    addu    _t1, _t1, _trns
    addu    _t1, _t1, _t0
    lbu     _t0, 0(_t1)
3:  addu    _z, _z, _z_across
    addu    _l, _l, _l_across
    addu    _u, _u, _u_across
.else
    addu    _z, _z, _t0
    addu    _l, _l, _t1
    addu    _v, _trns, _u
2:  lhu     _t2, 0(_depth)
    srl     _t0, _l, 24
    sltu    _t3, _t0, _levels
    sll     _t0, _t0, 8
    addu    _t0, _t0, _v
    movz    _t0, _texels, _t3
    lbu     _t0, 0(_t0)
    srl     _t1, _z, 16
    sltu    _t2, _t2, _t1
    beqz    _t2, 4f
     addu   _z, _z, _z_across
    sh      _t1, 0(_depth)
.endif
.if \tagged
    or      _t0, _t0, _tag
    sh      _t0, 0(_pixel)
.else
    sb      _t0, 0(_pixel)
.endif
4:  addiu   _pixel, _pixel, 1 + \tagged
    addiu   _depth, _depth, 2
    bne     _pixel, _stop, 2b
.if \textured
     addu   _v, _v, _v_across
.else
     addu   _l, _l, _l_across
.endif

    # One row down.
    lw      _t0, .Lpitch($sp)
6:  lw      _t1, .Ldepth_pitch($sp)
    lh      _t2, 4(_span)
    lhu     _stop, 6(_span)
    addiu   _span, _span, 4
    addu    _z, _z, _z_down
    addu    _l, _l, _l_down
.if \textured
    addu    _u, _u, _u_down
    addu    _v, _v, _v_down
.endif
    addu    _pixel, _pixel, _t0
    addu    _depth, _depth, _t1
7:  sltu    _t0, _t2, _stop
    bnez    _t0, 1b
     subu   _t3, _t2, _column
    bgez    _t2, 6b
     lw     _t0, .Lpitch($sp)
    b       $Lpainted
     nop
.if \textured
    # A hidden pixel.
8:  addu    _z, _z, _z_across
    addu    _l, _l, _l_across
    b       4b
     addu   _u, _u, _u_across
.endif
.endm
