//! Reads Aseprite's own files.
//!
//! `aseprite_loader` parses the chunks. The layers are put together here, because no library keeps
//! indices or follows z-indices, groups and flipped tiles.

mod blend;
mod cel;
mod document;
mod render;

use std::format;
use std::vec::Vec;

use aseprite_loader::binary::chunks::slice::SliceChunk;
use aseprite_loader::binary::chunks::tags::{self, AnimationDirection};
use aseprite_loader::binary::color_depth::ColorDepth;

use self::document::Document;
use super::animation::{Slice, SliceKey, Tag};
use super::film::Film;
use super::picture::{Alpha, Frames, Picture, Pixels};
use crate::format::FormatError;
use crate::{Point, Rect, Rgb};

pub(super) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xE0, 0xA5]) && matches!(bytes.get(12..14), Some([8 | 16 | 32, 0]))
}

pub(super) fn parse(
    bytes: &[u8],
    transparent: Option<u8>,
    wanted: Frames,
) -> Result<Picture, FormatError> {
    let document = Document::parse(bytes)?;
    let count = document.frames.len().min(wanted.limit());
    let (mut film, mut alpha) = (Film::new(document.size, count)?, Alpha::default());
    let mut renderer = render::Renderer::new(&document);
    for number in 0..count {
        let in_frame = |error| FormatError::new(format_args!("frame {number}: {error}"));
        let pixels = renderer.frame(number).map_err(in_frame)?.into_iter().map(|pixel| {
            let [r, g, b, opacity] = pixel.rgba;
            let is_key = transparent.is_some() && pixel.index == transparent;
            alpha.keep((Rgb::new(r, g, b), pixel.index), opacity).filter(|_| !is_key)
        });
        film.set(number, pixels);
    }

    let colors = document.frames[0].palette.iter().map(|&[r, g, b, _]| Rgb::new(r, g, b));
    let colors: Vec<_> = colors.collect();
    let is_own_color = |&(color, index): &(Rgb, Option<u8>)| {
        index.is_some_and(|index| colors.get(usize::from(index)) == Some(&color))
    };
    let is_indexed = document.header.color_depth == ColorDepth::Indexed
        && film.image.pixels().iter().flatten().all(is_own_color);
    let pixels = match document.header.color_depth {
        _ if is_indexed => Pixels::Indexed(film.image.map(|(_, index)| index), colors),
        ColorDepth::Grayscale => Pixels::Grey(
            film.image.map(|(color, _)| (Some(color.r) != transparent).then_some(color.r)),
        ),
        _ => Pixels::True(film.image.map(|(color, _)| Some(color))),
    };

    let mut layout = film.layout(document.frames.iter().map(|frame| frame.duration.into()));
    layout.tags = document.tags.iter().filter_map(|each| tag(each, count)).collect();
    layout.slices = document.slices.iter().map(slice).collect();
    let (across, down) = (document.header.pixel_width, document.header.pixel_height);
    if across != down && across.min(down) > 0 {
        layout.warnings.push(format!("its pixels are {across}:{down}, and will be drawn square"));
    }
    Ok(Picture {
        rounded_alphas: alpha.rounded,
        key: is_indexed.then_some(document.header.transparent_index),
        layout: Some(layout),
        ..Picture::new("Aseprite", pixels)
    })
}

fn tag(tag: &tags::Tag<'_>, frames: usize) -> Option<Tag> {
    use AnimationDirection::{PingPong, PingPongReverse, Reverse};
    let (first, last) = (usize::from(*tag.frames.start()), usize::from(*tag.frames.end()));
    (first < frames).then(|| Tag {
        name: tag.name.into(),
        frames: first..=last.min(frames - 1),
        reverse: matches!(tag.animation_direction, Reverse | PingPongReverse),
        ping_pong: matches!(tag.animation_direction, PingPong | PingPongReverse),
        repeat: tag.animation_repeat.into(),
    })
}

fn slice(slice: &SliceChunk<'_>) -> Slice {
    let side = |side: u32| side.try_into().unwrap_or(u16::MAX);
    let keys = slice.slice_keys.iter().map(|key| SliceKey {
        frame: key.frame_number as usize,
        area: Rect::new(key.x, key.y, side(key.width), side(key.height)),
        center: key.nine_patch.map(|it| Rect::new(it.x, it.y, side(it.width), side(it.height))),
        pivot: key.pivot.map(|pivot| Point::new(pivot.x, pivot.y)),
    });
    Slice::new(slice.name.into(), keys)
}
