//! Numbers with fractions, for a CPU that has no floats.

#[cfg(feature = "model")]
mod wide;

#[cfg(feature = "model")]
pub use wide::Fixed;
