//! The SAT path, which takes every problem that queensat can state.
//!
//! ```text
//! problem -> constraints -> encoder -> CNF -> back end -> assignment -> decoder -> check
//! ```
//!
//! 1. The problem becomes a list of free squares and of constraints, each "between `min` and `max`
//!    of these squares hold a queen".
//! 2. An [`Encoding`] gives each free square a variable. It turns each row, column and diagonal
//!    into "at most one" clauses. The number of queens to add becomes a sequential counter, or on a
//!    full board an "at least one" clause for each row. Side constraints are made of the same three
//!    pieces.
//! 3. A [`Backend`] decides the formula: [`Varisat`] in this process, an [`External`] program, or
//!    your own.
//! 4. [`Encoding::decode`] reads the queens off the assignment, and
//!    [`Problem::check`](crate::Problem::check) judges them.
//!
//! [`solve`](crate::solve) takes all four steps. On a roomy board it first tries *narrowed*
//! formulas, over a few of the squares. Take the steps yourself to add clauses of your own:
//!
//! ```
//! use queensat::sat::{Backend, Encoding, Stop, Varisat, Verdict};
//! use queensat::{AtMostOne, Cardinality, Problem, Square};
//!
//! let problem = Problem::builder(8).build()?;
//! let mut encoding = Encoding::new(&problem, AtMostOne::Auto, Cardinality::Auto)?;
//! let corners = [Square::new(0, 0), Square::new(0, 7)].map(|corner| encoding.literal(corner));
//! encoding.add_clause(corners.into_iter().flatten());
//!
//! let Verdict::Solved(assignment) = Varisat::default().solve(&encoding, &Stop::default())? else { panic!() };
//! let placement = problem.check(&encoding.decode(&assignment))?;
//! assert!([0, 7].contains(&placement.squares()[0].col));
//! # Ok::<(), queensat::Error>(())
//! ```
//!
//! [`Backend::list`] lists and counts, and [`Varisat::with_proof`] proves that there is no
//! solution.

mod annotation; // Step 2 in words, for people.
mod backend; // Step 3.
mod chain; // Step 2 for the stars of Star Battle.
pub(crate) mod cnf; // The clauses for step 2: "at most one", the counters, and DIMACS.
mod cubes; // Step 3 on many threads and machines.
pub(crate) mod decoder; // Step 4.
mod encoder; // Step 2.
mod frame; // Cubes for a board that is to be dominated.
pub(crate) mod narrowing;
pub(crate) mod output; // What an outside solver prints after step 3.
mod solver; // Steps 2 to 4, joined. Start reading here.

pub(crate) use backend::is_lrat;
pub use backend::{Backend, External, Incremental, Varisat};
pub use cnf::{Assignment, AtMostOne, ClauseSink, Counter, Effort, Formula, Lit, Size};
pub(crate) use cubes::Cubes;
pub(crate) use encoder::Style;
pub use encoder::{Cardinality, Encoding};
pub(crate) use frame::Frame;
pub(crate) use solver::Sat;

pub use crate::mark::Dump;
pub use crate::result::Verdict;
pub use crate::runtime::Stop;
