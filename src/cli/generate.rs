//! `queensat generate`

use clap::ValueEnum;

use super::answers::{Format, Writer};
use super::output::OutputArgs;
use super::status::Status;
use crate::error::{Error, Result};
use crate::generate::{Generator, Model};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queensat generate completion -n 1000 --queens 500
  queensat generate diagonals -n 21 --diagonals 19 --count 200 --seed 7 -o batch.jsonl
  queensat generate puzzle -n 8 --format svg -o puzzle.svg")]
pub struct Args {
    kind: Kind,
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
    #[arg(long, default_value = "json")]
    format: ProblemFormat,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Kind {
    /// Random fixed queens
    Completion,
    /// Random blocked squares
    Blocked,
    /// Random excluded diagonals
    Diagonals,
    /// Fixed queens with exactly one completion, none of them redundant
    Puzzle,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum ProblemFormat {
    Json,
    Text,
    Grid,
    Fen,
    Svg,
}

impl Args {
    fn model(&self) -> Result<Model> {
        let (n, kind, min_free) = (self.n, self.kind, self.min_free.unwrap_or(4));
        let uses = [
            ("--queens", self.queens, kind == Kind::Completion),
            ("--blocked", self.blocked, kind == Kind::Blocked),
            ("--diagonals", self.diagonals, kind == Kind::Diagonals),
            ("--min-free", self.min_free, matches!(kind, Kind::Blocked | Kind::Diagonals)),
        ];
        if let Some((flag, ..)) = uses.iter().find(|(_, value, used)| value.is_some() && !used) {
            return Err(Error::Options(format!("{flag} has no effect on this kind of problem")));
        }
        Ok(match kind {
            Kind::Completion => Model::Completion { queens: self.queens.unwrap_or(n / 2) },
            Kind::Blocked => {
                let free = (n / 2).clamp(5, 7).max(min_free.saturating_add(1));
                Model::Blocked {
                    squares: self.blocked.unwrap_or(n.saturating_mul(n.saturating_sub(free))),
                    min_free,
                }
            }
            Kind::Diagonals => {
                Model::Diagonals { diagonals: self.diagonals.unwrap_or(n), min_free }
            }
            Kind::Puzzle => Model::Puzzle,
        })
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let mut generator = Generator::new(args.model()?, args.n, args.seed)?;
    let format = match args.format {
        ProblemFormat::Json => Format::Json,
        ProblemFormat::Text => Format::Text,
        ProblemFormat::Grid => Format::Grid,
        ProblemFormat::Fen => Format::Fen,
        ProblemFormat::Svg => Format::Svg,
    };
    let kind = format!("{:?}", args.kind).to_lowercase();
    args.output.write(|out| {
        let mut writer = Writer::new(out, format, args.output.screen());
        for index in 1..=args.count {
            writer.admit(args.n)?;
            writer.problem(
                &generator.next(format!("{kind}-n{}-seed{}-{index}", args.n, args.seed))?,
            )?;
        }
        writer.finish()?;

        Ok(Status::Yes)
    })
}
