//! Describes files of sprites.

use std::fmt::Display;
use std::io::Write;

use anyhow::Result;
use pocketblit::convert::Art;
use pocketblit::format::{checksum, reencode};
use pocketblit::{Clx, ClxBuf, Size, Sprite};

pub fn describe_clx(clx: Clx<'_>, out: &mut dyn Write) -> Result<()> {
    describe_frames("CLX", clx, out)?;
    writeln!(out, "file       {} bytes", clx.as_bytes().len())?;
    describe_forms(&reencode(clx)?, out)
}

pub fn describe_art(art: &Art, out: &mut dyn Write) -> Result<()> {
    describe_frames(art.source_format, art.clx.view(), out)?;
    describe_forms(&art.clx, out)?;
    if art.palette.is_some() {
        writeln!(out, "changed    {} pixels", art.changed_pixels)?;
    }
    let durations = art.animation.frames.iter().map(|frame| frame.duration_ms);
    if durations.clone().any(|duration| duration > 0) {
        writeln!(out, "durations  {} ms", range(durations))?;
    }
    for tag in &art.animation.tags {
        writeln!(
            out,
            "tag        {}: frames {} to {}",
            tag.name,
            tag.frames.start(),
            tag.frames.end()
        )?;
    }
    for slice in &art.animation.slices {
        writeln!(out, "slice      {}: {} keys", slice.name, slice.keys.len())?;
    }
    Ok(())
}

fn describe_frames(format: &str, clx: Clx<'_>, out: &mut dyn Write) -> Result<()> {
    let sizes = || clx.lists().flat_map(|list| list.iter()).map(Sprite::size);
    writeln!(out, "{format} {}", if clx.is_sheet() { "sheet" } else { "list" })?;
    writeln!(out, "lists      {}", clx.lists().len())?;
    writeln!(out, "frames     {}", sizes().count())?;
    writeln!(out, "widths     {}", range(sizes().map(|size| size.width)))?;
    Ok(writeln!(out, "heights    {}", range(sizes().map(|size| size.height)))?)
}

fn describe_forms(shortest: &ClxBuf, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "shortest   {} bytes", shortest.as_bytes().len())?;
    Ok(writeln!(out, "fast form  {} bytes", ClxBuf::new(shortest.as_bytes())?.as_bytes().len())?)
}

fn range<T: Copy + Ord + Display>(values: impl Iterator<Item = T>) -> String {
    match values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) {
        None => "none".into(),
        Some((least, most)) if least == most => least.to_string(),
        Some((least, most)) => format!("{least} to {most}"),
    }
}

pub fn print_checksums(clx: Clx<'_>, out: &mut dyn Write) -> Result<()> {
    for (list_index, list) in clx.lists().enumerate() {
        for (frame, sprite) in list.iter().enumerate() {
            let Size { width, height } = sprite.size();
            writeln!(out, "{list_index} {frame} {width} {height} {:08x}", checksum(sprite))?;
        }
    }
    Ok(())
}
