//! Writes problems and results as JSON, one object to a line.

mod certificate;
mod output;
mod problem;
mod result;
mod shard;

pub use problem::{Keys, problem_json, write_problem};
pub use result::{
    answer, count, hint, mending, solution, write_audit, write_judgement, write_result,
};
pub use shard::write_shard;
