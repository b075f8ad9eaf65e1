//! The arithmetic of a 2D game, without floats: the same results on every machine.
//!
//! X grows to the right and Y downwards. Angles are in degrees, clockwise from the right. Nothing
//! here allocates or panics.

mod camera;
mod hitbox;
mod order;
mod random;
mod slide;
mod vector;

pub use camera::Camera;
pub use hitbox::{Hit, Hitbox};
pub(crate) use order::Order;
pub use order::back_to_front;
pub use random::Random;
pub use slide::{Block, Contacts};
pub use vector::Vec2;

pub use crate::fixed::Fixed;
