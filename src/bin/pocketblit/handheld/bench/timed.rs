//! Measuring with a clock.

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::Args;
use super::job::Job;
use crate::handheld::catalog::JZ4725B;
use crate::handheld::report::{number, print_table};
use crate::handheld::shell::{self, Input};
use crate::handheld::tools;

/// Each figure's key in a report, and its label in a table.
const FIGURES: [(&str, &str); 8] = [
    ("fps", "FPS"),
    ("frame_median_us", "frame, median (us)"),
    ("frame_p99_us", "frame, 99th percentile (us)"),
    ("draw_median_us", "drawing, median (us)"),
    ("draw_p99_us", "drawing, 99th percentile (us)"),
    ("present_median_us", "presenting, median (us)"),
    ("present_p99_us", "presenting, 99th percentile (us)"),
    ("peak_rss_kib", "peak RSS (KiB)"),
];

/// What the firmware of an RG99 leaves free.
const FREE_KIB: f64 = 9760.0;

#[derive(Serialize, Deserialize)]
pub struct Times {
    backend: String,
    /// In each run.
    frames: u64,
    runs: u32,
    figures: BTreeMap<String, Spread>,
}

/// One figure, over the runs.
#[derive(Serialize, Deserialize)]
struct Spread {
    median: f64,
    min: f64,
    max: f64,
}

/// The line that `game::Stats` prints.
#[derive(Deserialize)]
struct Run {
    backend: String,
    frames: u64,
    total_us: u64,
    #[serde(flatten)]
    figures: BTreeMap<String, f64>,
}

pub fn time(job: &Job, args: &Args) -> Result<Times> {
    let times = summarize(&run(job, args, args.runs)?, args.runs)?;
    if let Some(peak) = times.excessive_peak_kib().filter(|_| args.device.cpu == JZ4725B) {
        let verdict = match args.shell.host {
            Some(_) => "is too large",
            None => "on this machine would be too large, though a device's build takes less",
        };
        log::warn!(
            "the peak of {peak} KiB {verdict}: an RG99 has about {FREE_KIB} KiB free, and past \
             that it swaps"
        );
    }
    Ok(times)
}

/// Returns what the runs printed.
pub fn run(job: &Job, args: &Args, runs: u32) -> Result<String> {
    let runner = shlex::split(args.runner.as_deref().unwrap_or_default());
    let runner = runner.context("--runner has a quote that is not closed")?;
    let mut words = vec!["env".to_owned()];
    words.extend(job.environment.iter().map(|(name, value)| format!("{name}={value}")));
    words.extend(runner.into_iter().chain(job.command.iter().cloned()));
    let printed = match &args.shell.host {
        Some(host) => run_remotely(job, &words, args, runs).with_context(|| format!("on {host}")),
        None => run_here(job, &words, runs),
    };
    printed.context("the timedemo did not finish")
}

fn run_here(job: &Job, words: &[String], runs: u32) -> Result<String> {
    let mut program = Command::new(&words[0]);
    program.args(&words[1..]).current_dir(&job.folder);
    (0..runs).map(|_| Ok(tools::output(&mut program)? + "\n")).collect()
}

fn run_remotely(job: &Job, words: &[String], args: &Args, runs: u32) -> Result<String> {
    let mut archive = tempfile::tempfile()?;
    let mut tar = tools::TAR.require()?;
    tools::run(tar.args(["-cf", "-", "."]).current_dir(&job.folder).stdout(archive.try_clone()?))?;
    std::io::Seek::rewind(&mut archive)?;
    let runs = runs.to_string();
    let arguments: Vec<_> = [&runs].into_iter().chain(words).map(String::as_str).collect();
    tools::output(args.shell.script(shell::BENCH, &arguments, Input::Bytes)?.stdin(archive))
}

fn summarize(printed: &str, expected: u32) -> Result<Times> {
    let mut runs: Vec<Run> = printed.lines().flat_map(serde_json::from_str).collect();
    ensure!(
        runs.len() == expected as usize,
        "{} of {expected} runs printed statistics: the program must use `game::run`, or in C close a \
         `pb_screen`; --emulated counts any other",
        runs.len()
    );
    for run in &mut runs {
        run.figures.insert("fps".into(), run.frames as f64 * 1e6 / run.total_us.max(1) as f64);
    }
    let spread = |key: &str| {
        let mut values: Vec<_> =
            runs.iter().map(|run| run.figures.get(key)).collect::<Option<_>>()?;
        values.sort_by(|a, b| a.total_cmp(b));
        let last = values.len() - 1;
        let median = values[last / 2].midpoint(*values[last.div_ceil(2)]);
        Some((key.into(), Spread { median, min: *values[0], max: *values[last] }))
    };
    // A program in C gives only its frames and their time.
    let figures = FIGURES.iter().filter_map(|(key, _)| spread(key)).collect();
    Ok(Times { backend: runs[0].backend.clone(), frames: runs[0].frames, runs: expected, figures })
}

impl Times {
    pub fn describe(&self) -> String {
        format!("through {}: {} runs of {} frames", self.backend, self.runs, self.frames)
    }

    /// A window's memory is mostly SDL's and the GPU driver's, so it says nothing of the game.
    fn excessive_peak_kib(&self) -> Option<f64> {
        let peak = self.figures.get("peak_rss_kib")?.max;
        (peak > FREE_KIB && self.backend != "sdl").then_some(peak)
    }

    fn labelled(&self) -> impl Iterator<Item = (String, &Spread)> {
        FIGURES.iter().filter_map(|&(key, label)| Some((label.into(), self.figures.get(key)?)))
    }

    pub fn figures(&self) -> Vec<(String, f64)> {
        self.labelled().map(|(label, spread)| (label, spread.median)).collect()
    }

    pub fn print(&self) -> Result<()> {
        let rows = self.labelled().map(|(label, &Spread { median, min, max })| {
            let spread = if median > 0.0 { 100.0 * (max - min) / median } else { 0.0 };
            [label, number(median), number(min), number(max), format!("{spread:.1}%")]
        });
        print_table(["", "Median", "Least", "Most", "Spread"], rows)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn runs_are_summarized_by_their_median_and_extremes() {
        let run = |total_us: u32| {
            let rest = FIGURES[1..].iter().map(|(key, _)| format!(r#","{key}":7"#));
            let rest: String = rest.collect();
            format!(
                "chatter\n{{\"backend\":\"drm\",\"frames\":60,\"total_us\":{total_us}{rest}}}\n"
            )
        };
        let printed = [1_000_000, 500_000, 3_000_000, 2_000_000].map(run).concat();
        let Spread { median, min, max } = summarize(&printed, 4).unwrap().figures["fps"];
        assert_eq!([median, min, max], [45.0, 20.0, 120.0]);
        assert!(summarize(&printed, 5).is_err());
    }

    #[test]
    fn a_peak_is_excessive_if_any_run_would_not_fit_an_rg99() {
        let excess = |backend: &str, peaks: [u32; 3]| {
            let run = |peak| json!({"backend": backend, "frames": 9, "total_us": 9, "peak_rss_kib": peak});
            summarize(&peaks.map(|peak| run(peak).to_string()).join("\n"), 3)
                .unwrap()
                .excessive_peak_kib()
        };
        assert_eq!(excess("drm", [9000, 9760, 9000]), None);
        assert_eq!(excess("drm", [9000, 9761, 9000]), Some(9761.0));
        assert_eq!(excess("sdl", [90_000; 3]), None);
    }
}
