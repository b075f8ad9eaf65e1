//! Converts a file, or all the maps, unless an earlier build's results still hold.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::vec::Vec;
use std::{format, fs};

use super::item::Item;
use super::ledger::{Entry, Ledger, Source, script_time};
use super::tell_cargo;
use crate::convert::colors::kept::KeptSurvey;
use crate::convert::disk::{Stamp, StoredPath};
use crate::convert::files::{Found, sibling};
use crate::convert::{Batch, ConvertError, Converted, Converter, Inputs, Kind};

/// Each result's name and bytes.
type Results = Vec<(PathBuf, Vec<u8>)>;

pub(super) struct Job<'a> {
    files: &'a [Found],
    /// The whole build's record of what it read.
    inputs: &'a Inputs,
    /// With a record of its own.
    options: Converter,
    start: SystemTime,
    entry: Entry,
    is_unchanged: bool,
}

impl<'a> Job<'a> {
    /// Surveys the files' colours, unless the ledger has them.
    pub fn new(files: &'a [Found], converter: &'a Converter, ledger: &mut Ledger<'_>) -> Self {
        let (mut options, start) = (converter.clone(), SystemTime::now());
        options.inputs = Inputs::new();
        let source = |file: &Found| Source {
            path: StoredPath(file.path.clone()),
            name: StoredPath(file.name.clone()),
        };
        let sources: Vec<_> = files.iter().map(source).collect();
        let settings = settings(files, &options);
        let earlier = ledger.take_current(&sources, settings);
        let is_unchanged = earlier.is_some();
        let entry = earlier.unwrap_or_else(|| {
            let survey =
                || KeptSurvey::of(options.survey(None, files.iter().flat_map(Found::pictures)));
            Entry {
                sources,
                settings: Some(settings),
                survey: options.palette.is_none().then(survey),
                has_colors: files.iter().any(|file| file.kind != Kind::Sound),
                script: script_time(),
                ..Entry::default()
            }
        });
        Self { files, inputs: &converter.inputs, options, start, entry, is_unchanged }
    }

    pub fn survey(&self) -> Option<&KeptSurvey> {
        self.entry.survey.as_ref()
    }

    pub fn finish(
        mut self,
        batch: &mut Batch,
        out: &Path,
    ) -> Result<(Entry, Results), ConvertError> {
        // A map's tiles are always mapped by colour.
        let keeps_indices = self.files.iter().all(|file| file.kind != Kind::Map)
            && self.survey().is_some_and(|survey| survey.keeps_indices(&batch.colors));
        let colors = (self.entry.has_colors && !keeps_indices).then(|| batch.colors.digest());
        let is_current = self.is_unchanged && self.entry.colors == colors;
        self.entry.colors = colors;
        let results = match is_current.then(|| self.earlier_results(out)).flatten() {
            Some(results) => Ok(results),
            None => self.convert(batch),
        };
        self.entry.read.iter().for_each(|(path, _)| self.inputs.add(&path.0));
        Ok((self.entry, results?))
    }

    /// Unless one is missing, or something else has written to it.
    fn earlier_results(&self, out: &Path) -> Option<Results> {
        let read = |(StoredPath(name), stamp): &(StoredPath, Stamp)| {
            let bytes = fs::read(out.join(name)).ok()?;
            (Stamp::of(&bytes) == *stamp).then(|| (name.clone(), bytes))
        };
        self.entry.written.iter().map(read).collect()
    }

    fn convert(&mut self, batch: &mut Batch) -> Result<Results, ConvertError> {
        self.files.iter().for_each(|file| tell_cargo("converting ", &file.path.to_string_lossy()));
        batch.options = self.options.clone();
        let converted = batch.convert(self.files);

        let (entry, read) = (&mut self.entry, self.options.inputs.paths());
        entry.read =
            read.iter().map(|path| (StoredPath(path.clone()), Stamp::of_file(path))).collect();
        // The stamp of a file that was saved meanwhile may not be that of what was converted.
        if read.iter().any(|path| modified(path) > Some(self.start)) {
            entry.settings = None;
        }
        let converted = converted.into_iter().collect::<Result<Vec<_>, _>>()?;
        entry.warnings = converted.iter().flat_map(|it| it.warnings.clone()).collect();
        let item = |(source, converted): (&Source, &Converted)| Item {
            source: source.path.clone(),
            name: source.name.clone(),
            result: converted.files.first().map(|(name, _)| StoredPath(name.clone())),
            details: converted.details.clone(),
        };
        entry.items = entry.sources.iter().zip(&converted).map(item).collect();
        let results: Results = converted.into_iter().flat_map(|it| it.files).collect();
        entry.written = results
            .iter()
            .map(|(name, bytes)| (StoredPath(name.clone()), Stamp::of(bytes)))
            .collect();
        Ok(results)
    }
}

/// A digest of all that shapes the results, besides the palette and the files that are read.
fn settings(files: &[Found], options: &Converter) -> u64 {
    // A layout that appears beside a picture is a change, though the last build did not read it.
    let layouts = |file: &Found| {
        ["json", "yaml", "frames.json"].map(|extension| sibling(&file.path, extension))
    };
    let layouts: Vec<_> = files.iter().map(layouts).collect();
    BuildHasherDefault::<DefaultHasher>::new().hash_one((
        layouts,
        script_time(),
        format!("{options:?}"),
    ))
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}
