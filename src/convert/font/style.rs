//! Chooses among the fonts of a collection, and the instances of a variable font.

use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use ttf_parser::{Face, Tag, name_id};

use crate::format::FormatError;
use crate::format::error::refuse;

const WEIGHT: Tag = Tag::from_bytes(b"wght");
const REGULAR_WEIGHT: f32 = 400.0;
const MAX_FONTS: u32 = 256;

/// One way to draw a file's glyphs.
struct Style {
    /// Its font's place in the collection.
    font: u32,
    family: String,
    name: String,
    axes: Vec<(Tag, f32)>,
}

/// The font in the style that `wanted` names, or else in the regular one.
pub(super) fn open<'a>(bytes: &'a [u8], wanted: Option<&str>) -> Result<Face<'a>, FormatError> {
    let parse = |index| {
        Face::parse(bytes, index).map_err(|error| {
            FormatError::new(format_args!("this is not a sound TrueType or OpenType font: {error}"))
        })
    };
    let count = ttf_parser::fonts_in_collection(bytes).unwrap_or(1).clamp(1, MAX_FONTS);
    let mut all = Vec::new();
    for index in 0..count {
        all.extend(styles(&parse(index)?, index));
    }
    let named = |name: &str| -> Vec<_> {
        let is_it = |style: &&Style| {
            let names = [&style.name, &format!("{} {}", style.family, style.name)];
            names.iter().any(|own| own.eq_ignore_ascii_case(name.trim()))
        };
        all.iter().filter(is_it).collect()
    };
    let first = parse(0)?;
    let (index, axes) = match (wanted, &named(wanted.unwrap_or("Regular"))[..]) {
        (_, [style, others @ ..]) if others.iter().all(|it| it.font == style.font) => {
            (style.font, style.axes.clone())
        }
        (None, _) if count == 1 => (0, regular(&first)),
        (Some(text), _) if count == 1 && text.contains('=') => (0, settings(&first, text)?),
        _ => {
            let names = all.iter().map(|style| format!("`{} {}`", style.family, style.name));
            let names = names.collect::<Vec<_>>().join(", ");
            refuse!("choose one of its styles with --style or `font_style_of`: {names}");
        }
    };
    let mut font = parse(index)?;
    axes.into_iter().for_each(|(axis, value)| _ = font.set_variation(axis, value));
    Ok(font)
}

/// A variable font's named instances, or the one style of any other font.
fn styles(font: &Face<'_>, index: u32) -> Vec<Style> {
    let either = |new, old| name(font, new).or_else(|| name(font, old)).unwrap_or_default();
    let family = either(name_id::TYPOGRAPHIC_FAMILY, name_id::FAMILY);
    let style = |name, axes| Style { font: index, family: family.clone(), name, axes };
    let instances = instance_records(font).unwrap_or_default().into_iter().filter_map(|record| {
        let (&[high, low, _, _], values) = record.split_first_chunk()?;
        let values = values.as_chunks().0.iter().map(|it| i32::from_be_bytes(*it) as f32 / 65536.0);
        let axes = font.variation_axes().into_iter().map(|axis| axis.tag).zip(values);
        Some(style(name(font, u16::from_be_bytes([high, low]))?, axes.collect()))
    });
    let mut styles: Vec<_> = instances.collect();
    if styles.is_empty() {
        let name = either(name_id::TYPOGRAPHIC_SUBFAMILY, name_id::SUBFAMILY);
        let axes = if name.eq_ignore_ascii_case("Regular") { regular(font) } else { Vec::new() };
        styles.push(style(name, axes));
    }
    styles
}

/// From the `fvar` table, of which `ttf_parser` gives only the axes.
fn instance_records<'a>(font: &Face<'a>) -> Option<Vec<&'a [u8]>> {
    let table = font.raw_face().table(Tag::from_bytes(b"fvar"))?;
    let words = table.as_chunks().0.first_chunk::<8>()?;
    let [_, _, axes_at, _, axis_count, axis_size, count, size] =
        words.map(|word| usize::from(u16::from_be_bytes(word)));
    let records = table.get(axes_at + axis_count * axis_size..)?;
    Some(records.chunks_exact(size.max(1)).take(count).collect())
}

/// In English, if the font has it in several languages.
fn name(font: &Face<'_>, id: u16) -> Option<String> {
    let names = font.names().into_iter().filter(|name| name.name_id == id);
    let name = names.max_by_key(|name| (name.is_unicode(), name.language_id == 0x409))?;
    let old = || encoding_rs::MACINTOSH.decode(name.name).0.to_string();
    Some(name.to_string().unwrap_or_else(old))
}

/// A variable font's default is often its thinnest.
fn regular(font: &Face<'_>) -> Vec<(Tag, f32)> {
    let weights = font.variation_axes().into_iter().filter(|axis| axis.tag == WEIGHT);
    // Apple's old fonts count their weight from 1.
    weights.filter(|axis| axis.max_value >= 100.0).map(|_| (WEIGHT, REGULAR_WEIGHT)).collect()
}

/// Reads `wght=650,wdth=80`.
fn settings(font: &Face<'_>, text: &str) -> Result<Vec<(Tag, f32)>, FormatError> {
    let mut axes = regular(font);
    for setting in text.split(',') {
        let found = setting.split_once('=').and_then(|(tag, value)| {
            let (tag, value) =
                (Tag::from_bytes_lossy(tag.trim().as_bytes()), value.trim().parse().ok()?);
            let axis = font.variation_axes().into_iter().find(|axis| axis.tag == tag)?;
            (axis.min_value..=axis.max_value).contains(&value).then_some((tag, value))
        });
        let Some(found) = found else {
            let known = font.variation_axes().into_iter();
            let known =
                known.map(|it| format!("{} from {} to {}", it.tag, it.min_value, it.max_value));
            let known = known.reduce(|all, next| all + ", " + &next).unwrap_or("none".into());
            refuse!("the style `{setting}` is not within the font's axes, which are {known}");
        };
        axes.push(found);
    }
    Ok(axes)
}
