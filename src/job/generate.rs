//! The request for random problems, puzzles with one solution, and test cases for checkers.

use std::sync::Arc;
use std::time::Duration;

use clap::ValueEnum;
use itertools::{Itertools, iproduct};

use super::engine::seconds;
use super::production::Production;
use super::range::{self, MAX_LENGTH, Range};
use crate::error::{Error, Result};
use crate::generate::{Generator, Kind, NearMisses};
use crate::result::{Difficulty, Judgement};
use crate::runtime::Stop;
use crate::setting::Setting;
use crate::solver::Caller;

#[derive(Clone, Debug, clap::Args)]
pub struct GenerateRequest {
    /// What to make
    pub kind: KindName,
    /// The side of the board
    #[arg(short, long = "size", value_name = "N", default_value = "8", value_delimiter = ',')]
    pub n: Vec<Range>,
    /// For completion: how many queens to fix [default: half of n]
    #[arg(long, value_name = "K", alias = "fixed", value_delimiter = ',')]
    queens: Vec<Range>,
    /// For blocked: how many squares to block [default: all but 7 in a row on average, or half]
    #[arg(long, value_name = "K", alias = "blocks", value_delimiter = ',')]
    blocked: Vec<Range>,
    /// For diagonals: how many to exclude [default: n]
    #[arg(long, value_name = "K", alias = "excluded", value_delimiter = ',')]
    diagonals: Vec<Range>,
    /// For blocked and diagonals: the fewest free squares in any row or column [default: 4]
    #[arg(long, value_name = "K", value_delimiter = ',')]
    min_free: Vec<Range>,
    /// How many queens each problem asks for [default: fill the board]
    #[arg(long, value_name = "K", value_delimiter = ',')]
    pub add: Vec<Range>,
    /// For completion, blocked and diagonals: solve each problem, and keep those with this verdict
    #[arg(long, value_name = "VERDICT")]
    only: Option<Only>,
    /// For puzzle and regions: the computed grade. Several, as in easy,medium,hard, give --count
    /// puzzles of each in turn, which repeat no solution until all are used [default: any for puzzle; easy or
    /// medium for regions]
    #[arg(long, ignore_case = true, value_delimiter = ',')]
    difficulty: Vec<Difficulty>,
    /// For regions: the fewest squares in a region
    #[arg(long, value_name = "K", value_delimiter = ',')]
    min_region: Vec<Range>,
    /// For regions: make Star Battle puzzles, with K stars in each row, column and region [default:
    /// 1]
    #[arg(long, value_name = "K", value_delimiter = ',')]
    stars: Vec<Range>,
    /// For puzzle: leave out turns and reflections of earlier ones, as regions always does
    #[arg(long)]
    distinct: bool,
    /// For puzzle, regions, --only and --solutions: stop after this long, and write those found
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
    /// For puzzle, regions, --only and --solutions: how many threads to use [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<usize>,
    /// How many problems to write for each combination of the numbers
    #[arg(long, value_name = "K", default_value = "1", value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The same seed gives the same problems
    #[arg(long, value_name = "N", default_value = "0", value_delimiter = ',')]
    seed: Vec<Range>,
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
    fn check(&self, wants_keys: bool, caller: &Caller) -> Result<()> {
        let kind = self.kind;
        let is_puzzle = kind.is_puzzle();
        let is_random = !is_puzzle && kind != KindName::NearMiss;
        let solves = is_puzzle || self.only.is_some() || wants_keys;
        let keeps_squares = matches!(kind, KindName::Blocked | KindName::Diagonals);
        let idle = [
            (Setting::Queens, !self.queens.is_empty() && kind != KindName::Completion),
            (Setting::Blocked, !self.blocked.is_empty() && kind != KindName::Blocked),
            (Setting::Diagonals, !self.diagonals.is_empty() && kind != KindName::Diagonals),
            (Setting::MinFree, !self.min_free.is_empty() && !keeps_squares),
            (Setting::Add, !self.add.is_empty() && !is_random),
            (Setting::Only, self.only.is_some() && !is_random),
            (Setting::Difficulty, !self.difficulty.is_empty() && !is_puzzle),
            (Setting::MinRegion, !self.min_region.is_empty() && kind != KindName::Regions),
            (Setting::Stars, !self.stars.is_empty() && kind != KindName::Regions),
            (Setting::Distinct, self.distinct && !is_puzzle),
            (Setting::Timeout, self.timeout.is_some() && !solves),
            (Setting::Jobs, self.jobs.is_some() && !solves),
        ];
        caller.naming.refuse_any(&idle, "has no effect on this kind of problem")
    }

    /// Each combination of the numbers in the ranges. The side changes most slowly, and the seed
    /// fastest.
    fn combinations(&self) -> Result<Vec<Combination>> {
        let choices = |ranges: &[Range]| -> Vec<Option<usize>> {
            range::counts(ranges).into_iter().map(Some).pad_using(1, |_| None).collect()
        };
        let parameter = [&self.queens[..], &self.blocked, &self.diagonals].concat();
        let all = iproduct!(
            range::counts(&self.n),
            choices(&parameter),
            choices(&self.min_free),
            choices(&self.add),
            choices(&self.min_region),
            choices(&self.stars),
            range::numbers(&self.seed).collect_vec(),
        );
        if all.size_hint().0 as u64 > MAX_LENGTH {
            let message = format!("the ranges may have at most {MAX_LENGTH} combinations");
            return Err(Error::TooLarge(message));
        }
        let combination = |(n, parameter, min_free, add, min_region, stars, seed)| Combination {
            n,
            parameter,
            min_free,
            add,
            min_region,
            stars,
            seed,
        };
        Ok(all.map(combination).collect())
    }

    fn generator(&self, numbers: &Combination) -> Result<Generator> {
        let &Combination { n, parameter, min_free, add, min_region, stars, seed } = numbers;
        let kind = match self.kind {
            KindName::Completion => Kind::completion(n, parameter),
            KindName::Blocked => Kind::blocked(n, parameter, min_free),
            KindName::Diagonals => Kind::diagonals(n, parameter, min_free),
            KindName::Puzzle => Kind::Puzzle,
            KindName::Regions => Kind::Regions,
            KindName::NearMiss => {
                return Err(Error::options("near misses are boards to judge, and not problems"));
            }
        };

        let mut generator = Generator::new(kind, n, seed)?;
        generator = add.into_iter().fold(generator, Generator::to_add);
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
        generator = min_region.into_iter().try_fold(generator, Generator::min_region)?;
        generator = stars.into_iter().try_fold(generator, Generator::stars)?;
        generator = self.jobs.into_iter().try_fold(generator, Generator::with_jobs)?;
        if self.distinct { generator.distinct() } else { Ok(generator) }
    }

    /// Checks the request, and starts its clock. With `wants_keys`, each problem is also solved.
    pub fn start(&self, wants_keys: bool, caller: &Caller) -> Result<Production> {
        self.check(wants_keys, caller)?;
        let stop = Arc::new(Stop::new(self.timeout, caller.cancel.clone()));
        let mut generators = Vec::new();
        let mut refusals = Vec::new();
        for numbers in self.combinations()? {
            match self.generator(&numbers) {
                Ok(generator) => generators.push(generator.with_stop(stop.clone())),
                Err(Error::Options(refusal)) => refusals.push(refusal.to_string()),
                Err(error) => return Err(error),
            }
        }
        if generators.is_empty() {
            return Err(Error::options(refusals.swap_remove(0)));
        }
        Ok(Production {
            generators,
            refusals,
            each: self.count.saturating_mul(self.difficulty.len().max(1) as u64),
            wants_keys,
        })
    }

    /// The boards of the kind `near-miss`, with their verdicts. They end early if the caller
    /// cancels.
    pub fn near_misses(&self, caller: &Caller) -> Result<impl Iterator<Item = Result<Judgement>>> {
        self.check(false, caller)?;
        let each = self.count.try_into().unwrap_or(usize::MAX);
        let start = |numbers: Combination| NearMisses::new(numbers.n, numbers.seed);
        let series: Vec<_> = self.combinations()?.into_iter().map(start).try_collect()?;
        let boards = series.into_iter().flat_map(move |boards| boards.take(each));
        Ok(boards.take_while(|_| !caller.is_cancelled()))
    }
}

/// One number from each range of a request.
struct Combination {
    n: usize,
    /// The number of fixed queens, blocked squares or excluded diagonals, whichever the kind has.
    parameter: Option<usize>,
    min_free: Option<usize>,
    add: Option<usize>,
    min_region: Option<usize>,
    stars: Option<usize>,
    seed: u64,
}
