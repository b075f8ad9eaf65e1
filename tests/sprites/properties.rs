//! The tuned loops against the per-pixel model, over random sprites, clips, pitches and alignments.

use fastrand::Rng;
use pocketblit::{
    Bands, BlendTable, Canvas, Clx, ClxBuf, Flip, Ink, Outline, Point, Rect, Size, Sprite, Surface,
    Trn,
};

use crate::common::{Pixels, blank, clx_list};
use crate::model::{inside, is_outline, pixel, random_frame, random_pixels, relative};

const GUARD: usize = 80;

/// A random surface with guard bytes round it and between its rows, and a random clip on it.
struct Stage {
    bytes: Vec<u8>,
    start: usize,
    size: Size,
    pitch: usize,
    clip: Rect,
    /// Whether coordinates count from the clip's corner.
    as_region: bool,
}

impl Stage {
    fn new(rng: &mut Rng, near: Size) -> Self {
        let size = Size::new(rng.u16(..near.width + 30), rng.u16(..near.height + 12));
        let pitch = match rng.u8(..3) {
            0 => usize::from(size.width),
            1 => usize::from(size.width).next_multiple_of(4),
            _ => usize::from(size.width) + rng.usize(..9),
        };
        let start = GUARD + rng.usize(..4);
        let mut bytes = vec![0; start + pitch * usize::from(size.height) + GUARD];
        rng.fill(&mut bytes);
        let clip = match rng.bool() {
            true => size.into(),
            false => Rect::new(
                rng.i32(-4..12),
                rng.i32(-4..6),
                rng.u16(..size.width + 5),
                rng.u16(..size.height + 5),
            ),
        };
        Self { bytes, start, size, pitch, clip, as_region: rng.bool() }
    }

    /// Somewhere for a thing of this size: mostly touching the surface, sometimes absurdly far.
    fn place(&self, rng: &mut Rng, size: Size) -> Point {
        let mut along = |length: u16, limit: u16| match rng.u8(..40) {
            0 => i32::MIN + rng.i32(0..70),
            1 => i32::MAX - rng.i32(0..70),
            2..20 => rng.i32(0..=limit.saturating_sub(length).into()),
            _ => rng.i32(-i32::from(length) - 2..i32::from(limit) + 3),
        };
        Point::new(along(size.width, self.size.width), along(size.height, self.size.height))
    }

    /// Checks that `draw` does to every byte what `model(x, y, pixel)` says, and no more.
    fn check(
        mut self,
        case: u64,
        draw: impl FnOnce(&mut Canvas<'_>),
        model: impl Fn(i64, i64, u8) -> u8,
    ) {
        let origin = if self.as_region { self.clip.at } else { Point::ZERO };
        let mut expected = self.bytes.clone();
        for y in 0..self.size.height.into() {
            for x in (0..self.size.width.into()).filter(|&x| inside(self.clip, x, y)) {
                let byte = &mut expected[self.start + y as usize * self.pitch + x as usize];
                let (x, y) = relative(x, y, origin);
                *byte = model(x, y, *byte);
            }
        }
        let mut surface =
            Surface::wrap(&mut self.bytes[self.start..], self.size, self.pitch).unwrap();
        let mut canvas = surface.canvas();
        draw(&mut if self.as_region { canvas.region(self.clip) } else { canvas.clip(self.clip) });
        assert!(self.bytes == expected, "case {case}");
    }
}

/// Calls `test` with random sprites, each in place and in its fast form.
fn for_sprites(cases: u64, test: impl Fn(u64, &mut Rng, &Pixels, Sprite<'_>)) {
    for case in 0..cases {
        let rng = &mut Rng::with_seed(case);
        let pixels = random_pixels(rng);
        let shift = rng.usize(..4);
        let bytes = [vec![0; shift], clx_list(&[random_frame(&pixels, rng)])].concat();
        let fast = ClxBuf::new(&bytes[shift..]).unwrap();
        for sprite in [Clx::new(&bytes[shift..]).unwrap().sprite(0), fast.sprite(0)].repeat(2) {
            test(case, rng, &pixels, sprite);
        }
    }
}

#[test]
fn every_ink_and_flip_matches_the_model() {
    static MIXES: [u8; 65536] = {
        let (mut table, mut i) = ([0; 65536], 0);
        while i < 65536 {
            table[i] = (i * 31 / 7 + i / 256) as u8;
            i += 1;
        }
        table
    };
    let (blend, trn) = (BlendTable::from_static(&MIXES), Trn::from_fn(|i| i.wrapping_mul(77) ^ 5));
    for_sprites(1500, |case, rng, pixels, sprite| {
        let (size, remapped, blended) = (sprite.size(), rng.u8(..3) == 0, rng.u8(..3) == 0);
        let ink = if remapped { Ink::remap(&trn) } else { Ink::PLAIN };
        let ink = if blended { ink.and_blend(&blend) } else { ink };
        let flip = [Flip::Horizontal, Flip::Vertical, Flip::Both].get(rng.usize(..10)).copied();
        let stage = Stage::new(rng, size);
        let at = stage.place(rng, size);
        let draw = |canvas: &mut Canvas<'_>| match flip {
            Some(flip) => canvas.draw_flipped(sprite, at, ink, flip),
            None => canvas.draw(sprite, at, ink),
        };
        stage.check(case, draw, |x, y, under| {
            let (mut x, mut y) = relative(x, y, at);
            if matches!(flip, Some(Flip::Horizontal | Flip::Both)) {
                x = i64::from(size.width) - 1 - x;
            }
            if matches!(flip, Some(Flip::Vertical | Flip::Both)) {
                y = i64::from(size.height) - 1 - y;
            }
            let Some(color) = pixel(pixels, x, y) else { return under };
            let color = if remapped { trn[color] } else { color };
            if blended { blend.mix(color, under) } else { color }
        });
    });
}

#[test]
fn parts_match_the_model() {
    for_sprites(150, |case, rng, pixels, sprite| {
        let part = Rect::new(rng.i32(-3..30), rng.i32(-3..20), rng.u16(..60), rng.u16(..30));
        let stage = Stage::new(rng, part.size);
        let at = stage.place(rng, part.size);
        stage.check(
            case,
            |canvas| canvas.draw_part(sprite, part, at, Ink::PLAIN),
            |x, y, under| {
                let (x, y) = relative(x, y, at);
                let (x, y) = (x + i64::from(part.at.x), y + i64::from(part.at.y));
                pixel(pixels, x, y).filter(|_| inside(part, x, y)).unwrap_or(under)
            },
        );
    });
}

#[test]
fn outlines_match_the_model() {
    for_sprites(600, |case, rng, pixels, sprite| {
        let skip_zero = rng.bool();
        let outline = if skip_zero { Outline::new(9).skip_zero() } else { Outline::new(9) };
        let stage = Stage::new(rng, sprite.size());
        let at = stage.place(rng, sprite.size());
        stage.check(
            case,
            |canvas| canvas.outline(sprite, at, outline),
            |x, y, under| {
                let (x, y) = relative(x, y, at);
                if is_outline(pixels, x, y, skip_zero) { 9 } else { under }
            },
        );
    });
}

#[test]
fn fills_and_copies_match_the_model() {
    for case in 0..800 {
        let rng = &mut Rng::with_seed(case);
        let size = Size::new(rng.u16(..if case % 8 == 0 { 1200 } else { 140 }), rng.u16(..36));
        let stage = Stage::new(rng, size);
        let area = Rect { at: stage.place(rng, size), size };
        stage.check(
            case,
            |canvas| canvas.fill(area, 7),
            |x, y, under| if inside(area, x, y) { 7 } else { under },
        );
        Stage::new(rng, size).check(case, |canvas| canvas.clear(8), |_, _, _| 8);

        let (from, stage) = (Stage::new(rng, size), Stage::new(rng, size));
        let source = Surface::wrap(&from.bytes[from.start..], from.size, from.pitch).unwrap();
        let at = stage.place(rng, from.size);
        stage.check(
            case,
            |canvas| canvas.copy(source, at),
            |x, y, under| {
                let (x, y) = relative(x, y, at);
                let index = || from.start + y as usize * from.pitch + x as usize;
                if inside(from.size.into(), x, y) { from.bytes[index()] } else { under }
            },
        );
    }
}

#[test]
fn hit_tests_and_bounds_match_the_model() {
    for_sprites(150, |case, rng, pixels, sprite| {
        for _ in 0..40 {
            let size = sprite.size();
            let point = Point::new(
                rng.i32(-2..i32::from(size.width) + 2),
                rng.i32(-2..i32::from(size.height) + 2),
            );
            let expected = pixel(pixels, point.x.into(), point.y.into());
            assert_eq!(
                (sprite.get(point), sprite.hits(point)),
                (expected, expected.is_some()),
                "case {case}"
            );
        }
        let solid = || {
            (0..).zip(pixels).flat_map(|(y, row)| {
                (0..).zip(row).filter_map(move |(x, pixel)| pixel.map(|_| (x, y)))
            })
        };
        let (xs, ys) = (|| solid().map(|point| point.0), || solid().map(|point| point.1));
        let expected = xs().min().zip(ys().min()).map(|(x, y): (i32, i32)| {
            Rect::new(
                x,
                y,
                (xs().max().unwrap() - x + 1) as u16,
                (ys().max().unwrap() - y + 1) as u16,
            )
        });
        assert_eq!(sprite.solid_bounds(), expected, "case {case}");
    });
}

#[test]
fn the_fast_form_is_clx_and_within_its_limit() {
    for case in 0..600 {
        let rng = &mut Rng::with_seed(case);
        let frames: Vec<_> =
            (0..rng.u8(..3)).map(|_| random_frame(&random_pixels(rng), rng)).collect();
        let file = clx_list(&frames);
        let fast = ClxBuf::new(&file).unwrap();
        let halves = if file.len() < 512 * frames.len() { 4 } else { 3 };
        assert!(2 * fast.as_bytes().len() <= halves * file.len(), "case {case}");
        let (before, after) = (Clx::new(&file).unwrap(), Clx::new(fast.as_bytes()).unwrap());
        for frame in 0..3 {
            assert!(before.sprite(frame).pixels().eq(after.sprite(frame).pixels()), "case {case}");
        }
    }
}

#[test]
fn recolouring_a_file_maps_its_pixels_and_nothing_else() {
    for case in 0..200 {
        let rng = &mut Rng::with_seed(case);
        let frames: Vec<_> = (0..3).map(|_| random_frame(&random_pixels(rng), rng)).collect();
        let (file, trn) =
            (clx_list(&frames), Trn::from_bytes(&std::array::from_fn(|_| rng.u8(..))));
        let art = if rng.bool() { ClxBuf::new(&file) } else { ClxBuf::untouched(file) }.unwrap();
        let recolored = ClxBuf::recolored(art.view(), &trn);
        let checked = Clx::new(recolored.as_bytes()).unwrap();
        for frame in 0..3 {
            let pixels = art.sprite(frame).pixels();
            let mapped = pixels.map(|(at, color)| (at, trn.as_bytes()[usize::from(color)]));
            assert!(checked.sprite(frame).pixels().eq(mapped), "case {case}");
        }
    }
}

/// A mapped file may end at the last byte of a page.
#[test]
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn nothing_reads_past_the_end_of_the_file() {
    /// Any page size divides this.
    const BLOCK: usize = 1 << 16;
    unsafe extern "C" {
        fn mprotect(address: *mut u8, length: usize, protection: i32) -> i32;
    }
    let memory = vec![0u8; 3 * BLOCK].leak();
    let (readable, forbidden) = memory.split_at_mut(BLOCK + memory.as_ptr().align_offset(BLOCK));
    // SAFETY: the block is ours, and is never used or freed.
    assert_eq!(unsafe { mprotect(forbidden.as_mut_ptr(), BLOCK, 0) }, 0);
    let (same, mut bands) = (Trn::default(), Bands::new(Size::new(160, 40)));
    for case in 0..2000 {
        let rng = &mut Rng::with_seed(case);
        let pixels = random_pixels(rng);
        let file = clx_list(&[random_frame(&pixels, rng)]);
        let file = if rng.bool() { ClxBuf::new(&file).unwrap().as_bytes().to_vec() } else { file };
        // The loops load 3 bytes ahead, and prefetch up to 128. What they find there must not matter.
        let spare = rng.choice([0, 1, 2, 3, 4, 32, 33, 63, 64, 65, 128, 129]).unwrap();
        let end = readable.len() - spare;
        readable[end..].fill_with(|| rng.choice([0, 0, 1, 0x7F, 0x80, 0xBE, 0xBF, 0xFF]).unwrap());
        let place = &mut readable[end - file.len()..end];
        place.copy_from_slice(&file);
        let sprite = Clx::new(place).unwrap().sprite(0);
        let (at, ink) = (
            Point::new(rng.i32(-1..2), 0),
            if rng.bool() { Ink::PLAIN } else { Ink::remap(&same) },
        );
        Stage { as_region: false, ..Stage::new(rng, sprite.size()) }.check(
            case,
            |canvas| canvas.draw(sprite, at, ink),
            |x, y, under| pixel(&pixels, x - i64::from(at.x), y).unwrap_or(under),
        );
        let (mut list, mut expected, mut shown) = (bands.list(), blank(160, 40), Vec::new());
        let flip = rng.choice([Flip::None, Flip::Horizontal]).unwrap();
        list.clear(b'.');
        list.outline(sprite, Point::new(1, 1), 1);
        list.draw(sprite, Point::new(1, 1), ink);
        list.draw_flipped(sprite, at, ink, flip);
        let mut canvas = expected.canvas();
        canvas.outline(sprite, Point::new(1, 1), 1);
        canvas.draw(sprite, Point::new(1, 1), ink);
        canvas.draw_flipped(sprite, at, ink, flip);
        list.finish(|band| shown.extend(band.rows().flatten().copied()));
        assert!(expected.rows().flatten().eq(&shown), "case {case}");
    }
}
