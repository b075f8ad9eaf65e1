//! A pose's vertices on the screen.

use alloc::vec::Vec;
use core::ops::Range;

use super::project::Projection;
use crate::machine::model::{Corner, Lens, place};
use crate::machine::prefetch::prefetch;
use crate::model::mesh::{Geometry, PointSlices};

#[derive(Clone, Debug)]
pub struct Projected {
    /// One for each vertex.
    pub(super) corners: Vec<Corner>,
    /// Whether every corner is inside every plane.
    pub all_inside: bool,
    /// What the corners were placed through, and whether that was to paint the model. Its outline
    /// can use them again, and the other way round.
    last: Option<(Lens, bool)>,
}

impl Projected {
    pub(in crate::model) fn new(geometry: &Geometry) -> Self {
        let corner =
            |place| Corner::new(geometry.texcoords.get(place).copied().unwrap_or_default());
        let corners = (0..geometry.places.len()).map(corner).collect();
        Self { corners, all_inside: true, last: None }
    }

    /// For when the points have moved.
    pub fn forget(&mut self) {
        self.last = None;
    }

    /// Whether the corners are those that the other kind of pass has just placed through `lens`.
    /// If not, they must now be placed.
    pub(in crate::model) fn reuse(&mut self, lens: &Lens, is_solid: bool) -> bool {
        let is_same =
            matches!(&self.last, Some((last, was_solid)) if *was_solid != is_solid && last == lens);
        self.last = (!is_same).then(|| (lens.clone(), is_solid));
        is_same
    }

    /// Starts placing the corners: the result takes the points, in order.
    pub(in crate::model) fn placer(
        &mut self,
        projection: &Projection,
        geometry: &Geometry,
    ) -> impl FnMut(PointSlices<'_>, Range<usize>) {
        let Self { corners, all_inside, .. } = self;
        let (own, others) =
            corners.split_at_mut_checked(geometry.points.positions.len()).unwrap_or_default();
        // From the last, shared points come nearly in order, so they are copied while in the cache.
        let mut waiting = geometry.shared.len();
        *all_inside = true;
        move |(positions, normals), range| {
            let corners = own.get_mut(range.start..).unwrap_or_default();
            if !place(&projection.lens, positions, normals, corners, range.len()) {
                *all_inside = false;
                mark_outside(projection, positions.get(..range.len()).unwrap_or_default(), corners);
            }
            let placed = own.get(..range.end).unwrap_or_default();
            while let Some(&point) = geometry.shared.get(waiting.wrapping_sub(1))
                && let Some(&Corner { x, y, depth, shade, .. }) = placed.get(point as usize)
                && let Some(corner) = others.get_mut(waiting - 1)
            {
                (corner.x, corner.y, corner.depth, corner.shade) = (x, y, depth, shade);
                waiting -= 1;
            }
            others.get(waiting.wrapping_sub(3)).map(prefetch);
        }
    }
}

#[inline(never)]
fn mark_outside(projection: &Projection, positions: &[[i32; 3]], corners: &mut [Corner]) {
    for (corner, &position) in corners.iter_mut().zip(positions).filter(|(at, _)| at.x < 0) {
        corner.y = projection.outside(&projection.apply(position));
    }
}
