//! Every Rust name in the manual's tables is compiled: by `names.rs`, or by one of the manual's
//! samples, which are doctests.
#![cfg(feature = "cli")]

mod names;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Pages whose tables list modules, or words of other languages.
const OTHER_PAGES: [&str; 4] = ["architecture.md", "c.md", "porting.md", "scenes.md"];
const OTHER_CRATES: [&str; 4] = ["std", "core", "io", "alloc"];
/// What a build script generates, which `tests/convert` checks, and words that look like our names.
const OTHER_WORDS: &str = "DURATIONS_MS HEN ORIGINS SLICES TAGS tags Debug FILE all background data \
    fading info part script skin solid title";

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_in_name(c)).filter(|word| !word.is_empty())
}

/// The name that each `pub` item or field of this source has.
fn declared(source: &str) -> impl Iterator<Item = &str> {
    let keywords = ["const", "unsafe", "fn", "struct", "enum", "trait", "type", "static"];
    let items = source.lines().filter_map(|line| line.trim_start().strip_prefix("pub "));
    let items = items.filter(|item| !item.starts_with("use ") && !item.starts_with("mod "));
    items.filter_map(move |item| words(item).find(|word| !keywords.contains(word)))
}

/// The names in a span of code, such as `Trn::between(&from, &to)` or `tick.quit()`. A bare word
/// may be a flag's value or a file, so it counts only if it looks like a type or is `public`.
fn names_in<'a>(span: &'a str, public: &BTreeSet<&str>) -> Vec<&'a str> {
    let (path, is_call) = span.split_once('(').map_or((span, false), |(path, _)| (path, true));
    if !path.chars().all(|c| is_in_name(c) || c == ':' || c == '.') {
        return Vec::new();
    }
    let parts: Vec<_> = words(path).collect();
    let is_type = |word: &str| {
        word.starts_with(char::is_uppercase) && word.chars().nth(1).is_some_and(char::is_lowercase)
    };
    match parts[..] {
        [first, _, ..] if OTHER_CRATES.contains(&first) => Vec::new(),
        [.., method] if path.contains('.') => Vec::from_iter(is_call.then_some(method)),
        [word] => {
            Vec::from_iter((is_call || is_type(word) || public.contains(word)).then_some(word))
        }
        _ if path.contains("::") => parts,
        _ => Vec::new(),
    }
}

/// The spans of code in a page's tables, and the code of the samples that are compiled.
fn tables_and_samples(page: &str) -> (Vec<&str>, Vec<&str>) {
    let (mut spans, mut samples, mut language) = (Vec::new(), Vec::new(), None);
    for line in page.lines().map(str::trim_start) {
        match (line.strip_prefix("```"), language) {
            (Some(opened), None) => language = Some(opened),
            (Some(_), Some(_)) => language = None,
            (None, Some("rust" | "rust,no_run")) => samples.push(line),
            (None, None) if line.starts_with('|') => {
                spans.extend(line.split('`').skip(1).step_by(2))
            }
            _ => {}
        }
    }
    (spans, samples)
}

fn uncompiled(pages: &[(String, String)], library: &str, code: &str) -> BTreeSet<String> {
    let public: BTreeSet<_> = declared(library).collect();
    let samples = pages.iter().flat_map(|(_, page)| tables_and_samples(page).1);
    let lines = samples.chain(code.lines()).filter_map(|line| line.split("//").next());
    let without_strings = lines.flat_map(|line| line.split('"').step_by(2));
    let compiled: BTreeSet<_> = without_strings.chain([OTHER_WORDS]).flat_map(words).collect();
    let mut missing = BTreeSet::new();
    for (file, page) in pages.iter().filter(|(file, _)| !OTHER_PAGES.contains(&file.as_str())) {
        let names = tables_and_samples(page).0.into_iter().flat_map(|span| names_in(span, &public));
        missing.extend(names.filter(|it| !compiled.contains(it)).map(|it| format!("{file}: {it}")));
    }
    missing
}

fn files(folder: &str, depth: usize, extension: &str) -> impl Iterator<Item = PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let paths = walkdir::WalkDir::new(folder).max_depth(depth).into_iter();
    let paths = paths.map(|entry| entry.unwrap().into_path());
    paths.filter(move |path| path.extension() == Some(extension.as_ref()))
}

#[test]
fn every_name_in_the_manuals_tables_is_compiled() {
    let read = |path: PathBuf| fs::read_to_string(path).unwrap();
    let page = |path: PathBuf| (path.file_name().unwrap().display().to_string(), read(path));
    let pages: Vec<_> = files("docs", 1, "md").map(page).collect();
    assert!(pages.len() > 10);
    let is_library = |path: &PathBuf| !path.to_string_lossy().contains("/src/bin/");
    let library: String = files("src", usize::MAX, "rs").filter(is_library).map(read).collect();
    let missing = uncompiled(&pages, &library, include_str!("names.rs"));
    assert!(
        missing.is_empty(),
        "use these in names.rs or in a sample, or add them to OTHER_WORDS: {missing:#?}"
    );
}

#[test]
fn a_name_that_nothing_compiles_is_found() {
    let page = "| `Canvas::gone` | `tick.lost(n)`, `hidden`, `Typo`, `sampled` | `hero.clx` `drm` |
        ```rust\nsampled();\n```\n```rust,ignore\nhidden();\n```";
    let library = "pub fn hidden()\npub const fn sampled()";
    let missing = uncompiled(&[("a.md".into(), page.into())], library, "Canvas; // gone");
    assert_eq!(Vec::from_iter(missing), ["a.md: Typo", "a.md: gone", "a.md: hidden", "a.md: lost"]);
}
