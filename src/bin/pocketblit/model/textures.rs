//! Finds and decodes each mesh's texture.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use pocketblit::convert::{Inputs, load_texture};
use pocketblit::format::Image;
use pocketblit::model::{Model, Skin};
use pocketblit::{Rgb, Size};

const EXTENSIONS: [&str; 8] = ["png", "tga", "jpg", "jpeg", "aseprite", "ase", "gif", "bmp"];
/// In a `.skin` file, it stands for no picture.
const PLAIN_NAME: &str = "*plain";
const PLAIN: Rgb = Rgb::new(200, 200, 200);

/// What covers a mesh.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Choice {
    Picture(PathBuf),
    Plain,
    Hidden,
}

/// A choice for each mesh: what `skin` says, or else what its material names.
pub fn choose(
    model: &Model,
    path: &Path,
    skin_path: Option<&Path>,
    inputs: &Inputs,
) -> Result<Vec<Choice>> {
    let parse =
        |path: &Path| Skin::parse(&inputs.read(path)?).with_context(|| path.display().to_string());
    let skin = skin_path.map(parse).transpose()?.unwrap_or_default();
    let mut choices = Vec::new();
    for (index, mesh) in model.meshes().iter().enumerate() {
        let named = skin.texture(model, index);
        let label = if mesh.name().is_empty() { format!("#{index}") } else { mesh.name().into() };
        choices.push(match (named, skin_path) {
            (Some(PLAIN_NAME), _) => Choice::Plain,
            _ if Skin::hides(named.unwrap_or(mesh.material())) => Choice::Hidden,
            (Some(name), Some(skin_path)) => {
                match find(skin_path, name).or_else(|| find(path, name)) {
                    Some(found) => Choice::Picture(found),
                    None => bail!(
                        "{}: cannot find '{name}', the texture of the mesh '{label}'",
                        skin_path.display()
                    ),
                }
            }
            _ => match find(path, mesh.material()).or_else(|| find(path, &stem(path))) {
                Some(found) => Choice::Picture(found),
                None => without_picture(path, &label, mesh.material())?,
            },
        });
    }
    Ok(choices)
}

/// A material may be a mere name. But one that names a picture's file needs that picture.
fn without_picture(model: &Path, mesh: &str, material: &str) -> Result<Choice> {
    let (skin, model) = (model.with_extension("skin"), model.display());
    let remedy = format!("a line '{mesh},PICTURE' in {} gives it one", skin.display());
    if EXTENSIONS.contains(&&*crate::names::extension(material.as_ref())) {
        bail!(
            "{model}: cannot find '{material}', the texture of the mesh '{mesh}'; {remedy}, \
             and '{mesh},{PLAIN_NAME}' leaves it grey"
        );
    }
    log::warn!(
        "{model}: no picture is called '{material}', so the mesh '{mesh}' is plain grey; {remedy}"
    );
    Ok(Choice::Plain)
}

/// `MODEL.skin`, or Quake 3's `MODEL_default.skin`.
pub fn usual_skin(model: &Path, inputs: &Inputs) -> Option<PathBuf> {
    let files = skins_beside(model, inputs);
    ["", "_default"]
        .iter()
        .find_map(|suffix| called(&files, &format!("{}{suffix}.skin", stem(model))))
}

/// Every `MODEL_NAME.skin` that is not another model's own.
pub fn other_skins(model: &Path, inputs: &Inputs) -> Vec<PathBuf> {
    let (files, prefix) = (files_in(folder_of(model)), format!("{}_", stem(model)).to_lowercase());
    let is_skin = |path: &&PathBuf| {
        stem(path).to_lowercase().starts_with(&prefix)
            && called(&files, &format!("{}.iqm", stem(path))).is_none()
    };
    skins_beside(model, inputs).iter().filter(is_skin).cloned().collect()
}

/// Without those that an earlier conversion of this model wrote.
fn skins_beside(model: &Path, inputs: &Inputs) -> Vec<PathBuf> {
    let (mut files, model_place) = (files_in(folder_of(model)), model.canonicalize().ok());
    files.retain(|path| {
        crate::names::extension(path) == "skin"
            && inputs.origin(path).is_none_or(|origin| origin.source != model_place)
    });
    files
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Names in models are written on other machines: for another root folder, with backslashes, in
/// another letter case, and with no extension or one that the file has since lost.
fn find(beside: &Path, name: &str) -> Option<PathBuf> {
    let (folder, name) = (folder_of(beside), PathBuf::from(name.replace('\\', "/")));
    let whole = name.file_name()?.to_string_lossy();
    let is_picture = name
        .extension()
        .is_some_and(|text| EXTENSIONS.iter().any(|known| text.eq_ignore_ascii_case(known)));
    let bare = if is_picture { stem(&name) } else { whole.to_string() };
    let names = is_picture
        .then(|| whole.to_string())
        .into_iter()
        .chain(EXTENSIONS.map(|extension| format!("{bare}.{extension}")));
    let inner = name.parent().unwrap_or("".as_ref());
    let mut folders = vec![folder.join(inner), folder.into(), folder.join("textures")];
    if inner != "" {
        folders.extend(std::path::absolute(folder).ok()?.ancestors().map(|root| root.join(inner)));
    }
    folders.iter().find_map(|folder| {
        let files = files_in(folder);
        names.clone().find_map(|name| called(&files, &name))
    })
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| *folder != "").unwrap_or(".".as_ref())
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> =
        entries.map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    files.sort();
    files
}

/// The file with exactly this name, or else with it in any letter case.
fn called(files: &[PathBuf], name: &str) -> Option<PathBuf> {
    let matches = files.iter().filter(|path| {
        path.file_name().is_some_and(|own| own.to_string_lossy().eq_ignore_ascii_case(name))
    });
    matches.min_by_key(|path| !path.ends_with(name)).cloned()
}

impl Choice {
    /// Solid all over, with sides that are powers of two.
    pub fn picture(&self, inputs: &Inputs) -> Result<Image<Rgb>> {
        let Self::Picture(path) = self else {
            return Ok(Image::from_fn(Size::new(1, 1), |_| Some(PLAIN)));
        };
        Ok(load_texture(path, inputs)?)
    }
}
