//! Work on another thread, which must end before the library is unloaded.

use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use crate::Outcome;
use dungeon_core::survey::Progress;

static RUNNING: Mutex<Vec<(JoinHandle<()>, Arc<Progress>)>> = Mutex::new(Vec::new());

const LOST: &str = "the worker thread ended without a result; please report the seed and settings";

/// Dropping it cancels the work, without waiting for it.
pub struct Worker<T> {
    result: Receiver<T>,
    pub progress: Arc<Progress>,
}

impl<T: Send + 'static> Worker<T> {
    pub fn start(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Outcome<Self> {
        let ((sender, result), progress) = (channel(), Arc::new(Progress::default()));
        let shared = progress.clone();
        let thread = thread::Builder::new().spawn(move || _ = sender.send(work(&shared)));
        let thread = thread.map_err(|error| format!("no thread can be started ({error})"))?;
        let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
        running.retain(|(thread, _)| !thread.is_finished());
        running.push((thread, progress.clone()));
        Ok(Self { result, progress })
    }

    /// None while it is still working.
    pub fn poll(&self) -> Option<Outcome<T>> {
        match self.result.try_recv() {
            Err(TryRecvError::Empty) => None,
            other => Some(other.map_err(|_| LOST.into())),
        }
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.progress.is_cancelled.store(true, Ordering::Relaxed);
    }
}

pub fn wait_for_all() {
    for (thread, progress) in RUNNING.lock().unwrap_or_else(PoisonError::into_inner).drain(..) {
        progress.is_cancelled.store(true, Ordering::Relaxed);
        _ = thread.join();
    }
}
