//! Installs the tool from `cargo package`'s crate and from a git URL, and follows
//! docs/first-game.md, docs/platformer.md and docs/adventure.md outside the checkout.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use xshell::{Cmd, cmd};

use crate::emulator::Run;
use crate::job::{Job, all_output, distinct_lines, files_in, refuse, regex, same_lines, size};

/// The budget for a new game's package.
const PACKAGE_BYTES: i64 = 100 * 1024;
const GAMES: [&str; 3] = ["my-game", "foxtrot", "sunstone"];
/// A game must compile none of these.
const TOOL_CRATES: [&str; 6] =
    ["anyhow", "backhand", "cargo_metadata", "clap", "indicatif", "object"];

struct Outside<'a> {
    job: &'a Job,
    folder: &'a Path,
    /// Where the games are built. Other crates stay there from one run to the next.
    target: PathBuf,
}

pub fn check(job: &Job) -> Result<()> {
    job.need("squashfs-tools xvfb xauth xdotool")?;
    let (sh, folder) = (&job.sh, job.sh.create_temp_dir()?);
    let outside =
        Outside { job, folder: folder.path(), target: crate::root().join("target/games") };
    sh.create_dir(outside.folder.join("home"))?;

    // The tool shares its dependencies with the checkout.
    let cargo = job.cargo()?;
    sh.set_var("CARGO_TARGET_DIR", crate::root().join("target"));
    outside.install_from_crate()?;
    job.go_on(outside.install_from_git());
    sh.set_var("PATH", format!("{}/crate/bin:{}", outside.folder.display(), sh.var("PATH")?));
    job.go_on(outside.bench_a_scene());
    drop(cargo);

    sh.set_var("CARGO_TARGET_DIR", &outside.target);
    // As for a new game, the first build for a device starts from what `cargo build` made.
    sh.remove_path(outside.target.join("device"))?;
    job.go_on(outside.first_game());
    job.go_on(outside.adventure());
    outside.platformer()
}

impl Outside<'_> {
    fn install_from_crate(&self) -> Result<()> {
        let (sh, packed) = (&self.job.sh, self.folder.join("packed"));
        cmd!(sh, "cargo package --quiet --no-verify --allow-dirty --target-dir {packed}").run()?;
        let archive = &files_in(packed.join("package"), "crate")?[0];
        // With the crate's own dates, an earlier run's build would seem newer.
        cmd!(sh, "tar --touch -xf {archive} -C {packed}").run()?;
        let source = packed.join(archive.file_stem().unwrap_or_default());
        self.install("crate", &["--path", &source.to_string_lossy()])?;
        sh.remove_path(packed)?;
        self.make_games("crate")
    }

    fn install_from_git(&self) -> Result<()> {
        let (sh, folder) = (&self.job.sh, self.folder);
        let repository = folder.join("repository");
        cmd!(sh, "git init --quiet --bare --initial-branch=main {repository}").run()?;
        let author = ["-c", "user.name=CI", "-c", "user.email=ci@localhost"];
        let git = || cmd!(sh, "git --git-dir {repository} --work-tree . {author...}");
        git().args(["add", "--all"]).run()?;
        git().args(["commit", "--quiet", "--message", "The working tree"]).run()?;
        self.install("git", &["--git", &format!("file://{}", repository.display()), "pocketblit"])?;
        self.make_games("git")?;
        // The two differ only as `cargo package` rewrites the library's manifest, so these games
        // need no build.
        let _outside = sh.push_dir(folder);
        cmd!(sh, "diff -r -x Cargo.lock -x Cargo.toml crate/games git/games").run()?;
        for game in GAMES {
            cmd!(sh, "cmp crate/games/{game}/Cargo.toml git/games/{game}/Cargo.toml").run()?;
        }
        Ok(())
    }

    fn install(&self, name: &str, source: &[&str]) -> Result<()> {
        // Cargo would take the checkout's own build for this one, unless a setting told them apart.
        let (apart, root) = ("profile.dev.package.pocketblit.debug=false", self.folder.join(name));
        let install = cmd!(self.job.sh, "cargo install --quiet --debug --locked --config {apart}");
        Ok(install.args(["--bin", "pocketblit", "--root"]).arg(root).args(source).run()?)
    }

    /// A game with no window, which prints its frames' checksums.
    fn headless<'a>(&self, game: Cmd<'a>) -> Cmd<'a> {
        let game = game.env("HOME", self.folder.join("home"));
        game.env("POCKETBLIT_BACKEND", "headless").env("POCKETBLIT_CRC", "1")
    }

    /// Plays the demo of the tool that was installed as `name`, and makes each template's game. None
    /// is built before all are made, so cargo takes their copies of the library for one.
    fn make_games(&self, name: &str) -> Result<()> {
        let (sh, tool) = (&self.job.sh, self.folder.join(name).join("bin/pocketblit"));
        let _in_games = sh.push_dir(sh.create_dir(self.folder.join(name).join("games"))?);
        let drawn = self.headless(cmd!(sh, "{tool}")).env("POCKETBLIT_FRAMES", "3").read()?;
        ensure!(checksums_in(&drawn) == 3, "{name}: the demo did not draw 3 frames");
        cmd!(sh, "{tool} new my-game").run()?;
        cmd!(sh, "{tool} new foxtrot --template platformer").run()?;
        cmd!(sh, "{tool} new sunstone --template adventure").run()?;

        let _in_game = sh.push_dir("my-game");
        let crates = |features: &[&str]| -> Result<Vec<String>> {
            let tree = cmd!(sh, "cargo tree --prefix none {features...}").read()?;
            Ok(tree.lines().filter_map(|line| line.split(' ').next()).map(String::from).collect())
        };
        let (desktop, handheld) = (crates(&[])?, crates(&["--no-default-features", "-Fdevice"])?);
        ensure!(desktop.contains(&"sdl2".into()), "{name}: the desktop build has no SDL2");
        let of_tool = desktop.iter().filter(|it| TOOL_CRATES.contains(&it.as_str()));
        self.job.go_on(refuse("a game compiles the command line's libraries", of_tool));
        refuse("the RG99 build compiles SDL2", handheld.iter().filter(|it| it.starts_with("sdl2")))
    }

    /// Outside a checkout, `bench` builds the player from the source that the tool carries.
    fn bench_a_scene(&self) -> Result<()> {
        let sh = &self.job.sh;
        let _outside = sh.push_dir(self.folder);
        sh.write_file("plain.scene", "frame\nclear 1\n")?;
        let bench = cmd!(sh, "pocketblit bench plain.scene --emulated");
        Ok(bench.env("XDG_CACHE_HOME", self.folder.join("cache")).run()?)
    }

    /// Builds the game in the current folder, and plays it here and as its package would. Returns
    /// the packaged program.
    fn ship(&self, game: &str, script: &str) -> Result<PathBuf> {
        let (sh, target, style) = (&self.job.sh, &self.target, crate::root().join("rustfmt.toml"));
        let [card, mounted] =
            ["card", "mounted"].map(|it| self.folder.join(format!("{it}-{game}")));
        let rustfmt = cmd!(sh, "rustfmt --edition 2024 --config-path {style} --check");
        self.job.go_on(rustfmt.args(["build.rs", "src/main.rs"]).run());
        cmd!(sh, "cargo build --quiet").run()?;
        let said = all_output(cmd!(sh, "pocketblit build --device rg99"))?;
        print!("{said}");
        // The first is for the device. A second is the converter, for this machine.
        let libraries = said.lines().filter(|line| line.contains("Compiling pocketblit v"));
        self.job.go_on(refuse("the converter was compiled again", libraries.skip(1)));
        cmd!(sh, "pocketblit package --device rg99").run()?;
        sh.create_dir(&card)?;
        cmd!(sh, "pocketblit deploy --device rg99 --to {card}").run()?;
        cmd!(sh, "unsquashfs -q -n -d {mounted} {card}/apps/{game}.opk").run()?;
        cmd!(sh, "cmp dist/rg99/{game} {mounted}/{game}").run()?;

        let play = |game| self.headless(game).env("POCKETBLIT_REPLAY", script).read();
        let on_desktop = play(cmd!(sh, "{target}/debug/{game}"))?;
        ensure!(distinct_lines(&on_desktop) > 10, "{game}: the script moves nothing");
        let on_rg99 = play(cmd!(sh, "qemu-mipsel -cpu 4Kc {mounted}/{game}"))?;
        same_lines(&format!("{game} on the RG99"), &on_rg99, &on_desktop)?;

        let again =
            all_output(cmd!(sh, "cargo build"))? + &all_output(cmd!(sh, "pocketblit package"))?;
        let compiled = again.lines().filter(|line| line.contains("Compiling"));
        self.job.go_on(refuse(&format!("nothing changed in {game}, and yet"), compiled));
        ensure!(
            !again.lines().any(|it| it.starts_with("warning")),
            "{game} has warnings:\n{again}"
        );
        Ok(mounted.join(game))
    }

    fn first_game(&self) -> Result<()> {
        let (sh, game) = (&self.job.sh, self.target.join("debug/my-game"));
        let _in_game = sh.push_dir(self.folder.join("crate/games/my-game"));
        sh.write_file("walk.txt", "20 right a\n")?;
        self.ship("my-game", "walk.txt")?;
        let bytes = size(sh.current_dir().join("dist/rg99/my-game.opk"))?;
        println!("A new game's package has {bytes} bytes.");
        let excess = (bytes > PACKAGE_BYTES).then(|| format!("{bytes} bytes"));
        self.job.go_on(refuse(&format!("a new game's package is past {PACKAGE_BYTES}"), excess));
        self.job.go_on(self.survives_closed_streams(&game));

        cmd!(sh, "pocketblit film walk.txt --out frames").run()?;
        ensure!(
            size(sh.current_dir().join("frames/0019.png"))? > 0,
            "the film's last frame is empty"
        );
        let walk = crate::root().join("tests/checks/record-walk.sh");
        cmd!(sh, "timeout 60 xvfb-run -a {walk} {game}")
            .env("HOME", self.folder.join("home"))
            .run()?;
        Ok(cmd!(sh, "pocketblit bench --replay walk.replay --emulated").run()?)
    }

    /// What Rust's runtime would see to, if `start!` did not leave it out.
    fn survives_closed_streams(&self, game: &Path) -> Result<()> {
        let (sh, closing) = (&self.job.sh, r#"exec "$0" >&- 2>&-"#);
        self.headless(cmd!(sh, "sh -c {closing} {game}"))
            .env("POCKETBLIT_REPLAY", "walk.txt")
            .run()?;
        let log = sh.read_file(self.folder.join("home/.local/share/my-game/log.txt"))?;
        ensure!(checksums_in(&log) == 0, "the log took a closed stream's place");

        let endless = self.headless(cmd!(sh, "timeout 60 {game}"));
        let mut child = Command::from(endless).stdout(Stdio::piped()).spawn()?;
        if let Some(pipe) = child.stdout.take() {
            BufReader::new(pipe).read_line(&mut String::new())?;
        }
        ensure!(child.wait()?.code() == Some(1), "a closed pipe did not end the game as an error");
        Ok(())
    }

    fn adventure(&self) -> Result<()> {
        let (job, sh) = (self.job, &self.job.sh);
        let _in_game = sh.push_dir(self.folder.join("crate/games/sunstone"));
        let program = self.ship("sunstone", "win.txt")?;
        job.go_on(cmd!(sh, "cargo test --quiet").run());
        measure_template(job, "adventure", &program)
    }

    fn platformer(&self) -> Result<()> {
        let (job, sh) = (self.job, &self.job.sh);
        let _in_game = sh.push_dir(self.folder.join("crate/games/foxtrot"));
        let program = self.ship("foxtrot", "win.txt")?;
        job.go_on(cmd!(sh, "cargo test --quiet").run());
        job.go_on(measure_template(job, "platformer", &program));

        sh.copy_file("art/logo.png", "art/panel.png")?;
        let said = all_output(cmd!(sh, "cargo build -vv"))?;
        let converted: Vec<_> =
            regex("converting .*").find_iter(&said).map(|it| it.as_str()).collect();
        let is_only_one = converted == ["converting art/panel.png"];
        ensure!(is_only_one, "one picture changed, and the build was {converted:?}");
        Ok(())
    }
}

fn measure_template(job: &Job, name: &str, program: &Path) -> Result<()> {
    let (table, template) = (job.table(name), crate::root().join("packaging").join(name));
    let game = Run::new(program).env("HOME", &job.scratch).env("POCKETBLIT_BACKEND", "headless-c8");
    let play = game.env("POCKETBLIT_REPLAY", template.join("win.txt")).play()?;
    table.cost("mean-frame", play.mean);
    table.cost("worst-frame", play.worst);
    table.count("program-bytes", size(program)?);
    let mut lines = 0;
    for path in files_in(template.join("src"), "rs")?.into_iter().chain([template.join("build.rs")])
    {
        lines += job.sh.read_file(path)?.lines().count();
    }
    table.count("source-lines", lines as i64);
    Ok(())
}

fn checksums_in(text: &str) -> usize {
    regex("(?m)^[0-9a-f]{8}$").find_iter(text).count()
}
