//! Reads JSON, in any layout.

pub mod certificate;
pub mod object;
pub mod problem;
pub mod shard;
mod variables;

use std::rc::Rc;

use object::Object;
pub use problem::read_one;
use problem::{read_board, read_field, read_squares};
pub use shard::read_shards;
pub use variables::read_variables;

use super::{Entry, Finds, Found, ReadOptions};
use crate::board::Problem;
use crate::text::{Parsed, Scanner, SyntaxError};

pub fn read(text: Scanner<'_>, options: Rc<ReadOptions>) -> Finds<'_> {
    let read = move |object: Object<'_>| {
        let is_result = object.get("status").or(object.get("added")).is_some();
        if options.placements && is_result {
            placement(&object, &options)
        } else {
            problem::entry(object)
        }
    };
    Box::new(
        object::read_all(text)
            .map(move |(extent, object)| Found { extent, entry: object.and_then(&read) }),
    )
}

/// Reads a result as a board to judge, with its fixed and added queens together. The board is the
/// result's own, or that of a shard's problem, or else one of the size that `options` give.
fn placement(object: &Object<'_>, options: &ReadOptions) -> Parsed<Entry> {
    object.refuse_repeated_keys()?;
    let missing = |what: &str| SyntaxError::new(object.start, format!("this result {what}"));
    let added = object.get("added").ok_or_else(|| missing("has no placement to judge"))?;
    let shard_problem = object.get("problem").map(|field| read_one(field.value)).transpose()?;
    let board = read_board(object)?
        .or(shard_problem.as_ref().map(|problem| problem.draft.board.clone()))
        .or(options.size.map(|shape| Problem::rectangle(shape).board))
        .ok_or_else(|| missing(&format!("does not give {}", options.missing_size())))?;
    let mut entry = shard_problem.unwrap_or_else(|| Entry::new(0, object.start));
    entry.draft.board = board;
    let keys =
        ["name", "queens", "blocked", "excluded_sums", "excluded_differences", "constraints"];
    for field in keys.into_iter().filter_map(|key| object.get(key)) {
        read_field(&mut entry, field)?;
    }
    read_squares(added.value, |square, offset| entry.queen(square, offset))?;
    Ok(entry)
}
