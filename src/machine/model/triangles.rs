//! Triangles whose corners need no check as they are drawn.

use alloc::vec::Vec;
use core::ops::Range;

/// The assembly prefetches this far past the triangle in hand.
const PADDING: usize = 8;
/// How many triangles before its use a corner is prefetched.
const LEAD: usize = 2;

/// The numbers of three corners.
pub type Triangle = [u32; 3];
/// The same in half the cache lines, and a corner that will soon be needed.
pub(super) type Packed = [u16; 4];

/// A model's triangles.
#[derive(Clone, Debug, Default)]
pub struct Triangles {
    list: Vec<Triangle>,
    /// The list again, and [`PADDING`] more; or nothing, if its numbers need over 16 bits.
    packed: Vec<Packed>,
    /// No corner has a greater number.
    last_corner: u32,
}

impl Triangles {
    pub fn new(list: Vec<Triangle>) -> Self {
        let last_corner = list.as_flattened().iter().copied().fold(0, u32::max);
        if last_corner > u16::MAX.into() {
            return Self { list, packed: Vec::new(), last_corner };
        }
        let mut packed = alloc::vec![[0; 4]; list.len() + PADDING];
        // For each pair of corners, which share a cache line, the last triangle to use it.
        let mut last_use = alloc::vec![0u32; last_corner as usize / 2 + 1];
        for (number, &[a, b, c]) in list.iter().enumerate() {
            let age = |corner: u32| last_use[corner as usize / 2];
            let older = |a: u32, b: u32| if age(b) < age(a) { b } else { a };
            packed[number] = [a as u16, b as u16, c as u16, 0];
            packed[number.saturating_sub(LEAD)][3] = older(older(a, b), c) as u16;
            [a, b, c].iter().for_each(|&corner| last_use[corner as usize / 2] = number as u32 + 1);
        }
        Self { list, packed, last_corner }
    }

    pub fn all(&self) -> &[Triangle] {
        &self.list
    }

    /// Those with these numbers, if there are that many.
    pub fn run(&self, numbers: Range<usize>) -> Option<Run<'_>> {
        let list = self.list.get(numbers.clone())?;
        let packed = self.packed.get(numbers.start..numbers.end + PADDING);
        Some(Run { list, packed, last_corner: self.last_corner })
    }
}

/// Some of [`Triangles`], with the same guarantees.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    list: &'a [Triangle],
    packed: Option<&'a [Packed]>,
    last_corner: u32,
}

impl<'a> Run<'a> {
    /// The first three corners, in order or mirrored.
    pub fn single(mirrored: bool) -> Self {
        let (list, packed) = match mirrored {
            true => (&[[0, 2, 1]], &[[0, 2, 1, 0]; 1 + PADDING]),
            false => (&[[0, 1, 2]], &[[0, 1, 2, 0]; 1 + PADDING]),
        };
        Self { list, packed: Some(packed), last_corner: 2 }
    }

    #[inline(always)]
    pub fn list(&self) -> &'a [Triangle] {
        self.list
    }

    /// The packed form with its padding, if there is one and its numbers are below `corner_count`.
    #[allow(dead_code, reason = "only the assembly needs it")]
    #[inline(always)]
    pub(super) fn packed(&self, corner_count: usize) -> Option<&'a [Packed]> {
        self.packed.filter(|_| (self.last_corner as usize) < corner_count)
    }
}

#[inline(always)]
pub fn pick<'a, T>(vertices: &'a [T], &[a, b, c]: &Triangle) -> Option<[&'a T; 3]> {
    Some([vertices.get(a as usize)?, vertices.get(b as usize)?, vertices.get(c as usize)?])
}
