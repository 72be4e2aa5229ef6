//! The flags that several commands share, and how they become the library's [`Options`].

use std::time::Duration;

use queensat::sat::External;
use queensat::{AtMostOne, Cardinality, Counter, Engine, Extreme, Naming, Options};

/// Makes the library's messages name each option by its flag: `ReadOptions::queen_char` becomes
/// `--queen-char`.
pub const FLAGS: Naming =
    Naming::new(|option| match option.split_once("::").unwrap_or_default().1 {
        "size" => "-n".to_owned(),
        "maximize" => "--max".to_owned(),
        "block_chars" => "--block-char".to_owned(),
        "minimize" => "--min".to_owned(),
        "extreme" => "--min or --max".to_owned(),
        "to_add" => "--add".to_owned(),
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
    /// The method that does the work. Any flag for an encoding implies sat
    #[arg(long, default_value = "auto")]
    engine: Engine,
    #[command(flatten)]
    encoding: EncodingArgs,
    /// Give varisat the formula that `encode` writes, and never a narrowed one; implies --engine sat
    #[arg(long)]
    exact: bool,
    /// Run this SAT solver instead of varisat: cadical, kissat, minisat, picosat, cryptominisat5,
    /// clasp, or a command with {cnf} for the formula and {out} for a result file
    #[arg(long, value_name = "CMD")]
    solver: Option<External>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Vary the engines' choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Say on standard error which engines ran, for how long, and with what effort
    #[arg(long)]
    pub stats: bool,
}

impl EngineArgs {
    pub fn options(&self) -> Options {
        let options = self.limits.options().with(self.limits.jobs, Options::jobs);
        let options = self.encoding.apply(options).with(self.seed, Options::seed);
        options.engine(self.engine).exact(self.exact).with(self.solver.clone(), Options::solver)
    }
}

#[derive(clap::Args)]
pub struct EncodingArgs {
    /// The encoding of "at most one queen on a line"
    #[arg(long, value_name = "ENCODING")]
    amo: Option<AtMostOne>,
    /// What is counted to get the number of queens
    #[arg(long, value_name = "ENCODING")]
    cardinality: Option<Cardinality>,
    /// The encoding of a bound above one, where the formula has any
    #[arg(long, value_name = "ENCODING")]
    counter: Option<Counter>,
    /// Add clauses that keep one solution of each symmetry class; not for list or count
    #[arg(long)]
    break_symmetry: bool,
}

impl EncodingArgs {
    pub fn apply(&self, options: Options) -> Options {
        let options = options.with(self.amo, Options::amo).with(self.counter, Options::counter);
        options.with(self.cardinality, Options::cardinality).break_symmetry(self.break_symmetry)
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
}

impl LimitArgs {
    /// The options with the time limit. `jobs` is left to the caller, as not every engine takes it.
    pub fn options(&self) -> Options {
        Options::default().naming(FLAGS).with(self.timeout, Options::timeout)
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
    /// Take the placements with as few queens as will do
    #[arg(long, conflicts_with_all = ["add", "max"])]
    min: bool,
    /// Take the placements with as many queens as fit
    #[arg(long, conflicts_with = "add")]
    max: bool,
}

impl SelectionArgs {
    pub fn is_extreme(&self) -> bool {
        self.min || self.max
    }

    pub fn apply(&self, options: Options) -> Options {
        let extreme = self.min.then_some(Extreme::Fewest).or(self.max.then_some(Extreme::Most));
        options.unique(self.unique).with(extreme, Options::extreme).with(self.limit, Options::limit)
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds >= 0.0);
    let seconds = seconds.ok_or("expected a number of seconds, such as 2 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
