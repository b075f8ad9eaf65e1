//! The samples of a cel, whether it is a picture or a map of tiles.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io::Read;
use std::vec::Vec;

use super::chunks::{Cel, Content, Layer};
use super::document::Document;
use crate::convert::picture::checked_size;
use crate::format::FormatError;
use crate::format::error::refuse;
use crate::{Point, Rect, Size};

/// Unpacks cels, and each tileset once.
pub(super) struct Cels<'a> {
    document: &'a Document<'a>,
    tilesets: HashMap<u32, Vec<u8>>,
}

impl<'a> Cels<'a> {
    pub(super) fn new(document: &'a Document<'a>) -> Self {
        Self { document, tilesets: HashMap::new() }
    }

    /// Gives `put` each sample that lands on the canvas, and its offset there.
    pub(super) fn each_sample(
        &mut self,
        cel: &Cel<'_>,
        layer: &Layer,
        mut put: impl FnMut(usize, &[u8]),
    ) -> Result<(), FormatError> {
        let canvas = self.document.size;
        let (step, origin) = (self.document.sample_bytes, cel.at);
        let (tiles, columns, bits, masks) = match cel.content {
            Content::Image { size, is_packed, data } => {
                checked_size(size.width.into(), size.height.into())?;
                let samples = unpack(data, is_packed, size.area() * step)?;
                for (offset, x, y) in visible(Rect { at: origin, size }, canvas) {
                    put(offset, &samples[(y * usize::from(size.width) + x) * step..][..step]);
                }
                return Ok(());
            }
            Content::Tiles { grid, bits: bits @ (8 | 16 | 32), masks, data } => {
                let count = checked_size(grid.width.into(), grid.height.into())?.area();
                let tiles = unpack(data, true, count * usize::from(bits / 8))?;
                (tiles, usize::from(grid.width), bits, masks)
            }
            _ => refuse!("the layer `{}` has a cel of an unknown kind", layer.name),
        };

        let id = layer.tileset;
        let Some((tileset, packed)) =
            self.document.tilesets.get(&id).and_then(|set| Some((set, set.packed?)))
        else {
            refuse!("the tileset of the layer `{}` is not inside this file", layer.name);
        };
        let size = tileset.tile;
        let samples = match self.tilesets.entry(id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let length = size.area().saturating_mul(tileset.count as usize);
                new.insert(unpack(packed, true, length.saturating_mul(step))?)
            }
        };
        let (width, height) = (usize::from(size.width), usize::from(size.height));
        for (cell, tile) in tiles.chunks_exact(usize::from(bits / 8)).enumerate() {
            let tile = tile.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte));
            let [id, flip_x, flip_y, swap] = masks.map(|mask| tile & mask);
            let is_empty = id == 0 && tileset.is_first_empty;
            if is_empty || id >= tileset.count {
                continue;
            }
            let along = |cells: usize, side: usize| (cells * side).try_into().unwrap_or(i32::MAX);
            let at =
                origin + Point::new(along(cell % columns, width), along(cell / columns, height));
            for (offset, x, y) in visible(Rect { at, size }, canvas) {
                let x = if flip_x == 0 { x } else { width - 1 - x };
                let y = if flip_y == 0 { y } else { height - 1 - y };
                let (x, y) = if swap == 0 { (x, y) } else { (y, x) };
                if x < width && y < height {
                    put(
                        offset,
                        &samples[((id as usize * height + y) * width + x) * step..][..step],
                    );
                }
            }
        }
        Ok(())
    }
}

/// For each pixel of `area` on the canvas: its offset there, and its column and row in `area`.
fn visible(area: Rect, canvas: Size) -> impl Iterator<Item = (usize, usize, usize)> {
    let Rect { at, size } = area.intersect(canvas.into()).unwrap_or_default();
    (at.y..).take(size.height.into()).flat_map(move |y| {
        (at.x..).take(size.width.into()).map(move |x| {
            let offset = y as usize * usize::from(canvas.width) + x as usize;
            (offset, (x - area.at.x) as usize, (y - area.at.y) as usize)
        })
    })
}

fn unpack(data: &[u8], is_packed: bool, length: usize) -> Result<Vec<u8>, FormatError> {
    const MAX_BYTES: u64 = 256 << 20;
    let (mut samples, limit) = (Vec::new(), MAX_BYTES.min(length as u64));
    // Whatever goes wrong shows in the length.
    _ = match is_packed {
        true => flate2::bufread::ZlibDecoder::new(data).take(limit).read_to_end(&mut samples),
        false => data.take(limit).read_to_end(&mut samples),
    };
    if samples.len() != length {
        refuse!("a cel or tileset needs {length} bytes, and only {} could be read", samples.len());
    }
    Ok(samples)
}
