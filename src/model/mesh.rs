//! Vertices and triangles.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::{Bounds, Fixed, Vec3};
use crate::machine::model::{NORMAL_BITS, Triangles};

/// A weight of 1.
pub(super) const FULL_WEIGHT: i32 = 1 << 28;

/// Triangles that share a material.
#[derive(Clone, Debug)]
pub struct Mesh {
    pub(super) name: String,
    pub(super) material: String,
    pub(super) triangles: Range<usize>,
}

impl Mesh {
    /// The name by which a `.skin` file knows it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The material's name, which is usually a texture's file name.
    pub fn material(&self) -> &str {
        &self.material
    }

    /// Its part of [`Model::triangles`](super::Model::triangles).
    pub fn triangles(&self) -> Range<usize> {
        self.triangles.clone()
    }
}

/// Up to four joints and how much each moves a vertex. Many vertices share one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Influence {
    pub(super) joints: [u16; 4],
    /// Heaviest first.
    pub(super) weights: [i32; 4],
}

impl Influence {
    /// The joints' numbers; 0 where the weight is 0.
    pub fn joints(&self) -> [u16; 4] {
        self.joints
    }

    /// The weights, heaviest first. A vertex whose first weight is 0 stays where it is.
    pub fn weights(&self) -> [Fixed; 4] {
        self.weights.map(|weight| Fixed::from_scaled(weight, FULL_WEIGHT.ilog2()))
    }

    /// Each joint that has weight, and that weight.
    #[inline(always)]
    pub(super) fn shares(&self) -> impl Iterator<Item = (usize, i32)> {
        let shares = self.joints.iter().zip(&self.weights).take_while(|&(_, &weight)| weight != 0);
        shares.map(|(&joint, &weight)| (joint.into(), weight))
    }
}

/// A vertex, in the file's units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Vertex {
    /// Where it is.
    pub position: Vec3,
    /// The unit normal, if the model has normals.
    pub normal: Option<Vec3>,
    /// U and V, where 1 is a texture's width or height, if the model has them. V grows downwards.
    pub texcoord: Option<[Fixed; 2]>,
    /// Its place in [`Model::influences`](super::Model::influences).
    pub influence: usize,
}

/// The parts of vertices that skinning changes, in the model's fixed-point units.
#[derive(Clone, Debug, Default)]
pub(super) struct Points {
    pub positions: Vec<[i32; 3]>,
    pub normals: Vec<[i16; 3]>,
}

/// Positions and normals.
pub(super) type PointSlices<'a> = (&'a [[i32; 3]], &'a [[i16; 3]]);

impl Points {
    /// The positions and normals from number `first` on.
    #[inline(always)]
    pub fn from(&self, first: usize) -> PointSlices<'_> {
        (
            self.positions.get(first..).unwrap_or_default(),
            self.normals.get(first..).unwrap_or_default(),
        )
    }
}

/// The points from the end of the group before up to `end`, which all have one influence.
#[derive(Clone, Copy, Debug)]
pub(super) struct Group {
    pub influence: Influence,
    pub end: u32,
}

/// Vertices are stored group by group, and triangles index them in that order. Last come those
/// that differ from another only in their texture coordinates, as along a seam: they share its
/// point, which is skinned and projected once.
#[derive(Clone, Debug, Default)]
pub(super) struct Geometry {
    pub points: Points,
    /// The point of each vertex that has none of its own.
    pub shared: Vec<u32>,
    /// With 16 bits after the point. Empty if the file has none.
    pub texcoords: Vec<[i32; 2]>,
    pub has_normals: bool,
    pub groups: Vec<Group>,
    /// Where each of the file's vertices is stored.
    pub places: Vec<u32>,
    pub triangles: Triangles,
    pub meshes: Vec<Mesh>,
}

impl Geometry {
    #[inline(always)]
    pub fn grouped(&self) -> impl Iterator<Item = (&Influence, Range<usize>)> {
        let mut start = 0;
        self.groups.iter().map(move |group| {
            let end = group.end as usize;
            (&group.influence, core::mem::replace(&mut start, end)..end)
        })
    }

    /// Whether any joint moves any vertex.
    pub fn is_skinned(&self) -> bool {
        self.groups.last().is_some_and(|group| group.influence.weights[0] != 0)
    }

    /// The number of the point of the vertex stored at `place`.
    pub fn point_of(&self, place: usize) -> usize {
        let shared = self.shared.get(place.wrapping_sub(self.points.positions.len()));
        shared.map_or(place, |&point| point as usize)
    }

    /// The vertex stored at `place`, taking its position and normal from `points`.
    pub fn vertex(&self, points: &Points, place: usize, bits: u32) -> Vertex {
        let point = self.point_of(place);
        let position = points.positions.get(point).copied().unwrap_or_default();
        let normal = points.normals.get(point).copied().unwrap_or_default();
        let normal = Vec3::from_scaled(normal.map(i32::from), NORMAL_BITS);
        Vertex {
            position: Vec3::from_scaled(position, bits),
            normal: self.has_normals.then(|| normal.normalized()),
            texcoord: self
                .texcoords
                .get(place)
                .map(|uv| uv.map(|value| Fixed::from_scaled(value, 16))),
            influence: self.groups.partition_point(|group| group.end as usize <= point),
        }
    }
}

/// [`Bounds`] in the model's fixed-point units.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extent {
    pub min: [i32; 3],
    pub max: [i32; 3],
}

impl Extent {
    pub const EMPTY: Self = Self { min: [i32::MAX; 3], max: [i32::MIN; 3] };

    pub fn is_empty(&self) -> bool {
        self.min.iter().zip(&self.max).any(|(min, max)| min > max)
    }

    #[inline(never)]
    pub fn include(&mut self, point: [i32; 3]) {
        for ((min, max), value) in self.min.iter_mut().zip(&mut self.max).zip(point) {
            (*min, *max) = (value.min(*min), value.max(*max));
        }
    }

    pub fn corners(&self) -> impl Iterator<Item = [i32; 3]> {
        (0..8).map(|index| {
            let side = |bit: u8| if index & bit == 0 { &self.min } else { &self.max };
            [side(1)[0], side(2)[1], side(4)[2]]
        })
    }

    pub fn to_bounds(self, bits: u32) -> Bounds {
        Bounds { min: Vec3::from_scaled(self.min, bits), max: Vec3::from_scaled(self.max, bits) }
    }
}
