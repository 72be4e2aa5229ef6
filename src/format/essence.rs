//! Essence' parameter files of CSPLib problems 079 and 080.
//!
//! `init` counts from 0 and `blocks` from 1. In `diags`, `[d, 1]` is the sum d and `[d, 0]` the
//! difference d - (n - 1).

use std::collections::HashSet;

use super::entry::read_pairs;
use super::{Entry, ReadOptions, title};
use crate::board::{Line, MAX_N, Square};
use crate::text::{Parsed, Scanner, SyntaxError};

const NAMES: [&str; 5] = ["n", "init", "blocks", "numdiags", "diags"];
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
                return Err(SyntaxError::new(start, format!("{name} is given twice")));
            }
            "n" => {
                entry.draft.n = super::entry::read_in_range(&mut text, "a board size", 1, MAX_N)?
            }
            "numdiags" => {
                promised = Some((text.integer::<usize>("the number of diagonals")?, start))
            }
            "init" => read_pairs(
                &mut text,
                ["a row, counted from 0", "a column, counted from 0"],
                |row, col, offset| {
                    entry.queen(Square::new(row, col), offset);
                    Ok(())
                },
            )?,
            "blocks" => read_pairs(
                &mut text,
                ["a row, counted from 1", "a column, counted from 1"],
                |row, col, offset| {
                    entry.block(Square::new(row, col), offset);
                    Ok(())
                },
            )?,
            _ => read_pairs(
                &mut text,
                ["a diagonal's number", "1 for a sum or 0 for a difference"],
                |number, kind, offset| {
                    diagonals.push((number, kind, offset));
                    Ok(())
                },
            )?,
        }
        seen.insert(name);
    }
    if !seen.contains("n") {
        return Err(SyntaxError::new(
            entry.start,
            "expected `letting n = ...`, the board size, found none",
        ));
    }
    entry.blocked_count_from_one()?;
    if let Some((promised, offset)) = promised.filter(|&(promised, _)| promised != diagonals.len())
    {
        return Err(SyntaxError::new(
            offset,
            format!("expected {promised} diagonals, as this says, found {}", diagonals.len()),
        ));
    }
    let taken = options.take_diagonals.unwrap_or(diagonals.len());
    if taken > diagonals.len() || options.take_diagonals.is_some() && !seen.contains("diags") {
        let message = format!(
            "ReadOptions::take_diagonals expected a list of {taken} diagonals or more, found {}",
            diagonals.len()
        );
        return Err(SyntaxError::new(entry.start, message));
    }
    let n = entry.draft.n;
    for &(number, kind, offset) in &diagonals[..taken] {
        if number > 2 * n - 2 || kind > 1 {
            let message = format!(
                "expected a diagonal from 0 to {} and then 0 or 1, found [{number}, {kind}]",
                2 * n - 2
            );
            return Err(SyntaxError::new(offset, message));
        }
        entry.exclude(
            if kind == 1 {
                Line::Sum(number)
            } else {
                Line::Difference(number as isize + 1 - n as isize)
            },
            offset,
        );
    }
    Ok(entry)
}
