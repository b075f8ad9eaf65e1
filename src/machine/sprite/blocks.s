# Fills and copies rectangles on little-endian MIPS32r1. Routines return to $24, and are entered at
# $25. The instruction after a branch, indented, runs either way.

.set push
.set noreorder
.set nomacro
.set noat

.section .text.pocketblit_fill_rows, "ax", @progbits
.balign 4
.globl pocketblit_fill_rows
.hidden pocketblit_fill_rows
.type pocketblit_fill_rows, @function

# Stores the word $15 over $8 rows, $12 apart and from $9 on, of $11 bytes each: at least 4.
pocketblit_fill_rows:
    addiu   $25, $25, 2f - pocketblit_fill_rows
1:  addu    $5, $9, $11
    swr     $15, 0($9)
    swl     $15, -1($5)
    ori     $5, $5, 3
    ori     $3, $9, 3
    addiu   $3, $3, 4
    # The odd words first, then 64 at a time.
    subu    $2, $5, $3
    andi    $2, $2, 255
    subu    $14, $25, $2
    jr      $14
     addu   $3, $3, $2
3:  .set .Lfill_offset, -3 - 256
    .rept 64
        sw      $15, .Lfill_offset($3)
        .set .Lfill_offset, .Lfill_offset + 4
    .endr
2:  bne     $3, $5, 3b
     addiu  $3, $3, 256
    addiu   $8, $8, -1
    bnez    $8, 1b
     addu   $9, $9, $12
    jr      $24
     nop
.size pocketblit_fill_rows, . - pocketblit_fill_rows


.macro each_word words, op, offset, base
    .set .Lword, 0
    .irp value, $2, $3, $6, $7, $8, $13, $14, $15
        .if .Lword < \words
            \op \value, 4 * .Lword + \offset(\base)
        .endif
        .set .Lword, .Lword + 1
    .endr
.endm

.macro copy_loop words, aligned
.Lcopy_\words\()_\aligned:
    each_word \words, lwr, 0, $4
    pref    0, 0($9)
    addu    $9, $9, $16
    each_word \words, lwl, 3, $4
    addu    $4, $4, $11
    .if \aligned
        each_word \words, sw, 0, $5
    .else
        each_word \words, swr, 0, $5
        each_word \words, swl, 3, $5
    .endif
    bne     $5, $10, .Lcopy_\words\()_\aligned
     addu   $5, $5, $12
    jr      $24
     nop
.endm

.section .text.pocketblit_copy_rows, "ax", @progbits
.balign 4
.type pocketblit_copy_rows, @function

# Copies rows from $4, $11 apart, to $5, $12 apart and up to the row at $10. It prefetches from $9
# on, $16 apart. There is a loop for a column of bytes, and two for each number of words up to 8.
pocketblit_copy_rows:
.Lcopy_bytes:
    lbu     $2, 0($4)
    addu    $4, $4, $11
    move    $3, $5
    addu    $5, $5, $12
    bne     $3, $10, .Lcopy_bytes
     sb     $2, 0($3)
    jr      $24
     nop
.irp words, 1, 2, 3, 4, 5, 6, 7, 8
    copy_loop \words, 0
    copy_loop \words, 1
.endr
.size pocketblit_copy_rows, . - pocketblit_copy_rows

.section .data.rel.ro.pocketblit_copy_loops, "aw", @progbits
.balign 4
.globl pocketblit_copy_loops
.hidden pocketblit_copy_loops
pocketblit_copy_loops:
    .word .Lcopy_bytes, .Lcopy_bytes
.irp words, 1, 2, 3, 4, 5, 6, 7, 8
    .word .Lcopy_\words\()_0, .Lcopy_\words\()_1
.endr
.size pocketblit_copy_loops, . - pocketblit_copy_loops

.purgem each_word
.purgem copy_loop
.text
.set pop
