//! What a program costs on the host, in counts that do not depend on the machine's load.

use std::ffi::OsStr;

use anyhow::{Context, Result};
use xshell::cmd;

use crate::job::{Job, all_output};

pub fn instructions(job: &Job, command: &[&OsStr]) -> Result<i64> {
    largest(job, "cachegrind", &["--cache-sim=no"], "summary: ", command)
}

pub fn peak_heap(job: &Job, command: &[&OsStr]) -> Result<i64> {
    largest(job, "massif", &[], "mem_heap_B=", command)
}

/// How many times `one` goes into `ten`. It is rounded up, because counts on the host vary a
/// little with its C library.
pub fn growth(one: i64, ten: i64) -> i64 {
    (ten + one - 1) / one
}

fn largest(job: &Job, tool: &str, options: &[&str], key: &str, command: &[&OsStr]) -> Result<i64> {
    let (sh, file) = (&job.sh, job.scratch.join(tool));
    let _in_scratch = sh.push_dir(&job.scratch);
    all_output(cmd!(
        sh,
        "valgrind --tool={tool} {options...} --{tool}-out-file={file} {command...}"
    ))?;
    let text = sh.read_file(file)?;
    let values = text.lines().filter_map(|line| line.strip_prefix(key)?.trim().parse().ok());
    values.max().filter(|&value| value > 0).with_context(|| format!("{tool} counted nothing"))
}
