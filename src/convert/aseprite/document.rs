//! The chunks of a file, sorted by what they describe.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::vec::Vec;

use aseprite_loader::binary::chunk::{Chunk, parse_chunk};
use aseprite_loader::binary::chunks::cel::CelChunk;
use aseprite_loader::binary::chunks::layer::LayerChunk;
use aseprite_loader::binary::chunks::old_palette::OldPaletteChunk;
use aseprite_loader::binary::chunks::palette::parse_palette_entry;
use aseprite_loader::binary::chunks::slice::SliceChunk;
use aseprite_loader::binary::chunks::tags::Tag;
use aseprite_loader::binary::chunks::tileset::TilesetChunk;
use aseprite_loader::binary::header::{Header, parse_header};
use aseprite_loader::binary::scalars::{dword, word};

use super::blend::Rgba;
use crate::Size;
use crate::format::FormatError;
use crate::format::error::refuse;

const FRAME_MAGIC: u16 = 0xF1FA;
const FRAME_HEADER_BYTES: usize = 16;
const PALETTE: u16 = 0x2019;
/// The old palettes, layers, cels, tags, slices and tilesets.
const NEEDED: [u16; 7] = [0x0004, 0x0011, 0x2004, 0x2005, 0x2018, 0x2022, 0x2023];

/// It has at least one frame.
pub(super) struct Document<'a> {
    pub header: Header,
    pub size: Size,
    pub frames: Vec<Frame<'a>>,
    pub layers: Vec<LayerChunk<'a>>,
    pub tilesets: BTreeMap<u32, TilesetChunk<'a>>,
    pub tags: Vec<Tag<'a>>,
    pub slices: Vec<SliceChunk<'a>>,
    has_new_palette: bool,
}

pub(super) struct Frame<'a> {
    pub duration: u16,
    /// By layer.
    pub cels: BTreeMap<usize, CelChunk<'a>>,
    /// At most 256 colours.
    pub palette: Rc<Vec<Rgba>>,
}

impl<'a> Document<'a> {
    pub(super) fn parse(bytes: &'a [u8]) -> Result<Self, FormatError> {
        let Ok((mut rest, header)) = parse_header(bytes) else {
            refuse!("the Aseprite file is cut short");
        };
        let mut document = Self {
            header,
            size: Size::new(header.width, header.height),
            frames: Vec::new(),
            layers: Vec::new(),
            tilesets: BTreeMap::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            has_new_palette: false,
        };
        if header.frames == 0 || document.size.is_empty() {
            refuse!("the Aseprite file has {} frames of {}", header.frames, document.size);
        }
        for number in 0..header.frames {
            if take_block(&mut rest).and_then(|frame| document.add_frame(frame)).is_none() {
                refuse!("frame {number}: the Aseprite file is damaged or cut short");
            }
        }
        Ok(document)
    }

    // The library's own walk gives up at a palette of over 256 colours, or one that changes in part.
    fn add_frame(&mut self, bytes: &'a [u8]) -> Option<()> {
        let word_at = |bytes: &[u8], at| Some(word(bytes.get(at..)?).ok()?.1);
        word_at(bytes, 4).filter(|&magic| magic == FRAME_MAGIC)?;
        let count = match dword(bytes.get(12..)?).ok()?.1 {
            0 => word_at(bytes, 6)?.into(),
            count => count,
        };
        let mut frame = Frame {
            duration: word_at(bytes, 8)?,
            cels: BTreeMap::new(),
            palette: self.frames.last().map(|frame| frame.palette.clone()).unwrap_or_default(),
        };
        let mut rest = bytes.get(FRAME_HEADER_BYTES..)?;
        for _ in 0..count {
            let chunk = take_block(&mut rest)?;
            match word_at(chunk, 4)? {
                PALETTE => {
                    self.has_new_palette = true;
                    change_palette(Rc::make_mut(&mut frame.palette), &chunk[6..])?;
                }
                kind if NEEDED.contains(&kind) => self.add(parse_chunk(chunk).ok()?.1, &mut frame),
                _ => {}
            }
        }
        self.frames.push(frame);
        Some(())
    }

    fn add(&mut self, chunk: Chunk<'a>, frame: &mut Frame<'a>) {
        match chunk {
            Chunk::Palette0004(old) if !self.has_new_palette => {
                change_old_palette(Rc::make_mut(&mut frame.palette), old, |value| value);
            }
            Chunk::Palette0011(old) if !self.has_new_palette => {
                change_old_palette(Rc::make_mut(&mut frame.palette), old, |v| v << 2 | v >> 4);
            }
            Chunk::Layer(layer) => self.layers.push(layer),
            Chunk::Cel(cel) => _ = frame.cels.insert(cel.layer_index.into(), cel),
            Chunk::Tags(chunk) => self.tags.extend(chunk.tags),
            Chunk::Slice(slice) => self.slices.push(slice),
            Chunk::Tileset(tileset) => _ = self.tilesets.insert(tileset.id, tileset),
            _ => {}
        }
    }
}

/// A frame or a chunk, which starts with its own length.
fn take_block<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    rest.split_off(..dword(rest).ok()?.1 as usize)
}

fn change_palette(palette: &mut Vec<Rgba>, chunk: &[u8]) -> Option<()> {
    let number = |at| Some(dword(chunk.get(at..)?).ok()?.1 as usize);
    let mut entries = chunk.get(20..)?;
    for index in number(4)?..=number(8)? {
        let (rest, entry) = parse_palette_entry(entries).ok()?;
        set(
            palette,
            index,
            [entry.color.red, entry.color.green, entry.color.blue, entry.color.alpha],
        );
        entries = rest;
    }
    Some(())
}

fn change_old_palette(palette: &mut Vec<Rgba>, chunk: OldPaletteChunk, widen: fn(u8) -> u8) {
    let mut index = 0;
    for packet in chunk.packets {
        index += usize::from(packet.entries_to_skip);
        for color in packet.colors {
            set(palette, index, [widen(color.red), widen(color.green), widen(color.blue), 255]);
            index += 1;
        }
    }
}

fn set(palette: &mut Vec<Rgba>, index: usize, color: Rgba) {
    if index < 256 {
        palette.resize(palette.len().max(index + 1), [0, 0, 0, 255]);
        palette[index] = color;
    }
}
