//! The twin of `worker` for a browser: each load runs when its result is taken. So a game that
//! polls once a tick spreads its loads over as many frames.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use std::io;

use super::LoadError;
use crate::system::Lock;

type Load<Key, Asset> = Box<dyn FnMut(Key) -> Result<Asset, LoadError> + Send>;

pub(super) struct Worker<Key, Asset> {
    /// The locks make a loader `Sync`, as it is everywhere else.
    load: Lock<Load<Key, Asset>>,
    requests: Lock<VecDeque<Key>>,
}

impl<Key: Copy, Asset> Worker<Key, Asset> {
    pub fn start(
        capacity: usize,
        load: impl FnMut(Key) -> Result<Asset, LoadError> + Send + 'static,
    ) -> io::Result<Self> {
        let requests = Lock::new(VecDeque::with_capacity(capacity));
        Ok(Self { load: Lock::new(Box::new(load)), requests })
    }

    pub fn request(&mut self, key: Key) -> Result<(), Key> {
        self.requests.with(|requests| requests.push_back(key));
        Ok(())
    }

    pub fn discard(&mut self, _: Asset) -> Result<(), Asset> {
        Ok(())
    }

    pub fn is_working(&self) -> bool {
        false
    }

    pub fn has_result(&self) -> bool {
        self.requests.with(|requests| !requests.is_empty())
    }

    pub fn wait_for_result(&self) {}

    pub fn take_result(&mut self) -> Option<(Key, Result<Asset, LoadError>)> {
        let key = self.requests.with(VecDeque::pop_front)?;
        Some((key, self.load.with(|load| load(key))))
    }
}
