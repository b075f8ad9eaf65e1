//! Joints, and where a frame puts them.

use alloc::string::String;

use super::animation::FrameReader;
use super::math::{Matrix, Quaternion, lerp};
use super::{Frame, Model};
use crate::machine::prefetch::prefetch;

/// A joint of a skeleton. Any joint can serve as a tag.
#[derive(Clone, Debug)]
pub struct Joint {
    pub(super) name: String,
    pub(super) parent: Option<u16>,
    pub(super) base: Local,
    /// From the model's space in the base pose to the joint's own.
    pub(super) unbind: Matrix,
}

impl Joint {
    /// The name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of the joint that it hangs from, which is less than its own. A root has none.
    pub fn parent(&self) -> Option<usize> {
        self.parent.map(usize::from)
    }
}

/// A joint's place relative to its parent: translation, rotation and scale.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Local(pub [i32; 10]);

impl Local {
    #[inline(always)]
    pub fn translation(&self) -> [i32; 3] {
        [self.0[0], self.0[1], self.0[2]]
    }

    #[inline(always)]
    pub fn rotation(&self) -> Quaternion {
        Quaternion([self.0[3], self.0[4], self.0[5], self.0[6]])
    }

    #[inline(always)]
    pub fn set_rotation(&mut self, rotation: Quaternion) {
        [self.0[3], self.0[4], self.0[5], self.0[6]] = rotation.0;
    }

    #[inline(always)]
    pub fn scale(&self) -> [i32; 3] {
        [self.0[7], self.0[8], self.0[9]]
    }

    /// Mixing rotations, not matrices, is what keeps a limb's length.
    #[inline(never)]
    fn move_towards(&mut self, to: &Self, amount: i32) {
        let mix = |i: usize| lerp(self.0[i], to.0[i], amount);
        let (translation, scale) = ([mix(0), mix(1), mix(2)], [mix(7), mix(8), mix(9)]);
        [self.0[0], self.0[1], self.0[2]] = translation;
        [self.0[7], self.0[8], self.0[9]] = scale;
        self.set_rotation(self.rotation().slerp(to.rotation(), amount));
    }
}

/// Gives each joint in turn at one moment.
struct Sampler<'a> {
    from: FrameReader<'a>,
    to: FrameReader<'a>,
    amount: i32,
    /// The joint that was read last, and the same joint in the frame `to`.
    local: Local,
    later: Local,
}

impl<'a> Sampler<'a> {
    fn new(model: &'a Model, frame: Frame) -> Self {
        let reader = |frame| FrameReader::new(&model.clips, frame);
        Self {
            from: reader(frame.from),
            to: reader(frame.to),
            amount: frame.amount,
            local: Local::default(),
            later: Local::default(),
        }
    }

    #[inline(always)]
    fn next(&mut self, joint: &Joint, soon: [&[i32; 4]; 2]) -> &mut Local {
        self.from.read(&joint.base, &mut self.local);
        prefetch(&soon[0][0]);
        if self.amount != 0 {
            self.to.read(&joint.base, &mut self.later);
            prefetch(&soon[1][3]);
            self.local.move_towards(&self.later, self.amount);
        }
        &mut self.local
    }
}

/// Each joint's map to its parent's space at `frame`.
pub(super) fn local_matrices(model: &Model, frame: Frame) -> impl Iterator<Item = Matrix> {
    let mut sampler = Sampler::new(model, frame);
    model.joints.iter().map(move |joint| {
        let local = sampler.next(joint, [&joint.unbind.0[0]; 2]);
        Matrix::compose(&local.translation(), &local.rotation().normalized(), &local.scale())
    })
}

/// Fills `matrices` with each joint's place in the model at `frame`, or part of the way from
/// there to a second frame; and `motions`, if there are any, with its map from the base pose.
#[inline(never)]
pub(super) fn pose(
    model: &Model,
    frame: Frame,
    fade: Option<(Frame, i32)>,
    matrices: &mut [Matrix],
    motions: &mut [Matrix],
) {
    let mut first = Sampler::new(model, frame);
    let mut second = fade.map(|(frame, amount)| (Sampler::new(model, frame), amount));
    for (index, joint) in model.joints.iter().enumerate() {
        let Some((earlier, [slot, ..])) = matrices.split_at_mut_checked(index) else { return };
        // The bus takes one line at a time, so each step fetches one for a later step.
        let motion = motions.get_mut(index);
        prefetch(&joint.parent);
        let local = first.next(joint, [&slot.0[1], &slot.0[2]]);
        if let Some((second, amount)) = &mut second {
            local.move_towards(second.next(joint, [&slot.0[0]; 2]), *amount);
        }
        prefetch(&joint.unbind.0[0]);
        let rotation = local.rotation().normalized();
        prefetch(&joint.unbind.0[2][3]);
        let matrix = Matrix::compose(&local.translation(), &rotation, &local.scale());
        motion.as_ref().map(|motion| &motion.0[2][3]).map(prefetch);
        match joint.parent().and_then(|parent| earlier.get(parent)) {
            Some(parent) => slot.chain(&matrix, parent),
            None => *slot = matrix,
        }
        first.from.prefetch();
        if let Some(motion) = motion {
            motion.chain(&joint.unbind, slot);
        }
    }
}
