use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::vec::Vec;

use tempfile::SpooledTempFile;

use super::Inputs;
use super::commit::Commit;
use super::place::resolve;
use crate::convert::error::ConvertError;
use crate::convert::kind::Kind;
use crate::format::palette::{RAW_BYTES, has_text_signature};

/// More than this waits in a file with no name, which no way of ending the program can leave behind.
const BYTES_IN_MEMORY: usize = 64 << 20;

/// The results of a job. They change together in [`Outputs::commit`], or not at all.
///
/// It refuses to replace a file that the job read, under any name, or a palette that is not 768 raw
/// bytes. It makes folders as needed, writes through links, and keeps a file's permissions.
///
/// ```no_run
/// use pocketblit::convert::{Inputs, Outputs};
///
/// let inputs = Inputs::new();
/// let text = inputs.read("story.txt")?;
/// let mut outputs = Outputs::new(&inputs);
/// outputs.write("assets/story.txt", &text.to_ascii_uppercase())?;
/// outputs.commit()?;
/// # Ok::<(), pocketblit::convert::ConvertError>(())
/// ```
#[derive(Debug)]
#[must_use = "nothing is written until `commit`"]
pub struct Outputs {
    inputs: Inputs,
    waiting: SpooledTempFile,
    files: Vec<Output>,
    places: HashSet<PathBuf>,
    stale: Vec<PathBuf>,
}

#[derive(Debug)]
struct Output {
    path: PathBuf,
    /// Where `path` leads.
    place: PathBuf,
    /// Its part of `waiting`.
    bytes: Range<u64>,
    mode: Mode,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Data,
    Program,
    InPlace,
}

impl Outputs {
    /// What `inputs` records later is protected too.
    pub fn new(inputs: &Inputs) -> Self {
        Self {
            inputs: inputs.clone(),
            waiting: SpooledTempFile::new(BYTES_IN_MEMORY),
            files: Vec::new(),
            places: HashSet::new(),
            stale: Vec::new(),
        }
    }

    /// Adds a file.
    pub fn write(&mut self, path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), ConvertError> {
        self.add(path.as_ref(), bytes, Mode::Data)
    }

    /// Adds a file that can be run.
    pub fn write_program(
        &mut self,
        path: impl AsRef<Path>,
        bytes: &[u8],
    ) -> Result<(), ConvertError> {
        self.add(path.as_ref(), bytes, Mode::Program)
    }

    /// Adds a file, unless it holds these bytes already: then it keeps its date, and may be an input.
    pub fn update(&mut self, path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), ConvertError> {
        let path = path.as_ref();
        let fits = |old: fs::Metadata| old.is_file() && old.len() == bytes.len() as u64;
        if fs::metadata(path).is_ok_and(fits) && fs::read(path).is_ok_and(|old| old == bytes) {
            let place = self.claim(path)?;
            self.places.insert(place);
            return Ok(());
        }
        self.write(path, bytes)
    }

    /// Adds a file that may replace an input, because it holds all that the input did.
    pub fn rewrite(&mut self, path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), ConvertError> {
        self.add(path.as_ref(), bytes, Mode::InPlace)
    }

    /// Has an earlier result removed, if it is there and is neither read nor written by this job.
    pub fn remove(&mut self, path: impl AsRef<Path>) {
        self.stale.push(path.as_ref().into());
    }

    /// Runs `add`, and forgets whatever it added if it fails.
    pub fn attempt<T, E>(&mut self, add: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        let (files, stale) = (self.files.len(), self.stale.len());
        add(self).inspect_err(|_| {
            self.files.drain(files..).for_each(|file| _ = self.places.remove(&file.place));
            self.stale.truncate(stale);
        })
    }

    /// Makes every change. After an error, every file and folder is as it was.
    ///
    /// Ctrl-C and other requests to stop wait until this thread has finished or undone the changes.
    pub fn commit(mut self) -> Result<(), ConvertError> {
        self.files.iter().try_for_each(|file| self.check(file))?;
        let (streams, files): (Vec<_>, Vec<_>) =
            self.files.iter().partition(|file| is_stream(&file.path));
        // These cannot be undone and may block, so they go first, while Ctrl-C still works.
        for file in streams {
            let mut send = || {
                let mut stream = File::options().write(true).open(&file.path)?;
                io::copy(&mut part(&mut self.waiting, &file.bytes)?, &mut stream)
            };
            send().map_err(cannot_write(&file.path))?;
        }
        let mut commit = Commit::begin();
        for path in &self.stale {
            let is_ours = resolve(path).is_ok_and(|place| self.places.contains(&place));
            if path.is_file() && !is_ours && !self.inputs.contains(path) {
                commit.remove(path).map_err(cannot_write(path))?;
            }
        }
        for file in files {
            part(&mut self.waiting, &file.bytes)
                .and_then(|bytes| commit.draft(&file.place, bytes, file.mode == Mode::Program))
                .map_err(cannot_write(&file.path))?;
        }
        commit.finish().map_err(|(place, error)| cannot_write(&place)(error))
    }

    fn add(&mut self, path: &Path, bytes: &[u8], mode: Mode) -> Result<(), ConvertError> {
        let place = self.claim(path)?;
        let start = self.waiting.stream_position().map_err(cannot_write(path))?;
        let range = start..start + bytes.len() as u64;
        let file = Output { path: path.into(), place, bytes: range, mode };
        self.check(&file)?;
        self.waiting.write_all(bytes).map_err(cannot_write(path))?;
        self.places.insert(file.place.clone());
        self.files.push(file);
        Ok(())
    }

    fn claim(&self, path: &Path) -> Result<PathBuf, ConvertError> {
        let place = resolve(path).map_err(cannot_write(path))?;
        match self.places.contains(&place) {
            true => Err(ConvertError::new(path, "two results would have this name")),
            false => Ok(place),
        }
    }

    fn check(&self, file: &Output) -> Result<(), ConvertError> {
        let cause = if file.place.is_dir() {
            "this is a folder, so it cannot be written as a file"
        } else if !file.place.is_file() {
            return Ok(());
        } else if file.mode != Mode::InPlace && self.inputs.contains(&file.place) {
            "this is an input, and would be overwritten; choose another --out"
        } else if is_edited_palette(&file.place) {
            "this palette would be overwritten; move it, or use it with --palette"
        } else {
            return Ok(());
        };
        Err(ConvertError::new(&file.path, cause))
    }
}

fn part<'a>(whole: &'a mut SpooledTempFile, range: &Range<u64>) -> io::Result<impl Read + use<'a>> {
    whole.seek(SeekFrom::Start(range.start))?;
    Ok(whole.take(range.end - range.start))
}

/// A pipe or a device, such as `/dev/stdout`.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| !file.is_file() && !file.is_dir())
}

/// Whether this is a palette in a form that we never write.
fn is_edited_palette(path: &Path) -> bool {
    let mut start = Vec::new();
    _ = File::open(path).and_then(|file| file.take(RAW_BYTES as u64 + 1).read_to_end(&mut start));
    let is_raw = start.is_empty() || start.len() == RAW_BYTES;
    has_text_signature(&start) || (Kind::named(path) == Some(Kind::Palette) && !is_raw)
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> ConvertError {
    move |error| ConvertError::new(path, format_args!("cannot write it: {error}"))
}
