use alloc::boxed::Box;
use core::error::Error;
use core::fmt;
use std::io;

use super::worker::Worker;
use super::{Full, LoadError};

/// Runs a load function on another thread, one request at a time and in order.
///
/// That thread starts when there is work and ends when there is none. Results are handed over only
/// when the game asks, so the game decides on which tick a load takes effect. A browser has
/// no other thread, so there each load runs when its result is taken.
///
/// ```
/// use pocketblit::loader::Loader;
///
/// let mut loader = Loader::new(4, |path: &str| std::fs::read(path))?;
/// loader.request("missing.clx")?;
/// // Each frame, a game calls `poll` instead.
/// let (path, result) = loader.wait().unwrap();
/// assert!(path == "missing.clx" && result.is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Dropping it waits for the load in progress, and forgets the others.
pub struct Loader<Key, Asset> {
    worker: Worker<Key, Asset>,
    capacity: usize,
    pending: usize,
}

impl<Key: Copy + Send + 'static, Asset: Send + 'static> Loader<Key, Asset> {
    /// A loader with room for `capacity` requests whose results have not been taken. It allocates
    /// here and never again, so make it while the game starts.
    pub fn new<Cause: Into<Box<dyn Error + Send + Sync>>>(
        capacity: usize,
        mut load: impl FnMut(Key) -> Result<Asset, Cause> + Send + 'static,
    ) -> io::Result<Self> {
        let load = move |key| load(key).map_err(|cause| LoadError(cause.into()));
        Ok(Self { worker: Worker::start(capacity, load)?, capacity, pending: 0 })
    }

    /// Queues a load. Whether there is room depends on what has been taken, never on timing.
    pub fn request(&mut self, key: Key) -> Result<(), Full> {
        if self.pending == self.capacity {
            return Err(Full);
        }
        self.worker.request(key).map_err(|_| Full)?;
        self.pending += 1;
        Ok(())
    }

    /// The number of requests whose results have not been taken.
    pub fn pending(&self) -> usize {
        self.pending
    }

    /// Whether [`Loader::poll`] would return a result.
    pub fn is_ready(&self) -> bool {
        self.worker.has_result()
    }

    /// Whether the loading thread exists at this moment.
    pub fn is_working(&self) -> bool {
        self.worker.is_working()
    }

    /// Takes the result of the oldest request, if it has finished.
    pub fn poll(&mut self) -> Option<(Key, Result<Asset, LoadError>)> {
        self.worker.take_result().inspect(|_| self.pending -= 1)
    }

    /// Takes the result of the oldest request, and blocks until it has finished. `None` means that
    /// there is no request.
    pub fn wait(&mut self) -> Option<(Key, Result<Asset, LoadError>)> {
        if self.pending > 0 && !self.is_ready() {
            self.worker.wait_for_result();
        }
        self.poll()
    }

    /// Has the loading thread drop `asset`, before its next load. Gives the asset back if
    /// `capacity` others are already waiting for that.
    pub fn discard(&mut self, asset: Asset) -> Result<(), Asset> {
        self.worker.discard(asset)
    }
}

impl<Key, Asset> fmt::Debug for Loader<Key, Asset> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").field("pending", &self.pending).finish_non_exhaustive()
    }
}
