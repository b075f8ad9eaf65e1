//! Stands in for `captures` in a build that is not for a desktop.

use super::message::failure;
use super::{Config, Game, Result};
use crate::backend::Driver;
use crate::runtime::{Runtime, Session};
use crate::{BandsBuf, Bitmap, Palette};

pub(super) struct Captures<'a>(core::marker::PhantomData<&'a Config>);

impl Captures<'_> {
    pub fn new(config: &Config) -> Result<Self> {
        match config.capture {
            Some(_) => {
                Err(failure("POCKETBLIT_CAPTURE needs a desktop build: replay the run there"))
            }
            None => Ok(Self(core::marker::PhantomData)),
        }
    }

    pub fn keep_frame(
        &mut self,
        _: &mut Runtime<&Session>,
        _: &mut dyn Driver,
        _: &mut dyn Game,
        _: &mut BandsBuf,
    ) -> Result<Option<(Bitmap, Palette)>> {
        Ok(None)
    }

    pub fn finish(&self, _: u32) {}
}
