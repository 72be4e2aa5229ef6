//! How far a run has come, for another thread to show.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use crate::outcome::Method;

#[derive(Debug, Default)]
pub(crate) struct Progress(Mutex<Snapshot>);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Snapshot {
    pub method: Option<Method>,
    /// When the method began.
    pub since: Option<Instant>,
    /// The share of its tasks that the method has finished, if it has any.
    pub share: Option<f64>,
}

impl Progress {
    pub fn snapshot(&self) -> Snapshot {
        *self.lock()
    }

    pub(super) fn begin(&self, method: Method) {
        *self.lock() = Snapshot { method: Some(method), since: Some(Instant::now()), share: None };
    }

    pub(super) fn set_share(&self, finished: usize, tasks: usize) {
        self.lock().share = Some(finished as f64 / tasks as f64);
    }

    fn lock(&self) -> MutexGuard<'_, Snapshot> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
