//! The samples of a cel, whether it is a picture or a map of tiles.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io::Read;
use std::vec::Vec;

use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::LayerChunk;
use aseprite_loader::binary::chunks::tileset::TilesetFlags;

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
        cel: &CelChunk<'_>,
        layer: &LayerChunk<'_>,
        mut put: impl FnMut(usize, &[u8]),
    ) -> Result<(), FormatError> {
        let canvas = self.document.size;
        let step = self.document.header.color_depth.pixel_size().unwrap_or(1);
        let origin = Point::new(cel.x.into(), cel.y.into());
        let (tiles, columns, bits, masks) = match cel.content {
            CelContent::Image(ref image) => {
                let size = checked_size(image.width.into(), image.height.into())?;
                let samples = unpack(image.data, image.compressed, size.area() * step)?;
                for (offset, x, y) in visible(Rect { at: origin, size }, canvas) {
                    put(offset, &samples[(y * usize::from(size.width) + x) * step..][..step]);
                }
                return Ok(());
            }
            // The library gives each of the two flips under the other's name.
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: bits @ (8 | 16 | 32),
                bitmask_tile_id: id,
                bitmask_y_flip: flip_x,
                bitmask_x_flip: flip_y,
                bitmask_diagonal_flip: swap,
                data,
            } => {
                let count = checked_size(width.into(), height.into())?.area();
                let tiles = unpack(data, true, count * usize::from(bits / 8))?;
                (tiles, usize::from(width), bits, [id, flip_x, flip_y, swap])
            }
            _ => refuse!("the layer `{}` has a cel of an unknown kind", layer.name),
        };

        let id = layer.tileset_index.unwrap_or_default();
        let Some((tileset, packed)) =
            self.document.tilesets.get(&id).and_then(|set| Some((set, set.tiles.as_ref()?)))
        else {
            refuse!("the tileset of the layer `{}` is not inside this file", layer.name);
        };
        let size = Size::new(tileset.width, tileset.height);
        let samples = match self.tilesets.entry(id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let length = size.area().saturating_mul(tileset.number_of_tiles as usize);
                new.insert(unpack(packed.data, true, length.saturating_mul(step))?)
            }
        };
        let (width, height) = (usize::from(size.width), usize::from(size.height));
        for (cell, tile) in tiles.chunks_exact(usize::from(bits / 8)).enumerate() {
            let tile = tile.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte));
            let [id, flip_x, flip_y, swap] = masks.map(|mask| tile & mask);
            let is_empty = id == 0 && tileset.flags.contains(TilesetFlags::TILE_0_EMPTY);
            if is_empty || id >= tileset.number_of_tiles {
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
