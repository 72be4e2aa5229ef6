//! Reads the blocked-queens facts of the answer set programming (ASP) competitions.
//!
//! ```text
//! num(1..4).
//! block(1,1).
//! queen(2,4).
//! ```
//!
//! The size is given by `num(i).` for each row, by `num(1..n).` or by `board(n).`. `block` and
//! `queen` take a row and a column. Everything counts from 1. `add(k).`, the number of queens to
//! add, is our own extension.

use crate::board::{MAX_N, Shape, Square};
use crate::read::caption::title;
use crate::read::entry::read_in_range;
use crate::read::{Entry, Found};
use crate::text::{Parsed, Scanner, bail, pattern};

const PREDICATES: [&str; 6] = ["num", "board", "block", "queen", "q", "add"];

/// Whether a line starts with something like a fact or a `#const`. This is for guessing the format.
pub fn is_fact(line: Scanner<'_>) -> bool {
    let fact = || pattern!(r"(?i)^\s*(#\s*const\b|(\w+|(num|board|block)\s+)\(.*\)\.)");
    (line.rest().contains(").") || line.rest().contains("const")) && fact().is_match(line.rest())
}

pub fn read(text: Scanner<'_>) -> Found {
    // A mistyped fact must reach the parser, and so must the start of a block comment.
    let is_code = pattern!(r"(?i:(num|board|block|queen)\()|^\s*([a-z]\w*\s*\(|#\s*const)");
    let is_title = |line: Scanner<'_>| {
        let is_comment = line.rest().contains("%*") || line.rest().trim_start().starts_with('%');
        !is_comment && title::is_title(line) && !is_code.is_match(line.rest())
    };
    let facts = title::skip_while(text, is_title);
    Found::new(facts, read_facts(facts))
}

fn read_facts(mut text: Scanner<'_>) -> Parsed<Entry> {
    skip_comments(&mut text)?;
    let mut entry = Entry::new(0, text.token_start());
    // These collect each `num` range as (first, last, offset), the size that `board` gives, and the
    // name and value of the one `#const` that is allowed.
    let mut ranges = Vec::new();
    let mut board = None;
    let mut constant = None;
    while skip_comments(&mut text)? {
        let start = text.offset();
        let before = text;
        if text.eat("#") && text.eat_word("const") && constant.is_none() {
            let name = text.word();
            text.expect("=")?;
            constant = Some((name, read_in_range(&mut text, "a board size", 1, MAX_N)?));
            text.expect(".")?;
            continue;
        }
        let number = |text: &mut Scanner<'_>, what| match constant {
            Some((name, value)) if !name.is_empty() && text.eat_word(name) => Ok(value),
            _ => read_in_range(text, what, 1, MAX_N),
        };
        text = before;
        let predicate = text.word().to_lowercase();
        if !PREDICATES.contains(&predicate.as_str()) {
            return Err(before.expected("a `num`, `board`, `block`, `queen` or `add` fact"));
        }
        text.expect("(")?;
        loop {
            if predicate == "add" {
                if entry.draft.add.replace(text.integer("the number of queens to add")?).is_some() {
                    bail!(start, "add is given twice");
                }
                break;
            }
            let offset = text.token_start();
            let first = number(&mut text, "a row or a size")?;
            let is_range = text.peek() == Some('.');
            let mut second = |marks: &[&str]| {
                marks.iter().try_for_each(|mark| text.expect(mark))?;
                number(&mut text, "a row or a column")
            };
            match &*predicate {
                "block" => entry.block(Square::new(first, second(&[","])?), offset),
                "queen" | "q" => entry.queen(Square::new(first, second(&[","])?), offset),
                "num" if is_range => ranges.push((first, second(&[".", "."])?, offset)),
                "num" => ranges.push((first, first, offset)),
                _ if board.replace(first).is_none_or(|earlier| earlier == first) => {}
                _ => bail!(start, "the board size is given twice"),
            }
            if !text.eat(";") {
                break;
            }
        }
        text.expect(")")?;
        text.expect(".")?;
    }
    entry.reshape(Shape::square(size(ranges, board, entry.start)?));
    entry.count_from_one(true)?;
    Ok(entry)
}

/// Skips `%` and `%* ... *%` comments and stray separators. Returns whether any text is left.
fn skip_comments(text: &mut Scanner<'_>) -> Parsed<bool> {
    loop {
        let start = text.token_start();
        if text.rest().starts_with("%*") {
            let Some(end) = text.rest().find("*%") else {
                bail!(start, "this comment has no `*%`")
            };
            text.take(end + 2);
        } else if text.rest().starts_with('%') {
            text.line();
        } else if !text.eat(",;") {
            return Ok(!text.is_done());
        }
    }
}

/// The side of the board. The `num` ranges must cover 1 to n with no gap, and agree with any
/// `board` fact.
fn size(
    mut ranges: Vec<(usize, usize, usize)>,
    board: Option<usize>,
    start: usize,
) -> Parsed<usize> {
    ranges.sort_unstable();
    let mut n = 0;
    for (first, last, offset) in ranges {
        if first > n + 1 {
            bail!(offset, "expected num({}) too, found a gap before {first}", n + 1);
        }
        n = n.max(last);
    }
    match (n, board) {
        (0, None) => bail!(start, "expected `num` or `board` facts for the size, found none"),
        (0, Some(n)) | (n, None) => Ok(n),
        (n, Some(board)) if n == board => Ok(n),
        (n, Some(board)) => bail!(start, "`num` runs to {n}, but `board` says {board}"),
    }
}
