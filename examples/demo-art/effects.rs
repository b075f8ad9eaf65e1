//! Fire, magic and shadows.

use pocketblit::format::Image;

use crate::catalog::anchor;
use crate::colors::{paint, shade};
use crate::math::{angle, hash, length, noise};
use crate::ramp;

/// The frames of `catalog::thing` from the fireball on.
pub fn all() -> Vec<Image> {
    let mut frames = Vec::new();
    frames.extend((0..4).map(fireball));
    frames.extend((0..6).map(nova));
    frames.extend((0..16).map(|frame| slash(frame / 2, frame % 2 == 1)));
    frames.extend([9.0, 16.0].map(|radius| {
        around_anchor(32, 32, |x, y| (length(x, 2.0 * y) < radius).then_some(ramp::BLACK))
    }));
    frames
}

/// A picture from a function of the offset from its anchor.
fn around_anchor(width: u16, height: u16, pixel: impl Fn(f32, f32) -> Option<u8>) -> Image {
    let anchor = anchor(pocketblit::Size::new(width, height));
    paint(width, height, |x, y| pixel(x - anchor.x as f32, y - anchor.y as f32))
}

fn fire(heat: f32) -> Option<u8> {
    (heat > 0.0).then(|| shade(ramp::FIRE, 0.15 + 1.1 * heat))
}

/// The noise rises by its whole period in eight frames, so they loop.
pub fn flame(radius: f32, height: f32, frame: i32) -> Image {
    around_anchor(24, 36, |x, y| {
        let (up, risen) = (-y / height, y / 4.0 + frame as f32 / 2.0);
        let x = x + 0.6 * radius * up * noise(0.5, risen, 4, 1);
        let body = 1.0
            - length(
                x / (radius * (1.1 - 0.6 * up).max(0.1)),
                (up - 0.15) * if up < 0.15 { 4.0 } else { 1.2 },
            );
        fire(body + 0.5 * up.clamp(0.0, 0.8) * noise(x / 2.2, risen, 4, 2))
    })
}

fn fireball(frame: i32) -> Image {
    around_anchor(16, 32, |x, y| {
        fire(1.0 - length(x, y) / 5.0 + 0.3 * noise(x / 2.0, y / 2.0, 99, frame))
    })
}

/// A ring of frost that spreads over the floor.
fn nova(frame: i32) -> Image {
    let radius = 20.0 + 11.0 * frame as f32;
    around_anchor(160, 160, |x, y| {
        let spikes = noise((angle(x, 2.0 * y) + 0.5) * 48.0, 0.0, 48, frame / 2);
        let behind =
            (radius + 2.5 * spikes - length(x, 2.0 * y)) / (11.0 - frame as f32 + 4.0 * spikes);
        let is_spent = hash(x as i32 / 2, y as i32, frame) < behind * 0.16 * frame as f32;
        ((0.0..1.0).contains(&behind) && !is_spent).then(|| shade(ramp::BLUE, 1.05 - 0.6 * behind))
    })
}

/// The trail of a sword that is swung from right to left.
fn slash(direction: i32, is_fading: bool) -> Image {
    around_anchor(72, 72, |x, y| {
        let y = y * 1.7;
        let off_course = (angle(-y, x) - direction as f32 / 8.0 + 0.5).rem_euclid(1.0) - 0.5;
        let swept = 0.5 - off_course / 0.4;
        let width = if is_fading { 7.0 * (swept - 0.45) } else { 8.0 * swept }
            * (4.0 - 4.0 * swept).min(1.0);
        let inward = 29.0 - length(x, y);
        ((0.0..1.0).contains(&swept) && (0.0..width).contains(&inward))
            .then(|| shade(ramp::STEEL, 1.08 - 0.4 * inward / width))
    })
}
