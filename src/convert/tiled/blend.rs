//! A layer's blend mode and opacity, of which the device has a table.

use crate::Rgb;

/// Tiled's names, which are those of CSS but for `add`.
pub(super) const MODES: [&str; 13] = [
    "normal",
    "add",
    "multiply",
    "screen",
    "overlay",
    "darken",
    "lighten",
    "color-dodge",
    "color-burn",
    "hard-light",
    "soft-light",
    "difference",
    "exclusion",
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Blend {
    pub alpha: u8,
    /// One of [`MODES`].
    pub mode: &'static str,
}

impl Blend {
    pub(super) fn apply(self, under: Rgb, over: Rgb) -> Rgb {
        let channel = |under: u8, over: u8| {
            let mixed = mix(self.mode, f64::from(under) / 255.0, f64::from(over) / 255.0);
            (255.0 * mixed).round() as u8
        };
        let full =
            Rgb::new(channel(under.r, over.r), channel(under.g, over.g), channel(under.b, over.b));
        if self.alpha == u8::MAX { full } else { under.mix(full, self.alpha) }
    }
}

/// Levels are from 0 to 1, and the caller clamps the result.
fn mix(mode: &str, under: f64, over: f64) -> f64 {
    match mode {
        "add" => under + over,
        "multiply" => under * over,
        "screen" => under + over - under * over,
        "overlay" => mix("hard-light", over, under),
        "darken" => under.min(over),
        "lighten" => under.max(over),
        "color-dodge" => under / (1.0 - over).max(f64::EPSILON),
        "color-burn" => 1.0 - (1.0 - under) / over.max(f64::EPSILON),
        "hard-light" if over <= 0.5 => 2.0 * under * over,
        "hard-light" => mix("screen", under, 2.0 * over - 1.0),
        "soft-light" => {
            let room = match under {
                _ if over <= 0.5 => under * (1.0 - under),
                ..=0.25 => ((16.0 * under - 12.0) * under + 3.0) * under,
                _ => under.sqrt() - under,
            };
            under + (2.0 * over - 1.0) * room
        }
        "difference" => (under - over).abs(),
        "exclusion" => under + over - 2.0 * under * over,
        _ => over,
    }
}
