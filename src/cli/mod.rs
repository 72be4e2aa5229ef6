//! The command line. This is the only part of the crate that prints or exits, and it is no part
//! of the library's interface.

mod answers;
mod compare;
mod completions;
mod count;
mod decode;
mod encode;
mod generate;
mod input;
mod list;
mod memory;
mod merge;
mod output;
mod progress;
mod settings;
mod solve;
mod status;
mod verify;
mod watch;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::Error;
pub use memory::Allocator;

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

Exit codes: 0 solved, valid, listed or counted; 1 impossible or invalid;
2 bad usage, bad input or a failed run; 3 unknown (stopped early)."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Only the chosen command's flags are built, which is a good part of a short run's time.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Add queens so that none attack
    Solve(solve::Args),
    /// Write every solution, as it is found
    List(list::Args),
    /// Count the solutions
    Count(count::Args),
    /// Judge placements, and name the queens that clash
    Verify(verify::Args),
    /// Write a problem as DIMACS CNF, for any SAT solver
    Encode(encode::Args),
    /// Turn an outside solver's output into a checked answer
    Decode(decode::Args),
    /// Race engines, encodings and outside solvers on the same problems
    Compare(compare::Args),
    /// Make random problems and puzzles
    Generate(generate::Args),
    /// Combine the results of runs with --shard I/N
    Merge(merge::Args),
    /// Write a completion script for a shell
    Completions(completions::Args),
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Solve(args) => solve::run(&args),
        Command::List(args) => list::run(&args),
        Command::Count(args) => count::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Encode(args) => encode::run(&args),
        Command::Decode(args) => decode::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Completions(args) => completions::run(&args),
    };
    match result {
        Ok(status) => status.into(),
        // The reader has all that it wants, as with `| head`.
        Err(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => status::report(&error).into(),
    }
}
