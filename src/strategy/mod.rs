//! All policy: which solvers run, in what order and for how long.
//!
//! [`Run`] is the way in and out. It checks the options, has a [`Solver`] do the job with the
//! engine that they name, and gives each placement the independent check. The default engine's choices are in
//! [`auto`] for solving, and in [`enumerate`] for listing and counting. The other files build larger jobs out
//! of those three.

mod auto;
mod checkpoint;
mod classes;
mod dominate;
mod encode;
mod enumerate;
mod explain;
mod extreme;
mod first;
mod max;
mod min;
mod options;
mod oracle;
mod prove;
mod refusals;
mod repair;
mod run;
mod shard;
mod solver;

pub use extreme::Extreme;
pub use options::{Engine, Job, Options};
pub(crate) use oracle::Oracle;
pub use run::Run;
pub(crate) use solver::Solver;
