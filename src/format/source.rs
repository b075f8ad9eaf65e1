//! Bytes that are read a piece at a time, from memory or from a file.

use core::ops::Range;

use super::FormatError;
use super::error::refuse;

pub(super) trait Source {
    fn size(&self) -> usize;

    /// `range` must lie within the size.
    fn piece(&mut self, range: Range<usize>) -> Result<&[u8], FormatError>;

    /// Frees the last piece, if it was copied.
    fn forget_piece(&mut self) {}

    fn read(&mut self, range: Range<usize>) -> Result<&[u8], FormatError> {
        if range.end > self.size() {
            refuse!(
                "the file is cut short: it ends at {} bytes, before {}",
                self.size(),
                range.end
            );
        }
        self.piece(range)
    }
}

impl Source for &[u8] {
    fn size(&self) -> usize {
        self.len()
    }

    fn piece(&mut self, range: Range<usize>) -> Result<&[u8], FormatError> {
        Ok(&self[range])
    }
}

#[cfg(feature = "std")]
pub(super) use file::with_file;

#[cfg(feature = "std")]
mod file {
    use std::fs::File;
    use std::io::{self, Read, Seek, SeekFrom};
    use std::path::Path;
    use std::vec::Vec;

    use super::{FormatError, Range, Source, refuse};

    struct OpenFile {
        file: File,
        size: usize,
        piece: Vec<u8>,
    }

    /// Opens the file for `job`, and names it in any error.
    pub(in crate::format) fn with_file<T>(
        path: &Path,
        job: impl FnOnce(&mut dyn Source) -> Result<T, FormatError>,
    ) -> Result<T, FormatError> {
        let open = || -> io::Result<_> {
            let file = File::open(path)?;
            let size =
                file.metadata()?.len().try_into().map_err(|_| io::ErrorKind::FileTooLarge)?;
            Ok(OpenFile { file, size, piece: Vec::new() })
        };
        let result = open().map_err(FormatError::new).and_then(|mut file| job(&mut file));
        result.map_err(|error| error.in_file(path))
    }

    impl Source for OpenFile {
        fn size(&self) -> usize {
            self.size
        }

        fn piece(&mut self, range: Range<usize>) -> Result<&[u8], FormatError> {
            self.piece.clear();
            self.piece.try_reserve_exact(range.len()).map_err(FormatError::new)?;
            self.file.seek(SeekFrom::Start(range.start as u64)).map_err(FormatError::new)?;
            // Unlike `read_exact`, this fills memory that nobody has had to zero.
            let read = (&self.file).take(range.len() as u64).read_to_end(&mut self.piece);
            if read.map_err(FormatError::new)? < range.len() {
                refuse!("the file shrank while it was being read");
            }
            Ok(&self.piece)
        }

        fn forget_piece(&mut self) {
            self.piece = Vec::new();
        }
    }
}
