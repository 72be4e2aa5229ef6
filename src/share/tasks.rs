//! Sharing a numbered list of tasks among threads.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use crate::runtime::{Stop, Stopped};

/// Which tasks are finished, and what they have counted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger {
    /// Every task with a lower number than this is finished.
    done_below: usize,
    /// The tasks above `done_below` that are finished too, as threads finish out of order.
    done_later: BTreeSet<usize>,
    count: u128,
}

impl Ledger {
    pub fn finished(&self) -> usize {
        self.done_below + self.done_later.len()
    }

    fn enter(&mut self, task: usize, count: u128) {
        self.count += count;
        self.done_later.insert(task);
        while self.done_later.remove(&self.done_below) {
            self.done_below += 1;
        }
    }
}

/// Is called with the ledger after each finished task, and breaks to end the work.
type Listener<'a> = Box<dyn Fn(&Ledger) -> ControlFlow<()> + Sync + 'a>;

/// Hands out the numbers of tasks to threads, and adds up what they count.
pub struct TaskQueue<'a> {
    tasks: usize,
    next: AtomicUsize,
    /// The tasks past the first unfinished one that an earlier run has finished. They are skipped.
    done_before: BTreeSet<usize>,
    /// The ledger, and the solutions that stopped tasks had counted. Those stay out of the ledger,
    /// as a run that resumes from it does such a task again.
    ledger: Mutex<(Ledger, u128)>,
    dismissed: AtomicBool,
    stop: &'a Stop,
    listener: Listener<'a>,
}

impl<'a> TaskQueue<'a> {
    /// A queue of the tasks numbered below `tasks`, without those that `ledger` records as
    /// finished.
    pub fn new(tasks: usize, ledger: Ledger, stop: &'a Stop, listener: Listener<'a>) -> Self {
        let next = ledger.done_below.into();
        let done_before = ledger.done_later.clone();
        let ledger = Mutex::new((ledger, 0));
        let dismissed = false.into();
        Self { tasks, next, done_before, ledger, dismissed, stop, listener }
    }

    /// Calls `task` with one number after another until none is left. `task` adds the solutions
    /// that it finds to its second argument. A task that is stopped stays unfinished, and ends the
    /// work of every thread.
    pub fn work(&self, mut task: impl FnMut(usize, &mut u128) -> Result<(), Stopped>) {
        while !self.must_stop() {
            let index = self.next.fetch_add(1, Ordering::Relaxed);
            if index >= self.tasks {
                return;
            }
            if self.done_before.contains(&index) {
                continue;
            }
            let mut count = 0;
            let ending = task(index, &mut count);
            let (ledger, unfinished) = &mut *self.books();
            match ending {
                Ok(()) => ledger.enter(index, count),
                Err(Stopped) => *unfinished += count,
            }
            if ending.is_err() || (self.listener)(ledger).is_break() {
                return self.dismiss();
            }
        }
    }

    fn books(&self) -> MutexGuard<'_, (Ledger, u128)> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds what the tasks have counted to `found`, once the threads have ended. Fails unless every
    /// task is finished.
    pub fn total(&self, found: &mut u128) -> Result<(), Stopped> {
        let (ledger, unfinished) = &*self.books();
        *found += ledger.count + unfinished;
        let is_whole = ledger.finished() == self.tasks && !self.dismissed.load(Ordering::Relaxed);
        if is_whole { Ok(()) } else { Err(Stopped) }
    }

    /// Tells every thread to stop, and makes [`Self::total`] fail.
    pub fn dismiss(&self) {
        self.dismissed.store(true, Ordering::Relaxed);
    }

    pub fn must_stop(&self) -> bool {
        self.dismissed.load(Ordering::Relaxed) || self.stop.is_due()
    }
}
