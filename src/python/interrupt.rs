//! Runs a job without the GIL, in such a way that Ctrl-C stops it.
//!
//! Only Python's main thread can run a signal handler. So the job goes to a thread of its own, while the caller waits
//! and looks for signals. If a handler raises, the job is cancelled and has ended before the exception goes on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;
use queensat::{Error, Options, Report};

use super::keywords::Settings;

pub const POLL: Duration = Duration::from_millis(20);
/// A thread takes longer to start than a small problem does to solve. So a job gets this long without one.
const FIRST_TRY: Duration = Duration::from_millis(3);

/// A thread with as much stack as the command's main thread has, since some engines recurse deeply.
pub fn new_thread() -> thread::Builder {
    thread::Builder::new().stack_size(8 << 20)
}

/// `job` must end soon after its flag is raised.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    job: impl FnOnce(Arc<AtomicBool>) -> Result<T, Error> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let (cancel, (running, has_ended)) =
            (Arc::new(AtomicBool::new(false)), mpsc::channel::<()>());
        thread::scope(|scope| {
            let worker = new_thread().spawn_scoped(scope, || {
                let _running = running;
                job(cancel.clone())
            })?;
            while has_ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals())
                    .inspect_err(|_| cancel.store(true, Ordering::Relaxed))?;
            }
            Ok(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?)
        })
    })
}

/// The same for a job of the library.
pub fn run<T: Send>(
    py: Python<'_>,
    settings: &Settings,
    job: impl Fn(&Options) -> Result<Report<T>, Error> + Sync,
) -> PyResult<Report<T>> {
    if settings.may_run_twice && settings.timeout.is_none_or(|timeout| timeout > FIRST_TRY) {
        let report = py.detach(|| job(&settings.options.clone().timeout(FIRST_TRY)))?;
        if !report.stopped {
            return Ok(report);
        }
    }
    interruptible(py, |cancel| job(&settings.options.clone().cancel_on(cancel)))
}
