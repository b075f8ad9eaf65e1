//! All that levels have in common, and the tileset file that it becomes.

use std::collections::{BTreeMap, HashMap};
use std::format;
use std::rc::Rc;
use std::string::String;
use std::vec::Vec;

use super::document::Fault;
use super::frames::Frames;
use super::looks::Tables;
use super::pictures::Pictures;
use super::project::Classes;
use super::tileset::Tileset;
use super::write::Writer;
use crate::convert::colors::Colors;
use crate::convert::sorted;
use crate::map::Tile;
use crate::map::header::{TILESET_MAGIC, TILESET_VERSION};
use crate::surface::CRC;
use crate::{Point, Size};

/// The most by which the drawing offsets of tiles in one layer may differ.
const MAX_MARGIN: i32 = 1024;

#[derive(Default)]
pub(super) struct Shared {
    pub pictures: Pictures,
    pub frames: Frames,
    pub tilesets: Vec<Tileset>,
    pub known_tilesets: HashMap<String, usize>,
    /// The frames of image layers, by their picture's address and their size.
    pub known_images: HashMap<(usize, Size), u16>,
    /// Those of the map that is being read.
    pub classes: Rc<Classes>,
    /// Of the map that is being read.
    pub warnings: Vec<String>,
    /// The drawing offset of each family of tilesets.
    offsets: BTreeMap<usize, Point>,
}

pub(super) struct TilesetFile {
    pub bytes: Vec<u8>,
    pub checksum: i32,
    pub tables: Tables,
    pub changed_pixels: u64,
}

impl Shared {
    /// Under other classes, a tileset's tiles have other properties, so it is read again.
    pub(super) fn enter_project(&mut self, classes: Classes) {
        if *self.classes != classes {
            self.classes = classes.into();
            self.known_tilesets.clear();
        }
    }

    /// Puts the tilesets of these tiles in one family.
    pub(super) fn relate(&mut self, tiles: &[Tile]) {
        let mut families: Vec<_> =
            tiles.iter().filter_map(|tile| self.family(tile.frame)).collect();
        families.sort_unstable();
        for tileset in
            self.tilesets.iter_mut().filter(|it| families.binary_search(&it.family).is_ok())
        {
            tileset.family = families[0];
        }
    }

    fn family(&self, frame: u16) -> Option<usize> {
        self.frames.get(frame).in_cell.map(|(tileset, _)| self.tilesets[tileset].family)
    }

    /// What to add to the position of a layer that has this frame in a cell.
    pub(super) fn layer_offset(&self, frame: u16) -> Point {
        self.family(frame).and_then(|family| self.offsets.get(&family)).copied().unwrap_or_default()
    }

    /// Gives each family the offset that is farthest left and down, and each frame the rest of its own.
    fn settle_offsets(&mut self) -> Result<(), Fault> {
        for (tileset, own) in self.frames.all.iter().filter_map(|frame| frame.in_cell) {
            let offset = self.offsets.entry(self.tilesets[tileset].family).or_insert(own);
            *offset = Point::new(offset.x.min(own.x), offset.y.max(own.y));
        }
        for frame in &mut self.frames.all {
            let Some((tileset, own)) = frame.in_cell else { continue };
            let Tileset { name, family, .. } = &self.tilesets[tileset];
            let Point { x, y } = own - self.offsets[family];
            if x.max(-y) > MAX_MARGIN {
                return Err(format!(
                    "tileset `{name}` is offset by over {MAX_MARGIN} pixels from another"
                ));
            }
            frame.margin = Size::new(x as u16, -y as u16);
        }
        Ok(())
    }

    pub(super) fn write(
        &mut self,
        tables: Tables,
        colors: &mut Colors,
    ) -> Result<TilesetFile, Fault> {
        self.settle_offsets()?;
        let palette = colors.shared.clone().unwrap_or_default();
        let (art, changed_pixels) = self.frames.encode(colors)?;
        let mut body = Writer::default();
        body.block(&palette.to_bytes()).block(art.as_bytes()).by_frame(&self.tile_records());
        self.frames.write_animations(&mut body);
        tables.write(&palette, colors, &mut body);
        body.part(|out| {
            for Tileset { name, class, properties, frames, .. } in &self.tilesets {
                properties.write(class, out.text(name).number(frames.start).number(frames.end));
            }
        });
        body.size(art.view().known_size());
        let (checksum, mut file) = (CRC.checksum(&body.0) as i32, Writer(TILESET_MAGIC.into()));
        file.number(TILESET_VERSION).number(checksum).0.extend(body.0);
        Ok(TilesetFile { bytes: file.0, checksum, tables, changed_pixels })
    }

    /// A scaled or turned copy that can be in a cell has the record of its original.
    fn tile_records(&self) -> BTreeMap<u16, Writer> {
        let frames = self.frames.all.iter().zip(0..=u16::MAX);
        let records = frames.filter_map(|(frame, number)| {
            let notes = self.tilesets[frame.in_cell?.0].notes.get(&frame.original)?;
            let mut record = Writer::default();
            notes.properties.write(&notes.class, record.number(number));
            record.block(&notes.shapes.0);
            Some((number, record))
        });
        sorted::tree(records)
    }
}
