use alloc::vec::Vec;
use core::ops::Range;

use super::animation::Clip;
use super::mesh::{Extent, Geometry, Points};
use super::{Animation, Bounds, Fixed, Frame, Influence, Joint, Mesh, ModelError, Vertex, iqm};

/// A checked IQM model, in fixed point. It never changes; a [`Pose`](super::Pose) moves it.
///
/// Any of meshes, joints and animations may be missing.
#[derive(Clone, Debug)]
pub struct Model {
    /// The bits after the point in every length, chosen to suit the model's size.
    pub(super) bits: u32,
    pub(super) geometry: Geometry,
    pub(super) joints: Vec<Joint>,
    pub(super) animations: Vec<Animation>,
    pub(super) clips: Vec<Clip>,
    pub(super) base_extent: Extent,
    /// One for each frame.
    pub(super) extents: Vec<Extent>,
}

impl Model {
    /// Reads an IQM version 2 file.
    pub fn parse(bytes: &[u8]) -> Result<Self, ModelError> {
        iqm::read(bytes, None)
    }

    /// Reads a model that plays the animations of other IQM files in place of its own. To keep
    /// its own too, list `bytes` among them. Joints are matched by name where a file has them.
    pub fn parse_with_animations(bytes: &[u8], animations: &[&[u8]]) -> Result<Self, ModelError> {
        iqm::read(bytes, Some(animations))
    }

    /// The meshes, in the file's order.
    pub fn meshes(&self) -> &[Mesh] {
        &self.geometry.meshes
    }

    /// The joints, parents first.
    pub fn joints(&self) -> &[Joint] {
        &self.joints
    }

    /// The number of the joint called `name`, in any letter case.
    pub fn joint(&self, name: &str) -> Option<usize> {
        self.joints.iter().position(|joint| joint.name.eq_ignore_ascii_case(name))
    }

    /// The animations, in the file's order.
    pub fn animations(&self) -> &[Animation] {
        &self.animations
    }

    /// The animation called `name`, in any letter case.
    pub fn animation(&self, name: &str) -> Option<&Animation> {
        self.animations.iter().find(|animation| animation.name.eq_ignore_ascii_case(name))
    }

    /// The frames of all animations together.
    pub fn frame_count(&self) -> usize {
        self.clips.last().map_or(0, |clip| clip.frames.end)
    }

    /// The moment at `position`, counted over all frames and starting again after the last. For
    /// a model with no frames it is the base pose.
    pub fn frame(&self, position: impl Into<Fixed>) -> Frame {
        Frame::within(&(0..self.frame_count()), position.into())
    }

    /// The box round the base pose: round the vertices, or round the joints if there are none.
    pub fn bounds(&self) -> Bounds {
        self.base_extent.to_bounds(self.bits)
    }

    /// The box round these frames, or round the base pose if the model has none of them.
    pub fn bounds_of(&self, frames: Range<usize>) -> Bounds {
        let mut extent = Extent::EMPTY;
        (frames.start..frames.end.min(self.extents.len()))
            .for_each(|frame| self.grow_to_frame(&mut extent, frame));
        if extent.is_empty() { self.bounds() } else { extent.to_bounds(self.bits) }
    }

    /// The vertices in the base pose, in the file's order.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vertex> {
        self.vertices_at(&self.geometry.points)
    }

    /// Every mesh's triangles, as numbers of [`Model::vertices`]. Front faces wind clockwise.
    pub fn triangles(&self) -> Vec<[u32; 3]> {
        let mut numbers = alloc::vec![0; self.geometry.places.len()];
        (0..)
            .zip(&self.geometry.places)
            .for_each(|(number, &place)| numbers[place as usize] = number);
        self.geometry
            .triangles
            .all()
            .iter()
            .map(|corners| corners.map(|place| numbers[place as usize]))
            .collect()
    }

    /// Each distinct set of joints and weights, which [`Vertex::influence`] indexes.
    pub fn influences(&self) -> impl ExactSizeIterator<Item = Influence> {
        self.geometry.groups.iter().map(|group| group.influence)
    }

    pub(super) fn vertices_at(&self, points: &Points) -> impl ExactSizeIterator<Item = Vertex> {
        self.geometry
            .places
            .iter()
            .map(|&place| self.geometry.vertex(points, place as usize, self.bits))
    }

    #[inline(never)]
    pub(super) fn grow_to_frame(&self, extent: &mut Extent, frame: usize) {
        let Extent { min, max } = *self.extents.get(frame).unwrap_or(&self.base_extent);
        extent.include(min);
        extent.include(max);
    }
}
