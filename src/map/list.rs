//! Whole maps, and the draw list's forms of their layers.

use super::tiles::{Found, Style};
use super::{MapLayer, TileLayer, TileMap};
use crate::draw::for_canvas_and_list;
use crate::palette::LightRamp;
use crate::{Clx, DrawList, Ink, Point, Rect};

for_canvas_and_list!(
    impl<'a> Both {
        /// Draws the background colour of `map`, if it has one, and then its visible layers.
        ///
        /// `view` is the pixels of the map to show, and its top-left corner goes at 0, 0. Animated tiles
        /// are as they are after `time` milliseconds.
        pub fn map(&mut self, map: &TileMap<'a>, view: Rect, time: u32) {
            if let Some(color) = map.background() {
                self.fill(view.size.into(), color);
            }
            map.each_covered_layer(view, time, |layer| self.map_layer(layer, view, time));
        }
    }
);

impl<'a> DrawList<'a> {
    /// As [`Canvas::map_layer`](crate::Canvas::map_layer). Each tile object in view is a command, and any other layer is one.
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

    /// As [`Canvas::tiles`](crate::Canvas::tiles). The whole layer is one command.
    pub fn tiles(
        &mut self,
        layer: TileLayer<&'a [u8]>,
        art: Clx<'a>,
        at: Point,
        lights: &'a LightRamp,
    ) {
        self.styled_tiles(self.bounds(), layer, at, Style::lit(art, lights));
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
}
