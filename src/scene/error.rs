use alloc::string::String;
use core::fmt;

/// Why a scene cannot be played. It prints as `FILE:LINE: cause`.
#[derive(Clone, PartialEq, Eq)]
pub struct SceneError {
    pub(super) file: Option<String>,
    line: Option<usize>,
    cause: String,
}

impl SceneError {
    pub(super) fn whole(cause: String) -> Self {
        Self { file: None, line: None, cause }
    }

    pub(super) fn at(line: usize, cause: String) -> Self {
        Self { file: None, line: Some(line), cause }
    }

    /// The line at fault, counted from 1, unless the fault is the whole file's.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for SceneError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

// The `Debug` of a string would link the Unicode tables into every game that boxes this error.
impl fmt::Debug for SceneError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for SceneError {}
