//! Darkness, with lights that cut holes in it.

use super::field::{CELLS, Field, Light, Stretch};
use super::remap::remap_all;
use crate::draw::Stored;
use crate::machine::recolor::{Grades, grade, grade_pairs, remap};
use crate::palette::LightRamp;
use crate::{Canvas, DrawList, Point, Rect, Size};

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
    /// For each brightness, in quarters of a step. Dither adds up to 3.
    tables: [&'a [u8; 256]; 64 + 3],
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

    /// The tables of a cell's left and right pixel, in its upper or its lower row.
    #[inline(always)]
    fn dithered(&self, is_lower: bool) -> Option<(&Grades<'a>, &Grades<'a>)> {
        let (left, right) = if is_lower { (3, 1) } else { (0, 2) };
        self.tables[left..].first_chunk().zip(self.tables[right..].first_chunk())
    }

    #[inline(always)]
    fn draw(&self, stored: Stored<'_>, lights: &[Light]) {
        let Stored { mut pixels, first, columns } = stored;
        let Size { width, height } = pixels.size();
        let (mut field, is_even) = (Field::new(self.full), columns.is_even());
        // A cell starts in an even column and row. `lead` is how much of the first is cut off.
        let (cell_width, lead) = if is_even { (1, 0) } else { (2, first.x as usize % 2) };
        let mut top = -(first.y & 1);
        while top < height.into() {
            let mut left = 0;
            while left * cell_width < usize::from(width) + lead {
                field.light(Point::new((first.x | 1) + 2 * left as i32, first.y + top + 1), lights);
                let mut start = 0;
                while start < CELLS {
                    let (stretch, end) = field.stretch(start);
                    let (from, to) = ((left + start) * cell_width, (left + end) * cell_width);
                    let shown = from.saturating_sub(lead)..(to - lead).min(width.into());
                    let cells = field.cells().get(start..).unwrap_or_default();
                    for y in top..if stretch == Stretch::Bright { top } else { top + 2 } {
                        let row = pixels.row_mut(y).and_then(|row| row.get_mut(shown.clone()));
                        let row = row.unwrap_or_default();
                        match (stretch, self.flat_color) {
                            (Stretch::Dark, Some(color)) => row.fill(color),
                            (Stretch::Dark, None) => remap(row, self.tables[0]),
                            _ => _ = self.grade(row, cells, y != top, is_even, from < lead),
                        }
                    }
                    start = end;
                }
                left += CELLS;
            }
            top += 2;
        }
    }

    /// If `is_cut`, the first cell has only its right pixel.
    #[inline(always)]
    fn grade(
        &self,
        row: &mut [u8],
        cells: &[u8],
        is_lower: bool,
        is_even: bool,
        is_cut: bool,
    ) -> Option<()> {
        let (left, right) = self.dithered(is_lower)?;
        match (is_even, is_cut) {
            (true, _) => grade(row, cells, left),
            (_, false) => grade_pairs(row, cells, left, right),
            (_, true) => {
                let (first, rest) = row.split_at_mut_checked(1)?;
                grade(first, cells, right);
                grade_pairs(rest, cells.get(1..)?, left, right);
            }
        }
        Some(())
    }
}
