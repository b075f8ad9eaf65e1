//! Tables for people, and JSON reports that can be compared later.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub trait Report: Serialize + DeserializeOwned {
    /// The command that writes it.
    const COMMAND: &str;
    /// The version that it writes. It reads the earlier ones too.
    const VERSION: u32 = 1;

    /// The figures to compare, by name.
    fn figures(&self) -> Vec<(String, f64)>;
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    version: u32,
    command: String,
    #[serde(flatten)]
    report: T,
}

pub fn print_json<R: Report>(report: &R) -> Result<()> {
    let envelope = Envelope { version: R::VERSION, command: R::COMMAND.into(), report };
    print_line(&serde_json::to_string_pretty(&envelope)?)
}

pub fn load<R: Report>(path: &Path) -> Result<R> {
    let attempt = || {
        let bytes = std::fs::read(path)?;
        let Envelope { version, command, report } =
            serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0)?;
        ensure!(command == R::COMMAND, "it comes from `{command}`");
        let known = (1..=R::VERSION).contains(&version);
        ensure!(known, "it has version {version}, and this tool reads up to {}", R::VERSION);
        Ok(serde_json::from_value(report)?)
    };
    attempt().with_context(|| {
        format!("cannot read {} as a report of `{} --json`", path.display(), R::COMMAND)
    })
}

pub fn print_change<R: Report>(before: &R, after: &R) -> Result<()> {
    let (before, after) = (before.figures(), after.figures());
    let find = |figures: &[(String, f64)], name: &str| {
        figures.iter().find(|(other, _)| other == name).map(|&(_, value)| value)
    };
    let gone = before.iter().filter(|(name, _)| find(&after, name).is_none());
    let rows = after.iter().chain(gone).map(|(name, _)| {
        let (old, new) = (find(&before, name), find(&after, name));
        let change = new.unwrap_or(0.0) - old.unwrap_or(0.0);
        let percent = old.filter(|&old| old != 0.0).map(|old| 100.0 * change / old);
        [
            name.clone(),
            old.map_or("-".into(), number),
            new.map_or("-".into(), number),
            format!("{}{}", if change > 0.0 { "+" } else { "" }, number(change)),
            percent.map_or("-".into(), |percent| format!("{percent:+.1}%")),
        ]
    });
    print_table(["", "Before", "After", "Change", ""], rows)
}

/// With one decimal, if it has any.
pub fn number(value: f64) -> String {
    format!("{value:.1}").trim_end_matches(".0").into()
}

/// Columns of numbers are aligned on the right, and the others on the left.
pub fn print_table<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Result<()> {
    let rows: Vec<_> = [header.map(String::from)].into_iter().chain(rows).collect();
    let columns: [_; N] = std::array::from_fn(|column| {
        let cells = || rows.iter().map(|row| &row[column]);
        let numeric = cells().skip(1).all(|cell| !cell.contains(char::is_alphabetic));
        (cells().map(|cell| cell.chars().count()).max().unwrap_or(0), numeric)
    });
    rows.iter().try_for_each(|row| {
        let cells = row.iter().zip(columns).map(|(cell, (width, numeric))| match numeric {
            true => format!("{cell:>width$}"),
            false => format!("{cell:width$}"),
        });
        print_line(cells.collect::<Vec<_>>().join("  ").trim_end())
    })
}

/// Unlike `println!`, this does not panic when the reader has left.
pub fn print_line(line: &str) -> Result<()> {
    Ok(writeln!(std::io::stdout(), "{line}")?)
}
