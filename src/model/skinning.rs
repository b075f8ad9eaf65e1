//! Moves vertices with their joints.

use core::ops::Range;

use super::math::Matrix;
use super::mesh::{FULL_WEIGHT, Geometry, PointSlices, Points};
use crate::machine::model::{move_positions, skew_normals, turn_normals};
use crate::machine::prefetch::prefetch;

/// The most points that are moved at once.
const BATCH: usize = 64;
/// The loops prefetch only where this many more follow.
const SPARE: usize = 12;

/// Takes the positions and normals of a range of points. The slices may go on past them.
pub(super) type Taker<'a> = &'a mut dyn FnMut(PointSlices<'_>, Range<usize>);

/// Where skinned points go.
pub(super) enum Skinned<'a> {
    /// These start as the base pose.
    Kept(&'a mut Points),
    /// A few at a time, so that they never leave the cache.
    Passed(Taker<'a>),
}

/// Moves the base pose, with one blended matrix for each influence.
#[inline(never)]
pub(super) fn skin(geometry: &Geometry, joints: &[Matrix], mut skinned: Skinned<'_>) {
    let (mut blended, mut rest) = (Matrix::IDENTITY, Matrix::IDENTITY);
    let mut batch = ([[0; 3]; BATCH + SPARE], [[0; 3]; BATCH + SPARE]);
    let (mut start, mut groups) = (0, geometry.groups.as_slice());
    while let [group, later @ ..] = groups {
        later.get(1).map(prefetch);
        let (influence, end) = (&group.influence, group.end as usize);
        let joint = |slot: usize| {
            joints.get(usize::from(influence.joints[slot])).unwrap_or(&Matrix::IDENTITY)
        };
        let matrix = match influence.weights {
            [0, ..] => None,
            [FULL_WEIGHT, 0, ..] => Some(joint(0)),
            [first, second, third, fourth] => {
                blended.blend([joint(0), joint(1)], [first, second]);
                if third != 0 {
                    rest.blend([joint(2), joint(3)], [third, fourth]);
                    blended.add(&rest);
                }
                Some(&blended)
            }
        };
        while start < end {
            let (positions, normals) = geometry.points.from(start);
            let (count, moved, turned) = match &mut skinned {
                Skinned::Kept(Points { positions, normals }) => (
                    end - start,
                    positions.get_mut(start..).unwrap_or_default(),
                    normals.get_mut(start..).unwrap_or_default(),
                ),
                Skinned::Passed(_) => {
                    ((end - start).min(BATCH), &mut batch.0[..], &mut batch.1[..])
                }
            };
            if let Some(matrix) = matrix {
                move_positions(&matrix.0, positions, moved, count);
                match geometry.has_normals {
                    false => {}
                    true if matrix.is_rigid() => turn_normals(&matrix.0, normals, turned, count),
                    true => skew_normals(&matrix.for_normals(), normals, turned, count),
                }
            }
            match (&mut skinned, matrix) {
                (Skinned::Kept(_), _) => {}
                (Skinned::Passed(take), None) => take((positions, normals), start..start + count),
                (Skinned::Passed(take), _) => take((&batch.0, &batch.1), start..start + count),
            }
            start += count;
        }
        groups = later;
    }
}
