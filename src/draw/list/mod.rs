//! A frame as a list of commands, drawn a band at a time in a buffer that stays in the cache.

mod bands;
mod commands;
#[cfg(feature = "model")]
mod layer;
mod queue;
mod view;

use core::fmt;
use core::ops::{Deref, DerefMut, Range};

pub use bands::Bands;
#[cfg(feature = "alloc")]
pub use bands::BandsBuf;
use queue::Queue;
pub(super) use view::Area;
use view::View;

use crate::{Canvas, Point, Rect, Size, Surface};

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
    /// What every band starts as.
    background: u8,
    /// Its origin is 0, 0.
    frame: Canvas<'a>,
    band: Surface<&'a mut [u8]>,
    queue: Queue<'a>,
    #[cfg(feature = "model")]
    layer: Option<layer::Lent<'a>>,
}

impl fmt::Debug for DrawList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DrawList").field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}

impl<'a> DrawList<'a> {
    #[inline(never)]
    fn new(mut frame: Canvas<'a>, band: Surface<&'a mut [u8]>, commands: &'a mut [u8]) -> Self {
        let Rect { at, size } = frame.bounds();
        frame.move_origin(Point::ZERO);
        let commands = if band.size().is_empty() { &mut [] } else { commands };
        Self {
            view: View::whole(size, -at),
            is_on_canvas: false,
            background: 0,
            frame,
            queue: Queue::new(commands, band.size().height),
            band,
            #[cfg(feature = "model")]
            layer: None,
        }
    }

    /// A list that draws each command on `canvas` at once, over what is there. With it, code that
    /// was written for a list draws anywhere.
    pub fn on(canvas: &'a mut Canvas<'_>) -> Self {
        let mut list = Self::on_blank(canvas);
        list.is_on_canvas = true;
        list
    }

    /// As [`DrawList::on`], but from index 0, as any other list starts. [`DrawList::finish`] it.
    pub fn on_blank(canvas: &'a mut Canvas<'_>) -> Self {
        let band = Surface::or_empty(&mut [][..], Size::default(), 0);
        Self::new(canvas.clip(canvas.bounds()), band, &mut [])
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
    #[cfg(c_library)]
    pub(crate) fn set_clip(&mut self, area: Option<Rect>) {
        let whole = View::whole(self.size(), Point::ZERO);
        self.view = area.map_or(whole, |area| whole.clip(area));
    }

    /// The memory that [`DrawList::canvas`] lends.
    #[cfg(c_library)]
    pub(crate) fn frame_bytes(&self) -> &[u8] {
        self.frame.pixels().bytes()
    }

    fn narrow(&mut self, view: View) -> Clipped<'_, 'a> {
        Clipped { outer: core::mem::replace(&mut self.view, view), list: self }
    }

    /// Adds drawing of your own. `job` is called for each band that `area` touches, from the top,
    /// with a canvas that is clipped to both. Keep `area` tight, and `job` quick to skip what is
    /// outside [`Canvas::bounds`].
    ///
    /// The list stores `job` and never drops it, so a closure that owns a `String` or the like
    /// does not compile. If a later [`DrawList::clear`] hides it, it is not called.
    pub fn paint(&mut self, area: Rect, mut job: impl FnMut(&mut Canvas<'_>) + 'a) {
        let (Some(area), shift) = (self.view.visible(area), self.view.shift) else { return };
        self.push(area.rows(), move |band| job(&mut band.window(area, shift)));
    }

    /// Draws the commands so far on a whole frame in RAM, and lends that. This is the way to read
    /// pixels back. The rest of this frame then costs what it does on any canvas.
    pub fn canvas(&mut self) -> Canvas<'_> {
        self.move_to_canvas();
        self.frame.window(self.view.area, self.view.shift)
    }

    /// As [`DrawList::canvas`], but a list that is still empty leaves the last frame's pixels.
    #[cfg_attr(not(feature = "std"), allow(dead_code))]
    pub(crate) fn kept_canvas(&mut self) -> Canvas<'_> {
        if self.queue.is_empty() && self.background == 0 {
            self.queue.close();
            self.is_on_canvas = true;
        }
        self.canvas()
    }

    /// Whether this frame is being drawn whole, in RAM: because the list filled up, or lent its
    /// canvas.
    pub fn is_on_canvas(&self) -> bool {
        self.is_on_canvas
    }

    /// Draws the frame, and gives `show` all its rows from the top, some at a time.
    pub fn finish(mut self, mut show: impl FnMut(Surface<&[u8]>)) {
        self.hand_over(&mut |band| show(band.rows.view()));
    }

    /// The size of the whole frame.
    pub(crate) fn size(&self) -> Size {
        self.frame.bounds().size
    }

    crate::machine::grouped! { band,
    /// Draws the frame, and leaves the list spent.
    pub(crate) fn hand_over(&mut self, show: &mut dyn FnMut(&mut Band<'_>)) {
        if self.is_on_canvas || !self.has_bands() {
            self.move_to_canvas();
            return show(&mut Band { rows: self.frame.pixels_mut(), refill: None });
        }
        let mut refill = Some(self.background);
        for (number, rows) in self.bands() {
            let size = Size::new(self.band.size().width, rows.end - rows.start);
            let mut canvas = Canvas::new(self.band.part_mut(0, 0, size), None);
            if let Some(color) = refill {
                canvas.fill_all(color);
            }
            canvas.move_origin(Point::new(0, rows.start.into()));
            self.queue.run(number, rows.end, &mut canvas);
            let mut band = Band { rows: canvas.pixels_mut(), refill: Some(self.background) };
            show(&mut band);
            refill = band.refill;
        }
    }
    }

    #[inline(always)]
    fn push(&mut self, rows: Range<u16>, job: impl FnMut(&mut Canvas<'_>) + 'a) {
        if let Err(mut job) = self.queue.push(rows, job) {
            self.draw_at_once(&mut job);
        }
    }

    #[inline(never)]
    fn draw_at_once(&mut self, job: &mut dyn FnMut(&mut Canvas<'_>)) {
        self.move_to_canvas();
        job(&mut self.frame);
    }

    #[inline(never)]
    fn move_to_canvas(&mut self) {
        if core::mem::replace(&mut self.is_on_canvas, true) {
            return;
        }
        self.frame.clear(self.background);
        if !self.queue.is_empty() {
            let whole = Area::whole(self.size());
            for (number, Range { start: top, end: bottom }) in self.bands() {
                let mut band = self.frame.window(Area { top, bottom, ..whole }, Point::ZERO);
                self.queue.run(number, bottom, &mut band);
            }
        }
        self.queue.clear();
        self.queue.close();
    }

    fn has_bands(&self) -> bool {
        !self.band.size().is_empty()
    }

    /// Each band's number and rows.
    #[inline(always)]
    fn bands(&self) -> impl Iterator<Item = (usize, Range<u16>)> + use<> {
        let (height, step) = (self.size().height, self.band.size().height.max(1));
        let mut top = 0_u16;
        (0..).map_while(move |number| {
            let rows = top..height.min(top.saturating_add(step));
            top = rows.end;
            (!rows.is_empty()).then_some((number, rows))
        })
    }
}

/// Finished rows on their way to a display.
pub(crate) struct Band<'a> {
    pub rows: Surface<&'a mut [u8]>,
    /// What every pixel must become once it has been read. Whoever sees to that takes it.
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
        self.list.view = self.outer;
    }
}
