//! Reading and writing files so that nothing is lost.

mod commit;
mod inputs;
mod outputs;
mod place;

pub use inputs::Inputs;
pub use outputs::Outputs;
