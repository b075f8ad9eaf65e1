//! OpenRA's metadata, from a PNG's text chunks or a `.yaml` beside it.

use core::str::FromStr;
use std::collections::HashMap;
use std::format;
use std::string::String;
use std::vec::Vec;

use super::{Cut, Layout};
use crate::format::FormatError;
use crate::format::error::refuse;
use crate::{Point, Rect, Size};

pub(in crate::convert) type Settings = HashMap<String, String>;

/// Reads `Key: value` lines. OpenRA's files are not real YAML: they may be indented with tabs.
/// A key that has several values gets the first two, a line each.
pub(in crate::convert) fn parse_yaml(bytes: &[u8]) -> Settings {
    let setting = |line: &str| -> Option<(String, String)> {
        let (key, value) = line.split('#').next()?.split_once(':')?;
        let known = ["FrameSize", "FrameAmount", "Offset"];
        let key = known
            .into_iter()
            .find(|name| name.eq_ignore_ascii_case(key.trim()))
            .unwrap_or(key.trim());
        Some((key.into(), value.trim().trim_matches(['"', '\'', '[', ']']).into()))
    };
    let mut settings = Settings::new();
    for (key, value) in encoding_rs::UTF_8.decode(bytes).0.split(['\n', '\r']).filter_map(setting) {
        let known = settings.entry(key).or_insert_with(|| value.clone());
        if *known != value && !known.contains('\n') {
            *known = format!("{known}\n{value}");
        }
    }
    settings
}

pub(in crate::convert) fn is_setting(key: &str) -> bool {
    matches!(key, "FrameSize" | "FrameAmount" | "Offset") || key.starts_with("Frame[")
}

/// The frames that the settings describe, if they describe any.
pub(in crate::convert) fn layout(
    settings: &Settings,
    picture: Size,
) -> Result<Option<Layout>, FormatError> {
    let listed = settings.keys().filter(|key| key.starts_with("Frame[")).count();
    if listed > 0 {
        let cut = |index| match read(
            settings,
            &format!("Frame[{index}]"),
            "x,y,width,height;x,y",
            region,
        )? {
            Some(cut) => Ok(cut),
            None => refuse!("it lists {listed} frames, and Frame[{index}] is not one of them"),
        };
        return Ok(Some(Layout::of(
            (0..listed).map(cut).collect::<Result<Vec<_>, FormatError>>()?,
        )));
    }
    let size = read(settings, "FrameSize", "width,height", |text| {
        numbers(text).map(|[w, h]| Size::new(w, h))
    })?;
    let count = read(settings, "FrameAmount", "a number from 1 to 65535", |text| {
        numbers::<u16, 1>(text).map(|[count]| count).filter(|&count| count > 0)
    })?;
    let origin = read(settings, "Offset", "x,y", offset)?;
    let size = match (size, count, origin) {
        (Some(size), ..) => size,
        (None, None, None) => return Ok(None),
        (None, count, _) => Size::new(picture.width / count.unwrap_or(1), picture.height),
    };
    let mut layout = Layout::grid(picture, size, count.map(usize::from))?;
    layout.cuts.iter_mut().for_each(|cut| cut.info.origin = origin.unwrap_or_default());
    Ok(Some(layout))
}

fn read<T>(
    settings: &Settings,
    key: &str,
    form: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, FormatError> {
    if let Some((first, second)) = settings.get(key).and_then(|text| text.trim().split_once('\n')) {
        refuse!("{key} is given twice, as `{first:.40}` and as `{second:.40}`");
    }
    let fault = |text| FormatError::new(format_args!("{key} must be {form}, not `{text:.40}`"));
    settings.get(key).map(|text| parse(text).ok_or_else(|| fault(text))).transpose()
}

fn region(text: &str) -> Option<Cut> {
    let (area, origin) = text.split_once(';').unwrap_or((text, "0,0"));
    let [x, y, width, height] = numbers::<u16, 4>(area)?;
    let mut cut = Cut::from(Rect::new(x.into(), y.into(), width, height));
    cut.info.origin = offset(origin)?;
    Some(cut)
}

fn offset(text: &str) -> Option<Point> {
    numbers::<f32, 2>(text).map(|[x, y]| Point::new(x.round() as i32, y.round() as i32))
}

fn numbers<T: FromStr, const N: usize>(text: &str) -> Option<[T; N]> {
    let numbers = text.split(',').map(|number| number.trim().parse().ok());
    numbers.collect::<Option<Vec<T>>>()?.try_into().ok()
}
