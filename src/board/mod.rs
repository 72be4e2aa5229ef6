//! Squares, lines and problems, and the check that every answer passes.

mod certificate;
mod check;
mod open;
mod problem;
mod square;
mod symmetry;

pub use certificate::Certificate;
pub(crate) use check::{Checker, Item, clashes};
pub use check::{Fault, Placement};
pub(crate) use open::{Open, ones};
pub(crate) use problem::MAX_N;
pub use problem::{Problem, ProblemBuilder};
pub(crate) use square::Direction;
pub use square::{Line, Square};
pub(crate) use symmetry::Symmetry;
