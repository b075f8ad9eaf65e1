//! Modules within modules, as text.

use std::collections::BTreeMap;
use std::format;
use std::string::String;

use super::names::Name;
use crate::convert::tags::doc_line;

/// A game uses only some of its art, and a file's name may be anything.
const ALLOWED: &str = "#[allow(dead_code, unused_imports, nonstandard_style, missing_docs, \
                       clippy::all, clippy::pedantic)]";

#[derive(Default)]
pub(super) struct Tree {
    lines: String,
    modules: BTreeMap<String, Tree>,
}

impl Tree {
    /// `keyword` is `const` or `static`, and `rest` is the type, `=` and the value.
    pub fn define(&mut self, keyword: &str, name: &Name, about: &str, rest: &str) {
        let (about, constant) = (doc_line(about), &name.constant);
        self.add(&name.modules, &format!("{about}\n{ALLOWED}\npub {keyword} {constant}: {rest};"));
    }

    pub fn add(&mut self, modules: &[String], lines: &str) {
        let tree =
            modules.iter().fold(self, |it, name| it.modules.entry(name.clone()).or_default());
        tree.lines += lines;
        tree.lines.push('\n');
    }

    pub fn to_rust(&self) -> String {
        let module = |(name, tree): (&String, &Self)| {
            let body: String = tree.to_rust().lines().map(|line| format!("    {line}\n")).collect();
            format!("{ALLOWED}\npub mod r#{name} {{\n{body}}}\n")
        };
        self.lines.clone() + &self.modules.iter().map(module).collect::<String>()
    }
}
