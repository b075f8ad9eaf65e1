//! `pocketblit convert MODEL.iqm`

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use pocketblit::convert::{Inputs, Outputs, load_palette, make_palette, quantize};
use pocketblit::format::{self, Image};
use pocketblit::model::Model;
use pocketblit::palette::LightRamp;
use pocketblit::{Palette, Rgb};

use super::textures::{self, Choice, stem};

/// 4 KiB of tables, of which the default light uses 10 levels.
const DARKEST_LEVEL: u8 = 16;

/// The bytes of each file, by name.
type Folder = BTreeMap<String, Vec<u8>>;

/// One skin of one model.
pub struct Outfit {
    stem: String,
    /// What the `.skin` file calls each mesh, and what covers it.
    meshes: Vec<(String, Choice)>,
}

impl Outfit {
    pub fn new(stem: String, model: &Model, choices: Vec<Choice>) -> Self {
        let key = |(index, mesh): (usize, &pocketblit::model::Mesh)| {
            let namesakes = model
                .meshes()
                .iter()
                .filter(|other| other.name().eq_ignore_ascii_case(mesh.name()));
            let is_plain = !mesh.name().is_empty() && mesh.name().chars().all(is_plain);
            if is_plain && namesakes.count() == 1 {
                mesh.name().into()
            } else {
                format!("#{index}")
            }
        };
        Self { stem, meshes: model.meshes().iter().enumerate().map(key).zip(choices).collect() }
    }
}

/// Whether a `.skin` file and any file system can hold this character in a name.
fn is_plain(character: char) -> bool {
    character.is_alphanumeric() || "._-".contains(character)
}

pub fn convert(models: &[PathBuf], out: &Path, palette: Option<&Path>) -> Result<()> {
    let inputs = Inputs::new();
    let mut outputs = Outputs::new(&inputs);
    let count = add_converted(models, out, palette, &inputs, &mut outputs)?;
    outputs.commit()?;
    log::info!("wrote {count} files to {}", out.display());
    Ok(())
}

/// Returns how many files the models became.
pub fn add_converted(
    models: &[PathBuf],
    out: &Path,
    palette: Option<&Path>,
    inputs: &Inputs,
    outputs: &mut Outputs,
) -> Result<usize> {
    let (mut copies, mut outfits) = (Folder::new(), Vec::new());
    for path in models {
        let bytes = inputs.read(path)?;
        let model = Model::parse(&bytes).with_context(|| path.display().to_string())?;
        if copies.insert(format!("{}.iqm", stem(path)), bytes).is_some() {
            bail!(
                "{}: another model has the same name; convert them into different folders",
                path.display()
            );
        }
        let others = textures::other_skins(path).into_iter().map(|skin| (stem(&skin), Some(skin)));
        for (name, skin) in [(stem(path), textures::usual_skin(path))].into_iter().chain(others) {
            outfits.push(Outfit::new(
                name,
                &model,
                textures::choose(&model, path, skin.as_deref(), inputs)?,
            ));
        }
    }
    let mut files = dressing_files(&outfits, palette, inputs)?;
    files.append(&mut copies);
    files.iter().try_for_each(|(name, bytes)| outputs.update(out.join(name), bytes))?;
    Ok(files.len())
}

/// The `.skin`, `.pal`, `.ramp` and textures of each outfit, all in one palette.
pub fn dressing_files(
    outfits: &[Outfit],
    palette: Option<&Path>,
    inputs: &Inputs,
) -> Result<Folder> {
    let choices = outfits.iter().flat_map(|outfit| &outfit.meshes).map(|(_, choice)| choice);
    let choices: BTreeSet<_> = choices.filter(|&choice| *choice != Choice::Hidden).collect();
    let pictures =
        choices.iter().map(|choice| choice.picture(inputs)).collect::<Result<Vec<_>>>()?;
    palette.into_iter().for_each(|path| inputs.add(path));
    let palette = palette.map(load_palette).transpose()?.unwrap_or_else(|| lit_palette(&pictures));
    let images: BTreeMap<_, _> =
        choices.into_iter().zip(quantize(&pictures, Some(&palette)).images).collect();
    let ramp: Vec<_> = LightRamp::new(&palette, DARKEST_LEVEL)
        .trns()
        .iter()
        .flat_map(|trn| *trn.as_bytes())
        .collect();

    let (mut files, mut names) =
        (Folder::new(), BTreeMap::from([(&Choice::Hidden, "*off".to_string())]));
    for Outfit { stem, meshes } in outfits {
        let mut skin = String::new();
        for (mesh, choice) in meshes {
            if !names.contains_key(choice) {
                let name = texture_name(stem, choice, &files);
                files.insert(
                    name.clone(),
                    format::encode(&[images[choice].clone()])?.as_bytes().into(),
                );
                names.insert(choice, name);
            }
            writeln!(skin, "{mesh},{}", names[choice])?;
        }
        files.insert(format!("{stem}.skin"), skin.into());
        files.insert(format!("{stem}.pal"), palette.to_bytes().into());
        files.insert(format!("{stem}.ramp"), ramp.clone());
    }
    Ok(files)
}

/// It starts with the model's name, so that models converted into one folder do not clash.
fn texture_name(model: &str, choice: &Choice, taken: &Folder) -> String {
    let picture = if let Choice::Picture(path) = choice { stem(path) } else { "plain".into() };
    let mut name = format!("{model}.{picture}").replace(|character| !is_plain(character), "_");
    while taken.keys().any(|other| other.eq_ignore_ascii_case(&format!("{name}.clx"))) {
        name.push('_');
    }
    name + ".clx"
}

/// Black at index 0, white at 255, and between them the pictures' colours in light and in shade.
fn lit_palette(pictures: &[Image<Rgb>]) -> Palette {
    let solid = pictures.iter().flat_map(Image::pixels).flatten();
    let shades = |color: &Rgb| {
        let dim = |channel: u8, level: u8| {
            (u16::from(channel) * u16::from(DARKEST_LEVEL - level) / u16::from(DARKEST_LEVEL)) as u8
        };
        let Rgb { r, g, b } = *color;
        (0..DARKEST_LEVEL * 3 / 4)
            .map(move |level| Rgb::new(dim(r, level), dim(g, level), dim(b, level)))
    };
    let mut colors = [Rgb::new(0, 0, 0); 256];
    colors[255] = Rgb::new(255, 255, 255);
    colors[1..]
        .iter_mut()
        .zip(make_palette(solid.flat_map(shades), 254))
        .for_each(|(slot, color)| *slot = color);
    Palette::new(colors)
}
