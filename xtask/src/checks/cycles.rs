//! The cycle model gives what its rules say, and agrees with a model that was written apart from it.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::emulator::{Run, assemble, total};
use crate::job::{Job, regex};

const RULES: &str = "tests/checks/rules.s";
/// How often each of its loops runs.
const TURNS: f64 = 4096.0;

pub fn check(job: &Job) -> Result<()> {
    let program = job.scratch.join("rules");
    assemble(RULES.as_ref(), &program)?;
    let (ours, frames) = Run::new(&program).frames(0)?;
    let source = job.sh.read_file(RULES)?;
    let rules: Vec<_> = regex(r"(?m)^(\w+): # (\S+)$").captures_iter(&source).collect();
    // Frame 0 is the start.
    ensure!(rules.len() >= 13 && rules.len() + 1 == frames.len(), "a loop lacks its rule");
    for (rule, frame) in rules.iter().zip(&frames[1..]) {
        job.go_on(agree(&rule[1], frame.main.cycles as f64 / TURNS, rule[2].parse()?));
    }

    let Some(corpus) = job.corpus("the comparison with a second model") else { return Ok(()) };
    let theirs = total(Command::new(corpus.join("../tools/mips-cycles")).arg(program))?;
    agree("all loops, beside the second model", ours.cycles as f64, theirs.cycles as f64)
}

/// Starting cold, and the TLBs, add up to 2%.
fn agree(name: &str, cycles: f64, expected: f64) -> Result<()> {
    println!("{name}: {cycles:.2} cycles, for {expected}");
    let is_near = (cycles - expected).abs() <= 0.02 * expected;
    ensure!(is_near, "{name}: the model gives {cycles} cycles, not {expected}");
    Ok(())
}
