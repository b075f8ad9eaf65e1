//! Models made of turned shapes. Z is up, a model faces +X, and a unit is a pixel of its sprite.

use crate::math::{Vector, add, cross, scale, sub, turn, unit};
use crate::ramp::{self, Ramp};

/// A ramp, and the brightness on it in the shade and in full light.
#[derive(Clone, Copy, PartialEq)]
pub struct Material(pub Ramp, pub f32, pub f32);

pub const STEEL: Material = Material(ramp::STEEL, 0.24, 1.0);
pub const IRON: Material = Material(ramp::STEEL, 0.14, 0.56);
pub const GOLD: Material = Material(ramp::GOLD, 0.36, 1.0);
pub const BONE: Material = Material(ramp::BONE, 0.4, 1.0);
pub const WOOD: Material = Material(ramp::WOOD, 0.28, 0.86);
pub const LEATHER: Material = Material(ramp::WOOD, 0.2, 0.6);
pub const SKIN: Material = Material(ramp::SKIN, 0.28, 0.92);
pub const RED: Material = Material(ramp::RED, 0.3, 0.84);
pub const GREEN: Material = Material(ramp::GREEN, 0.32, 0.94);
pub const BLUE: Material = Material(ramp::BLUE, 0.3, 0.8);
pub const PURPLE: Material = Material(ramp::PURPLE, 0.26, 0.84);
pub const STONE: Material = Material(ramp::WALL, 0.26, 0.88);
pub const DARK: Material = Material(ramp::STEEL, 0.05, 0.05);
pub const EMBER: Material = Material(ramp::FIRE, 0.4, 0.8);
pub const MATERIALS: [Material; 14] =
    [STEEL, IRON, GOLD, BONE, WOOD, LEATHER, SKIN, RED, GREEN, BLUE, PURPLE, STONE, DARK, EMBER];

pub struct Vertex {
    pub position: Vector,
    pub normal: Vector,
    /// The place in [`MATERIALS`].
    pub material: usize,
    pub joint: u8,
}

pub struct Mesh {
    pub vertices: Vec<Vertex>,
    /// Clockwise from outside.
    pub triangles: Vec<[u32; 3]>,
    /// How many sides round shapes get.
    pub sides: usize,
    /// New shapes follow this joint, and are placed from this point.
    pub parent: (u8, Vector),
}

impl Mesh {
    pub fn new(sides: usize) -> Self {
        Self { vertices: Vec::new(), triangles: Vec::new(), sides, parent: (0, [0.0; 3]) }
    }

    pub fn ball(&mut self, material: Material, middle: Vector, [x, y, z]: Vector) {
        let rings = self.sides / 2;
        let profile: Vec<_> = (0..=rings)
            .map(|n| turn(0.5 * n as f32 / rings as f32))
            .map(|(r, h)| (-h * z, r))
            .collect();
        self.vase(material, middle, [x, y], &profile);
    }

    /// An upright shape with these heights and radii, from the bottom up, stretched in X and Y.
    pub fn vase(
        &mut self,
        material: Material,
        foot: Vector,
        [x, y]: [f32; 2],
        profile: &[(f32, f32)],
    ) {
        self.lathe(
            material,
            foot,
            [[x, 0.0, 0.0], [0.0, y, 0.0], [0.0, 0.0, 1.0]],
            profile,
            self.sides,
        );
    }

    /// A round shape along a line. Heights run from 0 at `from` to 1 at `to`.
    pub fn spindle(
        &mut self,
        material: Material,
        from: Vector,
        to: Vector,
        profile: &[(f32, f32)],
    ) {
        let axis = sub(to, from);
        let across = unit(cross([0.01, 0.02, 1.0], axis));
        self.lathe(material, from, [across, unit(cross(axis, across)), axis], profile, self.sides);
    }

    pub fn limb(&mut self, material: Material, from: Vector, to: Vector, [start, end]: [f32; 2]) {
        self.spindle(material, from, to, &[(-0.08, 0.0), (0.0, start), (1.0, end), (1.08, 0.0)]);
    }

    /// A box, which reaches `half` from its middle.
    pub fn block(&mut self, material: Material, middle: Vector, [x, y, z]: Vector) {
        let profile = [(-z, 0.0), (-z, 1.0), (z, 1.0), (z, 0.0)];
        self.lathe(material, middle, [[x, y, 0.0], [-x, y, 0.0], [0.0, 0.0, 1.0]], &profile, 4);
    }

    /// A sword's blade, pointing along X.
    pub fn blade(&mut self, hilt: Vector, reach: f32, width: f32, material: Material) {
        let axes = [[0.0, 0.7 * width, 0.0], [0.0, 0.0, width], [reach, 0.0, 0.0]];
        self.lathe(material, hilt, axes, &[(0.0, 1.0), (0.8, 0.9), (1.0, 0.0)], 4);
    }

    /// Turns `profile` about the last of `axes`. Four sides are flat, and more are smooth.
    fn lathe(
        &mut self,
        material: Material,
        foot: Vector,
        axes: [Vector; 3],
        profile: &[(f32, f32)],
        sides: usize,
    ) {
        let point = |ring: usize, side: f32| {
            let ((height, radius), (sine, cosine)) = (profile[ring], turn(side / sides as f32));
            let outwards = add(scale(axes[0], radius * cosine), scale(axes[1], radius * sine));
            add(add(foot, outwards), scale(axes[2], height))
        };
        let normal = |below: usize, above: usize, side: f32| {
            let both = |side| add(point(below, side), point(above, side));
            let chord = |ring| add(point(ring, side - 0.5), point(ring, side + 0.5));
            unit(cross(sub(both(side + 0.5), both(side - 0.5)), sub(chord(above), chord(below))))
        };
        let (joint, origin) = self.parent;
        let material =
            MATERIALS.iter().position(|&other| other == material).expect("a listed material");
        let (first, last_ring) = (self.vertices.len(), profile.len() - 1);
        for (ring, side) in (0..last_ring).flat_map(|ring| (0..sides).map(move |side| (ring, side)))
        {
            let corners = [(ring, side), (ring + 1, side), (ring + 1, side + 1), (ring, side + 1)];
            let [a, b, c, d] = corners.map(|(corner_ring, corner_side)| {
                let around = (corner_side % sides) as f32;
                let position = add(origin, point(corner_ring, around));
                let normal = match sides {
                    4 => normal(ring, ring + 1, side as f32 + 0.5),
                    _ => normal(
                        corner_ring.saturating_sub(1),
                        last_ring.min(corner_ring + 1),
                        around,
                    ),
                };
                let same = |v: &Vertex| (v.position, v.normal) == (position, normal);
                let known = self.vertices[first..].iter().position(same).map(|n| first + n);
                known.unwrap_or_else(|| {
                    self.vertices.push(Vertex { position, normal, material, joint });
                    self.vertices.len() - 1
                }) as u32
            });
            let has_width = |ring: usize| profile[ring].1 > 1e-3;
            self.triangles.extend(has_width(ring + 1).then_some([a, b, c]));
            self.triangles.extend(has_width(ring).then_some([a, c, d]));
        }
    }
}
