//! A TrueType or OpenType font's kerning, as pairs of characters.

use std::collections::{BTreeMap, HashMap};
use std::vec::Vec;

use crate::convert::sorted;

use ttf_parser::gpos::{Device, PairAdjustment, PositioningSubtable};
use ttf_parser::opentype_layout::{LayoutTable, Script};
use ttf_parser::{Face, GlyphId, Tag, kern};

type Pairs = BTreeMap<(char, char), i32>;
/// Of its tables, the first that has a pair decides it.
type Lookup<'a> = Vec<PairAdjustment<'a>>;

/// From `GPOS`, or else from the older `kern` table.
pub(super) fn pairs(
    font: &Face<'_>,
    ids: &[(char, GlyphId)],
    pixels: impl Fn(i32) -> i32,
) -> Pairs {
    let mut scripts = Vec::new();
    if let Some(table) = font.tables().gpos {
        let mut all = Vec::from_iter(table.scripts);
        sorted::sort_by_key(&mut all, |script| script.tag != Tag::from_bytes(b"latn"));
        scripts.extend(all.into_iter().map(|script| lookup_numbers(&table, script)));
        scripts.retain(|numbers| !numbers.is_empty());
        scripts.dedup();
    }
    let Some(table) = font.tables().gpos.filter(|_| !scripts.is_empty()) else {
        return sorted::tree(
            old_pairs(font, ids).into_iter().map(|(pair, units)| (pair, pixels(units))),
        );
    };
    let mut pairs = Pairs::new();
    for &(first, first_id) in ids {
        // Scripts may repeat each other's pairs, so only the first that has one counts.
        let mut amounts = BTreeMap::new();
        for numbers in &scripts {
            let lookups = numbers.iter().map(|&number| lookup(&table, number, first_id));
            let lookups: Vec<_> = lookups.filter(|lookup| !lookup.is_empty()).collect();
            for &(second, second_id) in ids.iter().take_while(|_| !lookups.is_empty()) {
                let in_lookup = |lookup: &Lookup<'_>| {
                    lookup.iter().find_map(|table| amount(font, table, first_id, second_id))
                };
                let units: i32 = lookups.iter().filter_map(in_lookup).sum();
                if units != 0 {
                    amounts.entry((first, second)).or_insert_with(|| pixels(units));
                }
            }
        }
        pairs.extend(amounts.into_iter().filter(|&(_, amount)| amount != 0));
    }
    pairs
}

fn lookup_numbers(table: &LayoutTable<'_>, script: Script<'_>) -> Vec<u16> {
    let language = script.default_language.or_else(|| script.languages.get(0));
    let features = language.into_iter().flat_map(|language| language.feature_indices);
    let features = features.filter_map(|index| table.features.get(index));
    let kerning = features.filter(|feature| feature.tag == Tag::from_bytes(b"kern"));
    sorted::distinct(kerning.flat_map(|feature| feature.lookup_indices))
}

/// Only its tables that have pairs which start with `first`.
fn lookup<'a>(table: &LayoutTable<'a>, number: u16, first: GlyphId) -> Lookup<'a> {
    let tables = table.lookups.get(number).into_iter().flat_map(|it| it.subtables.into_iter());
    let of_pairs = |table| match table {
        PositioningSubtable::Pair(pairs) => pairs.coverage().contains(first).then_some(pairs),
        _ => None,
    };
    tables.filter_map(of_pairs).collect()
}

fn amount(
    font: &Face<'_>,
    table: &PairAdjustment<'_>,
    first: GlyphId,
    second: GlyphId,
) -> Option<i32> {
    let (of_first, _) = match table {
        PairAdjustment::Format1 { coverage, sets } => {
            sets.get(coverage.get(first)?)?.get(second)?
        }
        PairAdjustment::Format2 { classes, matrix, .. } => {
            matrix.get((classes.0.get(first), classes.1.get(second)))?
        }
    };
    let varied = match (of_first.x_advance_device, font.tables().gdef) {
        (Some(Device::Variation(at)), Some(table)) => table.glyph_variation_delta(
            at.outer_index,
            at.inner_index,
            font.variation_coordinates(),
        ),
        _ => None,
    };
    Some(i32::from(of_first.x_advance) + varied.unwrap_or(0.0).round() as i32)
}

/// In the font's units.
fn old_pairs(font: &Face<'_>, ids: &[(char, GlyphId)]) -> Pairs {
    let mut characters = HashMap::<_, Vec<_>>::new();
    ids.iter().for_each(|&(character, id)| characters.entry(id).or_default().push(character));
    let of = |id| characters.get(&id).into_iter().flatten().copied();
    let mut pairs = Pairs::new();
    for table in font.tables().kern.into_iter().flat_map(|kern| kern.subtables) {
        let kern::Format::Format0(list) = &table.format else { continue };
        for pair in list.pairs.into_iter().filter(|_| table.horizontal && !table.has_cross_stream) {
            for both in of(pair.left()).flat_map(|a| of(pair.right()).map(move |b| (a, b))) {
                *pairs.entry(both).or_default() += i32::from(pair.value);
            }
        }
    }
    pairs
}
