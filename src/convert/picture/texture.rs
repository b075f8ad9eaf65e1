//! Reads a picture as a model's texture.

use std::path::Path;
use std::vec::Vec;

use super::parse_rgba;
use crate::convert::Inputs;
use crate::convert::error::{ConvertError, InFile};
use crate::format::Image;
use crate::{Rgb, Size};

/// A larger texture shows no more on a small screen, and misses the cache more.
const LARGEST_SIDE: u16 = 256;

/// Reads a picture of any format, or its first frame, with no transparency. Each side is scaled to
/// a power of two of at most 256.
pub fn load_texture(path: impl AsRef<Path>, inputs: &Inputs) -> Result<Image<Rgb>, ConvertError> {
    let path = path.as_ref();
    let picture = parse_rgba(&inputs.read(path)?).in_file(path)?;
    if picture.pixels().iter().any(|pixel| pixel.is_none_or(|[.., opacity]| opacity < 128)) {
        log::warn!("{}: a model's texture is solid, so its transparent parts show", path.display());
    }
    let Size { width, height } = picture.size();
    let [new_width, new_height] =
        [width, height].map(|side| side.min(LARGEST_SIDE).next_power_of_two());
    let (across, down) = (taps(width, new_width), taps(height, new_height));

    let mut narrow = Vec::with_capacity(usize::from(new_width) * usize::from(height));
    for row in picture.rows() {
        let source = |x: usize| {
            let [r, g, b, _] = row[x].unwrap_or_default();
            [r as f32, g as f32, b as f32]
        };
        narrow.extend(across.iter().map(|taps| weighted_sum(taps, source)));
    }
    Ok(Image::from_fn(Size::new(new_width, new_height), |at| {
        let source = |y: usize| narrow[y * usize::from(new_width) + at.x as usize];
        let [r, g, b] = weighted_sum(&down[at.y as usize], source).map(|it| it.round() as u8);
        Some(Rgb { r, g, b })
    }))
}

/// For each new pixel of a line, the old pixels under a triangle round it, and their shares.
fn taps(old: u16, new: u16) -> Vec<Vec<(usize, f32)>> {
    let scale = f32::from(old) / f32::from(new);
    let reach = scale.max(1.0);
    let around = |pixel: u16| {
        let center = (f32::from(pixel) + 0.5) * scale - 0.5;
        let near = (center - reach) as usize..usize::from(old).min((center + reach) as usize + 1);
        let weights = near.map(|at| (at, 1.0 - (at as f32 - center).abs() / reach));
        let weights = weights.filter(|&(_, weight)| weight > 0.0);
        let total: f32 = weights.clone().map(|(_, weight)| weight).sum();
        weights.map(|(at, weight)| (at, weight / total)).collect()
    };
    (0..new).map(around).collect()
}

fn weighted_sum(taps: &[(usize, f32)], source: impl Fn(usize) -> [f32; 3]) -> [f32; 3] {
    taps.iter().fold([0.0; 3], |[r, g, b], &(at, share)| {
        let color = source(at);
        [r + share * color[0], g + share * color[1], b + share * color[2]]
    })
}
