//! Opens a model as the artist left it, or as `convert` wrote it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use pocketblit::convert::{Inputs, load_palette};
use pocketblit::model::{Animation, Figure, Model};

use super::convert::{Dressed, Outfit, lit_palette};
use super::textures::{self, Choice};

/// How to find a model's other parts.
#[derive(clap::Args)]
pub struct Parts {
    /// Play the animations of this IQM file, in place of the model's own (may be repeated)
    #[arg(long, value_name = "FILE", help_heading = "Models")]
    animations: Vec<PathBuf>,
    /// The .skin file that names each mesh's texture [default: MODEL.skin, else the materials]
    #[arg(long, value_name = "FILE", help_heading = "Models")]
    skin: Option<PathBuf>,
    /// One PNG, TGA or JPEG texture for every mesh
    #[arg(long, value_name = "FILE", conflicts_with = "skin", help_heading = "Models")]
    texture: Option<PathBuf>,
    /// Map the textures to this palette [default: one made for them]
    #[arg(long, value_name = "FILE", help_heading = "Models")]
    pub palette: Option<PathBuf>,
}

impl Parts {
    pub fn figure(&self, path: &Path) -> Result<Figure> {
        self.recorded_figure(path, &Inputs::new())
    }

    /// Adds the files that it reads to `inputs`.
    pub fn recorded_figure(&self, path: &Path, inputs: &Inputs) -> Result<Figure> {
        self.animations.iter().map(AsRef::as_ref).chain([path]).for_each(|file| inputs.add(file));
        let model = open(path, &self.animations)?;
        let named = self.skin.as_deref().unwrap_or(path);
        if self.texture.is_none() && named.with_extension("ramp").is_file() {
            if self.palette.is_some() {
                bail!(
                    "{}: it is already converted to a palette; give the original with --palette",
                    path.display()
                );
            }
            let name = named.file_name().unwrap_or_default().to_string_lossy();
            let figure = Figure::dress(model, &name, &mut inputs.beside(named));
            return figure.with_context(|| named.display().to_string());
        }
        let choices = match &self.texture {
            Some(texture) => vec![Choice::Picture(texture.clone()); model.meshes().len()],
            None => textures::choose(
                &model,
                path,
                self.skin.clone().or_else(|| textures::usual_skin(path, inputs)).as_deref(),
                inputs,
            )?,
        };
        let dressed = Dressed::new(vec![Outfit::new("model".into(), &model, choices)], inputs)?;
        self.palette.iter().for_each(|path| inputs.add(path));
        let given = self.palette.as_ref().map(load_palette).transpose()?;
        let (files, _) = dressed.files(&given.unwrap_or_else(|| lit_palette([&dressed])))?;
        let mut read = |name: &str| files.get(name).cloned().ok_or_else(|| "not converted".into());
        Ok(Figure::dress(model, "model.iqm", &mut read)?)
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(Inputs::new().read(path)?)
}

pub fn open(path: &Path, animations: &[PathBuf]) -> Result<Model> {
    let bytes = read(path)?;
    let own = Model::parse(&bytes).with_context(|| path.display().to_string());
    if animations.is_empty() {
        return own;
    }
    own?;
    let others = animations.iter().map(|path| read(path)).collect::<Result<Vec<_>>>()?;
    let others: Vec<_> = others.iter().map(Vec::as_slice).collect();
    Model::parse_with_animations(&bytes, &others).with_context(|| {
        let names: Vec<_> = animations.iter().map(|path| path.display().to_string()).collect();
        format!("{} with {}", path.display(), names.join(", "))
    })
}

/// The number of the animation that the user named, or numbered.
pub fn find_animation(model: &Model, name: &str) -> Result<usize> {
    let names: Vec<_> = model.animations().iter().map(Animation::name).collect();
    let number = name.parse().ok().filter(|&number| number < names.len());
    match names.iter().position(|known| known.eq_ignore_ascii_case(name)).or(number) {
        Some(index) => Ok(index),
        None if names.is_empty() => {
            bail!("the model has no animation; --animations names a file of them")
        }
        None => bail!("there is no animation '{name}'; the model has: {}", names.join(", ")),
    }
}
