//! A frame as a list of commands, drawn a band at a time in a buffer that stays in the cache.

mod bands;
mod commands;
mod parts;
mod queue;
mod row_set;
mod view;

cfg_select! {
    feature = "alloc" => {
        mod owned;
        pub use owned::BandsBuf;
    }
    _ => {}
}
cfg_select! {
    feature = "model" => {
        mod layer;
    }
    _ => {
        #[allow(dead_code)]
        #[path = "no_layer.rs"]
        mod layer;
    }
}

use core::fmt;
use core::ops::{Deref, DerefMut, Range};

pub use bands::Bands;
#[allow(unused_imports, reason = "not every build has a use for it")]
pub(crate) use bands::USUAL_COMMAND_BYTES;
pub(super) use commands::add_uncut_even;
pub(super) use parts::show_in_parts;
use parts::{MarkedRows, Marks};
use queue::Queue;
pub(crate) use row_set::RowSet;
pub(super) use view::Area;
use view::View;

use super::{Columns, Stored};
use crate::machine::sprite::beside_the_loops;
use crate::{Canvas, Point, Rect, Size, Surface};

/// Takes finished rows.
type Show<'s, 'f> = &'s mut (dyn FnMut(&mut Band<'_>) + 'f);
/// Shows the band that has this number and these rows.
pub(super) type ShowBand = fn(&mut DrawList<'_>, usize, Range<u16>, Show<'_, '_>);

/// Takes what a [`Canvas`] takes, and gives the same pixels, in far fewer cycles on a CPU whose
/// cache is smaller than a frame. It borrows all art for `'a`, until [`DrawList::finish`].
///
/// Nothing allocates or panics, and no command is dropped: a list that fills up draws what it holds
/// on a whole frame in RAM, and goes on as a canvas for the rest of that frame.
///
/// ```
/// use pocketblit::{Bands, Rect, Size};
///
/// let mut bands = Bands::new(Size::new(320, 240));
/// let mut list = bands.list();
/// list.clear(1);
/// list.fill(Rect::new(8, 20, 16, 16), 2);
/// let mut rows = 0;
/// list.finish(|band| rows += band.size().height);
/// assert_eq!(rows, 240);
/// ```
pub struct DrawList<'a> {
    view: View,
    /// Whether commands go straight to `frame`. The queue is then closed and empty.
    is_on_canvas: bool,
    has_overflowed: bool,
    /// What every band starts as.
    background: u8,
    /// Its origin is 0, 0. It has every column, whatever `columns` says.
    frame: Canvas<'a>,
    band: Surface<&'a mut [u8]>,
    /// Those that `band` stores.
    columns: Columns,
    /// How many of the first rows of `band` are known to be `background`.
    cleared_rows: u16,
    queue: Queue<'a>,
    wipes_commands: bool,
    marks: Marks<'a>,
    /// Takes the place of `show_rows`, in a list that has marks or even columns.
    show_band: Option<ShowBand>,
    #[allow(dead_code, reason = "only models have a use for it")]
    layer: Option<layer::Lent<'a>>,
}

/// What [`Bands`] lends a list, beside the whole frame.
struct Memory<'a> {
    /// As wide as what is shown of the frame.
    band: Surface<&'a mut [u8]>,
    columns: Columns,
    commands: &'a mut [u8],
    wipes_commands: bool,
    marked_rows: Option<&'a mut MarkedRows>,
    layer: Option<layer::Lent<'a>>,
}

impl fmt::Debug for DrawList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DrawList").field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}

impl<'a> DrawList<'a> {
    /// Where the machine finds the store of jobs.
    #[allow(dead_code, reason = "only the C library has a use for it")]
    pub(crate) const STORE_OFFSET: usize = core::mem::offset_of!(Self, queue.store);

    #[inline(never)]
    fn new(mut frame: Canvas<'a>, memory: Memory<'a>) -> Self {
        let Memory { band, columns, commands, wipes_commands, marked_rows, layer } = memory;
        let Rect { at, size } = frame.bounds();
        frame.move_origin(Point::ZERO);
        let commands = if band.size().is_empty() { &mut [] } else { commands };
        let (view, heights) = (View::whole(size, -at), [size.height, band.size().height]);
        Self {
            view,
            is_on_canvas: false,
            has_overflowed: false,
            background: 0,
            frame,
            queue: Queue::new(commands, heights, view.sight(), !columns.is_even()),
            wipes_commands,
            band,
            columns,
            cleared_rows: 0,
            marks: Marks::in_room(marked_rows),
            show_band: columns.0.map(|loops| loops.show_band),
            layer,
        }
    }

    /// A list that draws each command on `canvas` at once, over what is there. With it, code that
    /// was written for a list draws anywhere.
    pub fn on(canvas: &'a mut Canvas<'_>) -> Self {
        let mut list = Self::on_blank(canvas);
        list.close();
        list
    }

    /// As [`DrawList::on`], but from index 0, as any other list starts. [`DrawList::finish`] it.
    pub fn on_blank(canvas: &'a mut Canvas<'_>) -> Self {
        let memory = Memory {
            band: Surface::empty(),
            columns: Columns::ALL,
            commands: &mut [],
            wipes_commands: false,
            marked_rows: None,
            layer: None,
        };
        Self::new(canvas.clip(canvas.bounds()), memory)
    }

    /// The rectangle in which drawing shows.
    pub fn bounds(&self) -> Rect {
        self.view.bounds()
    }

    /// This list, with the same coordinates, changing nothing outside `area` until it is dropped.
    pub fn clip(&mut self, area: Rect) -> Clipped<'_, 'a> {
        self.narrow(self.view.clip(area))
    }

    /// This list clipped to `area`, with its point 0, 0 at that rectangle's top-left corner.
    pub fn region(&mut self, area: Rect) -> Clipped<'_, 'a> {
        self.narrow(self.view.region(area))
    }

    /// Replaces the clip rectangle, until the next call.
    #[allow(dead_code, reason = "only the C library has a use for it")]
    pub(crate) fn set_clip(&mut self, area: Option<Rect>) {
        let whole = View::whole(self.size(), Point::ZERO);
        self.set_view(&area.map_or(whole, |area| whole.clip(area)));
    }

    /// The memory that [`DrawList::canvas`] lends.
    #[allow(dead_code, reason = "only the C library has a use for it")]
    pub(crate) fn frame_bytes(&self) -> &[u8] {
        self.frame.pixels().bytes()
    }

    fn narrow(&mut self, view: View) -> Clipped<'_, 'a> {
        let outer = self.view;
        self.set_view(&view);
        Clipped { outer, list: self }
    }

    #[inline(never)]
    fn set_view(&mut self, view: &View) {
        // Field by field, since a copy of the whole would call `memcpy`.
        let View { area, shift, is_whole, free_rows } = *view;
        (self.view.area, self.view.shift) = (area, shift);
        (self.view.is_whole, self.view.free_rows) = (is_whole, free_rows);
        self.queue.set_sight(view.sight());
    }

    /// Adds drawing of your own. `job` is called for each band that `area` touches, from the top,
    /// with a canvas that is clipped to both. Keep `area` tight, and `job` quick to skip what is
    /// outside [`Canvas::bounds`].
    ///
    /// The list stores `job` and never drops it, so a closure that owns a `String` or the like
    /// does not compile. If a later [`DrawList::clear`] hides it, it is not called.
    pub fn paint(&mut self, area: Rect, mut job: impl FnMut(&mut Canvas<'_>) + 'a) {
        let (Some(area), shift) = (self.view.visible(area), self.view.shift) else { return };
        self.push(area.rows(), move |band| {
            // A band that is drawn in parts runs all its jobs for the first.
            let mut canvas = band.window(area, shift);
            if canvas.bounds().size.height > 0 {
                job(&mut canvas);
            }
        });
    }

    /// As [`DrawList::paint`], for a job that takes the pixels as they are stored. A band that is all
    /// within `area` is not clipped first.
    #[allow(dead_code, reason = "only dungeons have a use for it")]
    pub(crate) fn paint_stored(&mut self, area: Rect, job: impl Fn(&mut Stored<'_>) + 'a) {
        #[inline(never)]
        fn clipped(band: &mut Canvas<'_>, area: Area, shift: Point, job: impl Fn(&mut Stored<'_>)) {
            let mut canvas = band.window(area, shift);
            if canvas.bounds().size.height > 0 {
                canvas.paint_stored(|mut pixels| job(&mut pixels));
            }
        }
        let (Some(area), shift) = (self.view.visible(area), self.view.shift) else { return };
        let is_wide = shift == Point::ZERO && area.left == 0 && area.right == self.size().width;
        self.push(
            area.rows(),
            #[inline(always)]
            move |band| {
                let Rect { at, size } = band.bounds();
                let is_within =
                    at.y >= area.top.into() && at.y + i32::from(size.height) <= area.bottom.into();
                if is_wide && is_within && size.height > 0 {
                    band.paint_stored(|mut pixels| job(&mut pixels));
                } else {
                    clipped(band, area, shift, &job);
                }
            },
        );
    }

    /// Whether every pixel of the frame is still index 0, with no command recorded or drawn.
    pub(crate) fn is_blank(&self) -> bool {
        self.queue.is_empty() && self.background == 0 && !self.is_on_canvas
    }

    /// Shortens the first band, so that one starts at the caller's row `y`, which may be out of sight.
    /// It does nothing once the list holds a command.
    #[allow(dead_code, reason = "only dungeons have a use for it")]
    pub(crate) fn start_bands_at(&mut self, y: i32) {
        let y = self.view.place(Point::new(0, y)).y;
        let above = y.wrapping_neg().checked_rem_euclid(self.band.size().height.into());
        self.queue.raise_bands(above.unwrap_or(0) as u16);
    }

    /// Draws the commands so far on a whole frame in RAM, and lends that. This is the way to read
    /// pixels back. The rest of this frame then costs what it does on any canvas, and all its
    /// columns are drawn, even if only the even ones are shown.
    pub fn canvas(&mut self) -> Canvas<'_> {
        self.move_to_canvas();
        self.frame.window(self.view.area, self.view.shift)
    }

    /// As [`DrawList::canvas`], but a list that is still empty leaves the last frame's pixels.
    #[allow(dead_code, reason = "only the game loop has a use for it")]
    pub(crate) fn kept_canvas(&mut self) -> Canvas<'_> {
        if self.is_blank() {
            self.close();
        }
        self.canvas()
    }

    /// Whether this frame is being drawn whole, in RAM: because the list filled up, or lent its
    /// canvas.
    pub fn is_on_canvas(&self) -> bool {
        self.is_on_canvas
    }

    /// Whether this frame's commands outgrew the list's [capacity](Bands::with_capacity). The pixels
    /// are still right, but cost what they do on a canvas.
    pub fn has_overflowed(&self) -> bool {
        self.has_overflowed
    }

    /// Draws the frame, and gives `show` all its rows from the top, some at a time.
    pub fn finish(mut self, mut show: impl FnMut(Surface<&[u8]>)) {
        self.keep_no_rows();
        self.hand_over(&mut |band| show(band.rows.view()));
    }

    /// As [`DrawList::finish`], but leaves out the [kept rows](DrawList::keep_rows). So `show` is also
    /// told the number of the first row that it gets.
    pub fn finish_changed(mut self, mut show: impl FnMut(u16, Surface<&[u8]>)) {
        self.hand_over(&mut |band| show(band.top, band.rows.view()));
    }

    /// The size of the whole frame.
    pub(crate) fn size(&self) -> Size {
        self.frame.bounds().size
    }

    /// The size of all the rows that are handed over, with any that are kept.
    #[allow(dead_code, reason = "only displays ask")]
    pub(crate) fn shown_size(&self) -> Size {
        let width =
            if self.has_bands() { self.band.size() } else { self.frame.pixels().size() }.width;
        Size { width, ..self.size() }
    }

    beside_the_loops!(
        band,
        /// Draws the frame but for its kept rows, and leaves the list spent.
        pub(crate) fn hand_over(&mut self, show: Show<'_, '_>) {
            if !self.has_bands() || (self.is_on_canvas && self.show_band.is_none()) {
                self.move_to_canvas();
                show(&mut Band { top: 0, rows: self.frame.pixels_mut(), refill: None });
            } else {
                match self.show_band.filter(|_| self.is_on_canvas || self.has_marked_rows()) {
                    Some(show_band) => {
                        self.bands().for_each(|(number, rows)| show_band(self, number, rows, show));
                    }
                    None => {
                        let first_height = self.band.size().height - self.queue.rows_above();
                        show_rows(self, 0, 0..self.size().height, first_height, show);
                    }
                }
            }
            if self.wipes_commands {
                self.queue.wipe();
            }
        }
    );

    #[inline(always)]
    fn push(&mut self, rows: Range<u16>, job: impl FnMut(&mut Canvas<'_>) + 'a) {
        if let Err(mut job) = self.queue.push(rows, job) {
            self.draw_at_once(&mut job);
        }
    }

    #[inline(never)]
    fn draw_at_once(&mut self, job: &mut dyn FnMut(&mut Canvas<'_>)) {
        self.overflow();
        job(&mut self.frame);
    }

    /// For a command that found no room, as none does once the list is on its canvas.
    fn overflow(&mut self) {
        if !self.is_on_canvas {
            self.has_overflowed = self.has_bands();
            self.move_to_canvas();
        }
    }

    #[inline(never)]
    fn move_to_canvas(&mut self) {
        if self.is_on_canvas {
            return;
        }
        self.frame.clear(self.background);
        if !self.queue.is_empty() {
            let whole = Area::whole(self.size());
            for (number, Range { start: top, end: bottom }) in self.bands() {
                let mut band = self.frame.window(Area { top, bottom, ..whole }, Point::ZERO);
                self.queue.run(number, &mut band);
            }
        }
        self.queue.clear();
        self.close();
    }

    /// Sends later commands straight to `frame`. The queue must be empty.
    fn close(&mut self) {
        self.queue.close();
        self.is_on_canvas = true;
    }

    fn has_bands(&self) -> bool {
        !self.band.size().is_empty()
    }

    /// Each band's number and rows.
    #[inline(always)]
    fn bands(&self) -> impl Iterator<Item = (usize, Range<u16>)> + use<> {
        let (height, step) = (self.size().height, self.band.size().height.max(1));
        let (mut top, mut length) = (0_u16, step - self.queue.rows_above());
        (0..).map_while(move |number| {
            let rows = top..height.min(top.saturating_add(length));
            (top, length) = (rows.end, step);
            (!rows.is_empty()).then_some((number, rows))
        })
    }
}

beside_the_loops!(
    band,
    /// Draws and shows `rows`. The first `height` of them are in band `number`.
    fn show_rows(
        list: &mut DrawList<'_>,
        mut number: usize,
        Range { start: mut top, end }: Range<u16>,
        mut height: u16,
        show: Show<'_, '_>,
    ) {
        // A band's art pushes these out of the cache. Copies on the stack share fewer lines.
        let (width, columns, background) = (list.size().width, list.columns, list.background);
        let (mut memory, mut cleared_rows) = (list.band.reborrow(), list.cleared_rows);
        while top < end {
            height = height.min(end - top);
            let pixels = memory.part_mut(0, 0, Size { height, ..memory.size() });
            let first = Point::new(0, top.into());
            let mut canvas = Canvas::spanning(Stored { pixels, first, columns }, width);
            if cleared_rows < height {
                canvas.fill_all(background);
            }
            list.queue.run(number, &mut canvas);
            let mut band = Band { top, rows: canvas.pixels_mut(), refill: Some(background) };
            show(&mut band);
            cleared_rows = if band.refill.is_none() { height } else { 0 };
            (number, top, height) = (number + 1, top + height, memory.size().height.max(1));
        }
        list.cleared_rows = cleared_rows;
    }
);

/// Finished rows on their way to a display.
pub(crate) struct Band<'a> {
    /// The frame's row that the first of `rows` is.
    pub top: u16,
    pub rows: Surface<&'a mut [u8]>,
    /// The colour to clear the band to after presenting, if the next one needs that. The display
    /// sets this to `None` if it cleared the band itself.
    pub refill: Option<u8>,
}

/// A [`DrawList`] that is clipped for as long as this value lives.
#[derive(Debug)]
pub struct Clipped<'list, 'a> {
    list: &'list mut DrawList<'a>,
    outer: View,
}

impl<'a> Deref for Clipped<'_, 'a> {
    type Target = DrawList<'a>;

    fn deref(&self) -> &DrawList<'a> {
        self.list
    }
}

impl<'a> DerefMut for Clipped<'_, 'a> {
    fn deref_mut(&mut self) -> &mut DrawList<'a> {
        self.list
    }
}

impl Drop for Clipped<'_, '_> {
    fn drop(&mut self) {
        self.list.set_view(&self.outer);
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    #[test]
    fn bands_start_at_the_row_that_was_asked_for_before_any_command() {
        const SIZE: Size = Size::new(4, 12);
        let mut memory = [0; Bands::bytes_needed(SIZE, 400)];
        let mut bands = Bands::wrap(&mut memory[..], SIZE).unwrap().with_band_height(4);
        let (mut list, mut tops, mut shown) = (bands.list(), Vec::new(), Vec::new());
        list.region(Rect::new(0, 2, 4, 4)).start_bands_at(-5);
        assert!(list.is_blank());
        list.paint(SIZE.into(), |canvas| tops.push(canvas.bounds().at.y));
        assert!(!list.is_blank());
        list.start_bands_at(0);
        (0..12).for_each(|y| list.fill(Rect::new(0, y, 1, 1), y as u8 + 1));
        list.finish(|band| shown.extend(band.rows().map(|row| row[0])));
        assert_eq!(tops, [0, 1, 5, 9]);
        assert!(shown.into_iter().eq(1..=12));
    }
}
