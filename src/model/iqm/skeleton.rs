//! Joints and their base pose.

use alloc::vec::Vec;

use super::file::File;
use super::{FARTHEST, TOO_FAR, direction, largest, to_units};
use crate::model::Joint;
use crate::model::error::Result;
use crate::model::math::{Matrix, ONE, Quaternion, UNIT};
use crate::model::skeleton::Local;

/// How many times longer one axis of a joint may be than another.
const MOST_SKEW: f32 = 64.0;

/// A joint as the file has it, and how large it is in the base pose.
///
/// Exporters often leave a scale of 100 or 0.01 on a root. Moving each joint's size out of its
/// matrix and into its children's translations keeps every matrix near 1 and changes no vertex.
pub struct Bone {
    pub parent: Option<u16>,
    pub channels: [f32; 10],
    parent_size: f32,
    size: f32,
    /// No less than its distance from the origin along any axis.
    pub reach: f32,
}

impl Bone {
    /// What to multiply a channel by, and the bits that it then has after the point.
    pub fn scaling(&self, channel: usize, bits: u32) -> (f32, u32) {
        match channel {
            0..3 => (self.parent_size, bits),
            3..7 => (1.0, 26),
            _ => (self.parent_size / self.size, ONE.ilog2()),
        }
    }
}

pub fn bones(file: &File<'_>) -> Result<Vec<Bone>> {
    let mut bones: Vec<Bone> = Vec::with_capacity(file.joints.count);
    for record in file.joints.records() {
        let mut channels = [0.0; 10];
        for (channel, value) in channels.iter_mut().enumerate() {
            *value = record.float(2 + channel, channel_name(channel))?;
        }
        let parent = record.parent(1)?;
        let above = parent.and_then(|parent| bones.get(usize::from(parent)));
        let (parent_size, parent_reach) = above.map_or((1.0, 0.0), |bone| (bone.size, bone.reach));
        let scale = largest(&channels[7..], 0.0);
        let size = parent_size * scale;
        let reach = parent_reach + parent_size * largest(&channels[..3], 0.0);
        if !size.is_normal() || channels[7..].iter().any(|axis| axis.abs() * MOST_SKEW < scale) {
            return record.wrong("scale", "is zero or endless, or over 64 times another axis's");
        } else if reach > FARTHEST {
            return record.wrong("translate", TOO_FAR);
        }
        bones.push(Bone { parent, channels, parent_size, size, reach });
    }
    Ok(bones)
}

pub fn channel_name(channel: usize) -> &'static str {
    match channel {
        0..3 => "translate",
        3..7 => "rotate",
        _ => "scale",
    }
}

pub fn joints(file: &File<'_>, bones: &[Bone], bits: u32) -> Result<Vec<Joint>> {
    let mut joints: Vec<Joint> = Vec::with_capacity(bones.len());
    for (record, bone) in file.joints.records().zip(bones) {
        let mut channels = [0; 10];
        for (channel, value) in channels.iter_mut().enumerate() {
            let (factor, bits) = bone.scaling(channel, bits);
            *value = to_units(bone.channels[channel] * factor, bits);
        }
        let [_, _, _, x, y, z, w, ..] = bone.channels;
        let mut base = Local(channels);
        base.set_rotation(direction([x, y, z, w]));
        let mut unbind = inverse(&base);
        if let Some(parent) = bone.parent.and_then(|parent| joints.get(usize::from(parent))) {
            let Some(whole) = unbind.checked_after(&parent.unbind) else {
                return record.wrong("scale", "with its parents' is over 128 times another axis's");
            };
            unbind = whole;
        }
        let name = file.name(&record, 0, "name")?;
        joints.push(Joint { name, parent: bone.parent, base, unbind });
    }
    Ok(joints)
}

fn inverse(local: &Local) -> Matrix {
    let [x, y, z, w] = local.rotation().0;
    let shrink =
        local.scale().map(|axis| (1i64 << 48).checked_div(axis.into()).unwrap_or(0) as i32);
    let (still, even) = (Quaternion([0, 0, 0, UNIT]), [ONE; 3]);
    let steps = [
        Matrix::compose(&[0; 3], &still, &shrink),
        Matrix::compose(&[0; 3], &Quaternion([-x, -y, -z, w]), &even),
        Matrix::compose(&local.translation().map(i32::wrapping_neg), &still, &even),
    ];
    steps.iter().fold(Matrix::IDENTITY, |all, step| all.after(step))
}
