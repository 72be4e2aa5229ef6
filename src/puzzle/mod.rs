//! Puzzles: hints in steps that a person can follow, and region puzzles made by those steps.

mod hint;
mod intended;
mod next;
mod path;
mod reason;
pub(crate) mod regions;
mod start;

pub(crate) use hint::hint;
pub(crate) use next::next_step;
