//! Reads JSON, in any layout.

mod certificate;
mod claim;
mod object;
mod problem;
pub mod shard;
mod variables;

pub use claim::read_claims;
pub use problem::read_one;
pub use shard::read_shards;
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
