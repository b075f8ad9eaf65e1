//! The loops in safe Rust.

use super::{Source, Span, Stride};

#[cfg_attr(target_arch = "mips", allow(dead_code, reason = "only tests use the twin"))]
pub(super) fn spans(target: &mut [u8], source: &Source<'_>, stride: &Stride, spans: &[Span]) {
    for &Span { offset, length, place } in spans {
        let row = target.get_mut(offset..offset + length);
        debug_assert!(row.is_some(), "a span is outside the target");
        walk(row.unwrap_or_default(), source, stride, place, |place, _| place);
    }
}

pub(super) fn repeated(row: &mut [u8], source: &Source<'_>, stride: &Stride, start: [u32; 2]) {
    walk(row, source, stride, start, |place, side| place.min(place.wrapping_sub(side)));
}

#[inline(always)]
fn walk(
    row: &mut [u8],
    source: &Source<'_>,
    &Stride { step: [u_step, v_step], shift: [u_shift, v_shift] }: &Stride,
    [mut u, mut v]: [u32; 2],
    wrap: impl Fn(u32, u32) -> u32,
) {
    let Source { texels, key, trn, blend } = *source;
    let (width, height) = (u32::from(texels.width), u32::from(texels.height));
    for pixel in row {
        let (x, y) = (u >> u_shift, v >> v_shift);
        debug_assert!(x < width && y < height, "a span is outside the source");
        if let Some(&texel) = texels.bytes.get(y as usize * texels.pitch + x as usize)
            && Some(texel) != key
        {
            let texel = trn.map_or(texel, |trn| trn[usize::from(texel)]);
            *pixel = blend.map_or(texel, |mix| mix[usize::from(*pixel) << 8 | usize::from(texel)]);
        }
        u = wrap(u.wrapping_add(u_step), width << u_shift);
        v = wrap(v.wrapping_add(v_step), height << v_shift);
    }
}
