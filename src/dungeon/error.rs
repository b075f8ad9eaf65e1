use alloc::string::String;
use core::fmt;

/// Why a dungeon's art, plan or tables were refused, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DungeonError(pub(super) String);

/// Returns a [`DungeonError`] with a formatted cause.
macro_rules! refuse {
    ($($cause:tt)+) => {
        return Err($crate::dungeon::DungeonError(alloc::format!($($cause)+)))
    };
}
pub(super) use refuse;

impl DungeonError {
    pub(super) fn at(self, place: fmt::Arguments<'_>) -> Self {
        Self(alloc::format!("{place}: {}", self.0))
    }
}

impl fmt::Display for DungeonError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for DungeonError {}
