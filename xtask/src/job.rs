//! What a check works with.

use std::cell::Cell;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use xshell::{Cmd, Shell, cmd};

use crate::cargo::Cargo;
use crate::figures::Table;
use crate::runner::Note;

/// How many lines of an error the summary repeats.
const SUMMARY_LINES: usize = 6;

pub struct Job {
    /// It starts in the checkout's root.
    pub sh: Shell,
    /// The check's own folder, which starts empty.
    pub scratch: PathBuf,
    pub is_recording: bool,
    corpus: Option<PathBuf>,
    failures: Cell<usize>,
}

impl Job {
    pub fn new(name: &str, is_recording: bool) -> Result<Self> {
        let sh = Shell::new()?;
        sh.change_dir(crate::root());
        let scratch = crate::root().join("target/xtask").join(name);
        sh.remove_path(&scratch)?;
        sh.create_dir(&scratch)?;
        let corpus = sh.var_os("POCKETBLIT_CORPUS").map(|folder| {
            fs::canonicalize(&folder).with_context(|| format!("the corpus {}", folder.display()))
        });
        let corpus = corpus.transpose()?;
        Ok(Self { sh, scratch, is_recording, corpus, failures: Cell::new(0) })
    }

    pub fn run(self, check: crate::Check) -> Result<()> {
        self.go_on(check(&self));
        ensure!(self.failures.get() == 0, "failures in this check: {}", self.failures.get());
        Ok(())
    }

    /// An error fails the check, but only at its end, so that one run shows every failure.
    pub fn go_on<T, E: Into<anyhow::Error>>(&self, result: Result<T, E>) {
        if let Err(error) = result {
            self.failures.set(self.failures.get() + 1);
            let text = format!("{:#}", error.into());
            let lines: Vec<_> = text.lines().collect();
            if lines.len() > SUMMARY_LINES {
                println!("{text}");
            }
            Note::Failed.print(lines[..lines.len().min(SUMMARY_LINES)].join(" | "));
        }
    }

    /// The folder of real files. If there is none, the summary says that `work` was left out.
    pub fn corpus(&self, work: &str) -> Option<&Path> {
        if self.corpus.is_none() {
            Note::LeftOut.print(format_args!("{work}, for lack of POCKETBLIT_CORPUS"));
        }
        self.corpus.as_deref()
    }

    /// Installs those of these Debian packages that are missing.
    pub fn need(&self, packages: &str) -> Result<()> {
        let (need, packages) = (crate::root().join("scripts/need"), packages.split(' '));
        Ok(cmd!(self.sh, "{need} {packages...}").quiet().run()?)
    }

    /// Waits until no other check is building. They would overwrite each other's programs, in
    /// `target` and in `dist`. Drop it before a long measurement.
    pub fn cargo(&self) -> Result<Cargo<'_>> {
        let (start, lock) = (Instant::now(), File::create(self.scratch.with_file_name("lock"))?);
        lock.lock()?;
        Note::Waited.print(start.elapsed().as_millis());
        Ok(Cargo::new(self, lock))
    }

    /// `benches/recorded/NAME.tsv`.
    pub fn table(&self, name: &str) -> Table<'_> {
        Table::new(self, crate::root().join(format!("benches/recorded/{name}.tsv")))
    }

    /// Writes a file in the check's folder, and returns its path.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.scratch.join(name);
        self.sh.write_file(&path, bytes)?;
        Ok(path)
    }

    /// Gives `target` a name in the check's folder, for scenes to use.
    pub fn link(&self, name: &str, target: impl AsRef<Path>) -> Result<()> {
        Ok(std::os::unix::fs::symlink(crate::root().join(target), self.scratch.join(name))?)
    }

    /// The checkout's files that git tracks or would track.
    pub fn project_files(&self) -> Result<Vec<PathBuf>> {
        let listed =
            cmd!(self.sh, "git ls-files -z --cached --others --exclude-standard").read()?;
        Ok(listed.split('\0').map(PathBuf::from).filter(|path| path.is_file()).collect())
    }

    pub fn rust_files(&self) -> Result<Vec<PathBuf>> {
        let mut paths = self.project_files()?;
        paths.retain(|path| path.extension() == Some("rs".as_ref()));
        Ok(paths)
    }
}

/// The files in `folder` with this extension, in order. There must be some.
pub fn files_in(folder: impl AsRef<Path>, extension: &str) -> Result<Vec<PathBuf>> {
    let folder = folder.as_ref();
    let mut paths = Shell::new()?.read_dir(folder)?;
    paths.retain(|path| path.extension() == Some(extension.as_ref()));
    ensure!(!paths.is_empty(), "{} has no .{extension} file", folder.display());
    Ok(paths)
}

pub fn size(path: impl AsRef<Path>) -> Result<i64> {
    let path = path.as_ref();
    Ok(path.metadata().with_context(|| path.display().to_string())?.len().try_into()?)
}

/// What a command that succeeds printed on both streams.
pub fn all_output(command: Cmd) -> Result<String> {
    let shown = command.to_string();
    let output = command.quiet().ignore_status().output()?;
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(output.status.success(), "`{shown}` ended with {}:\n{text}", output.status);
    Ok(text)
}

/// For the checks' own patterns, which are known to be valid.
pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// Fails, and lists them, if there are any `items`.
pub fn refuse<T: AsRef<str>>(complaint: &str, items: impl IntoIterator<Item = T>) -> Result<()> {
    let items: Vec<_> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    ensure!(items.is_empty(), "{complaint}:\n{}", items.join("\n"));
    Ok(())
}

/// Fails, with the first line that differs, unless two programs printed the same.
pub fn same_lines(subject: &str, actual: &str, expected: &str) -> Result<()> {
    ensure!(!expected.is_empty(), "{subject}: there is nothing to compare");
    let equal = actual.lines().zip(expected.lines()).take_while(|(a, b)| a == b).count();
    let [actual, expected] = [actual, expected].map(|text| text.lines().nth(equal));
    ensure!(actual == expected, "{subject}: line {} is {actual:?}, not {expected:?}", equal + 1);
    Ok(())
}

pub fn distinct_lines(text: &str) -> usize {
    text.lines().collect::<std::collections::BTreeSet<_>>().len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_that_was_passed_over_still_fails_the_check() {
        let run = |check| Job::new("test-job", false).unwrap().run(check);
        assert!(run(|_| Ok(())).is_ok());
        let passes_over: crate::Check = |job| {
            job.go_on(refuse("planted", ["fault"]));
            Ok(())
        };
        assert!(run(passes_over).is_err());
    }

    #[test]
    fn outputs_differ_if_one_is_shorter_or_both_are_empty() {
        assert!(same_lines("", "a\nb", "a\nb\n").is_ok());
        for (actual, expected) in [("a\nc", "a\nb"), ("a", "a\nb"), ("a\nb", "a"), ("", "")] {
            assert!(same_lines("", actual, expected).is_err());
        }
    }
}
