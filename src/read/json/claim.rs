//! Reads JSON results back, so that they can be judged. Unknown keys are ignored, as a later release may add
//! some.

use super::certificate;
use super::object::{self, Object};
use super::problem::{entry, read_board, read_field, read_one, read_squares};
use crate::board::Problem;
use crate::read::{Entry, ReadOptions};
use crate::result::{Claim, Content};
use crate::text::{Parsed, Scanner, SyntaxError};

/// Whether an object is a result and not a problem.
pub fn is_result(object: &Object<'_>) -> bool {
    object.get("status").or(object.get("added")).is_some()
}

/// Reads a result as a board to judge, with its fixed and added queens together. The board is the result's
/// own, or that of a shard's problem, or else one of the size that `options` give.
pub fn placement(object: &Object<'_>, options: &ReadOptions) -> Parsed<Entry> {
    let missing = |what: &str| SyntaxError::new(object.start, format!("this result {what}"));
    let added = object.get("added").ok_or_else(|| missing("has no placement to judge"))?;
    let shard_problem = object.get("problem").map(|field| read_one(field.value)).transpose()?;
    let board = read_board(object)?
        .or(shard_problem.as_ref().map(|problem| problem.draft.board.clone()))
        .or(options.size.map(|shape| Problem::rectangle(shape).board))
        .ok_or_else(|| missing(&format!("does not give {}", options.missing_size())))?;
    let mut entry = shard_problem.unwrap_or_else(|| Entry::new(0, object.start));
    entry.draft.board = board;
    let limits = ["blocked", "excluded_sums", "excluded_differences", "constraints"];
    for field in limits.into_iter().filter_map(|key| object.get(key)) {
        read_field(&mut entry, field)?;
    }
    entry.draft.name =
        object.get("name").map(|field| field.parse("a name in quotes")).transpose()?;
    for field in object.get("queens").into_iter().chain([added]) {
        read_squares(field.value, |square, offset| entry.queen(square, offset))?;
    }
    Ok(entry)
}

pub fn read_claims(text: Scanner<'_>) -> Parsed<Vec<Claim>> {
    object::read_all(text).into_iter().map(|object| claim(object?).map(Claim::from)).collect()
}

fn claim(object: Object<'_>) -> Parsed<Content> {
    if !is_result(&object) {
        return entry(object).map(|entry| entry.into_claim().content);
    }
    let Some(field) = object.get("added") else {
        let certificate = object.get("certificate").map(certificate::read).transpose()?;
        let status = object.get("status").map(|field| field.value.rest());
        let says_none = status == Some("\"impossible\"") || certificate.is_some();
        return Ok(if says_none { Content::Impossible(certificate) } else { Content::Nothing });
    };
    let mut added = Vec::new();
    read_squares(field.value, |square, _| added.push(square))?;
    Ok(if object.get("at_most").or(object.get("at_least")).is_some() {
        Content::Most(added)
    } else {
        Content::Added(added)
    })
}
