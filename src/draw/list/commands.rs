//! The list's forms of what `Canvas` draws.

use super::{Area, DrawList};
use crate::draw::blit::Indexed;
use crate::{Flip, Ink, Outline, Point, Rect, Size, Sprite, Surface};

impl<'a> DrawList<'a> {
    /// Sets every pixel within [`DrawList::bounds`]. Unclipped, this costs nothing, and empties
    /// the list.
    pub fn clear(&mut self, color: u8) {
        self.fill(self.bounds(), color);
    }

    /// Sets every pixel of `area`.
    pub fn fill(&mut self, area: Rect, color: u8) {
        let Some(area) = self.view.visible(area) else { return };
        if self.view.is_whole && area == self.view.area && !self.is_on_canvas && self.has_bands() {
            self.queue.clear();
            self.background = color;
        } else {
            self.push(area.rows(), move |band| band.window(area, Point::ZERO).fill_all(color));
        }
    }

    /// Copies all of `source`, with its top-left corner at `at`.
    pub fn copy(&mut self, source: Surface<&'a [u8]>, at: Point) {
        self.paint(Rect { at, size: source.size() }, move |canvas| canvas.copy(source, at));
    }

    /// Draws `sprite` with its top-left corner at `at`.
    #[inline(never)]
    pub fn draw(&mut self, sprite: Sprite<'a>, at: Point, ink: Ink<'a>) {
        let (placed, size) = (self.view.place(at), sprite.size());
        if self.is_on_canvas && self.view.is_whole {
            return self.frame.draw(sprite, placed, ink);
        }
        let Some(area) = self.view.cut(placed, size) else { return };
        // Commands share the cache with the band, so the common ones are kept short.
        let is_common = self.queue.has_room() && !Indexed::may_pay(sprite);
        let Some(near) = self.near(placed, size, area).filter(|_| is_common) else {
            return self.draw_flipped(sprite, at, ink, Flip::None);
        };
        match ink {
            Ink { trn: None, blend: None } if sprite.is_opaque() => {
                self.push(area.rows(), move |band| band.draw_opaque(sprite, near.point()));
            }
            Ink { trn, blend: None } => self.push(area.rows(), move |band| {
                band.draw_unrecorded(sprite, near.point(), Ink { trn, blend: None }.colors());
            }),
            _ => self.push(area.rows(), move |band| band.draw(sprite, near.point(), ink)),
        }
    }

    /// Draws `sprite` mirrored within its box, whose top-left corner is at `at`.
    #[inline(never)]
    pub fn draw_flipped(&mut self, sprite: Sprite<'a>, at: Point, ink: Ink<'a>, flip: Flip) {
        let at = self.view.place(at);
        let Some(area) = self.view.cut(at, sprite.size()) else { return };
        let is_tall = (area.bottom - area.top) / 2 > self.band.size().height;
        if is_tall && Indexed::may_pay(sprite) && self.queue.has_room() && let Some(sprite) = Indexed::new(sprite) {
            return self.push(area.rows(), move |band| {
                band.window(area, Point::ZERO).draw_indexed(&sprite, at, ink, flip);
            });
        }
        self.push(area.rows(), move |band| {
            band.window(area, Point::ZERO).draw_flipped(sprite, at, ink, flip);
        });
    }

    /// Draws the rectangle `part` of `sprite`, with that rectangle's top-left corner at `at`.
    pub fn draw_part(&mut self, sprite: Sprite<'a>, part: Rect, at: Point, ink: Ink<'a>) {
        self.clip(Rect { at, size: part.size }).draw(sprite, at - part.at, ink);
    }

    /// Paints each non-solid pixel that has a solid one above, below, left or right of it, for
    /// `sprite` with its top-left corner at `at`. That reaches one pixel past the sprite's box.
    pub fn outline(&mut self, sprite: Sprite<'a>, at: Point, outline: impl Into<Outline>) {
        self.add_outline(sprite, at, outline.into());
    }

    #[inline(never)]
    fn add_outline(&mut self, sprite: Sprite<'a>, at: Point, outline: Outline) {
        let (at, Area { top, bottom, .. }) = (self.view.place(at), self.view.area);
        let below = at.y.wrapping_add(sprite.size().height.into()).wrapping_add(1);
        let (top, bottom) = (at.y.wrapping_sub(1).max(top.into()), below.min(bottom.into()));
        if top < bottom {
            let area = Area { top: top as u16, bottom: bottom as u16, ..self.view.area };
            self.push(area.rows(), move |band| {
                band.window(area, Point::ZERO).outline(sprite, at, outline);
            });
        }
    }

    /// Paints the solid pixels of `sprite` in one colour.
    #[inline(never)]
    pub(crate) fn stencil(&mut self, sprite: Sprite<'a>, at: Point, color: u8) {
        let (placed, size) = (self.view.place(at), sprite.size());
        let Some(area) = self.view.cut(placed, size) else { return };
        match self.near(placed, size, area) {
            Some(at) => self.push(area.rows(), move |band| band.stencil(sprite, at.point(), color)),
            None => self.paint(Rect { at, size }, move |canvas| canvas.stencil(sprite, at, color)),
        }
    }

    /// `at`, if a band's own edges cut that box as the view does.
    #[inline(always)]
    fn near(&self, at: Point, size: Size, visible: Area) -> Option<Near> {
        let Area { left, top, right, bottom } = visible;
        let is_clipped_enough = self.view.is_whole || Size::new(right - left, bottom - top) == size;
        let near = Near { x: at.x as i16, y: at.y as i16 };
        (is_clipped_enough && near.point() == at).then_some(near)
    }
}

/// A point in half the room.
#[derive(Clone, Copy)]
struct Near {
    x: i16,
    y: i16,
}

impl Near {
    #[inline(always)]
    fn point(self) -> Point {
        Point::new(self.x.into(), self.y.into())
    }
}
