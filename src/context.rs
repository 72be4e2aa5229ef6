//! What the solvers share during one call: its clock, its share of the machine and of the work, and the
//! record of what ran. This file also has the types in which every solver gives its results.

use std::cell::{Cell, RefCell};
use std::hash::Hasher;
use std::iter;
use std::ops::ControlFlow;
use std::time::Instant;

use fnv::FnvHasher;

use crate::board::Square;
use crate::error::{Attempt, Result};
use crate::result::{Method, Progress, Stage};
use crate::runtime::{Ledger, Shard, Stop, Stopped, TaskQueue};

/// A solver's answer, with the method that found it. Nothing in it has been checked yet.
#[derive(Debug)]
pub(crate) struct Credited<T> {
    pub answer: T,
    pub method: Method,
}

impl<T> Credited<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Credited<U> {
        Credited { answer: convert(self.answer), method: self.method }
    }
}

/// The added queens of a solution, in any order.
pub(crate) type Queens = Vec<Square>;

/// The result of looking for one solution. `None` means that there is none: a method that gives up
/// fails with [`Stopped`] instead.
pub(crate) type Solving = Attempt<Credited<Option<Queens>>>;

/// Takes each solution in turn, and breaks when it has had enough.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&[Square]) -> ControlFlow<()>;

/// The result of listing. It is `Continue` after the last solution, and `Break` if the visitor broke.
pub(crate) type Listing = Attempt<Credited<ControlFlow<()>>>;

/// The result of counting. The solutions are added to a number that the caller holds, so that a count
/// that is stopped still leaves a lower bound.
pub(crate) type Counting = Attempt<Method>;

/// How a walk through a search tree goes on. It breaks with `Ok` when the visitor has had enough, so that
/// one `?` passes up both of the reasons to end early.
pub(crate) type Flow<T = ()> = ControlFlow<Result<(), Stopped>, T>;

pub(crate) fn break_if(condition: bool) -> ControlFlow<()> {
    if condition { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// What a finished walk came to, in the terms of a [`Listing`].
pub(crate) fn ended(flow: Flow) -> Attempt<ControlFlow<()>> {
    Ok(flow.break_value().transpose()?.map_or(ControlFlow::Continue(()), ControlFlow::Break))
}

/// Solves by taking the first solution of a listing.
pub(crate) fn first_of(list: impl FnOnce(Visit<'_>) -> Listing) -> Solving {
    let mut first = None;
    let listed = list(&mut |queens| {
        first = Some(queens.to_vec());
        ControlFlow::Break(())
    })?;
    Ok(listed.map(|_| first))
}

/// Counts by listing.
pub(crate) fn counted(found: &mut u128, list: impl FnOnce(Visit<'_>) -> Listing) -> Counting {
    let listed = list(&mut |_| {
        *found += 1;
        ControlFlow::Continue(())
    });
    Ok(listed?.method)
}

/// Hears of progress, from any thread.
#[derive(derive_more::Debug)]
#[debug("Observer")]
pub(crate) struct Observer(pub Box<dyn Fn(Progress) + Send + Sync>);

/// Keeps the progress of a count from one run to the next, as a checkpoint file does.
pub(crate) trait Journal: Sync {
    /// What has been done of the list of tasks that has this fingerprint.
    fn resume(&self, fingerprint: String) -> Result<Ledger>;

    /// Keeps the latest progress, and breaks if it cannot.
    fn record(&self, ledger: &Ledger) -> ControlFlow<()>;
}

/// A count with a journal is cut into about so many tasks, whatever the number of threads.
pub(crate) const JOURNAL_TASKS: usize = 1 << 16;

/// What has run during one call.
#[derive(Default)]
pub(crate) struct Record {
    pub stages: RefCell<Vec<Stage>>,
    latest: Cell<Option<Method>>,
    /// A hash of the tasks that the work was divided into.
    division: RefCell<FnvHasher>,
}

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub stop: &'a Stop,
    pub threads: usize,
    pub seed: u64,
    pub shard: Shard,
    /// Whether the result is for [`merge`](crate::merge), so that only an engine that divides its work may
    /// give it.
    pub is_shard: bool,
    /// Whether a listing will probably be cut short, as it has a limit.
    pub wants_few: bool,
    pub observer: Option<&'a Observer>,
    pub journal: Option<&'a dyn Journal>,
    pub record: &'a Record,
}

impl<'a> Context<'a> {
    /// A context for the whole of a problem, on one thread, with nobody watching.
    pub fn new(stop: &'a Stop, record: &'a Record) -> Self {
        let (shard, (seed, is_shard, wants_few, observer, journal)) =
            (Shard::WHOLE, Default::default());
        Self { stop, threads: 1, seed, shard, is_shard, wants_few, observer, journal, record }
    }

    /// Does `work`, and adds its time and statistics to the record of `method`.
    pub fn stage<T>(&self, method: Method, work: impl FnOnce(&mut Stage) -> T) -> T {
        let Record { stages, latest, .. } = self.record;
        let earlier = stages.borrow().iter().find(|stage| stage.method == method).copied();
        let mut stage = earlier.unwrap_or(Stage::new(method));
        self.observer.inspect(|observer| observer.0(Progress { method, share: None }));
        latest.set(Some(method));
        let start = Instant::now();
        let result = work(&mut stage);
        stage.time += start.elapsed();
        let mut stages = stages.borrow_mut();
        match stages.iter_mut().find(|stage| stage.method == method) {
            Some(slot) => *slot = stage,
            None => stages.push(stage),
        }
        result
    }

    /// Like [`Self::stage`], for work that ends in an answer, which is credited to `method`.
    pub fn answer<T>(
        &self,
        method: Method,
        work: impl FnOnce(&mut Stage) -> Attempt<T>,
    ) -> Attempt<Credited<T>> {
        self.stage(method, work).map(|answer| Credited { answer, method })
    }

    /// The method that began last. Progress is reported in its name, and so is a run that is stopped.
    pub fn latest(&self) -> Method {
        self.record.latest.get().unwrap_or(Method::Sat)
    }

    /// A queue of so many tasks, less those that the journal has as done. `cuts` describes any division
    /// beyond the one that has been recorded.
    pub fn queue(&self, tasks: usize, cuts: impl Iterator<Item = u64>) -> Result<TaskQueue<'a>> {
        let ledger =
            self.journal.map(|journal| journal.resume(self.fingerprint_with(cuts))).transpose()?;
        let (method, observer, journal) = (self.latest(), self.observer, self.journal);
        let listener = move |ledger: &Ledger| {
            let share = Some(ledger.finished() as f64 / tasks as f64);
            observer.inspect(|observer| observer.0(Progress { method, share }));
            journal.map_or(ControlFlow::Continue(()), |journal| journal.record(ledger))
        };
        Ok(TaskQueue::new(tasks, ledger.unwrap_or_default(), self.stop, Box::new(listener)))
    }

    /// Records how the work was divided into tasks. Shards, and the runs of one checkpoint, fit together
    /// only if they all record the same numbers.
    pub fn record_division(&self, numbers: impl IntoIterator<Item = u64>) {
        if self.is_divided() {
            let mut hasher = self.record.division.borrow_mut();
            numbers.into_iter().for_each(|number| hasher.write(&number.to_le_bytes()));
        }
    }

    /// Drops what has been recorded, before the work is divided in another way.
    pub fn forget_division(&self) {
        self.record.division.take();
    }

    /// Whether other runs do a part of the work: other shards, or earlier and later runs of a checkpoint.
    pub fn is_divided(&self) -> bool {
        self.shard != Shard::WHOLE || self.journal.is_some()
    }

    /// A hash of the tasks, and of how they are dealt to the shards.
    pub fn fingerprint(&self) -> String {
        self.fingerprint_with(iter::empty())
    }

    fn fingerprint_with(&self, cuts: impl Iterator<Item = u64>) -> String {
        let first = Shard::new(1, self.shard.count()).unwrap_or(Shard::WHOLE);
        let mut hasher = FnvHasher::with_key(self.record.division.borrow().finish());
        let deals = (0..64).map(|round| first.task_in_round(round));
        deals.chain(cuts).for_each(|number| hasher.write(&number.to_le_bytes()));
        format!("{:016x}", hasher.finish())
    }
}
