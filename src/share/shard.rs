//! Sharing a numbered list of tasks among machines.

use std::str::FromStr;

use derive_more::Display;
use itertools::Itertools;

/// One share of a piece of work. It parses from `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[display("shard {index}/{count}")]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 1, count: 1 };
    const MAX_COUNT: u64 = 100_000;

    /// Shard number `index` of `count`, counted from 1. `None` if there is no such shard, or if
    /// `count` is above 100,000.
    pub fn new(index: u64, count: u64) -> Option<Self> {
        ((1..=count).contains(&index) && count <= Self::MAX_COUNT).then_some(Self { index, count })
    }

    pub(crate) fn index(self) -> u64 {
        self.index
    }

    pub(crate) fn count(self) -> u64 {
        self.count
    }

    /// The number of the task that this shard gets in `round`.
    ///
    /// Tasks are dealt in rounds, one to each shard: with three shards, round 0 deals tasks 0 to 2,
    /// and round 1 tasks 3 to 5. A hash of the round picks where the deal starts, so that a
    /// periodic pattern of heavy tasks does not fall to one shard.
    pub(crate) fn task_in_round(self, round: u64) -> u64 {
        let turn = round.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        round * self.count + (self.index - 1 + turn) % self.count
    }

    /// How many of the tasks numbered below `tasks` this shard gets, one in each of the first
    /// rounds.
    pub(crate) fn rounds(self, tasks: u64) -> u64 {
        let whole_rounds = tasks / self.count;
        whole_rounds + u64::from(self.task_in_round(whole_rounds) < tasks)
    }

    pub(crate) fn owns(self, task: u64) -> bool {
        self.task_in_round(task / self.count) == task
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers =
            text.split('/').map(|number| number.trim().parse().unwrap_or(0)).collect_tuple();
        let (index, count) = numbers.unwrap_or((0, 0));
        Self::new(index, count).ok_or_else(|| {
            format!("expected I/N with I from 1 to N, and N at most {}", Self::MAX_COUNT)
        })
    }
}
