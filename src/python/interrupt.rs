//! Runs a job without the GIL, in such a way that Ctrl-C or the keyword `cancel` stops it.
//!
//! Only Python's main thread can run a signal handler, and only a thread with the GIL can look at
//! an event. So the job goes to a thread of its own, while the caller waits and looks at both. If a
//! handler raises, the job is cancelled, and has ended before the exception goes on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::Error;
use crate::job::Caller;
use crate::naming::Naming;
use crate::result::Report;
use crate::runtime::Stop;

pub const POLL: Duration = Duration::from_millis(20);
/// A thread takes longer to start than a small problem does to solve. So a job gets this long
/// without one.
const FIRST_TRY: Duration = Duration::from_millis(3);

/// A thread with as much stack as the command's main thread has, since some engines recurse deeply.
pub fn new_thread() -> thread::Builder {
    thread::Builder::new().stack_size(8 << 20)
}

/// Watches for the reasons to stop one job.
pub struct Watch {
    /// The value of the keyword `cancel`, such as a `threading.Event`.
    event: Option<Py<PyAny>>,
    flag: Arc<AtomicBool>,
}

impl Watch {
    /// Takes `cancel` out of the `keywords`.
    pub fn new(keywords: &Bound<'_, PyDict>) -> PyResult<Self> {
        let event = keywords.call_method1("pop", ("cancel", keywords.py().None()))?;
        let watch =
            Self { event: (!event.is_none()).then(|| event.unbind()), flag: Arc::default() };
        watch.look(keywords.py())?;
        Ok(watch)
    }

    pub fn caller(&self) -> Caller {
        Caller { naming: Naming::KEYWORDS, cancel: Some(self.flag.clone()), ..Caller::default() }
    }

    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Runs any signal handlers, and cancels the job if the event is set.
    pub fn look(&self, py: Python<'_>) -> PyResult<()> {
        py.check_signals()?;
        if let Some(event) = &self.event
            && event.call_method0(py, "is_set")?.is_truthy(py)?
        {
            self.cancel();
        }
        Ok(())
    }

    /// Runs `job`, which must end soon after its caller is cancelled.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(&Caller) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let mut job = Some(job);
        let mut result = None;
        self.wait_for(py, &mut |caller| result = job.take().map(|job| job(caller)))?;
        Ok(result.expect("the job has run")?)
    }

    /// The same for a job that may first be tried on this thread, as it leaves no trace such as a
    /// file or a process. `timeout` is its own time limit.
    pub fn run_twice<T: Send>(
        &self,
        py: Python<'_>,
        timeout: Option<Duration>,
        job: impl Fn(&Caller) -> Result<Report<T>, Error> + Sync,
    ) -> PyResult<Report<T>> {
        if timeout.is_none_or(|timeout| timeout > FIRST_TRY) {
            let stop = Some(Arc::new(Stop::new(Some(FIRST_TRY), Some(self.flag.clone()))));
            let brief = Caller { stop, ..self.caller() };
            let report = py.detach(|| job(&brief))?;
            if !report.stopped {
                return Ok(report);
            }
        }
        self.run(py, &job)
    }

    /// The GIL is taken back only by returning from `detach`. While the interpreter shuts down,
    /// that parks a daemon thread, where `Python::attach` would panic.
    fn wait_for(&self, py: Python<'_>, job: &mut (dyn FnMut(&Caller) + Send)) -> PyResult<()> {
        let caller = self.caller();
        let (running, mut ending) = mpsc::channel::<()>();
        thread::scope(|scope| {
            let worker = new_thread().spawn_scoped(scope, || {
                let _running = running;
                job(&caller)
            })?;
            let mut looked = Ok(());
            let waiting =
                |ending: &mut mpsc::Receiver<()>| py.detach(move || ending.recv_timeout(POLL));
            while waiting(&mut ending) == Err(RecvTimeoutError::Timeout) {
                looked = looked.and_then(|()| self.look(py)).inspect_err(|_| self.cancel());
            }
            worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
            looked
        })
    }
}
