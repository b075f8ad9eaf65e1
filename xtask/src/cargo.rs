//! Building programs and running tests. Checks share one `target` folder, and so every build.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, cmd};

use crate::job::{Job, all_output, regex};

/// The player that ships, as [`Cargo::mips`] takes it.
pub const PLAYER: &str = "--features full-player,device --bin pocketblit-player";
/// The player with only the plain scene commands.
pub const PLAIN_PLAYER: &str = "--features player,device --bin pocketblit-player";
pub const MODEL_PLAYER: &str = "--features player,device,model --bin pocketblit-player";
pub const DEMO: &str = "--features demo,device --bin pocketblit-demo";

/// The right to build in the checkout. Each program is returned in the check's own folder, where
/// no later build replaces it.
pub struct Cargo<'a> {
    job: &'a Job,
    _lock: File,
}

impl<'a> Cargo<'a> {
    pub fn new(job: &'a Job, lock: File) -> Self {
        Self { job, _lock: lock }
    }

    /// Builds, for the RG99 and with its symbols, the `--bin` or `--example` that is named last.
    pub fn mips(&self, arguments: &str) -> Result<PathBuf> {
        let words: Vec<_> = arguments.split(' ').collect();
        cmd!(self.job.sh, "scripts/mips-cargo build --quiet").args(&words).run()?;
        let name = words.last().context("name a program")?;
        let folder = if words.contains(&"--example") { "examples" } else { "" };
        self.keep(Path::new("target/mips32-soft-musl/handheld").join(folder).join(name))
    }

    /// One of the package's programs, for this machine.
    pub fn host(&self, name: &str) -> Result<PathBuf> {
        // A test's build has the programs too. `--bins` would compile them again, with other
        // features of the dependencies.
        cmd!(self.job.sh, "cargo build --quiet --test programs").run()?;
        self.keep(Path::new("target/debug").join(name))
    }

    /// Runs the tool's `build` or `package` for the RG99, and returns its result `name`.
    pub fn ship(&self, arguments: &str, name: &str) -> Result<PathBuf> {
        let (tool, words) = (self.host("pocketblit")?, arguments.split(' '));
        cmd!(self.job.sh, "{tool} {words...} --device rg99").run()?;
        self.keep(Path::new("dist/rg99").join(name))
    }

    /// Builds the tests that `command` would run, and returns their programs.
    pub fn test_programs(&self, command: Cmd) -> Result<Vec<PathBuf>> {
        let said = all_output(command.arg("--no-run"))?;
        let pattern = regex(r"Executable .*\((.+)\)");
        let programs: Vec<_> = pattern.captures_iter(&said).map(|it| it[1].into()).collect();
        ensure!(!programs.is_empty(), "cargo built no test:\n{said}");
        Ok(programs)
    }

    /// Runs the ignored tests of `tests/NAME`, but for those on real files, which `corpus` runs.
    pub fn ignored_tests(&self, name: &str, options: &str) -> Result<()> {
        let skips = crate::corpus::tests(self.job)?.into_iter().map(|it| format!("--skip={it}"));
        let options = options.split_whitespace();
        let tests = cmd!(self.job.sh, "cargo test --test {name} -- --ignored {options...}");
        passing_tests(tests.args(skips)).map(drop)
    }

    pub fn keep(&self, built: impl AsRef<Path>) -> Result<PathBuf> {
        let built = built.as_ref();
        let folders = (1..).map(|number| self.job.scratch.join(format!("built-{number}")));
        let mut places = folders.map(|it| it.join(built.file_name().unwrap_or_default()));
        let kept = places.find(|place| !place.exists()).context("no name is free")?;
        self.job.sh.create_dir(kept.with_file_name(""))?;
        fs::copy(built, &kept).with_context(|| built.display().to_string())?;
        Ok(kept)
    }
}

/// Runs tests, and counts those that passed. None is a failure: a filter has gone stale.
pub fn passing_tests(command: Cmd) -> Result<usize> {
    let shown = command.to_string();
    let output = command.ignore_status().output()?;
    let said = String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into_owned();
    print!("{said}");
    let heading = regex(r"(?m)^---- (\S+) stdout");
    let failed: Vec<_> = heading.captures_iter(&said).map(|it| it[1].to_owned()).collect();
    ensure!(output.status.success(), "tests failed: [{}], in `{shown}`", failed.join(", "));
    let results = regex(r"test result: ok\. (\d+) passed");
    let count = results.captures_iter(&said).filter_map(|it| it[1].parse::<usize>().ok()).sum();
    ensure!(count > 0, "`{shown}` ran no test");
    Ok(count)
}
