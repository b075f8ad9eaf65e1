//! Arithmetic without floats.
//!
//! [`Fixed`] and its companions are wide enough for any file's units, and serve the few sums of a
//! frame that place models and cameras. Work for each joint and vertex is done in 32 bits, in
//! units chosen for the model at load.

mod matrix;
mod quaternion;
mod space;
mod unit;

pub use crate::fixed::Fixed;
pub(super) use matrix::{Matrix, ONE, REACH_BITS};
pub(super) use quaternion::Quaternion;
pub use space::{Bounds, Transform, Vec3};
pub(super) use unit::{UNIT, lerp, narrow, unit_vector};
