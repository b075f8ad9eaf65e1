//! The blend modes of PDF and CSS, rounded as Aseprite rounds them.

use core::array::from_fn;

pub(super) type Rgba = [u8; 4];
/// Channels from 0 to 1.
type Color = [f64; 3];

#[derive(Clone, Copy)]
pub(super) enum BlendMode {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
}

impl BlendMode {
    /// In the order of their numbers in a file.
    pub(super) const ALL: [Self; 19] = [
        Self::Normal,
        Self::Multiply,
        Self::Screen,
        Self::Overlay,
        Self::Darken,
        Self::Lighten,
        Self::ColorDodge,
        Self::ColorBurn,
        Self::HardLight,
        Self::SoftLight,
        Self::Difference,
        Self::Exclusion,
        Self::Hue,
        Self::Saturation,
        Self::Color,
        Self::Luminosity,
        Self::Addition,
        Self::Subtract,
        Self::Divide,
    ];
}

/// `above` laid on `below`.
pub(in crate::convert::picture) fn over(below: Rgba, above: Rgba) -> Rgba {
    if above[3] == 0 { below } else { blend(BlendMode::Normal, below, above, 255) }
}

/// `a * b / 255`, to the nearest.
pub(super) fn product(a: u8, b: u8) -> u8 {
    scale(a.into(), b) as u8
}

fn scale(value: i32, share: u8) -> i32 {
    let wide = value * i32::from(share) + 128;
    (wide + (wide >> 8)) >> 8
}

/// `above` must show at this opacity.
pub(super) fn blend(mode: BlendMode, below: Rgba, above: Rgba, opacity: u8) -> Rgba {
    let alpha = product(above[3], opacity);
    let over = |color: [u8; 3]| -> Rgba {
        let total = i32::from(alpha) + i32::from(below[3]) - i32::from(product(alpha, below[3]));
        from_fn(|i| match (i32::from(below[i]), color.get(i)) {
            (from, Some(&to)) => (from + (i32::from(to) - from) * i32::from(alpha) / total) as u8,
            (_, None) => total as u8,
        })
    };
    let [back, front] = [below, above].map(|[r, g, b, _]| [r, g, b]);
    let plain = over(front);
    if below[3] == 0 || matches!(mode, BlendMode::Normal) {
        return plain;
    }
    // A mode has its full effect only where the pixel below is solid.
    let full = over(mix(mode, back, front));
    let towards_full = |from: Rgba, share| -> Rgba {
        from_fn(|i| {
            (i32::from(from[i]) + scale(i32::from(full[i]) - i32::from(from[i]), share)) as u8
        })
    };
    towards_full(towards_full(plain, below[3]), product(below[3], alpha))
}

fn mix(mode: BlendMode, back: [u8; 3], front: [u8; 3]) -> [u8; 3] {
    let [b, f] = [back, front].map(|color| color.map(|channel| f64::from(channel) / 255.0));
    let color = match mode {
        BlendMode::Hue => with_light(with_saturation(f, b), b),
        BlendMode::Saturation => with_light(with_saturation(b, f), b),
        BlendMode::Color => with_light(f, b),
        BlendMode::Luminosity => with_light(b, f),
        _ => return from_fn(|i| mix_channel(mode, back[i], front[i])),
    };
    color.map(|channel| (255.0 * channel) as u8)
}

fn mix_channel(mode: BlendMode, back: u8, front: u8) -> u8 {
    let screen = |a: u8, b: u8| a - product(a, b) + b;
    let hard_light = |a, b: u8| if b < 128 { product(a, 2 * b) } else { screen(a, b - !b) };
    let quotient = |a: u8, b: u8| match (u32::from(a), u32::from(b)) {
        (0, _) => 0,
        (a, b) if a >= b => 255,
        (a, b) => ((a * 255 + b / 2) / b) as u8,
    };
    match mode {
        BlendMode::Multiply => product(back, front),
        BlendMode::Screen => screen(back, front),
        BlendMode::Overlay => hard_light(front, back),
        BlendMode::Darken => back.min(front),
        BlendMode::Lighten => back.max(front),
        BlendMode::ColorDodge => quotient(back, !front),
        BlendMode::ColorBurn => !quotient(!back, front),
        BlendMode::HardLight => hard_light(back, front),
        BlendMode::SoftLight => soft_light(f64::from(back) / 255.0, f64::from(front) / 255.0),
        BlendMode::Difference => back.abs_diff(front),
        BlendMode::Exclusion => screen(back, front) - product(back, front),
        BlendMode::Addition => back.saturating_add(front),
        BlendMode::Subtract => back.saturating_sub(front),
        BlendMode::Divide => quotient(back, front),
        _ => front,
    }
}

fn soft_light(back: f64, front: f64) -> u8 {
    let lightest =
        if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
    let room = if front <= 0.5 { back * (1.0 - back) } else { lightest - back };
    (255.0 * (back + (2.0 * front - 1.0) * room)).round() as u8
}

fn extremes([r, g, b]: Color) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn with_saturation(color: Color, model: Color) -> Color {
    let ((least, most), (low, high)) = (extremes(color), extremes(model));
    color.map(
        |value| if most > least { (value - least) * (high - low) / (most - least) } else { 0.0 },
    )
}

/// As light as `model`, and drawn towards grey as far as it takes to stay in range.
fn with_light(color: Color, model: Color) -> Color {
    let light = |[r, g, b]: Color| 0.3 * r + 0.59 * g + 0.11 * b;
    let shift = light(model) - light(color);
    let color = color.map(|value| value + shift);
    let (grey, (least, most)) = (light(color), extremes(color));
    let fit = |room: f64, reach: f64| color.map(|value| grey + (value - grey) * room / reach);
    match () {
        () if least < 0.0 => fit(grey, grey - least),
        () if most > 1.0 => fit(1.0 - grey, most - grey),
        () => color,
    }
}
