//! Stands in for each back end that this build leaves out.
#![allow(dead_code, reason = "it depends on which are left out")]

use super::display::Display;
use super::error::Cause;
use super::{Backend, Buttons, Driver, Error, Options};

pub const AUTOMATIC: &[Backend] = &[];

const LEFT_OUT: Cause = Cause::Stated("this build leaves it out");

/// A back end that never opens.
pub enum Absent<const NUMBER: u8> {}
pub type Linux = Absent<0>;
pub type Window = Absent<1>;

impl Linux {
    pub fn open(_: Backend, _: &Options, _: &mut Guard, _: &mut Error) -> Result<Self, Cause> {
        Err(LEFT_OUT)
    }
}

impl Window {
    pub fn open(_: &str, _: &Options, _: &mut Error) -> Result<Self, Cause> {
        Err(LEFT_OUT)
    }
}

impl<const NUMBER: u8> Driver for Absent<NUMBER> {
    fn display(&mut self) -> Option<&mut dyn Display> {
        match *self {}
    }

    fn poll(&mut self) -> Option<Buttons> {
        match *self {}
    }
}

pub struct Guard;

impl Guard {
    pub fn start() -> Self {
        Self
    }
}

pub fn postpone_power_down() {}

pub fn play<Mixer, Playing>(_: Mixer) -> Result<Playing, Error> {
    Err(Error::new("this build leaves that back end out"))
}
