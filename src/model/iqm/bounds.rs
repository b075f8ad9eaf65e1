//! The box round the base pose and round each frame.

use alloc::vec::Vec;

use super::file::File;
use super::to_units;
use crate::model::error::Result;
use crate::model::math::Matrix;
use crate::model::mesh::Extent;
use crate::model::{Frame, Model, skeleton};

/// The file's boxes, or none unless every one holds something.
pub fn stored(file: &File<'_>, bits: u32) -> Result<Vec<Extent>> {
    let mut extents = Vec::with_capacity(file.bounds.count);
    for record in file.bounds.records() {
        let mut extent = Extent::EMPTY;
        for axis in 0..3 {
            extent.min[axis] = to_units(record.float(axis, "bbmin")?, bits);
            extent.max[axis] = to_units(record.float(3 + axis, "bbmax")?, bits);
        }
        extents.push(extent);
    }
    if extents.iter().any(|extent| extent.is_empty() || extent.min == extent.max) {
        extents = Vec::new();
    }
    Ok(extents)
}

/// Fills in the base pose's box, and those of the frames that have none yet.
///
/// Skinning every frame would take too long on a handheld. Instead each joint carries the box of
/// the vertices that it moves, and a blend of points in those boxes cannot leave their union.
pub fn compute(model: &mut Model) {
    let (geometry, joint_count) = (&model.geometry, model.joints.len());
    // With no mesh, each joint's box is its own origin.
    let seed = if geometry.places.is_empty() { Extent::default() } else { Extent::EMPTY };
    let (mut base, mut unmoved) = (Extent::EMPTY, Extent::EMPTY);
    let mut carried = alloc::vec![seed; joint_count];
    for (group, points) in geometry.grouped() {
        for &position in geometry.points.positions.get(points).unwrap_or_default() {
            base.include(position);
            if group.weights[0] == 0 {
                unmoved.include(position);
            }
            for (joint, _) in group.shares() {
                carried[joint].include(model.joints[joint].unbind.apply(position));
            }
        }
    }
    let mut matrices = alloc::vec![Matrix::IDENTITY; joint_count];
    let mut measure = |model: &Model, frame| {
        skeleton::pose(model, frame, None, &mut matrices, &mut []);
        let mut extent = unmoved;
        for (carried, matrix) in
            carried.iter().zip(&matrices).filter(|(carried, _)| !carried.is_empty())
        {
            carried.corners().for_each(|corner| extent.include(matrix.apply(corner)));
        }
        if extent.is_empty() { Extent::default() } else { extent }
    };
    model.base_extent = if base.is_empty() { measure(model, Frame::BASE) } else { base };
    for frame in model.extents.len()..model.frame_count() {
        let extent = measure(model, Frame::whole(frame));
        model.extents.push(extent);
    }
}
