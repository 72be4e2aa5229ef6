//! Writes problems and results as JSON, one object to a line.

mod certificate;
mod output;
mod problem;
mod result;
mod shard;

pub use problem::{Keys, problem_json, write_problem};
pub use result::{
    write_answer, write_audit, write_count, write_hint, write_judgement, write_solution,
};
pub use shard::write_shard;
