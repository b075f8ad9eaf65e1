//! What the cycle model counted, as a report.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::frame_range::FrameRange;
use crate::handheld::report::{number, print_line, print_table};

const HERTZ: u64 = 360_000_000;
/// The cycles that a frame has at 60 frames a second.
const BUDGET: u64 = HERTZ / 60;
/// How many functions a printed profile names. A saved one has all.
const DEAREST: usize = 30;

/// Version 1 of a report lacks what has a default here.
#[derive(Serialize, Deserialize)]
pub struct Counts {
    /// What a frame consists of.
    #[serde(default)]
    pub work: String,
    /// Whether the model had a device's constants.
    #[serde(default)]
    pub calibrated: bool,
    /// The whole run, from the program's start to its exit.
    total: Cost,
    /// How many of the first frames `threads`, `profile` and the estimate leave out.
    warm_up_frames: usize,
    estimated_fps: f64,
    threads: Vec<Thread>,
    /// What each thread spent in each frame. Frame 0 includes the program's start.
    frames: Vec<Vec<Cost>>,
    /// A mean frame by function, the dearest first; or the whole run, if it has no frames.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    profile: Vec<Function>,
    /// The frames that `profile` is the mean of, if not all that follow the warm-up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub profiled: Option<FrameRange>,
}

/// `cycles` is the sum of the next three.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Cost {
    #[serde(default)]
    cycles: u64,
    instructions: u64,
    #[serde(default)]
    stalls: u64,
    #[serde(default)]
    memory: u64,
    dcache_misses: u64,
}

/// What a thread spends on a frame. The worst is its frame of the most cycles.
#[derive(Serialize, Deserialize)]
struct Thread {
    mean: Cost,
    worst: Cost,
}

#[derive(Serialize, Deserialize)]
struct Function {
    function: String,
    #[serde(flatten)]
    cost: Cost,
}

impl Cost {
    const UNITS: [&str; 5] = ["cycles", "instructions", "stalls", "memory", "misses"];

    fn parse(columns: &str) -> Result<Self> {
        let numbers: Vec<u64> = columns.split('\t').map(str::parse).collect::<Result<_, _>>()?;
        Ok(Self::of(numbers.try_into().ok().context("the model's table is cut short")?))
    }

    fn of([cycles, instructions, stalls, memory, dcache_misses]: [u64; 5]) -> Self {
        Self { cycles, instructions, stalls, memory, dcache_misses }
    }

    fn columns(self) -> [u64; 5] {
        [self.cycles, self.instructions, self.stalls, self.memory, self.dcache_misses]
    }

    fn plus(self, other: Self) -> Self {
        Self::of(std::array::from_fn(|index| self.columns()[index] + other.columns()[index]))
    }

    fn shared_among(self, frames: usize) -> Self {
        Self::of(self.columns().map(|count| count / frames.max(1) as u64))
    }
}

impl Counts {
    /// Reads the tables that `benches/counter.c` describes. `profile` may be empty.
    pub fn parse(frames: &str, profile: &str, warm_up: usize) -> Result<Self> {
        let (mut total, mut by_frame) = (Cost::default(), BTreeMap::<usize, Vec<Cost>>::new());
        for line in frames.lines() {
            let (frame, rest) = first_column(line)?;
            let (thread, cost) = first_column(rest)?;
            let cost = Cost::parse(cost)?;
            total = total.plus(cost);
            if frame != "end" {
                // Threads come in order, and those that did not run have no line.
                let threads = by_frame.entry(frame.parse()?).or_default();
                threads.resize(thread.parse()?, Cost::default());
                threads.push(cost);
            }
        }
        let frames: Vec<_> = by_frame.into_values().collect();
        let steady = frames.get(warm_up..).unwrap_or_default();
        let thread = |index: usize| {
            let costs = || steady.iter().filter_map(|threads| threads.get(index).copied());
            Thread {
                mean: costs().fold(Cost::default(), Cost::plus).shared_among(steady.len()),
                worst: costs().max_by_key(|cost| cost.cycles).unwrap_or_default(),
            }
        };
        let threads = (0..steady.iter().map(Vec::len).max().unwrap_or(0)).map(thread).collect();
        let mut counts = Self {
            work: String::new(),
            calibrated: false,
            total,
            warm_up_frames: warm_up,
            estimated_fps: 0.0,
            threads,
            profile: parse_profile(profile)?,
            profiled: None,
            frames,
        };
        if counts.has_frames() {
            counts.estimated_fps = HERTZ as f64 / counts.mean_frame().cycles as f64;
        }
        Ok(counts)
    }

    /// Whether any frame ended after those that warm up.
    pub fn has_frames(&self) -> bool {
        !self.threads.is_empty()
    }

    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    /// The main thread's cycles in each frame after the warm-up, with its number.
    fn main_thread(&self) -> impl Iterator<Item = (u64, usize)> {
        let steady = self.frames.iter().enumerate().skip(self.warm_up_frames);
        steady.filter_map(|(frame, threads)| Some((threads.first()?.cycles, frame)))
    }

    /// The main thread's: which frame another's work falls in is up to the host.
    pub fn worst_frame(&self) -> Option<FrameRange> {
        let frame = self.main_thread().max()?.1 as u32;
        Some(FrameRange { first: frame, last: frame })
    }

    pub fn has_cycles(&self) -> bool {
        self.total.cycles > 0
    }

    /// Leaves only the figures that version 1 had.
    pub fn forget_cycles(&mut self) {
        self.total.cycles = 0;
    }

    /// The device has one core, so every thread takes from the frame's time.
    fn mean_frame(&self) -> Cost {
        self.threads.iter().map(|thread| thread.mean).fold(Cost::default(), Cost::plus)
    }

    pub fn describe(&self) -> String {
        let model = if self.calibrated { "emulated and calibrated" } else { "emulated" };
        let work = if self.work.is_empty() { String::new() } else { format!(", {}", self.work) };
        let (frames, warm_up) = (self.frames.len(), self.warm_up_frames);
        format!("{model}{work}: {frames} frames, {} of them to warm up", warm_up.min(frames))
    }

    fn labelled(&self) -> impl Iterator<Item = (String, Cost)> {
        let threads = self.threads.iter().enumerate().flat_map(|(index, thread)| {
            [("mean", thread.mean), ("worst", thread.worst)]
                .map(|(which, cost)| (format!("thread {index}, {which} frame"), cost))
        });
        threads.chain([("whole run".into(), self.total)])
    }

    pub fn figures(&self) -> Vec<(String, f64)> {
        let cycles = self.has_cycles();
        let costs = self.labelled().flat_map(|(label, cost)| {
            let counts = Cost::UNITS.into_iter().zip(cost.columns());
            let shown =
                counts.filter(|&(unit, _)| cycles || matches!(unit, "instructions" | "misses"));
            shown.map(move |(unit, count)| (format!("{label} ({unit})"), count as f64))
        });
        let fps =
            (cycles && self.has_frames()).then(|| ("estimated FPS".into(), self.estimated_fps));
        costs.chain(fps).collect()
    }

    pub fn print(&self) -> Result<()> {
        let rows = self.labelled().map(|(label, cost)| {
            let [cycles, instructions, stalls, memory, misses] =
                cost.columns().map(|it| it.to_string());
            [label, cycles, instructions, stalls, memory, misses]
        });
        print_table(
            ["", "Modelled cycles", "Instructions", "Stalls", "Memory", "Cache misses"],
            rows,
        )?;
        if self.has_frames() {
            self.print_budget()?;
        }
        if !self.profile.is_empty() {
            self.print_profile()?;
        }
        Ok(())
    }

    fn print_budget(&self) -> Result<()> {
        let share =
            |cycles: u64| format!("{cycles} ({:.1}%)", 100.0 * cycles as f64 / BUDGET as f64);
        let late = self.main_thread().filter(|&(cycles, _)| cycles > BUDGET).count();
        let (worst, frame) = self.main_thread().max().unwrap_or_default();
        print_line(&format!(
            "\nA frame has {BUDGET} cycles at 60 FPS.\nMean:  {}\nWorst: {}, in frame {frame}\n\
             Frames that take more: {late}\nEstimated FPS: {} = {} MHz / mean cycles",
            share(self.mean_frame().cycles),
            share(worst),
            number(self.estimated_fps),
            HERTZ / 1_000_000,
        ))
    }

    fn print_profile(&self) -> Result<()> {
        let span = match self.profiled {
            Some(FrameRange { first, last }) if first == last => format!("Frame {first}"),
            Some(range) => format!("The mean of {range}"),
            None if self.has_frames() => "A mean frame".into(),
            None => "The whole run".into(),
        };
        let whole = self.profile.iter().map(|it| it.cost).fold(Cost::default(), Cost::plus);
        let (dearest, rest) = self.profile.split_at(DEAREST.min(self.profile.len()));
        let others = rest.iter().map(|it| it.cost).reduce(Cost::plus);
        let named = dearest.iter().map(|it| (it.function.clone(), it.cost));
        let rows = named.chain(others.map(|cost| (format!("({} others)", rest.len()), cost)));
        print_line(&format!("\n{span}, by function:"))?;
        print_table(
            ["Cycles", "", "Instructions", "Stalls", "Memory", "Function"],
            rows.map(|(name, cost)| {
                let [cycles, instructions, stalls, memory, _] =
                    cost.columns().map(|it| it.to_string());
                let share = format!("{:.1}%", 100.0 * cost.cycles as f64 / whole.cycles as f64);
                [cycles, share, instructions, stalls, memory, name]
            }),
        )
    }
}

fn first_column(line: &str) -> Result<(&str, &str)> {
    line.split_once('\t').context("the model's table is cut short")
}

/// The copies of a generic function count as one.
fn parse_profile(table: &str) -> Result<Vec<Function>> {
    let (mut by_name, mut lines) = (BTreeMap::<String, Cost>::new(), table.lines());
    let Some(heading) = lines.next() else { return Ok(Vec::new()) };
    let frames = first_column(heading)?.1.parse()?;
    for line in lines {
        let (symbol, cost) = first_column(line)?;
        let sum = by_name.entry(format!("{:#}", rustc_demangle::demangle(symbol))).or_default();
        *sum = sum.plus(Cost::parse(cost)?);
    }
    let each = |(function, cost): (_, Cost)| Function { function, cost: cost.shared_among(frames) };
    let mut functions: Vec<_> = by_name.into_iter().map(each).collect();
    functions.sort_by_key(|function| std::cmp::Reverse(function.cost.cycles));
    Ok(functions)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(frames: &str, profile: &str) -> Counts {
        Counts::parse(&frames.replace(' ', "\t"), &profile.replace(' ', "\t"), 1).unwrap()
    }

    #[test]
    fn loading_and_exit_count_in_the_total_only() {
        let counts = parse(
            "0 0 9000 8000 900 100 9\n1 0 400 100 0 300 5\n1 2 60 60 0 0 0\n2 0 300 300 0 0 1\nend 0 5 5 0 0 0\n",
            "frames 2\n_ZN4game4draw17h0123456789abcdefE 100 60 0 40 1\nmemcpy 660 400 0 260 5\n",
        );
        let threads: Vec<_> =
            counts.threads.iter().map(|it| [it.mean, it.worst].map(Cost::columns)).collect();
        assert_eq!(threads[0], [[350, 200, 0, 150, 3], [400, 100, 0, 300, 5]]);
        assert_eq!(threads[1..], [[[0; 5]; 2], [[30, 30, 0, 0, 0], [60, 60, 0, 0, 0]]]);
        assert_eq!(counts.total.columns(), [9765, 8465, 900, 400, 15]);
        assert_eq!(counts.estimated_fps, 360e6 / 380.0);
        let profile: Vec<_> =
            counts.profile.iter().map(|it| (&*it.function, it.cost.cycles)).collect();
        assert_eq!(profile, [("memcpy", 330), ("game::draw", 50)]);
    }

    #[test]
    fn a_program_that_marks_no_frame_has_only_a_total() {
        let counts = parse("end 0 9 5 1 3 1\n", "frames 0\nmain 9 5 1 3 1\n");
        assert!(!counts.has_frames());
        assert_eq!([counts.total.cycles, counts.profile[0].cost.cycles], [9, 9]);
    }
}
