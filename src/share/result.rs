//! The result of a shard, which is one of N shares of a job that can run on separate machines.

use super::shard::Shard;
use crate::board::{Placement, Problem};
use crate::result::{Method, Report};

/// The `split` of the meet-in-the-middle counter.
const HALVES: &str = "halves-1";

/// What one shard found in its share of the work. Use [`merge`](crate::merge) for the answer to the
/// whole problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShardResult {
    pub(crate) problem: Problem,
    pub(crate) shard: Shard,
    /// The name of the way that the engine divided the work, such as `halves-1`.
    pub(crate) split: String,
    /// A hash of the tasks that the work was divided into. An unfinished shard has none. Nor has a
    /// file that the first release wrote, which is matched by `split` alone.
    pub(crate) fingerprint: Option<String>,
    /// The engine that did the work, such as `search` or `external:cadical`. Older files lack it.
    pub(crate) engine: Option<String>,
    pub(crate) finished: bool,
    /// Whether a bound or a theorem showed the whole problem to be impossible, so that no work was
    /// divided.
    pub(crate) refuted: bool,
    pub(crate) partial: Partial,
    /// Where the result was read from, as `file:line:column`, for error messages.
    pub(crate) place: Option<String>,
}

impl ShardResult {
    /// The result of `shard`, from the `report` on what it found. With a `fingerprint`, it has
    /// finished.
    pub(crate) fn new(
        problem: &Problem,
        shard: Shard,
        report: &Report<Partial>,
        fingerprint: Option<String>,
    ) -> Self {
        let finished = fingerprint.is_some();
        Self {
            problem: problem.clone(),
            shard,
            split: if report.method == Method::Count { HALVES } else { "search-1" }.to_owned(),
            fingerprint,
            engine: Some(report.engine()),
            finished,
            refuted: finished && matches!(report.method, Method::Bound | Method::Theorem),
            partial: report.answer.clone(),
            place: None,
        }
    }

    /// Whether the shard went through its share, or found a solution.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// The whole problem.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The external solver on whose word it rests.
    pub(super) fn solver(&self) -> Option<&str> {
        self.engine.as_ref()?.strip_prefix("external:")
    }

    pub(super) fn method(&self) -> Method {
        match self.engine.as_deref() {
            _ if self.solver().is_some() => Method::External,
            _ if self.refuted && self.problem.torus_obstacle().is_some() => Method::Theorem,
            _ if self.refuted => Method::Bound,
            _ if self.split == HALVES => Method::Count,
            Some("sat") => Method::Sat,
            Some("frames") => Method::Frames,
            _ => Method::Search,
        }
    }

    /// Whether its `split` alone identifies the tasks. SAT's cubes also go by the search's `split`,
    /// so a result that has a fingerprint must name the search as its engine.
    fn is_known_by_split(&self) -> bool {
        self.fingerprint.is_none()
            || self.split == HALVES
            || self.engine.as_deref() == Some("search")
    }

    /// Whether two finished shards are sure to have divided the work in the same way.
    pub(super) fn has_division_of(&self, other: &Self) -> bool {
        let has_same_tasks = match (&self.fingerprint, &other.fingerprint) {
            (Some(own), Some(theirs)) => own == theirs,
            _ => self.is_known_by_split() && other.is_known_by_split(),
        };
        has_same_tasks && self.split == other.split
    }
}

/// What a shard found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Partial {
    /// A solution, if this share has one. `None` says nothing about the other shares.
    Solve(Option<Placement>),
    Count(Tally),
}

/// A count, or one shard's part of it. By Burnside's lemma, the number of classes under symmetry is
/// `(solutions + symmetric) / symmetries`. For the 8x8 board that is (92 + 4) / 8 = 12.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tally {
    pub solutions: u128,
    /// The sum, over every symmetry but the identity, of the solutions that it maps to themselves.
    pub symmetric: u128,
    /// The number of symmetries, with the identity. It is 1 unless classes are being counted.
    pub symmetries: u128,
}

impl Tally {
    /// The number of classes under symmetry. For an unfinished count, this is a lower bound.
    pub fn classes(self) -> u128 {
        (self.solutions + self.symmetric) / self.symmetries
    }
}
