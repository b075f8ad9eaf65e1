//! Floors that have the same diamond, as nearly all do, get a second, faster form: the two
//! halves that share a slot are lit in one pass, with no mask and no pixel drawn twice.

use alloc::vec::Vec;

use super::pool::LINE;
use super::strips::Strips;
use crate::machine::strip::{Entry, Floor, Halves, Look, Seam, Strip};

/// `diamond` has the masks of the quarters, by side and then by level.
pub(super) fn halves_of(diamond: &[Strip; 4]) -> Halves {
    let seams = [0, 1].map(|side| Seam::new(&diamond[2 * side], &diamond[3 - 2 * side]));
    let blocks = (0..4).map(|it| seams[it / 2].blocks(it % 2).count()).max().unwrap_or(0);
    Halves { seams, start: 0, words: (4 * blocks).next_multiple_of(LINE) as u32 }
}

impl Strips {
    pub fn pack_floors(&mut self) {
        // Art cuts its diamonds in several ways, so the commonest floor that leaves no gap decides.
        let mut shapes: Vec<_> =
            self.floors.iter().filter(|it| it.levels == 2).map(|&it| self.masks_of(it)).collect();
        shapes.sort_unstable();
        let groups = shapes.chunk_by(|a, b| a == b).filter(|group| self.leaves_no_gap(&group[0]));
        let Some(shape) = groups.max_by_key(|group| group.len()).map(|group| &group[0]) else {
            return;
        };
        for number in 0..self.floors.len() {
            let floor = self.floors[number];
            self.floors[number].is_diamond = floor.levels == 2 && self.masks_of(floor) == *shape;
        }
        for plane in 0..self.planes.len() {
            // Where the halves overlap, that of level 1 is drawn later.
            let diamond = core::array::from_fn(|quarter| {
                let [own, other] =
                    [quarter, 3 - quarter].map(|it| self.masks.get(shape[4 * plane + it]));
                core::array::from_fn(|at| own[at] & if quarter % 2 == 0 { !other[at] } else { !0 })
            });
            self.planes[plane].halves = halves_of(&diamond);
            let halves = &self.planes[plane].halves;
            let mut packed = Vec::with_capacity(4 * self.floors.len() * halves.words as usize);
            for (&floor, quarter) in self.floors.iter().flat_map(|it| (0..4).map(move |n| (it, n)))
            {
                let (level, side) = (quarter / 2, quarter % 2);
                let end = packed.len() + halves.words as usize;
                if floor.is_diamond {
                    let pixels = self.planes[plane]
                        .pool
                        .get(self.entry_of(plane, floor, level, side).pixels);
                    let mask = &diamond[2 * side + level];
                    for block in halves.seams[side ^ level].blocks(level) {
                        packed.extend((4 * block..4 * block + 4).map(|at| pixels[at] & mask[at]));
                    }
                }
                packed.resize(end, 0);
            }
            let plane = &mut self.planes[plane];
            plane.pool.reserve(packed.len());
            plane.halves.start = plane.pool.add_words(&packed);
        }
    }

    /// The places of the masks of a floor's quarters: by plane, then by side, and then by level.
    fn masks_of(&self, floor: Floor) -> Vec<u32> {
        (0..4 * self.planes.len())
            .map(|it| self.entry_of(it / 4, floor, it % 2, it / 2 % 2).mask)
            .collect()
    }

    fn leaves_no_gap(&self, masks: &[u32]) -> bool {
        masks.as_chunks::<4>().0.iter().zip(&self.diamonds).all(|(masks, diamond)| {
            (0..2 * 64).all(|it| {
                let (quarter, at) = (2 * (it / 64), it % 64);
                let covered =
                    self.masks.get(masks[quarter])[at] | self.masks.get(masks[3 - quarter])[at];
                covered == diamond[quarter][at] | diamond[3 - quarter][at]
            })
        })
    }

    /// What holds for all of a floor's colours, if it has the faster form.
    pub fn look_of_floor(&self, number: u16) -> Option<Look> {
        let floor = *self.floors.get(usize::from(number)).filter(|floor| floor.is_diamond)?;
        let quarters = (0..4 * self.planes.len()).map(|it| (it / 4, it / 2 % 2, it % 2));
        let looks =
            quarters.map(|(plane, level, side)| self.entry_of(plane, floor, level, side).look);
        Some(looks.fold(Look::ANY, Look::and))
    }

    fn entry_of(&self, plane: usize, floor: Floor, level: usize, side: usize) -> Entry {
        let course = usize::from(floor.course) + level;
        let course = self.planes.get(plane).and_then(|plane| plane.courses.get(course));
        course.map(|course| course.0[side % 2]).unwrap_or_default()
    }
}
