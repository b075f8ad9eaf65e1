//! Ways of painting that several pictures share.

use pocketblit::{Canvas, Point};

use crate::paint::{Picture, noise, stamp};

/// A number from 0 to 1 that looks random, and is always the same for a place.
pub fn chance(x: i32, y: i32) -> f32 {
    noise(x, y) as f32 / 10_000.0
}

/// The colour of a ramp, from light to dark, that `darkness` from 0 to 1 stands for.
pub fn shade(ramp: &[u8], darkness: f32) -> u8 {
    ramp[((darkness * ramp.len() as f32) as usize).min(ramp.len() - 1)]
}

/// Rows of letters, with a clear pixel all round for an outline.
pub fn sketch(rows: &str) -> Picture {
    let width = rows.split_whitespace().map(str::len).max().unwrap_or(0) as u16;
    let height = rows.split_whitespace().count() as u16;
    Picture::new(width + 2, height + 2, |canvas| stamp(canvas, 1, 1, rows))
}

pub fn paste(canvas: &mut Canvas<'_>, left: i32, top: i32, picture: &Picture) {
    for (row, y) in picture.0.rows().zip(top..) {
        for (&color, x) in row.iter().zip(left..).filter(|&(&color, _)| color != 0) {
            canvas.set_pixel(Point::new(x, y), color);
        }
    }
}

impl Picture {
    pub fn width(&self) -> u16 {
        self.0.size().width
    }

    pub fn height(&self) -> u16 {
        self.0.size().height
    }

    /// Each pixel as `color` makes it of its place and its present colour.
    pub fn map(&self, color: impl Fn(i32, i32, u8) -> u8) -> Self {
        Self::from_fn(self.width(), self.height(), |x, y| color(x, y, self.at(x, y)))
    }

    pub fn outlined_in(&self, color: u8) -> Self {
        self.outlined().map(|x, y, it| if it == self.at(x, y) { it } else { color })
    }

    /// With each letter of `from` changed to the one at its place in `to`.
    pub fn recolored(&self, from: &[u8], to: &[u8]) -> Self {
        self.map(|_, _, it| from.iter().position(|&old| old == it).map_or(it, |place| to[place]))
    }

    pub fn with(&self, draw: impl FnOnce(&mut Canvas<'_>)) -> Self {
        let mut copy = self.clone();
        draw(&mut copy.0.canvas());
        copy
    }

    /// In the middle of the bottom of a larger picture, and `lift` pixels above that.
    pub fn standing_in(&self, width: u16, height: u16, lift: i32) -> Self {
        let (left, top) = ((width - self.width()) / 2, height - self.height());
        Self::new(width, height, |canvas| paste(canvas, left.into(), i32::from(top) - lift, self))
    }
}

/// A ball that is lit from the upper left.
#[derive(Clone, Copy)]
pub struct Ball {
    pub center: (f32, f32),
    pub radii: (f32, f32),
}

impl Ball {
    /// Where a pixel is, from -1 to 1 inside.
    pub fn place(self, x: i32, y: i32) -> (f32, f32) {
        let Self { center, radii } = self;
        ((x as f32 + 0.5 - center.0) / radii.0, (y as f32 + 0.5 - center.1) / radii.1)
    }

    /// How dark a pixel is, from 0 to 1, if it is on the ball.
    pub fn darkness(self, x: i32, y: i32) -> Option<f32> {
        let (u, v) = self.place(x, y);
        let from_light = ((u + 0.35).powi(2) + (v + 0.5).powi(2)).sqrt();
        (u * u + v * v <= 1.0).then_some(from_light / 1.6)
    }
}
