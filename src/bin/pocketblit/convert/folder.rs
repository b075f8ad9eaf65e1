//! Converts many files, each to a result of its own.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressIterator, ProgressStyle};
use pocketblit::Palette;
use pocketblit::convert::{
    self, Batch, ConvertError, Converted, Converter, Found, Kind, Outputs, SHARED_PALETTE,
};
use pocketblit::map::TileMap;

use super::Args;
use super::results::{Form, Results, Summary};
use crate::model::{self, Dressed};
use crate::names::extension;

/// What is read once, however often the colours are settled.
struct Prepared<'a> {
    files: &'a [Found],
    models: Vec<(&'a Found, Result<Dressed>)>,
    sounds: Vec<(&'a Found, Result<Converted, ConvertError>)>,
}

/// The results so far.
struct Folder<'a> {
    args: &'a Args,
    batch: Batch,
    /// The file that holds the batch's palette, if one does.
    palette_file: Option<PathBuf>,
    outputs: Outputs,
    report: &'a mut Report,
    bar: ProgressBar,
}

/// What to say in the end.
#[derive(Default)]
struct Report {
    errors: Vec<String>,
    warnings: Vec<String>,
    news: Vec<String>,
    total: Summary,
}

pub fn convert(args: &Args, converter: Converter) -> Result<()> {
    let listing = convert::find_all(&args.inputs, Some(&args.out))?;
    let (files, form) = (&listing.found, args.to.unwrap_or(Form::Clx));
    let converter = args.for_form(converter, form, files);
    let inputs = converter.inputs();
    files.iter().for_each(|file| inputs.add(&file.path));
    let of_kind = |kind| files.iter().filter(move |file| file.kind == kind);
    let sounds = Vec::from_iter(of_kind(Kind::Sound).cloned());
    let prepared = Prepared {
        files,
        models: of_kind(Kind::Model).map(|it| (it, Dressed::read(&it.path, inputs))).collect(),
        sounds: sounds.iter().zip(converter.batch(None::<&Path>)?.convert(&sounds)).collect(),
    };

    let mut report = Report::default();
    let written = converter.commit(|converter| {
        report = Report::default();
        anyhow::Ok((prepared.outputs(args, form, converter, &mut report)?, ()))
    });
    let Report { errors, warnings, news, total } = report;
    errors.iter().for_each(|error| eprintln!("error: {error}"));
    written?;
    warnings.iter().for_each(|warning| log::warn!("{warning}"));
    news.iter().for_each(|line| eprintln!("{line}"));
    for path in listing.others.iter().filter(|path| !inputs.contains(path)) {
        eprintln!("skipped {}: it is not a kind of file that we convert", path.display());
    }
    let (out, count, failures) = (args.out.display(), files.len(), errors.len());
    // The total counts pictures only: every other kind has had a line of its own.
    let total = of_kind(Kind::Art).next().map_or(String::new(), |_| format!(", {total}"));
    eprintln!("{out}: {} of {count} files{total}", count.saturating_sub(failures));
    if failures > 0 {
        bail!("{failures} of {count} files could not be converted");
    }
    Ok(())
}

impl Prepared<'_> {
    fn outputs(
        &self,
        args: &Args,
        form: Form,
        converter: &Converter,
        report: &mut Report,
    ) -> Result<Outputs> {
        let (files, inputs) = (self.files, converter.inputs());
        let of_kind = |kind| files.iter().filter(move |file| file.kind == kind);
        let has = |kind| of_kind(kind).next().is_some();
        let shared = args.out.join(SHARED_PALETTE);
        // One that has a source was asked for by name.
        let has_shared = inputs.origin(&shared).is_some_and(|origin| origin.source.is_none());
        let wants_shared = has_shared || has(Kind::Font) || has(Kind::Art) && form == Form::Clx;
        let models = || self.models.iter().filter_map(|(_, model)| model.as_ref().ok());
        let models_share = wants_shared || has(Kind::Map);
        let textures = if models_share { model::shades(models()) } else { Vec::new() };

        let surveyed = files.iter().progress_with(bar("Reading colours", files.len())?);
        let batch = converter.batch_with_textures(surveyed.flat_map(Found::pictures), &textures)?;
        let is_used = form == Form::Clx || has(Kind::Font) || has(Kind::Map) || has(Kind::Model);
        let made = batch.palette().filter(|_| args.reading.palette.is_none());
        let made = made.filter(|_| wants_shared && is_used).map(Palette::to_bytes);
        let mut folder = Folder {
            args,
            palette_file: made.map(|_| shared.clone()).or(args.reading.palette.clone()),
            batch,
            outputs: args.force.outputs(inputs),
            report,
            bar: bar("Converting", files.len())?,
        };
        if let Some(bytes) = made {
            // It is an input if the folder's own sprites are converted again.
            folder.outputs.update(&shared, &bytes)?;
            folder.report.total.notes.push(format!("wrote {}", shared.display()));
        } else if has_shared && has(Kind::Art) {
            folder.outputs.remove(&shared);
        }

        let results = Results::new(args, form, inputs);
        of_kind(Kind::Art).for_each(|file| folder.add_art(file, &results));
        folder.add_maps(&Vec::from_iter(of_kind(Kind::Map).cloned()));
        of_kind(Kind::Font).for_each(|file| folder.add_font(file));
        if has(Kind::Model) {
            let is_shared = models_share || args.reading.palette.is_some();
            let palette = folder.batch.palette().filter(|_| is_shared).cloned();
            let palette = palette.unwrap_or_else(|| model::lit_palette(models()));
            self.models.iter().for_each(|(file, model)| folder.add_model(file, model, &palette));
        }
        self.sounds.iter().for_each(|(file, sound)| folder.add(file, sound, &[], &[]));
        Ok(folder.outputs)
    }
}

impl Folder<'_> {
    fn add_art(&mut self, file: &Found, results: &Results) {
        let extension = if results.form == Form::Clx { "clx" } else { "png" };
        let out = file.output(&self.args.out, extension);
        // `door.png` was `door.clx` until `door.pcx` came.
        let shorter = self.args.out.join(&file.name).with_extension(extension);
        let source = results.inputs.origin(&shorter).and_then(|origin| origin.source);
        let was_shorter =
            source.is_some_and(|it| file.path.canonicalize().is_ok_and(|own| own == it));
        let (batch, palette_file) = (&mut self.batch, self.palette_file.as_deref());
        let summary = self.outputs.group(&out, Some(&file.path), |outputs| {
            if was_shorter && file.path.ends_with(&file.name) {
                outputs.remove(&shorter);
            }
            let art = batch.load(&file.path)?;
            let shared = palette_file.filter(|_| art.palette.as_ref() == batch.palette());
            results.write(art, &file.path, &out, shared, outputs)
        });
        if let Some(summary) = self.note(summary) {
            if summary.is_notable() {
                self.report.news.push(format!("{}: {summary}", out.display()));
            }
            self.report.total += summary;
        }
    }

    fn add_maps(&mut self, files: &[Found]) {
        self.batch.take_indices();
        let maps = self.batch.convert(files);
        let indices = self.batch.take_indices();
        let mut results = maps.iter().flatten().flat_map(|map| &map.files);
        let tileset = results.find(|(name, _)| extension(name) == "tiles");
        let tileset = tileset.map_or(&[][..], |(_, bytes)| bytes);
        files.iter().zip(&maps).for_each(|(file, map)| self.add(file, map, &indices, tileset));
        if tileset.is_empty() && !files.is_empty() {
            self.outputs.remove(self.args.out.join("maps.tiles"));
        }
    }

    fn add_font(&mut self, file: &Found) {
        self.batch.take_indices();
        let font = self.batch.convert(std::slice::from_ref(file)).remove(0);
        let indices = self.batch.take_indices();
        self.add(file, &font, &indices, &[]);
    }

    fn add_model(&mut self, file: &Found, model: &Result<Dressed>, palette: &Palette) {
        let out = file.output(&self.args.out, "iqm");
        let shared = self.palette_file.as_deref().filter(|_| self.args.reading.palette.is_none());
        let count = self.outputs.group(&out, Some(&file.path), |outputs| {
            let model = model.as_ref().map_err(|error| anyhow!("{error:#}"))?;
            model.write(out.parent().unwrap_or(&out), palette, shared, outputs)
        });
        let news = self.note(count).map(|count| format!("{}: {count} files", out.display()));
        self.report.news.extend(news);
    }

    /// `indices` are those of the palette that the results show, and `tileset` is what levels share.
    fn add(
        &mut self,
        file: &Found,
        converted: &Result<Converted, ConvertError>,
        indices: &[u8],
        tileset: &[u8],
    ) {
        let palette = self.palette_file.as_deref().zip(self.batch.palette());
        let write = |outputs: &mut Outputs, path: &Path, bytes: &[u8]| {
            outputs.write(path, bytes)?;
            if let Some((file, palette)) = palette.filter(|_| !indices.is_empty()) {
                outputs.needs_palette(file, palette, indices.iter().copied())?;
            }
            match TileMap::tileset_path(bytes).filter(|_| file.kind == Kind::Map) {
                Some(name) => outputs.needs_file(&path.with_file_name(name), tileset),
                None => Ok(()),
            }
        };
        let added = converted.as_ref().map_err(Clone::clone).and_then(|converted| {
            for (name, bytes) in &converted.files {
                let path = self.args.out.join(name);
                // A recording that has grown is `.music`, and outdates its `.sound`.
                let main =
                    if file.kind == Kind::Sound { &path.with_extension("audio") } else { &path };
                self.outputs.group(main, Some(&file.path), |it| write(it, &path, bytes))?;
            }
            Ok(converted)
        });
        if let Some(Converted { files, summary, warnings, .. }) =
            self.note(added.map_err(Into::into))
        {
            self.report.warnings.extend(warnings.iter().cloned());
            let path = files.first().map(|(name, _)| self.args.out.join(name));
            self.report.news.extend(path.map(|path| format!("{}: {summary}", path.display())));
        }
    }

    /// Counts one more input as done, and keeps its error.
    fn note<T>(&mut self, result: Result<T>) -> Option<T> {
        self.bar.inc(1);
        result.map_err(|error| self.report.errors.push(format!("{error:#}"))).ok()
    }
}

/// It shows only on a terminal.
fn bar(task: &'static str, files: usize) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}")?;
    let bar = ProgressBar::new(files as u64).with_style(style).with_message(task);
    Ok(bar.with_finish(ProgressFinish::AndClear))
}
