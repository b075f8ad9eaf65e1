//! Draws tile layers.

use super::covers::Covers;
use super::tileset::Animations;
use super::visible::Row;
use super::{Tile, TileLayer};
use crate::machine::sprite::beside_the_loops;
use crate::palette::LightRamp;
use crate::{Canvas, Clx, Flip, Ink, Point, Size, Sprite};

/// The most cells that are drawn at a time: a screen's width of 16-pixel tiles.
pub(super) const BATCH: usize = 21;

/// Sprites, with their left edges.
pub(super) type Batch<'a> = [(Sprite<'a>, i32); BATCH];

/// Takes at least the first cell of a row, which [`Found`] could not. It may overwrite the batch.
type DrawOthers =
    for<'a> fn(&mut Canvas<'_>, &TileLayer<&[u8]>, &Style<'a>, &mut Row, &mut Batch<'a>);

/// The sprites of the cells that were drawn last. Knowing them all lets the
/// drawing fetch ahead, and a row that two bands share is looked up once.
///
/// It serves one layer, in one style and at one place.
#[derive(Default)]
pub(super) struct Found<'a> {
    first: Point,
    cells: i32,
    sprites: usize,
    tiles: Batch<'a>,
}

/// What turns a layer's cells into pixels. A map's has no lights, and a lit one has no ink,
/// animations or covers.
pub(super) struct Style<'a> {
    pub art: Clx<'a>,
    /// The art's `known_size`, or empty.
    pub known_size: Size,
    pub lights: &'a LightRamp,
    pub ink: Ink<'a>,
    pub animations: Animations<'a>,
    pub time: u32,
    pub covers: Covers<'a>,
    /// A pointer, so that a program links only the kind that it draws.
    pub draw_others: DrawOthers,
}

impl<'a> Style<'a> {
    #[inline(always)]
    pub(super) fn lit(art: Clx<'a>, lights: &'a LightRamp) -> Self {
        let (known_size, ink, animations, time, covers) = Default::default();
        Self {
            art,
            known_size,
            lights,
            ink,
            animations,
            time,
            covers,
            draw_others: super::lit::lit_cells,
        }
    }

    #[inline(always)]
    fn is_plain(&self) -> bool {
        self.ink.trn.is_none() && self.ink.blend.is_none()
    }

    /// Whether the cells of `row` lie side by side, in no ink but their own light.
    #[inline(always)]
    pub(super) fn may_batch(&self, layer: &TileLayer<&[u8]>, row: &Row) -> bool {
        let width = i32::from(layer.grid().cell().width);
        self.is_plain() && row.stride == Point::new(1, 0) && row.pitch == width
    }

    #[inline(never)]
    fn is_hidden(&self, layer: &TileLayer<&[u8]>, place: Point) -> bool {
        let (index, cell) = layer.row_cells(place, 1);
        Tile::decode(self.shown(cell, index, layer.grid().cell())[0]).is_none()
    }
}

impl Canvas<'_> {
    /// Draws the tiles of `layer` that show, back to front, each at its own level of `lights`.
    ///
    /// `at` is where the top-left corner of the box of tile 0, 0 goes: minus the camera's position.
    /// Each sprite stands on the bottom-left corner of its cell.
    pub fn tiles(&mut self, layer: TileLayer<&[u8]>, art: Clx<'_>, at: Point, lights: &LightRamp) {
        self.styled_tiles(&layer, at, &Style::lit(art, lights), &mut Found::default());
    }

    beside_the_loops!(
        tiles,
        pub(super) fn styled_tiles<'a>(
            &mut self,
            layer: &TileLayer<&[u8]>,
            at: Point,
            style: &Style<'a>,
            found: &mut Found<'a>,
        ) {
            for mut row in layer.grid().visible_rows(layer.size(), at, self.bounds()) {
                while row.count > 0 {
                    if found.cells == 0 || found.first != row.first {
                        found.find(layer, style, &row);
                    }
                    if found.cells == 0 {
                        (style.draw_others)(self, layer, style, &mut row, &mut found.tiles);
                        continue;
                    }
                    let tiles = found.tiles.get(..found.sprites).unwrap_or_default();
                    self.draw_row(layer.grid().cell(), style.known_size, row.at.y, tiles);
                    row.first.x += found.cells;
                    row.at.x = row.at.x.wrapping_add(found.cells * row.pitch);
                    row.count -= found.cells;
                }
            }
        }
    );

    #[inline(always)]
    pub(super) fn draw_either_way(
        &mut self,
        sprite: Sprite<'_>,
        at: Point,
        ink: Ink<'_>,
        flip: Flip,
    ) {
        match flip {
            Flip::None => self.draw(sprite, at, ink),
            flip => self.draw_flipped(sprite, at, ink, flip),
        }
    }
}

/// Takes the first cell of `row`, and those after it up to one that [`Found`] can take.
pub(super) fn one_by_one(
    canvas: &mut Canvas<'_>,
    layer: &TileLayer<&[u8]>,
    style: &Style<'_>,
    row: &mut Row,
    _: &mut Batch<'_>,
) {
    let (may_batch, end) = (style.may_batch(layer, row), row.count);
    let bottom = row.at.y.saturating_add(layer.grid().cell().height.into());
    while row.count > 0 {
        if let Some(tile) = layer.get(row.first)
            && (style.covers.is_empty() || !style.is_hidden(layer, row.first))
        {
            if may_batch && tile.is_plain() && row.count < end {
                return;
            }
            let tile = tile.with_frame(style.animations.frame_at(tile.frame, style.time));
            let sprite = style.art.sprite(tile.sprite());
            let at = Point::new(row.at.x, bottom.wrapping_sub(sprite.size().height.into()));
            canvas.draw_either_way(sprite, at, style.ink, tile.flip);
        }
        row.skip(1);
    }
}

impl<'a> Found<'a> {
    beside_the_loops!(
        tiles,
        /// Takes the first cells of `row` for as long as they are in full light and not mirrored, as
        /// most of a map is.
        fn find(&mut self, layer: &TileLayer<&[u8]>, style: &Style<'a>, row: &Row) {
            let (list, animations, time) =
                (style.art.list(0).unwrap_or_default(), style.animations, style.time);
            let (mut x, pitch, mut cells, mut sprites) = (row.at.x, row.pitch, 0, 0);
            if !list.is_empty() && style.may_batch(layer, row) {
                let (start, mut shown) = layer.row_cells(row.first, BATCH.min(row.count as usize));
                let copy;
                if !style.covers.is_empty() {
                    copy = style.shown(shown, start, layer.grid().cell());
                    shown = copy.get(..shown.len()).unwrap_or_default();
                }
                // A light level or a flip sets a higher bit.
                let numbers =
                    shown.iter().map_while(|&it| u16::try_from(u32::from_le_bytes(it)).ok());
                for frame in numbers.map(|number| number.checked_sub(1)) {
                    if let Some(sprite) =
                        frame.and_then(|it| list.get(animations.frame_at(it, time)))
                        && let Some(slot) = self.tiles.get_mut(sprites)
                    {
                        (*slot, sprites) = ((sprite, x), sprites + 1);
                    }
                    (x, cells) = (x.wrapping_add(pitch), cells + 1);
                }
            }
            (self.first, self.cells, self.sprites) = (row.first, cells, sprites);
        }
    );
}
