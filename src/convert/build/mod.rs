//! Conversion from a game's `build.rs`.

mod item;
mod job;
mod ledger;
mod module;

use std::path::{Path, PathBuf};
use std::vec::Vec;
use std::{format, println, vec};

use super::colors::{OnDisagreement, Survey};
use super::error::{ConvertError, InFile};
use super::files::{Found, find};
use super::{Batch, Converted, Converter, Kind, Outputs, SHARED_PALETTE};
use crate::{Clx, Palette};
pub(super) use item::Details;
use item::Item;
use job::Job;
use ledger::{Entry, Ledger};

/// From `build.rs`: converts a file, or all the art in a folder, into `OUT_DIR`.
///
/// [`include_art!`](crate::include_art) then gives the game a constant for each file. Sprites are in
/// the form that draws fastest in place, and all the art shares one palette.
/// A later run converts only what has changed. [`Converter::build`] does the same with options.
///
/// ```no_run
/// pocketblit::convert::build("art")?;
/// # Ok::<(), pocketblit::convert::ConvertError>(())
/// ```
pub fn build(path: impl AsRef<Path>) -> Result<(), ConvertError> {
    Converter::new().fast(true).build(&[path])
}

impl Converter {
    /// From `build.rs`: converts each file, and the art in each folder, as [`build`] does.
    ///
    /// There is one `palette.pal`, so make one call, or give every call the same palette.
    pub fn build(&self, inputs: &[impl AsRef<Path>]) -> Result<(), ConvertError> {
        let Some(out) = std::env::var_os("OUT_DIR").map(PathBuf::from) else {
            return Err(ConvertError::new(
                Path::new("OUT_DIR"),
                "not set; call this from build.rs",
            ));
        };
        let result = self.build_into(inputs, &out);
        let read = self.inputs.paths().into_iter().filter(|path| path.exists());
        for path in inputs.iter().map(|path| path.as_ref().to_path_buf()).chain(read) {
            // Cargo takes one line of UTF-8, so for any other name it watches the folder.
            let names = path.ancestors().filter_map(Path::to_str);
            let name = names.into_iter().find(|name| !name.contains(char::is_control));
            tell_cargo("cargo::rerun-if-changed=", name.filter(|it| !it.is_empty()).unwrap_or("."));
        }
        result
    }

    fn build_into(&self, inputs: &[impl AsRef<Path>], out: &Path) -> Result<(), ConvertError> {
        let inputs: Vec<_> = inputs.iter().map(AsRef::as_ref).collect();
        let (unconverted, others): (Vec<&Path>, Vec<_>) =
            inputs.iter().partition(|path| path.is_file() && Item::is_unconverted(path));
        let listing =
            find(&others, Some(out), |kind| !matches!(kind, Kind::Palette | Kind::Model))?;
        let files = &listing.found;
        self.check_options(files)?;
        let mut ledger = Ledger::open(out);
        // Maps share a tileset, and so are converted together.
        let groups = files.chunk_by(|a, b| a.kind == Kind::Map && b.kind == Kind::Map);
        let jobs: Vec<_> = groups.map(|files| Job::new(files, self, &mut ledger)).collect();
        let mut batch = self.batch(None::<&Path>)?;
        if self.palette.is_none() {
            let mut survey = Survey::default();
            jobs.iter().filter_map(Job::survey).for_each(|kept| kept.add_to(&mut survey));
            batch.colors = survey.settle(self, OnDisagreement::Remap);
        }
        batch.lone_map_shares = true;
        batch.colors.counts_only_visible = true;

        let mut outputs = Outputs::in_own_folder(&self.inputs);
        let in_folders = listing.others.iter().filter(|path| Item::is_unconverted(path)).cloned();
        let unconverted = unconverted.into_iter().map(PathBuf::from).chain(in_folders);
        let unconverted = unconverted.map(|path| Item::unconverted(path, &inputs));
        let ranges =
            self.own_ranges().filter_map(|(path, own)| Item::own_colors(path, own, &inputs));
        let mut entries: Vec<_> = unconverted.chain(ranges).map(Entry::unconverted).collect();
        for job in jobs {
            let (entry, results) = job.finish(&mut batch, out)?;
            entry.warnings.iter().for_each(|warning| tell_cargo("cargo::warning=", warning));
            results.iter().try_for_each(|(name, bytes)| outputs.update(out.join(name), bytes))?;
            entries.push(entry);
        }
        let palette = batch.palette().map(Palette::to_bytes);
        let palette_path = out.join(SHARED_PALETTE);
        let recolored =
            palette.zip(std::fs::read(&palette_path).ok()).is_some_and(|(new, old)| old != new);
        let items = ledger.close(entries, recolored, &mut outputs)?;
        let has_palette = palette.is_some() || palette_path.exists();
        let module = module::to_rust(&items, has_palette, &self.inputs);
        outputs.update(out.join(module::FILE), module.as_bytes())?;
        palette.map_or(Ok(()), |palette| outputs.update(&palette_path, &palette))?;
        outputs.commit()
    }
}

/// Cargo obeys every line that a build script prints, so `text` must stay on one.
fn tell_cargo(start: &str, text: &str) {
    println!("{start}{}", text.replace(char::is_control, "\u{FFFD}"));
}

/// The CLX, and its constants.
pub(super) fn art(file: &Found, batch: &mut Batch) -> Result<Converted, ConvertError> {
    let art = batch.load(&file.path)?;
    let (path, changed) = (file.path.display(), art.changed_pixels);
    let warning = (changed > 0).then(|| format!("{path}: {changed} pixels visibly changed colour"));
    // The module embeds it with no further check.
    let clx = Clx::new(art.clx.as_bytes()).in_file(&file.path)?;
    let constants = art.animation.to_rust() + &super::tags::to_rust(&art.animation, clx);
    Ok(Converted {
        files: vec![
            (file.name.with_added_extension("clx"), art.clx.as_bytes().into()),
            (file.name.with_added_extension("rs"), constants.into()),
        ],
        summary: format!("{} frames", art.animation.frames.len()),
        warnings: warning.into_iter().collect(),
        details: Details {
            lists: clx.sheet(),
            is_animated: art.animation.frames.len() > 1 || !art.animation.is_blank(),
            ..Details::default()
        },
    })
}
