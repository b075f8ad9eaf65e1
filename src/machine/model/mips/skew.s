# Each product is scaled back to a length of 1, by the table of inverse roots.

.set _sum1, $1; .set _term0, $1
.set _limit, $2
.set _m00, $3
.set _matrix, $4; .set _ahead, $4; .set _zeros, $4
.set _from, $5
.set _to, $6
.set _stop, $7
.set _m01, $8
.set _m02, $9
.set _m10, $10
.set _m11, $11
.set _m12, $12
.set _m20, $13
.set _roots, $14
.set _m21, $15
.set _z, $16; .set _last2, $16; .set _root, $16
.set _sum2, $17; .set _x, $17
.set _y, $18; .set _term2, $18
.set _square, $19; .set _term1, $19
.set _line, $20; .set _last1, $20; .set _last0, $20
.set _m22, $24
.set _sum0, $25

    addiu   $sp, $sp, -48
    sw      $16, 0($sp)
    sw      $17, 4($sp)
    sw      $18, 8($sp)
    sw      $19, 12($sp)
    sw      $20, 16($sp)
    lw      _limit, 64($sp)
    lw      _m00, 0(_matrix)
    lw      _m01, 4(_matrix)
    lw      _m02, 8(_matrix)
    lw      _m10, 12(_matrix)
    lw      _m11, 16(_matrix)
    lw      _m12, 20(_matrix)
    lw      _m20, 24(_matrix)
.if {is_pic}
    move    _roots, $31
    bal     1f
     lw     _m21, 28(_matrix)
    .word   {roots} - .
1:  move    _m22, $31
    move    $31, _roots
    lw      _roots, 0(_m22)
    addu    _roots, _roots, _m22
.else
    lui     _roots, %hi({roots})
    lw      _m21, 28(_matrix)
    addiu   _roots, _roots, %lo({roots})
.endif
    lw      _m22, 32(_matrix)
$Lskew_next:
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
    mul     _term1, _m11, _y
    addu    _sum0, _sum0, _last0
    mul     _last1, _m12, _z
    sra     _sum0, _sum0, 15
    mul     _sum2, _m20, _x
    addu    _sum1, _sum1, _term1
    mul     _term2, _m21, _y
    addu    _sum1, _sum1, _last1
    mul     _last2, _m22, _z
    sra     _sum1, _sum1, 15
    mul     _square, _sum0, _sum0
    addu    _sum2, _sum2, _term2
    addu    _sum2, _sum2, _last2
    mul     _y, _sum1, _sum1
    sra     _sum2, _sum2, 15
    mul     _z, _sum2, _sum2
    addu    _line, _to, _ahead
    pref    0, 0(_line)
    addu    _square, _square, _y
    addu    _square, _square, _z
    clz     _zeros, _square
    andi    _zeros, _zeros, 30
    sllv    _root, _square, _zeros
    srl     _root, _root, 24
    sll     _root, _root, 1
    addu    _root, _root, _roots
    lhu     _root, 0(_root)
    srl     _zeros, _zeros, 1
    sllv    _root, _root, _zeros
    sra     _root, _root, 1
    mul     _sum0, _sum0, _root
    addiu   _from, _from, 6
    mul     _sum1, _sum1, _root
    mul     _sum2, _sum2, _root
    sra     _sum0, _sum0, 16
    sra     _sum1, _sum1, 16
    sh      _sum0, 0(_to)
    sh      _sum1, 2(_to)
    sra     _sum2, _sum2, 16
    addiu   _to, _to, 6
    bne     _from, _stop, $Lskew_next
     sh     _sum2, -2(_to)
    lw      $16, 0($sp)
    lw      $17, 4($sp)
    lw      $18, 8($sp)
    lw      $19, 12($sp)
    lw      $20, 16($sp)
    jr      $ra
     addiu  $sp, $sp, 48
