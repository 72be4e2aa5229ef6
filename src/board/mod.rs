//! Squares, lines, rules and problems, and the check that every answer passes.

mod certificate;
mod check;
mod families;
mod open;
mod problem;
mod regions;
mod rules;
mod square;
mod symmetry;

pub use certificate::Certificate;
pub(crate) use check::{Checker, Item, clashes};
pub use check::{Fault, Placement};
pub(crate) use families::{Families, Family};
pub(crate) use open::{Open, ones};
pub(crate) use problem::MAX_N;
pub use problem::{Problem, ProblemBuilder};
pub(crate) use regions::{Numbering, region_labels};
pub use rules::Rule;
pub(crate) use rules::{Board, MAX_DRAWN_SIDE};
pub(crate) use square::Direction;
pub use square::{Line, Shape, Square};
pub(crate) use symmetry::Symmetry;
