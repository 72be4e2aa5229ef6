//! The engines, which are faster than SAT on the problems that they take. There is one to a file or
//! folder.
//!
//! Each takes the narrowest view of the model that it needs, so the compiler keeps it from a
//! problem that it would misread. No engine calls another or chooses one: that is the job of
//! `plan`. The bound, branch and bound and the search all draw their weights from the linear
//! program of `relaxation`. Nothing that an engine returns has been checked yet.

pub(crate) mod backtrack;
pub(crate) mod bound;
pub(crate) mod branch;
pub(crate) mod deduction;
pub(crate) mod frames;
pub(crate) mod frontier;
pub(crate) mod local;
mod log;
mod masks;
#[allow(clippy::needless_range_loop, reason = "see `runtime::simd`")]
pub(crate) mod meet_in_middle;
pub(crate) mod pairs;
pub(crate) mod parity;
pub(crate) mod relaxation;
pub(crate) mod repair;
#[allow(clippy::needless_range_loop, reason = "see `runtime::simd`")]
pub(crate) mod search;
pub(crate) mod sweep;
#[cfg(test)]
mod tests;
pub(crate) mod torus;

pub(crate) use log::Log;
pub(crate) use masks::Masks;
