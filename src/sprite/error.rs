use core::fmt;

/// Why bytes are not a CLX file, and where.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ClxError {
    pub(super) list: Option<u16>,
    pub(super) frame: Option<u16>,
    pub(super) offset: usize,
    pub(super) cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Truncated,
    TooLarge,
    TooMany(usize),
    NotAListOrSheet,
    BadOffset(usize),
    BadHeader { header: usize, frame: usize },
    FrameTooLarge(crate::Size),
    FalseHint,
    RunPastFrame,
    RunCrossesRow,
    TooManyPixels,
    MissingPixels(usize),
}

impl ClxError {
    pub(super) fn at(offset: usize, cause: Cause) -> Self {
        Self { list: None, frame: None, offset, cause }
    }

    /// The position in the file of the first byte that is wrong.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// The frame's number in its list, unless the fault lies outside any frame.
    pub fn frame(&self) -> Option<u16> {
        self.frame
    }
}

/// A derived one would add 4 KB to every game that passes this error up in a box.
impl fmt::Debug for ClxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for ClxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(list) = self.list {
            write!(f, "list {list}, ")?;
        }
        if let Some(frame) = self.frame {
            write!(f, "frame {frame}, ")?;
        }
        write!(f, "offset {}: ", self.offset)?;
        match self.cause {
            Cause::Truncated => f.write_str("the file ends too soon; it is cut short, or not CLX"),
            Cause::TooLarge => f.write_str("the file is past the limit of 256 MiB"),
            Cause::TooMany(count) => {
                write!(f, "a count of {count} is past the limit of 65535; is this a CLX file?")
            }
            Cause::NotAListOrSheet => f.write_str("this is neither a CLX list nor a sheet"),
            Cause::BadOffset(offset) => write!(f, "the offset {offset} points backwards"),
            Cause::BadHeader { header, frame } => {
                write!(f, "a header of {header} bytes does not suit a frame of {frame}")
            }
            Cause::FrameTooLarge(size) => write!(f, "{size} is past the limit of 2^30 pixels"),
            Cause::FalseHint => f.write_str("the header's index does not match the runs"),
            Cause::RunPastFrame => f.write_str("a run goes past the end of the frame"),
            Cause::RunCrossesRow => f.write_str("an opaque run crosses the end of its row"),
            Cause::TooManyPixels => f.write_str("the runs hold more pixels than width x height"),
            Cause::MissingPixels(count) => write!(f, "the runs end {count} pixels too soon"),
        }
    }
}

impl core::error::Error for ClxError {}
