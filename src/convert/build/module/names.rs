//! Turns the paths of files into those of constants.

use std::collections::HashMap;
use std::format;
use std::string::String;
use std::vec::Vec;

use super::super::item::Item;
use crate::convert::files::extension;
use crate::convert::tags::constant_words;

/// The constants at the top of the module that stand for no file.
const RESERVED: [&str; 3] = ["PALETTE", "MAPS", "MAP_TILES"];

/// Where a constant is in the module.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Name {
    pub modules: Vec<String>,
    pub constant: String,
}

impl Name {
    pub fn at_top(constant: &str) -> Self {
        Self { modules: Vec::new(), constant: constant.into() }
    }

    /// The module that has the animations of a picture with this name.
    pub fn as_module(&self) -> Vec<String> {
        self.modules.iter().cloned().chain([module(&self.constant)]).collect()
    }

    /// Its path, as seen from the constant `other`.
    pub fn seen_from(&self, other: &Self) -> String {
        let down: String = self.modules.iter().map(|module| format!("r#{module}::")).collect();
        format!("self::{}{down}{}", "super::".repeat(other.modules.len()), self.constant)
    }

    fn of(item: &Item) -> Result<Self, String> {
        let mut parts = item.name.0.iter().map(|part| {
            identifier(part.to_str().ok_or("its path is not UTF-8 text; rename it")?)
                .ok_or("a part of its path has no letter or digit to name it by; rename it")
        });
        let constant = parts.next_back().ok_or("it has no name")??;
        let modules = parts.map(|part| part.map(|name| module(&name))).collect::<Result<_, _>>()?;
        Ok(Self { modules, constant })
    }

    fn is_reserved(&self) -> bool {
        self.modules.is_empty() && RESERVED.contains(&&*self.constant)
    }
}

/// Each item's name, or why it can have none.
///
/// Files that would share a name keep their extensions. A file with no result gives way first, so
/// `tiles.png` is `TILES` beside `TILES_TSX`.
pub(super) fn assign(items: &[Item]) -> Vec<Result<Name, String>> {
    let short: Vec<_> = items.iter().map(Name::of).collect();
    let mut rivals = HashMap::<&Name, Vec<&Item>>::new();
    for (name, item) in short.iter().zip(items) {
        name.iter().for_each(|name| rivals.entry(name).or_default().push(item));
    }
    let mut taken = HashMap::<Name, &Item>::new();
    let assign = |(short, item): (&Result<Name, String>, _)| {
        let (mut name, item): (_, &Item) = (short.clone()?, item);
        let is_match = |other: &&&Item| other.result.is_some() || item.result.is_none();
        if name.is_reserved() || rivals[&name].iter().filter(is_match).count() > 1 {
            let kind =
                item.details.own_colors.map_or(extension(&item.source.0), |_| "range".into());
            name.constant += &format!("_{}", constant_words(&kind));
        }
        let Some(other) = taken.insert(name.clone(), item) else { return Ok(name) };
        let (other, constant) = (other.source.0.display(), name.constant);
        Err(format!("it and {other} would both be called `{constant}`; rename one"))
    };
    short.iter().zip(items).map(assign).collect()
}

/// `gold-key` is `GOLD_KEY`, and `2nd` is `_2ND`.
fn identifier(text: &str) -> Option<String> {
    let words = constant_words(text);
    let first = words.chars().next().filter(|_| words.contains(|letter| letter != '_'))?;
    Some(if unicode_ident::is_xid_start(first) { words } else { format!("_{words}") })
}

/// It is written as a raw identifier, which any keyword but these three may be.
fn module(constant: &str) -> String {
    let name = constant.to_lowercase();
    if matches!(&*name, "self" | "super" | "crate") { name + "_" } else { name }
}
