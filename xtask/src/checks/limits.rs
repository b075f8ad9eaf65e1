//! What makes the project hard to change stays small.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::job::{Job, regex};

const MOST_CFGS: usize = 250;
const MOST_LINES_OF_SHELL: usize = 700;

pub fn check(job: &Job) -> Result<()> {
    let (cfg, mut cfgs, mut rust, mut shell) = (regex(r"\bcfg(_attr|_select|_if)?\b"), 0, 0, 0);
    for path in job.rust_files()? {
        if path.starts_with("src") {
            let text = job.sh.read_file(path)?;
            let lines = text.lines().filter(|line| line.contains("cfg"));
            cfgs += lines.map(|line| cfg.find_iter(line).count()).sum::<usize>();
            rust += text.lines().count();
        }
    }
    for path in shell_scripts(job)? {
        shell += job.sh.read_file(path)?.lines().count();
    }
    println!("{rust} lines of Rust in src");
    job.go_on(at_most(MOST_CFGS, cfgs, "`cfg`s in src"));
    at_most(MOST_LINES_OF_SHELL, shell, "lines of shell")
}

fn at_most(limit: usize, count: usize, what: &str) -> Result<()> {
    println!("{count} {what}");
    ensure!(count <= limit, "there are {count} {what}, and may be {limit}");
    Ok(())
}

pub fn shell_scripts(job: &Job) -> Result<Vec<PathBuf>> {
    let (mark, mut scripts) = (regex(r"^(#!.*\b(ba|da)?sh\b|# shellcheck shell)"), Vec::new());
    for path in job.project_files()? {
        let bytes = job.sh.read_binary_file(&path)?;
        let start = String::from_utf8_lossy(&bytes[..bytes.len().min(80)]);
        if path.extension() == Some("sh".as_ref()) || mark.is_match(&start) {
            scripts.push(path);
        }
    }
    Ok(scripts)
}
