# Spans of texels along a line, for little-endian MIPS32r1, with one loop for each ink.
#
# A load or a product is ready after three more instructions. So a pixel's load comes first, and the
# next pixel's address is worked out while it waits. That address is never read past a span's end.
#
#   $4, $5    this span, and the last    $6        the next texel's address
#   $7        the target                 $2, $3    this pair of pixels, and the span's last pair
#   $8, $9    u and v                    $10, $11  their steps
#   $12, $13  their shifts               $14, $15  the texels, and their pitch
#   $24       the transparent index      $16, $17  the TRN and the blend table
#   $25       the texel                  $18, $19  the ink's work
#   $1        the next texel's row. The instruction after a branch, indented, runs either way.

.set push
.set noreorder
.set nomacro
.set noat

.macro affine_pixel trn, blend, offset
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
    beq     $25, $24, 9f
     addu   $6, $6, $14
    .if \trn || \blend
    sb      $18, \offset($2)
    .else
    sb      $25, \offset($2)
    .endif
9:  addu    $6, $6, $1
.endm

.macro affine_loop trn, blend
1:  lw      $9, 12($4)
    lw      $8, 8($4)
    lw      $2, 0($4)
    lw      $3, 4($4)
    srlv    $1, $9, $13
    mul     $1, $1, $15
    srlv    $6, $8, $12
    addu    $6, $6, $14
    addu    $2, $2, $7
    andi    $25, $3, 1
    addu    $3, $3, $2
    addiu   $3, $3, -2
    subu    $2, $2, $25
    bnez    $25, 3f             # An odd span starts in the middle of a pair.
     addu   $6, $6, $1
2:  affine_pixel \trn, \blend, 0
3:  affine_pixel \trn, \blend, 1
    bne     $2, $3, 2b
     addiu  $2, $2, 2
    bne     $4, $5, 1b
     addiu  $4, $4, 16
.endm

.section .text.pocketblit_affine_spans, "ax", @progbits
.p2align 2
.globl pocketblit_affine_spans
.hidden pocketblit_affine_spans
.type pocketblit_affine_spans, @function
pocketblit_affine_spans:
    addiu   $sp, $sp, -16
    sw      $16, 0($sp)
    sw      $17, 4($sp)
    sw      $18, 8($sp)
    sw      $19, 12($sp)
    lw      $17, 32($6)
    lw      $16, 28($6)
    lw      $10, 0($6)
    lw      $11, 4($6)
    lw      $12, 8($6)
    lw      $13, 12($6)
    lw      $14, 16($6)
    lw      $15, 20($6)
    bnez    $17, 5f
     lw     $24, 24($6)
    bnez    $16, 4f
     nop
    affine_loop 0, 0
7:  lw      $16, 0($sp)
    lw      $17, 4($sp)
    lw      $18, 8($sp)
    lw      $19, 12($sp)
    jr      $31
     addiu  $sp, $sp, 16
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
