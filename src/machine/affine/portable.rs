//! The loops in safe Rust.

use super::{Source, Span, Walk};

pub(super) fn spans(target: &mut [u8], source: &Source<'_>, walk: &Walk, spans: &[Span]) {
    for (y, &Span { left, right }) in spans.iter().enumerate().filter(|(_, it)| it.left < it.right)
    {
        let row = target.get_mut(y * walk.pitch + left as usize..y * walk.pitch + right as usize);
        debug_assert!(row.is_some(), "a span is outside the target");
        let start = [0, 1].map(|axis| {
            let moved = walk.across[axis].wrapping_mul(left as u32);
            walk.start[axis]
                .wrapping_add(walk.down[axis].wrapping_mul(y as u32))
                .wrapping_add(moved)
        });
        along(row.unwrap_or_default(), source, &Walk { start, ..*walk }, |place, _| place);
    }
}

pub(super) fn repeated(row: &mut [u8], source: &Source<'_>, walk: &Walk) {
    along(row, source, walk, |place, side| place.min(place.wrapping_sub(side)));
}

#[inline(always)]
fn along(row: &mut [u8], source: &Source<'_>, walk: &Walk, wrap: impl Fn(u32, u32) -> u32) {
    let Walk { start: [mut u, mut v], across: [u_step, v_step], shift: [u_shift, v_shift], .. } =
        *walk;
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
