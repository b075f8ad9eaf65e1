//! Layout and warnings: of all Rust, in every feature set, and of all shell.

use anyhow::{Result, anyhow};
use xshell::cmd;

use super::limits::shell_scripts;
use crate::job::{Job, refuse, regex};

/// The sets that ship, beside each feature alone.
const SHIPPED: [&str; 3] = ["player,device", "full-player,device", "demo,device"];
const DENY: [&str; 3] = ["--", "-D", "warnings"];

pub fn check(job: &Job) -> Result<()> {
    job.need("shellcheck")?;
    let (sh, xtask) = (&job.sh, "--manifest-path=xtask/Cargo.toml");
    // `cargo fmt` would miss the modules in a `cfg_select!`. The templates have their own style.
    let (mut sources, scripts) = (job.rust_files()?, shell_scripts(job)?);
    sources.retain(|path| !path.starts_with("packaging"));
    let rustfmt = cmd!(sh, "rustfmt --edition 2024 --check {sources...}").quiet().run();
    job.go_on(rustfmt.map_err(|_| anyhow!("rustfmt would change the files above")));
    job.go_on(cmd!(sh, "shellcheck -x {scripts...}").quiet().run());
    job.go_on(silent_skips(job));
    job.go_on(cmd!(sh, "cargo clippy --quiet {xtask} --all-targets {DENY...}").run());

    // In a folder of its own, it need not wait for other checks.
    sh.set_var("CARGO_TARGET_DIR", crate::root().join("target/lint"));
    job.go_on(cmd!(sh, "cargo clippy --quiet --keep-going --all-targets {DENY...}").run());
    let manifest = sh.read_file("Cargo.toml")?;
    for features in [""].into_iter().chain(features(&manifest)).chain(SHIPPED) {
        let clippy = cmd!(sh, "cargo clippy --quiet --no-default-features --features={features}");
        job.go_on(clippy.args(DENY).run());
    }
    // The assembly's callers are compiled for MIPS only.
    let clippy = cmd!(sh, "scripts/mips-cargo clippy --quiet --features full-player,demo,device");
    job.go_on(
        clippy.args(["--lib", "--bins", "--example=calibrate", "--example=check"]).args(DENY).run(),
    );
    Ok(cmd!(sh, "cargo rustdoc --quiet --lib {DENY...}").run()?)
}

/// Each feature, but for those that a plain `cargo clippy` has.
fn features(manifest: &str) -> Vec<&str> {
    let table = manifest.lines().skip_while(|&line| line != "[features]").skip(1);
    let entries = table.take_while(|line| !line.starts_with('['));
    let names = entries.filter_map(|line| Some(line.split_once(" = [")?.0));
    names.filter(|name| !name.starts_with('#') && !["default", "cli"].contains(name)).collect()
}

/// A test that returns for lack of the corpus would print "ok".
fn silent_skips(job: &Job) -> Result<()> {
    let (skip, mut files) = (regex(r"\bcorpus\b[^;{]*else \{\s*return"), Vec::new());
    for path in job.rust_files()? {
        if path.starts_with("tests")
            && job.sh.read_file(&path)?.split("#[test]").skip(1).any(|it| skip.is_match(it))
        {
            files.push(path.display().to_string());
        }
    }
    refuse("use `real_file` and `#[ignore = \"needs POCKETBLIT_CORPUS\"]` in", files)
}

#[test]
fn the_manifests_features_are_found() {
    let features = features(include_str!("../../../Cargo.toml"));
    assert!(["alloc", "convert", "small"].iter().all(|name| features.contains(name)));
    assert!(!features.contains(&"cli"));
}
