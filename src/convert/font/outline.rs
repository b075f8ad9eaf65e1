//! A glyph's outline, and the pixels that it covers.

use std::vec;
use std::vec::Vec;

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use ttf_parser::{GlyphId, OutlineBuilder};

use super::{WHITE, spend};
use crate::Rgb;
use crate::convert::picture::checked_size;
use crate::format::{FormatError, Image};

/// In pixels from the pen on the baseline, with y downwards.
#[derive(Default)]
pub(super) struct Outline {
    scale: f32,
    /// What to add to each X, in the font's units.
    shift: f32,
    start: Point,
    pen: Point,
    /// Each has 2, 3 or 4 points.
    curves: Vec<Vec<Point>>,
}

impl Outline {
    /// `scale` is pixels for each of the font's units.
    pub(super) fn of(font: &ttf_parser::Face<'_>, glyph: GlyphId, scale: f32) -> Self {
        // TrueType places a glyph by its side bearing, wherever its points are. A variation may then
        // move the origin.
        let stated = font.tables().glyf.and_then(|table| table.bbox(glyph));
        let bearing = font.tables().hmtx.and_then(|table| table.side_bearing(glyph));
        let shift = stated
            .zip(bearing)
            .map_or(0.0, |(it, bearing)| f32::from(bearing) - f32::from(it.x_min));
        let origin = font.glyph_phantom_points(glyph).map_or(0.0, |points| points.left.x);
        let mut outline = Self { scale, shift: shift - origin, ..Self::default() };
        font.outline_glyph(glyph, &mut outline);
        outline
    }

    pub(super) fn points(&self) -> impl Iterator<Item = Point> + Clone {
        self.curves.iter().flatten().copied()
    }

    /// The pixels, and where their top left is.
    pub(super) fn draw(
        &self,
        total: &mut usize,
    ) -> Result<(Image<Rgb>, crate::Point), FormatError> {
        // A margin keeps rounding within the picture, and gives each pixel its neighbours.
        let span = |along: fn(Point) -> f32| {
            let values = self.points().map(along);
            let least = values.clone().reduce(f32::min).unwrap_or(0.0).floor() - 1.0;
            (least, (values.reduce(f32::max).unwrap_or(0.0).ceil() + 1.0 - least) as u64)
        };
        let ((left, width), (top, height)) = (span(|at| at.x), span(|at| at.y));
        let size = checked_size(width, height)?;
        spend(total, size.area())?;
        let width = usize::from(size.width);
        let mut rasterizer = Rasterizer::new(width, size.height.into());
        for curve in &self.curves {
            match *curve.iter().map(|at| point(at.x - left, at.y - top)).collect::<Vec<_>>() {
                [a, b] => rasterizer.draw_line(a, b),
                [a, b, c] => rasterizer.draw_quad(a, b, c),
                [a, b, c, d] => rasterizer.draw_cubic(a, b, c, d),
                _ => {}
            }
        }
        let mut cover = vec![0.0; size.area()];
        rasterizer.for_each_pixel(|offset, share| cover[offset] = share);
        let image = Image::from_fn(size, |at| {
            is_solid(&cover, at.y as usize * width + at.x as usize, width).then_some(WHITE)
        });
        Ok((image, crate::Point::new(left as i32, top as i32)))
    }

    fn place(&self, [x, y]: [f32; 2]) -> Point {
        point((x + self.shift) * self.scale, -y * self.scale)
    }

    fn add(&mut self, points: &[[f32; 2]]) {
        let scaled = points.iter().map(|&at| self.place(at));
        let curve: Vec<_> = [self.pen].into_iter().chain(scaled).collect();
        self.pen = curve[points.len()];
        self.curves.push(curve);
    }
}

/// Half covered, or the better half of a thin stroke that would otherwise vanish between two pixels.
fn is_solid(cover: &[f32], offset: usize, width: usize) -> bool {
    let share = |offset: usize| cover.get(offset).copied().unwrap_or(0.0);
    let is_ridge = |step: usize| {
        let (before, own, after) =
            (share(offset.wrapping_sub(step)), share(offset), share(offset + step));
        // Three alike in a row lie along a stroke's edge, and not across a stroke.
        let is_alike = |steps: isize| {
            (share(offset.wrapping_add_signed(steps * step as isize)) - own).abs() < 0.01
        };
        let is_edge =
            [[-2, -1], [-1, 1], [1, 2]].iter().any(|pair| pair.map(is_alike) == [true; 2]);
        own > before && own >= after && before + own + after >= 0.5 && !is_edge
    };
    share(offset) >= 0.5 || is_ridge(1) || is_ridge(width)
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.close();
        self.start = self.place([x, y]);
        self.pen = self.start;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add(&[[x, y]]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.add(&[[x1, y1], [x, y]]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.add(&[[x1, y1], [x2, y2], [x, y]]);
    }

    fn close(&mut self) {
        if self.pen != self.start {
            self.curves.push(vec![self.pen, self.start]);
            self.pen = self.start;
        }
    }
}
