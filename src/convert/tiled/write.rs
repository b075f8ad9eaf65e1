//! The fields of map and tileset files, as `map::reader` reads them.

use std::collections::BTreeMap;
use std::vec::Vec;

use crate::map::Tile;
use crate::{Point, Rect, Size};

#[derive(Clone, Default)]
pub(super) struct Writer(pub Vec<u8>);

impl Writer {
    pub(super) fn number(&mut self, number: impl Into<i32>) -> &mut Self {
        self.0.extend(number.into().to_le_bytes());
        self
    }

    /// -1 for none.
    pub(super) fn index(&mut self, index: Option<usize>) -> &mut Self {
        self.number(index.map_or(-1, |index| index as i32))
    }

    pub(super) fn point(&mut self, point: Point) -> &mut Self {
        self.number(point.x).number(point.y)
    }

    pub(super) fn size(&mut self, size: Size) -> &mut Self {
        self.number(i32::from(size.width) | i32::from(size.height) << 16)
    }

    pub(super) fn rect(&mut self, rect: Rect) -> &mut Self {
        self.point(rect.at).size(rect.size)
    }

    pub(super) fn cell(&mut self, tile: Option<Tile>) -> &mut Self {
        self.0.extend(tile.map(Tile::encode).unwrap_or_default());
        self
    }

    pub(super) fn block(&mut self, bytes: &[u8]) -> &mut Self {
        self.number(bytes.len() as i32).0.extend(bytes);
        self
    }

    pub(super) fn text(&mut self, text: &str) -> &mut Self {
        self.block(text.as_bytes())
    }

    /// A block of whatever `fields` writes.
    pub(super) fn part(&mut self, fields: impl FnOnce(&mut Self)) -> &mut Self {
        let start = self.number(0).0.len();
        fields(self);
        let length = (self.0.len() - start) as i32;
        self.0[start - 4..start].copy_from_slice(&length.to_le_bytes());
        self
    }

    /// Records, and a table of where each frame's starts.
    pub(super) fn by_frame(&mut self, records: &BTreeMap<u16, Self>) -> &mut Self {
        let (first, last) = (records.keys().next(), records.keys().next_back());
        let mut all = Vec::new();
        self.number(first.copied().unwrap_or(0)).part(|starts| {
            for frame in first.zip(last).into_iter().flat_map(|(&first, &last)| first..=last) {
                let record = records.get(&frame);
                starts.index(record.map(|_| all.len()));
                all.extend(record.into_iter().flat_map(|record| &record.0));
            }
        });
        self.block(&all)
    }
}
