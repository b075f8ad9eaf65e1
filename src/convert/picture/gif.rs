//! Reads GIF, with each frame as a viewer shows it.

use std::borrow::Cow;
use std::vec;
use std::vec::Vec;

use gif::{ColorOutput, DecodeOptions, Decoder, DecodingError, DisposalMethod, Frame, MemoryLimit};

use super::decoded::{Channels, Decoded, Sample, film_layout, shown_for, solid};
use super::{Frames, check_claim, checked_size};
use crate::Size;
use crate::format::FormatError;
use crate::format::error::refuse;
use crate::format::palette::triples;

/// A code of 12 bits stands for at most 4,096 pixels.
const BEST_RATIO: usize = 2731;
const TRAILER: &[u8] = b";";

pub(super) fn is_gif(bytes: &[u8]) -> bool {
    bytes.starts_with(b"GIF87a") || bytes.starts_with(b"GIF89a")
}

pub(super) fn decode(
    bytes: &[u8],
    transparent: Option<u8>,
    wanted: Frames,
) -> Result<Decoded, FormatError> {
    // Viewers do without the trailer, and a second one is never reached.
    let bytes = &[bytes, TRAILER].concat();
    let mut decoder = open(bytes, true)?;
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
    // Viewers also enlarge a screen that is too small for the first frame.
    let side = |screen: u16, start: u16, length: u16| {
        u64::from(screen).max(u64::from(start) + u64::from(length))
    };
    let size = checked_size(
        side(decoder.width(), first.left, first.width),
        side(decoder.height(), first.top, first.height),
    )?;
    let durations: Vec<_> = heads.iter().map(|it| shown_for(10 * u32::from(it.delay))).collect();
    let layout = Some(film_layout(size, &durations)?).filter(|_| heads.len() > 1);

    let table = |frame: &Frame<'_>| triples(frame.palette.as_deref().unwrap_or(&global));
    let colors = table(first);
    let (channels, frames) = if heads.iter().all(|frame| table(frame) == colors) {
        (Channels::Index(colors), play(bytes, size, &heads, |_, index| solid(index))?)
    } else {
        let color = |frame: &Frame<'_>, index: u8| {
            let table = frame.palette.as_deref().unwrap_or(&global).as_chunks().0;
            let [r, g, b] = table.get(usize::from(index)).copied().unwrap_or_default();
            [r, g, b, if Some(index) == transparent { 0 } else { 255 }]
        };
        (Channels::Rgb, play(bytes, size, &heads, color)?)
    };
    let picture = Decoded::of_frames("GIF", channels, size, frames);
    Ok(Decoded { key: first.transparent, layout, ..picture })
}

/// Draws each frame over what the one before it leaves.
fn play(
    bytes: &[u8],
    size: Size,
    heads: &[Frame<'_>],
    sample: impl Fn(&Frame<'_>, u8) -> Sample,
) -> Result<Vec<Vec<Sample>>, FormatError> {
    let (mut frames, mut screen) = (Vec::new(), vec![Sample::default(); size.area()]);
    let mut decoder = open(bytes, false)?;
    for frame in heads {
        decoder.next_frame_info().map_err(explain)?;
        let (left, top, width) = (frame.left.into(), frame.top.into(), usize::from(frame.width));
        let mut indices = vec![0; width * usize::from(frame.height)];
        decoder.read_into_buffer(&mut indices).map_err(explain)?;
        let mut shown = screen.clone();
        let rows = shown.chunks_mut(size.width.into()).skip(top);
        for (row, indices) in rows.zip(indices.chunks(width.max(1))) {
            for (pixel, &index) in row.iter_mut().skip(left).zip(indices) {
                if Some(index) != frame.transparent {
                    *pixel = sample(frame, index);
                }
            }
        }
        if frame.dispose != DisposalMethod::Previous {
            screen.copy_from_slice(&shown);
        }
        if frame.dispose == DisposalMethod::Background {
            for row in screen.chunks_mut(size.width.into()).skip(top).take(frame.height.into()) {
                row.iter_mut().skip(left).take(width).for_each(|pixel| *pixel = Sample::default());
            }
        }
        frames.push(shown);
    }
    Ok(frames)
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
