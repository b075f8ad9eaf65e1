//! Stands in for `models` in a build without them, and refuses their lines.
#![allow(dead_code)]

use alloc::string::String;

use super::Parser;
use crate::scene::command::Command;
use crate::scene::line::Line;

#[derive(Default)]
pub(super) struct Seen {}

#[derive(Debug, Default)]
pub(in crate::scene) struct Models {}

impl Parser<'_> {
    pub(super) fn figure(&mut self, line: &mut Line) -> Result<(), String> {
        self.model(line);
        Ok(())
    }

    pub(super) fn model(&mut self, line: &mut Line) -> Option<Command> {
        line.refuse(format_args!("`figure` and `model` need a build with the feature `model`"));
        None
    }

    pub(super) fn build_stage(&mut self) {
        let _ = (&self.models, &self.scene.assets.models);
    }
}
