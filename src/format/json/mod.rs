//! Reads and writes problems and results as JSON. They are written one object to a line, and are read in any
//! layout.

mod certificate;
mod claim;
mod object;
mod output;
mod problem;
mod result;
mod shard;
mod variables;

pub use claim::read_claims;
pub use problem::{Keys, problem_json, read_one, write_problem};
pub use result::{
    write_answer, write_audit, write_count, write_hint, write_judgement, write_solution,
};
pub use shard::{read_shards, write_shard};
pub use variables::read_variables;

use super::{Entry, ReadOptions};
use crate::text::{Parsed, Scanner};

pub fn read(text: Scanner<'_>, options: &ReadOptions) -> Vec<Parsed<Entry>> {
    let read = |object: object::Object<'_>| {
        if options.placements && claim::is_result(&object) {
            claim::placement(&object, options)
        } else {
            problem::entry(object)
        }
    };
    object::read_all(text).into_iter().map(|object| read(object?)).collect()
}
