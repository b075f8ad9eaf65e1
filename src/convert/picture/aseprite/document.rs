//! The chunks of a file, sorted by what they describe.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::vec::Vec;

use super::blend::Rgba;
use super::chunks::{Cel, Layer, Reader, Tileset, read_slice, read_tags};
use crate::Size;
use crate::convert::animation::{Slice, Tag};
use crate::convert::picture::field;
use crate::format::FormatError;
use crate::format::error::refuse;

const HEADER_BYTES: usize = 128;
const LAYERS_HAVE_OPACITY: usize = 1;
const GROUPS_ARE_COMPOSED: usize = 2;
const FRAME_MAGIC: u16 = 0xF1FA;

const OLD_PALETTE: u16 = 0x0004;
const OLD_VGA_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const SLICE: u16 = 0x2022;
const TILESET: u16 = 0x2023;

/// It has at least one frame.
#[derive(Default)]
pub(super) struct Document<'a> {
    pub size: Size,
    /// 1 for an index, 2 for grey and opacity, or 4 for RGBA.
    pub sample_bytes: usize,
    pub transparent_index: u8,
    /// The width and height of a pixel, or 0 where the file does not say.
    pub pixel_shape: [u8; 2],
    pub layers_have_opacity: bool,
    pub composes_groups: bool,
    pub frames: Vec<Frame<'a>>,
    pub layers: Vec<Layer>,
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    has_new_palette: bool,
}

pub(super) struct Frame<'a> {
    pub duration_ms: u32,
    /// By layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
    /// At most 256 colours.
    pub palette: Rc<Vec<Rgba>>,
}

impl<'a> Document<'a> {
    pub(super) fn parse(bytes: &'a [u8]) -> Result<Self, FormatError> {
        let mut rest = Reader(bytes);
        let Some(header) = rest.bytes(HEADER_BYTES) else {
            refuse!("the Aseprite file is cut short");
        };
        let (count, flags) = (field::<2>(header, 6), field::<4>(header, 14));
        let mut document = Self {
            size: Size::new(field::<2>(header, 8) as u16, field::<2>(header, 10) as u16),
            sample_bytes: field::<2>(header, 12) / 8,
            transparent_index: header[28],
            pixel_shape: [header[34], header[35]],
            layers_have_opacity: flags & LAYERS_HAVE_OPACITY != 0,
            composes_groups: flags & GROUPS_ARE_COMPOSED != 0,
            ..Self::default()
        };
        if count == 0 || document.size.is_empty() {
            refuse!("the Aseprite file has {count} frames of {}", document.size);
        }
        // The oldest files have one duration, in the header.
        let usual_ms = field::<2>(header, 18) as u32;
        for number in 0..count {
            if rest.block().and_then(|frame| document.add_frame(frame, usual_ms)).is_none() {
                refuse!("frame {number}: the Aseprite file is damaged or cut short");
            }
        }
        Ok(document)
    }

    fn add_frame(&mut self, mut from: Reader<'a>, usual_ms: u32) -> Option<()> {
        let [FRAME_MAGIC, old_count, duration_ms, _] = from.take::<[u16; 4]>()? else {
            return None;
        };
        let count =
            Some(from.take::<u32>()?).filter(|&count| count > 0).unwrap_or(old_count.into());
        let mut frame = Frame {
            duration_ms: if duration_ms == 0 { usual_ms } else { duration_ms.into() },
            cels: BTreeMap::new(),
            palette: self.frames.last().map(|frame| frame.palette.clone()).unwrap_or_default(),
        };
        for _ in 0..count {
            let mut chunk = from.block()?;
            match chunk.take::<u16>()? {
                PALETTE => {
                    self.has_new_palette = true;
                    change_palette(Rc::make_mut(&mut frame.palette), chunk)?;
                }
                kind @ (OLD_PALETTE | OLD_VGA_PALETTE) if !self.has_new_palette => {
                    change_old_palette(Rc::make_mut(&mut frame.palette), chunk, kind)?;
                }
                LAYER => self.layers.push(Layer::read(chunk)?),
                CEL => _ = Cel::read(chunk).map(|cel| frame.cels.insert(cel.layer, cel))?,
                TAGS => self.tags.extend(read_tags(chunk)?),
                SLICE => self.slices.push(read_slice(chunk)?),
                TILESET => _ = Tileset::read(chunk).map(|set| self.tilesets.insert(set.id, set))?,
                _ => {}
            }
        }
        self.frames.push(frame);
        Some(())
    }
}

fn change_palette(palette: &mut Vec<Rgba>, mut from: Reader<'_>) -> Option<()> {
    const HAS_NAME: u16 = 1;
    let [_, first, last, _, _] = from.take::<[u32; 5]>()?;
    for index in first..=last {
        let flags = from.take::<u16>()?;
        set(palette, index as usize, from.take()?);
        if flags & HAS_NAME != 0 {
            from.text()?;
        }
    }
    Some(())
}

fn change_old_palette(palette: &mut Vec<Rgba>, mut from: Reader<'_>, kind: u16) -> Option<()> {
    let widen = |value: u8| if kind == OLD_VGA_PALETTE { value << 2 | value >> 4 } else { value };
    let mut index = 0;
    for _ in 0..from.take::<u16>()? {
        let [skipped, count] = from.take::<[u8; 2]>()?;
        index += usize::from(skipped);
        // A count of 0 means 256.
        for _ in 0..=count.wrapping_sub(1) {
            let [r, g, b] = from.take::<[u8; 3]>()?.map(widen);
            set(palette, index, [r, g, b, 255]);
            index += 1;
        }
    }
    Some(())
}

fn set(palette: &mut Vec<Rgba>, index: usize, color: Rgba) {
    if index < 256 {
        palette.resize(palette.len().max(index + 1), [0, 0, 0, 255]);
        palette[index] = color;
    }
}
