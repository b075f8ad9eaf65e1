//! Where a MIPS program's modelled cycles go, by function.

use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::emulator::{Counts, Run};

pub struct Profile {
    /// How many frames the counts are summed over, or 0 for a whole run that marks none.
    pub frames: i64,
    /// The dearest first.
    pub functions: Vec<(String, Counts)>,
}

impl Profile {
    /// Reads the file that the model's option `profile` names.
    pub fn read(path: &Path) -> Result<Self> {
        let sh = Shell::new()?;
        let text = cmd!(sh, "c++filt --no-verbose").stdin(sh.read_file(path)?).read()?;
        let mut rows = text.lines().filter_map(|line| line.split_once('\t'));
        let frames = rows.next().context("the profile is empty")?.1.parse()?;
        let rows = rows.map(|(name, counts)| Ok((name.into(), Counts::parse(counts.split('\t'))?)));
        let mut functions = rows.collect::<Result<Vec<(String, Counts)>>>()?;
        functions.sort_by_key(|(_, counts)| -counts.cycles);
        Ok(Self { frames, functions })
    }
}

pub fn print(run: Run) -> Result<()> {
    let folder = Shell::new()?.create_temp_dir()?;
    let path = folder.path().join("profile");
    run.option("profile", path.display()).count()?;
    let Profile { frames, functions } = Profile::read(&path)?;
    let total = Counts::sum(functions.iter().map(|function| function.1));
    let row = |name: &str, counts: Counts| {
        let share = 100.0 * counts.cycles as f64 / total.cycles as f64;
        let Counts { cycles, instructions, stalls, memory, misses } = counts / frames.max(1);
        print!("{cycles:>10} {share:>5.1}% {instructions:>12} ");
        println!("{stalls:>10} {memory:>10} {misses:>8}  {name}");
    };
    println!("    cycles        instructions     stalls     memory   misses");
    match frames {
        0 => row("(the whole run)", total),
        _ => row(&format!("(a mean frame of {frames})"), total),
    }
    let large = functions.iter().take_while(|(_, counts)| counts.cycles * 1000 >= total.cycles);
    large.for_each(|(name, counts)| row(name, *counts));
    Ok(())
}
