//! The threads that load.
//!
//! Starting a thread allocates, so the frame thread cannot do it. It wakes a starter instead: a
//! thread that otherwise sleeps, and touches little stack. The worker, whose stack a decoder may
//! fill, lives only while there is work.

use alloc::string::ToString;
use core::panic::AssertUnwindSafe;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::{io, panic, thread};

use super::LoadError;
use super::ring::Ring;

pub(super) struct Worker<Key, Asset> {
    shared: Arc<Shared<Key, Asset>>,
    starter: Option<JoinHandle<()>>,
}

impl<Key: Copy + Send + 'static, Asset: Send + 'static> Worker<Key, Asset> {
    pub fn start(
        capacity: usize,
        load: impl FnMut(Key) -> Result<Asset, LoadError> + Send + 'static,
    ) -> io::Result<Self> {
        let shared = Arc::new(Shared::new(capacity));
        let theirs = Arc::clone(&shared);
        let starter = thread::Builder::new().spawn(move || theirs.start_workers(load))?;
        Ok(Self { shared, starter: Some(starter) })
    }

    pub fn request(&mut self, key: Key) -> Result<(), Key> {
        self.shared.requests.push(key).map(|()| self.wake())
    }

    pub fn discard(&mut self, asset: Asset) -> Result<(), Asset> {
        self.shared.discarded.push(asset).map(|()| self.wake())
    }

    pub fn is_working(&self) -> bool {
        self.shared.working.load(Acquire)
    }

    pub fn has_result(&self) -> bool {
        !self.shared.results.is_empty()
    }

    pub fn wait_for_result(&self) {
        self.shared.wait_for_result();
    }

    pub fn take_result(&mut self) -> Option<(Key, Result<Asset, LoadError>)> {
        self.shared.results.pop()
    }

    fn wake(&self) {
        if let Some(starter) = &self.starter {
            starter.thread().unpark();
        }
    }
}

impl<Key, Asset> Drop for Worker<Key, Asset> {
    fn drop(&mut self) {
        self.shared.closing.store(true, Release);
        if let Some(starter) = self.starter.take() {
            starter.thread().unpark();
            drop(starter.join());
        }
    }
}

struct Shared<Key, Asset> {
    requests: Ring<Key>,
    results: Ring<(Key, Result<Asset, LoadError>)>,
    discarded: Ring<Asset>,
    closing: AtomicBool,
    working: AtomicBool,
    /// Only for [`Shared::wait_for_result`].
    finished: (Mutex<()>, Condvar),
}

impl<Key: Copy + Send, Asset: Send> Shared<Key, Asset> {
    fn new(capacity: usize) -> Self {
        Self {
            requests: Ring::new(capacity),
            results: Ring::new(capacity),
            discarded: Ring::new(capacity),
            closing: false.into(),
            working: false.into(),
            finished: Default::default(),
        }
    }

    /// The starter's whole life.
    fn start_workers(&self, mut load: impl FnMut(Key) -> Result<Asset, LoadError> + Send) {
        while !self.closing.load(Acquire) {
            if self.requests.is_empty() && self.discarded.is_empty() {
                thread::park();
                continue;
            }
            self.working.store(true, Release);
            thread::scope(|scope| {
                match thread::Builder::new().spawn_scoped(scope, || self.work(&mut load)) {
                    Ok(worker) => drop(worker.join()),
                    Err(cause) => self.work(&mut |_| Err(LoadError(cause.to_string().into()))),
                }
            });
            self.working.store(false, Release);
        }
    }

    fn wait_for_result(&self) {
        let (lock, signal) = &self.finished;
        let guard = lock.lock().unwrap_or_else(PoisonError::into_inner);
        drop(signal.wait_while(guard, |()| self.results.is_empty()));
    }

    fn work(&self, load: &mut dyn FnMut(Key) -> Result<Asset, LoadError>) {
        while !self.closing.load(Acquire) {
            let request = self.requests.pop();
            // Freeing comes first, so that the load can use the memory.
            while self.discarded.pop().is_some() {}
            let Some(key) = request else { return };
            let result = panic::catch_unwind(AssertUnwindSafe(|| load(key)))
                .unwrap_or_else(|_| Err(LoadError("the load function panicked".into())));
            // There is room: the loader accepts no more requests than this ring holds.
            drop(self.results.push((key, result)));
            let (lock, signal) = &self.finished;
            drop(lock.lock());
            signal.notify_one();
        }
    }
}
