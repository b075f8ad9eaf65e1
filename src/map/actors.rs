//! Draws a game's actors among a map's tile objects, in the order of their feet.

use super::reader::size;
use super::{LayerKind, MapLayer, Tile, TileMap};
use crate::draw::for_canvas_and_list;
use crate::math::Order;
use crate::{Flip, Ink, Point, Rect, Sprite, Trn};

for_canvas_and_list!(
    impl<'a> Both {
        /// Draws `map` as [`map`](Self::map) does, with actors among the tile objects of the layer
        /// whose path or name is `layer`. Whatever stands lower on the screen is in front.
        ///
        /// `feet` has the map's Y at which each actor stands, and `draw` is given an index into it. A
        /// tile object stands on its bottom edge. With no such layer, the actors are over the map.
        pub fn map_with_actors(
            &mut self,
            map: &TileMap<'a>,
            view: Rect,
            time: u32,
            layer: &str,
            feet: impl Iterator<Item = i32> + Clone,
            mut draw: impl FnMut(&mut Self, usize),
        ) {
            if let Some(color) = map.background() {
                self.fill(view.size.into(), color);
            }
            let mut waiting = Some(feet);
            map.each_covered_layer(view, time, |next| {
                match waiting.take_if(|_| next.path == layer || next.name == layer) {
                    Some(feet) => self.layer_with_actors(next, view, time, feet, &mut draw),
                    None => self.map_layer(next, view, time),
                }
            });
            if let Some(feet) = waiting {
                crate::math::back_to_front(feet).for_each(|index| draw(self, index));
            }
        }

        fn layer_with_actors(
            &mut self,
            layer: &MapLayer<'a>,
            view: Rect,
            time: u32,
            feet: impl Iterator<Item = i32> + Clone,
            draw: &mut impl FnMut(&mut Self, usize),
        ) {
            if layer.kind != LayerKind::Objects {
                self.map_layer(layer, view, time);
            }
            let (scenery, mut order) = (Scenery::of(layer, view), Order::new());
            let count = scenery.pictures.len();
            while let Some(index) = order.next(|order| {
                scenery.offer_to(order);
                for (foot, index) in feet.clone().zip(count..) {
                    order.offer(foot.saturating_sub(view.at.y), index);
                }
            }) {
                match scenery.get(index, time) {
                    Some((sprite, at, flip)) => self.tile_object(layer, view, sprite, at, flip),
                    None => index.checked_sub(count).into_iter().for_each(|it| draw(self, it)),
                }
            }
        }

        #[inline(never)]
        fn tile_object(
            &mut self,
            layer: &MapLayer<'a>,
            view: Rect,
            sprite: Sprite<'a>,
            at: Point,
            flip: Flip,
        ) {
            let (mut target, blend) = (self.clip(view.size.into()), layer.blend);
            let Some(tint) = layer.tint else {
                return target.draw_flipped(sprite, at, Ink { trn: None, blend }, flip);
            };
            target.within(Rect { at, size: sprite.size() }, move |canvas| {
                let ink = Ink { trn: Some(&Trn::from_bytes(tint)), blend };
                canvas.draw_flipped(sprite, at, ink, flip);
            });
        }
    }
);

/// The tile objects of a layer, as a camera sees them.
struct Scenery<'l, 'a> {
    layer: &'l MapLayer<'a>,
    pictures: &'a [[[u8; 4]; 4]],
    /// Where the layer's point 0, 0 is on the screen.
    origin: Point,
    screen: Point,
}

impl<'l, 'a> Scenery<'l, 'a> {
    fn of(layer: &'l MapLayer<'a>, view: Rect) -> Self {
        let shows = layer.kind == LayerKind::Objects && layer.shows();
        Self {
            layer,
            pictures: if shows { layer.pictures } else { &[] },
            origin: layer.position(view),
            screen: Point::new(view.size.width.into(), view.size.height.into()),
        }
    }

    /// Offers the screen's row on which each visible picture stands.
    #[inline(never)]
    fn offer_to(&self, order: &mut Order) {
        let Self { origin, screen, .. } = *self;
        for (index, &[x, y, sides, _]) in self.pictures.iter().enumerate() {
            let top = i32::from_le_bytes(y).wrapping_add(origin.y);
            if top >= screen.y {
                continue;
            }
            let size = size(i32::from_le_bytes(sides));
            let (left, bottom) =
                (i32::from_le_bytes(x).wrapping_add(origin.x), top + i32::from(size.height));
            if bottom > 0 && left < screen.x && left > -i32::from(size.width) {
                order.offer(bottom, index);
            }
        }
    }

    #[inline(never)]
    fn get(&self, index: usize, time: u32) -> Option<(Sprite<'a>, Point, Flip)> {
        let &[x, y, _, cell] = self.pictures.get(index)?;
        let tile = Tile::decode(cell)?;
        let tile = tile.with_frame(self.layer.animations.frame_at(tile.frame, time));
        let at = Point::new(i32::from_le_bytes(x), i32::from_le_bytes(y)) + self.origin;
        Some((self.layer.art.sprite(tile.sprite()), at, tile.flip))
    }
}
