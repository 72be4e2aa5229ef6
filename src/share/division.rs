//! How one run's work is divided into tasks, and which of those are this run's to do.

use std::cell::RefCell;
use std::hash::Hasher;
use std::iter;
use std::ops::ControlFlow;

use fnv::FnvHasher;

use super::checkpoint::Checkpoint;
use super::shard::Shard;
use super::tasks::{Ledger, TaskQueue};
use crate::error::Error;
use crate::runtime::{Stop, Stopped};

/// A job with a checkpoint is cut into about so many tasks, whatever the number of threads.
pub const CHECKPOINT_TASKS: usize = 1 << 16;

/// A hash of the tasks that the work has been divided into.
#[derive(Default)]
pub struct Division(RefCell<FnvHasher>);

/// This run's part of the work.
#[derive(Clone, Copy)]
pub struct Share<'a> {
    /// `None` unless the result is for [`merge`](crate::merge).
    pub shard: Option<Shard>,
    pub checkpoint: Option<&'a Checkpoint<'a>>,
    pub division: &'a Division,
}

impl<'a> Share<'a> {
    /// The shard whose tasks are to be done. Work that is not sharded is shard 1 of 1.
    pub fn own(self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    /// Whether other runs do some of the tasks: other shards, or other runs of a checkpoint.
    pub fn is_divided(self) -> bool {
        self.own() != Shard::WHOLE || self.checkpoint.is_some()
    }

    /// Records numbers that tell this division of the work from any other.
    pub fn describe(self, numbers: impl IntoIterator<Item = u64>) {
        if self.is_divided() {
            let mut hasher = self.division.0.borrow_mut();
            numbers.into_iter().for_each(|number| hasher.write(&number.to_le_bytes()));
        }
    }

    /// A queue of this shard's `tasks`, less those that a checkpoint has as done. `cuts` describes
    /// any division within the shard, and `on_progress` hears what fraction is finished.
    ///
    /// If the checkpoint holds the tasks of another division, this ends as [`Stopped`], which
    /// leaves the work to the engine that made them.
    pub fn queue(
        self,
        tasks: usize,
        cuts: impl Iterator<Item = u64>,
        stop: &'a Stop,
        on_progress: impl Fn(f64) + Sync + 'a,
    ) -> Result<TaskQueue<'a>, Stopped> {
        let checkpoint = self.checkpoint;
        let resumed = checkpoint.map(|checkpoint| checkpoint.resume(self.fingerprint_with(cuts)));
        let Some(ledger) = resumed.unwrap_or(Some(Ledger::default())) else {
            self.division.0.take();
            return Err(Stopped);
        };

        let listener = move |ledger: &Ledger, is_last: bool| {
            if !is_last {
                on_progress(ledger.finished() as f64 / tasks as f64);
            }
            checkpoint.map_or(ControlFlow::Continue(()), |own| own.record(ledger, is_last))
        };
        Ok(TaskQueue::new(tasks, ledger, stop, Box::new(listener)))
    }

    /// Begins the work on another number of queens, whose tasks take the place of the last ones.
    pub fn turn_to(self, queens: usize) {
        self.division.0.take();
        self.checkpoint.inspect(|checkpoint| checkpoint.turn_to(queens));
    }

    /// For work that has ended early: fails if that is because the checkpoint holds tasks that no
    /// engine of this run makes.
    pub fn refuse_foreign(self, stop: &Stop) -> Result<(), Error> {
        let foreign = self.checkpoint.filter(|own| own.is_waiting() && !stop.is_due());
        foreign.map_or(Ok(()), |checkpoint| Err(checkpoint.foreign()))
    }

    /// A hash of the tasks, and of how they are dealt to the shards.
    pub fn fingerprint(self) -> String {
        self.fingerprint_with(iter::empty())
    }

    fn fingerprint_with(self, cuts: impl Iterator<Item = u64>) -> String {
        let first = Shard::new(1, self.own().count()).unwrap_or(Shard::WHOLE);
        let mut hasher = FnvHasher::with_key(self.division.0.borrow().finish());
        let deals = (0..64).map(|round| first.task_in_round(round));
        deals.chain(cuts).for_each(|number| hasher.write(&number.to_le_bytes()));
        format!("{:016x}", hasher.finish())
    }
}
