# A row of the result at a time.

.set _low0, $1
.set _stop, $2
.set _sum3, $3
.set _out, $4
.set _first, $5
.set _second, $6
.set _sum0, $8
.set _low1, $9; .set _low3, $9
.set _sum1, $10
.set _a, $11; .set _low2, $11
.set _x, $12; .set _sum2, $12
.set _b, $13
.set _y, $14
.set _c, $15
.set _z, $24
.set _offset, $25

    addiu   _stop, _out, 48
$Lchain_row:
    lw      _a, 0(_second)
    lw      _x, 12(_first)
    lw      _b, 4(_second)
    lw      _y, 28(_first)
    lw      _c, 8(_second)
    lw      _z, 44(_first)
    mult    _a, _x
    lw      _x, 0(_first)
    madd    _b, _y
    lw      _y, 16(_first)
    madd    _c, _z
    lw      _z, 32(_first)
    lw      _offset, 12(_second)
    addiu   _second, _second, 16
    mflo    _low3
    mfhi    _sum3
    mult    _a, _x
    lw      _x, 4(_first)
    madd    _b, _y
    lw      _y, 20(_first)
    madd    _c, _z
    lw      _z, 36(_first)
    srl     _low3, _low3, 24
    sll     _sum3, _sum3, 8
    mflo    _low0
    mfhi    _sum0
    mult    _a, _x
    lw      _x, 8(_first)
    madd    _b, _y
    lw      _y, 24(_first)
    madd    _c, _z
    lw      _z, 40(_first)
    or      _sum3, _sum3, _low3
    srl     _low0, _low0, 24
    mflo    _low1
    mfhi    _sum1
    mult    _a, _x
    sll     _sum0, _sum0, 8
    madd    _b, _y
    srl     _low1, _low1, 24
    madd    _c, _z
    sll     _sum1, _sum1, 8
    addu    _sum3, _sum3, _offset
    or      _sum0, _sum0, _low0
    mflo    _low2
    mfhi    _sum2
    or      _sum1, _sum1, _low1
    sw      _sum3, 12(_out)
    sw      _sum0, 0(_out)
    sw      _sum1, 4(_out)
    srl     _low2, _low2, 24
    sll     _sum2, _sum2, 8
    or      _sum2, _sum2, _low2
    addiu   _out, _out, 16
    bne     _out, _stop, $Lchain_row
     sw     _sum2, -8(_out)
    jr      $ra
     nop
