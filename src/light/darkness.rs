//! Darkness, with lights that cut holes in it.

use super::field::{CELLS, Field, Light, Stretch};
use super::remap::remap_all;
use crate::draw::Stored;
use crate::machine::recolor::{Grades, grade, grade_pairs, remap};
use crate::palette::LightRamp;
use crate::{Canvas, DrawList, Point, Rect, Size};

/// The most levels of a ramp that a light passes through.
const MOST_STEPS: u8 = 15;
/// Each pixel of a cell adds this many quarters of a step to the cell's brightness.
const DITHER: [[usize; 2]; 2] = [[0, 2], [3, 1]];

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
        match (lights, ramp.flat_color(level)) {
            ([], Some(color)) => canvas.clear(color),
            ([], None) => canvas.paint_stored(|mut it| remap_all(&mut it.pixels, ramp.trn(level))),
            _ => canvas.paint_stored(|stored| Darkness::new(ramp, level).draw(stored, lights)),
        }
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
    /// For even rows, and for odd ones.
    grades: [Grades<'a>; 2],
    flat_color: Option<u8>,
    /// The brightness of full light, in quarters of a step.
    full: u8,
}

impl<'a> Darkness<'a> {
    #[inline(always)]
    fn new(ramp: &'a LightRamp, level: u8) -> Self {
        let steps = level.min(MOST_STEPS);
        let mut tables = [ramp.trn(0).as_bytes(); MOST_STEPS as usize + 1];
        for (step, table) in (0..steps).zip(&mut tables) {
            let darkness = u32::from(steps - step) * u32::from(level) / u32::from(steps);
            *table = ramp.trn(darkness as u8).as_bytes();
        }
        let mut grades = [[[tables[0]; 2]; _]; 2];
        for (row, dither) in grades.iter_mut().zip(DITHER) {
            for (brightness, pair) in row.iter_mut().enumerate().take(4 * usize::from(steps) + 1) {
                *pair = dither.map(|added| tables[(brightness + added) / 4 % tables.len()]);
            }
        }
        Self { grades, flat_color: ramp.flat_color(level), full: 4 * steps }
    }

    #[inline(always)]
    fn draw(&self, stored: Stored<'_>, lights: &[Light]) {
        let Stored { mut pixels, first, columns } = stored;
        let Size { width, height } = pixels.size();
        let (mut field, is_even) = (Field::new(self.full), columns.is_even());
        // A cell starts in an even column and row. `lead` is how much of the first is cut off.
        let (cell_width, lead) = if is_even { (1, 0) } else { (2, first.x as usize % 2) };
        let cells = (usize::from(width) + lead).div_ceil(cell_width);
        let mut top = -(first.y & 1);
        while top < height.into() {
            for left in (0..cells).step_by(CELLS) {
                let center = Point::new((first.x | 1) + 2 * left as i32, first.y + top + 1);
                field.light(center, lights);
                let mut start = 0;
                while start < CELLS.min(cells - left) {
                    let (stretch, end) = field.stretch(start);
                    let [from, to] = [start, end].map(|cell| (left + cell) * cell_width);
                    let shown = from.saturating_sub(lead)..(to - lead).min(width.into());
                    let brightness = field.cells().get(start..).unwrap_or_default();
                    for (y, grades) in (top..).zip(&self.grades) {
                        let row = pixels.row_mut(y).and_then(|row| row.get_mut(shown.clone()));
                        match (stretch, row, self.flat_color) {
                            (Stretch::Bright, ..) | (_, None, _) => {}
                            (Stretch::Dark, Some(row), Some(color)) => row.fill(color),
                            (Stretch::Dark, Some(row), None) => remap(row, grades[0][0]),
                            (_, Some(row), _) if is_even => grade(row, brightness, grades),
                            (_, Some(row), _) => grade_pairs(row, from < lead, brightness, grades),
                        }
                    }
                    start = end;
                }
            }
            top += 2;
        }
    }
}
