# The matrix is cut to 14 bits after the point, so that the sums fit a word.

.set _z, $1; .set _last2, $1
.set _m00, $2
.set _m01, $3
.set _matrix, $4; .set _sum1, $4; .set _term0, $4
.set _from, $5
.set _to, $6
.set _stop, $7
.set _m02, $8
.set _m10, $9
.set _m11, $10
.set _m12, $11
.set _m20, $12
.set _m21, $13
.set _limit, $14
.set _m22, $15
.set _y, $16; .set _term2, $16
.set _x, $17; .set _sum2, $17
.set _last0, $18; .set _last1, $18
.set _term1, $19; .set _ahead, $19
.set _sum0, $24
.set _line, $25

    addiu   $sp, $sp, -48
    sw      $16, 0($sp)
    sw      $17, 4($sp)
    sw      $18, 8($sp)
    sw      $19, 12($sp)
    lw      _m00, 0(_matrix)
    lw      _m01, 4(_matrix)
    lw      _m02, 8(_matrix)
    lw      _m10, 16(_matrix)
    lw      _m11, 20(_matrix)
    lw      _m12, 24(_matrix)
    lw      _m20, 32(_matrix)
    lw      _m21, 36(_matrix)
    lw      _limit, 64($sp)
    lw      _m22, 40(_matrix)
    sra     _m00, _m00, 10
    sra     _m01, _m01, 10
    sra     _m02, _m02, 10
    sra     _m10, _m10, 10
    sra     _m11, _m11, 10
    sra     _m12, _m12, 10
    sra     _m20, _m20, 10
    sra     _m21, _m21, 10
    sra     _m22, _m22, 10
$Lturn_next:
    lh      _x, 0(_from)
    lh      _y, 2(_from)
    lh      _z, 4(_from)
    sltu    _ahead, _from, _limit
    mul     _sum0, _m00, _x
    sll     _ahead, _ahead, 6
    mul     _term0, _m01, _y
    addu    _line, _from, _ahead
    pref    0, 0(_line)
    mul     _last0, _m02, _z
    addu    _sum0, _sum0, _term0
    mul     _sum1, _m10, _x
    addu    _line, _to, _ahead
    mul     _term1, _m11, _y
    addu    _sum0, _sum0, _last0
    mul     _last1, _m12, _z
    sra     _sum0, _sum0, 14
    mul     _sum2, _m20, _x
    addu    _sum1, _sum1, _term1
    mul     _term2, _m21, _y
    addu    _sum1, _sum1, _last1
    mul     _last2, _m22, _z
    sra     _sum1, _sum1, 14
    addu    _sum2, _sum2, _term2
    sh      _sum0, 0(_to)
    addu    _sum2, _sum2, _last2
    sh      _sum1, 2(_to)
    sra     _sum2, _sum2, 14
    pref    0, 0(_line)
    addiu   _from, _from, 6
    addiu   _to, _to, 6
    bne     _from, _stop, $Lturn_next
     sh     _sum2, -2(_to)
    lw      $16, 0($sp)
    lw      $17, 4($sp)
    lw      $18, 8($sp)
    lw      $19, 12($sp)
    jr      $ra
     addiu  $sp, $sp, 48
