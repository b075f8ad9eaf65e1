//! The `line`, `iso-line` and `arrow` lines.

use super::maps::facing;
use crate::map::{Direction, Slope};
use crate::scene::Assets;
use crate::scene::command::{Command, Drawing};
use crate::scene::line::Line;
use crate::{DrawList, Point};

enum Ruled {
    Line { from: Point, to: Point, color: u8 },
    IsoLine { left: Point, steps: u16, slope: Slope, color: u8 },
    Arrow { center: Point, direction: Direction, radius: u8, color: u8 },
}

pub(super) fn line(line: &mut Line) -> Command {
    let (from, to, color) = (line.point(), line.point(), line.number("INDEX"));
    Command::other(Ruled::Line { from, to, color })
}

pub(super) fn iso_line(line: &mut Line) -> Command {
    let (left, steps, color) = (line.point(), line.number("STEPS"), line.number("INDEX"));
    let slope = if line.flag("up") { Slope::Up } else { Slope::Down };
    Command::other(Ruled::IsoLine { left, steps, slope, color })
}

pub(super) fn arrow(line: &mut Line) -> Command {
    let (center, radius, color) = (line.point(), line.number("RADIUS"), line.number("INDEX"));
    Command::other(Ruled::Arrow { center, direction: facing(line), radius, color })
}

impl Drawing for Ruled {
    fn record<'a>(&'a self, _: &'a Assets, list: &mut DrawList<'a>) -> Option<()> {
        match *self {
            Self::Line { from, to, color } => list.line(from, to, color),
            Self::IsoLine { left, steps, slope, color } => list.iso_line(left, steps, slope, color),
            Self::Arrow { center, direction, radius, color } => {
                list.arrow(center, direction, radius, color);
            }
        }
        Some(())
    }
}
