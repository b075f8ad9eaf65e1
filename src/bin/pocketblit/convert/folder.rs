//! Converts many files, each to a result of its own.

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressIterator, ProgressStyle};
use pocketblit::convert::{self, Batch, ConvertError, Converted, Converter, Found, Kind, Outputs};

use super::Args;
use super::results::{self, Form, Results, SHARED_PALETTE, Summary};

/// The results so far.
struct Folder<'a> {
    args: &'a Args,
    outputs: Outputs,
    /// What to say once they are written.
    news: Vec<String>,
    total: Summary,
    failures: usize,
    bar: ProgressBar,
}

pub fn convert(args: &Args, converter: &Converter) -> Result<()> {
    let listing = convert::find_all(&args.inputs, Some(&args.out))?;
    let (files, inputs) = (&listing.found, converter.inputs());
    files.iter().for_each(|file| inputs.add(&file.path));
    let surveyed = files.iter().progress_with(bar("Reading colours", files.len())?);
    let mut batch = converter.batch(surveyed.flat_map(Found::pictures))?;

    let results = Results::new(args, args.to.unwrap_or(Form::Clx), inputs);
    let mut folder = Folder {
        args,
        outputs: Outputs::new(inputs),
        news: Vec::new(),
        total: Summary::default(),
        failures: 0,
        bar: bar("Converting", files.len())?,
    };
    for group in listing.groups() {
        match group[0].kind {
            Kind::Art => folder.add_art(group, &mut batch, &results)?,
            Kind::Model => folder.add_models(group, converter),
            _ => batch.convert(group).into_iter().for_each(|converted| folder.add(converted)),
        }
    }
    let Folder { outputs, news, total, failures, bar, .. } = folder;
    bar.finish_and_clear();
    outputs.commit()?;
    if files.iter().any(|file| file.kind == Kind::Map) {
        crate::map::warn_of_orphans(&args.out);
    }

    news.iter().for_each(|line| eprintln!("{line}"));
    for path in listing.others.iter().filter(|path| !inputs.contains(path)) {
        eprintln!("skipped {}: it is not a kind of file that we convert", path.display());
    }
    let (out, count) = (args.out.display(), files.len());
    // The total counts pictures only: every other kind has had a line of its own.
    let has_art = files.iter().any(|file| file.kind == Kind::Art);
    let total = if has_art { format!(", {total}") } else { String::new() };
    eprintln!("{out}: {} of {count} files{total}", count.saturating_sub(failures));
    if failures > 0 {
        bail!("{failures} of {count} files could not be converted");
    }
    Ok(())
}

impl Folder<'_> {
    fn add_art(&mut self, files: &[Found], batch: &mut Batch, results: &Results) -> Result<()> {
        let mut uses_shared = false;
        for file in files {
            let extension = if results.form == Form::Clx { "clx" } else { "png" };
            let out = file.output(&self.args.out, extension);
            let summary = self.attempt(|outputs| {
                let art = batch.load(&file.path)?;
                uses_shared |= art.palette.as_ref() == batch.palette();
                results.write(art, std::slice::from_ref(file), &out, batch.palette(), outputs)
            });
            if let Some(summary) = summary {
                if summary.is_notable() {
                    self.news.push(format!("{}: {summary}", out.display()));
                }
                self.total += summary;
            }
        }
        if let Some(palette) = batch.palette().filter(|_| uses_shared && results.wants_palettes()) {
            let path = self.args.out.join(SHARED_PALETTE);
            self.total.notes.push(results::write_palette(&path, palette, &mut self.outputs)?);
        }
        Ok(())
    }

    fn add_models(&mut self, files: &[Found], converter: &Converter) {
        let (out, palette) = (&self.args.out, self.args.reading.palette.as_deref());
        for file in files {
            let (model, folder) = ([file.path.clone()], file.output(out, "iqm"));
            let folder = folder.parent().unwrap_or(out);
            self.attempt(|outputs| {
                crate::model::add_converted(&model, folder, palette, converter.inputs(), outputs)
            });
        }
    }

    fn add(&mut self, converted: Result<Converted, ConvertError>) {
        let out = &self.args.out;
        let news = self.attempt(|outputs| {
            let Converted { files, summary, warnings, .. } = converted?;
            warnings.iter().for_each(|warning| log::warn!("{warning}"));
            files.iter().try_for_each(|(name, bytes)| outputs.write(out.join(name), bytes))?;
            Ok(files.first().map(|(name, _)| format!("{}: {summary}", out.join(name).display())))
        });
        self.news.extend(news.flatten());
    }

    /// Adds all the results of one input, or reports why there are none.
    fn attempt<T>(&mut self, add: impl FnOnce(&mut Outputs) -> Result<T>) -> Option<T> {
        let result = self.outputs.attempt(add);
        self.bar.inc(1);
        if let Err(error) = &result {
            self.bar.suspend(|| eprintln!("error: {error:#}"));
            self.failures += 1;
        }
        result.ok()
    }
}

/// It shows only on a terminal.
fn bar(task: &'static str, files: usize) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}")?;
    let bar = ProgressBar::new(files as u64).with_style(style).with_message(task);
    Ok(bar.with_finish(ProgressFinish::AndClear))
}
