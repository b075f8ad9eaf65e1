//! The module that names all of a game's art, for `include_art!`.
//!
//! Its faults, such as a door to no map, are written into it as compile errors. So they stop only a
//! game that includes it.

mod maps;
mod names;
mod tree;

use std::format;
use std::path::Path;
use std::string::{String, ToString};
use std::vec::Vec;

use super::item::Item;
use crate::convert::files::extension;
use crate::convert::picture::load_colors;
use crate::convert::{ConvertError, Inputs, SHARED_PALETTE};
use crate::format::palette::padded;
use crate::sound::file::RECORD_MARK;
use maps::Maps;
use names::Name;
use tree::Tree;

/// `include_art!` has this name too.
pub(super) const FILE: &str = "pocketblit.art.rs";

struct Module<'a> {
    tree: Tree,
    maps: Maps<'a>,
    inputs: &'a Inputs,
}

/// The module's source.
pub(super) fn to_rust(items: &[Item], has_palette: bool, inputs: &Inputs) -> String {
    let names = names::assign(items);
    let mut module = Module { tree: Tree::default(), maps: Maps::default(), inputs };
    for (item, name) in items.iter().zip(&names) {
        if item.result.as_ref().is_some_and(|result| extension(&result.0) == "map") {
            name.iter().for_each(|name| module.maps.add(item, name));
        }
    }
    module.maps.define_shared(&mut module.tree);
    if has_palette {
        let value = palette(&format!("include_bytes!({})", built(SHARED_PALETTE.as_ref())));
        module.tree.define(
            "const",
            &Name::at_top("PALETTE"),
            "The colours of all the art.",
            &value,
        );
    }
    for (item, name) in items.iter().zip(&names) {
        let in_file = |cause: &String| ConvertError::new(&item.source.0, cause);
        if let Err(fault) = name.as_ref().map_err(in_file).and_then(|name| module.add(item, name)) {
            module.tree.add(&[], &format!("compile_error!({:?});", fault.to_string()));
        }
    }
    module.tree.to_rust()
}

impl Module<'_> {
    fn add(&mut self, item: &Item, name: &Name) -> Result<(), ConvertError> {
        let source = &item.source.0;
        let in_file = |cause: String| ConvertError::new(source, cause);
        let result = item.result.as_ref().map_or(source, |result| &result.0);
        let (path, kind) = (built(result), extension(result));
        let value = match &*kind {
            _ if let Some((first, last)) = item.details.own_colors => {
                format!("::core::ops::RangeInclusive<u8> = {first}..={last}")
            }
            "clx" => self.sprites(item, name, result),
            "font" => made("FontFile", &format!("include_bytes!({path})")),
            "sound" => format!(
                "::pocketblit::sound::Sound<'static> = ::pocketblit::include_sound!({path})"
            ),
            "music" if item.details.is_recording => recording(result),
            "music" => format!(
                "::pocketblit::sound::Music<'static> = ::pocketblit::include_music!({path})"
            ),
            "map" => self.maps.map(item, name, result).map_err(in_file)?,
            "world" => {
                self.maps.world(source, &self.inputs.read(source)?, name).map_err(in_file)?
            }
            "tsx" | "tsj" => match self.maps.tileset(source) {
                Some(frames) => frames,
                None => return Ok(()),
            },
            "trn" => table(&self.inputs.read(source)?).map_err(in_file)?,
            _ => palette(&literal(&padded(&load_colors(source, self.inputs)?).to_bytes())),
        };
        let keyword = if matches!(&*kind, "map" | "world") { "static" } else { "const" };
        self.tree.define(keyword, name, &format!("From {}.", slashed(source)), &value);
        Ok(())
    }

    fn sprites(&mut self, item: &Item, name: &Name, result: &Path) -> String {
        if item.details.is_animated {
            // Through globs, so that a folder of the picture's name may share its module. No folder's
            // module has a capital letter.
            let constants = built(&result.with_extension("rs"));
            let lines = format!("mod Frames {{ include!({constants}); }}\n");
            self.tree.add(&name.as_module(), &(lines + "pub use self::Frames::{*, tags::*};"));
        }
        let (path, lists) = (built(result), item.details.lists);
        format!(
            "::pocketblit::Clx<'static> = ::pocketblit::include_converted_clx!({path}, {lists:?})"
        )
    }
}

/// Windows and macOS have no package to hold the file, and a game for them is sent as one program.
fn recording(result: &Path) -> String {
    let (path, kind) = (built(result), "::pocketblit::art::MusicFile");
    if let Ok("windows" | "macos") = std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        return format!("{kind} = {kind}::embedded(&::pocketblit::include_music!({path}))");
    }
    let start = format!("{RECORD_MARK}\0built/{}\0", slashed(result));
    made("MusicFile", &format!("concat!({start:?}, {path}, \"\\0\")"))
}

/// The type `kind` of `pocketblit::art`, and a value made from `argument`.
fn made(kind: &str, argument: &str) -> String {
    format!("::pocketblit::art::{kind} = ::pocketblit::art::{kind}::new({argument})")
}

fn palette(bytes: &str) -> String {
    format!("::pocketblit::Palette = ::pocketblit::Palette::from_bytes({bytes})")
}

fn table(bytes: &[u8]) -> Result<String, String> {
    match bytes.len() {
        256 => Ok(format!("::pocketblit::Trn = ::pocketblit::Trn::from_bytes({})", literal(bytes))),
        length => Err(format!("a table has 256 bytes, and this has {length}")),
    }
}

fn literal(bytes: &[u8]) -> String {
    format!("b\"{}\"", bytes.escape_ascii())
}

/// An expression for the path of a result.
fn built(result: &Path) -> String {
    format!("concat!(env!(\"OUT_DIR\"), {:?})", format!("/{}", slashed(result)))
}

/// The same on every system.
fn slashed(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}
