//! Reads IQM version 2 into fixed point. This is the only part that uses floats.

mod arrays;
mod bounds;
mod file;
mod frames;
mod geometry;
mod overflow;
mod skeleton;

use alloc::vec::Vec;

use arrays::Arrays;
use file::File;

use super::error::{Result, refuse};
use super::math::{Quaternion, REACH_BITS};
use super::{Model, ModelError};

const FARTHEST: f32 = (1 << 21) as f32;
const TOO_FAR: &str = "is past the limit of 2097152 units from the origin";

/// Reads a model, with its own animations or with those of other files.
pub fn read(bytes: &[u8], animation_files: Option<&[&[u8]]>) -> Result<Model> {
    let file = File::parse(bytes)?;
    if file.vertex_count == 0 && file.joints.count == 0 && file.poses.count == 0 {
        refuse!(
            "the file has no vertices, joints or poses; was anything selected when it was exported?"
        );
    }
    let arrays = Arrays::read(&file)?;
    let bones = skeleton::bones(&file)?;
    let mesh_reach = geometry::reach(&file, &arrays)?;
    let reach = bones.iter().fold(mesh_reach, |reach, bone| largest(&[bone.reach], reach));
    // A lone joint at the origin gives no hint of the file's units.
    let exponent = if reach.is_normal() { exponent(reach) } else { 4 };
    let bits = (REACH_BITS as i32 - 1 - exponent).clamp(0, 32) as u32;
    let mut model = Model {
        bits,
        geometry: geometry::read(&file, &arrays, bits)?,
        joints: skeleton::joints(&file, &bones, bits)?,
        animations: Vec::new(),
        clips: Vec::new(),
        base_extent: Default::default(),
        extents: Vec::new(),
    };
    let animate = |model: &mut Model, file: &File<'_>, order: &[usize]| {
        let first = model.frame_count();
        model.clips.push(frames::clip(file, &bones, order, bits, first)?);
        frames::animations(file, first, &mut model.animations)
    };
    if let Some(others) = animation_files {
        // Their boxes, if they have any, may have been measured on another mesh.
        for (number, bytes) in (1..).zip(others) {
            let result = File::parse(bytes).and_then(|other| match other.frames.count {
                0 => refuse!("num_frames is 0: the file has no animation"),
                _ if bones.is_empty() => {
                    refuse!("the model's num_joints is 0, so nothing can animate it")
                }
                _ => {
                    let order = frames::poses_of(&model.joints, &bones, &other)?;
                    animate(&mut model, &other, &order)
                }
            });
            result.map_err(|error| {
                ModelError::new(format_args!("animation file {number}: {error}"))
            })?;
        }
    } else {
        animate(&mut model, &file, &[])?;
        model.extents = bounds::stored(&file, bits)?;
        model.extents.truncate(model.frame_count());
    }
    overflow::check(&model)?;
    bounds::compute(&mut model);
    Ok(model)
}

/// The power of two at or below a positive number.
fn exponent(value: f32) -> i32 {
    (value.to_bits() >> 23) as i32 - 127
}

/// `value` with `bits` bits after the point, or the nearest end of the range.
#[inline(never)]
fn to_units(value: f32, bits: u32) -> i32 {
    (value * f32::from_bits((127 + bits) << 23)) as i32
}

/// The greatest magnitude among `values` and `least`. Their bits compare as their values do.
#[inline(never)]
fn largest(values: &[f32], least: f32) -> f32 {
    f32::from_bits(
        values.iter().fold(least.to_bits(), |most, value| most.max(value.abs().to_bits())),
    )
}

/// Scales finite components of any size to a length of 1.
#[inline(never)]
fn direction(components: [f32; 4]) -> Quaternion {
    let bits = (28 - exponent(largest(&components, 0.0))).clamp(-126, 127);
    let factor = f32::from_bits(((127 + bits) as u32) << 23);
    Quaternion(components.map(|value| to_units(value * factor, 0))).normalized()
}
