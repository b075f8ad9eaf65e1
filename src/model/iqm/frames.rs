//! Poses, frames and the animations that name them.

use alloc::string::String;
use alloc::vec::Vec;

use super::file::{File, Record};
use super::skeleton::{Bone, channel_name};
use super::to_units;
use crate::model::animation::{Channel, Clip, Track};
use crate::model::error::{Result, refuse};
use crate::model::{Animation, Fixed, Joint};

const LOOPS: u32 = 1;
/// For a file that gives a rate of 0, as exporters do when they are told none.
const USUAL_RATE: i32 = 24;
/// The largest magnitude of a channel, which leaves room for the difference of two.
const CHANNEL_LIMIT: u32 = 1 << 30;

/// For each of a model's joints, the number of its pose in another file.
///
/// Exporters order joints as they please, so names count first. Joints that are left over pair off by
/// their place in the base pose, and the last by elimination. A file that names none goes by order.
pub fn poses_of(joints: &[Joint], bones: &[Bone], file: &File<'_>) -> Result<Vec<usize>> {
    let names = file.joints.records().map(|record| file.name(&record, 0, "name").map(Some));
    let mut unclaimed = names.collect::<Result<Vec<_>>>()?;
    if unclaimed.len() != joints.len() {
        return Ok((0..joints.len()).collect());
    }
    let mut order = alloc::vec![usize::MAX; joints.len()];
    let mut left = joints.len();
    for round in 0..4 {
        for ((joint, bone), pose) in joints.iter().zip(bones).zip(&mut order) {
            if *pose != usize::MAX {
                continue;
            }
            let is_its = |(number, name): (usize, &Option<String>)| match (round, name) {
                (_, None) => false,
                (0, Some(name)) => *name == joint.name,
                (1, Some(name)) => name.eq_ignore_ascii_case(&joint.name),
                (2, _) => is_at(&file.joints.record(number), &bone.channels[..3]),
                _ => left == 1,
            };
            if let Some(found) = unclaimed.iter().enumerate().position(is_its) {
                (*pose, unclaimed[found], left) = (found, None, left - 1);
            } else if round == 3 {
                refuse!("no joint has the name or the place of the model's '{}'", joint.name);
            }
        }
    }
    Ok(order)
}

/// Whether a joint's translation is `place`, to a thousandth.
fn is_at(joint: &Record<'_>, place: &[f32]) -> bool {
    let slack = super::largest(place, 0.0) / 1024.0;
    (2..).zip(place).all(|(field, own)| (f32::from_bits(joint.word(field)) - own).abs() <= slack)
}

/// Reads the frames of `file` for a skeleton, and numbers them from `first`. `order` is that of
/// [`poses_of`], or empty for a model's own file.
pub fn clip(
    file: &File<'_>,
    bones: &[Bone],
    order: &[usize],
    bits: u32,
    first: usize,
) -> Result<Clip> {
    let mut clip = Clip {
        frames: first..first + file.frames.count,
        tracks: Vec::new(),
        channels: Vec::new(),
        samples: Vec::new(),
    };
    let (poses, joints) = (file.poses.count, bones.len());
    if poses == 0 || clip.frames.is_empty() {
        return Ok(clip);
    } else if poses != joints && joints != 0 {
        refuse!("num_poses is {poses}, but the model's num_joints is {joints}");
    }
    // Where each pose's samples start in a frame of the file.
    let (mut columns, mut masked) = (alloc::vec![0; poses], 0);
    for (column, record) in columns.iter_mut().zip(file.poses.records()) {
        (*column, masked) = (masked, masked + mask(&record).count_ones() as usize);
    }
    if masked != file.channel_count {
        refuse!(
            "num_framechannels is {}, but the poses' channelmask has {masked}",
            file.channel_count
        );
    }
    clip.samples = alloc::vec![0; file.frames.bytes.len() / 2];
    let pose_of = |joint: usize| order.get(joint).copied().unwrap_or(joint);
    for joint in 0..poses {
        let (record, bone) = (file.poses.record(pose_of(joint)), bones.get(joint));
        let (parent, mut column) = (record.parent(0)?.map(usize::from), columns[record.index]);
        if bone.is_some_and(|bone| bone.parent.map(|parent| pose_of(parent.into())) != parent) {
            return record.wrong("parent", "is not that of the model's joint");
        }
        let mut track = Track { moving: mask(&record).count_ones() as usize, least: [0; 10] };
        for (channel, least) in track.least.iter_mut().enumerate() {
            let mut low = record.float(2 + channel, "channeloffset")?;
            let mut span = 0.0;
            let moves = mask(&record) >> channel & 1 != 0;
            let mut widened = 1;
            if moves {
                let step = record.float(12 + channel, "channelscale")?;
                let (first, range, shift) = fill_range(&mut clip, file, column);
                column += 1;
                (low, span, widened) =
                    (low + f32::from(first) * step, f32::from(range) * step, range << shift);
            }
            // A file of animations alone is checked, but has no skeleton to choose its units.
            let (factor, bits) = bone.map_or((0.0, 0), |bone| bone.scaling(channel, bits));
            let high = to_units((low + span) * factor, bits);
            *least = to_units(low * factor, bits);
            if least.unsigned_abs().max(high.unsigned_abs()) >= CHANNEL_LIMIT {
                return record.wrong(channel_name(channel), "goes too far beyond the base pose");
            }
            if moves {
                let step = ((i64::from(high - *least) << 15) / i64::from(widened.max(1))) as i32;
                clip.channels.push(Channel { slot: channel, step });
            }
        }
        clip.tracks.push(track);
    }
    Ok(clip)
}

fn mask(pose: &Record<'_>) -> u32 {
    pose.word(1) & 0x3FF
}

/// Copies a column of samples to be the next channel's, stretched over all 16 bits so that its step
/// loses no precision. Gives their least value and their range as they were, and the bits that they
/// were shifted by.
fn fill_range(clip: &mut Clip, file: &File<'_>, column: usize) -> (u16, u16, u32) {
    let samples = file.frames.records().map(|frame| {
        frame.bytes.as_chunks().0.get(column).map_or(0, |&pair| u16::from_le_bytes(pair))
    });
    let (least, most) =
        samples.clone().fold((u16::MAX, 0), |(a, b), sample| (a.min(sample), b.max(sample)));
    let range = most.saturating_sub(least);
    let shift = range.leading_zeros() % 16;
    for (frame, sample) in samples.enumerate() {
        clip.samples[frame * file.channel_count + clip.channels.len()] = (sample - least) << shift;
    }
    (least, range, shift)
}

/// Appends the animations of `file`, whose frames are numbered from `first`.
pub fn animations(file: &File<'_>, first: usize, animations: &mut Vec<Animation>) -> Result<()> {
    for record in file.animations.records() {
        let frames = record.range(1, ["first_frame", "num_frames"], file.frames.count)?;
        let rate = match Fixed::from_f32(record.float(3, "framerate")?) {
            Fixed::ZERO => Fixed::new(USUAL_RATE),
            rate if rate < Fixed::ZERO => return record.wrong("framerate", "is negative"),
            rate => rate,
        };
        animations.push(Animation {
            name: file.name(&record, 0, "name")?,
            frames: first + frames.start..first + frames.end,
            rate,
            loops: record.word(4) & LOOPS != 0,
        });
    }
    Ok(())
}
