# The multiplier sets the pace. Shading and the tests against the planes run beside the division.

.set _right, $1
.set _all, $2
.set _m00, $3
.set _lens, $4
.set _position, $5
.set _normal, $6
.set _corner, $7
.set _m01, $8
.set _m02, $9
.set _m10, $10
.set _m11, $11
.set _m12, $12
.set _m20, $13
.set _m21, $14
.set _m22, $15
.set _down, $16; .set _low2, $16
.set _zeros, $17
.set _depth, $18; .set _top, $18
.set _outside, $19
.set _z, $20; .set _low1, $20
.set _y, $21; .set _w, $21
.set _factor, $22; .set _test, $22; .set _line, $22
.set _far, $23; .set _lit, $23
.set _constant, $24; .set _stop, $24
.set _ahead, $25; .set _limit, $25
.set _x, $28; .set _room, $28
.set _low0, $30; .set _a, $30
.set _b, $31

    addiu   $sp, $sp, -48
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
    lw      _m00, {matrix} + 0(_lens)
    lw      _m01, {matrix} + 4(_lens)
    lw      _m02, {matrix} + 8(_lens)
    lw      _m10, {matrix} + 16(_lens)
    lw      _m11, {matrix} + 20(_lens)
    lw      _m12, {matrix} + 24(_lens)
    lw      _m20, {matrix} + 32(_lens)
    lw      _m21, {matrix} + 36(_lens)
    lw      _m22, {matrix} + 40(_lens)
    li      _all, 1
$Lplace_next:
    lw      _x, 0(_position)
    lw      _y, 4(_position)
    lw      _z, 8(_position)
    lw      _constant, {constant_w}(_lens)
    mult    _m20, _x
    lw      _limit, 68($sp)
    madd    _m21, _y
    madd    _m22, _z
    sltu    _ahead, _corner, _limit
    sll     _ahead, _ahead, 6
    addu    _line, _position, _ahead
    pref    0, 0(_line)
    mflo    _low2
    mfhi    _far
    mult    _m00, _x
    madd    _m01, _y
    srl     _low2, _low2, 24
    madd    _m02, _z
    sll     _far, _far, 8
    or      _far, _far, _low2
    lw      _low2, {matrix} + 44(_lens)
    mflo    _low0
    mfhi    _right
    mult    _m10, _x
    addu    _far, _far, _low2
    madd    _m11, _y
    move    _w, _far
    movn    _w, _constant, _constant
    madd    _m12, _z
    clz     _zeros, _w
    sllv    _top, _w, _zeros
    srl     _top, _top, 16
    ori     _top, _top, 0x8000
    mflo    _low1
    mfhi    _down
    lui     _factor, {numerator} >> 16
    divu    $0, _factor, _top
    srl     _low0, _low0, 24
    lw      _depth, {near}(_lens)
    sll     _right, _right, 8
    lw      _room, {far}(_lens)
    or      _right, _right, _low0
    slt     _outside, _far, _depth
    lw      _low0, {matrix} + 12(_lens)
    slt     _test, _room, _far
    srl     _low1, _low1, 24
    sll     _down, _down, 8
    or      _down, _down, _low1
    addiu   _zeros, _zeros, -1
    addu    _right, _right, _low0
    subu    _room, _room, _far
    movn    _depth, _room, _constant
    lw      _room, {depth_shift}(_lens)
    lw      _low1, {matrix} + 28(_lens)
    or      _outside, _outside, _test
    addu    _test, _right, _w
    movz    _room, _zeros, _constant
    sllv    _depth, _depth, _room
    sll     _room, _w, 1
    sltu    _test, _room, _test
    addu    _down, _down, _low1
    or      _outside, _outside, _test
    addu    _test, _down, _w
    sltu    _test, _room, _test
    or      _outside, _outside, _test
    addu    _line, _corner, _ahead
    pref    0, 0(_line)
    lh      _x, 0(_normal)
    lw      _a, {towards}(_lens)
    lh      _y, 2(_normal)
    lw      _b, {towards} + 4(_lens)
    mflo    _factor
    mul     _lit, _x, _a
    lh      _z, 4(_normal)
    lw      _a, {towards} + 8(_lens)
    mul     _y, _y, _b
    sllv    _right, _right, _zeros
    sllv    _down, _down, _zeros
    mul     _z, _z, _a
    lw      _room, {depth_factor}(_lens)
    mult    _right, _factor
    movn    _all, $0, _outside
    addu    _lit, _lit, _y
    addu    _lit, _lit, _z
    mfhi    _right
    mult    _down, _factor
    movn    _factor, _room, _constant
    sll     _factor, _factor, 2
    lw      _a, {darkest}(_lens)
    mfhi    _down
    mult    _depth, _factor
    sra     _lit, _lit, 14
    sra     _test, _lit, 31
    movn    _lit, $0, _test
    subu    _lit, _a, _lit
    mfhi    _depth
    sra     _test, _lit, 31
    movn    _lit, $0, _test
    addiu   _right, _right, {middle}
    negu    _outside, _outside
    lw      _stop, 64($sp)
    addiu   _lit, _lit, 128
    or      _right, _right, _outside
    addiu   _down, _down, {middle}
    sh      _lit, {shade}(_corner)
    addu    _line, _normal, _ahead
    pref    0, 0(_line)
    sh      _right, {x}(_corner)
    sh      _down, {y}(_corner)
    addiu   _depth, _depth, {farthest}
    addiu   _position, _position, 12
    addiu   _normal, _normal, 6
    addiu   _corner, _corner, 16
    bne     _corner, _stop, $Lplace_next
     sh     _depth, {depth} - 16(_corner)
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
     addiu  $sp, $sp, 48
