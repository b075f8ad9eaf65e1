//! The gate: compares each measurement with its row in `benches/recorded`.
//!
//! A row has a name, the recorded value, and a budget or `-`. A budget may end in an allowance,
//! as `1000+3%` does.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::emulator::Counts;
use crate::job::Job;
use crate::runner::Note;

/// How far a figure may pass its record.
#[derive(Clone, Copy)]
struct Gate {
    percent: i64,
    /// What is allowed in any case.
    slack: i64,
}

impl Gate {
    fn admits(self, old: i64, new: i64) -> bool {
        new <= old + self.slack.max(old * self.percent / 100)
    }
}

/// For a count that only a related change moves.
const STEADY: Gate = Gate { percent: 2, slack: 0 };
/// Cycles move by up to 4% with the code's place in the instruction cache.
const RATIO: Gate = Gate { percent: 6, slack: 0 };
/// Short work that is done once also moves by some dozens of cache misses.
const CYCLES: Gate = Gate { slack: 5000, ..RATIO };

pub struct Table<'a> {
    job: &'a Job,
    path: PathBuf,
}

impl<'a> Table<'a> {
    pub fn new(job: &'a Job, path: PathBuf) -> Self {
        Self { job, path }
    }

    /// Holds the cycles to the row `name`, and the instructions to `name-instructions`.
    pub fn cost(&self, name: &str, counts: Counts) {
        self.report(name, counts.cycles, 1, Some(CYCLES));
        self.report(&format!("{name}-instructions"), counts.instructions, 1, Some(STEADY));
    }

    /// A ratio of cycles.
    pub fn ratio(&self, name: &str, value: i64) {
        self.report(name, value, 1, Some(RATIO));
    }

    /// Bytes, or another count that repeats.
    pub fn count(&self, name: &str, value: i64) {
        self.report(name, value, 0, Some(STEADY));
    }

    /// A kernel's count of resident memory, in `file`. It varies between runs, so only its budget holds.
    pub fn memory(&self, name: &str, file: impl AsRef<Path>) -> Result<()> {
        let text = self.job.sh.read_file(file)?;
        let value = text.trim().parse().with_context(|| format!("{name} is {text:?}"))?;
        self.report(name, value, 1, None);
        Ok(())
    }

    pub fn recorded(&self, name: &str) -> Result<i64> {
        let text = self.job.sh.read_file(&self.path)?;
        let row = text.lines().map(Row::parse).find(|row| row.name == name);
        Ok(row.with_context(|| format!("{name} is not recorded"))?.value.parse()?)
    }

    fn report(&self, name: &str, value: i64, least: i64, gate: Option<Gate>) {
        let judged = self.judge(name, value, least, gate);
        self.job.go_on(judged.with_context(|| format!("{} {name}", self.name())));
    }

    fn name(&self) -> impl std::fmt::Display {
        self.path.file_name().unwrap_or_default().display()
    }

    fn judge(&self, name: &str, value: i64, least: i64, gate: Option<Gate>) -> Result<()> {
        ensure!(value >= least, "{value} is not a measurement");
        // Two checks may record in one table.
        let lock = File::open(self.path.with_file_name(""))?;
        lock.lock()?;
        let text = if self.path.exists() { fs::read_to_string(&self.path)? } else { String::new() };
        let new = value.to_string();
        let mut rows: Vec<_> = text.lines().map(Row::parse).collect();
        let row = rows.iter().find(|row| row.name == name).copied();
        let old = row.map(|row| row.value.parse::<i64>()).transpose()?;
        let change = old.map_or("new".into(), |old| {
            format!("{:+.1}%", (value - old) as f64 * 100.0 / old.max(1) as f64)
        });
        println!("{name:<44} {value:>10} {change:>8}");
        if !self.job.is_recording {
            let old = old.with_context(|| format!("{value} has no row; `record` adds one"))?;
            if let Some(gate @ Gate { percent, .. }) = gate {
                ensure!(
                    gate.admits(old, value),
                    "{value} is over {percent}% more than the recorded {old} ({change})"
                );
            }
        } else if old != Some(value) {
            record(&mut rows, name, &new);
            fs::write(&self.path, rows.into_iter().map(Row::to_line).collect::<String>())?;
            let has_grown = old.zip(gate).is_some_and(|(old, gate)| !gate.admits(old, value));
            let warning = if has_grown { ", past the gate" } else { "" };
            let old = row.map_or("none", |row| row.value);
            let table = self.name();
            Note::Recorded
                .print(format_args!("{table} {name}: {old} to {new} ({change}{warning})"));
        }
        if let Some(row) = row.filter(|row| row.budget != "-") {
            ensure!(value <= limit(row.budget)?, "{value} is past its budget of {}", row.budget);
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Row<'a> {
    name: &'a str,
    value: &'a str,
    budget: &'a str,
}

impl<'a> Row<'a> {
    fn parse(line: &'a str) -> Self {
        let mut cells = line.split('\t');
        let [name, value, budget] = [(); 3].map(|()| cells.next().unwrap_or_default());
        Self { name, value, budget }
    }

    fn to_line(self) -> String {
        format!("{}\t{}\t{}\n", self.name, self.value, self.budget)
    }
}

/// A new row of instructions goes under its cycles.
fn record<'a>(rows: &mut Vec<Row<'a>>, name: &'a str, value: &'a str) {
    if let Some(row) = rows.iter_mut().find(|row| row.name == name) {
        row.value = value;
        return;
    }
    let cycles = rows.iter().position(|row| name.strip_suffix("-instructions") == Some(row.name));
    rows.insert(cycles.map_or(rows.len(), |at| at + 1), Row { name, value, budget: "-" });
}

fn limit(budget: &str) -> Result<i64> {
    let parts = budget.strip_suffix('%').and_then(|rest| rest.split_once('+'));
    let (base, percent) = parts.unwrap_or((budget, "0"));
    let number = |text: &str| text.parse::<i64>().with_context(|| format!("budget {budget:?}"));
    Ok(number(base)? * (100 + number(percent)?) / 100)
}

/// The geometric mean of ratios, in thousandths.
pub fn mean_thousandths(pairs: &[(i64, i64)]) -> f64 {
    let logs = pairs.iter().map(|&(ours, theirs)| (ours as f64 / theirs as f64).ln());
    1000.0 * (logs.sum::<f64>() / pairs.len() as f64).exp()
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROWS: &str = "frame\t100000\t110000+3%\nframe-instructions\t100\t-\nbytes\t100\t101\n";

    /// Whether a check that does `report` passes, and the table after it.
    fn with(name: &str, is_recording: bool, report: impl Fn(&Table)) -> (bool, String) {
        let job = Job::new(&format!("test-{name}"), is_recording).unwrap();
        let path = job.write("table.tsv", ROWS).unwrap();
        report(&Table::new(&job, path.clone()));
        (job.run(|_| Ok(())).is_ok(), fs::read_to_string(path).unwrap())
    }

    fn counts(cycles: i64, instructions: i64) -> Counts {
        Counts { cycles, instructions, ..Counts::default() }
    }

    #[test]
    fn growth_a_passed_budget_an_empty_count_and_a_missing_row_fail() {
        let cost = |name, counts| with("gate", false, |table| table.cost(name, counts));
        assert_eq!(cost("frame", counts(106_000, 102)), (true, ROWS.into()));
        for planted in
            [counts(100_000, 103), counts(106_001, 100), counts(0, 100), counts(100_000, 0)]
        {
            assert_eq!(cost("frame", planted), (false, ROWS.into()));
        }
        assert!(!cost("other", counts(1, 1)).0);
        assert!(with("gate", false, |table| table.count("bytes", 101)).0);
        assert!(!with("gate", false, |table| table.count("bytes", 102)).0);
    }

    #[test]
    fn recording_takes_growth_but_keeps_the_budget() {
        let cost = |name, counts| with("record", true, |table| table.cost(name, counts));
        let recorded = "frame\t113300\t110000+3%\nframe-instructions\t200\t-\nbytes\t100\t101\n";
        assert_eq!(cost("frame", counts(113_300, 200)), (true, recorded.into()));
        assert!(!cost("frame", counts(113_301, 100)).0);
        let added = format!("{ROWS}new\t2\t-\nnew-instructions\t1\t-\n");
        assert_eq!(cost("new", counts(2, 1)), (true, added));
    }
}
