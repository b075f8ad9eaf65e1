//! The chunks that a picture is made from, as Aseprite's file specification lays them out.

use std::string::String;
use std::vec::Vec;

use super::blend::BlendMode;
use crate::convert::animation::{Slice, SliceKey, Tag};
use crate::format::Record;
use crate::{Point, Rect, Size};

/// The bytes that have not been read yet. Each method gives `None` if too few are left.
pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub(super) fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    pub(super) fn take<T: Record>(&mut self) -> Option<T> {
        self.bytes(T::BYTES).map(T::from_bytes)
    }

    pub(super) fn text(&mut self) -> Option<String> {
        let length = self.take::<u16>()?;
        Some(String::from_utf8_lossy(self.bytes(length.into())?).into())
    }

    /// A frame or a chunk, which starts with its own length. Gives what follows that.
    pub(super) fn block(&mut self) -> Option<Self> {
        let length = self.take::<u32>()?.checked_sub(4)?;
        self.bytes(length as usize).map(Self)
    }

    fn size(&mut self) -> Option<Size> {
        self.take().map(|[width, height]: [u16; 2]| Size::new(width, height))
    }

    fn point(&mut self) -> Option<Point> {
        self.take().map(|[x, y]: [i32; 2]| Point::new(x, y))
    }

    fn rect(&mut self) -> Option<Rect> {
        let at = self.point()?;
        let [width, height] = self.take::<[u32; 2]>()?.map(|it| it.try_into().unwrap_or(u16::MAX));
        Some(Rect { at, size: Size::new(width, height) })
    }
}

pub(super) struct Layer {
    pub name: String,
    /// Whether it is visible, and no reference layer, which exports leave out.
    pub shows: bool,
    pub is_background: bool,
    pub is_group: bool,
    /// How many groups it is in.
    pub depth: usize,
    /// `None` for a mode that is newer than this program.
    pub mode: Option<BlendMode>,
    pub opacity: u8,
    pub tileset: u32,
}

impl Layer {
    pub(super) fn read(mut from: Reader<'_>) -> Option<Self> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        const GROUP: u16 = 1;
        const TILEMAP: u16 = 2;
        let [flags, kind, depth, _, _, mode] = from.take::<[u16; 6]>()?;
        let [opacity, ..] = from.take::<[u8; 4]>()?;
        Some(Self {
            name: from.text()?,
            shows: flags & (VISIBLE | REFERENCE) == VISIBLE,
            is_background: flags & BACKGROUND != 0,
            is_group: kind == GROUP,
            depth: depth.into(),
            mode: BlendMode::ALL.get(usize::from(mode)).copied(),
            opacity,
            tileset: if kind == TILEMAP { from.take()? } else { 0 },
        })
    }
}

pub(super) struct Cel<'a> {
    pub layer: usize,
    pub at: Point,
    pub opacity: u8,
    pub z_index: i16,
    pub content: Content<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Content<'a> {
    Image {
        size: Size,
        is_packed: bool,
        data: &'a [u8],
    },
    /// The cel of the same layer in this frame.
    Link(usize),
    /// The masks are of a tile's number, its two flips, and its flip across the diagonal.
    Tiles {
        grid: Size,
        bits: u16,
        masks: [u32; 4],
        data: &'a [u8],
    },
    Unknown,
}

impl<'a> Cel<'a> {
    pub(super) fn read(mut from: Reader<'a>) -> Option<Self> {
        let (layer, [x, y]) = (from.take::<u16>()?.into(), from.take::<[i16; 2]>()?);
        let (opacity, kind, z_index) = (from.take()?, from.take::<u16>()?, from.take()?);
        from.bytes(5)?;
        let content = match kind {
            0 | 2 => Content::Image { size: from.size()?, is_packed: kind == 2, data: from.0 },
            1 => Content::Link(from.take::<u16>()?.into()),
            3 => {
                let (grid, bits, masks) = (from.size()?, from.take()?, from.take()?);
                Content::Tiles { grid, bits, masks, data: from.0.get(10..)? }
            }
            _ => Content::Unknown,
        };
        Some(Self { layer, at: Point::new(x.into(), y.into()), opacity, z_index, content })
    }
}

pub(super) struct Tileset<'a> {
    pub id: u32,
    pub count: u32,
    pub tile: Size,
    pub is_first_empty: bool,
    /// All the tiles in a column, or `None` if they are in another file.
    pub packed: Option<&'a [u8]>,
}

impl<'a> Tileset<'a> {
    pub(super) fn read(mut from: Reader<'a>) -> Option<Self> {
        const LINKS_TO_FILE: u32 = 1;
        const HOLDS_TILES: u32 = 2;
        const FIRST_IS_EMPTY: u32 = 4;
        let ([id, flags, count], tile) = (from.take::<[u32; 3]>()?, from.size()?);
        from.bytes(16)?;
        from.text()?;
        from.bytes(if flags & LINKS_TO_FILE == 0 { 0 } else { 8 })?;
        let length = if flags & HOLDS_TILES == 0 { None } else { Some(from.take::<u32>()?) };
        let packed = length.map(|length| from.bytes(length as usize).ok_or(())).transpose().ok()?;
        Some(Self { id, count, tile, is_first_empty: flags & FIRST_IS_EMPTY != 0, packed })
    }
}

pub(super) fn read_tags(mut from: Reader<'_>) -> Option<Vec<Tag>> {
    let [count, ..] = from.take::<[u16; 5]>()?;
    let tag = |_| {
        let ([first, last], direction) = (from.take::<[u16; 2]>()?, from.take::<u8>()?);
        let [repeat, ..] = from.take::<[u16; 6]>()?;
        let tag = Tag {
            name: from.text()?,
            frames: first.into()..=last.into(),
            reverse: matches!(direction, 1 | 3),
            ping_pong: matches!(direction, 2 | 3),
            repeat: repeat.into(),
        };
        (first <= last).then_some(tag)
    };
    (0..count).map(tag).collect()
}

pub(super) fn read_slice(mut from: Reader<'_>) -> Option<Slice> {
    const HAS_CENTER: u32 = 1;
    const HAS_PIVOT: u32 = 2;
    let ([count, flags, _], name) = (from.take::<[u32; 3]>()?, from.text()?);
    let key = |_| {
        Some(SliceKey {
            frame: from.take::<u32>()? as usize,
            area: from.rect()?,
            center: if flags & HAS_CENTER == 0 { None } else { Some(from.rect()?) },
            pivot: if flags & HAS_PIVOT == 0 { None } else { Some(from.point()?) },
        })
    };
    let keys: Vec<_> = (0..count).map(key).collect::<Option<_>>()?;
    Some(Slice::new(name, keys))
}
