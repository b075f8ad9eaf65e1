//! Finds the tests that need real files, by the reason for which they are ignored.

use anyhow::Result;

use crate::job::{Job, regex};

/// Their functions' names.
pub fn tests(job: &Job) -> Result<Vec<String>> {
    marked(job, "POCKETBLIT_CORPUS")
}

/// Those that need nothing else.
pub fn self_contained(job: &Job) -> Result<Vec<String>> {
    marked(job, "\"needs POCKETBLIT_CORPUS\"")
}

fn marked(job: &Job, reason: &str) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for path in job.rust_files()? {
        if !path.starts_with("xtask") {
            names.extend(marked_in(&job.sh.read_file(path)?, reason));
        }
    }
    Ok(names)
}

fn marked_in(source: &str, reason: &str) -> Vec<String> {
    let is_mark = |line: &str| line.trim_start().starts_with("#[ignore") && line.contains(reason);
    let marks = source.lines().enumerate().filter(|(_, line)| is_mark(line));
    let name = regex(r"\bfn (\w+)");
    let function_after = |at| source.lines().skip(at).find_map(|line| name.captures(line));
    marks.filter_map(|(at, _)| Some(function_after(at)?[1].into())).collect()
}

#[test]
fn only_tests_with_that_reason_are_found() {
    let source = "#[ignore = \"slow\"]\nfn a() {}\n/// #[ignore = \"needs art\"]\nfn b() {}
        #[ignore = \"needs art and numpy\"]\n#[test]\nfn c() {}";
    assert_eq!(marked_in(source, "art"), ["c"]);
}
