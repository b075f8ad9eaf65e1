//! The list's forms of what `Canvas` draws.

use core::ops::Range;

use super::{Area, DrawList};
use crate::draw::blit::jobs::QuickOutline;
use crate::draw::blit::{Bookmark, Uncut};
use crate::draw::even;
use crate::machine::sprite::{Colors, jobs};
use crate::{Canvas, Flip, Ink, Outline, Point, Rect, Sprite};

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

    /// Draws `sprite` with its top-left corner at `at`.
    #[inline(always)]
    pub fn draw(&mut self, sprite: Sprite<'a>, at: Point, ink: Ink<'a>) {
        if !self.add_job(sprite, at, ink.colors(), false) {
            self.draw_any(sprite, at, ink);
        }
    }

    /// Stores a sprite as a job of the machine's, which is clipped already, and takes few bytes. Says
    /// whether it suits one, and there was room.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn add_job(
        &mut self,
        sprite: Sprite<'a>,
        at: Point,
        colors: Colors<'a>,
        is_mirrored: bool,
    ) -> bool {
        // SAFETY: the view lies in the frame, and the queue was told which columns the bands have.
        unsafe { self.queue.push_sprite(sprite, at, colors, is_mirrored) }
    }

    /// As [`DrawList::add_job`], at the frame's point `at`.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn add_outline_job(&mut self, sprite: Sprite<'a>, at: Point, outline: Outline) -> bool {
        let (Some(quick), true) = (QuickOutline::new(sprite, outline), self.queue.takes_jobs())
        else {
            return false;
        };
        let Some(job) = quick.cut(at, &self.view.area) else { return true };
        // SAFETY: as above, and the job was cut to the view.
        unsafe { self.queue.push_outline(job) }
    }

    /// Stores any runs that no side cuts, with their checks done. Says whether these were such, and
    /// there was room.
    #[inline(never)]
    fn add_uncut(&mut self, sprite: Sprite<'a>, at: Point, colors: Colors<'a>) -> bool {
        if let Some(loops) = self.columns.0 {
            return (loops.add_uncut)(self, sprite, at, colors);
        }
        let Some((rows, sprite)) = self.uncut(sprite, at) else { return false };
        // Without jobs, most sprites come this way, and smaller closures repay their code.
        match colors {
            Colors::Tables(trn, None) if !jobs::ARE_STORED => {
                let colors = move || Colors::Tables(trn, None);
                self.queue.push(rows, move |band| band.draw_uncut(sprite, colors())).is_ok()
            }
            Colors::Solid(color) if !jobs::ARE_STORED => {
                let colors = move || Colors::Solid(color);
                self.queue.push(rows, move |band| band.draw_uncut(sprite, colors())).is_ok()
            }
            _ => self.queue.push(rows, move |band| band.draw_uncut(sprite, colors)).is_ok(),
        }
    }

    #[inline(always)]
    fn uncut(&self, sprite: Sprite<'a>, at: Point) -> Option<(Range<u16>, Uncut<'a>)> {
        let at = self.view.place(at);
        let rows = self.view.uncut(at, sprite.size()).filter(|_| !Bookmark::may_pay(sprite))?;
        Some((rows, Uncut::new(sprite, at.x as u16, at.y as i16)?))
    }

    #[inline(never)]
    fn draw_any(&mut self, sprite: Sprite<'a>, at: Point, ink: Ink<'a>) {
        if self.is_on_canvas && self.view.is_whole {
            self.frame.draw(sprite, self.view.place(at), ink);
        } else if !self.add_uncut(sprite, at, ink.colors()) {
            self.add_any(sprite, at, ink, Flip::None);
        }
    }

    /// Draws `sprite` mirrored within its box, whose top-left corner is at `at`.
    #[inline(never)]
    pub fn draw_flipped(&mut self, sprite: Sprite<'a>, at: Point, ink: Ink<'a>, flip: Flip) {
        if flip.is_vertical() || !self.add_job(sprite, at, ink.colors(), flip.is_horizontal()) {
            self.add_any(sprite, at, ink, flip);
        }
    }

    #[inline(never)]
    fn add_any(&mut self, sprite: Sprite<'a>, at: Point, ink: Ink<'a>, flip: Flip) {
        let at = self.view.place(at);
        let Some(area) = self.view.cut(at, sprite.size()) else { return };
        if !self.queue.has_room() {
            self.overflow();
            self.frame.window(area, Point::ZERO).draw_flipped(sprite, at, ink, flip);
        } else if Bookmark::may_pay(sprite) {
            self.add_by_bands(sprite, at, area, ink, flip);
        } else {
            self.add_marked(Bookmark::new(sprite), at, area, ink, flip);
        }
    }

    /// Only for a list that has bands, and so no recorder.
    #[inline(always)]
    fn add_marked(&mut self, mark: Bookmark<'a>, at: Point, area: Area, ink: Ink<'a>, flip: Flip) {
        let job = move |band: &mut Canvas<'_>| band.draw_marked(&mark, area, at, ink, flip);
        if let Err(mut job) = self.queue.push(area.rows(), job) {
            self.draw_at_once(&mut job);
        }
    }

    /// Reads `sprite` once, and adds a command for each band that knows where its rows start.
    #[inline(never)]
    fn add_by_bands(
        &mut self,
        sprite: Sprite<'a>,
        at: Point,
        mut rest: Area,
        ink: Ink<'a>,
        flip: Flip,
    ) {
        let (mut mark, step) = (Bookmark::new(sprite), self.band.size().height.max(1));
        let above = u32::from(self.queue.rows_above());
        let rows_into_band = |row: u16| ((u32::from(row) + above) % u32::from(step)) as u16;
        while rest.top < rest.bottom {
            // Rows are stored from the bottom up, which is downwards if the sprite is flipped.
            let mut area = rest;
            let stored_row = if flip.is_vertical() {
                area.bottom =
                    rest.bottom.min(rest.top.saturating_add(step - rows_into_band(rest.top)));
                rest.top = area.bottom;
                i32::from(area.top) - at.y
            } else {
                area.top =
                    rest.top.max((rest.bottom - 1).saturating_sub(rows_into_band(rest.bottom - 1)));
                rest.bottom = area.top;
                at.y + i32::from(sprite.size().height) - i32::from(area.bottom)
            };
            mark.move_to(stored_row as u16);
            self.add_marked(mark, at, area, ink, flip);
        }
    }

    /// Paints each non-solid pixel that has a solid one above, below, left or right of it, for
    /// `sprite` with its top-left corner at `at`. That reaches one pixel past the sprite's box.
    pub fn outline(&mut self, sprite: Sprite<'a>, at: Point, outline: impl Into<Outline>) {
        self.add_outline(sprite, at, outline.into());
    }

    #[inline(never)]
    fn add_outline(&mut self, sprite: Sprite<'a>, at: Point, outline: Outline) {
        let (at, Area { top, bottom, .. }) = (self.view.place(at), self.view.area);
        if jobs::ARE_STORED && self.add_outline_job(sprite, at, outline) {
            return;
        }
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
        let colors = Colors::Solid(color);
        if !self.add_job(sprite, at, colors, false) && !self.add_uncut(sprite, at, colors) {
            let area = Rect { at, size: sprite.size() };
            self.paint(area, move |canvas| canvas.stencil(sprite, at, color));
        }
    }
}

/// As [`DrawList::add_uncut`], for a list of even columns.
pub(in crate::draw) fn add_uncut_even<'a>(
    list: &mut DrawList<'a>,
    sprite: Sprite<'a>,
    at: Point,
    colors: Colors<'a>,
) -> bool {
    list.uncut(sprite, at).is_some_and(|(rows, sprite)| {
        list.queue.push(rows, move |band| even::draw_uncut(band, sprite, colors)).is_ok()
    })
}
