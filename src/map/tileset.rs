//! What levels can share: the palette, the art, and all that belongs to a tile.
//!
//! It is a block in a map that stands alone, and otherwise a file. After its magic, version and
//! checksum come the fields of [`Shared::read`].

use core::ops::Range;

use super::header::{TILESET_MAGIC, TILESET_VERSION};
use super::reader::{ByFrame, Reader};
use super::{MapError, MapObject, Properties};
use crate::{Clx, ClxError, Size};

pub(super) type CheckArt<'f, 'a> = &'f dyn Fn(&'a [u8]) -> Result<Clx<'a>, ClxError>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Shared<'a> {
    pub palette: &'a [u8; 768],
    pub art: Clx<'a>,
    /// The art's `known_size`. A false one draws wrong pixels, but only the frame's own.
    pub known_size: Size,
    /// A record is a frame and its properties, and further its shapes.
    pub tiles: ByFrame<'a>,
    pub animations: Animations<'a>,
    pub tints: &'a [[u8; 256]],
    pub blends: &'a [[u8; 256 * 256]],
    pub tilesets: Reader<'a>,
}

impl<'a> Shared<'a> {
    /// The fields of a tileset file, if it is the one with this checksum.
    pub(super) fn open(bytes: &'a [u8], checksum: i32) -> Result<Reader<'a>, MapError> {
        let bytes = bytes.strip_prefix(TILESET_MAGIC).ok_or(MapError::WrongTileset)?;
        let mut file = Reader { bytes, is_version_1: false };
        match (file.number(), file.number()) {
            (Some(TILESET_VERSION), Some(own)) if own == checksum => Ok(file),
            _ => Err(MapError::WrongTileset),
        }
    }

    /// A map of version 1 has only the first two fields here.
    pub(super) fn read(from: &mut Reader<'a>, check: CheckArt<'_, 'a>) -> Result<Self, MapError> {
        let palette = from.block().and_then(|block| block.try_into().ok());
        let palette = palette.ok_or(MapError::Damaged("palette"))?;
        let art = from.block().ok_or(MapError::Damaged("art"))?;
        let art = check(art).map_err(MapError::Art)?;
        let (tiles, animations, tilesets) = Default::default();
        let known_size = Size::default();
        let bare =
            Self { palette, art, known_size, tiles, animations, tints: &[], blends: &[], tilesets };
        if from.is_version_1 { Some(bare) } else { bare.with_tables(from) }
            .ok_or(MapError::Damaged("tileset"))
    }

    fn with_tables(self, from: &mut Reader<'a>) -> Option<Self> {
        Some(Self {
            tiles: ByFrame::read(from)?,
            animations: Animations(ByFrame::read(from)?),
            tints: from.block()?.as_chunks().0,
            blends: from.block()?.as_chunks().0,
            tilesets: from.part()?,
            known_size: from.size().unwrap_or_default(),
            ..self
        })
    }

    pub(super) fn tile(&self, frame: u16) -> Option<TileRecord<'a>> {
        if self.tiles.records.is_version_1 {
            self.tiles.records.records(TileRecord::read).find(|tile| tile.frame == i32::from(frame))
        } else {
            TileRecord::read(&mut self.tiles.get(frame)?)
        }
    }
}

pub(super) struct TileRecord<'a> {
    frame: i32,
    pub properties: Properties<'a>,
    pub shapes: Reader<'a>,
}

impl<'a> TileRecord<'a> {
    fn read(from: &mut Reader<'a>) -> Option<Self> {
        let (frame, properties) = (from.number()?, Properties::read(from)?);
        Some(Self { frame, properties, shapes: from.further()? })
    }

    pub(super) fn are_whole(tiles: Reader<'a>) -> bool {
        let is_whole = |tile: Self| tile.properties.is_whole() && MapObject::are_whole(tile.shapes);
        tiles.holds(|from| Self::read(from).is_some_and(is_whole))
    }
}

/// A record is an animation's length in milliseconds, and then each step's end and frame.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Animations<'a>(ByFrame<'a>);

impl Animations<'_> {
    #[inline(always)]
    pub(super) fn frame_at(&self, frame: u16, time: u32) -> u16 {
        self.0.get(frame).and_then(|steps| step_at(steps.bytes, time)).unwrap_or(frame)
    }
}

#[inline(never)]
fn step_at(record: &[u8], time: u32) -> Option<u16> {
    let (length, steps) = record.as_chunks().0.split_first()?;
    let time = time.checked_rem(u32::from_le_bytes(*length))?;
    let [_, frame] = steps.as_chunks().0.iter().find(|[end, _]| time < u32::from_le_bytes(*end))?;
    Some(u32::from_le_bytes(*frame) as u16)
}

/// One of the editor's tilesets, in the art of a [`TileMap`](super::TileMap).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapTileset<'a> {
    /// Its name in the editor.
    pub name: &'a str,
    /// The tile whose ID in the editor is `n` has the frame `frames.start + n`.
    pub frames: Range<u16>,
    /// Its custom properties.
    pub properties: Properties<'a>,
}

impl<'a> MapTileset<'a> {
    pub(super) fn read(from: &mut Reader<'a>) -> Option<Self> {
        let (name, frames) = (from.text()?, from.number()? as u16..from.number()? as u16);
        Some(Self { name, frames, properties: Properties::read(from)? })
    }
}
