//! Art and scenes for benchmarks.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::job::Job;

/// Our own art. A release wrote it, so it never changes, and neither do the figures on it.
pub const OURS: &str = "tests/released/fb10988";

/// How many frames a benchmark's scene has.
pub const FRAMES: usize = 16;

/// Numbers that are the same on every machine.
#[derive(Default)]
pub struct Random(u32);

impl Random {
    pub fn below(&mut self, limit: u32) -> u32 {
        self.0 = (self.0 * 75 + 74) % 65537;
        self.0 % limit
    }
}

/// The little-endian word at `offset`.
pub fn word(bytes: &[u8], offset: usize) -> Result<u32> {
    let word = bytes.get(offset..).and_then(|rest| rest.first_chunk());
    Ok(u32::from_le_bytes(*word.context("the file is too short")?))
}

/// Writes a scene of `draws` sprites a frame at random places. `lists` are CLX lists in the check's
/// folder, `head` loads whatever else is needed, and `options` follow each `draw`.
pub fn scatter(
    job: &Job,
    name: &str,
    head: &str,
    lists: &[impl AsRef<str>],
    (draws, options): (usize, &str),
) -> Result<PathBuf> {
    let (mut scene, mut lengths, mut random) = (format!("{head}\n"), Vec::new(), Random::default());
    for list in lists {
        let file = format!("{}.clx", list.as_ref());
        lengths.push(word(&job.sh.read_binary_file(job.scratch.join(&file))?, 0)?);
        writeln!(scene, "sprites s{} {file}", lengths.len())?;
    }
    for _ in 0..FRAMES {
        scene += "frame\nclear 0\n";
        for _ in 0..draws {
            let list = random.below(lists.len() as u32) as usize;
            let frame = random.below(lengths[list]);
            let [x, y] = [360, 280].map(|limit| random.below(limit) as i32 - 40);
            writeln!(scene, "draw s{} {frame} {x} {y} {options}", list + 1)?;
        }
    }
    job.write(&format!("{name}.scene"), scene)
}

/// Writes a scene of our own sprites, which needs no corpus.
pub fn our_scene(job: &Job) -> Result<PathBuf> {
    job.link("ours", Path::new(OURS))?;
    let lists = ["ours/things-fast", "ours/tiles-fast", "ours/hero"];
    scatter(job, "ours", "palette ours/game.pal", &lists, (200, ""))
}
