//! Placing the code that runs for each band side by side.
//!
//! It nearly fills a 16 KiB instruction cache. Scattered through a program, its parts evict each
//! other, which costs a frame up to a twentieth of its cycles. This does for a C program, which has
//! no link-time optimization, what `machine/sprite/order.s` does for a Rust one.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::Result;
use object::{Object, ObjectSection};

use crate::handheld::tools;

/// Parts of functions' names. What every frame needs is in the middle, and so near to all the rest.
const ORDER: &[&str] = &[
    "pocketblit_remapped_blended_runs",
    "pocketblit_blended_runs",
    "pocketblit_remapped_runs",
    "pocketblit_copy_rows",
    "pocketblit_plain_runs",
    "pocketblit_fills",
    "pocketblit_clipped_rows",
    "pocketblit_seek_rows",
    "pocketblit_whole_rows",
    "pocketblit_fill_rows",
    "pocketblit_present_take",
    "pocketblit_band",
    "Screen>::draw::",
    "queue::run_job::<<pocketblit::draw::list::",
    "Canvas>::draw_runs",
    "Canvas>::draw_opaque",
    "Canvas>::window",
    "pocketblit_spans",
    "Canvas>::outline",
    "draw::outline::",
];

/// Rewrites `object`, from the crate at `root`, with its sections in that order. Linkers keep it.
pub fn gather_band_code(object: &Path, root: &Path) -> Result<()> {
    let (order, scattered) = (object.with_extension("ld"), object.with_extension("scattered.o"));
    fs::write(&order, script(&fs::read(object)?)?)?;
    fs::rename(object, &scattered)?;
    let mut link = tools::of_rustc(root, "rust-lld")?;
    link.args(["-flavor", "gnu", "--relocatable", "--unique", "--script"]).arg(order);
    tools::run(link.arg(scattered).arg("-o").arg(object))
}

/// It merges no sections, so that a program's linker can still drop each.
fn script(object: &[u8]) -> Result<String> {
    let mut placed = Vec::new();
    for section in object::File::parse(object)?.sections() {
        let Some(symbol) = section.name()?.strip_prefix(".text.") else { continue };
        let name = format!("{:#}", rustc_demangle::demangle(symbol));
        placed.extend(ORDER.iter().position(|part| name.contains(part)).zip(Some(symbol)));
    }
    placed.sort();
    let mut script = String::from("SECTIONS {\n");
    for (_, symbol) in placed {
        writeln!(script, ".text.{symbol} : {{ *(.text.{symbol}) }}")?;
    }
    Ok(script + "}\n")
}
