//! Squares, lines and problems, and the check that every answer passes.

mod certificate;
mod check;
mod incidence;
mod open;
mod problem;
mod square;
mod symmetry;

pub(crate) use certificate::{Certificate, Flaw};
pub(crate) use check::{Checker, Item};
pub use check::{Fault, Placement};
pub(crate) use incidence::{Incidence, MAX_FREE_SQUARES};
pub(crate) use open::{Open, ones};
pub(crate) use problem::MAX_N;
pub use problem::{Problem, ProblemBuilder};
pub(crate) use square::Direction;
pub use square::{Line, Square};
pub(crate) use symmetry::Symmetry;
