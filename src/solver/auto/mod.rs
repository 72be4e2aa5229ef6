//! The default engine, `auto`. It asks `plan` what to run on a problem, and runs that.

mod count;
mod list;
mod parts;
mod prune;
pub mod repair;
mod solve;
pub mod symmetric;

pub use count::count;
pub use list::list;
pub use prune::with_cuts;
pub use solve::{baseline, has_passed, over_search, solve, solve_within};
