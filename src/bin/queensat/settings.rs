//! The flags that several commands share, and how they become the library's [`Options`].

use std::time::Duration;

use queensat::sat::External;
use queensat::{AtMostOne, Cardinality, Engine, Naming, Options};

/// Makes the library's messages name each option by its flag: `ReadOptions::queen_char` becomes
/// `--queen-char`.
pub const FLAGS: Naming =
    Naming::new(|option| match option.split_once("::").unwrap_or_default().1 {
        "size" => "-n".to_owned(),
        "maximize" => "--max".to_owned(),
        name => format!("--{}", name.replace('_', "-")),
    });

pub trait With: Sized {
    /// Applies the builder method `set` to the flag's value if the flag was given, and otherwise changes
    /// nothing.
    fn with<T>(self, flag: Option<T>, set: impl Fn(Self, T) -> Self) -> Self {
        flag.into_iter().fold(self, set)
    }
}

impl<T> With for T {}

#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
pub struct EngineArgs {
    /// What does the work
    #[arg(long, default_value = "auto")]
    engine: Engine,
    #[command(flatten)]
    encoding: EncodingArgs,
    /// Run this SAT solver instead of varisat: cadical, kissat, minisat, picosat, cryptominisat5,
    /// clasp, or a command with {cnf} for the formula and {out} for a result file
    #[arg(long, value_name = "CMD")]
    solver: Option<External>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Say on standard error which engines ran, and for how long
    #[arg(long)]
    pub stats: bool,
}

impl EngineArgs {
    pub fn options(&self) -> Options {
        let options = self.encoding.apply(self.limits.options());
        options.engine(self.engine).with(self.solver.clone(), Options::solver)
    }
}

#[derive(clap::Args)]
pub struct EncodingArgs {
    /// The encoding of "at most one queen on a line"; implies --engine sat
    #[arg(long, value_name = "ENCODING")]
    amo: Option<AtMostOne>,
    /// The encoding of the number of queens; implies --engine sat
    #[arg(long, value_name = "ENCODING")]
    cardinality: Option<Cardinality>,
}

impl EncodingArgs {
    pub fn apply(&self, options: Options) -> Options {
        options.with(self.amo, Options::amo).with(self.cardinality, Options::cardinality)
    }
}

#[derive(clap::Args)]
pub struct LimitArgs {
    /// Give up on a problem after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
    /// How many threads to use [default: one for each core]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<usize>,
    /// Vary the engines' choices
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl LimitArgs {
    pub fn options(&self) -> Options {
        Options::default()
            .naming(FLAGS)
            .with(self.timeout, Options::timeout)
            .with(self.jobs, Options::jobs)
            .with(self.seed, Options::seed)
    }
}

// The flags that choose which solutions are listed or counted. This is not a doc comment, as clap would show
// one in place of each command's own description.
#[derive(clap::Args)]
pub struct SelectionArgs {
    /// Stop after this many solutions
    #[arg(long, value_name = "K")]
    limit: Option<u128>,
    /// Take one solution of each class, under the symmetries that the problem has
    #[arg(long)]
    unique: bool,
}

impl SelectionArgs {
    pub fn apply(&self, options: Options) -> Options {
        options.unique(self.unique).with(self.limit, Options::limit)
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds >= 0.0);
    let seconds = seconds.ok_or("expected a number of seconds, such as 2 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
