# Adds one voice to the sums. A load or a product is three cycles late, so each turn of the loop
# reads one frame while it adds the one before. The body is laid down three times: to read only,
# to do both, and to add only. So nothing is read past the last frame.
.set push
.set noreorder
.set noat

.macro if_mixing condition, instruction:vararg
    .if \condition
        \instruction
    .endif
.endm

.macro mix_scaled adds, product, gain, slope
    .if \adds && {RAMP}
        addu    \gain, \gain, \slope
        sra     \product, \gain, {RAMP_BITS}
        mul     \product, \product, {value}
    .elseif \adds
        mul     \product, \gain, {value}
    .endif
.endm

.macro mix_turn reads, adds, branch:vararg
    if_mixing (\reads&{WIDE}),      lwr     {b}, 0({from})
    if_mixing (\reads&~{WIDE}),     lb      {a}, 0({from})
    mix_scaled \adds, {x}, {left_gain}, {left_slope}
    if_mixing \adds,                lw      {left}, 0({sum})
    mix_scaled \adds, {y}, {right_gain}, {right_slope}
    if_mixing (\reads&{WIDE}),      lwl     {b}, 3({from})
    if_mixing (\reads&~{WIDE}),     lb      {b}, 1({from})
    if_mixing \adds,                lw      {right}, 4({sum})
    .if \reads
        andi    {fraction}, {position}, 0xFFFF
        addu    {position}, {position}, {step}
        .if {WIDE}
            sll     {a}, {b}, 16
            sra     {value}, {a}, 18
            sra     {b}, {b}, 18
            subu    {b}, {b}, {value}
        .else
            subu    {b}, {b}, {a}
            sll     {value}, {a}, 6
        .endif
        mul     {b}, {b}, {fraction}
        srl     {from}, {position}, 16
        if_mixing {WIDE}, sll {from}, {from}, 1
        addu    {from}, {from}, {first}
    .endif
    .if \adds
        addu    {left}, {left}, {x}
        addu    {right}, {right}, {y}
        sw      {left}, 0({sum})
        sw      {right}, 4({sum})
        addiu   {sum}, {sum}, 8
    .endif
    .if \reads
        sra     {b}, {b}, 10 + 6 * {WIDE}
        \branch
         addu   {value}, {value}, {b}
    .endif
.endm

    move    {from}, {first}
    mix_turn 1, 0, beq {sum}, {last}, 3f
2:
    mix_turn 1, 1, bne {sum}, {last}, 2b
3:
    mix_turn 0, 1, nop

.purgem mix_turn
.purgem mix_scaled
.purgem if_mixing
.set pop
