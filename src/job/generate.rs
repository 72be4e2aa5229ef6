//! The request for random problems, puzzles with one solution, and test cases for checkers.

use std::time::Duration;

use clap::ValueEnum;

use super::engine::seconds;
use crate::board::Problem;
use crate::error::{Error, Result};
use crate::generate::{Generator, Kind, NearMisses};
use crate::result::{Difficulty, Judgement};
use crate::setting::Setting;
use crate::solver::Caller;

#[derive(Clone, Debug, clap::Args)]
pub struct GenerateRequest {
    /// What to make
    pub kind: KindName,
    /// The side of the board
    #[arg(short, long = "size", value_name = "N", default_value = "8")]
    pub n: usize,
    /// For completion: how many queens to fix [default: half of n]
    #[arg(long, value_name = "K", alias = "fixed")]
    queens: Option<usize>,
    /// For blocked: how many squares to block [default: all but 7 in a row on average, or half]
    #[arg(long, value_name = "K", alias = "blocks")]
    blocked: Option<usize>,
    /// For diagonals: how many to exclude [default: n]
    #[arg(long, value_name = "K", alias = "excluded")]
    diagonals: Option<usize>,
    /// For blocked and diagonals: the fewest free squares in any row or column [default: 4]
    #[arg(long, value_name = "K")]
    min_free: Option<usize>,
    /// How many queens each problem asks for [default: fill the board]
    #[arg(long, value_name = "K")]
    pub add: Option<usize>,
    /// For completion, blocked and diagonals: solve each problem, and keep those with this verdict
    #[arg(long, value_name = "VERDICT")]
    only: Option<Only>,
    /// For puzzle and regions: the computed grade. Several, as in easy,medium,hard, give --count
    /// puzzles of each in turn, no two with the same solution [default: any for puzzle; easy or
    /// medium for regions]
    #[arg(long, ignore_case = true, value_delimiter = ',')]
    difficulty: Vec<Difficulty>,
    /// For regions: the fewest squares in a region
    #[arg(long, value_name = "K")]
    min_region: Option<usize>,
    /// For regions: make Star Battle puzzles, with K stars in each row, column and region [default:
    /// 1]
    #[arg(long, value_name = "K")]
    stars: Option<usize>,
    /// For puzzle: leave out turns and reflections of earlier ones, as regions always does
    #[arg(long)]
    distinct: bool,
    /// For puzzle, regions and --only: stop after this long, and write those found
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
    /// For puzzle, regions and --only: how many threads to use [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<usize>,
    /// How many problems to write
    #[arg(long, value_name = "K", default_value = "1", value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The same seed gives the same problems
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum KindName {
    /// Random fixed queens
    Completion,
    /// Random blocked squares
    Blocked,
    /// Random excluded diagonals
    Diagonals,
    /// Fixed queens with exactly one completion, none of them redundant
    Puzzle,
    /// Connected regions with exactly one solution
    Regions,
    /// Full boards that are right or nearly so, with their verdicts, for testing a checker
    NearMiss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Only {
    /// Problems that have a solution
    Solvable,
    /// Problems that have none
    Impossible,
}

impl KindName {
    pub fn is_puzzle(self) -> bool {
        matches!(self, Self::Puzzle | Self::Regions)
    }
}

impl GenerateRequest {
    /// Refuses an option that has no effect on the chosen kind.
    fn check(&self, caller: &Caller) -> Result<()> {
        let kind = self.kind;
        let is_puzzle = kind.is_puzzle();
        let is_random = !is_puzzle && kind != KindName::NearMiss;
        let solves = is_puzzle || self.only.is_some();
        let keeps_squares = matches!(kind, KindName::Blocked | KindName::Diagonals);
        let idle = [
            (Setting::Queens, self.queens.is_some() && kind != KindName::Completion),
            (Setting::Blocked, self.blocked.is_some() && kind != KindName::Blocked),
            (Setting::Diagonals, self.diagonals.is_some() && kind != KindName::Diagonals),
            (Setting::MinFree, self.min_free.is_some() && !keeps_squares),
            (Setting::Add, self.add.is_some() && !is_random),
            (Setting::Only, self.only.is_some() && !is_random),
            (Setting::Difficulty, !self.difficulty.is_empty() && !is_puzzle),
            (Setting::MinRegion, self.min_region.is_some() && kind != KindName::Regions),
            (Setting::Stars, self.stars.is_some() && kind != KindName::Regions),
            (Setting::Distinct, self.distinct && !is_puzzle),
            (Setting::Timeout, self.timeout.is_some() && !solves),
            (Setting::Jobs, self.jobs.is_some() && !solves),
        ];
        caller.naming.refuse_any(&idle, "has no effect on this kind of problem")
    }

    /// The generator of the problems, for [`Self::run`].
    pub fn generator(&self, caller: &Caller) -> Result<Generator> {
        self.check(caller)?;
        let kind = match self.kind {
            KindName::Completion => Kind::completion(self.n, self.queens),
            KindName::Blocked => Kind::blocked(self.n, self.blocked, self.min_free),
            KindName::Diagonals => Kind::diagonals(self.n, self.diagonals, self.min_free),
            KindName::Puzzle => Kind::Puzzle,
            KindName::Regions => Kind::Regions,
            KindName::NearMiss => {
                return Err(Error::options("near misses are boards to judge, and not problems"));
            }
        };

        let mut generator = Generator::new(kind, self.n, self.seed)?;
        generator = self.add.into_iter().fold(generator, Generator::to_add);
        generator = self
            .only
            .map(|only| only == Only::Solvable)
            .into_iter()
            .try_fold(generator, Generator::solvable)?;
        generator = match self.difficulty[..] {
            [] => generator,
            [grade] => generator.difficulty(grade)?,
            _ => generator.book(&self.difficulty, self.count)?,
        };
        generator = self.min_region.into_iter().try_fold(generator, Generator::min_region)?;
        generator = self.stars.into_iter().try_fold(generator, Generator::stars)?;
        generator = self.jobs.into_iter().try_fold(generator, Generator::jobs)?;
        generator = if self.distinct { generator.distinct()? } else { generator };
        Ok(generator.with_stop(self.timeout, caller.cancel.clone()))
    }

    /// Passes each problem of `generator` to `visit`. If there are fewer than were asked for, it
    /// returns a sentence that says so.
    pub fn run(
        &self,
        mut generator: Generator,
        visit: &mut dyn FnMut(Problem) -> Result<()>,
    ) -> Result<Option<String>> {
        let asked = self.count.saturating_mul(self.difficulty.len().max(1) as u64);
        for found in 0..asked {
            let next = if generator.is_stopped() { None } else { generator.next() };
            let Some(problem) = next.transpose()? else {
                let cause = if generator.is_stopped() {
                    "time ran out"
                } else {
                    "no other turned up in a long search"
                };
                let things = if self.kind.is_puzzle() { "puzzles" } else { "problems" };
                return Ok(Some(format!(
                    "found {found} of the {asked} {things} asked for, as {cause}"
                )));
            };
            visit(problem)?;
        }
        Ok(None)
    }

    /// The boards of the kind `near-miss`, with their verdicts. They end early if the caller
    /// cancels.
    pub fn near_misses(&self, caller: &Caller) -> Result<impl Iterator<Item = Result<Judgement>>> {
        self.check(caller)?;
        let boards =
            NearMisses::new(self.n, self.seed)?.take(self.count.try_into().unwrap_or(usize::MAX));
        Ok(boards.take_while(|_| !caller.is_cancelled()))
    }
}
