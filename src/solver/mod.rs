//! Runs the engines on a problem, and checks what they find. It makes no choice between them: that
//! is the job of `plan`.
//!
//! A [`Setup`] is the resolved settings of a run, and has a method for each job. Each of those
//! starts the clock, hands a [`Solver`] the work, and gives every placement the independent check.
//! The solver calls the engine that was named, or has [`auto`] carry out the plan. The other files
//! build larger jobs out of solving, listing and counting.

mod auto;
mod classes;
mod engines;
mod enumerate;
mod explain;
mod extreme;
mod first;
mod in_parts;
mod oracle;
mod prove;
mod setup;
mod solve;

pub use engines::Engine;
pub(crate) use engines::{Drat, SatSetup, Solver};
pub(crate) use enumerate::Selection;
pub use extreme::Extreme;
pub(crate) use oracle::Oracle;
pub(crate) use setup::{Caller, Setup};
pub(crate) use solve::Wishes;
