//! Squares, lines, rules and problems, and the independent checks of placements and certificates.
//!
//! Everything here goes by the definitions of the rules. The solvers have their own view of a
//! problem, in `model`.

mod certificate;
mod check;
mod fault;
mod label;
mod legend;
mod marks;
mod problem;
mod regions;
mod rules;
mod side;
mod square;
mod symmetry;
mod variant;

pub use certificate::Certificate;
pub(crate) use certificate::Flaw;
pub use check::Placement;
pub(crate) use check::{Checker, Item, clashes};
pub use fault::Fault;
pub(crate) use label::{Clique, Label};
pub(crate) use legend::{Colour, Key, Legend};
#[cfg(feature = "pictures")]
pub(crate) use marks::Marks;
pub use problem::{Problem, ProblemBuilder};
pub(crate) use regions::{Numbering, named_regions, region_labels};
pub use rules::Rule;
pub(crate) use rules::{Board, MAX_DRAWN_SIDE};
pub use side::SideConstraint;
pub(crate) use square::{Direction, MAX_N};
pub use square::{Line, Shape, Square};
pub(crate) use symmetry::Symmetry;
pub(crate) use variant::Variant;
