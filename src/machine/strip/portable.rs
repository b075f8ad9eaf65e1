//! The twins of the assembly.
#![cfg_attr(target_arch = "mips", allow(dead_code, reason = "only tests compare with these"))]

use super::{
    BLOCK, Changes, Helper, Lane, Layer, ONES, ROOM, Row, SIDE, STARTED, Strip, Way, Workspace,
    blend_place, byte_of,
};

/// Draws `row` on `lane`.
pub(crate) fn draw_row(
    work: &mut Workspace,
    row: &Row<'_>,
    lane: &mut Lane<'_>,
    helper: &mut impl Helper,
) {
    let Some(blank) = row.pool.first_chunk().filter(|_| row.is_whole()) else { return };
    for (number, layers) in (0..).zip(row.slots) {
        let (column, left) =
            (row.column + number as usize, row.left.wrapping_add(row.step.wrapping_mul(number)));
        let layers = layers.get();
        let (x, has_floor) = (left.wrapping_shr(row.shift) as usize, layers & STARTED == 0);
        let count = row.list(column, layers, &mut work.layers);
        let is_lit = count > 0
            && (!row.rules.is_by_pixel
                || helper.light(
                    work.layers.get_mut(..count).unwrap_or_default(),
                    &mut work.fields,
                    column,
                ));
        let strip = if is_lit || count > 0 && !(has_floor && row.rules.blends_black_to_black) {
            if !has_floor && !copy_in(&mut work.stacked, lane, x) {
                helper.read(&mut work.stacked, lane, left);
            }
            stack_up(work, count, row);
            &work.stacked
        } else if has_floor && !row.rules.is_on_black {
            blank
        } else {
            continue;
        };
        if !copy_out(strip, lane, x) {
            helper.write(strip, lane, left);
        }
    }
}

/// Draws the first `count` layers on [`Workspace::stacked`], from the last to the first.
fn stack_up(work: &mut Workspace, count: usize, plan: &Row<'_>) {
    let Some(first) = plan.pool.first_chunk::<ROOM>() else { return };
    let strip = |place: u32| {
        plan.pool.get(place as usize..).and_then(<[u32]>::first_chunk).unwrap_or(first)
    };
    let Workspace { stacked, layers, fields, .. } = work;
    for layer in layers.get(..count).unwrap_or_default().iter().rev() {
        let (amount, fields) = (layer.light.amount, fields.as_flattened());
        let words = if layer.kind >= 4 { 15 } else { 63 };
        let each = |at: usize| fields[usize::from(amount % 32) * 16 + (at & words)];
        let (all, bits) = (u32::from(amount) * ONES, u32::from(plan.rules.ramp_bits));
        let look_up = |amounts, pixels| {
            each_byte(amounts, pixels, |row, color| {
                plan.lit[usize::from(row) << 8 | usize::from(color)]
            })
        };
        let mut draw =
            Draw { layer, pixels: strip(layer.pixels), mask: strip(layer.mask), stacked, plan };
        match layer.light.way {
            Way::Copy => draw.with(|_, pixels| pixels),
            Way::Move => draw.with(|_, pixels| moved(pixels, all, bits, ONES)),
            Way::MoveButZero => draw.with(|_, pixels| moved(pixels, all, bits, not_zero(pixels))),
            Way::LookUp => draw.with(|_, pixels| look_up(all, pixels)),
            Way::MoveEach => draw.with(|at, pixels| moved(pixels, each(at), bits, ONES)),
            Way::MoveEachButZero => draw.with(|at, it| moved(it, each(at), bits, not_zero(it))),
            Way::LookUpEach => draw.with(|at, pixels| look_up(each(at), pixels)),
            _ => draw.floor(fields),
        }
    }
}

struct Draw<'a> {
    layer: &'a Layer,
    pixels: &'a [u32; ROOM],
    mask: &'a [u32; ROOM],
    stacked: &'a mut Strip,
    plan: &'a Row<'a>,
}

impl Draw<'_> {
    fn floor(&mut self, field: &[u32]) {
        let Layer { blocks, ragged, light, .. } = *self.layer;
        let (first, second) =
            (self.pixels.as_chunks::<BLOCK>().0, self.mask.as_chunks::<BLOCK>().0);
        let seam = &self.plan.halves.seams[usize::from(blocks % 2)];
        let (shared, second_only) =
            (usize::from(seam.counts[0]), usize::from(seam.counts[0] + seam.counts[1]));
        let (by_first, by_second) =
            (u32::from(light.amount) * ONES, u32::from(ragged as u8) * ONES);
        let is_by_pixel = matches!(light.way, Way::FloorEach | Way::FloorEachButZero);
        let keeps_zero = matches!(light.way, Way::FloorButZero | Way::FloorEachButZero);
        for block in 0..second_only + usize::from(seam.counts[2]) {
            let (early, late) = (block % 16, block.wrapping_sub(shared) % 16);
            let (first, second, mask) = match block {
                _ if block < shared => (first[early], [0; 4], [!0; 4]),
                _ if block < second_only => (first[early], second[late], seam.masks[late]),
                _ => ([0; 4], second[late], [0; 4]),
            };
            for row in 0..BLOCK {
                let (at, pixels) =
                    ((usize::from(seam.offsets[early]) / 4 + row) % 64, first[row] | second[row]);
                let by = if is_by_pixel {
                    field[at]
                } else {
                    by_second ^ (by_first ^ by_second) & mask[row]
                };
                let may_stay = if keeps_zero { not_zero(pixels) } else { ONES };
                self.stacked[at] =
                    moved(pixels, by, u32::from(self.plan.rules.ramp_bits), may_stay);
            }
        }
    }

    /// `lit` takes a word's number and its pixels.
    #[inline(always)]
    fn with(&mut self, lit: impl Fn(usize, u32) -> u32) {
        let Layer { mut blocks, ragged, kind, .. } = *self.layer;
        while blocks != 0 {
            let block = blocks.leading_zeros() as usize % 16;
            blocks ^= 0x8000 >> block;
            let gaps = u32::from(bytemuck::cast_ref::<_, [u16; 2 * ROOM]>(self.mask)[block]);
            let gaps = if ragged & 0x8000 >> block == 0 { 0 } else { gaps | gaps << 12 };
            for row in 0..BLOCK {
                let at = BLOCK * block + row;
                let (under, mut over) = (self.stacked[at], lit(at, self.pixels[at]));
                if kind % 2 == 1 {
                    over = blended(under, over, self.plan);
                }
                let mask = (!(gaps >> row) & ONES) * 255;
                self.stacked[at] = under ^ (under ^ over) & mask;
            }
        }
    }
}

fn blended(under: u32, over: u32, plan: &Row<'_>) -> u32 {
    each_byte(under, over, |under, over| plan.blend[blend_place(under, over)])
}

#[inline(always)]
fn each_byte(first: u32, second: u32, new: impl Fn(u8, u8) -> u8) -> u32 {
    let at = |shift: u32| u32::from(new((first >> shift) as u8, (second >> shift) as u8)) << shift;
    at(0) | at(8) | at(16) | at(24)
}

/// An index has left its ramp if the lowest bit of the ramp's number has changed. Only those that
/// have their lowest bit set in `may_stay` are kept.
#[inline(always)]
fn moved(pixels: u32, by: u32, ramp_bits: u32, may_stay: u32) -> u32 {
    let moved = pixels.wrapping_add(by);
    moved & (!(moved ^ pixels).wrapping_shr(ramp_bits) & may_stay & ONES).wrapping_mul(255)
}

#[inline(always)]
fn not_zero(pixels: u32) -> u32 {
    pixels.wrapping_add(127 * ONES) >> 7
}

/// Copies the lane's rows of `strip` to its column `x`, if they fit there.
fn copy_out(strip: &Strip, lane: &mut Lane<'_>, x: usize) -> bool {
    each_word(lane, x, |at, pixels| *pixels = strip[at].to_ne_bytes())
}

/// The reverse of [`copy_out`].
fn copy_in(strip: &mut Strip, lane: &mut Lane<'_>, x: usize) -> bool {
    each_word(lane, x, |at, pixels| strip[at] = u32::from_ne_bytes(*pixels))
}

/// `visit` takes a word's number in a strip, and its pixels.
#[inline(always)]
fn each_word(
    lane: &mut Lane<'_>,
    mut x: usize,
    mut visit: impl FnMut(usize, &mut [u8; 4]),
) -> bool {
    if x >= lane.places {
        return false;
    }
    for y in lane.rows.clone() {
        let pixels = lane.bytes.get_mut(x..).and_then(<[u8]>::first_chunk_mut::<SIDE>);
        let Some(pixels) = pixels else { break };
        for (block, word) in pixels.as_chunks_mut().0.iter_mut().enumerate() {
            visit((y / BLOCK * 16 + BLOCK * block + y % BLOCK) % 64, word);
        }
        x += lane.pitch;
    }
    true
}

/// Copies `WIDTH` columns of all a strip's rows to the lane's column `x`, if they fit there.
pub(crate) fn copy_down<const WIDTH: usize>(
    strip: &Strip,
    column: usize,
    lane: &mut Lane<'_>,
    x: usize,
) -> bool {
    let fits = lane.has_column::<WIDTH>(column, x);
    let bytes: &[u8; 256] = bytemuck::cast_ref(strip);
    for (y, at) in (0..if fits { SIDE } else { 0 }).flat_map(|y| (0..WIDTH).map(move |at| (y, at)))
    {
        if let Some(pixel) = lane.bytes.get_mut(y * lane.pitch + x + at) {
            *pixel = bytes[byte_of(column + at, y)];
        }
    }
    fits
}

/// Makes the field that has `changes`, and leaves none in their place.
pub(crate) fn add_up(changes: &mut Changes, field: &mut Strip) {
    let mut start = 0_u8;
    let [across @ .., down] = &mut changes.0;
    for (y, row) in across.iter_mut().enumerate() {
        start = start.wrapping_add(down[y / 4 % 4].to_ne_bytes()[y % 4]);
        let mut before = u32::from(start);
        for (block, word) in row.iter_mut().take(4).enumerate() {
            let word = u32::from_le(core::mem::replace(word, Changes::ACROSS));
            // This product adds each byte to those after it.
            let sums = word.wrapping_sub(Changes::ACROSS).wrapping_add(before).wrapping_mul(ONES);
            field[(y / BLOCK * 16 + BLOCK * block + y % BLOCK) % 64] = sums.to_le();
            before = sums >> 24;
        }
    }
    down[..4].fill(0);
}
