//! A layer of a map file, with all that drawing it needs.

use super::covers::Covers;
use super::grid::Layout;
use super::layer::FLIPS;
use super::reader::Reader;
use super::tileset::{Animations, Shared};
use super::{Grid, LayerKind, Properties, TileLayer};
use crate::{Clx, Point, Size};

/// A layer of a [`TileMap`](super::TileMap). Change a copy's fields to draw it another way.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MapLayer<'a> {
    /// Its name in the editor.
    pub name: &'a str,
    /// Whether the editor showed it. A hidden layer often marks collisions.
    pub visible: bool,
    /// What to add to the map's position to draw this layer.
    pub offset: Point,
    /// The tiles. Only a layer of [`LayerKind::Tiles`] has any.
    pub tiles: TileLayer<&'a [u8]>,
    /// Its custom properties.
    pub properties: Properties<'a>,
    /// What it is.
    pub kind: LayerKind,
    /// Its ID in the editor, or 0 in a map of version 1.
    pub id: u32,
    /// The names of its groups and its own, as in `floor1/walls`. A path that a lower layer has
    /// taken ends in `#2`, `#3` and so on.
    pub path: &'a str,
    /// How fast it scrolls on each axis: [`MapLayer::NO_PARALLAX`] with the map, and 0 not at all.
    pub parallax: Point,
    /// Where the middle of the view is when parallax moves nothing.
    pub(super) parallax_origin: Point,
    opacity: u8,
    pub(crate) tint: Option<&'a [u8; 256]>,
    pub(super) blend: Option<&'a [u8; 256 * 256]>,
    /// The distances at which the pictures repeat, or 0.
    pub(super) repeat: Size,
    /// Each is a position, a size and a cell.
    pub(super) pictures: &'a [[[u8; 4]; 4]],
    pub(crate) art: Clx<'a>,
    pub(super) known_size: Size,
    pub(super) animations: Animations<'a>,
    pub(super) covers: Covers<'a>,
}

impl<'a> MapLayer<'a> {
    /// A factor of 1 on both axes. Factors count 65,536ths.
    pub const NO_PARALLAX: Point = Point::new(1 << 16, 1 << 16);

    /// From 0, which shows nothing, to 255, which hides what is under it.
    pub fn opacity(&self) -> u8 {
        self.opacity
    }

    /// This layer at full opacity and with no blend mode, which draws faster.
    pub fn opaque(self) -> Self {
        Self { opacity: u8::MAX, blend: None, ..self }
    }

    #[inline(never)]
    pub(super) fn read(from: &mut Reader<'a>, shared: &Shared<'a>) -> Option<Self> {
        use LayerKind::{Group, Image, Objects, Tiles};
        let (name, visible, offset) = (from.text()?, from.number()? != 0, from.point()?);
        let layout = Layout::ALL.get(from.number()? as usize).unwrap_or(&Layout::Isometric);
        let mut grid = Grid::new(from.size()?, *layout).with_largest_sprite(from.size()?);
        let (size, cells) = (from.size()?, from.block()?);
        let (properties, mut from) = (Properties::read(from)?, from.further()?);
        grid = grid.with_pitch(from.size().unwrap_or(grid.pitch));
        grid.order = FLIPS[from.number().unwrap_or(0) as usize & 3];
        Some(Self {
            name,
            visible,
            offset,
            tiles: TileLayer::wrap(cells, grid, size)?,
            properties,
            kind: [Tiles, Objects, Image, Group][from.number().unwrap_or(0) as usize & 3],
            id: from.number().unwrap_or(0) as u32,
            path: from.text().unwrap_or(name),
            parallax: from.point().unwrap_or(Self::NO_PARALLAX),
            parallax_origin: from.point().unwrap_or_default(),
            opacity: from.number().unwrap_or(255) as u8,
            tint: from.number().and_then(|index| shared.tints.get(index as usize)),
            blend: from.number().and_then(|index| shared.blends.get(index as usize)),
            repeat: from.size().unwrap_or_default(),
            pictures: from.block().unwrap_or_default().as_chunks().0.as_chunks().0,
            art: shared.art,
            known_size: shared.known_size,
            animations: shared.animations,
            covers: Covers::default(),
        })
    }
}
