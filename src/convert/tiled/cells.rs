//! The cells of a tile layer, in every encoding.

use std::boxed::Box;
use std::io::Read;
use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, vec};

use base64::Engine;
use serde_json::Value;

use super::document::{Fault, Node};
use crate::convert::guard::guarded;
use crate::{Point, Rect, Size};

/// As many as in 4096x4096, which take 64 MiB.
const MAX_CELLS: usize = 1 << 24;
/// The side of the chunks in which Tiled keeps an infinite layer.
const CHUNK: i64 = 16;

/// A map may store this many cells that are in no chunk, which take 1 MiB.
const FREE_GAP: usize = 1 << 18;
/// Beyond that, it may store this many for each cell that is in one.
const MAX_GAP_RATIO: usize = 4;

/// The cells of a map's layers so far. The device finds a cell by its place, so a layer stores the
/// whole box round its chunks.
#[derive(Default)]
pub(super) struct Usage {
    stored: usize,
    in_chunks: usize,
    /// The most that any layer stores beyond its chunks, and where that is.
    widest_gap: (usize, String),
}

impl Usage {
    /// Refuses a map that would be mostly the gaps between its chunks.
    pub(super) fn check(&self) -> Result<(), Fault> {
        let gap = self.stored.saturating_sub(self.in_chunks);
        if gap <= FREE_GAP.max(MAX_GAP_RATIO * self.in_chunks) {
            return Ok(());
        }
        Err(format!(
            "{}, and the empty cells between chunks would take {} KiB; \
             erase stray tiles, or give far parts their own layers or maps",
            self.widest_gap.1,
            gap / 256
        ))
    }
}

/// The columns and rows that a layer stores, and their global IDs, row by row.
pub(super) fn read(
    layer: Node<'_>,
    map: Node<'_>,
    usage: &mut Usage,
) -> Result<(Rect, Vec<u32>), Fault> {
    let is_infinite = layer.has("chunks") || (map.flag("infinite", false)? && is_blank(layer));
    let pieces: Vec<_> = if is_infinite { layer.list("chunks").collect() } else { vec![layer] };
    let span = |piece: Node<'_>, start, length| -> Result<_, Fault> {
        let start = i64::from(piece.whole(start, 0_i32)?);
        Ok(start..start + i64::from(piece.whole(length, map.whole(length, 0_u32)?)?))
    };
    let spans = pieces.iter().map(|&it| Ok([span(it, "x", "width")?, span(it, "y", "height")?]));
    let spans = spans.collect::<Result<Vec<_>, Fault>>()?;

    // An even start keeps the stagger of a hexagonal grid.
    let (before, after) = if is_infinite { (CHUNK, CHUNK) } else { (2, 1) };
    let whole = |axis: usize| {
        let start = spans.iter().map(|span| span[axis].start).min().unwrap_or(0) & -before;
        let end = (spans.iter().map(|span| span[axis].end).max().unwrap_or(0) + after - 1) & -after;
        Some((start as i32, u16::try_from(end - start).ok()?))
    };
    let area =
        whole(0).zip(whole(1)).map(|((x, width), (y, height))| Rect::new(x, y, width, height));
    let area =
        area.filter(|area| area.size.area() <= MAX_CELLS - usage.stored).ok_or_else(|| {
            format!("a map may have {MAX_CELLS} cells in all, and 65535 along a side")
        })?;

    let length = |span: &core::ops::Range<i64>| (span.end - span.start) as usize;
    let in_chunks: usize = spans.iter().map(|[columns, rows]| length(columns) * length(rows)).sum();
    let gap = area.size.area().saturating_sub(in_chunks);
    if gap > usage.widest_gap.0 {
        let (name, Rect { at, size }) = (layer.text("name"), area);
        usage.widest_gap =
            (gap, format!("layer `{name}` spreads over {size} cells from {}, {}", at.x, at.y));
    }
    usage.stored += area.size.area();
    usage.in_chunks += in_chunks;

    let mut ids = vec![0; area.size.area()];
    for (piece, [columns, rows]) in pieces.into_iter().zip(spans) {
        let size = Size::new((columns.end - columns.start) as u16, (rows.end - rows.start) as u16);
        let at = Point::new(columns.start as i32, rows.start as i32);
        let found = decode(piece.get("data"), layer, size).map_err(|cause| match is_infinite {
            true => format!("the chunk at {}, {}: {cause}", at.x, at.y),
            false => cause,
        })?;
        let Point { x, y } = at - area.at;
        for (row, y) in found.chunks(usize::from(size.width).max(1)).zip(y as usize..) {
            ids[y * usize::from(area.size.width) + x as usize..][..row.len()].copy_from_slice(row);
        }
    }
    Ok((area, ids))
}

fn is_blank(layer: Node<'_>) -> bool {
    layer.list("data").next().is_none() && layer.text("data").trim().is_empty()
}

fn decode(data: Node<'_>, layer: Node<'_>, size: Size) -> Result<Vec<u32>, Fault> {
    let not_a_tile =
        |text: &str| format!("its data has `{text:.40}`, which is not a tile's number");
    let ids: Vec<u32> = match data.0 {
        Value::Null => return Ok(vec![0; size.area()]),
        Value::Array(items) => {
            // Some programs write every number with a point.
            let id = |item: &Value| {
                item.as_f64().filter(|&id| id == f64::from(id as u32)).map(|id| id as u32)
            };
            let ids =
                items.iter().map(|item| id(item).ok_or_else(|| not_a_tile(&item.to_string())));
            ids.collect::<Result<_, _>>()?
        }
        Value::String(text) if layer.choice("encoding", &["csv", "base64"])? == 1 => {
            let (packed, most) = (from_base64(text)?, 4 * size.area() as u64 + 4);
            let bytes = guarded(|| unpack(&packed, layer, most)).map_err(|it| it.to_string())??;
            bytes.as_chunks().0.iter().map(|id| u32::from_le_bytes(*id)).collect()
        }
        Value::String(text) => {
            let words = text.split(|c: char| c == ',' || c.is_whitespace());
            let ids =
                words.filter(|it| !it.is_empty()).map(|it| it.parse().map_err(|_| not_a_tile(it)));
            ids.collect::<Result<_, _>>()?
        }
        other => return Err(not_a_tile(&other.to_string())),
    };
    match ids.len() {
        count if count < size.area() => {
            Err(format!("its data has too few tiles for {size}: {count}"))
        }
        count if count > size.area() => Err(format!("its data has too many tiles for {size}")),
        _ => Ok(ids),
    }
}

pub(super) fn from_base64(text: &str) -> Result<Vec<u8>, Fault> {
    let digits: Vec<_> =
        text.bytes().filter(|it| !it.is_ascii_whitespace() && *it != b'=').collect();
    let bytes = base64::prelude::BASE64_STANDARD_NO_PAD.decode(digits);
    bytes.map_err(|error| format!("its data is not Base64: {error}"))
}

fn unpack(packed: &[u8], layer: Node<'_>, most: u64) -> Result<Vec<u8>, Fault> {
    let damaged = |error: &dyn core::fmt::Display| format!("its data does not unpack: {error}");
    let reader: Box<dyn Read> = match layer
        .choice("compression", &["none", "zlib", "gzip", "zstd"])?
    {
        0 => Box::new(packed),
        1 => Box::new(flate2::read::ZlibDecoder::new(packed)),
        2 => Box::new(flate2::read::GzDecoder::new(packed)),
        _ => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|it| damaged(&it))?),
    };
    let mut bytes = Vec::new();
    reader.take(most).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes)
}
