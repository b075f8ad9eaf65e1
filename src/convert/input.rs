//! One input file, read along with whatever lies beside it.

use std::path::{Path, PathBuf};
use std::string::String;
use std::vec::Vec;

use super::animation::{Animation, FrameInfo};
use super::art::sprites;
use super::error::{ConvertError, InFile};
use super::files::{extension, sibling};
use super::layout::{Layout, aseprite, openra, own};
use super::picture::{Frames, Picture, is_picture, is_png, load_colors};
use super::{Converter, Inputs, Kind, json};
use crate::format::palette::padded;
use crate::format::{self, shp};
use crate::{ClxBuf, Palette, Rect};

pub(super) struct Input {
    /// The name of the file's format.
    pub format: &'static str,
    pub content: Content,
}

#[allow(clippy::large_enum_variant, reason = "there is one for each file")]
pub(super) enum Content {
    /// Frames of indices. Only a result of ours has a known palette.
    Coded { clx: ClxBuf, palette: Option<Palette>, animation: Animation },
    /// The layout fits the picture.
    Picture(Picture, Layout),
}

impl Input {
    pub(super) fn read(path: &Path, options: &Converter) -> Result<Self, ConvertError> {
        let (bytes, extension) = (options.inputs.read(path)?, extension(path));
        let coded = |format, clx: ClxBuf| {
            let animation = still(&clx);
            Ok(Self { format, content: Content::Coded { clx, palette: None, animation } })
        };
        match &*extension {
            _ if is_png(&bytes) => Self::picture(path, bytes, None, options),
            "cel" => coded("CEL", format::parse_cel(&bytes, &options.widths).in_file(path)?),
            "cl2" => coded("CL2", format::parse_cl2(&bytes, &options.widths).in_file(path)?),
            "clx" => Self::clx(path, ClxBuf::untouched(bytes).in_file(path)?, options),
            "shp" => {
                let is_sun = shp::is_tiberian_sun(&bytes);
                let clx = ClxBuf::untouched(shp::shortest(&bytes).in_file(path)?).in_file(path)?;
                coded(
                    if is_sun { "SHP (Tiberian Sun)" } else { "SHP (Tiberian Dawn, Red Alert)" },
                    clx,
                )
            }
            "ldtk" => Err(ConvertError::new(
                path,
                "LDtk's projects are not read; have LDtk save Tiled's TMX files too, and convert those",
            )),
            "json" => {
                json::parse(&bytes).map_err(unless_art).in_file(path)?;
                let (layout, picture) = read_export(path, &bytes)?;
                let bytes = options.inputs.read(&picture)?;
                Self::picture(&picture, bytes, Some((layout, path.into())), options)
            }
            _ if Kind::named(path) == Some(Kind::Art) || is_picture(&bytes) => {
                Self::picture(path, bytes, None, options)
            }
            _ => Err(ConvertError::new(
                path,
                "unknown kind of file; art is .png, .aseprite, .gif, .bmp, .jpg, .tga, .pcx, .cel, .cl2, .shp, .clx or Aseprite's .json",
            )),
        }
    }

    /// With the palette and the timings that were written for it.
    fn clx(path: &Path, clx: ClxBuf, options: &Converter) -> Result<Self, ConvertError> {
        let (inputs, origin) = (&options.inputs, options.inputs.origin(path));
        let palette = origin.as_ref().and_then(|it| it.palette.as_ref()).filter(|it| it.is_file());
        let palette = palette.map(|path| load_colors(path, inputs)).transpose()?;
        let (timings, mut animation) = (path.with_extension("frames.json"), still(&clx));
        if timings.is_file() && origin.is_none_or(|origin| origin.partner.is_some()) {
            let file = json::parse(&inputs.read(&timings)?).in_file(&timings)?;
            let count = animation.frames.len();
            let own = Animation::from_json(&file).filter(|own| own.frames.len() == count);
            let cause = || {
                std::format!(
                    "this does not describe the {count} frames of {}; correct it or remove it",
                    path.display()
                )
            };
            animation = own.ok_or_else(cause).in_file(&timings)?;
        }
        let palette = palette.as_deref().map(padded);
        Ok(Self { format: "CLX", content: Content::Coded { clx, palette, animation } })
    }

    /// `given` is a layout and the file that it came from.
    fn picture(
        path: &Path,
        bytes: Vec<u8>,
        given: Option<(Layout, PathBuf)>,
        options: &Converter,
    ) -> Result<Self, ConvertError> {
        let frames = if given.is_some() { Frames::First } else { Frames::All };
        let mut picture =
            Picture::parse_frames(&bytes, options.transparent, frames).in_file(path)?;
        let export = given.as_ref().map_or(path, |(_, export)| export);
        let for_file = options.options_for(&[path, export]);
        for_file.key.into_iter().for_each(|key| picture.pixels.remove_color(key));
        let (format, size, own) = (picture.format, picture.pixels.size(), picture.layout.take());
        let (layout, source) = match (given, own) {
            (Some(given), _) => given,
            (None, own) if for_file.cuts_frames() => {
                let whole = own.unwrap_or_else(|| Layout::of([Rect::from(size)]));
                let is_empty = |area| picture.pixels.is_empty_in(area);
                (whole.cut_up(&for_file, is_empty).in_file(path)?, path.into())
            }
            (None, Some(own)) => (own, path.into()),
            (None, None) => find_layout(path, &picture, &options.inputs)?,
        };
        let mut layout = layout.fitted(size).in_file(&source)?;
        layout.take_pivots(for_file.pivot);
        if options.keep_trimmed {
            layout.keep_trimmed();
        }
        Ok(Self { format, content: Content::Picture(picture, layout) })
    }
}

/// No duration, origin or tag for any frame.
fn still(clx: &ClxBuf) -> Animation {
    let frames = std::vec![FrameInfo::default(); sprites(clx.view()).count()];
    Animation { frames, ..Animation::default() }
}

/// Nothing says what a malformed file was meant to be.
fn unless_art(cause: String) -> String {
    cause + "; if it is neither a map nor a sheet's layout, move it away from the art"
}

/// The layout in Aseprite's JSON, and the picture that it is about.
pub(super) fn read_export(path: &Path, bytes: &[u8]) -> Result<(Layout, PathBuf), ConvertError> {
    let (layout, image) = aseprite::parse(bytes).in_file(path)?;
    let folder = path.parent().unwrap_or(Path::new(""));
    // Old versions give the full path on the artist's own machine.
    let names = image.iter().flat_map(|image| [Some(&**image), image.rsplit(['/', '\\']).next()]);
    let named = names.flatten().map(|name| folder.join(name)).find(|picture| picture.is_file());
    match named.or_else(|| sibling(path, "png")) {
        Some(picture) => Ok((layout, picture)),
        None => {
            let name = image.unwrap_or_default();
            Err(ConvertError::new(path, format_args!("its picture `{name}` is not beside it")))
        }
    }
}

/// The layout that lies beside or inside a picture, and the file that it came from.
fn find_layout(
    path: &Path,
    picture: &Picture,
    inputs: &Inputs,
) -> Result<(Layout, PathBuf), ConvertError> {
    let size = picture.pixels.size();
    if let Some(text) = picture.text.get(own::KEYWORD) {
        return Ok((own::parse(text).in_file(path)?, path.into()));
    }
    if let Some(json) = sibling(path, "json") {
        let bytes = inputs.read(&json)?;
        json::parse(&bytes).map_err(unless_art).in_file(&json)?;
        let is_another = |other: &PathBuf| other.canonicalize().ok() != path.canonicalize().ok();
        match read_export(&json, &bytes).ok().map(|(_, described)| described).filter(is_another) {
            None if aseprite::is_export(&bytes) => {
                return Ok((aseprite::parse(&bytes).in_file(&json)?.0, json));
            }
            Some(other) if matches!(picture.format, "PNG" | "PCX") => {
                let cause = std::format!(
                    "this is the layout of {}, but has the name of {}; correct its `image`, or rename it",
                    other.display(),
                    path.display()
                );
                return Err(ConvertError::new(&json, cause));
            }
            // A `hero.gif` may be a preview beside `hero.png` and its export.
            _ => {}
        }
    }
    let (mut settings, mut source) = (picture.text.clone(), path.into());
    if let Some(yaml) = sibling(path, "yaml") {
        settings.extend(openra::parse_yaml(&inputs.read(&yaml)?));
        source = yaml;
    }
    let layout = openra::layout(&settings, size).in_file(&source)?;
    Ok((layout.unwrap_or_else(|| Layout::of([Rect::from(size)])), source))
}
