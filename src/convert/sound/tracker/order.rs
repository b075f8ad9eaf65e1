//! The order of a song's rows: its list of patterns, with their jumps, breaks and loops.

use std::vec;
use std::vec::Vec;

use xmrs::tracker::import::raw::PatternSlot;

use super::super::module::{Format, Module};
use super::command::Command;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Place {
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
    pub place: Place,
    loops: Vec<PatternLoop>,
}

impl<'a> Order<'a> {
    /// `None` if the song has no pattern to play.
    pub fn new(module: &'a Module) -> Option<Self> {
        let loops = vec![PatternLoop::default(); module.channels.len()];
        let mut order = Self { module, place: Place::default(), loops };
        order.place.order = order.playable_from(0)?;
        Some(order)
    }

    pub fn cells(&self) -> &'a [PatternSlot] {
        self.rows(self.place.order).get(self.place.row).map_or(&[], Vec::as_slice)
    }

    /// Whether a pattern's loop is playing rows again, which is not the song's end.
    pub fn is_in_loop(&self) -> bool {
        self.loops.iter().any(|pattern_loop| pattern_loop.passes_left > 0)
    }

    /// Moves past a row, given its commands and the channel of each.
    pub fn advance(&mut self, commands: impl Iterator<Item = (usize, Command)>) {
        let Place { order, row } = self.place;
        let (mut jump, mut landing, mut again) = (None, None, None);
        for (channel, command) in commands {
            match command {
                Command::Jump(to) => {
                    jump = Some(usize::from(to));
                    landing = landing.filter(|_| self.has_markers());
                }
                Command::Break(to) => landing = Some(usize::from(to)),
                Command::Loop(count) => again = self.pass_loop(channel, count).or(again),
                _ => {}
            }
        }
        let leaves = jump.is_some() || landing.is_some();
        self.place = match again {
            Some(row) if !leaves || self.has_markers() => Place { order, row },
            _ if !leaves && row + 1 < self.rows(order).len() => Place { order, row: row + 1 },
            _ => self.enter(jump.unwrap_or(order + 1), landing.unwrap_or(0)),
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
        self.loops.fill(PatternLoop::default());
        let restart = || self.playable_from(self.module.restart).or(self.playable_from(0));
        let order = self.playable_from(order).or_else(restart).unwrap_or(self.place.order);
        Place { order, row: if row < self.rows(order).len() { row } else { 0 } }
    }

    fn has_markers(&self) -> bool {
        matches!(self.module.format, Format::S3m | Format::It)
    }

    fn playable_from(&self, first: usize) -> Option<usize> {
        let orders = self.module.orders.iter().enumerate().take(256).skip(first);
        let mut orders = orders.take_while(|&(_, &pattern)| pattern != 255 || !self.has_markers());
        orders.find(|&(order, _)| !self.rows(order).is_empty()).map(|(order, _)| order)
    }

    fn rows(&self, order: usize) -> &'a [Vec<PatternSlot>] {
        let pattern = self.module.orders[order];
        let rows = self.module.patterns.get(usize::from(pattern));
        rows.filter(|_| pattern < 254 || !self.has_markers()).map_or(&[], Vec::as_slice)
    }
}
