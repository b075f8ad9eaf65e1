//! What a model's surface is made of.

use alloc::sync::Arc;

use crate::machine::model::Paint;
use crate::palette::LightRamp;
use crate::{Point, Size, Surface};

/// Palette indices to wrap round a mesh. It repeats in both directions. Clones share the pixels.
#[derive(Clone, Debug)]
pub struct Texture {
    texels: Arc<[u8]>,
    /// The powers of two of its sides, from 1 to 10.
    width_bits: u32,
    height_bits: u32,
}

impl Texture {
    /// Copies a picture, stretching each side to a power of two from 2 to 1024 if it is not one.
    pub fn new(picture: Surface<&[u8]>) -> Self {
        let size = picture.size();
        let bits = |side: u16| side.clamp(2, 1024).next_power_of_two().ilog2();
        let (width_bits, height_bits) = (bits(size.width), bits(size.height));
        let texel = |index: i32| {
            let (x, y) = (index & ((1 << width_bits) - 1), index >> width_bits);
            let at = Point::new(
                (x * i32::from(size.width)) >> width_bits,
                (y * i32::from(size.height)) >> height_bits,
            );
            picture.get(at).unwrap_or(0)
        };
        Self {
            texels: (0..1 << (width_bits + height_bits)).map(texel).collect(),
            width_bits,
            height_bits,
        }
    }

    /// The width and height, as stored.
    pub fn size(&self) -> Size {
        Size::new(1 << self.width_bits, 1 << self.height_bits)
    }
}

/// What covers one mesh.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Material {
    /// One palette index.
    Color(u8),
    /// A picture.
    Texture(Texture),
    /// Nothing: the mesh is not drawn.
    Hidden,
}

/// How light varies over a triangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shading {
    /// Smoothly, between the vertices' normals. A model with no normals is drawn flat.
    #[default]
    Gouraud,
    /// Not at all: each triangle has one level.
    Flat,
}

/// How to colour a model: what [`Ink`](crate::Ink) is to a sprite.
#[derive(Clone, Copy, Debug)]
pub struct Look<'a> {
    materials: &'a [Material],
    pub(super) ramp: &'a LightRamp,
    pub(super) shading: Shading,
}

impl<'a> Look<'a> {
    /// A material for each mesh, lit through `ramp`. The last material also covers any meshes
    /// after it. [`LightRamp::NONE`] leaves the colours unlit.
    pub const fn new(materials: &'a [Material], ramp: &'a LightRamp) -> Self {
        Self { materials, ramp, shading: Shading::Gouraud }
    }

    /// This look with other shading.
    pub const fn shading(self, shading: Shading) -> Self {
        Self { shading, ..self }
    }

    /// What covers a mesh, unless it is hidden.
    pub(super) fn paint(&self, mesh: usize) -> Option<Paint<'a>> {
        match self.materials.get(mesh).or(self.materials.last())? {
            &Material::Color(color) => Some(Paint::Color(color)),
            Material::Texture(Texture { texels, width_bits, height_bits }) => {
                Some(Paint::Texture(texels, *width_bits, *height_bits))
            }
            Material::Hidden => None,
        }
    }
}
