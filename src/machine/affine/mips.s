# Spans of texels along a line, for little-endian MIPS32r1, with one loop for each ink.
#
# A load or a product is ready after three more instructions. So a pixel's load comes first, and the
# next pixel's address is worked out while it waits. That address is never read past a span's end.
#
#   $4, $5    this span, and the last    $6        the next texel's address
#   $7        the target's row           $2, $3    this pair of pixels, and the span's last pair
#   $8, $9    u and v                    $10, $11  their steps
#   $12, $13  their shifts               $14, $15  the texels, and their pitch
#   $24       the transparent index      $16, $17  the TRN and the blend table
#   $25       the texel                  $18, $19  the ink's work
#   $20, $21  u and v at column 0        $22, $23, $30  what a row adds to those, and to $7
#   $1        the next texel's row. The instruction after a branch, indented, runs either way.

.set push
.set noreorder
.set nomacro
.set noat

.macro affine_pixel trn, blend, keyed, offset
    lbu     $25, 0($6)
    .if \blend
    lbu     $19, \offset($2)
    .endif
    addu    $9, $9, $11
    srlv    $1, $9, $13
    mul     $1, $1, $15
    .if \trn
    addu    $18, $16, $25
    lbu     $18, 0($18)
    .endif
    .if \blend
    sll     $19, $19, 8
    addu    $19, $19, $17
    .endif
    .if \blend && !\trn
    addu    $19, $19, $25
    lbu     $18, 0($19)
    .endif
    addu    $8, $8, $10
    .if \blend && \trn
    addu    $19, $19, $18
    lbu     $18, 0($19)
    .endif
    srlv    $6, $8, $12
    .if \keyed
    beq     $25, $24, 9f
    .endif
     addu   $6, $6, $14
    .if \trn || \blend
    sb      $18, \offset($2)
    .else
    sb      $25, \offset($2)
    .endif
9:  addu    $6, $6, $1
.endm

.macro affine_loop trn, blend, keyed=1
1:  lw      $2, 0($4)
    lw      $3, 4($4)
    addu    $20, $20, $22
    addu    $21, $21, $23
    mul     $9, $2, $11
    slt     $25, $2, $3
    mul     $8, $2, $10
    beqz    $25, 10f
     addu   $7, $7, $30
    addu    $9, $9, $21
    srlv    $1, $9, $13
    mul     $1, $1, $15
    addu    $8, $8, $20
    srlv    $6, $8, $12
    addu    $6, $6, $14
    subu    $25, $3, $2
    andi    $25, $25, 1
    addu    $2, $2, $7
    subu    $2, $2, $25
    addu    $3, $3, $7
    addiu   $3, $3, -2
    xor     $19, $4, $5         # Fetches the pixels below both ends, unless this is the last row.
    movn    $19, $30, $19
    addu    $18, $2, $19
    pref    0, 1($18)
    addu    $18, $3, $19
    pref    0, 1($18)
    bnez    $25, 3f             # An odd span starts in the middle of a pair.
     addu   $6, $6, $1
2:  affine_pixel \trn, \blend, \keyed, 0
3:  affine_pixel \trn, \blend, \keyed, 1
    bne     $2, $3, 2b
     addiu  $2, $2, 2
10: bne     $4, $5, 1b
     addiu  $4, $4, 8
.endm

.macro affine_saved_registers move
    .set affine_slot, 0
    .irp register, $16, $17, $18, $19, $20, $21, $22, $23, $30
        \move \register, affine_slot($sp)
        .set affine_slot, affine_slot + 4
    .endr
.endm

.section .text.pocketblit_affine_spans, "ax", @progbits
.p2align 2
.globl pocketblit_affine_spans
.hidden pocketblit_affine_spans
.type pocketblit_affine_spans, @function
pocketblit_affine_spans:
    addiu   $sp, $sp, -40
    affine_saved_registers sw
    lw      $20, 0($6)
    lw      $21, 4($6)
    lw      $22, 16($6)
    lw      $23, 20($6)
    lw      $30, 32($6)
    lw      $24, 44($6)
    lw      $16, 48($6)
    lw      $17, 52($6)
    lw      $10, 8($6)
    lw      $11, 12($6)
    lw      $12, 24($6)
    lw      $13, 28($6)
    lw      $14, 36($6)
    lw      $15, 40($6)
    subu    $20, $20, $22       # Each row starts by moving down.
    subu    $21, $21, $23
    bnez    $17, 5f
     subu   $7, $7, $30
    bnez    $16, 4f
     sltiu  $25, $24, 256
    beqz    $25, 8f
     nop
    affine_loop 0, 0
7:  affine_saved_registers lw
    jr      $31
     addiu  $sp, $sp, 40
8:  affine_loop 0, 0, 0
    b       7b
     nop
4:  affine_loop 1, 0
    b       7b
     nop
5:  bnez    $16, 6f
     nop
    affine_loop 0, 1
    b       7b
     nop
6:  affine_loop 1, 1
    b       7b
     nop
.size pocketblit_affine_spans, . - pocketblit_affine_spans
.text

.set pop
