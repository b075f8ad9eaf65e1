//! The start of C's `pb_draw_sprite`, which hands the usual sprite straight to `jobs.s`. Compiled
//! from Rust, its tests and saved registers cost a crowd of glyphs 2% of its frame.

cfg_select! {
    all(target_arch = "mips", not(c_library = "pic")) => {
        /// The body of a naked function with the arguments of `$twin`, to which it leaves all but an
        /// unflipped sprite that a list takes as a job.
        ///
        /// A canvas starts with `$tag` if its next word points at a list. That has a byte at `$busy`,
        /// which is 0 if it may be drawn on, and its [`Store`](super::Store) at `$store`. A sprite is
        /// a frame's address and length, and an ink is a TRN, a blend table and flags.
        macro_rules! add_job_or {
            ($twin:ident $arguments:tt, $tag:expr, $busy:expr, $store:expr) => {
                core::arch::naked_asm!(
                    ".set push",
                    ".set noreorder",
                    "   lw      $2, 16($sp)",
                    "   beqz    $4, 4f",
                    "    sw     $4, 0($sp)",
                    "   beqz    $5, 4f",
                    "    sw     $5, 4($sp)",
                    "   lw      $12, 0($4)",
                    "   lw      $13, 4($4)",
                    "   lw      $3, 4($5)",
                    "   lw      $14, 0($5)",
                    "   beqz    $2, 2f",
                    "    addiu  $15, $0, {tag}",
                    "   lw      $24, 8($2)",
                    "   lw      $9, 0($2)",
                    "   lw      $10, 4($2)",
                    "1: bne     $12, $15, 4f",
                    "    slti   $15, $3, 6",
                    "   lbu     $12, {busy}($13)",
                    "   beqz    $14, 4f",
                    "    or     $15, $15, $24",
                    "   lui     $25, %hi(pocketblit_add_job)",
                    "   or      $15, $15, $12",
                    "   bnez    $15, 4f",
                    "    addiu  $25, $25, %lo(pocketblit_add_job)",
                    "   move    $8, $7",
                    "   move    $7, $6",
                    "   move    $5, $14",
                    "   addiu   $4, $13, {store}",
                    "   sll     $3, $3, 1",
                    "   jalr    $24, $25",
                    "    move   $6, $0",
                    "   beqz    $3, 3f",
                    "    move   $2, $0",
                    "   jr      $31",
                    // With no ink. The first of these is also the delay slot.
                    "2: move    $9, $0",
                    "   move    $10, $0",
                    "   b       1b",
                    "    move   $24, $0",
                    // The job was refused.
                    "3: lw      $4, 0($sp)",
                    "   lw      $5, 4($sp)",
                    "   move    $6, $7",
                    "   move    $7, $8",
                    "4: j       {twin}",
                    "    nop",
                    ".set pop",
                    twin = sym $twin,
                    tag = const $tag,
                    busy = const $busy,
                    store = const $store,
                )
            };
        }
    }
    _ => {
        macro_rules! add_job_or {
            ($twin:ident $arguments:tt, $($places:expr),*) => {{
                let _ = [$($places),*];
                // SAFETY: the caller has the twin's conditions.
                unsafe { $twin $arguments }
            }};
        }
    }
}
pub(crate) use add_job_or;
