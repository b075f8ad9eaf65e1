# The base pose has bits to spare, so each product's high word is the result.

.set _y, $1
.set _limit, $2
.set _m00, $3
.set _matrix, $4
.set _from, $5
.set _to, $6
.set _stop, $7
.set _m01, $8
.set _m02, $9
.set _m10, $10
.set _m11, $11
.set _m12, $12
.set _m20, $13
.set _m21, $14
.set _m22, $15
.set _z, $16
.set _ahead, $17
.set _line, $18; .set _sum0, $18
.set _sum1, $19
.set _offset, $24
.set _x, $25; .set _sum2, $25

    addiu   $sp, $sp, -48
    sw      $16, 0($sp)
    sw      $17, 4($sp)
    sw      $18, 8($sp)
    sw      $19, 12($sp)
    lw      _limit, 64($sp)
    lw      _m00, 0(_matrix)
    lw      _m01, 4(_matrix)
    lw      _m02, 8(_matrix)
    lw      _m10, 16(_matrix)
    lw      _m11, 20(_matrix)
    lw      _m12, 24(_matrix)
    lw      _m20, 32(_matrix)
    lw      _m21, 36(_matrix)
    lw      _m22, 40(_matrix)
$Lmove_next:
    lw      _x, 0(_from)
    lw      _y, 4(_from)
    lw      _z, 8(_from)
    sltu    _ahead, _from, _limit
    sll     _x, _x, 8
    mult    _m00, _x
    sll     _y, _y, 8
    madd    _m01, _y
    sll     _z, _z, 8
    madd    _m02, _z
    sll     _ahead, _ahead, 6
    addu    _line, _from, _ahead
    pref    0, 0(_line)
    mfhi    _sum0
    mult    _m10, _x
    lw      _offset, 12(_matrix)
    madd    _m11, _y
    madd    _m12, _z
    addu    _sum0, _sum0, _offset
    lw      _offset, 28(_matrix)
    sw      _sum0, 0(_to)
    mfhi    _sum1
    mult    _m20, _x
    addu    _line, _to, _ahead
    madd    _m21, _y
    addu    _sum1, _sum1, _offset
    madd    _m22, _z
    lw      _offset, 44(_matrix)
    sw      _sum1, 4(_to)
    pref    0, 0(_line)
    mfhi    _sum2
    addiu   _from, _from, 12
    addiu   _to, _to, 12
    addu    _sum2, _sum2, _offset
    bne     _from, _stop, $Lmove_next
     sw     _sum2, -4(_to)
    lw      $16, 0($sp)
    lw      $17, 4($sp)
    lw      $18, 8($sp)
    lw      $19, 12($sp)
    jr      $ra
     addiu  $sp, $sp, 48
