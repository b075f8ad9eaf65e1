//! Where a job's results wait for the commit.

pub(super) type Waiting = tempfile::SpooledTempFile;

/// More than this waits in a file with no name, which no way of ending the program can leave behind.
const BYTES_IN_MEMORY: usize = 64 << 20;

pub(super) fn new() -> Waiting {
    Waiting::new(BYTES_IN_MEMORY)
}
