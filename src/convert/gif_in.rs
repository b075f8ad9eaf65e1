//! Reads GIF, with each frame as a viewer shows it.

use std::borrow::Cow;
use std::vec;
use std::vec::Vec;

use gif::{ColorOutput, DecodeOptions, Decoder, DecodingError, DisposalMethod, Frame, MemoryLimit};

use super::film::Film;
use super::picture::{Frames, Picture, Pixels, check_claim, checked_size};
use crate::format::error::refuse;
use crate::format::palette::triples;
use crate::format::{FormatError, Image};
use crate::{Rgb, Size};

/// A code of 12 bits stands for at most 4,096 pixels.
const BEST_RATIO: usize = 2731;

pub(super) fn is_gif(bytes: &[u8]) -> bool {
    bytes.starts_with(b"GIF87a") || bytes.starts_with(b"GIF89a")
}

pub(super) fn parse(
    bytes: &[u8],
    transparent: Option<u8>,
    wanted: Frames,
) -> Result<Picture, FormatError> {
    let mut decoder = open(bytes, true)?;
    let size = checked_size(decoder.width().into(), decoder.height().into())?;
    let global = decoder.global_palette().unwrap_or_default().to_vec();
    let mut heads = Vec::new();
    while heads.len() < wanted.limit()
        && let Some(frame) = decoder.read_next_frame().map_err(explain)?
    {
        let part = checked_size(frame.width.into(), frame.height.into())?;
        check_claim(part, part.area(), &frame.buffer, BEST_RATIO)?;
        heads.push(Frame { buffer: Cow::Borrowed(&[]), ..frame.clone() });
    }
    let Some(first) = heads.first() else { refuse!("the GIF file has no frame") };
    let table = |frame: &Frame<'_>| triples(frame.palette.as_deref().unwrap_or(&global));
    let colors = table(first);
    // A viewer gives a frame with no delay a tenth of a second.
    let duration =
        |frame: &Frame<'_>| 10 * u32::from(if frame.delay == 0 { 10 } else { frame.delay });

    let (pixels, layout) = if heads.iter().all(|frame| table(frame) == colors) {
        let film = play(bytes, size, &heads, |_, index| Some(index))?;
        let layout = film.layout(heads.iter().map(duration));
        let keyed = film.image.map(|index| (Some(index) != transparent).then_some(index));
        (Pixels::Indexed(keyed, colors), layout)
    } else {
        let film = play(bytes, size, &heads, |frame, index| {
            let color =
                frame.palette.as_deref().unwrap_or(&global).as_chunks().0.get(usize::from(index));
            let [r, g, b] = color.copied().unwrap_or_default();
            (Some(index) != transparent).then_some(Rgb::new(r, g, b))
        })?;
        let layout = film.layout(heads.iter().map(duration));
        (Pixels::True(film.image), layout)
    };
    let layout = (heads.len() > 1).then_some(layout);
    Ok(Picture { key: first.transparent, layout, ..Picture::new("GIF", pixels) })
}

/// Draws each frame over what the one before it leaves.
fn play<Color: Copy>(
    bytes: &[u8],
    size: Size,
    heads: &[Frame<'_>],
    color: impl Fn(&Frame<'_>, u8) -> Option<Color>,
) -> Result<Film<Color>, FormatError> {
    let (mut film, mut screen) = (Film::new(size, heads.len())?, Image::new(size));
    let mut decoder = open(bytes, false)?;
    for (number, frame) in heads.iter().enumerate() {
        decoder.next_frame_info().map_err(explain)?;
        let mut indices = vec![0; usize::from(frame.width) * usize::from(frame.height)];
        decoder.read_into_buffer(&mut indices).map_err(explain)?;
        let before = (frame.dispose == DisposalMethod::Previous).then(|| screen.clone());
        let across = i32::from(frame.left)..i32::from(frame.left) + i32::from(frame.width);
        let rows = (i32::from(frame.top)..).take(frame.height.into());
        let points = rows.flat_map(|y| across.clone().map(move |x| crate::Point::new(x, y)));
        for (at, index) in points.clone().zip(indices) {
            if Some(index) != frame.transparent {
                screen.set(at, color(frame, index));
            }
        }
        film.set(number, screen.pixels().iter().copied());
        if frame.dispose == DisposalMethod::Background {
            points.for_each(|at| screen.set(at, None));
        }
        screen = before.unwrap_or(screen);
    }
    Ok(film)
}

fn open(bytes: &[u8], leave_packed: bool) -> Result<Decoder<&[u8]>, FormatError> {
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::Indexed);
    options.set_memory_limit(MemoryLimit::Unlimited);
    options.skip_frame_decoding(leave_packed);
    options.allow_unknown_blocks(true);
    options.read_info(bytes).map_err(explain)
}

fn explain(error: DecodingError) -> FormatError {
    match error {
        DecodingError::UnexpectedEof | DecodingError::Io(_) => {
            FormatError::new("the GIF file is cut short")
        }
        error => FormatError::new(format_args!("the GIF file is damaged: {error}")),
    }
}
