//! Loads assets in the background, and keeps them within a byte budget.
//!
//! A [`Loader`] runs the game's own load function on another thread, and a [`Cache`] keeps the
//! results. Once either is made, the frame thread does not wait, allocate, free or read a
//! thread-local for it, except in the methods that say that they block.

mod cache;
mod error;
mod queue;
cfg_select! {
    target_os = "wasi" => {
        #[path = "no_threads.rs"]
        mod worker;
    }
    _ => {
        mod ring;
        mod worker;
    }
}

pub use cache::{Cache, HeapSize};
pub use error::{Full, LoadError};
pub use queue::Loader;
