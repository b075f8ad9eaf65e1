//! Darkness, with lights that cut holes in it.

use super::field::{CELLS, Field, Light, Stretch};
use super::remap::remap_all;
use crate::draw::Stored;
use crate::machine::recolor::{DITHER, Grades, grade_cells, grade_singles, graded, remap};
use crate::palette::LightRamp;
use crate::{Canvas, DrawList, Point, Rect, Size, Surface};

/// The most levels of a ramp that a light passes through.
const MOST_STEPS: u8 = 15;

impl Canvas<'_> {
    /// Puts `area` in the darkness of `level`, except where `lights` reach. They add up where they
    /// overlap, and their edges are dithered through the levels between.
    #[inline(never)]
    pub fn darken(&mut self, area: Rect, ramp: &LightRamp, level: u8, lights: &[Light]) {
        let level = usize::from(level).min(ramp.trns().len()) as u8;
        let mut canvas = self.clip(area);
        let bounds = canvas.bounds();
        if level == 0 || bounds.size.is_empty() {
            return;
        }
        // Each pair of rows goes through all the lights, so drop those that are elsewhere.
        let mut near = heapless::Vec::<Light, 16>::new();
        let mut reaching = lights.iter().filter(|light| light.may_reach(bounds));
        let lights = if reaching.all(|&light| near.push(light).is_ok()) { &near } else { lights };
        canvas.paint_stored(|mut stored| match (lights, ramp.flat_color(level)) {
            ([], None) => remap_all(&mut stored.pixels, ramp.trn(level)),
            _ => Darkness::new(ramp, level).draw(stored, lights),
        });
    }
}

impl<'a> DrawList<'a> {
    /// As [`Canvas::darken`]. It takes a slice of lights, or an array that the list then holds.
    pub fn darken(
        &mut self,
        area: Rect,
        ramp: &'a LightRamp,
        level: u8,
        lights: impl AsRef<[Light]> + Copy + 'a,
    ) {
        self.paint(area, move |canvas| canvas.darken(area, ramp, level, lights.as_ref()));
    }
}

struct Darkness<'a> {
    /// Brightness counts quarters of a step.
    tables: Grades<'a>,
    flat_color: Option<u8>,
    /// The brightness of full light.
    full: u8,
}

impl<'a> Darkness<'a> {
    #[inline(always)]
    fn new(ramp: &'a LightRamp, level: u8) -> Self {
        let steps = level.min(MOST_STEPS);
        let tables = [ramp.trn(0).as_bytes(); _];
        let mut darkness = Self { tables, flat_color: ramp.flat_color(level), full: 4 * steps };
        for (step, quarters) in (0..steps).zip(darkness.tables.as_chunks_mut().0) {
            let level = u32::from(steps - step) * u32::from(level) / u32::from(steps);
            let table = ramp.trn(level as u8).as_bytes();
            *quarters = [table, table, table, table];
        }
        darkness
    }

    #[inline(always)]
    fn draw(&self, stored: Stored<'_>, lights: &[Light]) {
        let Stored { mut pixels, first, columns } = stored;
        let Size { width, height } = pixels.size();
        let (mut field, is_even) = (Field::new(self.full), columns.is_even());
        // A cell starts in an even column and row. `lead` is how much of the first is cut off.
        let (cell_bits, lead) = if is_even { (0, 0) } else { (1, first.x as usize % 2) };
        let mut top = -(first.y & 1);
        while top < height.into() {
            let ([upper, lower], mut left) = (two_rows(&mut pixels, top), 0);
            while left << cell_bits < usize::from(width) + lead {
                field.light(Point::new((first.x | 1) + 2 * left as i32, first.y + top + 1), lights);
                let mut start = 0;
                while start < CELLS {
                    let (stretch, end) = field.stretch(start);
                    let (from, to) = ((left + start) << cell_bits, (left + end) << cell_bits);
                    let shown = from.saturating_sub(lead)..(to - lead).min(width.into());
                    let upper = upper.get_mut(shown.clone()).unwrap_or_default();
                    let lower = lower.get_mut(shown).unwrap_or_default();
                    let cells = field.cells().get(start..).unwrap_or_default();
                    match stretch {
                        Stretch::Bright => {}
                        Stretch::Dark => self.darken([upper, lower]),
                        Stretch::Graded if is_even => {
                            grade_singles(upper, cells, DITHER[0][0], &self.tables);
                            grade_singles(lower, cells, DITHER[1][0], &self.tables);
                        }
                        Stretch::Graded => self.grade([upper, lower], cells, from < lead),
                    }
                    start = end;
                }
                left += CELLS;
            }
            top += 2;
        }
    }

    #[inline(always)]
    fn darken(&self, [upper, lower]: [&mut [u8]; 2]) {
        if let Some(color) = self.flat_color {
            upper.fill(color);
            lower.fill(color);
        } else {
            remap(upper, self.tables[0]);
            remap(lower, self.tables[0]);
        }
    }

    /// If `is_cut`, the first cell has only its right pixels. A row that does not show is empty.
    #[inline(always)]
    fn grade(&self, [upper, lower]: [&mut [u8]; 2], cells: &[u8], is_cut: bool) {
        let length = upper.len();
        if length != lower.len() || is_cut || length % 2 == 1 {
            return self.grade_edge([upper, lower], cells, is_cut.into());
        }
        grade_cells([upper.as_chunks_mut().0, lower.as_chunks_mut().0], cells, &self.tables);
    }

    /// Cells that the clip cuts go a pixel at a time.
    #[cold]
    #[inline(never)]
    fn grade_edge(&self, mut rows: [&mut [u8]; 2], cells: &[u8], lead: usize) {
        let [upper, lower] = &mut rows;
        let upper = upper.get_mut(lead..).unwrap_or_default().as_chunks_mut().0;
        let lower = lower.get_mut(lead..).unwrap_or_default().as_chunks_mut().0;
        let whole = 2 * upper.len().min(lower.len());
        grade_cells([upper, lower], cells.get(lead..).unwrap_or_default(), &self.tables);
        for (row, dither) in rows.iter_mut().zip(&DITHER) {
            for x in (0..lead).chain(lead + whole..row.len()) {
                if let Some((pixel, &cell)) = row.get_mut(x).zip(cells.get((x + lead) / 2)) {
                    *pixel = graded(*pixel, cell, dither[(x + lead) % 2], &self.tables);
                }
            }
        }
    }
}

/// Row `top`, which may be -1, and the next. A row that `pixels` lack is empty.
#[inline(always)]
fn two_rows<'p>(pixels: &'p mut Surface<&mut [u8]>, top: i32) -> [&'p mut [u8]; 2] {
    let (Size { width, height }, pitch) = (pixels.size(), pixels.pitch());
    if top < 0 || top + 1 == i32::from(height) {
        let only = pixels.row_mut(top.max(0)).unwrap_or_default();
        return if top < 0 { [&mut [], only] } else { [only, &mut []] };
    }
    let rest = pixels.bytes_mut().get_mut(top as usize * pitch..).unwrap_or_default();
    let (upper, lower) = rest.split_at_mut_checked(pitch).unwrap_or_default();
    let row = |bytes: &'p mut [u8]| bytes.get_mut(..width.into()).unwrap_or_default();
    [row(upper), row(lower)]
}
