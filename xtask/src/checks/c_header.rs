//! The C header is what `src/ffi` gives, and keeps every declaration that it ever had.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use xshell::cmd;

use super::c::STRICT;
use crate::job::{Job, refuse, regex};

const HEADER: &str = "packaging/sdk/pocketblit.h";
const DECLARATIONS: &str = "tests/c/declarations.txt";

fn generate(job: &Job) -> Result<String> {
    job.need("cbindgen-web")?;
    let cbindgen = cmd!(job.sh, "cbindgen --quiet --config packaging/sdk/cbindgen.toml");
    Ok(String::from_utf8(cbindgen.arg("src/ffi/mod.rs").output()?.stdout)?)
}

/// Writes the header anew, and adds its new declarations to those that must stay.
pub fn write(job: &Job) -> Result<()> {
    let header = generate(job)?;
    job.sh.write_file(HEADER, &header)?;
    let (mut all, old) = (declarations(&header), job.sh.read_file(DECLARATIONS)?);
    all.extend(old.lines().map(String::from));
    Ok(job.sh.write_file(DECLARATIONS, all.into_iter().map(|it| it + "\n").collect::<String>())?)
}

/// Returns the names of the header's functions.
pub fn check(job: &Job) -> Result<BTreeSet<String>> {
    if job.is_recording {
        write(job)?;
    }
    let (sh, header) = (&job.sh, job.sh.read_file(HEADER)?);
    job.go_on(is_fresh(job, &header));
    let today = declarations(&header);
    let kept = sh.read_file(DECLARATIONS)?.lines().map(String::from).collect::<BTreeSet<_>>();
    job.go_on(refuse("these declarations have changed or gone", kept.difference(&today)));
    job.go_on(refuse("these are new; `cargo xtask header` records them", today.difference(&kept)));
    let prefixed = regex(r"^#define PB_|^typedef .*[ *]pb_\w+(\)\(.*\))?;$|^[^(]*[ *]pb_\w+\(");
    job.go_on(refuse("these lack the prefix", today.iter().filter(|it| !prefixed.is_match(it))));

    let function = regex(r"^[^(]*\b(pb_\w+)\(");
    let functions = today.iter().filter(|line| !line.starts_with("typedef"));
    let functions: BTreeSet<String> =
        functions.filter_map(|line| Some(function.captures(line)?[1].into())).collect();
    let abuses = sh.read_file("tests/c/arguments.c")?
        + &sh.read_file("tests/c/screen.c")?
        + &sh.read_file("tests/c/dungeon.c")?;
    let mut tried: BTreeSet<_> =
        regex(r"\bpb_\w+").find_iter(&abuses).map(|it| it.as_str()).collect();
    tried.insert("pb_error_message");
    let untried = functions.iter().filter(|name| !tried.contains(name.as_str()));
    job.go_on(refuse(
        "tests/c/arguments.c, screen.c and dungeon.c give these nothing bad",
        untried,
    ));

    cmd!(sh, "cc -std=c99 {STRICT...} -fsyntax-only -x c {HEADER}").run()?;
    cmd!(sh, "c++ -std=c++11 {STRICT...} -fsyntax-only -x c++ {HEADER}").run()?;
    Ok(functions)
}

fn is_fresh(job: &Job, header: &str) -> Result<()> {
    ensure!(header == generate(job)?, "{HEADER} is stale: `cargo xtask header` writes it anew");
    Ok(())
}

/// Each macro and declaration on one line.
fn declarations(header: &str) -> BTreeSet<String> {
    let frame = regex(r#"^ *//|__cplusplus|extern "C"|^#(if|end|include)|POCKETBLIT_H$"#);
    let (mut all, mut words, mut depth) = (BTreeSet::new(), Vec::new(), 0);
    for line in header.lines().filter(|line| !frame.is_match(line)) {
        if line.starts_with('#') {
            all.insert(line.into());
            continue;
        }
        words.extend(line.split_whitespace());
        depth = depth + line.matches('{').count() - line.matches('}').count();
        if line.trim_end().ends_with(';') && depth == 0 {
            all.insert(std::mem::take(&mut words).join(" "));
        }
    }
    all
}
