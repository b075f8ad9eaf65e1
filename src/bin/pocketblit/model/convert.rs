//! `pocketblit convert MODEL.iqm`

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result};
use pocketblit::convert::{Inputs, Outputs, make_palette, quantize};
use pocketblit::format::{self, Image};
use pocketblit::model::Model;
use pocketblit::palette::LightRamp;
use pocketblit::{Palette, Rgb};

use super::textures::{self, Choice, stem};
use crate::names::extension;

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

/// A model's skins, and their pictures.
pub struct Dressed {
    /// The model's own file, unless it is not to be written.
    model: Option<Vec<u8>>,
    outfits: Vec<Outfit>,
    pictures: BTreeMap<Choice, Image<Rgb>>,
}

impl Dressed {
    pub fn new(outfits: Vec<Outfit>, inputs: &Inputs) -> Result<Self> {
        let choices = outfits.iter().flat_map(|outfit| &outfit.meshes).map(|(_, choice)| choice);
        let choices: BTreeSet<_> = choices.filter(|&choice| *choice != Choice::Hidden).collect();
        let pictures =
            choices.into_iter().map(|choice| Ok((choice.clone(), choice.picture(inputs)?)));
        Ok(Self { model: None, pictures: pictures.collect::<Result<_>>()?, outfits })
    }

    /// The model at `path`, with every skin that lies beside it.
    pub fn read(path: &Path, inputs: &Inputs) -> Result<Self> {
        let bytes = inputs.read(path)?;
        let model = Model::parse(&bytes).with_context(|| path.display().to_string())?;
        let others =
            textures::other_skins(path, inputs).into_iter().map(|it| (stem(&it), Some(it)));
        let skins = [(stem(path), textures::usual_skin(path, inputs))].into_iter().chain(others);
        let outfits = skins.map(|(name, skin)| {
            Ok(Outfit::new(name, &model, textures::choose(&model, path, skin.as_deref(), inputs)?))
        });
        Ok(Self { model: Some(bytes), ..Self::new(outfits.collect::<Result<_>>()?, inputs)? })
    }

    /// Adds its files to `folder`, and says how many they are. `shared` is that folder's palette.
    pub fn write(
        &self,
        folder: &Path,
        palette: &Palette,
        shared: Option<&Path>,
        outputs: &mut Outputs,
    ) -> Result<usize> {
        let (files, indices) = self.files(palette)?;
        let own = folder.join(format!("{}.pal", self.outfits[0].stem));
        for (name, bytes) in &files {
            outputs.update(folder.join(name), bytes)?;
            match (&*extension(name.as_ref()), shared) {
                ("clx" | "ramp", _) => {
                    outputs.needs_palette(shared.unwrap_or(&own), palette, indices.clone())?;
                }
                // It is then kept the same as the folder's.
                ("pal", Some(shared)) => outputs.needs_palette(shared, palette, [])?,
                _ => {}
            }
        }
        Ok(files.len())
    }

    /// The textures and each outfit's `.skin`, `.pal` and `.ramp`, and the indices that they can show.
    pub fn files(&self, palette: &Palette) -> Result<(Folder, BTreeSet<u8>)> {
        let images =
            quantize(&Vec::from_iter(self.pictures.values().cloned()), Some(palette)).images;
        let ramp = LightRamp::new(palette, DARKEST_LEVEL);
        let tables = Vec::from_iter(ramp.trns().iter().map(|trn| *trn.as_bytes()));
        let lit = BTreeSet::from_iter(images.iter().flat_map(Image::pixels).flatten().copied());
        let shaded =
            lit.iter().flat_map(|&index| tables.iter().map(move |it| it[usize::from(index)]));
        let indices = &lit | &shaded.collect();
        let images = BTreeMap::from_iter(self.pictures.keys().zip(images));

        let mut files = Folder::new();
        let mut names = BTreeMap::from([(&Choice::Hidden, "*off".to_string())]);
        for Outfit { stem, meshes } in &self.outfits {
            let mut skin = String::new();
            for (mesh, choice) in meshes {
                if !names.contains_key(choice) {
                    let name = texture_name(stem, choice, &files);
                    let clx = format::encode(std::slice::from_ref(&images[choice]))?;
                    files.insert(name.clone(), clx.as_bytes().into());
                    names.insert(choice, name);
                }
                writeln!(skin, "{mesh},{}", names[choice])?;
            }
            files.insert(format!("{stem}.skin"), skin.into());
            files.insert(format!("{stem}.pal"), palette.to_bytes().into());
            files.insert(format!("{stem}.ramp"), tables.concat());
        }
        files.extend(
            self.model.clone().map(|bytes| (format!("{}.iqm", self.outfits[0].stem), bytes)),
        );
        Ok((files, indices))
    }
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

/// The colours that these models show in light and in shade, and how many pixels have each.
pub fn shades<'a>(models: impl IntoIterator<Item = &'a Dressed>) -> Vec<(Rgb, u64)> {
    let mut counts = HashMap::new();
    shaded_pixels(models).for_each(|color| *counts.entry(color).or_default() += 1);
    counts.into_iter().collect()
}

/// For models alone: black at index 0, white at 255, and their colours between.
pub fn lit_palette<'a>(models: impl IntoIterator<Item = &'a Dressed>) -> Palette {
    let mut colors = [Rgb::new(0, 0, 0); 256];
    colors[255] = Rgb::new(255, 255, 255);
    let chosen = make_palette(shaded_pixels(models), 254);
    colors[1..].iter_mut().zip(chosen).for_each(|(slot, color)| *slot = color);
    Palette::new(colors)
}

fn shaded_pixels<'a>(models: impl IntoIterator<Item = &'a Dressed>) -> impl Iterator<Item = Rgb> {
    let pictures = models.into_iter().flat_map(|model| model.pictures.values());
    pictures.flat_map(Image::pixels).flatten().flat_map(|&Rgb { r, g, b }| {
        (0..DARKEST_LEVEL * 3 / 4).map(move |level| {
            let light = u16::from(DARKEST_LEVEL - level);
            let [r, g, b] =
                [r, g, b].map(|it| (u16::from(it) * light / u16::from(DARKEST_LEVEL)) as u8);
            Rgb::new(r, g, b)
        })
    })
}
