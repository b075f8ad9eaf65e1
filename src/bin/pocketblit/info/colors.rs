//! Describes palettes and TRNs.

use std::collections::HashSet;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};
use pocketblit::convert::load_palette;

pub fn describe_palette(path: &Path, bytes: &[u8], out: &mut dyn Write) -> Result<()> {
    let palette = load_palette(path)?;
    let has =
        |magic: &[u8]| bytes.windows(magic.len()).take(16).any(|w| w.eq_ignore_ascii_case(magic));
    let kind = match () {
        () if palette.to_bytes() == bytes => "raw 8-bit",
        () if has(b"JASC-PAL") => "JASC",
        () if has(b"GIMP Palette") => "GIMP",
        () if std::str::from_utf8(bytes).is_ok() && bytes.len() != 768 => "HEX",
        () if bytes.len() == 772 => "ACT",
        () => "raw 6-bit",
    };
    let different = palette.colors().iter().collect::<HashSet<_>>().len();
    Ok(writeln!(out, "{kind} palette\ncolours    {different} different")?)
}

pub fn describe_trn(path: &Path, bytes: &[u8], out: &mut dyn Write) -> Result<()> {
    if bytes.len() != 256 {
        bail!("{}: a TRN has 256 bytes, not {}", path.display(), bytes.len());
    }
    let changed = (0..=255).zip(bytes).filter(|(from, to)| from != *to).count();
    Ok(writeln!(out, "TRN\nchanges    {changed} indices")?)
}
