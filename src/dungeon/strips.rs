//! Cuts slabs into strips, and keeps them.

use alloc::vec::Vec;

use super::floors::halves_of;
use super::pool::Pool;
use super::shading::Shading;
use super::shape::{Plane, Shape};
use crate::machine::strip::{
    Blocks, Course, Entry, Floor, Halves, Look, Strip, byte_of, packed_mask,
};

/// A course's number, and a side.
pub(super) type Slab = (usize, usize);

#[derive(Debug)]
pub(super) struct Mask {
    /// 255 for each solid pixel, and 0 for the others.
    pub words: Strip,
    /// As in an [`Entry`].
    pub blocks: Blocks,
    pub ragged: Blocks,
}

impl Mask {
    fn new(words: Strip) -> Self {
        let (mut blocks, mut ragged) = (0, 0);
        for &[a, b, c, d] in words.as_chunks().0 {
            blocks = blocks << 1 | Blocks::from(a | b | c | d != 0);
            ragged = ragged << 1 | Blocks::from(a & b & c & d != !0);
        }
        Self { words, blocks, ragged }
    }
}

#[derive(Debug)]
#[repr(C)] // What each band reads is together.
pub(super) struct PlaneStrips {
    pub halves: Halves,
    pub part: Plane,
    pub courses: Vec<Course>,
    /// A frame of even columns reads half of the planes, so apart they take fewer pages.
    pub pool: Pool,
    /// For each side, the pixels of level 1 that are not above the cell's back edge.
    pub up_to_back_edge: [Mask; 2],
}

#[derive(Debug)]
pub(super) struct Strips {
    pub shape: Shape,
    /// The same courses, in each plane.
    pub planes: Vec<PlaneStrips>,
    /// The first stands for none.
    pub floors: Vec<Floor>,
    /// Unpacked, until the strips are settled.
    pub masks: Pool,
    /// Each mask's hash and place, in order. Most strips have one of a few masks.
    known_masks: Vec<(u32, u32)>,
    /// For each plane, the masks that [`Entry::hides`] is about.
    pub diamonds: Vec<[Strip; 4]>,
}

impl Strips {
    pub fn new(shape: Shape) -> Self {
        let quarter = |plane, quarter: usize| {
            mask_of(shape, plane, &|x, y| shape.is_in_diamond(quarter % 2, quarter / 2, x, y))
        };
        let diamonds: Vec<[Strip; 4]> =
            shape.planes().map(|it| core::array::from_fn(|n| quarter(it, n))).collect();
        let is_low = |side, x, y| y >= shape.back_edge(side, x);
        let plane = |(part, diamond)| PlaneStrips {
            part,
            courses: Vec::new(),
            pool: Pool::new(),
            halves: halves_of(diamond),
            up_to_back_edge: [0, 1]
                .map(|side| Mask::new(mask_of(shape, part, &|x, y| is_low(side, x, y)))),
        };
        Self {
            shape,
            planes: shape.planes().zip(&diamonds).map(plane).collect(),
            floors: alloc::vec![Floor::default()],
            masks: Pool::new(),
            known_masks: Vec::new(),
            diamonds,
        }
    }

    pub fn courses(&self) -> usize {
        self.planes.first().map_or(0, |plane| plane.courses.len())
    }

    /// Adds blank courses, and gives the first one's number.
    pub fn add_courses(&mut self, count: usize) -> usize {
        let first = self.courses();
        self.planes.iter_mut().for_each(|it| it.courses.resize(first + count, Course::default()));
        first
    }

    /// Fills a slab with `pixel` of each column and row.
    pub fn cut(&mut self, (course, side): Slab, pixel: &dyn Fn(usize, usize) -> Option<u8>) {
        for plane in self.shape.planes() {
            let (mut pixels, mut mask, mut filler): (Strip, Strip, _) = ([0; 64], [0; 64], 0);
            let (colors, solid) = (bytes_of(&mut pixels), bytes_of(&mut mask));
            each_pixel(self.shape, plane, |byte, x, y| {
                if let Some(color) = pixel(x, y) {
                    (colors[byte], solid[byte], filler) = (color, 255, color);
                }
            });
            // Whole words are lit, so a colour that the strip lacks could spoil its neighbours.
            for (pixels, mask) in pixels.iter_mut().zip(mask) {
                *pixels |= u32::from_ne_bytes([filler; 4]) & !mask;
            }
            let mut entry = self.entry(plane, &mask);
            if entry.blocks != 0 {
                entry.pixels = self.planes[plane.number].pool.add(&pixels, entry.blocks);
            }
            self.planes[plane.number].courses[course].0[side] = entry;
        }
    }

    /// Makes `slab` the same as `other`.
    pub fn repeat(&mut self, slab: Slab, other: Slab) {
        for PlaneStrips { courses, .. } in &mut self.planes {
            courses[slab.0].0[slab.1] = courses[other.0].0[other.1];
        }
    }

    /// Makes `slab` those pixels of `other` that `keeps` picks.
    pub fn repeat_part(&mut self, slab: Slab, other: Slab, keeps: &dyn Fn(usize, usize) -> bool) {
        for plane in self.shape.planes() {
            let all = self.planes[plane.number].courses[other.0].0[other.1];
            let (mut mask, solid) = (mask_of(self.shape, plane, keeps), self.masks.get(all.mask));
            for (at, word) in mask.iter_mut().enumerate() {
                *word &= if all.blocks & 0x8000 >> (at / 4) == 0 { 0 } else { solid[at] };
            }
            let entry = Entry { pixels: all.pixels, ..self.entry(plane, &mask) };
            self.planes[plane.number].courses[slab.0].0[slab.1] = entry;
        }
    }

    pub fn is_blank(&self, (course, side): Slab) -> bool {
        self.planes.iter().all(|plane| plane.courses[course].0[side].blocks == 0)
    }

    fn entry(&mut self, plane: Plane, mask: &Strip) -> Entry {
        let Mask { blocks, ragged, .. } = Mask::new(*mask);
        let mut entry = Entry { blocks, ragged, ..Entry::default() };
        if entry.blocks != 0 {
            for (bit, diamond) in self.diamonds[plane.number].iter().enumerate() {
                let is_hidden =
                    diamond.iter().zip(mask).all(|(diamond, mask)| diamond & !mask == 0);
                entry.hides |= u8::from(is_hidden) << bit;
            }
            entry.mask = self.place_of_mask(mask);
        }
        entry
    }

    fn place_of_mask(&mut self, mask: &Strip) -> u32 {
        let hash = mask
            .iter()
            .fold(0, |hash: u32, word| (hash.rotate_left(5) ^ word).wrapping_mul(0x9e37_79b9));
        let at = self.known_masks.partition_point(|known| known.0 < hash);
        let mut alike = self.known_masks[at..].iter().take_while(|known| known.0 == hash);
        if let Some(&(_, place)) = alike.find(|known| self.masks.get(known.1) == mask) {
            return place;
        }
        let place = self.masks.add(mask, !0);
        self.known_masks.insert(at, (hash, place));
        place
    }

    /// Frees what only cutting needs. No strip may be added afterwards.
    pub fn settle(&mut self) {
        self.pack_floors();
        (self.known_masks, self.diamonds) = Default::default();
        let masks = core::mem::replace(&mut self.masks, Pool::new());
        let masks: Vec<u32> = masks.words().as_chunks().0.iter().flat_map(packed_mask).collect();
        for PlaneStrips { courses, pool, .. } in &mut self.planes {
            pool.reserve(masks.len());
            let masks = pool.add_words(&masks);
            pool.settle();
            courses.shrink_to_fit();
            courses
                .iter_mut()
                .flat_map(|course| &mut course.0)
                .for_each(|it| it.mask = masks + it.mask / 8);
        }
    }

    /// Works out how each strip can be lit.
    pub fn study(&mut self, shading: &Shading) {
        for PlaneStrips { courses, pool, .. } in &mut self.planes {
            for entry in courses.iter_mut().flat_map(|course| &mut course.0) {
                let blocks = bytemuck::cast_slice(pool.get(entry.pixels)).as_chunks::<16>().0;
                let used =
                    blocks.iter().enumerate().filter(|(at, _)| entry.blocks & 0x8000 >> at != 0);
                entry.look =
                    used.fold(Look::ANY, |look, (_, block)| look.and(shading.look_of(block)));
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.planes.iter().map(|it| size_of_val(it.pool.words()) + size_of_val(&*it.courses)).sum()
    }
}

fn bytes_of(strip: &mut Strip) -> &mut [u8] {
    bytemuck::cast_slice_mut(strip)
}

/// Calls `visit` with each pixel's byte in the strip, and its column and row in the slab.
fn each_pixel(shape: Shape, plane: Plane, mut visit: impl FnMut(usize, usize, usize)) {
    for y in 0..plane.height {
        for x in 0..plane.width {
            visit(byte_of(x, y), plane.left + (x << shape.shift), plane.top + y);
        }
    }
}

fn mask_of(shape: Shape, plane: Plane, is_solid: &dyn Fn(usize, usize) -> bool) -> Strip {
    let mut mask = [0; 64];
    let bytes = bytes_of(&mut mask);
    each_pixel(shape, plane, |byte, x, y| bytes[byte] = if is_solid(x, y) { 255 } else { 0 });
    mask
}
