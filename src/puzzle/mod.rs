//! Puzzles: hints in steps that a person can follow, region puzzles made by those steps, and the
//! mending of those that have no single solution.

mod advice;
mod hint;
pub(crate) mod intended;
mod mend;
mod objection;
mod path;
mod reason;
pub(crate) mod regions;
mod start;

pub(crate) use advice::{hint, next_step};
pub(crate) use mend::mend;
