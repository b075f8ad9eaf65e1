//! Runs MIPS programs in QEMU: plainly, or in the cycle model of `benches/counter.c`.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::ops::{Add, Div, Sub};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fmt, fs};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

/// Where the stack or a table lies in the data cache moves a frame's cycles by up to 2% either way. A
/// frame's cost is the mean of these places, which are spread over one of the cache's ways.
pub const SHIFTS: [usize; 4] = [0, 1024, 2048, 3072];

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub cycles: i64,
    pub instructions: i64,
    pub stalls: i64,
    pub memory: i64,
    pub misses: i64,
}

impl Counts {
    /// Reads five numbers, in the order of the fields.
    pub fn parse<'a>(words: impl Iterator<Item = &'a str>) -> Result<Self> {
        let numbers = words.map(str::parse).collect::<Result<Vec<_>, _>>()?;
        let numbers = numbers.try_into().ok().context("the model gave other than five counts")?;
        Ok(Self::from_array(numbers))
    }

    fn from_array([cycles, instructions, stalls, memory, misses]: [i64; 5]) -> Self {
        Self { cycles, instructions, stalls, memory, misses }
    }

    fn combine(self, other: Self, how: impl Fn(i64, i64) -> i64) -> Self {
        let [a, b] =
            [self, other].map(|it| [it.cycles, it.instructions, it.stalls, it.memory, it.misses]);
        Self::from_array(std::array::from_fn(|index| how(a[index], b[index])))
    }

    pub fn sum(counts: impl IntoIterator<Item = Self>) -> Self {
        counts.into_iter().fold(Self::default(), Add::add)
    }

    pub fn mean(counts: impl ExactSizeIterator<Item = Self>) -> Self {
        let length = counts.len().max(1) as i64;
        Self::sum(counts) / length
    }
}

impl Add for Counts {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.combine(other, Add::add)
    }
}

impl Sub for Counts {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.combine(other, Sub::sub)
    }
}

impl Div<i64> for Counts {
    type Output = Self;
    fn div(self, divisor: i64) -> Self {
        self.combine(self, |count, _| count / divisor)
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { cycles, instructions, stalls, memory, misses } = self;
        write!(f, "cycles {cycles} instructions {instructions} stalls {stalls} memory {memory}")?;
        write!(f, " dcache_misses {misses}")
    }
}

#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub main: Counts,
    /// The other threads'.
    pub background: Counts,
}

/// What a game's frames cost, without the first, which holds the start-up.
pub struct Play {
    /// Of all threads.
    pub mean: Counts,
    /// The most that the main thread spent on one frame.
    pub worst: Counts,
    /// The other threads' total.
    pub background: Counts,
}

/// A program with its arguments.
#[derive(Clone)]
pub struct Run {
    words: Vec<OsString>,
    variables: BTreeMap<OsString, OsString>,
    options: Vec<(&'static str, String)>,
}

impl Run {
    pub fn new(program: impl AsRef<Path>) -> Self {
        let model = env::var("POCKETBLIT_MODEL").ok().map(|file| ("model", file));
        let (variables, options) = (env::vars_os().collect(), model.into_iter().collect());
        Self { words: Vec::new(), variables, options }.arg(program)
    }

    /// A path in the current folder is made relative, so that the heap is alike in every checkout.
    pub fn arg(&self, word: impl AsRef<Path>) -> Self {
        let (mut run, word) = (self.clone(), word.as_ref());
        let relative = env::current_dir().ok().and_then(|here| word.strip_prefix(here).ok());
        run.words.push(relative.unwrap_or(word).into());
        run
    }

    pub fn args(&self, words: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        words.into_iter().fold(self.clone(), |run, word| run.arg(word))
    }

    /// Arguments with spaces between them.
    pub fn flags(&self, flags: &str) -> Self {
        self.args(flags.split_whitespace())
    }

    pub fn env(&self, name: &str, value: impl AsRef<OsStr>) -> Self {
        let mut run = self.clone();
        run.variables.insert(name.into(), value.as_ref().into());
        run
    }

    /// One of the options that `benches/counter.c` describes.
    pub fn option(&self, name: &'static str, value: impl fmt::Display) -> Self {
        let mut run = self.clone();
        run.options.push((name, value.to_string()));
        run
    }

    /// What it prints, without the model.
    pub fn output(&self) -> Result<String> {
        Ok(String::from_utf8(succeed(&mut self.qemu(&[]))?.stdout)?)
    }

    /// The emulator, with `options` of its own.
    pub fn qemu(&self, options: &[&str]) -> Command {
        let mut qemu = Command::new("qemu-mipsel");
        qemu.args(["-cpu", "4Kc"]).args(options).args(&self.words);
        qemu.env_clear().envs(&self.variables).stdin(Stdio::null());
        qemu
    }

    /// The emulator with the model, and with the stack `shift` bytes below its usual place.
    pub fn modelled(&self, shift: usize) -> Result<Command> {
        // QEMU reads a doubled comma as a comma.
        let pair = |name, value: &str| format!("{name}={}", value.replace(',', ",,"));
        let mut options = vec![pair("file", &plugin()?.to_string_lossy())];
        options.extend(self.options.iter().map(|(name, value)| pair(name, value)));
        Ok(self.padded(shift).qemu(&["-plugin", &options.join(",")]))
    }

    /// The arguments and the environment lie above the stack, so they are padded to one size.
    fn padded(&self, shift: usize) -> Self {
        let mut run = self.env("STACK_PADDING", "");
        // The program's name is there twice.
        let count = |run: &Self| 1 + run.words.len() + run.variables.len();
        while count(&run) % 4 != 0 {
            run = run.env(&format!("STACK_PADDING_{}", count(&run) % 4), "");
        }
        let words = run.words.iter().chain(&run.words[..1]).map(|word| word.len() + 1);
        let variables = run.variables.iter().map(|(name, value)| name.len() + value.len() + 2);
        let bytes = words.chain(variables).sum::<usize>() + 4 * count(&run);
        run.env("STACK_PADDING", " ".repeat(bytes.wrapping_neg() % 32768 + shift))
    }

    /// The cost of the whole run.
    pub fn count(&self) -> Result<Counts> {
        total(&mut self.modelled(0)?)
    }

    /// The cost of the whole run, and of each frame that it marked.
    pub fn frames(&self, shift: usize) -> Result<(Counts, Vec<Frame>)> {
        let sh = Shell::new()?;
        let folder = sh.create_temp_dir()?;
        let table = folder.path().join("frames");
        let total = total(&mut self.option("frames", table.display()).modelled(shift)?)?;
        let mut frames = Vec::<Frame>::new();
        for line in sh.read_file(table)?.lines() {
            let mut cells = line.split('\t');
            // What follows the last frame has no number.
            let Some(Ok(index)) = cells.next().map(str::parse::<usize>) else { continue };
            frames.resize(frames.len().max(index + 1), Frame::default());
            let Frame { main, background } = &mut frames[index];
            let thread = if cells.next() == Some("0") { main } else { background };
            *thread = *thread + Counts::parse(cells)?;
        }
        Ok((total, frames))
    }

    /// A mean frame of a program that draws `count` frames for each of its `--passes`. It is taken
    /// from the second pass, so that loading drops out.
    pub fn per_frame(&self, count: usize) -> Result<Counts> {
        let second_pass = |shift| -> Result<Counts> {
            let (both, frames) = self.flags("--passes 2").frames(shift)?;
            if frames.len() == 2 * count {
                return Ok(Counts::sum(frames[count..].iter().map(|it| it.main + it.background)));
            }
            // The program does not mark those frames.
            Ok(both - self.flags("--passes 1").frames(shift)?.0)
        };
        let passes = SHIFTS.map(second_pass).into_iter().collect::<Result<Vec<_>>>()?;
        Ok(Counts::mean(passes.into_iter()) / count as i64)
    }

    /// Plays a game to its end. That takes long, so the stack has every other of its places.
    pub fn play(&self) -> Result<Play> {
        let mut plays = Vec::new();
        for &shift in SHIFTS.iter().step_by(2) {
            let frames = self.frames(shift)?.1;
            ensure!(frames.len() > 1, "{} marks no frames", self.words[0].display());
            let frames = || frames[1..].iter();
            plays.push(Play {
                mean: Counts::mean(frames().map(|it| it.main + it.background)),
                worst: frames().fold(Counts::default(), |most, it| most.combine(it.main, i64::max)),
                background: Counts::sum(frames().map(|it| it.background)),
            });
        }
        let mean = |part: fn(&Play) -> Counts| Counts::mean(plays.iter().map(part));
        Ok(Play {
            mean: mean(|play| play.mean),
            worst: mean(|play| play.worst),
            background: mean(|play| play.background),
        })
    }
}

pub fn succeed(command: &mut Command) -> Result<Output> {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let shown = words.collect::<Vec<_>>().join(" ".as_ref()).display().to_string();
    let output = command.output().with_context(|| shown.clone())?;
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`{shown}` ended with {}: {}", output.status, said.trim_end());
    Ok(output)
}

/// The counts that a model prints last on stderr.
pub fn total(command: &mut Command) -> Result<Counts> {
    let output = succeed(command.stdout(Stdio::null()))?;
    let said = String::from_utf8_lossy(&output.stderr);
    let words: Vec<_> = said.split_whitespace().collect();
    let count = |name| words.windows(2).rfind(|pair| pair[0] == name)?[1].parse().ok();
    ensure!(count("cycles").is_some(), "the model printed no counts: {said}");
    let names = ["cycles", "instructions", "stalls", "memory", "dcache_misses"];
    Ok(Counts::from_array(names.map(|name| count(name).unwrap_or(0))))
}

fn plugin() -> Result<PathBuf> {
    let source = crate::root().join("benches/counter.c");
    let plugin = crate::root().join("target/xtask/counter.so");
    let time = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    if time(&plugin) <= time(&source) {
        let sh = Shell::new()?;
        sh.create_dir(plugin.with_file_name(""))?;
        // Under another name first, since another check may be loading it.
        let part = plugin.with_extension(std::process::id().to_string());
        cmd!(sh, "cc -O2 -shared -fPIC -pthread {source} -o {part}").quiet().run()?;
        fs::rename(part, &plugin)?;
    }
    Ok(plugin)
}

/// Assembles and links a program of one file, beside `program`.
pub fn assemble(source: &Path, program: &Path) -> Result<()> {
    let (sh, object) = (Shell::new()?, program.with_extension("o"));
    cmd!(sh, "mipsel-linux-gnu-as -mips32 -msoft-float -non_shared {source} -o {object}").run()?;
    Ok(cmd!(sh, "mipsel-linux-gnu-ld {object} -o {program}").run()?)
}

/// The lines that `nm` prints: an address, a kind and a name.
pub fn symbols(program: &Path) -> Result<String> {
    let sh = Shell::new()?;
    Ok(cmd!(sh, "mipsel-linux-gnu-nm --demangle {program}").read()?)
}

pub fn stripped_size(program: &Path) -> Result<i64> {
    let (sh, stripped) = (Shell::new()?, program.with_extension("stripped"));
    cmd!(sh, "mipsel-linux-gnu-strip -R .pdr -R .comment -o {stripped} {program}").quiet().run()?;
    crate::job::size(stripped)
}
