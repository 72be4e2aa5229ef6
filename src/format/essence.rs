//! Essence' parameter files of CSPLib problems 079 and 080.
//!
//! `init` counts from 0 and `blocks` from 1. In `diags`, `[d, 1]` is the sum d and `[d, 0]` the
//! difference d - (n - 1).

use std::collections::HashSet;

use super::entry::{FROM_0, read_in_range, read_pairs};
use super::{Entry, ReadOptions, title};
use crate::board::{Line, MAX_N, Square};
use crate::text::{Parsed, Scanner, bail};

const NAMES: [&str; 5] = ["n", "init", "blocks", "numdiags", "diags"];
const FROM_1: [&str; 2] = ["a row, counted from 1", "a column, counted from 1"];
const DIAGONAL: [&str; 2] = ["a diagonal's number", "1 for a sum or 0 for a difference"];
const COMMENT_MARKS: &[&str] = &["$", "//", "#"];

/// Whether a line starts a statement, and if so whether no other format could start that way.
pub fn statement(mut line: Scanner<'_>) -> Option<bool> {
    let letting = line.eat_word("letting");
    let name = line.word().to_lowercase();
    let assigns = line.eat("=") || line.eat_word("be");
    (assigns && (letting || NAMES.contains(&name.as_str()))).then_some(letting || name != "n")
}

pub fn read(text: Scanner<'_>, options: &ReadOptions) -> Parsed<Entry> {
    let is_title = |line: Scanner<'_>| {
        title::is_title(line) && statement(line).is_none() && !{ line }.eat_word("letting")
    };
    let mut text = title::skip_while(text.with_comments(COMMENT_MARKS), is_title);
    let mut entry = Entry::new(0, text.token_start());
    let (mut seen, mut promised, mut diagonals) = (HashSet::new(), None, Vec::new());
    while !text.is_done() {
        if text.eat(";,") {
            continue;
        } else if text.eat_word("language") {
            text.line();
            continue;
        }
        text.eat_word("letting");
        let (start, before) = (text.token_start(), text);
        let name = text.word().to_lowercase();
        if !NAMES.contains(&name.as_str()) {
            return Err(before.expected("n, init, blocks, numdiags or diags"));
        }
        if !text.eat("=") && !text.eat_word("be") {
            return Err(text.expected("`=` or `be`"));
        }
        match name.as_str() {
            _ if seen.contains(&name) => {
                bail!(start, "{name} is given twice");
            }
            "n" => entry.draft.n = read_in_range(&mut text, "a board size", 1, MAX_N)?,
            "numdiags" => {
                promised = Some((text.integer::<usize>("the number of diagonals")?, start))
            }
            "init" => read_pairs(&mut text, FROM_0, |square, at| entry.queen(square, at))?,
            "blocks" => read_pairs(&mut text, FROM_1, |square, at| entry.block(square, at))?,
            _ => read_pairs(&mut text, DIAGONAL, |pair, at| diagonals.push((pair, at)))?,
        }
        seen.insert(name);
    }
    if !seen.contains("n") {
        bail!(entry.start, "expected `letting n = ...`, the board size, found none");
    }
    entry.blocked_count_from_one()?;
    if let Some((promised, offset)) = promised.filter(|&(promised, _)| promised != diagonals.len())
    {
        bail!(offset, "expected {promised} diagonals, as this says, found {}", diagonals.len());
    }
    let taken = options.take_diagonals.unwrap_or(diagonals.len());
    if taken > diagonals.len() || options.take_diagonals.is_some() && !seen.contains("diags") {
        bail!(
            entry.start,
            "ReadOptions::take_diagonals expected a list of {taken} diagonals or more, found {}",
            diagonals.len()
        );
    }
    let n = entry.draft.n;
    for &(Square { row: number, col: kind }, offset) in &diagonals[..taken] {
        if number > 2 * n - 2 || kind > 1 {
            bail!(
                offset,
                "expected a diagonal from 0 to {} and then 0 or 1, found [{number}, {kind}]",
                2 * n - 2
            );
        }
        let difference = Line::Difference(number as isize + 1 - n as isize);
        entry.exclude(if kind == 1 { Line::Sum(number) } else { difference }, offset);
    }
    Ok(entry)
}
