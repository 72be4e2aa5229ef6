//! Time limits and cancellation.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Says when work must end, by a deadline or a cancellation flag. The default is never due.
#[derive(Debug, Default)]
pub struct Stop {
    deadline: Option<Instant>,
    cancel: Option<Arc<AtomicBool>>,
    seen: AtomicBool,
}

impl Stop {
    /// How long a waiting thread sleeps between two checks on whether to stop.
    pub(crate) const POLL: Duration = Duration::from_millis(10);

    /// A stop that is due once `timeout` has passed from this call, or once `cancel` is true.
    pub fn new(timeout: Option<Duration>, cancel: Option<Arc<AtomicBool>>) -> Self {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self { deadline, cancel, seen: AtomicBool::new(false) }
    }

    /// Whether to give up. Ask every few milliseconds. Once it is true, it stays true.
    pub fn is_due(&self) -> bool {
        if self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
        {
            self.seen.store(true, Ordering::Relaxed);
        }
        self.seen.load(Ordering::Relaxed)
    }

    /// A stop that is due when this one is, and that can be [raised](Self::raise) by itself.
    pub(crate) fn fork(&self) -> Self {
        Self { deadline: self.deadline, cancel: self.cancel.clone(), seen: self.is_due().into() }
    }

    /// The same, but due after `time` at the latest.
    pub(crate) fn within(&self, time: Duration) -> Self {
        let deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
        Self { deadline, ..self.fork() }
    }

    /// Makes it due.
    pub(crate) fn raise(&self) {
        self.seen.store(true, Ordering::Relaxed);
    }

    pub(crate) fn check(&self) -> Result<(), Stopped> {
        if self.is_due() { Err(Stopped) } else { Ok(()) }
    }
}

/// Work ended before it had a result, because its [`Stop`] was due or its [`Budget`](super::Budget)
/// was spent. Inside the library, this error is the only way to say so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("stopped before the end")]
pub(crate) struct Stopped;

impl Stopped {
    /// Whether `error` is a [`Stopped`] that was passed up through a writer. Its kind alone does
    /// not tell, as a device that really timed out has the same.
    pub fn caused(error: &io::Error) -> bool {
        error.get_ref().is_some_and(|cause| cause.is::<Self>())
    }
}

impl From<Stopped> for io::Error {
    fn from(stopped: Stopped) -> Self {
        // The kind must not be `Interrupted`, which `BufWriter` would retry for ever.
        Self::new(io::ErrorKind::TimedOut, stopped)
    }
}
