//! The order of a song's rows: its list of patterns, with their jumps, breaks and loops.

use std::vec;
use std::vec::Vec;

use super::super::module::{Cell, Format, Module};
use super::command::Command;

#[derive(Clone, Copy, Default)]
struct Place {
    order: usize,
    row: usize,
}

#[derive(Clone, Copy, Default)]
struct PatternLoop {
    row: usize,
    passes_left: u8,
}

pub struct Order<'a> {
    module: &'a Module,
    place: Place,
    loops: Vec<PatternLoop>,
    /// XM: the next pattern starts at the row that this one last looped to.
    next_first_row: usize,
}

impl<'a> Order<'a> {
    /// `None` if the song has no pattern to play.
    pub fn new(module: &'a Module) -> Option<Self> {
        let loops = vec![PatternLoop::default(); module.channels.len()];
        let mut order = Self { module, place: Place::default(), loops, next_first_row: 0 };
        order.place.order = order.playable_from(0)?;
        Some(order)
    }

    pub fn cells(&self) -> &'a [Cell] {
        self.rows(self.place.order).get(self.place.row).map_or(&[], Vec::as_slice)
    }

    /// The row, and the passes left of each loop. The song repeats from the first that comes twice.
    pub fn state(&self) -> (usize, usize, Vec<(usize, u8)>) {
        let counts = self.loops.iter().map(|pattern_loop| pattern_loop.passes_left).enumerate();
        (self.place.order, self.place.row, counts.filter(|&(_, count)| count > 0).collect())
    }

    /// Moves past a row, given its commands and the channel of each.
    pub fn advance(&mut self, commands: &[(usize, Command)], was_repeated: bool) {
        let (Place { order, row }, format) = (self.place, self.module.format);
        let (mut jump, mut landing, mut again) = (None, None, None);
        for &(channel, command) in commands {
            match command {
                Command::Jump(to) => {
                    jump = Some(usize::from(to));
                    landing = landing.filter(|_| self.has_markers());
                }
                Command::Break(to) if to < 64 || format != Format::S3m => landing = Some(to.into()),
                Command::Loop(count) => {
                    let Some(start) = self.pass_loop(channel, count) else { continue };
                    again = Some(start);
                    match format {
                        Format::It => jump = None,
                        Format::Xm => landing = landing.map(|_| start),
                        Format::Mod | Format::S3m => {}
                    }
                }
                _ => {}
            }
        }
        let leaves = match (again, format) {
            (None, _) | (_, Format::Xm) => jump.is_some() || landing.is_some(),
            (_, Format::It) => jump.is_some(),
            (_, Format::Mod | Format::S3m) => false,
        };
        // ProTracker steps past the row that a repeated row breaks to.
        let skipped = usize::from(was_repeated && format == Format::Mod && self.module.is_native);
        let next = again.unwrap_or(row + 1);
        if let Some(start) = again.filter(|_| format == Format::Xm && self.module.is_native) {
            self.next_first_row = start;
        }
        self.place = if leaves {
            self.enter(jump.unwrap_or(order + 1), landing.unwrap_or(0) + skipped)
        } else if next < self.rows(order).len() {
            Place { order, row: next }
        } else {
            self.enter(order + 1, self.next_first_row)
        };
    }

    /// The row to go back to, if any.
    fn pass_loop(&mut self, channel: usize, count: u8) -> Option<usize> {
        let (row, moves_on) = (self.place.row, self.has_markers());
        let state = &mut self.loops[if self.module.format == Format::S3m { 0 } else { channel }];
        if count == 0 {
            state.row = row;
            return None;
        }
        state.passes_left = state.passes_left.checked_sub(1).unwrap_or(count);
        if state.passes_left == 0 && moves_on {
            state.row = row + 1;
        }
        (state.passes_left > 0).then_some(state.row)
    }

    fn enter(&mut self, order: usize, row: usize) -> Place {
        self.next_first_row = 0;
        if self.module.format == Format::S3m && order != self.place.order {
            self.loops.fill(PatternLoop::default());
        }
        let restart = || self.playable_from(self.module.restart).or(self.playable_from(0));
        let order = self.playable_from(order).or_else(restart).unwrap_or(self.place.order);
        Place { order, row: if row < self.rows(order).len() { row } else { 0 } }
    }

    /// Whether the list has 254 to skip and 255 to end, as in S3M and IT.
    pub fn has_markers(&self) -> bool {
        matches!(self.module.format, Format::S3m | Format::It)
    }

    fn playable_from(&self, first: usize) -> Option<usize> {
        let orders = self.module.orders.iter().enumerate().take(256).skip(first);
        let mut orders = orders.take_while(|&(_, &pattern)| pattern != 255 || !self.has_markers());
        orders.find(|&(order, _)| !self.rows(order).is_empty()).map(|(order, _)| order)
    }

    fn rows(&self, order: usize) -> &'a [Vec<Cell>] {
        let pattern = self.module.orders[order];
        let rows = self.module.patterns.get(usize::from(pattern));
        rows.filter(|_| pattern < 254 || !self.has_markers()).map_or(&[], Vec::as_slice)
    }
}
