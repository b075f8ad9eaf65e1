//! Where the files that a scene or a model names come from.

cfg_select! {
    feature = "std" => {
        mod folder;
        pub use folder::Folder;
        pub(crate) use folder::read_limited;
    }
    _ => {}
}

use alloc::string::String;
use alloc::vec::Vec;

/// Supplies the files that a scene names. Any closure of the same shape as `read` will do.
pub trait Files {
    /// The bytes of the file called `name`, or the reason why there are none.
    fn read(&mut self, name: &str) -> Result<Vec<u8>, String>;
}

impl<F: FnMut(&str) -> Result<Vec<u8>, String>> Files for F {
    fn read(&mut self, name: &str) -> Result<Vec<u8>, String> {
        self(name)
    }
}
