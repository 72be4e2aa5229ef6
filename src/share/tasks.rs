//! Sharing a numbered list of tasks among threads.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError, mpsc};
use std::thread;

use serde::{Deserialize, Serialize};

use super::shard::Shard;
use crate::error::{Attempt, Error, Halt};
use crate::runtime::{Stop, Stopped, on_threads};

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

/// Is called with the ledger after each finished task, and breaks to end the work. It is called
/// once more, with `true`, when the work has ended.
type Listener<'a> = Box<dyn Fn(&Ledger, bool) -> ControlFlow<()> + Sync + 'a>;

/// Takes each item that a task finds, and breaks when it has had enough.
pub type Sink<'a, T> = &'a mut dyn FnMut(T) -> ControlFlow<()>;

/// The items that may wait for the thread that takes them.
const WAITING_ITEMS: usize = 64;

/// Hands out the numbers of tasks to threads, and adds up what they count.
pub struct TaskQueue<'a> {
    tasks: usize,
    /// The i-th task of the queue is the one that this shard gets in round i.
    shard: Shard,
    next: AtomicUsize,
    /// The tasks past the first unfinished one that an earlier run has finished. They are skipped.
    done_before: BTreeSet<usize>,
    /// The ledger, and the solutions that stopped tasks had counted. Those stay out of the ledger,
    /// as a run that resumes from it does such a task again.
    ledger: Mutex<(Ledger, u128)>,
    dismissed: AtomicBool,
    stop: &'a Stop,
    /// What ends the tasks that are under way. It is due once `stop` is, or the queue is dismissed.
    task_stop: Stop,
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
        let task_stop = stop.fork();
        let shard = Shard::WHOLE;
        Self { tasks, shard, next, done_before, ledger, dismissed, stop, task_stop, listener }
    }

    /// Makes it hand out the numbers that its tasks have among those of all the shards.
    pub fn dealt_to(self, shard: Shard) -> Self {
        Self { shard, ..self }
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
            let ending = task(self.shard.task_in_round(index as u64) as usize, &mut count);
            let (ledger, unfinished) = &mut *self.books();
            match ending {
                Ok(()) => ledger.enter(index, count),
                Err(Stopped) => *unfinished += count,
            }
            if ending.is_err() || (self.listener)(ledger, false).is_break() {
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
        _ = (self.listener)(ledger, true);
        *found += ledger.count + unfinished;
        let is_whole = ledger.finished() == self.tasks && !self.dismissed.load(Ordering::Relaxed);
        if is_whole { Ok(()) } else { Err(Stopped) }
    }

    /// Tells every thread to stop, and makes [`Self::total`] fail.
    pub fn dismiss(&self) {
        self.dismissed.store(true, Ordering::Relaxed);
        self.task_stop.raise();
    }

    pub fn must_stop(&self) -> bool {
        self.dismissed.load(Ordering::Relaxed) || self.stop.is_due()
    }
}

/// The three jobs, for tasks that keep nothing from one to the next. Each task gets its number and
/// a stop to heed. The first error of any task ends them all.
impl TaskQueue<'_> {
    /// Adds to `found` what the tasks add to their last argument.
    pub fn count(
        &self,
        threads: usize,
        found: &mut u128,
        task: &(dyn Fn(usize, &Stop, &mut u128) -> Attempt<()> + Sync),
    ) -> Attempt<()> {
        let failure = OnceLock::new();
        let work = || self.attempt(&failure, &mut |number, stop, count| task(number, stop, count));
        on_threads(threads - 1, work, |_| work());
        self.ending(failure, found)
    }

    /// What the first task to find anything has found. That task stays unfinished, so that a run
    /// which resumes from a checkpoint finds it again.
    pub fn find<T: Send + Sync>(
        &self,
        threads: usize,
        task: &(dyn Fn(usize, &Stop) -> Attempt<Option<T>> + Sync),
    ) -> Attempt<Option<T>> {
        let first = OnceLock::new();
        let ending = self.count(threads, &mut 0, &|number, stop, _| {
            let Some(found) = task(number, stop)? else { return Ok(()) };
            _ = first.set(found);
            Err(Stopped.into())
        });
        first.into_inner().map_or_else(|| ending.map(|()| None), |found| Ok(Some(found)))
    }

    /// Passes `visit` what the tasks find, on this thread. A task whose sink breaks must end as
    /// stopped.
    pub fn list<T: Send>(
        &self,
        threads: usize,
        task: &(impl Fn(usize, &Stop, Sink<'_, T>) -> Attempt<()> + Sync),
        visit: Sink<'_, T>,
    ) -> Attempt<ControlFlow<()>> {
        let mut flow = ControlFlow::Continue(());
        let mut visit = |item| {
            flow = visit(item);
            flow
        };
        let ending = if threads == 1 {
            let failure = OnceLock::new();
            self.attempt(&failure, &mut |number, stop, _| task(number, stop, &mut visit));
            self.ending(failure, &mut 0)
        } else {
            let (sender, receiver) = mpsc::sync_channel(WAITING_ITEMS);
            let send_all = move || {
                let send =
                    |item| sender.send(item).map_or(ControlFlow::Break(()), ControlFlow::Continue);
                self.count(threads, &mut 0, &|number, stop, _| task(number, stop, &mut &send))
            };
            thread::scope(|scope| {
                let senders = thread::Builder::new().spawn_scoped(scope, send_all)?;
                if receiver.into_iter().try_for_each(visit).is_break() {
                    self.dismiss();
                }
                senders.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        };
        if flow.is_break() { Ok(flow) } else { ending.map(|()| flow) }
    }

    fn attempt(
        &self,
        failure: &OnceLock<Error>,
        task: &mut dyn FnMut(usize, &Stop, &mut u128) -> Attempt<()>,
    ) {
        self.work(|number, count| {
            task(number, &self.task_stop, count).map_err(|halt| {
                if let Halt::Failed(error) = halt {
                    _ = failure.set(error);
                }
                Stopped
            })
        });
    }

    fn ending(&self, failure: OnceLock<Error>, found: &mut u128) -> Attempt<()> {
        let total = self.total(found);
        failure.into_inner().map_or(total.map_err(Halt::from), |error| Err(error.into()))
    }
}
