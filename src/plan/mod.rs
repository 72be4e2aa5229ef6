//! All policy: which engines run on a problem, in what order, and for how long.
//!
//! A problem is measured once, into its [`Features`]. From those, [`solve`], [`list`] and [`count`]
//! each make a plan, which is plain data: `solver::auto` carries it out, `--stats` shows it, and a
//! test can read it without solving anything. [`questions`] has the policy of the jobs that are
//! made of many solves.
//!
//! Every threshold that chooses between engines is in this folder. An engine keeps only the limits
//! of what it can hold, and the tuning of its own steps.

pub mod count;
mod estimate;
mod features;
pub mod list;
pub mod pruning;
pub mod questions;
pub mod solve;
#[cfg(test)]
mod tests;

pub use features::Features;
