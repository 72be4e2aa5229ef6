//! The `queensat` command: a client of `job`, and the only part that prints or exits.

mod batch;
mod filing;
mod input;
mod jobs;
mod output;
mod paced;
mod paths;
mod progress;
mod signals;
mod sources;
mod status;
mod verdicts;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;
use jobs::{
    audit, compare, count, decode, encode, generate, hint, list, mend, merge, solve, verify,
};
use status::Status;

use crate::error::{Error, Result};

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

// `defer` has clap build the flags of the chosen subcommand only. Building them all would be a good
// part of a short run's time.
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
    /// Move few squares of a region puzzle, until it has exactly one solution
    Mend(mend::Args),
    /// Combine the results of runs with --shard I/N
    Merge(merge::Args),
    /// Write a completion script for a shell
    #[command(after_help = "\
Examples:
  source <(queensat completions bash)
  queensat completions fish > ~/.config/fish/completions/queensat.fish")]
    Completions { shell: Shell },
}

fn dispatch(mut words: Vec<OsString>) -> Result<Status> {
    let mut arguments = Cli::command().get_matches_from(&words);
    if let Some(format) = arguments.subcommand().and_then(|(_, own)| output::implied_format(own)) {
        words.insert(2, format!("--format={format}").into());
        // The format that the output file's name implies is tried as a `--format` flag. If that
        // does not parse, because the command lacks the format or one was given already, the first
        // parse stands.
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
        Command::Mend(args) => mend::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Completions { shell } => completions(shell),
    }
}

fn completions(shell: Shell) -> Result<Status> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "queensat", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Yes)
}

/// Runs the command line `words`, of which the first is the program's name, and gives its exit
/// code.
pub fn run(words: Vec<OsString>) -> u8 {
    let status = match dispatch(words) {
        Ok(status) => status,
        // A closed pipe is no failure: the reader has all that it wants, as with `| head`.
        Err(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => Status::Yes,
        Err(error) if error.is_stop() => {
            status::note(format_args!("unknown: {error}"));
            Status::Unknown
        }
        Err(error) => status::report(&error),
    };
    status.code()
}
