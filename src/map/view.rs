//! Draws a map, or one of its layers, as a camera sees it.

use super::reader::size;
use super::tiles::{self, Found, Style};
use super::{MapLayer, Tile};
use crate::palette::LightRamp;
use crate::{Canvas, Flip, Ink, Point, Rect, Sprite, Trn};

impl Canvas<'_> {
    /// Draws one layer as [`Canvas::map`] does, so that sprites can go between it and the next.
    #[inline(never)]
    pub fn map_layer(&mut self, layer: &MapLayer<'_>, view: Rect, time: u32) {
        if !layer.shows() {
            return;
        }
        let (mut canvas, at) = (self.clip(view.size.into()), layer.position(view));
        let tint = layer.tint.map(Trn::from_bytes);
        let ink = Ink { trn: tint.as_ref(), blend: layer.blend };
        canvas.styled_tiles(&layer.tiles, at, &layer.style(ink, time), &mut Found::default());
        layer.each_picture(at, canvas.bounds(), time, &mut |sprite, at, flip| {
            canvas.draw_either_way(sprite, at, ink, flip);
        });
    }
}

impl<'a> MapLayer<'a> {
    /// Where the layer's own point 0, 0 is on a screen that shows `view`, after parallax.
    pub fn position(&self, view: Rect) -> Point {
        let half = Point::new((view.size.width / 2).into(), (view.size.height / 2).into());
        let travel = view.at + half - self.parallax_origin;
        let slowness = Self::NO_PARALLAX - self.parallax;
        let lag =
            |travel: i32, slowness: i32| ((i64::from(travel) * i64::from(slowness)) >> 16) as i32;
        self.offset - view.at + Point::new(lag(travel.x, slowness.x), lag(travel.y, slowness.y))
    }

    pub(super) fn style(&self, ink: Ink<'a>, time: u32) -> Style<'a> {
        let (lights, animations) = (const { &LightRamp::NONE }, self.animations);
        let Self { art, known_size, covers, .. } = *self;
        Style {
            art,
            known_size,
            lights,
            ink,
            animations,
            time,
            covers,
            draw_others: tiles::one_by_one,
        }
    }

    pub(super) fn shows(&self) -> bool {
        self.visible
            && self.opacity() > 0
            && !(self.pictures.is_empty() && self.tiles.size().is_empty())
    }

    /// Calls `draw` for each image or tile object that reaches into `bounds`, with the layer at `at`.
    pub(super) fn each_picture(
        &self,
        at: Point,
        bounds: Rect,
        time: u32,
        draw: &mut dyn FnMut(Sprite<'a>, Point, Flip),
    ) {
        let corner = bounds.at - at;
        for &[x, y, sides, cell] in self.pictures {
            let [x, y, sides] = [x, y, sides].map(i32::from_le_bytes);
            let (from_corner, size) = (Point::new(x, y) - corner, size(sides));
            for y in copies(from_corner.y, size.height, self.repeat.height, bounds.size.height) {
                for x in copies(from_corner.x, size.width, self.repeat.width, bounds.size.width) {
                    let Some(tile) = Tile::decode(cell) else { continue };
                    let tile = tile.with_frame(self.animations.frame_at(tile.frame, time));
                    draw(self.art.sprite(tile.sprite()), bounds.at + Point::new(x, y), tile.flip);
                }
            }
        }
    }
}

/// Where the copies of a picture that reach into `0..room` start, along one axis.
#[inline(always)]
fn copies(start: i32, length: u16, period: u16, room: u16) -> impl Iterator<Item = i32> {
    let (length, period, room) = (i32::from(length), i32::from(period), i32::from(room));
    let first = start.checked_rem_euclid(period).map_or(start, |rest| rest - period);
    let next = move |start: &i32| (period > 0).then(|| start + period);
    let starts = core::iter::successors(Some(first), next);
    starts.take_while(move |&start| start < room).filter(move |&start| start > -length)
}
