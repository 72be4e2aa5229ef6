//! Reading JSON results back, to judge them. Keys that a later release may add are passed over.

use super::certificate;
use super::object::{self, Object};
use super::problem::{entry, read_one, read_squares};
use crate::format::Entry;
use crate::result::Claim;
use crate::text::{Parsed, Scanner, SyntaxError};

pub fn is_result(object: &Object<'_>) -> bool {
    object.get("status").or(object.get("added")).is_some()
}

/// The fixed and added queens of a result, on a board of its own size or else of size `n`.
pub fn placement(object: &Object<'_>, n: Option<usize>) -> Parsed<Entry> {
    let missing = |what: &str| SyntaxError::new(object.start, format!("this result {what}"));
    let added = object.get("added").ok_or_else(|| missing("has no placement to judge"))?;
    let own_size =
        object.get("n").map(|field| { field.value }.integer("a board size")).transpose()?;
    let shard_problem = object.get("problem").map(|field| read_one(field.value)).transpose()?;
    let n = own_size
        .or(shard_problem.as_ref().map(|problem| problem.draft.n))
        .or(n)
        .ok_or_else(|| missing("does not give the board size: add ReadOptions::size"))?;
    let mut entry = shard_problem.unwrap_or_else(|| Entry::new(n, object.start));
    entry.draft.name =
        object.get("name").map(|field| field.parse("a name in quotes")).transpose()?;
    for field in object.get("queens").into_iter().chain([added]) {
        read_squares(field.value, |square, offset| entry.queen(square, offset))?;
    }
    Ok(entry)
}

pub fn read_claims(text: Scanner<'_>) -> Parsed<Vec<Claim>> {
    object::read_all(text).into_iter().map(|object| claim(object?)).collect()
}

fn claim(object: Object<'_>) -> Parsed<Claim> {
    if !is_result(&object) {
        return entry(object).map(Entry::into_claim);
    }
    let Some(field) = object.get("added") else {
        return object
            .get("certificate")
            .map_or(Ok(Claim::Nothing), |field| certificate::read(field).map(Claim::Impossible));
    };
    let mut added = Vec::new();
    read_squares(field.value, |square, _| added.push(square))?;
    Ok(if object.get("at_most").is_some() { Claim::Most(added) } else { Claim::Added(added) })
}
