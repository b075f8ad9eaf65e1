//! Draws slots. Each strip of a slot is stacked up in a buffer that never leaves the cache, and is
//! then written to the canvas once.
//!
//! The layers are first listed from the front, so that a block which is hidden is never fetched.

use super::light::{BackEdges, ByCell, ByPixel, Light, Lighting};
use super::pieces::{MOST_FLOOR_LEVELS, MOST_LEVELS, SPLIT_COURSES};
use super::place::{Place, Rows};
use super::plan::{Plan, Site};
use super::pool::BLANK;
use super::shape::Plane;
use super::strips::{Course, Entry};
use super::{Pieces, Shading};
use crate::Point;
use crate::draw::Stored;
use crate::machine::prefetch::prefetch;
use crate::machine::strip::{self, Blocks, Effect, Part, Strip, blocks_in};

/// All that the commands of a frame read.
pub(super) struct Composer {
    pub pieces: Pieces,
    pub shading: Shading,
    pub plan: Plan,
    /// The most that any floor has.
    pub floor_levels: usize,
    pub back_edges: BackEdges,
}

/// Some of a slot's layers. Those with the floor come first, and start from black.
#[derive(Clone, Copy)]
pub(super) struct Layers {
    pub has_floor: bool,
    /// As [`Plan::standing`].
    pub standing: u32,
}

/// The same layers of some slots in a row.
pub(super) struct Job {
    pub layers: Layers,
    pub row: u32,
    pub columns: [u32; 2],
    pub is_by_pixel: bool,
    /// Whether the canvas had only index 0 before the dungeon.
    pub is_on_black: bool,
}

/// One strip of one slot.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub row: usize,
    pub column: usize,
    pub plane: Plane,
}

/// A strip that shows.
struct Layer<'a> {
    part: Part<'a>,
    entry: &'a Entry,
    light: Light,
    is_black: bool,
    is_blended: bool,
}

/// The layers of a [`Patch`] that show, from the front.
struct Stack<'a> {
    /// A wall and an arch for each level, the two that a split adds, and the floors.
    layers: heapless::Vec<Layer<'a>, { 2 * MOST_LEVELS + 2 + MOST_FLOOR_LEVELS }>,
    /// The blocks that no layer so far hides.
    open: Blocks,
    /// Bit `level` is set once that level's half of the slot is hidden: see [`Entry::hides`].
    hidden_halves: u8,
    /// The layers up to the last that is not black, and what they leave open.
    lit: usize,
    open_behind_lit: Blocks,
}

#[repr(align(32))]
struct Buffers {
    stacked: Strip,
    /// A layer that has been lit, and is yet to be blended.
    lit: Strip,
}

impl Composer {
    #[inline(always)]
    pub fn slot_size(&self) -> Point {
        let shape = &self.pieces.strips.shape;
        Point::new(shape.width as i32, shape.height as i32)
    }

    #[inline(always)]
    pub fn slot_corner(&self, row: usize, column: usize) -> Point {
        let (corner, size) = (self.plan.corner, self.slot_size());
        Point::new(corner.x + column as i32 * size.x, corner.y + row as i32 * size.y)
    }

    #[inline(never)]
    pub fn run(&self, job: &Job, mut canvas: Stored<'_>) {
        let shape = &self.pieces.strips.shape;
        let corner = self.slot_corner(job.row as usize, job.columns[0] as usize);
        // A canvas of even columns shows one parity of strips that have every other column.
        let shown = (corner.x ^ canvas.first.x) as usize & shape.shift;
        let parities = if canvas.columns.is_even() { shown..shown + 1 } else { 0..shape.shift + 1 };
        for down in 0..shape.down {
            let Plane { top, height, .. } = shape.plane(0, 0, down);
            let Some(mut rows) = Rows::of(&mut canvas, corner.y + top as i32, height, shape.shift)
            else {
                continue;
            };
            for parity in parities.clone() {
                for across in 0..shape.across {
                    let plane = shape.plane(parity, across, down);
                    match job.is_by_pixel {
                        true => self.row::<ByPixel>(job, plane, corner.x, &mut rows),
                        false => self.row::<ByCell>(job, plane, corner.x, &mut rows),
                    }
                }
            }
        }
    }

    /// Draws one plane of the job's slots, the first of which starts at the caller's `left`.
    #[inline(never)]
    fn row<L: Lighting>(&self, job: &Job, plane: Plane, left: i32, rows: &mut Rows<'_>) {
        let Some(courses) = self.pieces.strips.planes.get(plane.number) else { return };
        let (row, columns) = (job.row as usize, job.columns[0] as usize..job.columns[1] as usize);
        let wanted = blocks_in(plane.width, rows.rows.clone());
        let (mut buffers, mut lighting) = (Buffers { stacked: [0; _], lit: [0; _] }, L::new());
        let mut stack = Stack {
            layers: heapless::Vec::new(),
            open: 0,
            hidden_halves: 0,
            lit: 0,
            open_behind_lit: 0,
        };
        let mut place = Place { left: left + plane.left as i32, width: plane.width };
        // A strip is written while the next one's first pixels are on their way.
        let mut unwritten = None;
        let drops_black = job.layers.has_floor && self.shading.blend[0] == 0;
        for (slot, column) in (self.plan.slot(row, columns.start)..).zip(columns) {
            let patch = Patch { row, column, plane };
            let standing = self.plan.standing(slot) & job.layers.standing;
            stack.layers.clear();
            (stack.open, stack.hidden_halves, stack.lit) = (wanted, 0, 0);
            self.list::<L>(&mut stack, courses, &patch, Layers { standing, ..job.layers });
            let (layers, open) = match drops_black {
                true => (stack.layers.get(..stack.lit).unwrap_or_default(), stack.open_behind_lit),
                false => (&stack.layers[..], stack.open),
            };
            if let Some(back) = layers.last() {
                prefetch(back.first_word());
            }
            if let Some(place) = unwritten.take() {
                rows.write(&buffers.stacked, place);
            }
            if !layers.is_empty() {
                match job.layers.has_floor {
                    true if open == 0 => {}
                    true => {
                        let part = Part { pixels: &BLANK, mask: &BLANK, blocks: open, ragged: 0 };
                        strip::draw(&part, Effect::Copy, &mut buffers.stacked, &BLANK[0]);
                    }
                    false => rows.read(&mut buffers.stacked, place),
                }
                lighting.start_patch();
                self.stack_up(layers, &patch, &mut lighting, &mut buffers);
                unwritten = Some(place);
            } else if job.layers.has_floor && !job.is_on_black {
                rows.write(&BLANK, place);
            }
            place.left += self.slot_size().x;
        }
        if let Some(place) = unwritten {
            rows.write(&buffers.stacked, place);
        }
    }

    #[inline(always)]
    fn list<'a, L: Lighting>(
        &'a self,
        stack: &mut Stack<'a>,
        courses: &'a [Course],
        patch: &Patch,
        Layers { has_floor, mut standing }: Layers,
    ) {
        let mut floor_level = if has_floor { self.floor_levels } else { 0 };
        // The second course of a wall that is split.
        let mut stays = None;
        while stack.open != 0 {
            let (level, course, is_blended, is_floor, site, side);
            if let Some(second) = stays.take() {
                (level, course, site, side) = second;
                (is_blended, is_floor) = (false, false);
            } else if standing != 0 {
                let bit = standing.ilog2() as usize;
                standing ^= 1 << bit;
                level = bit / 2;
                let number;
                (number, side) = self.plan.spanning(patch.row + level, patch.column);
                (site, is_floor) = (self.plan.site(number), false);
                is_blended = site.marks & Site::WALL_FADES << (bit & 1) != 0;
                let whole = usize::from(if bit & 1 == 0 { site.wall } else { site.arch }) + level;
                if bit & !2 == 0 && site.marks & Site::SPLITS != 0 {
                    stays = Some((level, whole.wrapping_sub(SPLIT_COURSES), site, side));
                    course = whole.wrapping_sub(SPLIT_COURSES / 2);
                } else {
                    course = whole;
                }
            } else if floor_level > 0 {
                floor_level -= 1;
                level = floor_level;
                let number;
                (number, side) = self.plan.spanning(patch.row + level, patch.column);
                site = self.plan.site(number);
                if level >= site.floor_levels() {
                    continue;
                }
                (course, is_blended, is_floor) = (usize::from(site.floor) + level, false, true);
            } else {
                return;
            }
            let Some(entry) = courses.get(course).map(|course| &course.0[side]) else { continue };
            let blocks = entry.blocks & stack.open;
            if blocks == 0 {
                continue;
            }
            let mut ragged = !entry.whole;
            if !is_blended {
                stack.open &= ragged;
                if level < 2 {
                    stack.hidden_halves |= (entry.hides >> (2 * level + side) & 1) << level;
                    // A layer in front will cover whatever this one puts outside its own half.
                    if stack.hidden_halves == 3 {
                        (stack.open, ragged) = (0, 0);
                    }
                }
            }
            let light = L::light(self, patch, site, if is_floor { 0 } else { level });
            let is_black = light.brightest >= entry.look.black_from;
            let strips = &self.pieces.strips;
            let pixels = if is_black { &BLANK } else { strips.pixels.get(entry.pixels) };
            let part = Part { pixels, mask: strips.masks.get(entry.mask), blocks, ragged };
            let is_listed = stack.layers.push(Layer { part, entry, light, is_black, is_blended });
            debug_assert!(is_listed.is_ok());
            if !is_black {
                (stack.lit, stack.open_behind_lit) = (stack.layers.len(), stack.open);
            }
        }
    }

    /// Draws `layers` from the back.
    #[inline(always)]
    fn stack_up<L: Lighting>(
        &self,
        mut layers: &[Layer<'_>],
        patch: &Patch,
        lighting: &mut L,
        Buffers { stacked, lit }: &mut Buffers,
    ) {
        while let [nearer @ .., layer] = layers {
            let next = nearer.last().map_or(&BLANK[0], Layer::first_word);
            let mut part = layer.part;
            if !layer.is_black {
                let effect = lighting.effect(self, patch, layer.light, layer.entry.look);
                let (ragged, target) =
                    if layer.is_blended { (0, &mut *lit) } else { (part.ragged, &mut *stacked) };
                strip::draw(&Part { ragged, ..part }, effect, target, next);
                part.pixels = lit;
            } else if !layer.is_blended {
                strip::draw(&part, Effect::Copy, stacked, next);
            }
            if layer.is_blended {
                strip::draw(&part, Effect::Blend(&self.shading.blend), stacked, next);
            }
            layers = nearer;
        }
    }
}

impl<'a> Layer<'a> {
    #[inline(always)]
    fn first_word(&self) -> &'a u32 {
        &self.part.pixels[4 * (self.part.blocks.leading_zeros() as usize % 16)]
    }
}
