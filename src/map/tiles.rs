//! Draws tile layers.

use super::TileLayer;
use super::tileset::Animations;
use super::visible::Row;
use crate::palette::LightRamp;
use crate::{Canvas, Clx, Flip, Ink, Point, Sprite};

/// What turns a layer's cells into pixels.
pub(super) struct Style<'a> {
    pub art: Clx<'a>,
    pub lights: &'a LightRamp,
    /// Takes the place of `lights`, unless it is plain.
    pub ink: Ink<'a>,
    pub animations: Animations<'a>,
    pub time: u32,
}

impl Canvas<'_> {
    /// Draws the tiles of `layer` that show, back to front, each at its own level of `lights`.
    ///
    /// `at` is where the top-left corner of the box of tile 0, 0 goes: minus the camera's position.
    /// Each sprite stands on the bottom-left corner of its cell.
    pub fn tiles(&mut self, layer: TileLayer<&[u8]>, art: Clx<'_>, at: Point, lights: &LightRamp) {
        let (ink, animations, time) = Default::default();
        self.styled_tiles(&layer, at, &Style { art, lights, ink, animations, time });
    }

    #[inline(never)]
    pub(super) fn styled_tiles(&mut self, layer: &TileLayer<&[u8]>, at: Point, style: &Style<'_>) {
        let (grid, is_plain) = (layer.grid(), style.ink.trn.is_none() && style.ink.blend.is_none());
        for mut row in grid.visible_rows(layer.size(), at, self.bounds()) {
            let bottom = row.at.y.saturating_add(grid.cell().height.into());
            let abuts = row.stride == Point::new(1, 0) && row.pitch == i32::from(grid.cell().width);
            while row.count > 0 {
                if let Some(tile) = layer.get(row.first) {
                    if abuts && is_plain && tile.light == 0 {
                        let drawn = self.plain_tiles(layer, style, &row);
                        if drawn > 0 {
                            row.skip(drawn);
                            continue;
                        }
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

    /// Draws the first tiles of `row` for as long as they are plain and opaque, as most of a floor
    /// is, and returns how many there were.
    #[inline(never)]
    fn plain_tiles(&mut self, layer: &TileLayer<&[u8]>, style: &Style<'_>, row: &Row) -> i32 {
        let list = style.art.list(0).unwrap_or_default();
        let frames = layer.plain_frames(row.first, row.count as usize);
        let sprites =
            frames.map_while(|frame| list.get(style.animations.frame_at(frame, style.time)));
        self.draw_row(layer.grid().cell(), row.at, sprites) as i32
    }
}
