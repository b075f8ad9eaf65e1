//! The text chunk with which a PNG that we wrote turns back into the same lists and frames.

use std::string::{String, ToString};
use std::vec::Vec;

use serde_json::{Value, json};

use super::Layout;
use super::json::required;
use crate::format::FormatError;
use crate::format::error::refuse;
use crate::{Rect, Size};

pub(in crate::convert) const KEYWORD: &str = "Pocketblit";
const VERSION: u32 = 1;

pub(in crate::convert) fn to_text(lists: &[Vec<Rect>], sheet: bool) -> String {
    let area = |area: &Rect| (area.at.x, area.at.y, area.size.width, area.size.height);
    let lists: Vec<Vec<_>> = lists.iter().map(|list| list.iter().map(area).collect()).collect();
    json!({"version": VERSION, "sheet": sheet, "lists": lists}).to_string()
}

pub(in crate::convert) fn parse(text: &str) -> Result<Layout, FormatError> {
    let fault = |error| FormatError::new(format_args!("its {KEYWORD} chunk is damaged: {error}"));
    let mut chunk: Value = serde_json::from_str(text).map_err(fault)?;
    let version: u32 = required(&chunk, "version")?;
    if version != VERSION {
        refuse!("its {KEYWORD} chunk has version {version}, and this program reads {VERSION}");
    }
    let is_sheet = serde_json::from_value(chunk["sheet"].take()).map_err(fault)?;
    let lists: Vec<Vec<(u16, u16, u16, u16)>> =
        serde_json::from_value(chunk["lists"].take()).map_err(fault)?;
    // The picture was just large enough for its frames.
    let made_for = lists.iter().flatten().filter(|area| area.2 > 0 && area.3 > 0).fold(
        Size::new(1, 1),
        |size, &(x, y, width, height)| {
            let (right, bottom) = (x.saturating_add(width), y.saturating_add(height));
            Size::new(size.width.max(right), size.height.max(bottom))
        },
    );
    let area =
        |&(x, y, width, height): &(u16, u16, _, _)| Rect::new(x.into(), y.into(), width, height);
    Ok(Layout {
        lists: bool::then(is_sheet, || lists.iter().map(Vec::len).collect()),
        made_for: Some(made_for),
        ..Layout::of(lists.iter().flatten().map(area))
    })
}
