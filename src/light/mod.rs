//! Recolouring what is already drawn: dimming, shadows, and darkness with lights.

mod darkness;
mod field;
mod remap;

pub use field::Light;
