//! Places queens on a board so that none attack, lists and counts the ways, and judges placements.
//!
//! A [`Problem`] is a board with fixed queens, blocked squares, excluded diagonals and side
//! constraints, and a number of queens to add. Every placement that this crate returns has passed a
//! check that shares no code with the engines, and [`Outcome::Impossible`] comes only from a
//! complete method.
//!
//! ```
//! use queensat::{Count, Engine, Options, Problem};
//!
//! // Nauck's puzzle of 1850: complete the chessboard, given queens on b4 and d5.
//! let problem = Problem::builder(8).queens([(4, 1), (3, 3)]).build()?;
//!
//! let outcome = queensat::solve(&problem, &Options::default().engine(Engine::Sat))?;
//! assert_eq!(outcome.placement().map(|added| added.squares().len()), Some(6));
//! assert_eq!(queensat::count(&problem, &Options::default())?, Count::Complete(2));
//! # Ok::<(), queensat::Error>(())
//! ```
//!
//! These functions give just the answer. A [`Run`] does the same jobs and gives a [`Report`], with
//! what produced the answer, its evidence and statistics. [`sat`] has the SAT pipeline in pieces,
//! [`mod@format`] reads and writes files, [`generate`] makes random problems, and [`compare`] races
//! the engines.

// Without the command, the parts that only it and Python use are left idle.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod board;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod command;
mod context;
mod engine;
mod error;
pub mod generate;
mod job;
mod mark;
mod model;
mod naming;
mod plan;
mod proof;
mod puzzle;
#[cfg(feature = "python")]
mod python;
mod read;
mod result;
mod runtime;
pub mod sat;
mod setting;
mod share;
mod solver;
mod text;
#[cfg(feature = "web")]
#[doc(hidden)]
pub mod web;
mod write;

/// Reads and writes files. An [`Input`](format::Input) is read as problems or answers, and a
/// [`Writer`](format::Writer) writes problems and results.
pub mod format {
    pub use crate::mark::VariableMap;
    pub use crate::read::{Draft, InputFormat, Layout, ReadOptions};
    pub use crate::text::Input;
    pub use crate::write::{Format, Writer};
}

use std::io::{Cursor, Write};
use std::ops::ControlFlow;

pub use board::{
    Certificate, Fault, Line, Placement, Problem, ProblemBuilder, Rule, Shape, SideConstraint,
    Square,
};
pub use error::{BadInput, Error, Refusal};
pub use job::{Job, Options, Run, compare};
pub use mark::{Marker, Roll};
pub use naming::Naming;
pub use result::{
    Audit, Claim, Count, Difficulty, Explanation, Finding, Hint, Judgement, Maximum, Mending,
    Method, Minimum, Move, Outcome, Progress, Report, Stage, Step,
};
pub use sat::{AtMostOne, Cardinality, Counter};
pub use setting::Setting;
pub use share::{Merged, Shard, ShardResult, merge};
pub use solver::{Engine, Extreme};

/// Adds the queens that `problem` asks for.
///
/// # Errors
///
/// Options that do not go together, or a problem past the chosen engine's size limit.
pub fn solve(problem: &Problem, options: &Options) -> Result<Outcome, Error> {
    Ok(Run::new(problem, options).solve()?.answer)
}

/// Adds as many queens as fit, whatever number `problem` asks for.
///
/// # Errors
///
/// As for [`solve`]; and side constraints that no placement is found to meet, which
/// [`Run::maximize`] gives as an answer instead.
pub fn maximize(problem: &Problem, options: &Options) -> Result<Maximum, Error> {
    match Run::new(problem, options).maximize()?.answer {
        sat::Verdict::Solved(maximum) => Ok(maximum),
        sat::Verdict::Impossible => Err(Fault::Unmeetable.into()),
        sat::Verdict::Unknown => Err(Error::Io(runtime::Stopped.into())),
    }
}

/// Passes each solution to `visit` as it is found, until `visit` breaks.
///
/// # Errors
///
/// As for [`solve`].
pub fn list(
    problem: &Problem,
    options: &Options,
    visit: impl FnMut(Placement) -> ControlFlow<()>,
) -> Result<Count, Error> {
    Ok(Run::new(problem, options).list(visit)?.answer)
}

/// Counts the solutions. A solution is a set of added queens, so their order never makes two.
///
/// # Errors
///
/// As for [`solve`].
pub fn count(problem: &Problem, options: &Options) -> Result<Count, Error> {
    Ok(Run::new(problem, options).count()?.answer)
}

/// Writes the exact formula of `problem` as DIMACS, with comments that [`decode`] reads.
///
/// # Errors
///
/// As for [`solve`]; and [`Error::Io`] if writing fails or is not done in time.
pub fn encode(problem: &Problem, options: &Options, out: impl Write) -> Result<(), Error> {
    Run::new(problem, options).encode(out).map(drop)
}

/// Reads an external solver's `output` for the `dimacs` that [`encode`] wrote. A model is checked;
/// "unsatisfiable" is taken on that solver's word, if the clauses are still as they were written.
///
/// # Errors
///
/// A malformed text, or a model that is no solution.
pub fn decode(dimacs: &str, output: &str) -> Result<Outcome, Error> {
    let dump = sat::Dump::read("the formula", Cursor::new(dimacs.to_owned()))?;
    Ok(dump.decode(&format::Input::new("the solver's output", output))?.answer)
}

/// TopCoder's "SixteenQueens" in one call: on a 50x50 board with a queen on each
/// `(row[i], col[i])`, adds `add` more. Returns `r0, c0, r1, c1, ...`, or `None` if they cannot
/// fit.
///
/// ```
/// let added = queensat::add_queens(&[3, 20], &[5, 41], 2)?;
/// assert_eq!(added.map(|coordinates| coordinates.len()), Some(4));
/// # Ok::<(), queensat::Error>(())
/// ```
///
/// # Errors
///
/// Lists of unequal length, or fixed queens that are off the board or attack each other.
pub fn add_queens(row: &[usize], col: &[usize], add: usize) -> Result<Option<Vec<usize>>, Error> {
    let queens = read::grammar::topcoder::queens(row, col)?;
    let problem =
        Problem::builder(read::grammar::topcoder::SIDE).queens(queens).to_add(add).build()?;
    let outcome = solve(&problem, &Options::default())?;
    Ok(outcome
        .placement()
        .map(|added| write::formats::topcoder::coordinates(added.squares()).collect()))
}

// Runs the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
struct Manual;
