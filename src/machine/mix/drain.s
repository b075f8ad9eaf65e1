# Moves the sums to 16-bit frames and clears them. One test finds whether either side saturates.
.set push
.set noreorder
.set noat
2:
    lw      {left}, 0({sum})
    lw      {right}, 4({sum})
    sw      $0, 0({sum})
    sw      $0, 4({sum})
    sra     {left}, {left}, {SHIFT}
    sra     {right}, {right}, {SHIFT}
    addu    {x}, {left}, {half}
    addu    {y}, {right}, {half}
    or      {x}, {x}, {y}
    srl     {x}, {x}, 16
    bnez    {x}, 4f
     addiu  {sum}, {sum}, 8
3:
    sh      {left}, 0({out})
    sh      {right}, 2({out})
    bne     {sum}, {end}, 2b
     addiu  {out}, {out}, 4
    b       5f
     nop
4:
.irp side, {left}, {right}
    addu    {x}, \side, {half}
    srl     {x}, {x}, 16
    sra     {y}, \side, 31
    xori    {y}, {y}, 0x7FFF
    movn    \side, {y}, {x}
.endr
    b       3b
     nop
5:
.set pop
