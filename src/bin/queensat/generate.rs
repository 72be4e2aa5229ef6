//! `queensat generate` makes random problems, puzzles with one solution, and test cases for checkers.

use std::path::PathBuf;
use std::time::Duration;

use clap::ValueEnum;

use queensat::format::Format;
use queensat::generate::{Generator, Kind, NearMisses};
use queensat::{Difficulty, Error, Options, Run};

use super::output::{OutputArgs, formats};
use super::settings::{With, seconds};
use super::status::{Status, note};
use super::{Result, signals};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queensat generate completion -n 1000 --queens 500
  queensat generate completion -n 12 --queens 4 --only impossible --count 30
  queensat generate diagonals -n 21 --diagonals 19 --count 200 --seed 7 -o batch.jsonl
  queensat generate puzzle -n 8 --difficulty hard -o puzzle.svg
  queensat generate regions -n 9 --count 10 --difficulty easy,medium,hard --min-region 3 --title Queens -o book.html
  queensat generate regions -n 10 --stars 2 --format url
  queensat generate near-miss -n 8 --count 20 --format pat -o cases.txt --verdicts expected.txt")]
pub struct Args {
    /// What to make
    kind: KindName,
    /// The side of the board
    #[arg(short, long = "size", value_name = "N", default_value = "8")]
    n: usize,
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
    add: Option<usize>,
    /// For completion, blocked and diagonals: solve each problem, and keep those with this verdict
    #[arg(long, value_name = "VERDICT")]
    only: Option<Only>,
    /// For puzzle and regions: the computed grade. Several, as in easy,medium,hard, give --count puzzles of each in
    /// turn, no two with the same solution [default: any for puzzle; easy or medium for regions]
    #[arg(long, ignore_case = true, value_delimiter = ',')]
    difficulty: Vec<Difficulty>,
    /// For regions: the fewest squares in a region
    #[arg(long, value_name = "K")]
    min_region: Option<usize>,
    /// For html: the title of the page, and of the book that it prints
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// For regions: make Star Battle puzzles, with K stars in each row, column and region [default: 1]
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
    /// For near-miss: write YES or NO for each board to this file
    #[arg(long, value_name = "FILE")]
    verdicts: Option<PathBuf>,
    /// How many problems to write
    #[arg(long, value_name = "K", default_value = "1", value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The same seed gives the same problems
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// How to write the problems
    #[arg(long, default_value = "json", value_parser = formats(&[Format::Json, Format::Text, Format::Grid, Format::Fen, Format::Topcoder, Format::Pat, Format::Essence, Format::Asp, Format::Svg, Format::Html, Format::Url]))]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum KindName {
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
pub enum Only {
    /// Problems that have a solution
    Solvable,
    /// Problems that have none
    Impossible,
}

impl Only {
    pub fn is_solvable(self) -> bool {
        self == Self::Solvable
    }
}

impl Args {
    fn is_puzzle(&self) -> bool {
        matches!(self.kind, KindName::Puzzle | KindName::Regions)
    }

    /// The kind of problem to generate, or `None` for near misses, which are boards to judge and not
    /// problems. A flag that has no effect on the chosen kind is an error.
    fn kind(&self) -> Result<Option<Kind>> {
        let (n, kind) = (self.n, self.kind);
        let is_puzzle = self.is_puzzle();
        let uses = [
            ("--difficulty", self.difficulty.first().map(|_| 0), is_puzzle),
            ("--min-region", self.min_region, kind == KindName::Regions),
            ("--distinct", self.distinct.then_some(0), is_puzzle),
            ("--timeout", self.timeout.map(|_| 0), is_puzzle || self.only.is_some()),
            ("--jobs", self.jobs, is_puzzle || self.only.is_some()),
            ("--format html", (self.format == Format::Html).then_some(0), is_puzzle),
            ("--stars", self.stars, kind == KindName::Regions),
            ("--format url", (self.format == Format::Url).then_some(0), kind == KindName::Regions),
            ("--queens", self.queens, kind == KindName::Completion),
            ("--blocked", self.blocked, kind == KindName::Blocked),
            ("--diagonals", self.diagonals, kind == KindName::Diagonals),
            ("--min-free", self.min_free, matches!(kind, KindName::Blocked | KindName::Diagonals)),
            ("--add", self.add, !is_puzzle && kind != KindName::NearMiss),
            ("--only", self.only.map(|_| 0), !is_puzzle && kind != KindName::NearMiss),
            ("--verdicts", self.verdicts.as_ref().map(|_| 0), kind == KindName::NearMiss),
        ];
        if let Some((flag, ..)) = uses.iter().find(|(_, value, used)| value.is_some() && !used) {
            return Err(Error::Options(format!("{flag} has no effect on this kind of problem")));
        }
        Ok(Some(match kind {
            KindName::NearMiss => return Ok(None),
            KindName::Completion => Kind::completion(n, self.queens),
            KindName::Blocked => Kind::blocked(n, self.blocked, self.min_free),
            KindName::Diagonals => Kind::diagonals(n, self.diagonals, self.min_free),
            KindName::Puzzle => Kind::Puzzle,
            KindName::Regions => Kind::Regions,
        }))
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let Some(kind) = args.kind()? else { return near_misses(args) };
    let mut generator = Generator::new(kind, args.n, args.seed)?.with(args.add, Generator::to_add);
    generator =
        args.only.map(Only::is_solvable).into_iter().try_fold(generator, Generator::solvable)?;
    if args.is_puzzle() || args.only.is_some() {
        generator = generator.until(args.timeout, Some(signals::interruption()?))?;
        generator = match args.difficulty[..] {
            [] => generator,
            [grade] => generator.difficulty(grade)?,
            _ => generator.book(&args.difficulty, args.count)?,
        };
        generator = args.min_region.into_iter().try_fold(generator, Generator::min_region)?;
        generator = args.stars.into_iter().try_fold(generator, Generator::stars)?;
        generator = args.jobs.into_iter().try_fold(generator, Generator::jobs)?;
        generator = if args.distinct { generator.distinct()? } else { generator };
    }
    let lack_add = [Format::Text, Format::Grid, Format::Fen, Format::Svg, Format::Pat];
    let is_lost = args.add.is_some() && lack_add.contains(&args.format);
    if is_lost {
        return Err(Error::Options(
            "--add needs --format json, topcoder, essence or asp".to_owned(),
        ));
    } else if args.title.is_some() && args.format != Format::Html {
        return Err(Error::Options("--title needs --format html".to_owned()));
    } else if args.format == Format::Topcoder && args.n != 50 {
        note(format_args!("note: this format has no size, so read it with -n {}", args.n));
    }
    args.output.results(args.format, true, |writer| {
        writer.admit(args.n)?;
        args.title.iter().for_each(|title| writer.title(title));
        let asked = args.count.saturating_mul(args.difficulty.len().max(1) as u64);
        for found in 0..asked {
            let Some(problem) = generator.next().transpose()? else {
                let exhausted = "no other turned up in a long search";
                let cause = if generator.is_stopped() { "time ran out" } else { exhausted };
                let things = if args.is_puzzle() { "puzzles" } else { "problems" };
                note(format!("note: found {found} of the {asked} {things} asked for, as {cause}"));
                return Ok(Status::Unknown);
            };
            match args.format {
                Format::Html => {
                    writer.hint(&Run::new(&problem, &Options::default()).hint(&[])?.answer)?
                }
                _ => writer.problem(&problem)?,
            }
        }
        Ok(Status::Yes)
    })
}

fn near_misses(args: &Args) -> Result<Status> {
    let boards = || NearMisses::new(args.n, args.seed).map(|boards| (0..args.count).zip(boards));
    let status = args.output.results(args.format, true, |writer| {
        boards()?.try_for_each(|(_, board)| writer.judged_board(&board?)).map(|()| Status::Yes)
    })?;
    let verdicts = OutputArgs { output: args.verdicts.clone() };
    verdicts.output.as_ref().map_or(Ok(status), |_| {
        verdicts.results(Format::Pat, true, |writer| {
            boards()?.try_for_each(|(_, board)| writer.judgement(&board?)).map(|()| status)
        })
    })
}
