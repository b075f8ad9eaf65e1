//! The inner loops in safe Rust. On MIPS they are the twins that the assembly is tested against,
//! and draw the few cases that it does not.

use super::{Colors, Target};
use crate::machine::rows::{RowTable, Rows};
use crate::machine::run::Run;

impl Target<'_> {
    #[inline(always)]
    fn row(&mut self, number: usize, width: usize) -> &mut [u8] {
        let start = self.first.wrapping_add_signed(self.step.wrapping_mul(number as isize));
        self.pixels.get_mut(start..start.wrapping_add(width)).unwrap_or_default()
    }
}

impl Colors<'_> {
    #[inline(always)]
    fn apply(self, from: u8, under: u8) -> u8 {
        match self {
            Self::Solid(color) => color,
            Self::Tables(trn, blends) => {
                let from = trn.map_or(from, |trn| trn[usize::from(from)]);
                blends.map_or(from, |mixes| mixes[usize::from(under) << 8 | usize::from(from)])
            }
        }
    }
}

#[inline(never)]
pub fn fill(mut target: Target<'_>, width: usize, color: u8) {
    (0..target.rows).for_each(|row| target.row(row, width).fill(color));
}

pub fn copy(source: &[u8], first: usize, pitch: usize, mut target: Target<'_>, width: usize) {
    for row in 0..target.rows {
        let from = source.get(first + row * pitch..).unwrap_or_default();
        target.row(row, width).iter_mut().zip(from).for_each(|(to, &from)| *to = from);
    }
}

#[inline(never)]
pub fn draw(mut source: Rows<'_>, mut target: Target<'_>, colors: Colors<'_>, mirrored: bool) {
    let width = source.window_width;
    for row in 0..target.rows {
        let row = target.row(row, width);
        source.read(|piece| {
            let (x, run) = (piece.x, piece.run());
            let x = if mirrored { width - x - piece.length } else { x };
            let pixels = row.get_mut(x..x + piece.length).unwrap_or_default();
            colored_span(pixels, run, mirrored, colors);
        });
    }
}

#[inline(never)]
pub fn draw_even(
    mut source: Rows<'_>,
    mut target: Target<'_>,
    colors: Colors<'_>,
    mirrored: bool,
    lead: usize,
) {
    let (width, stored_before) = (source.window_width, |x: usize| (x + 1 - lead) / 2);
    for row in 0..target.rows {
        let row = target.row(row, stored_before(width));
        source.read(|piece| {
            let (run, length) = (piece.run(), piece.length);
            let x = if mirrored { width - piece.x - length } else { piece.x };
            let pixels = row.get_mut(stored_before(x)..stored_before(x + length));
            let mut offset = (x + lead) % 2;
            for pixel in pixels.unwrap_or_default() {
                let from = run.pixel(if mirrored { length - 1 - offset } else { offset });
                (*pixel, offset) = (colors.apply(from.unwrap_or(0), *pixel), offset + 2);
            }
        });
    }
}

#[inline(always)]
fn colored_span(pixels: &mut [u8], run: Run<'_>, mirrored: bool, colors: Colors<'_>) {
    let paint = |from, under| colors.apply(from, under);
    // Copies of the loop in which no pixel asks which ink it has. MIPS has its assembly.
    match colors {
        _ if cfg!(target_arch = "mips") => span(pixels, run, mirrored, paint),
        Colors::Tables(None, None) => span(pixels, run, mirrored, |from, _| from),
        Colors::Tables(Some(trn), None) => {
            span(pixels, run, mirrored, |from, _| trn[usize::from(from)]);
        }
        _ => span(pixels, run, mirrored, paint),
    }
}

#[inline(always)]
fn span(pixels: &mut [u8], run: Run<'_>, mirrored: bool, paint: impl Fn(u8, u8) -> u8) {
    let paint = |(pixel, &source): (&mut u8, &u8)| *pixel = paint(source, *pixel);
    match run {
        Run::Literal(source) if mirrored => pixels.iter_mut().rev().zip(source).for_each(paint),
        Run::Literal(source) => pixels.iter_mut().zip(source).for_each(paint),
        Run::Fill { color, .. } => pixels.iter_mut().for_each(|pixel| paint((pixel, &color))),
        Run::Skip(_) => {}
    }
}

pub fn may_look_past(_: &[u8]) -> bool {
    true
}

pub use may_look_past as may_fetch_past;

pub fn draw_whole(source: Rows<'_>, target: Target<'_>, colors: Colors<'_>) {
    draw(source, target, colors, false);
}

pub fn draw_spans(table: RowTable<'_>, first: usize, mut target: Target<'_>, colors: Colors<'_>) {
    for number in 0..target.rows {
        let row = target.row(number, table.columns().end);
        for (x, pixels) in table.spans(first + number) {
            let to = row.get_mut(x as usize..).unwrap_or_default();
            colored_span(to, Run::Literal(pixels), false, colors);
        }
    }
}

pub fn copy_tile_before(
    [source, _]: [&[u8]; 2],
    first: usize,
    pitch: usize,
    target: Target<'_>,
    width: usize,
) {
    copy(source, first, pitch, target, width);
}

pub fn seek(runs: &[u8], mut pixels: usize) -> (usize, usize) {
    let (mut rest, mut offset) = (runs, 0);
    while let Some(fewer) = Run::take(&mut rest).and_then(|run| pixels.checked_sub(run.length())) {
        (offset, pixels) = (runs.len() - rest.len(), fewer);
    }
    (offset, pixels)
}
