//! What the operating system gives: clocks, memory, files, signals and the environment.
#![allow(dead_code, unused_imports, reason = "each feature uses a part")]

mod lock;

cfg_select! {
    unix => {
        mod unix;
        pub use unix::*;
    }
    _ => {
        mod portable;
        pub use portable::*;
    }
}

/// The files that a run reads and writes. Both modules have the same items.
pub mod files {
    cfg_select! {
        feature = "std" => {
            mod hosted;
            pub use hosted::*;
        }
        _ => {
            mod bare;
            pub use bare::*;
        }
    }

    /// What a [`File`] is opened for.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub enum Mode {
        Read,
        /// Makes the file if it is missing, and keeps what it holds.
        Write,
        /// Makes the file, or empties it.
        Replace,
        /// Makes the file, and fails if the name is taken.
        New,
    }
}

pub use lock::Lock;

/// A system call's value, or why it failed.
pub type Result<T> = core::result::Result<T, Errno>;

/// What tells a file from all others: its device, and its number there.
pub type Identity = (u64, u64);

/// A standard stream, by its descriptor.
#[derive(Clone, Copy)]
pub enum Stream {
    Output = 1,
    Errors = 2,
}

/// Why the system wants the game to stop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StopRequest {
    Quit,
    PowerDown,
}
