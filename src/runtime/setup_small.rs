//! Stands in for `setup` in a small build, which neither records nor replays.

use super::replay::{Recorder, Replay};
use crate::backend::{Error, Options};
use crate::system;

pub const IS_SMALL: bool = true;

#[derive(Default)]
pub struct Setup {}

impl Setup {
    pub fn obey_environment(&mut self, options: &mut Options) -> Result<(), Error> {
        let is_set = |name: &&core::ffi::CStr| system::variable(name, |_| ()).is_some();
        if [c"POCKETBLIT_RECORD", c"POCKETBLIT_REPLAY"].iter().any(is_set) {
            return Err(Error::new("replays need a build without the `small` feature"));
        }
        options.obey_environment()
    }

    pub fn start(self, options: &Options) -> Result<Session, Error> {
        options.check()?;
        Ok(Session { seed: options.seed_or_clock(), rate: options.rate })
    }
}

pub struct Session {
    pub seed: u64,
    pub rate: u16,
}

impl Session {
    pub fn recorder(&self) -> Option<&Recorder> {
        None
    }

    pub fn replay(&self) -> Option<&Replay> {
        None
    }
}
