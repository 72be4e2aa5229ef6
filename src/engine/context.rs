//! What the engines share during one call: its clock, its share of the machine and of the work,
//! and its record.

use std::cell::{Cell, RefCell};
use std::hash::Hasher;
use std::ops::ControlFlow;
use std::time::Instant;
use std::{fmt, iter};

use fnv::FnvHasher;

use crate::error::Result;
use crate::result::{Count, Method, Progress, Stage};
use crate::runtime::{Ledger, Shard, Stop, TaskQueue};

/// Hears of progress, from any thread.
pub(crate) struct Observer(pub Box<dyn Fn(Progress) + Send + Sync>);

impl fmt::Debug for Observer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Observer")
    }
}

/// Keeps the progress of a count from one run to the next.
pub(crate) trait Journal: Sync {
    /// What has been done of the tasks with this fingerprint.
    fn resume(&self, fingerprint: String) -> Result<Ledger>;

    /// Breaks if the progress cannot be kept.
    fn record(&self, ledger: &Ledger) -> ControlFlow<()>;
}

/// A count with a journal is cut into about so many tasks, whatever the number of threads.
pub(crate) const JOURNAL_TASKS: usize = 1 << 16;

pub(crate) struct Context<'a> {
    pub stop: &'a Stop,
    pub threads: usize,
    pub seed: u64,
    pub shard: Shard,
    /// Whether a listing will probably be cut short.
    pub wants_few: bool,
    pub observer: Option<&'a Observer>,
    pub journal: Option<&'a dyn Journal>,
    /// The method that a result is credited to. Each stage leaves its own here.
    pub method: Cell<Method>,
    pub stages: RefCell<Vec<Stage>>,
    division: RefCell<FnvHasher>,
}

impl<'a> Context<'a> {
    /// For the whole of a problem, with nobody watching.
    pub fn new(stop: &'a Stop, threads: usize, seed: u64) -> Self {
        let (stages, division) = Default::default();
        let method = Cell::new(Method::Sat);
        Self {
            stop,
            threads,
            seed,
            shard: Shard::WHOLE,
            wants_few: false,
            observer: None,
            journal: None,
            method,
            stages,
            division,
        }
    }

    /// Does `work`, and books it to `method`.
    pub fn stage<T>(&self, method: Method, work: impl FnOnce(&mut Stage) -> T) -> T {
        let earlier = self.stages.borrow().iter().find(|stage| stage.method == method).copied();
        let mut stage = earlier.unwrap_or(Stage::new(method));
        self.observer.inspect(|observer| observer.0(Progress { method, share: None }));
        self.method.set(method);
        let start = Instant::now();
        let result = work(&mut stage);
        stage.time += start.elapsed();
        let mut stages = self.stages.borrow_mut();
        match stages.iter_mut().find(|stage| stage.method == method) {
            Some(slot) => *slot = stage,
            None => stages.push(stage),
        }
        self.method.set(method);
        result
    }

    pub fn is_journaled(&self) -> bool {
        self.journal.is_some()
    }

    /// Does `work` that comes before a count, whose tasks are not the journal's business.
    pub fn unjournaled<T>(&self, work: impl FnOnce(&Self) -> T) -> T {
        let (method, stages, division) =
            (self.method.clone(), self.stages.clone(), RefCell::default());
        let own = Self { journal: None, method, stages, division, ..*self };
        let result = work(&own);
        self.method.swap(&own.method);
        self.stages.swap(&own.stages);
        result
    }

    /// A queue of so many tasks of the current stage, less those that the journal has as done.
    /// `cuts` says where the recorded division was cut further.
    pub fn queue(&self, tasks: usize, cuts: impl Iterator<Item = u64>) -> Result<TaskQueue<'a>> {
        let ledger =
            self.journal.map(|journal| journal.resume(self.fingerprint_with(cuts))).transpose()?;
        let (method, observer, journal) = (self.method.get(), self.observer, self.journal);
        let listener = move |ledger: &Ledger| {
            let share = Some(ledger.finished() as f64 / tasks as f64);
            observer.inspect(|observer| observer.0(Progress { method, share }));
            journal.map_or(ControlFlow::Continue(()), |journal| journal.record(ledger))
        };
        Ok(TaskQueue::new(tasks, ledger.unwrap_or_default(), self.stop, Box::new(listener)))
    }

    /// Records the tasks that runs share out, in numbers that all of them must agree on.
    pub fn record_division(&self, numbers: impl IntoIterator<Item = u64>) {
        if self.shard != Shard::WHOLE || self.is_journaled() {
            let mut hasher = self.division.borrow_mut();
            numbers.into_iter().for_each(|number| hasher.write(&number.to_le_bytes()));
        }
    }

    /// A hash of the tasks, and of how they are dealt.
    pub fn fingerprint(&self) -> String {
        self.fingerprint_with(iter::empty())
    }

    fn fingerprint_with(&self, cuts: impl Iterator<Item = u64>) -> String {
        let first = Shard::new(1, self.shard.count()).unwrap_or(Shard::WHOLE);
        let mut hasher = FnvHasher::with_key(self.division.borrow().finish());
        let deals = (0..64).map(|round| first.task_in_round(round));
        deals.chain(cuts).for_each(|number| hasher.write(&number.to_le_bytes()));
        format!("{:016x}", hasher.finish())
    }
}

/// The result of a count's queue, once its threads have ended.
pub(crate) fn count_of(queue: &TaskQueue<'_>) -> Count {
    (if queue.finished_all() { Count::Complete } else { Count::Unknown })(queue.counted())
}
