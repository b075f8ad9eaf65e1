//! Holds the library's modules to the layers of docs/architecture.md, and the tool's to no circles.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use crate::job::{Job, refuse};

/// The lowest first. A module may name those of its own layer and of lower ones, but not in a circle.
const LAYERS: [&[&str]; 8] = [
    &["machine"],
    &["geometry", "fixed", "math", "palette", "surface"],
    &["sprite", "draw", "shape", "light", "turn", "animation", "text", "map", "dungeon", "sound"],
    &["system", "backend", "runtime", "device"],
    &["files", "format", "sheet", "model", "scene"],
    &["loader", "platform", "game", "art"],
    &["convert"],
    &["ffi"],
];

const ROOTS: [&str; 2] = ["lib.rs", "build_script.rs"];

/// Released paths that now lead to a higher layer. They are names only: no code there uses them.
const KEPT_PATHS: [&str; 1] = ["pub use crate::convert::tiled::{ImportedMap, import_tiled};"];

/// Each file's path under `src/`, and its code without comments and unit tests.
type Sources = BTreeMap<String, String>;

pub fn check(job: &Job) -> Result<()> {
    let (library, tool) = (read(job, "src")?, read(job, "src/bin/pocketblit")?);
    job.go_on(refuse("the library's layers are out of order", faults(&library)));
    let uses = tool.iter().filter(|&(path, _)| path != "main.rs").flat_map(|(path, code)| {
        names_at_root(path, code).map(move |name| ((first_word(path), name), path))
    });
    refuse("the tool's modules import each other", circles(uses.collect()))
}

fn read(job: &Job, folder: &str) -> Result<Sources> {
    let mut sources = Sources::new();
    for file in job.project_files()? {
        let Ok(path) = file.strip_prefix(folder) else { continue };
        let is_test = path.iter().any(|part| part == "tests" || part == "tests.rs");
        let is_code = path.extension().is_some_and(|kind| kind == "rs" || kind == "s");
        if is_code && !is_test && !path.starts_with("bin") {
            sources.insert(path.display().to_string(), code_of(&job.sh.read_file(&file)?));
        }
    }
    Ok(sources)
}

/// What a macro names is named where it is used.
fn code_of(text: &str) -> String {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let lines = lines.filter(|line| !KEPT_PATHS.contains(line));
    lines
        .take_while(|&line| line != "mod tests {")
        .collect::<Vec<_>>()
        .join("\n")
        .replace("$crate::", "")
}

fn first_word(text: &str) -> &str {
    text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}

/// The first name of a path, or of each path in a `{list}`.
fn first_names(path: &str) -> Vec<&str> {
    if !path.starts_with('{') {
        return vec![if path.starts_with('*') { "*" } else { first_word(path) }];
    }
    let (mut names, mut depth) = (Vec::new(), 0);
    for (at, c) in path.char_indices() {
        depth += i32::from(c == '{') - i32::from(c == '}');
        match (depth, c) {
            (0, _) => break,
            (1, '{' | ',') => names.push(first_word(&path[at + 1..])),
            _ => {}
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

/// The module that `name`, at the crate's root, is or comes from.
fn home<'a>(name: &'a str, root: &'a str) -> &'a str {
    let exports = root.split("use ").skip(1).map(|rest| rest.split(';').next().unwrap());
    let mut exports = exports.map(|path| path.trim_start_matches("crate::"));
    let exports_it = |path: &&str| {
        let leaves =
            path.split([',', '{', '}']).filter_map(|item| item.trim().rsplit([':', ' ']).next());
        leaves.into_iter().any(|leaf| leaf == name)
    };
    exports.find(exports_it).map_or(name, first_word)
}

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|modules| modules.contains(&module))
}

fn faults(sources: &Sources) -> Vec<String> {
    let (mut faults, mut uses) = (BTreeSet::new(), BTreeMap::new());
    for (path, code) in sources.iter().filter(|&(path, _)| !ROOTS.contains(&&**path)) {
        let module = first_word(path);
        if module != "machine" && (path.ends_with(".s") || code.contains("asm!(")) {
            faults.insert(format!("{path} has assembly, which belongs in machine"));
        }
        if layer(module).is_none() {
            faults.insert(format!("{module} is in no layer"));
            continue;
        }
        for name in names_at_root(path, code) {
            let used = home(name, &sources["lib.rs"]);
            if layer(used).is_none() {
                faults.insert(format!("{path} names {used}, which is in no layer"));
            } else if layer(used) > layer(module) {
                faults.insert(format!("{path} names {name}, of the higher {used}"));
            } else {
                uses.entry((module, used)).or_insert(path);
            }
        }
    }
    faults.extend(circles(uses));
    faults.into_iter().collect()
}

/// The names at the crate's root that the file's paths start with.
fn names_at_root<'a>(path: &str, code: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
    let to_root = "super::".repeat(path.trim_end_matches("/mod.rs").split('/').count());
    let paths = ["crate::", &to_root].into_iter().flat_map(|start| code.split(start).skip(1));
    paths.flat_map(first_names).collect::<Vec<_>>().into_iter()
}

/// `uses` has, for a module and one that it names, a file that does so.
fn circles(mut uses: BTreeMap<(&str, &str), &String>) -> Vec<String> {
    uses.retain(|(from, to), _| from != to);
    // A use of a module that uses none, or by one that none uses, is in no circle.
    while let Some(&end) = uses.keys().find(|&&(from, to)| {
        !uses.keys().any(|next| next.0 == to) || !uses.keys().any(|last| last.1 == from)
    }) {
        uses.remove(&end);
    }
    uses.iter().map(|((_, used), path)| format!("{path} names {used}, in a circle")).collect()
}

#[test]
fn planted_faults_are_found() {
    let with = |path: &str, text: &str| {
        let files = [
            ("lib.rs", "mod draw;\npub use draw::{Canvas, Ink};\npub use geometry::Point;"),
            ("scene/mod.rs", "use crate::{Canvas, model::{Figure, Pose}};"),
            (path, text),
        ];
        faults(&files.map(|(path, text)| (path.into(), code_of(text))).into()).join("; ")
    };
    for (path, text, fault) in [
        (
            "surface.rs",
            "/// [`crate::Canvas`]\nuse crate::Point;\nmod tests {\nuse crate::Ink;",
            "",
        ),
        (
            "surface.rs",
            "use crate::{\n    Point, Ink,\n};",
            "surface.rs names Ink, of the higher draw",
        ),
        (
            "sheet/a.rs",
            "super::super::convert::f()",
            "sheet/a.rs names convert, of the higher convert",
        ),
        ("surface.rs", "use crate::*;", "surface.rs names *, which is in no layer"),
        ("extras/mod.rs", "", "extras is in no layer"),
        ("draw/a.rs", "asm!(\"nop\")", "draw/a.rs has assembly, which belongs in machine"),
        (
            "model/a.rs",
            "use crate::scene::Files;",
            "model/a.rs names scene, in a circle; scene/mod.rs names model, in a circle",
        ),
    ] {
        assert_eq!(with(path, text), fault);
    }
}
