//! An iterator over solutions. The library passes them to a callback, so a thread runs it and hands
//! them over through a short queue. That thread waits while the queue is full, and has ended once
//! the iterator is closed.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread::JoinHandle;
use std::{mem, process};

use pyo3::exceptions::{PyRuntimeError, PyTimeoutError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::interrupt::{POLL, Watch, new_thread};
use super::keywords::request;
use super::problem::Problem;
use crate::board::Placement;
use crate::error::Error;
use crate::job::ListRequest;
use crate::result::Count;

/// The queue holds about this many queens, or one solution if that has more.
const QUEUED_QUEENS: usize = 4096;

type Listing = (Receiver<Placement>, JoinHandle<Result<Count, Error>>);

#[pyclass(frozen, module = "queensat._native")]
pub struct Solutions {
    /// `None` once it is closed.
    listing: Mutex<Option<Listing>>,
    watch: Watch,
    /// The process that has the thread. A child that is forked from it has none.
    owner: u32,
}

#[pymethods]
impl Solutions {
    #[new]
    fn new(problem: &Problem, keywords: Bound<'_, PyDict>) -> PyResult<Self> {
        let watch = Watch::new(&keywords)?;
        let request: ListRequest = request(&keywords)?;
        let caller = watch.caller();
        request.resolve(&caller)?;

        let problem = problem.0.clone();
        let (sender, receiver) = mpsc::sync_channel(QUEUED_QUEENS / problem.to_add().max(16));
        let mut pass_on =
            move |added| sender.send(added).map_or(ControlFlow::Break(()), ControlFlow::Continue);
        let worker =
            new_thread().spawn(move || Ok(request.run(&problem, &caller, &mut pass_on)?.answer))?;
        Ok(Self { listing: Mutex::new(Some((receiver, worker))), watch, owner: process::id() })
    }

    /// The next solution, or `None` after the last.
    fn next(&self, py: Python<'_>) -> PyResult<Option<Vec<(usize, usize)>>> {
        if process::id() != self.owner {
            return Err(PyRuntimeError::new_err("a list cannot go on in a forked process"));
        }
        loop {
            self.watch.look(py)?;
            let received = py.detach(|| {
                let listing = self.listing.lock().unwrap_or_else(PoisonError::into_inner);
                listing.as_ref().map_or(Err(RecvTimeoutError::Disconnected), |(queue, _)| {
                    queue.recv_timeout(POLL)
                })
            });
            match received {
                Ok(added) => {
                    return Ok(Some(
                        added.squares().iter().map(|queen| (queen.row, queen.col)).collect(),
                    ));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        match self.end().transpose()? {
            Some(Count::Unknown(found)) => Err(PyTimeoutError::new_err(format!(
                "the list was stopped after {found} solutions"
            ))),
            _ => Ok(None),
        }
    }

    fn close(&self, py: Python<'_>) {
        py.detach(|| drop(self.end()));
    }
}

impl Solutions {
    /// Stops the listing and waits for its thread. The first call gives its result.
    fn end(&self) -> Option<PyResult<Count>> {
        if process::id() != self.owner {
            // The thread may have held the queue's own lock at the fork, so neither is touched.
            mem::forget(self.listing.try_lock().ok()?.take());
            return None;
        }
        self.watch.cancel();
        let (queue, worker) = self.listing.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        drop(queue);
        Some(
            worker
                .join()
                .map_err(|_| PyRuntimeError::new_err("the listing failed"))
                .and_then(|count| Ok(count?)),
        )
    }
}

impl Drop for Solutions {
    fn drop(&mut self) {
        self.end();
    }
}
