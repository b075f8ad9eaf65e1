//! Draws tile layers.

use super::TileLayer;
use super::tileset::Animations;
use super::visible::Row;
use crate::palette::LightRamp;
use crate::{Canvas, Clx, Flip, Ink, Point, Size, Sprite};

/// The most cells that are drawn at a time: a screen's width of 16-pixel tiles.
const BATCH: usize = 21;

/// The sprites of the cells that were drawn last, with their left edges. Knowing them all lets the
/// drawing fetch ahead, and a row that two bands share is looked up once.
///
/// It serves one layer, in one style and at one place.
#[derive(Default)]
pub(super) struct Found<'a> {
    first: Point,
    cells: i32,
    sprites: usize,
    tiles: [(Sprite<'a>, i32); BATCH],
}

/// What turns a layer's cells into pixels.
pub(super) struct Style<'a> {
    pub art: Clx<'a>,
    /// The art's `size_told_by_length`, or empty.
    pub told: Size,
    pub lights: &'a LightRamp,
    /// Takes the place of `lights`, unless it is plain.
    pub ink: Ink<'a>,
    pub animations: Animations<'a>,
    pub time: u32,
}

impl Style<'_> {
    #[inline(always)]
    fn is_plain(&self) -> bool {
        self.ink.trn.is_none() && self.ink.blend.is_none()
    }

    /// Whether the cells of `row` lie side by side, in no ink but their own light.
    #[inline(always)]
    fn may_batch(&self, layer: &TileLayer<&[u8]>, row: &Row) -> bool {
        let width = i32::from(layer.grid().cell().width);
        self.is_plain() && row.stride == Point::new(1, 0) && row.pitch == width
    }
}

impl Canvas<'_> {
    /// Draws the tiles of `layer` that show, back to front, each at its own level of `lights`.
    ///
    /// `at` is where the top-left corner of the box of tile 0, 0 goes: minus the camera's position.
    /// Each sprite stands on the bottom-left corner of its cell.
    pub fn tiles(&mut self, layer: TileLayer<&[u8]>, art: Clx<'_>, at: Point, lights: &LightRamp) {
        let (told, ink, animations, time) = Default::default();
        let style = Style { art, told, lights, ink, animations, time };
        self.styled_tiles(&layer, at, &style, &mut Found::default());
    }

    #[inline(never)]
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
                    self.one_by_one(layer, style, &mut row);
                    continue;
                }
                let tiles = found.tiles.get(..found.sprites).unwrap_or_default();
                self.draw_row(layer.grid().cell(), style.told, row.at.y, tiles);
                row.first.x += found.cells;
                row.at.x = row.at.x.wrapping_add(found.cells * row.pitch);
                row.count -= found.cells;
            }
        }
    }

    /// Takes the first cell of `row`, and those after it up to one that [`Found`] can take.
    #[inline(never)]
    fn one_by_one(&mut self, layer: &TileLayer<&[u8]>, style: &Style<'_>, row: &mut Row) {
        let (is_plain, may_batch) = (style.is_plain(), style.may_batch(layer, row));
        let bottom = row.at.y.saturating_add(layer.grid().cell().height.into());
        let end = row.count;
        while row.count > 0 {
            if let Some(tile) = layer.get(row.first) {
                if may_batch && tile.is_plain() && row.count < end {
                    return;
                }
                let tile = tile.with_frame(style.animations.frame_at(tile.frame, style.time));
                let sprite = style.art.sprite(tile.sprite());
                let ink = if is_plain { style.lights.ink(tile.light) } else { style.ink };
                let at = Point::new(row.at.x, bottom.wrapping_sub(sprite.size().height.into()));
                self.draw_either_way(sprite, at, ink, tile.flip);
            }
            row.skip(1);
        }
    }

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

impl<'a> Found<'a> {
    /// Takes the first cells of `row` for as long as they are in full light and not mirrored, as
    /// most of a map is.
    #[inline(never)]
    fn find(&mut self, layer: &TileLayer<&[u8]>, style: &Style<'a>, row: &Row) {
        let (list, animations, time) =
            (style.art.list(0).unwrap_or_default(), style.animations, style.time);
        let (mut x, pitch, mut cells, mut sprites) = (row.at.x, row.pitch, 0, 0);
        if !list.is_empty() && style.may_batch(layer, row) {
            for frame in layer.plain_frames(row.first, BATCH.min(row.count as usize)) {
                if let Some(sprite) = frame.and_then(|it| list.get(animations.frame_at(it, time)))
                    && let Some(slot) = self.tiles.get_mut(sprites)
                {
                    (*slot, sprites) = ((sprite, x), sprites + 1);
                }
                (x, cells) = (x.wrapping_add(pitch), cells + 1);
            }
        }
        (self.first, self.cells, self.sprites) = (row.first, cells, sprites);
    }
}
