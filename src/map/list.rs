//! The draw list's forms of maps, tiles, lines and the automap.

use super::tiles::{Found, Style};
use super::{Automap, Direction, MapLayer, Mark, Slope, TileLayer, TileMap};
use crate::palette::LightRamp;
use crate::{Canvas, Clx, DrawList, Ink, Point, Rect};

impl<'a> DrawList<'a> {
    /// As [`Canvas::map`].
    pub fn map(&mut self, map: &TileMap<'a>, view: Rect, time: u32) {
        if let Some(color) = map.background() {
            self.fill(view.size.into(), color);
        }
        map.all_layers().for_each(|layer| self.map_layer(&layer, view, time));
    }

    /// As [`Canvas::map_layer`]. Each tile object in view is a command, and any other layer is one.
    #[inline(never)]
    pub fn map_layer(&mut self, layer: &MapLayer<'a>, view: Rect, time: u32) {
        if !layer.shows() {
            return;
        }
        if layer.pictures.len() > 1 && layer.tint.is_none() && layer.tiles.size().is_empty() {
            // They are looked through once, and not again for each band.
            let (mut list, ink) =
                (self.clip(view.size.into()), Ink { trn: None, blend: layer.blend });
            layer.each_picture(
                layer.position(view),
                list.bounds(),
                time,
                &mut |sprite, at, flip| {
                    list.draw_flipped(sprite, at, ink, flip);
                },
            );
        } else if layer.pictures.is_empty() && layer.tint.is_none() {
            let style = layer.style(Ink { trn: None, blend: layer.blend }, time);
            self.styled_tiles(view.size.into(), layer.tiles, layer.position(view), style);
        } else {
            let layer = *layer;
            self.paint(view.size.into(), move |canvas| canvas.map_layer(&layer, view, time));
        }
    }

    /// As [`Canvas::tiles`]. The whole layer is one command.
    pub fn tiles(
        &mut self,
        layer: TileLayer<&'a [u8]>,
        art: Clx<'a>,
        at: Point,
        lights: &'a LightRamp,
    ) {
        let (told, ink, animations, time) = Default::default();
        self.styled_tiles(
            self.bounds(),
            layer,
            at,
            Style { art, told, lights, ink, animations, time },
        );
    }

    fn styled_tiles(
        &mut self,
        area: Rect,
        layer: TileLayer<&'a [u8]>,
        at: Point,
        style: Style<'a>,
    ) {
        let mut found = Found::default();
        self.paint(area, move |canvas| canvas.styled_tiles(&layer, at, &style, &mut found));
    }

    /// As [`Canvas::line`].
    pub fn line(&mut self, from: Point, to: Point, color: u8) {
        self.paint_rows(from.y, to.y, move |canvas| canvas.line(from, to, color));
    }

    /// As [`Canvas::iso_line`].
    pub fn iso_line(&mut self, left: Point, steps: u16, slope: Slope, color: u8) {
        let fall = i32::from(steps) * if slope == Slope::Up { -1 } else { 1 };
        let end = left.y.saturating_add(fall);
        self.paint_rows(left.y, end, move |canvas| canvas.iso_line(left, steps, slope, color));
    }

    /// As [`Canvas::arrow`].
    pub fn arrow(&mut self, center: Point, direction: Direction, radius: u8, color: u8) {
        let (y, reach) = (center.y, i32::from(radius));
        self.paint_rows(y.saturating_sub(reach), y.saturating_add(reach), move |canvas| {
            canvas.arrow(center, direction, radius, color);
        });
    }

    /// As [`Canvas::automap`]. `marks` is asked as the frame is finished, once for each band.
    pub fn automap(
        &mut self,
        map: &Automap,
        area: Rect,
        mut marks: impl FnMut(Point) -> Mark + 'a,
    ) {
        let map = *map;
        self.paint(area, move |canvas| canvas.automap(&map, area, &mut marks));
    }

    /// Paints the rows from `one` to `other`, both included.
    fn paint_rows(&mut self, one: i32, other: i32, job: impl FnMut(&mut Canvas<'_>) + 'a) {
        let bounds = self.bounds();
        let top = one.min(other).max(bounds.at.y);
        let height = one.max(other).saturating_sub(top).saturating_add(1).clamp(0, u16::MAX.into());
        self.paint(Rect::new(bounds.at.x, top, bounds.size.width, height as u16), job);
    }
}
