//! Runs checks side by side, each in a process of its own, and sums up what they said.

use std::env;
use std::fmt::Write;
use std::io::{self, BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

/// The command by which the runner starts a check.
pub const ONE_CHECK: &str = "one-check";

/// One check at a time has cargo, so this keeps two cores busy.
const AT_ONCE: usize = 3;

/// A kind of line that a check prints for the summary.
#[derive(Clone, Copy)]
pub enum Note {
    Recorded,
    LeftOut,
    Failed,
    /// Milliseconds for which another check had cargo.
    Waited,
}

impl Note {
    fn prefix(self) -> &'static str {
        match self {
            Self::Recorded => "RECORDED ",
            Self::LeftOut => "LEFT OUT ",
            Self::Failed => "FAILED ",
            Self::Waited => "WAITED ",
        }
    }

    pub fn print(self, text: impl std::fmt::Display) {
        println!("{}{text}", self.prefix());
    }
}

struct Outcome<'a> {
    name: &'a str,
    has_passed: bool,
    /// With the time that it waited for cargo.
    milliseconds: u128,
    lines: Vec<String>,
}

impl Outcome<'_> {
    fn notes(&self, kind: Note) -> impl Iterator<Item = &str> {
        self.lines.iter().filter_map(move |line| line.strip_prefix(kind.prefix()))
    }

    fn verdict(&self) -> String {
        let waited = self.notes(Note::Waited).filter_map(|time| time.parse::<u128>().ok()).sum();
        let seconds = self.milliseconds.saturating_sub(waited) / 1000;
        let verdict = if self.has_passed { "passed" } else { "FAILED" };
        format!("{:<12} {verdict} {seconds:>5} s", self.name)
    }
}

/// `mode` is `check` or `record`.
pub fn run(mode: &str, names: &[&str], is_serial: bool) -> Result<()> {
    let (start, xtask, sh) = (Instant::now(), env::current_exe()?, set_up()?);
    let (path, zig_cache) = (sh.var("PATH")?, sh.var("ZIG_GLOBAL_CACHE_DIR")?);
    let outcomes = run_each(names, is_serial, |name| {
        let mut command = Command::new(&xtask);
        command.args([ONE_CHECK, mode, name]).current_dir(crate::root());
        command.env("PATH", &path).env("ZIG_GLOBAL_CACHE_DIR", &zig_cache);
        command.env("PYTHONDONTWRITEBYTECODE", "1");
        // `cargo run` describes this crate in these, and some build scripts would run again.
        for name in env::vars_os().filter_map(|(name, _)| name.into_string().ok()) {
            if name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_") {
                command.env_remove(name);
            }
        }
        // The checks, and the tests that they run, look in `target`.
        command.env_remove("CARGO_TARGET_DIR");
        command
    });
    print!("{}", summary(&outcomes));
    let seconds = start.elapsed().as_secs();
    let failed: Vec<_> = outcomes.iter().filter(|it| !it.has_passed).map(|it| it.name).collect();
    ensure!(failed.is_empty(), "after {seconds} s, these had failed: {}", failed.join(" "));
    println!("All {} passed in {seconds} s.", outcomes.len());
    Ok(())
}

/// Installs what most checks use. The shell has the variables that they should get.
fn set_up() -> Result<Shell> {
    let sh = Shell::new()?;
    sh.change_dir(crate::root());
    // Some tests compare with programs in Python. Debian's modules serve Debian's Python alone.
    if cmd!(sh, "python3 -c 'import numpy, PIL'").quiet().ignore_stderr().run().is_err() {
        cmd!(sh, "scripts/need python3-numpy python3-pil").quiet().run()?;
        let folder = sh.create_dir("target/python")?;
        cmd!(sh, "ln -sf /usr/bin/python3 {folder}").quiet().run()?;
        sh.set_var("PATH", format!("{}:{}", folder.display(), sh.var("PATH")?));
    }
    cmd!(sh, "scripts/need gcc libsdl2-dev").quiet().run()?;
    cmd!(sh, "scripts/setup-mips").quiet().run()?;
    // Some checks move XDG_CACHE_HOME, and Zig would compile musl again for each.
    if sh.var("ZIG_GLOBAL_CACHE_DIR").is_err() {
        let cache =
            sh.var("XDG_CACHE_HOME").or_else(|_| sh.var("HOME").map(|it| it + "/.cache"))?;
        sh.set_var("ZIG_GLOBAL_CACHE_DIR", cache + "/zig");
    }
    Ok(sh)
}

fn run_each<'a>(
    names: &[&'a str],
    is_serial: bool,
    command: impl Fn(&str) -> Command + Sync,
) -> Vec<Outcome<'a>> {
    let (waiting, outcomes) = (Mutex::new(names.iter()), Mutex::new(Vec::new()));
    let next = || waiting.lock().unwrap().next();
    let work = || {
        while let Some(name) = next() {
            println!("==> {name}");
            let (start, mut lines) = (Instant::now(), Vec::new());
            let for_summary = [Note::Waited, Note::Recorded].map(Note::prefix);
            let is_shown = |line: &&String| !for_summary.iter().any(|it| line.starts_with(it));
            let ending = follow(command(name), |line| {
                if is_serial && is_shown(&&line) {
                    println!("{line}");
                }
                lines.push(line);
            });
            let has_passed = ending.unwrap_or_else(|error| {
                lines.push(format!("{}to start: {error}", Note::Failed.prefix()));
                false
            });
            let milliseconds = start.elapsed().as_millis();
            let outcome = Outcome { name, has_passed, milliseconds, lines };
            let mut outcomes = outcomes.lock().unwrap();
            if !is_serial {
                outcome.lines.iter().filter(is_shown).for_each(|line| println!("{line}"));
            }
            println!("<== {}", outcome.verdict());
            outcomes.push(outcome);
        }
    };
    thread::scope(|scope| {
        for _ in 0..if is_serial { 1 } else { AT_ONCE } {
            scope.spawn(work);
        }
    });
    let mut outcomes = outcomes.into_inner().unwrap();
    outcomes.sort_by_key(|outcome| names.iter().position(|&name| name == outcome.name));
    outcomes
}

/// Hands each line of both streams to `hear`, and says whether the command succeeded.
fn follow(mut command: Command, mut hear: impl FnMut(String)) -> io::Result<bool> {
    let (reader, writer) = io::pipe()?;
    let mut child =
        command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer).spawn()?;
    // It holds the pipe open.
    drop(command);
    for line in BufReader::new(reader).split(b'\n') {
        hear(String::from_utf8_lossy(&line?).into());
    }
    Ok(child.wait()?.success())
}

fn summary(outcomes: &[Outcome]) -> String {
    let mut text = String::from("\n");
    outcomes.iter().for_each(|outcome| _ = writeln!(text, "{}", outcome.verdict()));
    for (kind, heading) in [
        (Note::Recorded, "Recorded, old to new"),
        (Note::LeftOut, "Left out"),
        (Note::Failed, "Failures"),
    ] {
        let notes = outcomes.iter().flat_map(|it| it.notes(kind).map(|note| (it.name, note)));
        for (index, (name, note)) in notes.enumerate() {
            if index == 0 {
                _ = writeln!(text, "\n{heading}:");
            }
            _ = writeln!(text, "  {name}: {note}");
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_check_runs_after_a_failure_and_the_summary_names_it() {
        for is_serial in [false, true] {
            let outcomes = run_each(&["broken", "absent", "partial", "fine"], is_serial, |name| {
                let mut command = Command::new(if name == "absent" { "/absent" } else { "sh" });
                command.arg("-c").arg(match name {
                    "broken" => "echo FAILED too slow >&2; false",
                    "partial" => "echo LEFT OUT real songs",
                    _ => "true",
                });
                command
            });
            let verdicts: Vec<_> = outcomes.iter().map(|outcome| outcome.has_passed).collect();
            assert_eq!(verdicts, [false, false, true, true]);
            let summary = summary(&outcomes);
            let ending =
                "Left out:\n  partial: real songs\n\nFailures:\n  broken: too slow\n  absent: to";
            assert!(summary.contains(ending), "{summary}");
        }
    }

    #[test]
    fn an_unknown_check_is_refused() {
        let complaint = crate::run(&["check", "sped"]).unwrap_err().to_string();
        assert!(complaint.starts_with("sped: there is no such"), "{complaint}");
    }
}
