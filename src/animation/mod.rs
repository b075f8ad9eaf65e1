//! Plays the animations that an artist tagged.
//!
//! `convert::build` writes an [`Animation`] constant for each tag, so a wrong name does not
//! compile. An [`Animator`] keeps the time, and [`Canvas::animate`](crate::Canvas::animate) draws
//! its frame.

mod animator;
mod draw;
mod frames;

pub use animator::Animator;
pub use frames::{Animation, Frame};
