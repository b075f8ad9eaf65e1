use std::boxed::Box;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::vec::Vec;

use super::commit::{Commit, Failure};
use super::lock::Lock;
use super::place::{StoredPath, folder_of, resolve, short};
use super::plan::{Extras, NeededColors, Plan, folded, namesakes};
use super::record::{self, Entry};
use super::waiting::{self, Waiting};
use super::{Inputs, Sharing, Stamp};
use crate::Palette;
use crate::convert::error::ConvertError;
use crate::convert::files::extension;

/// The results of a job. They change together in [`Outputs::commit`], or not at all.
///
/// It replaces only files that it wrote, as a hidden file in their folder records, and never one that
/// the job read. It makes folders as needed, writes through links, and keeps a file's permissions.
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
    pub(super) inputs: Inputs,
    pub(super) files: Vec<Output>,
    /// The places that [`Outputs::remove`] named.
    pub(super) stale: Vec<PathBuf>,
    /// The results whose companions are outdated, unless they are written again.
    pub(super) groups: Vec<PathBuf>,
    pub(super) force: bool,
    pub(super) owns_folder: bool,
    /// How the job shares a palette out, if it has options for that.
    pub(in crate::convert) sharing: Option<Sharing>,
    waiting: Waiting,
    /// Each file's number, by its place without letter case.
    numbers: HashMap<Vec<u8>, usize>,
    /// The group and the source of what is added now.
    current: Option<(StoredPath, Option<StoredPath>)>,
}

#[derive(Debug)]
pub(super) struct Output {
    pub path: PathBuf,
    /// Where `path` leads.
    pub place: PathBuf,
    pub mode: Mode,
    pub entry: Entry,
    /// Its colours, if it is a palette.
    pub palette: Option<Box<Palette>>,
    /// Its part of `waiting`.
    bytes: Range<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mode {
    Data,
    Program,
    IfChanged,
    InPlace,
    /// A pipe or a device, such as `/dev/stdout`.
    Stream,
}

impl Outputs {
    /// What `inputs` records later is protected too.
    pub fn new(inputs: &Inputs) -> Self {
        Self {
            inputs: inputs.clone(),
            files: Vec::new(),
            stale: Vec::new(),
            groups: Vec::new(),
            force: false,
            owns_folder: false,
            sharing: None,
            waiting: waiting::new(),
            numbers: HashMap::new(),
            current: None,
        }
    }

    /// For a folder in which everything is ours, such as `OUT_DIR`. It keeps no record there.
    pub fn in_own_folder(inputs: &Inputs) -> Self {
        Self { owns_folder: true, ..Self::new(inputs) }
    }

    /// Also replaces files that are not on record, and removes results that would otherwise be spoilt.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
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
        self.add(path.as_ref(), bytes, Mode::IfChanged)
    }

    /// As [`Outputs::update`], for a file that may replace an input, because it holds all that did.
    pub fn rewrite(&mut self, path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), ConvertError> {
        self.add(path.as_ref(), bytes, Mode::InPlace)
    }

    /// Has an earlier result and its companions removed, unless they are still read, written or needed.
    pub fn remove(&mut self, path: impl AsRef<Path>) {
        let place = resolve(path.as_ref()).ok();
        self.stale.extend(place.clone());
        self.groups.extend(place);
    }

    /// Runs `add`, and forgets whatever it added if it fails.
    ///
    /// The files that it adds are made from `source`, and are companions of the result `main`. Those
    /// that `main` had before, and has no longer, are removed.
    pub fn group<T, E: From<ConvertError>>(
        &mut self,
        main: &Path,
        source: Option<&Path>,
        add: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let source = source.map(stored).transpose()?;
        let outer = self.current.replace((stored(main)?, source));
        let (files, stale, groups) = (self.files.len(), self.stale.len(), self.groups.len());
        let result = add(self);
        self.current = outer;
        if result.is_err() {
            self.files.drain(files..).for_each(|it| _ = self.numbers.remove(&folded(&it.place)));
            self.stale.truncate(stale);
            self.groups.truncate(groups);
        }
        result
    }

    /// Records that the file added last shows these `indices` of the `palette` in `file`.
    pub fn needs_palette(
        &mut self,
        file: &Path,
        palette: &Palette,
        indices: impl IntoIterator<Item = u8>,
    ) -> Result<(), ConvertError> {
        if let Some(Output { entry, .. }) = self.files.last_mut() {
            entry.palette = Some(stored(file)?);
            entry.set_colors(|index| palette[index], indices.into_iter());
        }
        Ok(())
    }

    /// Records that the file added last is of use only while `file` holds `bytes`.
    pub fn needs_file(&mut self, file: &Path, bytes: &[u8]) -> Result<(), ConvertError> {
        if let Some(Output { entry, .. }) = self.files.last_mut() {
            entry.partner = Some((stored(file)?, Stamp::of(bytes)));
        }
        Ok(())
    }

    /// Makes every change. After an error, every file and folder is as it was.
    ///
    /// Ctrl-C and other requests to stop wait until this thread has finished or undone the changes.
    /// After a kill, the next commit to the folder does that.
    pub fn commit(self) -> Result<(), ConvertError> {
        self.commit_unless(|_| false).map(drop)
    }

    /// Changes nothing and returns the colours that a palette lacks, if `can_add` accepts them.
    pub(in crate::convert) fn commit_unless(
        mut self,
        can_add: impl FnOnce(&NeededColors) -> bool,
    ) -> Result<Option<NeededColors>, ConvertError> {
        if let Some(folder) = self.common_folder()? {
            let _lock = Lock::take(&folder)?;
            self.files.iter().try_for_each(|file| self.check(file))?;
            let plan = Plan::new(&self, &folder)?;
            if let Some(needed) = plan.missing_colors().filter(can_add) {
                return Ok(Some(needed));
            }
            let extras = plan.finish()?;
            let failed = |(place, error): Failure| cannot_write(short(&place))(error);
            self.change(&folder, &extras).map_err(failed)?;
            let removed =
                extras.iter().filter(|it| it.1.is_none() && !it.0.ends_with(record::NAME));
            if let [first, others @ ..] = &Vec::from_iter(removed)[..] {
                let count =
                    (!others.is_empty()).then(|| std::format!(" and {} more", others.len()));
                log::info!(
                    "removed the outdated {}{}",
                    short(first.0).display(),
                    count.unwrap_or_default()
                );
            }
        }
        // These may block, so they wait until the folder is free and Ctrl-C works.
        for file in self.files.iter().filter(|file| file.mode == Mode::Stream) {
            let mut send = || {
                let mut stream = File::options().write(true).open(&file.path)?;
                io::copy(&mut part(&mut self.waiting, &file.bytes)?, &mut stream)
            };
            send().map_err(cannot_write(&file.path))?;
        }
        Ok(None)
    }

    /// The deepest folder that holds every file as it was named, whatever links lead elsewhere.
    fn common_folder(&self) -> Result<Option<PathBuf>, ConvertError> {
        let files = Vec::from_iter(self.files.iter().filter(|file| file.mode != Mode::Stream));
        let mut folders = match files[..] {
            [only] => Vec::from([folder_of(&only.place).to_path_buf()]),
            _ => files.iter().map(|file| Path::new(".").join(folder_of(&file.path))).collect(),
        };
        folders
            .extend(self.stale.first().filter(|_| files.is_empty()).map(|it| folder_of(it).into()));
        let Some(first) = folders.first() else { return Ok(None) };
        let common = first.ancestors().find(|it| folders.iter().all(|other| other.starts_with(it)));
        Ok(Some(stored(common.filter(|it| *it != "").unwrap_or(first))?.0))
    }

    fn change(&mut self, folder: &Path, extras: &Extras) -> Result<(), Failure> {
        let files = Vec::from_iter(self.files.iter().filter(|file| match file.mode {
            Mode::Data | Mode::Program => true,
            Mode::IfChanged | Mode::InPlace => !file.is_there(),
            Mode::Stream => false,
        }));
        let changes = || {
            let others = extras.iter().map(|(place, bytes)| (&**place, bytes.is_none()));
            files.iter().map(|file| (&*file.place, false)).chain(others)
        };
        let Some((first, _)) = changes().next() else { return Ok(()) };
        // The folder that holds them all may be one that we cannot write to.
        let mut commit = Commit::begin(folder, changes())
            .or_else(|_| Commit::begin(folder_of(first), changes()))
            .map_err(|(_, error)| (first.into(), error))?;
        for (number, file) in files.iter().enumerate() {
            let bytes = part(&mut self.waiting, &file.bytes);
            let mut bytes = bytes.map_err(|error| (file.place.clone(), error))?;
            commit.draft(number, &mut bytes, file.mode == Mode::Program)?;
        }
        for (number, bytes) in (files.len()..).zip(extras.values()) {
            commit.draft(number, &mut bytes.as_deref().unwrap_or_default(), false)?;
        }
        commit.finish()
    }

    fn add(&mut self, path: &Path, bytes: &[u8], mode: Mode) -> Result<(), ConvertError> {
        let StoredPath(place) = stored(path)?;
        match self.numbers.get(&folded(&place)).map(|&number| &self.files[number]) {
            Some(other) if other.place != place => return Err(namesakes(path, &other.path)),
            Some(_) => return Err(ConvertError::new(path, "two results would have this name")),
            None => {}
        }
        let is_stream = fs::metadata(path).is_ok_and(|file| !file.is_file() && !file.is_dir());
        let (group, source) = self.current.clone().unwrap_or((StoredPath(place.clone()), None));
        let start = self.waiting.stream_position().map_err(cannot_write(path))?;
        let palette = bytes.as_array().filter(|_| extension(path) == "pal");
        let file = Output {
            path: path.into(),
            place,
            mode: if is_stream { Mode::Stream } else { mode },
            entry: Entry { stamp: Stamp::of(bytes), group, source, ..Entry::default() },
            palette: palette.map(|bytes| Box::new(Palette::from_bytes(bytes))),
            bytes: start..start + bytes.len() as u64,
        };
        self.check(&file)?;
        self.waiting.write_all(bytes).map_err(cannot_write(path))?;
        self.numbers.insert(folded(&file.place), self.files.len());
        self.groups.push(file.entry.group.0.clone());
        self.files.push(file);
        Ok(())
    }

    fn check(&self, file: &Output) -> Result<(), ConvertError> {
        let may_be_input = || match file.mode {
            Mode::Data | Mode::Program => false,
            Mode::IfChanged => file.is_there(),
            Mode::InPlace | Mode::Stream => true,
        };
        let cause = if file.place.is_dir() {
            "this is a folder, so it cannot be written as a file"
        } else if self.inputs.contains(&file.place) && !may_be_input() {
            "this is an input, and would be overwritten; choose another --out"
        } else {
            return Ok(());
        };
        Err(ConvertError::new(&file.path, cause))
    }
}

impl Output {
    /// Whether its place holds these bytes already.
    pub(super) fn is_there(&self) -> bool {
        Stamp::of_file(&self.place) == Some(self.entry.stamp)
    }
}

fn stored(path: &Path) -> Result<StoredPath, ConvertError> {
    resolve(path).map(StoredPath).map_err(cannot_write(path))
}

fn part<'a>(whole: &'a mut Waiting, range: &Range<u64>) -> io::Result<impl Read + use<'a>> {
    whole.seek(SeekFrom::Start(range.start))?;
    Ok(whole.take(range.end - range.start))
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> ConvertError {
    move |error| ConvertError::new(path, format_args!("cannot write it: {error}"))
}
