//! Places queens on a board so that none attack, lists and counts the ways, and judges placements.
//!
//! A [`Problem`] is a board with fixed queens, blocked squares and excluded diagonals, and a
//! number of queens to add. Every placement that this crate returns has passed a check that shares
//! no code with the engines, and [`Outcome::Impossible`] comes only from a complete method.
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

mod board;
#[doc(hidden)]
pub mod cli;
mod cnf;
mod compare;
mod decoder;
mod encoder;
mod engine;
mod error;
mod format;
mod generate;
mod outcome;
mod sat;
mod shard;
mod staged;
mod stop;
mod text;

use std::io::{BufWriter, Write};
use std::ops::ControlFlow;

pub use board::{Fault, Line, Placement, Problem, ProblemBuilder, Square};
pub use cnf::AtMostOne;
pub use encoder::Cardinality;
pub use engine::{Engine, Options};
use engine::{Job, Run};
pub use error::Error;
pub use outcome::{Count, Maximum, Outcome};
use text::Source;

/// Adds the queens that `problem` asks for.
///
/// # Errors
///
/// Options that do not go together, or a problem past the chosen engine's size limit.
pub fn solve(problem: &Problem, options: &Options) -> Result<Outcome, Error> {
    Ok(engine::solve(&Run::start(options, Job::Solve)?, problem)?.outcome)
}

/// Adds as many queens as fit, whatever number `problem` asks for.
///
/// # Errors
///
/// As for [`solve`].
pub fn maximize(problem: &Problem, options: &Options) -> Result<Maximum, Error> {
    Ok(engine::maximize(&Run::start(options, Job::Max)?, problem)?.0)
}

/// Passes each solution to `visit` as it is found, until `visit` breaks.
///
/// # Errors
///
/// As for [`solve`].
pub fn list(
    problem: &Problem,
    options: &Options,
    mut visit: impl FnMut(Placement) -> ControlFlow<()>,
) -> Result<Count, Error> {
    engine::list(&Run::start(options, Job::List)?, problem, &mut visit)
}

/// Counts the solutions. A solution is a set of added queens, so their order never makes two.
///
/// # Errors
///
/// As for [`solve`].
pub fn count(problem: &Problem, options: &Options) -> Result<Count, Error> {
    engine::count(&Run::start(options, Job::Count)?, problem)
}

/// Writes the exact formula of `problem` as DIMACS, with comments that [`decode`] reads.
///
/// # Errors
///
/// As for [`solve`]; and [`Error::Io`] if writing fails or is not done in time.
pub fn encode(problem: &Problem, options: &Options, out: impl Write) -> Result<(), Error> {
    let run = Run::start(options, Job::Encode)?;
    let encoding = encoder::Encoding::exact(problem, options.style(), &run.stop)?;
    let mut out = BufWriter::new(out);
    format::dump::write(&mut out, problem, &encoding, &run.stop)?;
    Ok(out.flush()?)
}

/// Reads an outside solver's `output` for the `dimacs` that [`encode`] wrote. A model is checked;
/// "unsatisfiable" is taken on that solver's word.
///
/// # Errors
///
/// A malformed text, or a model that is no solution.
pub fn decode(dimacs: &str, output: &str) -> Result<Outcome, Error> {
    let dump = Source::new("the formula", dimacs).parse(format::dump::read)?;
    dump.decode(&Source::new("the solver's output", output))
}

/// TopCoder's "SixteenQueens" in one call: on a 50x50 board with a queen on each
/// `(row[i], col[i])`, adds `add` more. Returns `r0, c0, r1, c1, ...`, or `None` if they cannot fit.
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
    let queens = format::topcoder::queens(row, col)?;
    let problem = Problem::builder(format::topcoder::SIDE).queens(queens).to_add(add).build()?;
    let outcome = solve(&problem, &Options::default())?;
    Ok(outcome.placement().map(|added| format::topcoder::coordinates(added.squares()).collect()))
}

// Runs the example in the README.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
