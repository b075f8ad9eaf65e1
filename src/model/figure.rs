//! A converted model with its textures, and the one-call way to draw it.

use alloc::format;
use alloc::vec::Vec;

use super::error::refuse;
use super::render::Pass;
use super::{
    Camera, Fixed, Frame, Look, Material, Model, ModelError, Pose, Shading, Skin, Stage, Texture,
    Transform,
};
use crate::draw::for_canvas_and_list;
use crate::files::Files;
use crate::palette::LightRamp;
use crate::{Bitmap, Clx, Ink, Palette, Point, Rect, Trn};

const LARGEST_TEXTURE: u16 = 1024;

/// A model with everything that drawing it needs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Figure {
    /// The model, and the moment that it is in.
    pub pose: Pose,
    /// One for each mesh.
    pub materials: Vec<Material>,
    /// The levels that light it.
    pub ramp: LightRamp,
    /// The colours that its materials were made for.
    pub palette: Palette,
}

impl Figure {
    /// A figure from its parts.
    pub fn new(pose: Pose, materials: Vec<Material>, ramp: LightRamp, palette: Palette) -> Self {
        Self { pose, materials, ramp, palette }
    }

    /// Loads `NAME.iqm` from a folder that `pocketblit convert` wrote.
    #[cfg(feature = "std")]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, ModelError> {
        Self::read(&path.as_ref().to_string_lossy(), &mut crate::files::Folder::beside("".as_ref()))
    }

    /// As [`Figure::load`], but asks `files` for `name`, then for the others in the same folder.
    pub fn read(name: &str, files: &mut dyn Files) -> Result<Self, ModelError> {
        let model =
            Model::parse(&read(files, name)?).map_err(|error| ModelError::in_file(name, &error))?;
        Self::dress(model, name, files)
    }

    /// Gives a model that is already parsed the files that `pocketblit convert` wrote beside
    /// `name`: its `.skin`, `.pal`, `.ramp` and textures. Name a `.skin` file to choose that skin.
    pub fn dress(model: Model, name: &str, files: &mut dyn Files) -> Result<Self, ModelError> {
        let folder =
            &name[..name.bytes().rposition(|byte| byte == b'/').map_or(0, |slash| slash + 1)];
        let stem = &name[..name
            .bytes()
            .rposition(|byte| byte == b'.')
            .filter(|&dot| dot > folder.len())
            .unwrap_or(name.len())];
        let mut beside = |extension: &str| {
            let name = format!("{stem}.{extension}");
            match files.read(&name) {
                Ok(bytes) => Ok((bytes, name)),
                Err(error) => {
                    refuse!("{name}: {error}; `pocketblit convert MODEL.iqm --out DIR` writes it")
                }
            }
        };
        let (skin, skin_name) = beside("skin")?;
        let skin = Skin::parse(&skin).map_err(|error| ModelError::in_file(&skin_name, &error))?;
        let (palette, palette_name) = beside("pal")?;
        let Some(palette) = palette.as_array().map(Palette::from_bytes) else {
            refuse!("{palette_name}: a palette is 768 bytes, not {}", palette.len());
        };
        let (ramp, ramp_name) = beside("ramp")?;
        let (tables, []) = ramp.as_chunks() else {
            refuse!("{ramp_name}: a ramp is 256 bytes for each level, not {} in all", ramp.len());
        };
        let ramp = LightRamp::from_trns(tables.iter().map(Trn::from_bytes).collect());

        let (mut materials, mut names) = (Vec::<Material>::new(), Vec::new());
        for (index, mesh) in model.meshes().iter().enumerate() {
            let Some(texture) = skin.texture(&model, index) else {
                refuse!("{skin_name}: no texture for the mesh '{}'", mesh.name());
            };
            let earlier = names.iter().zip(&materials).find(|&(&name, _)| name == texture);
            materials.push(match earlier {
                Some((_, material)) => material.clone(),
                None if Skin::hides(texture) => Material::Hidden,
                None => material(&format!("{folder}{texture}"), files)?,
            });
            names.push(texture);
        }
        Ok(Self::new(Pose::new(model), materials, ramp, palette))
    }

    /// The model.
    pub fn model(&self) -> &Model {
        self.pose.model()
    }
}

fn read(files: &mut dyn Files, name: &str) -> Result<Vec<u8>, ModelError> {
    files.read(name).map_err(|error| ModelError::in_file(name, &error))
}

/// A texture is stored as the first frame of a CLX file. One pixel is a plain colour.
#[inline(never)]
fn material(name: &str, files: &mut dyn Files) -> Result<Material, ModelError> {
    let bytes = read(files, name)?;
    let sprite = Clx::new(&bytes).map_err(|error| ModelError::in_file(name, &error))?.sprite(0);
    let size = sprite.size();
    if size.is_empty() || size.width.max(size.height) > LARGEST_TEXTURE {
        refuse!("{name}: a texture's sides are 1 to {LARGEST_TEXTURE} pixels, not {size}");
    }
    let mut picture = Bitmap::new(size);
    picture.canvas().draw(sprite, Point::ZERO, Ink::PLAIN);
    Ok(match picture.get(Point::ZERO) {
        Some(color) if size.area() == 1 => Material::Color(color),
        _ => Material::Texture(Texture::new(picture.view())),
    })
}

/// How [`Canvas::draw_portrait`](crate::Canvas::draw_portrait) shows a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Portrait {
    /// The moment to show.
    pub frame: Frame,
    /// How many pixels tall the model's first frame is, or its base pose if it has no frames.
    pub height: u16,
    /// Degrees that the model is turned to its left, from facing the viewer.
    pub yaw: Fixed,
    /// Degrees that it is seen from above.
    pub pitch: Fixed,
    /// How light varies over each triangle.
    pub shading: Shading,
    /// The colour of an outline.
    pub outline: Option<u8>,
}

impl Portrait {
    /// From the front, smoothly shaded, with no outline.
    pub const fn new(frame: Frame, height: u16) -> Self {
        Self {
            frame,
            height,
            yaw: Fixed::ZERO,
            pitch: Fixed::ZERO,
            shading: Shading::Gouraud,
            outline: None,
        }
    }

    /// This portrait with the model turned to its left.
    pub fn yaw(self, degrees: impl Into<Fixed>) -> Self {
        Self { yaw: degrees.into(), ..self }
    }

    /// This portrait seen from above.
    pub fn pitch(self, degrees: impl Into<Fixed>) -> Self {
        Self { pitch: degrees.into(), ..self }
    }

    /// This portrait with other shading.
    pub const fn shading(self, shading: Shading) -> Self {
        Self { shading, ..self }
    }

    /// This portrait with an outline.
    pub const fn outline(self, color: u8) -> Self {
        Self { outline: Some(color), ..self }
    }
}

impl Figure {
    /// Poses the figure, and starts its picture on `stage`.
    #[inline(never)]
    fn sit(&mut self, stage: &mut Stage, area: Rect, portrait: &Portrait) -> Pass<'_> {
        let bounds = self.model().bounds_of(0..1);
        stage
            .begin(&Camera::framing(&bounds, -portrait.yaw, portrait.pitch, portrait.height), area);
        self.pose.set(portrait.frame);
        let look = Look::new(&self.materials, &self.ramp).shading(portrait.shading);
        Pass {
            outline: portrait.outline,
            ..Pass::solid(&mut self.pose, &Transform::IDENTITY, look)
        }
    }
}

for_canvas_and_list!(
    impl<'a> Both {
        /// Poses a figure and draws it in the middle of `area`, changing nothing outside. It starts a
        /// new picture on `stage`. A list borrows neither the stage nor the figure.
        pub fn draw_portrait(
            &mut self,
            stage: &mut Stage,
            figure: &mut Figure,
            area: Rect,
            portrait: Portrait,
        ) {
            let mut pass = figure.sit(stage, area, &portrait);
            self.draw_pass(stage, &mut pass);
        }
    }
);
