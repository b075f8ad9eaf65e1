# One loop for each rule of the cycle model. Each runs 4,096 turns, as a frame of its own.
# The comment after a loop's name gives the cycles of a turn, worked out from docs/internals/cycle-model.md.
# The check `cycles` reads them. Three are the loop's own: count, branch and delay slot.
        .set noreorder
        .macro turns address
        move $16, \address
        li $17, 4096
        .balign 32
1:
        .endm
        .macro again step=0
        addiu $17, $17, -1
        bnez $17, 1b
        addiu $16, $16, \step
        addiu $0, $0, 0x5042
        .endm

        .globl __start
__start:
        la $18, memory
        li $4, 0                # The display: mmap(0, 1 MiB, read and write, shared and anonymous).
        li $5, 0x100000
        li $6, 3
        li $7, 0x801
        addiu $sp, $sp, -32
        li $8, -1
        sw $8, 16($sp)
        sw $0, 20($sp)
        li $2, 4090
        syscall
        move $19, $2
        addiu $0, $0, 0x5042

used_at_once: # 8
        turns $18
        lw $8, 0($16)
        addu $9, $8, $8
        again
used_later: # 8
        turns $18
        lw $8, 0($16)
        nop
        nop
        nop
        addu $9, $8, $8
        again
unaligned: # 8
        turns $18
        lwr $8, 1($16)
        lwl $8, 4($16)
        again
multiplies: # 8
        turns $18
        mul $8, $17, $17
        mul $9, $17, $17
        mul $10, $17, $17
        again
divides: # 25
        turns $18
        divu $0, $17, $17
        mflo $8
        again
mispredicted: # 17
        turns $18
        bal 2f                  # The one return goes to two places in turn.
        nop
        bal 2f
        nop
        again
        b read_lines
        nop
2:      jr $31
        nop
read_lines: # 76
        turns $18
        lw $8, 0($16)
        again 32
prefetched: # 85
        lui $8, 4
        addu $18, $18, $8
        turns $18
        pref 0, 32($16)
        .rept 80
        nop
        .endr
        lw $8, 0($16)
        again 32
written_lines: # 124.5
        lui $8, 2
        subu $18, $18, $8
        turns $18
        sw $0, 0($16)           # 72 + 60, but the first 512 lines replace clean ones.
        again 32
display_in_order: # 7.5
        turns $19
        sw $0, 0($16)
        again 4
display_scattered: # 18
        turns $19
        sw $0, 0($16)
        again 8
display_read: # 34
        turns $19
        lw $8, 0($16)
        again 4
small_tlb: # 23
        turns $18
        .irp offset, -0x4000, -0x1fe0, 0x40, 0x2060, 0x4080
        lw $8, \offset($16)
        .endr
        again

        li $4, 0
        li $2, 4246             # exit_group
        syscall

        .bss
        .balign 0x8000
memory: .space 0x80000
