//! Numbers with fractions, for a CPU that has no floats.

mod functions;
mod wide;

pub use wide::Fixed;
