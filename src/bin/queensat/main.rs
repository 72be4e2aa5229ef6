//! The `queensat` command: a client of the library, and the only part that prints or exits.
//!
//! The Python package includes these files as a module, so they name each other by `super` and not by `crate`.

mod audit;
mod batch;
mod compare;
mod completions;
mod count;
mod decode;
mod encode;
pub(crate) mod generate;
mod hint;
mod input;
mod list;
mod merge;
mod output;
mod paced;
mod paths;
mod progress;
mod range;
pub(crate) mod settings;
mod signals;
mod solve;
pub(crate) mod sources;
mod status;
mod verdicts;
mod verify;

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use queensat::Error;
use status::Status;

type Result<T, E = Error> = std::result::Result<T, E>;

/// Place queens so that none attack, list and count the ways, and judge placements
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Squares are ROW,COL, counted from 0, with row 0 at the top.

Examples:
  queensat solve -n 8 --queen 4,1 --queen 3,3
  queensat count -n 12
  queensat help solve

Exit codes: 0 solved, valid, exact, listed or counted; 1 impossible, invalid or not exact;
2 bad usage, bad input or a failed run; 3 unknown (stopped early)."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// `defer` has clap build the flags of the chosen subcommand only. Building them all would be a good part of a
// short run's time.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Add queens so that none attack
    Solve(solve::Args),
    /// Write every solution, as it is found
    List(list::Args),
    /// Count the solutions
    Count(count::Args),
    /// Judge placements, answers and SAT models, and name the queens that clash
    Verify(verify::Args),
    /// Write problems as DIMACS CNF for any SAT solver, as OPB, or as clauses to read
    Encode(encode::Args),
    /// Turn an external solver's output into a checked answer
    Decode(decode::Args),
    /// Say whether a CNF formula is exactly the problem, or show a board that it gets wrong
    Audit(audit::Args),
    /// Race engines, encodings and external solvers on the same problems
    Compare(compare::Args),
    /// Make random problems and puzzles
    Generate(generate::Args),
    /// Say which squares are forced or dead, and how to solve a puzzle step by step
    Hint(hint::Args),
    /// Combine the results of runs with --shard I/N
    Merge(merge::Args),
    /// Write a completion script for a shell
    Completions(completions::Args),
}

fn run(mut words: Vec<OsString>) -> Result<Status> {
    let mut arguments = Cli::command().get_matches_from(&words);
    if let Some(format) = arguments.subcommand().and_then(|(_, own)| output::implied_format(own)) {
        words.insert(2, format!("--format={format}").into());
        // The format that the output file's name implies is tried as a `--format` flag. If that does not
        // parse, because the command lacks the format or one was given already, the first parse stands.
        arguments = Cli::command().try_get_matches_from(words).unwrap_or(arguments);
    }
    arguments.subcommand().map_or(Ok(()), |(_, arguments)| paths::check(arguments))?;
    arguments.subcommand().and_then(|(_, arguments)| output::check_name(arguments));
    match Cli::from_arg_matches(&arguments).unwrap_or_else(|error| error.exit()).command {
        Command::Solve(args) => solve::run(&args),
        Command::List(args) => list::run(&args),
        Command::Count(args) => count::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Encode(args) => encode::run(&args),
        Command::Decode(args) => decode::run(&args),
        Command::Audit(args) => audit::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Hint(args) => hint::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Completions(args) => completions::run(&args),
    }
}

/// Runs the command line `words`, of which the first is the program's name.
pub(crate) fn run_with(words: Vec<OsString>) -> Status {
    match run(words) {
        Ok(status) => status,
        // A closed pipe is no failure: the reader has all that it wants, as with `| head`.
        Err(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => Status::Yes,
        Err(error) if error.is_stop() => {
            status::note(format_args!("unknown: {error}"));
            Status::Unknown
        }
        Err(error) => status::report(&error),
    }
}

#[allow(dead_code, reason = "the Python package calls `run_with` instead")]
fn main() -> ExitCode {
    run_with(std::env::args_os().collect()).code().into()
}
