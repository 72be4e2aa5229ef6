//! The result of a request to solve or to count, which depends on its options.

use std::io::Write;

use crate::board::Problem;
use crate::error::Result;
use crate::result::{Count, Maximum, Minimum, Outcome, Report, Verdict};
use crate::share::{Merged, ShardResult};
use crate::write::{Item, SolveView, Writer};

pub enum Answer {
    Outcome(Outcome),
    Maximum(Verdict<Maximum>),
    Minimum(Verdict<Minimum>),
    Count(Count),
    /// The end of a list, whose solutions have been written as they were found.
    Listed(Count),
    Shard(Box<ShardResult>),
}

impl Answer {
    pub(super) fn shard(result: ShardResult) -> Self {
        Self::Shard(Box::new(result))
    }
}

impl From<Merged> for Report<Answer> {
    fn from(merged: Merged) -> Self {
        match merged {
            Merged::Solve(report) => report.map(Answer::Outcome),
            Merged::Count(report) => report.map(Answer::Count),
        }
    }
}

impl Report<Answer> {
    pub(crate) fn write(&self, problem: &Problem, writer: &mut Writer<impl Write>) -> Result<()> {
        match &self.answer {
            Answer::Outcome(outcome) => {
                writer.answer(&SolveView::of_outcome(problem, self, outcome))
            }
            Answer::Maximum(verdict) => {
                writer.answer(&SolveView::of_maximum(problem, self, verdict))
            }
            Answer::Minimum(verdict) => {
                writer.answer(&SolveView::of_minimum(problem, self, verdict))
            }
            &Answer::Count(count) => writer.result(Item::count(problem, self, count)),
            Answer::Listed(_) => writer.end_list(problem),
            Answer::Shard(result) => writer.shard(result),
        }
    }
}
