//! What the engines share during one call: its clock, its share of the machine and of the work,
//! and its record.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::hash::Hasher;
use std::time::Instant;

use fnv::FnvHasher;

use crate::result::{Method, Progress, Stage};
use crate::runtime::{Shard, Stop, TaskQueue};

/// Hears of progress, from any thread.
pub(crate) struct Observer(pub Box<dyn Fn(Progress) + Send + Sync>);

impl fmt::Debug for Observer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Observer")
    }
}

pub(crate) struct Context<'a> {
    pub stop: &'a Stop,
    pub threads: usize,
    pub seed: u64,
    pub shard: Shard,
    /// Whether a listing will probably be cut short.
    pub wants_few: bool,
    pub observer: Option<&'a Observer>,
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

    /// A queue of so many tasks of the current stage.
    pub fn queue(&self, tasks: usize) -> TaskQueue<'a> {
        let (method, observer) = (self.method.get(), self.observer);
        TaskQueue::new(tasks, self.stop, move |share| {
            observer.inspect(|observer| observer.0(Progress { method, share: Some(share) }));
        })
    }

    /// Records the tasks that the shards share out, in numbers that all of them must agree on.
    pub fn record_division(&self, numbers: impl IntoIterator<Item = u64>) {
        if self.shard != Shard::WHOLE {
            let mut hasher = self.division.borrow_mut();
            numbers.into_iter().for_each(|number| hasher.write(&number.to_le_bytes()));
        }
    }

    /// A hash of the tasks, and of how they are dealt.
    pub fn fingerprint(&self) -> String {
        let first = Shard::new(1, self.shard.count()).unwrap_or(Shard::WHOLE);
        self.record_division((0..64).map(|round| first.task_in_round(round)));
        format!("{:016x}", self.division.borrow().finish())
    }
}
