//! Reads the Essence' parameter files of CSPLib problems 079 and 080.
//!
//! ```text
//! letting n = 8
//! letting init = [[4, 1], [3, 3]]
//! ```
//!
//! The fixed queens of `init` count from 0, and the squares of `blocks` from 1. In `diags`,
//! `[d, 1]` is the diagonal where row + col = d, and `[d, 0]` the one where row - col = d - (n -
//! 1). `diffdiags` has column minus row, as the Essence model that takes it does. `add`, the number
//! of queens to add, is our own extension.

use std::collections::HashMap;

use itertools::Itertools;

use crate::board::{Line, MAX_N, Shape, Square};
use crate::read::caption::title;
use crate::read::entry::{FROM_0, read_in_range, read_pairs, skip_index_domain};
use crate::read::{Entry, Found, ReadOptions};
use crate::setting::Setting;
use crate::text::{Parsed, Scanner, bail};

const NAMES: &str = "n, init, blocks, add, numdiags, diags, numsum, sumdiags, numdiff, diffdiags";
const FROM_1: [&str; 2] = ["a row, counted from 1", "a column, counted from 1"];
const DIAGONAL: [&str; 2] = ["a diagonal's number", "1 for a sum or 0 for a difference"];
const COMMENT_MARKS: &[&str] = &["$", "//", "#"];

/// Returns `None` unless a line starts a statement. It is `Some(true)` if only Essence could start
/// that way, as with `letting n = 8`, and `Some(false)` if another format could too, as with
/// `n = 8`.
pub fn statement(mut line: Scanner<'_>) -> Option<bool> {
    let letting = line.eat_word("letting");
    let name = line.word().to_lowercase();
    let assigns = line.eat("=") || line.eat_word("be");
    (assigns && (letting || NAMES.split(", ").contains(&*name)))
        .then_some(letting || name != "n" && name != "add")
}

pub fn read(text: Scanner<'_>, options: &ReadOptions) -> Found {
    let is_title = |line: Scanner<'_>| {
        let is_code =
            ["letting", "language"].iter().any(|word| { line }.eat_word(word)) || { line }.eat("$");
        title::is_title(line) && statement(line).is_none() && !is_code
    };
    let statements = title::skip_while(text, is_title).with_comments(COMMENT_MARKS);
    Found::new(statements, read_statements(statements, options))
}

fn read_statements(mut text: Scanner<'_>, options: &ReadOptions) -> Parsed<Entry> {
    let mut entry = Entry::new(0, text.token_start());
    // `seen` maps each name to its offset and a number, so that a count such as `numdiags` can be
    // checked against the length of its list. `diags` is converted at the end, as that needs n.
    let mut seen = HashMap::new();
    let mut diagonals = Vec::new();
    while !text.is_done() {
        if text.eat(";,") {
            continue;
        }
        if text.eat_word("language") {
            text.line();
            continue;
        }
        text.eat_word("letting");
        let start = text.token_start();
        let before = text;
        let name = text.word().to_lowercase();
        if !NAMES.split(", ").contains(&*name) {
            return Err(before.expected(NAMES));
        }
        if !text.eat("=") && !text.eat_word("be") {
            return Err(text.expected("`=` or `be`"));
        }
        let mut number = 0;
        match name.as_str() {
            _ if seen.contains_key(&name) => bail!(start, "{name} is given twice"),
            "n" => {
                entry.reshape(Shape::square(read_in_range(&mut text, "a board size", 1, MAX_N)?))
            }
            "add" => entry.draft.add = Some(text.integer("the number of queens to add")?),
            "numdiags" | "numsum" | "numdiff" => {
                number = text.integer("the number of diagonals")?
            }
            "sumdiags" | "diffdiags" => text.list(["[", "]"], |text| {
                if !skip_index_domain(text) {
                    let offset = text.token_start();
                    let line = match name.as_str() {
                        "sumdiags" => Line::Sum(text.integer("a sum, 0 or more")?),
                        _ => Line::Difference(-(text.integer::<i32>("a difference")? as isize)),
                    };
                    entry.exclude(line, offset);
                    number += 1;
                }
                Ok(())
            })?,
            "init" => read_pairs(&mut text, FROM_0, |square, at| entry.queen(square, at))?,
            "blocks" => read_pairs(&mut text, FROM_1, |square, at| entry.block(square, at))?,
            _ => read_pairs(&mut text, DIAGONAL, |pair, at| diagonals.push((pair, at)))?,
        }
        seen.insert(name.clone(), (start, if name == "diags" { diagonals.len() } else { number }));
    }
    if !seen.contains_key("n") {
        bail!(entry.start, "expected `letting n = ...`, the board size, found none");
    }
    entry.count_from_one(false)?;
    for (count, list) in [("numdiags", "diags"), ("numsum", "sumdiags"), ("numdiff", "diffdiags")] {
        let found = seen.get(list).map_or(0, |&(_, length)| length);
        if let Some(&(offset, promised)) =
            seen.get(count).filter(|&&(_, promised)| promised != found)
        {
            bail!(offset, "expected {promised} diagonals, as this says, found {found}");
        }
    }
    let taken = options.take_diagonals.unwrap_or(diagonals.len());
    if taken > diagonals.len() || options.take_diagonals.is_some() && !seen.contains_key("diags") {
        let option = options.naming.of(Setting::TakeDiagonals);
        let found = diagonals.len();
        bail!(entry.start, "{option} expected a list of {taken} diagonals or more, found {found}");
    }
    let n = entry.shape().height;
    let last = 2 * entry.shape().height - 2;
    for &(Square { row: number, col: kind }, offset) in &diagonals[..taken] {
        if number > last || kind > 1 {
            bail!(
                offset,
                "expected [0 to {last}, 0 or 1] for a diagonal, found [{number}, {kind}]"
            );
        }
        let difference = Line::Difference(number as isize + 1 - n as isize);
        entry.exclude(if kind == 1 { Line::Sum(number) } else { difference }, offset);
    }
    Ok(entry)
}
