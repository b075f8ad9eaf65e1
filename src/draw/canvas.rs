use core::fmt;

use super::blit::jobs::{self, QuickOutline};
use super::blit::{self, Bookmark, Halved};
use super::list::Area;
use super::{Columns, Ink, Outline, Recorder, Stored, columns, even, for_canvas_and_list, outline};
use crate::machine::sprite::jobs::Band;
use crate::machine::sprite::{Colors, beside_the_loops};
use crate::{Flip, Point, Rect, Size, Sprite, Surface, Trn};

/// Draws on a [`Surface`]. Everything is clipped, at any position; nothing allocates or panics.
pub struct Canvas<'a> {
    /// The stored pixels inside the clip rectangle.
    surface: Surface<&'a mut [u8]>,
    /// The caller's coordinates of the clip rectangle's corner. Small.
    origin: Point,
    /// The clip rectangle's, which is that of `surface` unless columns are left out.
    size: Size,
    route: Route<'a>,
}

/// How drawing reaches the pixels.
enum Route<'a> {
    Direct,
    Recorded(&'a mut (dyn Recorder + 'static)),
    /// `lead` is 1 if the clip rectangle starts with a column that is left out, and otherwise 0.
    Even {
        loops: &'static even::Loops,
        lead: u8,
    },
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
        let route = recorder.map_or(Route::Direct, Route::Recorded);
        Self { size: surface.size(), surface, origin: Point::ZERO, route }
    }

    /// A canvas on all of `stored`.
    #[inline(always)]
    pub(crate) fn over(stored: Stored<'a>) -> Self {
        let width = stored.pixels.size().width.saturating_mul(stored.columns.step() as u16);
        Self::spanning(stored, width)
    }

    /// A canvas `width` wide, of which `stored` has the pixels.
    #[inline(always)]
    pub(super) fn spanning(Stored { pixels, first, columns }: Stored<'a>, width: u16) -> Self {
        let route = columns.0.map_or(Route::Direct, |loops| Route::Even { loops, lead: 0 });
        Self { size: Size { width, ..pixels.size() }, surface: pixels, origin: first, route }
    }

    /// The rectangle in which drawing shows.
    pub fn bounds(&self) -> Rect {
        Rect { at: self.origin, size: self.size }
    }

    /// A canvas with the same coordinates that changes nothing outside `area`.
    pub fn clip(&mut self, area: Rect) -> Canvas<'_> {
        let Rect { at, size } = area.intersect(self.bounds()).unwrap_or_default();
        let corner = self.local(at);
        let (mut x, mut stored) = (corner.x as usize, size);
        let route = match &mut self.route {
            Route::Direct => Route::Direct,
            Route::Recorded(recorder) => Route::Recorded(&mut **recorder),
            &mut Route::Even { loops, lead } => {
                let (before, lead) = (x.wrapping_sub(lead.into()), (x as u8 ^ lead) % 2);
                x = before.wrapping_add(1) / 2;
                stored.width = ((u32::from(size.width) + 1 - u32::from(lead)) / 2) as u16;
                Route::Even { loops, lead }
            }
        };
        let surface = self.surface.part_mut(x, corner.y as usize, stored);
        Canvas { surface, origin: at, size, route }
    }

    /// A canvas clipped to `area`, whose point 0, 0 is that rectangle's top-left corner.
    pub fn region(&mut self, area: Rect) -> Canvas<'_> {
        self.clip(area).with_zero_at(area.at)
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

    /// Copies what the bounds have of `source`, whose top-left corner is at `at`. They lie within it.
    fn copy_clipped(&mut self, source: Surface<&[u8]>, at: Point) {
        let source = source.region(Rect { at: self.origin - at, size: self.size });
        match self.even_loops() {
            Some(loops) => (loops.copy)(self, source),
            None => self.paint_stored(|mut stored| blit::copy(&mut stored.pixels, source)),
        }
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

    beside_the_loops!(
        canvas,
        /// Draws a sprite that [is opaque](Sprite::is_opaque), as it is.
        fn draw_opaque(&mut self, sprite: Sprite<'_>, at: Point) {
            let local = self.local(at);
            if !self.is_direct() || !blit::opaque(&mut self.surface, sprite, local) {
                self.draw_flipped(sprite, at, Ink::PLAIN, Flip::None);
            }
        }
    );

    beside_the_loops!(
        canvas,
        fn draw_runs(&mut self, sprite: Sprite<'_>, at: Point, ink: Ink<'_>) {
            if !self.is_direct() {
                return self.draw_flipped(sprite, at, ink, Flip::None);
            }
            self.draw_direct(sprite, at, ink.colors());
        }
    );

    #[inline(always)]
    fn draw_direct(&mut self, sprite: Sprite<'_>, at: Point, colors: Colors<'_>) {
        let at = self.local(at);
        blit::unflipped(&mut self.surface, sprite, at, colors);
    }

    /// Only for a band: its origin is in column 0, and in one of the frame's rows.
    #[inline(always)]
    pub(super) fn band(&mut self) -> Band<'_> {
        jobs::band(&mut self.surface, self.origin.y as usize)
    }

    /// Only for a band of all columns: it has no recorder, and its origin is in column 0.
    #[inline(always)]
    pub(super) fn draw_uncut(&mut self, sprite: blit::Uncut<'_>, colors: Colors<'_>) {
        sprite.draw(&mut self.surface, self.origin.y, colors);
    }

    /// Only for a band, of either kind of columns. It draws what lies in `area` of the frame.
    #[inline(always)]
    pub(super) fn draw_marked(
        &mut self,
        sprite: &Bookmark<'_>,
        area: Area,
        at: Point,
        ink: Ink<'_>,
        flip: Flip,
    ) {
        let [top, bottom] =
            [area.top, area.bottom].map(|row| row.saturating_sub(self.origin.y as u16));
        let at = Point::new(at.x, at.y.wrapping_sub(self.origin.y));
        self.draw_within(sprite, Area { top, bottom, ..area }, at, ink.colors(), flip);
    }

    /// `area` and `at` count from the corner of the bounds.
    #[inline(always)]
    fn draw_within(
        &mut self,
        sprite: &Bookmark<'_>,
        area: Area,
        at: Point,
        colors: Colors<'_>,
        flip: Flip,
    ) {
        match self.even_loops() {
            Some(loops) => (loops.sprite)(self, sprite, area, at, colors, flip),
            None => sprite.draw(&mut self.surface, area, at, colors, flip),
        }
    }

    /// Draws `sprite` mirrored within its box, whose top-left corner is at `at`.
    #[inline(never)]
    pub fn draw_flipped(&mut self, sprite: Sprite<'_>, at: Point, ink: Ink<'_>, flip: Flip) {
        let at = self.local(at);
        self.draw_within(&Bookmark::new(sprite), Area::whole(self.size), at, ink.colors(), flip);
        self.record(|recorder, clipped| recorder.sprite(clipped, sprite, at, ink, flip));
    }

    /// Paints the solid pixels of `sprite` in one colour.
    #[inline(never)]
    pub(crate) fn stencil(&mut self, sprite: Sprite<'_>, at: Point, color: u8) {
        if !self.is_direct() {
            return self.stencil_indirectly(sprite, at, color);
        }
        self.draw_direct(sprite, at, Colors::Solid(color));
    }

    #[inline(never)]
    fn stencil_indirectly(&mut self, sprite: Sprite<'_>, at: Point, color: u8) {
        if let Some(loops) = self.even_loops() {
            let (area, at) = (Area::whole(self.size), self.local(at));
            (loops.sprite)(
                self,
                &Bookmark::new(sprite),
                area,
                at,
                Colors::Solid(color),
                Flip::None,
            );
        } else {
            // A scene has no stencils, so a recorder gets a TRN.
            self.draw_flipped(sprite, at, Ink::remap(&Trn::from_bytes(&[color; 256])), Flip::None);
        }
    }

    /// Paints each non-solid pixel that has a solid one above, below, left or right of it, for
    /// `sprite` with its top-left corner at `at`. That reaches one pixel past the sprite's box.
    pub fn outline(&mut self, sprite: Sprite<'_>, at: Point, outline: impl Into<Outline>) {
        self.draw_outline(sprite, at, outline.into());
    }

    #[inline(never)]
    fn draw_outline(&mut self, sprite: Sprite<'_>, at: Point, outline: Outline) {
        let at = self.local(at);
        if let Some(loops) = self.even_loops() {
            return (loops.outline)(self, sprite, at, outline);
        }
        let surface = &mut self.surface;
        match QuickOutline::new(sprite, outline) {
            Some(quick) => quick.draw(surface, at),
            None => outline::draw(surface, outline::AllColumns, self.size, sprite, at, outline),
        }
        self.record(|recorder, clipped| recorder.outline(clipped, sprite, at, outline));
    }

    /// The pixels within [`Canvas::bounds`], if all are stored and no recorder has to see commands.
    #[inline(always)]
    pub(super) fn direct(&mut self) -> Option<&mut Surface<&'a mut [u8]>> {
        self.is_direct().then_some(&mut self.surface)
    }

    /// Lends the pixels within [`Canvas::bounds`] to a loop that is not made of sprites and fills,
    /// with the caller's coordinates of the top-left one.
    ///
    /// With even columns, `job` gets full-width copies of a few rows at a time, so clip first. No
    /// pixel that it draws may depend on a neighbour, nor on where those rows are cut.
    #[inline(always)]
    pub(crate) fn paint(&mut self, mut job: impl FnMut(&mut Surface<&mut [u8]>, Point)) {
        match self.route {
            Route::Direct => job(&mut self.surface, self.origin),
            _ => self.paint_indirectly(&mut { job }),
        }
    }

    #[cold]
    #[inline(never)]
    fn paint_indirectly(&mut self, job: &mut even::Job<'_>) {
        match self.even_loops() {
            Some(loops) => (loops.paint)(self, job),
            None => self.paint_stored(|mut stored| job(&mut stored.pixels, stored.first)),
        }
    }

    /// Lends the pixels within [`Canvas::bounds`] as they are stored, to a loop that knows both
    /// kinds of [`Columns`].
    #[inline(always)]
    pub(crate) fn paint_stored(&mut self, job: impl FnOnce(Stored<'_>)) {
        let (first, columns) = self.first_stored();
        job(Stored { pixels: self.surface.reborrow(), first, columns });
        self.record(|recorder, clipped| recorder.pixels(clipped));
    }

    /// The pixel at `at`, if that is within [`Canvas::bounds`] and its column is stored.
    pub fn pixel(&self, at: Point) -> Option<u8> {
        let (first, columns) = self.first_stored();
        self.surface.get(columns::place(at, first, columns)?)
    }

    #[inline(always)]
    pub(super) fn is_direct(&self) -> bool {
        matches!(self.route, Route::Direct)
    }

    #[inline(always)]
    fn first_stored(&self) -> (Point, Columns) {
        match self.route {
            Route::Even { loops, lead } => {
                let x = self.origin.x.wrapping_add(lead.into());
                (Point { x, ..self.origin }, Columns(Some(loops)))
            }
            _ => (self.origin, Columns::ALL),
        }
    }

    #[inline(always)]
    fn even_loops(&self) -> Option<&'static even::Loops> {
        self.first_stored().1.0
    }

    /// For a canvas of even columns.
    #[inline(always)]
    pub(super) fn halved(&mut self) -> Halved<'_, 'a> {
        let lead = self.first_stored().0.x.wrapping_sub(self.origin.x) as usize;
        Halved { stored: &mut self.surface, size: self.size, lead }
    }

    /// The stored pixels within [`Canvas::bounds`].
    pub(crate) fn pixels(&self) -> Surface<&[u8]> {
        self.surface.view()
    }

    pub(crate) fn pixels_mut(&mut self) -> Surface<&mut [u8]> {
        self.surface.reborrow()
    }

    /// Gives the top-left pixel the coordinates `origin`.
    pub(super) fn move_origin(&mut self, origin: Point) {
        self.origin = origin;
    }

    beside_the_loops!(
        canvas,
        /// A canvas clipped to `area`, on which a point is `shift` less than it is on this one.
        pub(super) fn window(&mut self, area: Area, shift: Point) -> Canvas<'_> {
            if let Some(loops) = self.even_loops() {
                return (loops.window)(self, area, shift);
            }
            let route = match &mut self.route {
                Route::Recorded(recorder) => Route::Recorded(&mut **recorder),
                _ => Route::Direct,
            };
            let Point { x, y } = self.origin;
            let columns = i32::from(area.left) - x..i32::from(area.right) - x;
            let rows = i32::from(area.top) - y..i32::from(area.bottom) - y;
            let (surface, origin) = match self.surface.within_mut(columns, rows) {
                Some((part, at)) => (part, Point::new(x + at.x - shift.x, y + at.y - shift.y)),
                None => (Surface::empty(), Point::ZERO),
            };
            Canvas { size: surface.size(), surface, origin, route }
        }
    );

    /// The same canvas, with what was its point `zero` as 0, 0.
    #[inline(always)]
    pub(super) fn with_zero_at(mut self, zero: Point) -> Self {
        if !self.size.is_empty() {
            self.origin -= zero;
        }
        self
    }

    #[inline(always)]
    fn record(&mut self, tell: impl FnOnce(&mut dyn Recorder, Surface<&[u8]>)) {
        if let Route::Recorded(recorder) = &mut self.route {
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

for_canvas_and_list!(
    impl<'a> Both {
        /// Copies all of `source`, with its top-left corner at `at`.
        pub fn copy(&mut self, source: Surface<&'a [u8]>, at: Point) {
            self.within(Rect { at, size: source.size() }, move |canvas| {
                canvas.copy_clipped(source, at)
            });
        }

        /// Draws the rectangle `part` of `sprite`, with that rectangle's top-left corner at `at`.
        pub fn draw_part(&mut self, sprite: Sprite<'a>, part: Rect, at: Point, ink: Ink<'a>) {
            self.clip(Rect { at, size: part.size }).draw(sprite, at - part.at, ink);
        }
    }
);

impl<Bytes: AsRef<[u8]> + AsMut<[u8]>> Surface<Bytes> {
    /// Starts drawing on the whole surface.
    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas::new(self.region_mut(self.size().into()), None)
    }

    /// Starts drawing a frame twice as wide as the surface, which gets its columns 0, 2, 4 and so
    /// on. The others are not drawn.
    pub fn even_columns(&mut self) -> Canvas<'_> {
        let size = Size { width: self.size().width.min(u16::MAX.div_ceil(2)), ..self.size() };
        let pixels = self.region_mut(size.into());
        Canvas::over(Stored { pixels, first: Point::ZERO, columns: Columns::EVEN })
    }
}
