//! `queensat generate`

use clap::ValueEnum;

use queensat::Error;
use queensat::format::Format;
use queensat::generate::{Generator, Kind};

use crate::Result;
use crate::output::{OutputArgs, formats};
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queensat generate completion -n 1000 --queens 500
  queensat generate diagonals -n 21 --diagonals 19 --count 200 --seed 7 -o batch.jsonl
  queensat generate puzzle -n 8 --format svg -o puzzle.svg")]
pub struct Args {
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
    /// How many problems to write
    #[arg(long, value_name = "K", default_value = "1", value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The same seed gives the same problems
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// How to write the problems
    #[arg(long, default_value = "json", value_parser = formats(&[Format::Json, Format::Text, Format::Grid, Format::Fen, Format::Svg]))]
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
}

impl Args {
    fn kind(&self) -> Result<Kind> {
        let (n, kind, min_free) = (self.n, self.kind, self.min_free.unwrap_or(4));
        let uses = [
            ("--queens", self.queens, kind == KindName::Completion),
            ("--blocked", self.blocked, kind == KindName::Blocked),
            ("--diagonals", self.diagonals, kind == KindName::Diagonals),
            ("--min-free", self.min_free, matches!(kind, KindName::Blocked | KindName::Diagonals)),
        ];
        if let Some((flag, ..)) = uses.iter().find(|(_, value, used)| value.is_some() && !used) {
            return Err(Error::Options(format!("{flag} has no effect on this kind of problem")));
        }
        Ok(match kind {
            KindName::Completion => Kind::Completion { queens: self.queens.unwrap_or(n / 2) },
            KindName::Blocked => {
                let free = (n / 2).clamp(5, 7).max(min_free.saturating_add(1));
                Kind::Blocked {
                    squares: self.blocked.unwrap_or(n.saturating_mul(n.saturating_sub(free))),
                    min_free,
                }
            }
            KindName::Diagonals => {
                Kind::Diagonals { diagonals: self.diagonals.unwrap_or(n), min_free }
            }
            KindName::Puzzle => Kind::Puzzle,
        })
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let generator = Generator::new(args.kind()?, args.n, args.seed)?;
    args.output.results(args.format, true, |writer| {
        writer.admit(args.n)?;
        for (_, problem) in (0..args.count).zip(generator) {
            writer.problem(&problem?)?;
        }
        Ok(Status::Yes)
    })
}
