# A row of the result at a time.

.set _a_weight, $2
.set _b_weight, $3
.set _out, $4
.set _a, $5
.set _b, $6
.set _weights, $7
.set _stop, $8
.set _y, $9; .set _part3, $9
.set _x, $10; .set _sum3, $10
.set _sum1, $11; .set _part0, $11; .set _part2, $11
.set _sum2, $12; .set _sum0, $12; .set _part1, $12

    lw      _a_weight, 0(_weights)
    lw      _b_weight, 4(_weights)
    addiu   _stop, _out, 48
$Lblend_row:
    lw      _x, 0(_a)
    lw      _y, 0(_b)
    mult    _x, _a_weight
    lw      _x, 4(_a)
    mfhi    _sum0
    mult    _y, _b_weight
    lw      _y, 4(_b)
    mfhi    _part0
    mult    _x, _a_weight
    lw      _x, 8(_a)
    addu    _sum0, _sum0, _part0
    mfhi    _sum1
    mult    _y, _b_weight
    lw      _y, 8(_b)
    sll     _sum0, _sum0, 4
    sw      _sum0, 0(_out)
    mfhi    _part1
    mult    _x, _a_weight
    lw      _x, 12(_a)
    addu    _sum1, _sum1, _part1
    mfhi    _sum2
    mult    _y, _b_weight
    lw      _y, 12(_b)
    sll     _sum1, _sum1, 4
    sw      _sum1, 4(_out)
    mfhi    _part2
    mult    _x, _a_weight
    addiu   _a, _a, 16
    addiu   _b, _b, 16
    addu    _sum2, _sum2, _part2
    mfhi    _sum3
    mult    _y, _b_weight
    sll     _sum2, _sum2, 4
    sw      _sum2, 8(_out)
    addiu   _out, _out, 16
    mfhi    _part3
    addu    _sum3, _sum3, _part3
    sll     _sum3, _sum3, 4
    bne     _out, _stop, $Lblend_row
     sw     _sum3, -4(_out)
    jr      $ra
     nop
