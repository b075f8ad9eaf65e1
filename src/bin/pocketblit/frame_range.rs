//! The frames that `--range` names.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Counted from 0, with both ends. `first` is never past `last`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrameRange {
    pub first: u32,
    pub last: u32,
}

impl FrameRange {
    /// How many frames a run needs to hold it.
    pub fn end(self) -> u32 {
        self.last.saturating_add(1)
    }

    /// Refuses a run of `frames` frames that ends too soon.
    pub fn check(self, frames: usize) -> anyhow::Result<()> {
        let is_whole = frames >= self.end() as usize;
        anyhow::ensure!(is_whole, "--range names {self}, but the run has {frames}, counted from 0");
        Ok(())
    }
}

impl FromStr for FrameRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match [first, last].map(|number| number.trim().parse()) {
            [Ok(first), Ok(last)] if first <= last => Ok(Self { first, last }),
            [Ok(_), Ok(_)] => Err("the first frame comes after the last"),
            _ => Err("expected a frame or two, such as 920 or 900-940"),
        }
    }
}

impl fmt::Display for FrameRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { first, last } if first == last => write!(f, "frame {first}"),
            Self { first, last } => write!(f, "frames {first} to {last}"),
        }
    }
}
