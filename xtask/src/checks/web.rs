//! Packs the demo, each template and a probe for the browser, and plays them in Chromium.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, cmd};

use crate::benches::demo::REPLAY;
use crate::job::{Job, all_output, distinct_lines, refuse, regex, size};

/// For a template that brings no `win.txt`.
const WALK: &str = "20 right a\n10 down\n";
const PROBE_TITLE: &str = r#"<i>"Probe" & {{script}}</script>"#;

struct Sites<'a> {
    job: &'a Job,
    tool: PathBuf,
    /// Where the games are built. Other crates stay there from one run to the next.
    target: PathBuf,
}

pub fn check(job: &Job) -> Result<()> {
    let (sh, scratch) = (&job.sh, &job.scratch);
    job.need("chromium unzip")?;
    if cmd!(sh, "npm --version").quiet().read().is_err() {
        job.need("nodejs npm")?;
    }
    cmd!(sh, "npm ci --prefix tests/web --silent --no-audit --no-fund").run()?;
    let tools = Path::new("tests/web/node_modules/.bin");
    job.go_on(cmd!(sh, "{tools}/tsc --project packaging/web").run());
    let eslint = cmd!(sh, "{tools}/eslint --config tests/web/eslint.config.js");
    job.go_on(eslint.args(["packaging/web", "tests/web"]).run());

    let (target, cargo) = (crate::root().join("target/web"), job.cargo()?);
    let sites = Sites { job, tool: cargo.host("pocketblit")?, target };
    drop(cargo);
    sh.set_var("CARGO_TARGET_DIR", &sites.target);
    // All are made before any is built, so that cargo takes their copies of the library for one.
    let templates = sites.templates()?;
    templates.iter().try_for_each(|name| sites.make(name, name))?;
    sites.make("probe", "minimal")?;
    templates.iter().for_each(|name| job.go_on(sites.template(name)));
    job.go_on(sites.probe());
    job.go_on(sites.demo());
    job.go_on(sites.refusals());

    let site = sh.read_dir(scratch.join("platformer/site"))?;
    let bytes = site.iter().map(size).sum::<Result<_>>()?;
    job.table("web").count("platformer-site-bytes", bytes);

    sh.set_var("WEB_CHROMIUM", cmd!(sh, "sh -c 'command -v chromium'").read()?);
    let tests = cmd!(sh, "node tests/web/page.test.js");
    Ok(tests.env("WEB_GAMES", scratch).env("WEB_TOOL", &sites.tool).run()?)
}

impl Sites<'_> {
    /// Those that the tool offers.
    fn templates(&self) -> Result<Vec<String>> {
        let tool = &self.tool;
        let help = cmd!(self.job.sh, "{tool} new --help").read()?;
        let listed = regex(r"(?m)^\s+- (\w+):");
        let names: Vec<_> = listed.captures_iter(&help).map(|it| it[1].to_owned()).collect();
        ensure!(names.len() >= 2, "found no list of templates in:\n{help}");
        Ok(names)
    }

    fn folder(&self, game: &str) -> PathBuf {
        self.job.scratch.join(game)
    }

    /// Makes `GAME/crate`.
    fn make(&self, game: &str, template: &str) -> Result<()> {
        let (tool, folder) = (&self.tool, self.folder(game));
        cmd!(self.job.sh, "{tool} new {folder}/{game} --template {template}").read()?;
        Ok(std::fs::rename(folder.join(game), folder.join("crate"))?)
    }

    /// Packs the crate in the current folder, and unpacks its zip as `GAME/site`.
    fn pack(&self, game: &str, program: &str, arguments: &[&str]) -> Result<()> {
        let (sh, tool, site) = (&self.job.sh, &self.tool, self.folder(game).join("site"));
        let said = all_output(cmd!(sh, "{tool} package --device web {arguments...}"))?;
        print!("{said}");
        let warnings = said.lines().filter(|line| line.starts_with("warning"));
        self.job.go_on(refuse(&format!("{game} has warnings in a browser's build"), warnings));
        cmd!(sh, "unzip -q dist/web/{program}.zip -d {site}").run()?;
        Ok(cmd!(sh, "diff --recursive dist/web/{program} {site}").run()?)
    }

    /// The crate in the current folder, built for this machine as quickly as may be.
    fn build_for_host(&self, game: &str) -> Result<Cmd<'_>> {
        let (sh, target) = (&self.job.sh, &self.target);
        let quickly = ["--no-default-features", "--config=profile.dev.opt-level=0"];
        cmd!(sh, "cargo build --quiet {quickly...}").run()?;
        Ok(cmd!(sh, "{target}/debug/{game}"))
    }

    /// Has `program` play `script` with no display, and keeps that for the browser.
    fn play<'a>(&self, game: &str, script: &str, program: Cmd<'a>) -> Result<Cmd<'a>> {
        let script = self.job.write(&format!("{game}/script.txt"), script)?;
        let program = program.env("HOME", &self.job.scratch).env("POCKETBLIT_REPLAY", script);
        Ok(program.env("POCKETBLIT_BACKEND", "headless"))
    }

    fn keep_checksums(&self, game: &str, script: &str, program: Cmd) -> Result<()> {
        let checksums = self.play(game, script, program)?.env("POCKETBLIT_CRC", "1").read()?;
        ensure!(distinct_lines(&checksums) > 10, "{game}: the script moves nothing");
        self.job.write(&format!("{game}/checksums.txt"), checksums).map(drop)
    }

    fn template(&self, name: &str) -> Result<()> {
        let sh = &self.job.sh;
        let _in_game = sh.push_dir(self.folder(name).join("crate"));
        let script = if sh.path_exists("win.txt") { sh.read_file("win.txt")? } else { WALK.into() };
        self.keep_checksums(name, &script, self.build_for_host(name)?)?;
        self.pack(name, name, &[])
    }

    fn probe(&self) -> Result<()> {
        let (sh, folder) = (&self.job.sh, self.folder("probe"));
        let _in_game = sh.push_dir(folder.join("crate"));
        sh.copy_file(crate::root().join("tests/web/probe.rs"), "src/main.rs")?;
        sh.write_file("art/long.wav", sweep())?;
        sh.write_file("assets/texts/one.txt", "first")?;
        sh.write_file("assets/texts/twö #2.txt", "second")?;
        let program = self.play("probe", "1 a\n180", self.build_for_host("probe")?)?;
        program.env("POCKETBLIT_WAV", folder.join("host.wav")).read()?;
        self.pack("probe", "probe", &["--assets", "assets", "--title", PROBE_TITLE])
    }

    fn demo(&self) -> Result<()> {
        let (sh, tool) = (&self.job.sh, &self.tool);
        let script = cmd!(sh, "{tool} script {REPLAY}").read()?;
        let seed = regex(r"POCKETBLIT_SEED=(\d+)").captures(&script).context("it has no seed")?;
        // With no command, the tool plays the demo.
        self.keep_checksums("demo", &script, cmd!(sh, "{tool}").env("POCKETBLIT_SEED", &seed[1]))?;
        self.pack("demo", "pocketblit-demo", &[])
    }

    fn refusals(&self) -> Result<()> {
        let (sh, tool) = (&self.job.sh, &self.tool);
        let package = || cmd!(sh, "{tool} package --device web").quiet().ignore_status();
        let refuses = |command: Cmd, reason: &str| {
            let said = command.read_stderr()?;
            ensure!(said.contains(reason), "the tool should say `{reason}`, and said: {said}");
            Ok(())
        };
        refuses(package().env("ZIG", "false"), "Zig, the linker, is missing")?;
        refuses(package().args(["--example", "tiny"]), "a browser needs `game::run`")?;
        let _in_game = sh.push_dir(self.folder("minimal").join("crate"));
        sh.remove_path("vendor/pocketblit/src/backend/web")?;
        refuses(package(), "has no back end for the browser")
    }
}

/// A WAV of twelve seconds, too long to embed, whose rising and falling tones never repeat.
fn sweep() -> Vec<u8> {
    const RATE: u32 = 22_050;
    let level = |phase: f64| ((phase.sin() * 12_000.0) as i16).to_le_bytes();
    let times = (0..12 * RATE).map(|frame| f64::from(frame) / f64::from(RATE));
    let frames =
        times.flat_map(|t| [level(t * (2000.0 + 200.0 * t)), level(t * (6000.0 - 150.0 * t))]);
    let data: Vec<u8> = frames.flatten().collect();
    let words = |words: &[u32]| words.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let length = data.len() as u32;
    // PCM in two channels, and frames of four bytes with 16 bits a sample.
    let format = words(&[16, 0x2_0001, RATE, 4 * RATE, 0x10_0004]);
    [b"RIFF", &words(&[36 + length])[..], b"WAVEfmt ", &format, b"data", &words(&[length]), &data]
        .concat()
}
