# The loops that benches/calibrate.rs times. Each takes (memory, turns, stride, mask), and has three
# instructions of its own in a turn. They measure the CPU itself, so they have no portable twins.
        .set push
        .set noreorder
        .section .text.calibration, "ax"

        .macro routine name
        .globl calibrate_\name
        .type calibrate_\name, @function
calibrate_\name:
        .endm

        .macro again slot:vararg
        addiu $5, $5, -1
        bnez $5, 1b
        \slot
        jr $31
        nop
        .endm

# 64 instructions that never wait.
        routine plain
1:      .rept 61
        addu $8, $8, $5
        .endr
        again nop

# 16 loads, each used at once.
        routine used_loads
1:      .rept 16
        lw $8, 0($4)
        addu $9, $8, $8
        .endr
        again nop

# 32 multiplies of operands that do not fit 16 bits.
        routine multiplies
        lui $8, 0x1234
1:      .rept 32
        mult $8, $8
        .endr
        again nop

# 4 divides of a large number by a small one, each awaited.
        routine divides
        lui $8, 0x7654
        li $9, 321
1:      .rept 4
        divu $0, $8, $9
        mflo $10
        .endr
        again nop

# 3 instructions, with a jump that goes to two places in turn.
        routine mispredicts
        lui $8, %hi(2f)
        addiu $8, $8, %lo(2f)
        lui $9, %hi(3f)
        addiu $9, $9, %lo(3f)
        xor $9, $9, $8
1:      xor $8, $8, $9
        jr $8
        nop
2:      again nop
3:      again nop

# 3 instructions, with one access. Its offset grows by `stride`, and keeps only the bits of `mask`.
        .macro walk name, access
        routine \name
        move $8, $0
1:      addu $9, $4, $8
        \access $10, 0($9)
        addu $8, $8, $6
        again and $8, $8, $7
        .endm
        walk loads, lw
        walk stores, sw

# 10 instructions that fill 32 bytes, word by word.
        routine filled_lines
        move $8, $0
1:      addu $9, $4, $8
        .irp offset, 0, 4, 8, 12, 16, 20, 24, 28
        sw $0, \offset($9)
        .endr
        addu $8, $8, $6
        again and $8, $8, $7

        .set pop
