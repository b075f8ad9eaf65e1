//! The C interface: its tests, and each way of linking with it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Cmd, cmd};

use super::c_header;
use crate::emulator::Run;
use crate::job::{Job, all_output, distinct_lines, files_in, refuse, regex, same_lines, size};

pub const STRICT: [&str; 4] = ["-pedantic", "-Wall", "-Wextra", "-Werror"];
pub const ZIG_FOR_RG99: [&str; 3] = ["-target", "mipsel-linux-musleabi", "-mcpu=mips32+soft_float"];

const HELLO: &str = "packaging/sdk/hello.c";
/// The functions that a frame calls.
const FRAME: &str = "^pb_(draw_|canvas_|spot_|dungeon_set_shades|sprites_get|list_finish|screen_show|screen_present|mixer_mix|mixer_play|model_pose)";

struct Linking<'a> {
    job: &'a Job,
    tool: PathBuf,
    /// The header's.
    functions: BTreeSet<String>,
    /// The compiler's arguments for the C tests.
    tests: Vec<String>,
    /// What those print on the host.
    picture: String,
    /// The example's on the host.
    checksums: String,
}

pub fn check(job: &Job) -> Result<()> {
    job.need("cmake g++ gcc-mipsel-linux-gnu libc6-dev-mipsel-cross make pkg-config")?;
    job.need("x11-apps xdotool xvfb")?;
    let functions = c_header::check(job)?;
    let mut tests: Vec<_> = ["-std=c99"].into_iter().chain(STRICT).map(String::from).collect();
    tests.extend(files_in("tests/c", "c")?.iter().map(|path| path.display().to_string()));
    let picture = sanitized(job, &tests)?;
    let cargo = job.cargo()?;
    let tool = cargo.host("pocketblit")?;
    let mut linking = Linking { job, tool, functions, tests, picture, checksums: String::new() };
    linking.on_the_host()?;
    job.go_on(linking.with_zig());
    job.go_on(linking.with_debians_gcc());
    linking.for_arm()
}

/// Runs the tests with both sides instrumented, and with Rust's arithmetic checked too.
fn sanitized(job: &Job, tests: &[String]) -> Result<String> {
    let (sh, program) = (&job.sh, job.scratch.join("sanitized"));
    let _unstable = sh.push_env("RUSTC_BOOTSTRAP", "1");
    let library = ["--quiet", "--lib", "--no-default-features", "--target-dir=target/c-sanitized"];
    let clippy =
        cmd!(sh, "cargo clippy {library...} --features dungeon,linux,model -- --cfg c_library");
    job.go_on(clippy.arg("-Dwarnings").run());
    cmd!(sh, "cargo rustc {library...} --features device,dungeon,model --crate-type staticlib --")
        .args(["--cfg=c_library", "-Zsanitizer=address", "-Cunsafe-allow-abi-mismatch=sanitizer"])
        .run()?;
    cmd!(sh, "cc -g -fsanitize=address,undefined -fno-sanitize-recover=all -Ipackaging/sdk")
        .args(tests)
        .args(["target/c-sanitized/debug/libpocketblit.a", "-lm", "-o"])
        .arg(&program)
        .run()?;
    Ok(cmd!(sh, "{program}").read()?)
}

/// The example's checksums, for a flight that reaches a flower.
fn fly(hello: Cmd) -> Result<String> {
    let variables = [
        ("POCKETBLIT_BACKEND", "headless-c8"),
        ("POCKETBLIT_SEED", "7"),
        ("POCKETBLIT_CRC", "1"),
        ("POCKETBLIT_REPLAY", "tests/c/flight.txt"),
    ];
    Ok(hello.envs(variables).read()?)
}

impl Linking<'_> {
    /// Writes an SDK, moves it, and checks that it exports the header's names alone.
    fn sdk(&self, device: &str) -> Result<PathBuf> {
        let (sh, scratch) = (&self.job.sh, &self.job.scratch);
        let (tool, words) = (&self.tool, device.split(' '));
        cmd!(sh, "{tool} sdk --out {scratch}/new --device {words...}").run()?;
        let sdk = scratch.join(format!("the {device} sdk"));
        std::fs::rename(scratch.join("new"), &sdk)?;

        let symbols = cmd!(sh, "readelf --wide --symbols {sdk}/lib/libpocketblit.a").read()?;
        let exported = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
            [_, _, _, _, "GLOBAL" | "WEAK", visibility, .., section, name] => {
                let is_inner = visibility == "HIDDEN" && name.starts_with("pb_inner_");
                (section != "UND" && !is_inner).then(|| name.to_owned())
            }
            _ => None,
        };
        let exported: BTreeSet<_> = symbols.lines().filter_map(exported).collect();
        let odd = exported.symmetric_difference(&self.functions);
        self.job.go_on(refuse(&format!("the header and the {device} library differ in"), odd));
        Ok(sdk)
    }

    fn flies_alike(&self, hello: Cmd) -> Result<()> {
        same_lines(&hello.to_string(), &fly(hello)?, &self.checksums)
    }

    /// Builds a program as a user's shell or Makefile would. `command` names its sources.
    fn with_pkg_config(&self, sdk: &Path, command: &str) -> Result<PathBuf> {
        let (sh, program) = (&self.job.sh, self.job.scratch.join("linked"));
        let flags = cmd!(sh, "pkg-config --cflags --libs pocketblit");
        let flags = flags.env("PKG_CONFIG_PATH", sdk.join("lib/pkgconfig")).read()?;
        let line = format!("{command} -O2 {flags} -o \"$0\"");
        cmd!(sh, "sh -c {line} {program}").run()?;
        Ok(program)
    }

    fn on_the_host(&mut self) -> Result<()> {
        let (job, sdk) = (self.job, self.sdk("host")?);
        let (sh, scratch, hello) = (&job.sh, &job.scratch, sdk.join("examples/hello"));
        let flags = format!("CFLAGS=-std=c99 {}", STRICT.join(" "));
        cmd!(sh, "make --silent -C {sdk}/examples {flags}").run()?;
        self.checksums = fly(cmd!(sh, "{hello}"))?;
        ensure!(distinct_lines(&self.checksums) > 50, "the flight moves nothing");
        let by_hand = self.with_pkg_config(&sdk, &format!("cc {HELLO}"))?;
        self.flies_alike(cmd!(sh, "{by_hand}"))?;
        // Only this library has SDL, which some of the tests need.
        let tests = self.with_pkg_config(&sdk, &format!("cc {}", self.tests.join(" ")))?;
        let drawn = cmd!(sh, "{tests}").read().map_err(Into::into);
        job.go_on(drawn.and_then(|it| same_lines("the C tests with SDL", &it, &self.picture)));

        all_output(cmd!(sh, "cmake -S tests/c -B {scratch}/cmake -DCMAKE_PREFIX_PATH={sdk}"))?;
        all_output(cmd!(sh, "cmake --build {scratch}/cmake"))?;
        self.flies_alike(cmd!(sh, "{scratch}/cmake/hello"))?;
        cmd!(sh, "{scratch}/cmake/names").run()?;
        let needed = cmd!(sh, "readelf --dynamic {scratch}/cmake/names").read()?;
        refuse("drawing needs SDL", needed.lines().filter(|line| line.contains("SDL")))?;

        let tool = &self.tool;
        let report = cmd!(sh, "{tool} bench --program {hello} --frames 20").read()?;
        ensure!(regex("(?m)^FPS +[1-9]").is_match(&report), "`bench` gave no FPS: {report}");
        job.write("crc", format!("{}\n", self.checksums))?;
        job.go_on(cmd!(sh, "tests/c/window.sh {hello} {scratch}").run());
        Ok(())
    }

    fn with_zig(&self) -> Result<()> {
        let (job, sdk, sources) = (self.job, self.sdk("rg99")?, &self.tests);
        let (sh, library) = (&job.sh, sdk.join("lib/libpocketblit.a"));
        let zig = || cmd!(sh, "scripts/zig-cc {ZIG_FOR_RG99...} -Os -I{sdk}/include");
        let [tests, hello] = ["tests", "hello"].map(|name| job.scratch.join(name));
        zig().arg("-g").args(sources).arg(&library).arg("-o").arg(&tests).run()?;
        same_lines("the C tests on the RG99", &Run::new(&tests).output()?, &self.picture)?;
        job.go_on(crate::reach::follow(&tests, &[FRAME]));

        let warnings = all_output(zig().arg(HELLO).arg(&library).arg("-o").arg(&hello))?;
        job.go_on(refuse("linking warned", warnings.lines()));
        self.flies_alike(cmd!(sh, "qemu-mipsel -cpu 4Kc {hello}"))?;
        cmd!(sh, "make --silent -C {sdk}/examples").run()?;
        job.table("c").count("hello-bytes", size(sdk.join("examples/hello"))?);
        self.flies_alike(cmd!(sh, "qemu-mipsel -cpu 4Kc {sdk}/examples/hello"))
    }

    /// Debian's GCC uses abicalls and PIC, and has the floats of this device.
    fn with_debians_gcc(&self) -> Result<()> {
        let (sh, sdk, sources) = (&self.job.sh, self.sdk("gcw0")?, &self.tests);
        let qemu = || cmd!(sh, "qemu-mipsel -cpu 24Kf -L /usr/mipsel-linux-gnu");
        for linking in ["", "-static"] {
            let gcc = format!(
                "mipsel-linux-gnu-gcc -mabicalls -fPIC -Wl,--fatal-warnings {linking} {HELLO}"
            );
            self.flies_alike(qemu().arg(self.with_pkg_config(&sdk, &gcc)?))?;
        }
        let (sdk, tests) = (self.sdk("gcw0 --pic")?, self.job.scratch.join("tests"));
        cmd!(sh, "mipsel-linux-gnu-gcc -fPIE -pie -Wl,--fatal-warnings,-z,text -I{sdk}/include")
            .args(sources)
            .arg(sdk.join("lib/libpocketblit.a"))
            .arg("-o")
            .arg(&tests)
            .run()?;
        same_lines("the C tests as a PIE", &qemu().arg(tests).read()?, &self.picture)
    }

    fn for_arm(&self) -> Result<()> {
        let (sh, sdk) = (&self.job.sh, self.sdk("funkey-s")?);
        cmd!(sh, "make --silent -C {sdk}/examples").run()?;
        self.flies_alike(cmd!(sh, "qemu-arm -cpu cortex-a7 {sdk}/examples/hello"))
    }
}
