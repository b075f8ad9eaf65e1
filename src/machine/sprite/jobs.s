# Stores and runs a band's jobs on little-endian MIPS32r1, and has the commonest of them itself:
# frames that have a row table, their outlines, and opaque frames. docs/internals/bands.md lays out
# their entries. The instruction after a branch, indented, runs either way.
#
# The loop saves registers once for all jobs. It keeps the places of the two chains' next entries
# in $22 and $23, the lower first, and the link to the last carried entry in $30. It enters a job
# with these, of which a job in Rust takes the first two:
#
#   source  the entry       stop   the context          step   the band's pitch
#   row     its bottom      last   the band's bottom    spare  1 if the band ends first

.set push
.set noreorder
.set nomacro
.set noat

# The arguments, from the stack pointer.
.set .Lsaved_bytes, 56
.set .Loffset, .Lsaved_bytes + 12
.irp name, context, words, origin, pitch, top, bottom, inks, copy_loops
    .set .Largument_\name, .Loffset
    .set .Loffset, .Loffset + 4
.endr

.macro each_saved op
    .set .Loffset, 16
    .irp register, $16, $17, $18, $19, $20, $21, $22, $23, $30, $31
        \op \register, .Loffset($sp)
        .set .Loffset, .Loffset + 4
    .endr
.endm

# Leaves in `c` how many of the job's rows the band has, in `row` how many are below those, and in
# `last` the row after them. `entry` gets the job's pointer, and `x` its second word.
.macro cut_rows
    lbu     ${b}, 12(${source})
    lw      ${a}, .Largument_top($sp)
    lw      ${entry}, 8(${source})
    movz    ${last}, ${row}, ${spare}
    subu    ${b}, ${row}, ${b}
    slt     ${c}, ${b}, ${a}
    movz    ${a}, ${b}, ${c}
    lw      ${x}, 12(${source})
    subu    ${c}, ${last}, ${a}
    blez    ${c}, .Lnext_job
     subu   ${row}, ${row}, ${last}
.endm

# Follows the row table's entries at `entry` and `c`, into `source` and `last`.
.macro find_rows between:vararg
    lwr     ${second}, 0(${entry})
    lwr     ${control}, 0(${c})
    \between
    lwl     ${second}, 3(${entry})
    lwl     ${control}, 3(${c})
    mul     ${row}, ${last}, ${step}
    subu    ${step}, $0, ${step}
    andi    ${second}, ${second}, 0xFFFF
    addu    ${source}, ${entry}, ${second}
    andi    ${control}, ${control}, 0xFFFF
    addu    ${last}, ${c}, ${control}
.endm

.macro fetch_span cursor
    lb      ${second}, 1(\cursor)
    lb      ${control}, 2(\cursor)
.endm

# `source` is at the end of a span. If `second`, the byte after the next, is a literal's control,
# the row goes on. If not, it is where the next row's first span starts, and `control` is that one's.
.macro whole_spans name, along, back, done=.Lnext_job, uncached=0
.L\name\()_spans:
    beq     ${source}, ${last}, \done
     sll    ${entry}, ${control}, 2
    bltz    ${second}, 1f
     addu   ${entry}, ${entry}, ${table}
    lw      ${a}, 0(${entry})
    addu    ${row}, ${row}, ${step}
    addiu   ${from}, ${source}, 3
    subu    ${source}, ${from}, ${control}
    \along  ${start}, ${row}, ${second}
    \back   ${stop}, ${start}, ${control}
    fetch_span ${source}
    .if \uncached
        # Fetches what the next row has above this span, unless that is before `width`.
        addu    ${b}, ${start}, ${step}
        sltu    ${c}, ${b}, ${width}
        movn    ${b}, ${start}, ${c}
        pref    0, 0(${b})
    .endif
    jr      ${a}
     pref   0, 32(${source})
1:  lb      ${b}, 0(${source})
    sll     ${entry}, ${second}, 2
    addu    ${entry}, ${entry}, ${table}
    lw      ${a}, 0(${entry})
    addiu   ${from}, ${source}, 2
    subu    ${source}, ${from}, ${second}
    \along  ${start}, ${stop}, ${b}
    \back   ${stop}, ${start}, ${second}
    lb      ${second}, 1(${source})
    jr      ${a}
     lb     ${control}, 2(${source})
.endm

# The same, for the `width` columns from column `exit` on. $31 takes the place of `source`, which
# the inks need for the end of what shows. `spare` and `x` are a span's ends in those columns.
.macro cut_spans name, along
1:  lb      ${spare}, 0($31)
    move    ${control}, ${second}
    addiu   ${from}, $31, 2
    b       2f
     addu   ${spare}, ${spare}, ${x}
    move    ${ahead}, $0                        # Entered here, it fetches nothing past the frame.
.L\name\()_spans:
    beq     $31, ${last}, .Lnext_job
     subu   ${spare}, ${second}, ${exit}
    bltz    ${second}, 1b
     addiu  ${from}, $31, 3
    addu    ${row}, ${row}, ${step}
2:  subu    $31, ${from}, ${control}
    subu    ${x}, ${spare}, ${control}
    fetch_span $31
    sra     ${c}, ${spare}, 31
    and     ${c}, ${c}, ${spare}
    subu    ${from}, ${from}, ${c}
    subu    ${spare}, ${spare}, ${c}
    slt     ${c}, ${x}, ${width}
    move    ${b}, ${width}
    movn    ${b}, ${x}, ${c}
    subu    ${c}, ${spare}, ${b}
    bgez    ${c}, .L\name\()_spans
     sll    ${entry}, ${c}, 2
    addu    ${entry}, ${entry}, ${table}
    lw      ${a}, 0(${entry})
    subu    ${source}, ${from}, ${c}
    \along  ${start}, ${row}, ${spare}
    \along  ${stop}, ${row}, ${b}
    addu    ${b}, $31, ${ahead}
    jr      ${a}
     pref   0, 0(${b})
.endm

# Draws whole rows for a canvas, which has done a job's work, and returns to `exit`.
.macro canvas_spans name, uncached
runs_symbol pocketblit_\name\()_spans
    fetch_span ${source}
    addiu   ${resume}, ${resume}, .L\name\()_spans - pocketblit_\name\()_spans
    addiu   ${ahead}, $0, 32
    whole_spans \name, addu, subu, 2f, \uncached
2:  jr      ${exit}
     nop
.size pocketblit_\name\()_spans, . - pocketblit_\name\()_spans
.endm

# Starts a job as the usual one does, for another reader.
.macro other_job name, is_cut
.L\name\()_job:
    .if \is_cut
        lbu     ${exit}, 24(${source})
        lbu     ${width}, 25(${source})
    .endif
    b       .Lblended_job
     addiu  $31, $31, .L\name\()_spans - .Lusual_spans
.endm

# The bits from bit `column` up, for any column. `ahead` is all ones.
.macro bits_from bits, column
    sllv    \bits, ${ahead}, \column
    sltiu   ${c}, \column, 32
    sra     $1, \column, 31
    movz    \bits, $1, ${c}
.endm


.section .text.pocketblit_jobs, "ax", @progbits
.balign 4
    canvas_spans uncached, 1
    canvas_spans cached, 0

runs_symbol pocketblit_mirrored_job
    other_job mirrored, 0
    whole_spans mirrored, subu, addu
    other_job cut_mirrored, 1
    cut_spans cut_mirrored, subu
.size pocketblit_mirrored_job, . - pocketblit_mirrored_job


runs_symbol pocketblit_run_jobs
    addiu   $sp, $sp, -.Lsaved_bytes
    each_saved sw
    sw      $7, .Largument_context($sp)
    move    $22, $4
    move    $23, $5
    b       .Lnext_job
     move   $30, $6
1:  addu    ${source}, ${source}, ${table}
    lhu     ${from}, 4(${source})
    lhu     ${row}, 6(${source})
    lw      ${resume}, 0(${source})
    sh      $22, 0($30)
    # The entry after this one in its chain is fetched, if there is one.
    xori    ${a}, ${from}, 0xFFFF
    sll     ${b}, ${from}, 2
    addu    ${b}, ${b}, ${table}
    movz    ${b}, ${source}, ${a}
    pref    0, 0(${b})
    sltu    ${a}, ${from}, $23
    move    $22, $23
    movn    $22, ${from}, ${a}
    movz    $23, ${from}, ${a}
    sltu    ${spare}, ${last}, ${row}
    addiu   ${a}, ${source}, 4
    movn    $30, ${a}, ${spare}
    jalr    ${resume}
     lw     ${stop}, .Largument_context($sp)
.Lnext_job:
    lw      ${table}, .Largument_words($sp)
    lw      ${last}, .Largument_bottom($sp)
    lw      ${step}, .Largument_pitch($sp)
    bne     $22, $23, 1b
     sll    ${source}, $22, 2
    sh      $22, 0($30)
    each_saved lw
    jr      $31
     addiu  $sp, $sp, .Lsaved_bytes
.size pocketblit_run_jobs, . - pocketblit_run_jobs


runs_symbol pocketblit_sprite_job
# It is entered as much earlier as it has tables.
.Lblended_job:
    lw      ${blends}, 20(${source})
    lw      ${trn}, 16(${source})
.Lplain_job:
    cut_rows
    sll     ${row}, ${row}, 1
    addu    ${entry}, ${entry}, ${row}
    sll     ${c}, ${c}, 1
    addu    ${c}, ${c}, ${entry}
    lbu     ${b}, 13(${source})
    lw      ${a}, .Largument_inks($sp)
    .macro origin_and_column
        lw      ${start}, .Largument_origin($sp)
        sra     ${x}, ${x}, 14
    .endm
    find_rows origin_and_column
    andi    ${b}, ${b}, 63
    addu    ${a}, ${a}, ${b}
    fetch_span ${source}
    lw      ${table}, 0(${a})
    addu    ${row}, ${row}, ${start}
    addu    ${row}, ${row}, ${x}
    addiu   ${resume}, $31, .Lusual_spans - .Lnext_job
    move    $31, ${source}
    jr      ${resume}
     addiu  ${ahead}, $0, 32
.size pocketblit_sprite_job, . - pocketblit_sprite_job

runs_symbol pocketblit_whole_spans
    whole_spans usual, addu, subu
.size pocketblit_whole_spans, . - pocketblit_whole_spans

runs_symbol pocketblit_cut_spans
    addiu   $31, $31, -4                        # The job of a frame near the end of a page.
    other_job cut, 1
    cut_spans cut, addu
.size pocketblit_cut_spans, . - pocketblit_cut_spans


# Copies an opaque frame in strips, with the loops of `blocks.s`, whose registers are numbered.
# `start` and `from` are a strip's first row on the band and in the frame, and `entry` counts the
# columns that are left.
runs_symbol pocketblit_opaque_job
.Lopaque_job:
    lbu     ${width}, 13(${source})
    b       1f
     nop
.Lcut_opaque_job:
    lbu     ${width}, 24(${source})
1:  cut_rows
    addiu   ${width}, ${width}, 1
    mul     ${row}, ${row}, ${width}
    lw      ${b}, .Largument_origin($sp)
    mul     ${start}, ${last}, ${step}
    srl     ${x}, ${x}, 16
    mul     ${last}, ${a}, ${step}
    addu    ${from}, ${entry}, ${row}
    lbu     ${entry}, 13(${source})
    lw      ${ahead}, .Largument_copy_loops($sp)
    addu    ${b}, ${b}, ${x}
    addu    ${last}, ${last}, ${b}
    subu    ${step}, $0, ${step}
    addu    ${start}, ${start}, ${b}
    addu    ${start}, ${start}, ${step}
2:  sltiu   ${a}, ${entry}, 32
    andi    ${spare}, ${entry}, 28
    addiu   ${b}, $0, 32
    movz    ${spare}, ${b}, ${a}
    or      ${a}, ${start}, ${step}
    andi    ${a}, ${a}, 3
    sltiu   ${a}, ${a}, 1
    sll     ${a}, ${a}, 2
    addu    ${a}, ${a}, ${spare}
    addu    ${a}, ${a}, ${spare}
    addu    ${a}, ${a}, ${ahead}
    lw      ${resume}, 0(${a})
    move    $4, ${from}
    move    $5, ${start}
    addiu   $9, ${from}, 64
    jalr    ${exit}, ${resume}
     move   $16, ${width}
    beq     ${entry}, ${spare}, .Lnext_job
     sltiu  ${a}, ${spare}, 1
    # A strip of no words was a column of bytes. After words, a last word overlaps the one before.
    addiu   ${b}, ${entry}, -4
    slt     ${c}, ${b}, ${spare}
    movn    ${spare}, ${b}, ${c}
    movn    ${spare}, ${a}, ${a}
    subu    ${entry}, ${entry}, ${spare}
    beqz    ${entry}, .Lnext_job
     addu   ${from}, ${from}, ${spare}
    addu    ${start}, ${start}, ${spare}
    b       2b
     addu   ${last}, ${last}, ${spare}
.size pocketblit_opaque_job, . - pocketblit_opaque_job


# Outlines 30 columns at a time, as bits 1 to 30 of a word for each row. Reading a row of the table
# completes the neighbours of the row below it, which is the row of that number in the outline's box.
#
#   trn    the colour     exit   the column of bit 0      width  the columns that are left
#   table  the bytes of the rows that are only read       resume the bits that are not painted
#   entry  the last `row` of those, and then `blends`     blends the last `row` that is painted
#   start  the row being read     stop  the one being painted     spare  the one below that
runs_symbol pocketblit_outline_job
    cut_rows
    lbu     ${a}, 17(${source})
    lbu     ${b}, -3(${entry})
    lb      ${exit}, 18(${source})
    lbu     ${width}, 19(${source})
    lbu     ${trn}, 16(${source})
    addu    ${row}, ${row}, ${a}
    # Up to two rows are read before the first is painted.
    sltiu   ${a}, ${row}, 2
    addiu   ${spare}, $0, 2
    movn    ${spare}, ${row}, ${a}
    mul     ${table}, ${spare}, ${step}
    addu    ${blends}, ${c}, ${spare}
    mul     ${blends}, ${blends}, ${step}
    addu    ${last}, ${last}, ${spare}
    addu    ${c}, ${c}, ${row}
    sltu    ${a}, ${b}, ${c}
    movn    ${c}, ${b}, ${a}
    sll     ${c}, ${c}, 1
    addu    ${c}, ${c}, ${entry}
    subu    ${row}, ${row}, ${spare}
    sll     ${row}, ${row}, 1
    addu    ${entry}, ${entry}, ${row}
    find_rows origin_and_column
    addu    ${x}, ${x}, ${start}
    addu    ${x}, ${x}, ${row}
    addiu   ${ahead}, $0, -1
    # What each strip starts with goes where a call's arguments would.
    sw      ${source}, 0($sp)
    sw      ${x}, 4($sp)
    sw      ${blends}, 8($sp)
    lui     $31, 0x8000
.Loutline_strip:
    lw      ${blends}, 8($sp)
    fetch_span ${source}
    addu    ${row}, ${x}, ${exit}
    addiu   ${row}, ${row}, 31
    subu    ${entry}, ${row}, ${table}
    move    ${resume}, ${ahead}
    move    ${stop}, $0
    move    ${spare}, $0
    beqz    ${table}, .Loutline_paint
     subu   ${blends}, ${row}, ${blends}
1:  beq     ${source}, ${last}, 3f
     move   ${start}, $0
    subu    ${from}, ${second}, ${exit}
    addiu   ${source}, ${source}, 3
2:  subu    ${source}, ${source}, ${control}
    subu    ${x}, ${from}, ${control}
    fetch_span ${source}
    bits_from ${a}, ${from}
    bits_from ${b}, ${x}
    pref    0, 32(${source})
    xor     ${a}, ${a}, ${b}
    bltz    ${second}, 6f
     or     ${start}, ${start}, ${a}
3:  sll     ${a}, ${stop}, 1
    srl     ${b}, ${stop}, 1
    or      ${a}, ${a}, ${b}
    or      ${a}, ${a}, ${start}
    or      ${a}, ${a}, ${spare}
    nor     ${b}, ${stop}, ${resume}
    and     ${a}, ${a}, ${b}
    move    ${spare}, ${stop}
    beqz    ${a}, 5f
     addu   ${row}, ${row}, ${step}
4:  clz     ${b}, ${a}
    srlv    ${c}, $31, ${b}
    xor     ${a}, ${a}, ${c}
    subu    ${b}, ${row}, ${b}
    bnez    ${a}, 4b
     sb     ${trn}, 0(${b})
5:  bne     ${row}, ${entry}, 1b
     move   ${stop}, ${start}
    beq     ${row}, ${blends}, 7f
.Loutline_paint:
     sltiu  ${a}, ${width}, 30
    addiu   ${b}, $0, -2
    sllv    ${b}, ${b}, ${width}
    move    ${resume}, $31
    movn    ${resume}, ${b}, ${a}
    ori     ${resume}, ${resume}, 1
    b       1b
     move   ${entry}, ${blends}
7:  lw      ${source}, 0($sp)
    lw      ${x}, 4($sp)
    addiu   ${width}, ${width}, -30
    bgtz    ${width}, .Loutline_strip
     addiu  ${exit}, ${exit}, 30
    b       .Lnext_job
     nop
6:  beq     ${source}, ${last}, 3b
     lb     ${from}, 0(${source})
    move    ${control}, ${second}
    addiu   ${source}, ${source}, 2
    b       2b
     addu   ${from}, ${from}, ${x}
.size pocketblit_outline_job, . - pocketblit_outline_job


# The fields of a `Store`.
.set .Lshift_x, 0
.set .Lshift_y, 4
.set .Lleft, 8
.set .Ltop, 10
.set .Lright, 12
.set .Lbottom, 14
.set .Lwords, 16
.set .Lused, 20
.set .Ljob_capacity, 24
.set .Lper_row, 28
.set .Ltop_row, 32
.set .Lchains, 36

# Cuts the columns from $14 up to $15 to those in sight, and leaves their number in $15.
.macro cut_columns
    lhu     $6, .Lleft($4)
    lhu     $2, .Lright($4)
    slt     $3, $14, $6
    movn    $14, $6, $3
    slt     $3, $2, $15
    movn    $15, $2, $3
    slt     $3, $14, $15
    beqz    $3, .Lout_of_sight
     subu   $15, $15, $14
.endm

.macro find_new_entry
    lw      $2, .Lused($4)
    lw      $6, .Lwords($4)
    sll     $2, $2, 2
    addu    $2, $2, $6
.endm

# Adds to the `Store` at $4 the job for the frame at $5. That is drawn at
# $7, $8 with $9 and $10 for `trn` and `blends`. $6 is 4 to mirror it, or 8 for a stencil. $3 is twice
# its length, and 1 more if enough follows it. It becomes 0 if the frame is refused.
runs_symbol pocketblit_add_job
    andi    $14, $3, 1
    bnez    $14, .Lmay_be_read
     srl    $2, $3, 1
    addu    $3, $2, $5
    addiu   $14, $3, 63                         # Does its page have 64 bytes more?
    andi    $14, $14, 4096 - 64
    beqz    $14, .Lends_a_page
.Lmay_be_read:
     lw     $14, .Lused($4)
    lwr     $2, 6($5)
    lw      $15, .Ljob_capacity($4)
    lbu     $3, 1($5)
    lbu     $11, 0($5)
    lwl     $2, 9($5)
    lw      $12, .Lshift_x($4)
    lw      $13, .Lshift_y($4)
    addiu   $14, $14, 7 + 8                     # The longest entry, and `AHEAD`.
    sltu    $14, $14, $15
    sll     $3, $3, 8
    or      $3, $3, $11
    movz    $3, $0, $14                         # With no room, the header counts as too short.
    lui     $11, 0x3172                          # "PBr1"
    ori     $11, $11, 0x4250
    addu    $12, $12, $7
    bne     $2, $11, .Ladd_opaque
     addu   $13, $13, $8
    lbu     $14, 12($5)
    lbu     $15, 13($5)
    sltiu   $3, $3, 14
    bnez    $3, .Lrefuse
     sltu   $2, $0, $10
    lhu     $3, .Lleft($4)
    sll     $2, $2, 1
    sltu    $11, $0, $9
    or      $2, $2, $11
    lhu     $11, .Lright($4)
    or      $2, $2, $6
    addu    $14, $14, $12
    addu    $15, $15, $12
    slt     $3, $14, $3
    sltu    $11, $11, $15
    or      $11, $11, $3
    andi    $3, $6, 4 + 16
    or      $11, $11, $3
    bnez    $11, .Ladd_cut
     sll    $11, $2, 10
    sll     $12, $12, 14
    sltiu   $3, $2, 2
    addiu   $6, $0, 2
    movz    $2, $6, $3
    sll     $3, $2, 2
    subu    $25, $25, $3
1:  lbu     $6, 10($5)
    lbu     $14, 11($5)
    or      $12, $12, $11
    addiu   $15, $5, 14
    addiu   $3, $0, 2
    addu    $13, $13, $6
# The entry's routine is found by $25, its pointer is $15, its second word $12, and it has $2 more.
# The frame has $14 rows from row $13 on, and the pointer moves by $3 for each that is cut off below.
2:  lhu     $11, .Lbottom($4)
    addu    $14, $14, $13
    addiu   $25, $25, .Lplain_job - pocketblit_add_job
    addiu   $2, $2, 4
    slt     $6, $11, $14
    bnez    $6, .Lcut_below
     lhu    $6, .Ltop($4)
3:  lw      $3, .Ltop_row($4)
    slt     $11, $13, $6
    movn    $13, $6, $11
    lw      $6, .Lper_row($4)
    slt     $11, $13, $14
    beqz    $11, .Lout_of_sight
     subu   $11, $14, $13
    or      $12, $12, $11
    lw      $11, .Lused($4)
    addu    $13, $13, $3
    multu   $13, $6
    lw      $3, .Lchains($4)
    lw      $6, .Lwords($4)
    sll     $14, $14, 16
    addu    $2, $2, $11
    sw      $2, .Lused($4)
    mfhi    $13
    sll     $2, $11, 2
    addu    $2, $2, $6
    sw      $25, 0($2)
    sll     $13, $13, 2
    addu    $13, $13, $3
    lhu     $25, 2($13)
    ori     $14, $14, 0xFFFF
    sw      $14, 4($2)
    sw      $15, 8($2)
    sw      $12, 12($2)
    sw      $9, 16($2)
    sw      $10, 20($2)
    pref    0, 56($2)
    sh      $11, 2($13)
    xori    $2, $25, 0xFFFF
    sll     $25, $25, 2
    addiu   $6, $6, 4
    addu    $25, $25, $6
    movn    $13, $25, $2
    sh      $11, 0($13)
.Lout_of_sight:
    jr      $24
     addiu  $3, $0, 1
.Lrefuse:
    jr      $24
     move   $3, $0
# Adds 16 to $6 if a table's reader would fetch past the page, and a bit that only refuses an opaque
# frame if its loops would.
.Lends_a_page:
    subu    $3, $0, $3
    andi    $3, $3, 4095
    sltiu   $15, $3, 33
    sltiu   $3, $3, 3                           # `LOOK_AHEAD`
    sltiu   $2, $2, 14                          # The bytes that are read before the header's size is.
    andi    $11, $6, 4
    or      $3, $3, $2
    or      $3, $3, $11
    bnez    $3, .Lrefuse
     lui    $14, 0x8000
    sll     $15, $15, 4
    or      $6, $6, $14
    b       .Lmay_be_read
     or     $6, $6, $15
.Lcut_below:
    subu    $14, $14, $11
    mul     $3, $3, $14
    move    $14, $11
    b       3b
     addu   $15, $15, $3
.Ladd_cut:
    srl     $2, $3, 2
    andi    $3, $3, 4
    bnez    $3, .Ladd_mirrored
     andi   $11, $11, 15 << 10
    subu    $25, $25, $2
    cut_columns
    addiu   $25, $25, .Lcut_job - .Lplain_job
    subu    $12, $14, $12
4:  find_new_entry
    sb      $12, 24($2)
    sb      $15, 25($2)
    sll     $12, $14, 14
    b       1b
     addiu  $2, $0, 3
.Ladd_mirrored:
    lbu     $3, 2($5)
    lbu     $14, 13($5)
    lbu     $15, 12($5)
    addu    $12, $12, $3
    subu    $14, $12, $14
    subu    $15, $12, $15
    cut_columns
    lbu     $2, 13($5)
    lbu     $3, 12($5)
    addu    $14, $14, $15
    addiu   $25, $25, .Lcut_mirrored_job - .Lplain_job
    subu    $2, $2, $3
    move    $3, $12
    bne     $2, $15, 4b
     subu   $12, $12, $14
    sll     $12, $3, 14
    addiu   $2, $0, 2
    b       1b
     addiu  $25, $25, .Lmirrored_job - .Lcut_mirrored_job
.Ladd_opaque:
    lbu     $14, 5($5)
    xor     $2, $2, $11
    lui     $11, 0x3172 ^ 0x316F                 # "PBo1"
    xor     $2, $2, $11
    .irp unwanted, $6, $9, $10, $14
        or      $2, $2, \unwanted
    .endr
    lbu     $15, 2($5)
    sltiu   $11, $3, 10
    or      $2, $2, $11
    bnez    $2, .Lrefuse
     addu   $11, $5, $3
    move    $14, $12
    addu    $15, $15, $12
    cut_columns
    lbu     $3, 2($5)
    subu    $11, $11, $12
    addu    $11, $11, $14
    sll     $12, $14, 16
    sll     $2, $15, 8
    or      $12, $12, $2
    addiu   $25, $25, .Lopaque_job - .Lplain_job
    lbu     $14, 4($5)
    beq     $3, $15, 4f
     move   $2, $0
    find_new_entry
    sb      $3, 24($2)
    addiu   $2, $0, 3
    addiu   $25, $25, .Lcut_opaque_job - .Lopaque_job
4:  addiu   $15, $11, 1
    b       2b
     addiu  $3, $3, 1
.size pocketblit_add_job, . - pocketblit_add_job


.section .data.rel.ro.pocketblit_jobs, "aw", @progbits
.balign 4
.globl pocketblit_job_inks
.hidden pocketblit_job_inks
# By 1 for a TRN, 2 for a blend, 4 for a mirror and 8 for a stencil.
pocketblit_job_inks:
    .irp ink, plain, remapped, blended, remapped_blended, mirrored, remapped_mirrored, blended_mirrored, blended_mirrored, stencil, stencil
        .word pocketblit_\ink\()_ink + 4 * 65
    .endr
.size pocketblit_job_inks, . - pocketblit_job_inks

.irp name, each_saved, cut_rows, find_rows, fetch_span, canvas_spans
    .purgem \name
.endr
.irp name, whole_spans, cut_spans, other_job, bits_from, origin_and_column, cut_columns, find_new_entry
    .purgem \name
.endr
.text
.set pop
