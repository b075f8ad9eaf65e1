use core::fmt;

use super::list::Area;
use super::{Flip, Ink, Outline, Recorder, blit, outline};
use crate::machine::sprite::Colors;
use crate::{Point, Rect, Size, Sprite, Surface, Trn};

/// Draws on a [`Surface`]. Everything is clipped, at any position; nothing allocates or panics.
pub struct Canvas<'a> {
    /// The pixels inside the clip rectangle.
    surface: Surface<&'a mut [u8]>,
    /// The caller's coordinates of the top-left pixel of `surface`. Small, and never negative.
    origin: Point,
    recorder: Option<&'a mut (dyn Recorder + 'static)>,
}

impl fmt::Debug for Canvas<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Canvas").field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(
        surface: Surface<&'a mut [u8]>,
        recorder: Option<&'a mut (dyn Recorder + 'static)>,
    ) -> Self {
        Self { surface, origin: Point::ZERO, recorder }
    }

    /// The rectangle in which drawing shows.
    pub fn bounds(&self) -> Rect {
        Rect { at: self.origin, size: self.surface.size() }
    }

    /// A canvas with the same coordinates that changes nothing outside `area`.
    pub fn clip(&mut self, area: Rect) -> Canvas<'_> {
        let visible = area.intersect(self.bounds()).unwrap_or_default();
        let local = Rect { at: visible.at - self.origin, ..visible };
        let recorder = self.recorder.as_deref_mut();
        Canvas { surface: self.surface.region_mut(local), origin: visible.at, recorder }
    }

    /// A canvas clipped to `area`, whose point 0, 0 is that rectangle's top-left corner.
    pub fn region(&mut self, area: Rect) -> Canvas<'_> {
        let mut canvas = self.clip(area);
        if !canvas.surface.size().is_empty() {
            canvas.origin -= area.at;
        }
        canvas
    }

    /// Sets every pixel within [`Canvas::bounds`].
    pub fn clear(&mut self, color: u8) {
        self.fill_all(color);
    }

    /// Sets every pixel of `area`.
    pub fn fill(&mut self, area: Rect, color: u8) {
        self.clip(area).fill_all(color);
    }

    pub(super) fn fill_all(&mut self, color: u8) {
        blit::fill(&mut self.surface, color);
        self.record(|recorder, clipped| recorder.fill(clipped, color));
    }

    /// Copies all of `source`, with its top-left corner at `at`.
    pub fn copy(&mut self, source: Surface<&[u8]>, at: Point) {
        let mut target = self.clip(Rect { at, size: source.size() });
        let source = source.region(Rect { at: target.origin - at, size: target.surface.size() });
        target.paint(|surface| blit::copy(surface, source));
    }

    /// Draws `sprite` with its top-left corner at `at`.
    #[inline(always)]
    pub fn draw(&mut self, sprite: Sprite<'_>, at: Point, ink: Ink<'_>) {
        if ink.is_plain() && sprite.is_opaque() {
            self.draw_opaque(sprite, at);
        } else {
            self.draw_runs(sprite, at, ink);
        }
    }

    /// Draws a sprite that [is opaque](Sprite::is_opaque), as it is.
    #[inline(never)]
    fn draw_opaque(&mut self, sprite: Sprite<'_>, at: Point) {
        let local = self.local(at);
        if self.recorder.is_some() || !blit::opaque(&mut self.surface, sprite, local) {
            self.draw_flipped(sprite, at, Ink::PLAIN, Flip::None);
        }
    }

    #[inline(never)]
    fn draw_runs(&mut self, sprite: Sprite<'_>, at: Point, ink: Ink<'_>) {
        if self.recorder.is_some() {
            return self.draw_flipped(sprite, at, ink, Flip::None);
        }
        self.draw_unrecorded(sprite, at, ink.colors());
    }

    #[inline(always)]
    fn draw_unrecorded(&mut self, sprite: Sprite<'_>, at: Point, colors: Colors<'_>) {
        let at = self.local(at);
        if !blit::whole(&mut self.surface, sprite, at, colors) {
            blit::sprite(&mut self.surface, sprite, at, colors, Flip::None);
        }
    }

    /// Only for a band: it has no recorder, and its origin is in column 0.
    #[inline(always)]
    pub(super) fn draw_uncut(&mut self, sprite: blit::Uncut<'_>, colors: Colors<'_>) {
        sprite.draw(&mut self.surface, self.origin.y, colors);
    }

    /// As [`Canvas::draw_uncut`].
    #[inline(always)]
    pub(super) fn draw_tile(&mut self, tile: blit::Tile<'_>) {
        tile.draw(&mut self.surface, self.origin.y);
    }

    /// As [`Canvas::draw_uncut`], for what lies in `area` of the frame.
    #[inline(always)]
    pub(super) fn draw_marked(
        &mut self,
        sprite: &blit::Bookmark<'_>,
        area: Area,
        at: Point,
        ink: Ink<'_>,
        flip: Flip,
    ) {
        let [top, bottom] =
            [area.top, area.bottom].map(|row| row.saturating_sub(self.origin.y as u16));
        let at = Point::new(at.x, at.y.wrapping_sub(self.origin.y));
        sprite.draw(&mut self.surface, Area { top, bottom, ..area }, at, ink.colors(), flip);
    }

    /// Draws `sprite` mirrored within its box, whose top-left corner is at `at`.
    #[inline(never)]
    pub fn draw_flipped(&mut self, sprite: Sprite<'_>, at: Point, ink: Ink<'_>, flip: Flip) {
        let at = self.local(at);
        blit::sprite(&mut self.surface, sprite, at, ink.colors(), flip);
        self.record(|recorder, clipped| recorder.sprite(clipped, sprite, at, ink, flip));
    }

    /// Paints the solid pixels of `sprite` in one colour.
    #[inline(never)]
    pub(crate) fn stencil(&mut self, sprite: Sprite<'_>, at: Point, color: u8) {
        if self.recorder.is_some() {
            return self.record_stencil(sprite, at, color);
        }
        self.draw_unrecorded(sprite, at, Colors::Solid(color));
    }

    /// A scene has no stencils, so it gets a TRN.
    #[cold]
    #[inline(never)]
    fn record_stencil(&mut self, sprite: Sprite<'_>, at: Point, color: u8) {
        self.draw_flipped(sprite, at, Ink::remap(&Trn::from_bytes(&[color; 256])), Flip::None);
    }

    /// Draws the rectangle `part` of `sprite`, with that rectangle's top-left corner at `at`.
    pub fn draw_part(&mut self, sprite: Sprite<'_>, part: Rect, at: Point, ink: Ink<'_>) {
        self.clip(Rect { at, size: part.size }).draw(sprite, at - part.at, ink);
    }

    /// Paints each non-solid pixel that has a solid one above, below, left or right of it, for
    /// `sprite` with its top-left corner at `at`. That reaches one pixel past the sprite's box.
    pub fn outline(&mut self, sprite: Sprite<'_>, at: Point, outline: impl Into<Outline>) {
        let (at, outline) = (self.local(at), outline.into());
        outline::draw(&mut self.surface, sprite, at, outline);
        self.record(|recorder, clipped| recorder.outline(clipped, sprite, at, outline));
    }

    /// The pixels within [`Canvas::bounds`], unless a recorder has to see each command.
    #[inline(always)]
    pub(super) fn unrecorded(&mut self) -> Option<&mut Surface<&'a mut [u8]>> {
        self.recorder.is_none().then_some(&mut self.surface)
    }

    /// Lends the pixels within [`Canvas::bounds`] to a loop that is not made of sprites and fills.
    /// The caller's point `p` is the surface's point `p - bounds().at`.
    #[inline(always)]
    pub(crate) fn paint(&mut self, job: impl FnOnce(&mut Surface<&mut [u8]>)) {
        job(&mut self.surface);
        self.record(|recorder, clipped| recorder.pixels(clipped));
    }

    /// The pixels within [`Canvas::bounds`].
    pub(crate) fn pixels(&self) -> Surface<&[u8]> {
        self.surface.view()
    }

    pub(super) fn pixels_mut(&mut self) -> Surface<&mut [u8]> {
        self.surface.part_mut(0, 0, self.surface.size())
    }

    /// Gives the top-left pixel the coordinates `origin`.
    pub(super) fn move_origin(&mut self, origin: Point) {
        self.origin = origin;
    }

    /// A canvas clipped to `area`, on which a point is `shift` less than it is on this one.
    #[inline(never)]
    pub(super) fn window(&mut self, area: Area, shift: Point) -> Canvas<'_> {
        let (origin, size) = (self.origin, self.surface.size());
        let cut = |from: u16, to: u16, origin: i32, limit: u16| {
            let start = (i32::from(from) - origin).max(0);
            (start, ((i32::from(to) - origin).min(limit.into()) - start).max(0) as u16)
        };
        let (x, width) = cut(area.left, area.right, origin.x, size.width);
        let (y, height) = cut(area.top, area.bottom, origin.y, size.height);
        let surface = self.surface.part_mut(x as usize, y as usize, Size::new(width, height));
        let origin = match surface.size().is_empty() {
            true => Point::ZERO,
            false => Point::new(origin.x + x - shift.x, origin.y + y - shift.y),
        };
        Canvas { surface, origin, recorder: self.recorder.as_deref_mut() }
    }

    #[inline(always)]
    fn record(&mut self, tell: impl FnOnce(&mut dyn Recorder, Surface<&[u8]>)) {
        if let Some(recorder) = &mut self.recorder {
            core::hint::cold_path();
            tell(*recorder, self.surface.view());
        }
    }

    /// A point so far out that it wraps round is out of sight on the other side too.
    #[inline(always)]
    fn local(&self, at: Point) -> Point {
        Point::new(at.x.wrapping_sub(self.origin.x), at.y.wrapping_sub(self.origin.y))
    }
}

impl<Bytes: AsRef<[u8]> + AsMut<[u8]>> Surface<Bytes> {
    /// Starts drawing on the whole surface.
    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas::new(self.region_mut(self.size().into()), None)
    }
}
