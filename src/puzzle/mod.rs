//! Puzzles: the deductions that a person can follow, hints from them, and region puzzles made by them.

mod deduction;
mod hint;
mod path;
pub(crate) mod regions;
mod set;
