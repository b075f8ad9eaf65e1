# Lays the code that most bands run end to end, so that it fits a 16 KiB instruction cache with no
# set overfull. Left where they fall, these routines evict each other once for each band.
# `pocketblit_band` holds the Rust functions that `grouped!` puts in `band`.
.irp name, copy_rows, band, whole_rows, clipped_rows, fill_rows, plain_runs, fills, remapped_runs, blended_runs, remapped_blended_runs
    .section .text.pocketblit_\name, "ax", @progbits
.endr
.text
