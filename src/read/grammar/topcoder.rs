//! Reads the format of TopCoder's "SixteenQueens". A problem is the rows of the fixed queens,
//! their columns, and the number of queens to add:
//!
//! ```text
//! {3}
//! {5}
//! 1
//! ```
//!
//! An answer lists the row and the column of each added queen, as `{r0, c0, r1, c1}`. Everything
//! counts from 0.

use std::iter;

use crate::board::{Fault, Problem, Shape, Square};
use crate::read::caption::title;
use crate::read::entry::FROM_0;
use crate::read::{Entry, Finds, Found};
use crate::text::{Parsed, Scanner, SyntaxError};

/// The side of the board in "SixteenQueens". The format has no size, so this is the default.
pub const SIDE: usize = 50;

/// What a spreadsheet puts between the parts of a problem.
const SEPARATORS: &str = ",;\"";

pub fn queens(rows: &[usize], cols: &[usize]) -> Result<Vec<Square>, Fault> {
    if rows.len() != cols.len() {
        return Err(Fault::UnequalLists { rows: rows.len(), cols: cols.len() });
    }
    Ok(rows.iter().zip(cols).map(|(&row, &col)| Square::new(row, col)).collect())
}

pub fn read(text: Scanner<'_>, size: Option<Shape>) -> Finds<'_> {
    let mut text = title::skip(text);
    Box::new(iter::from_fn(move || {
        while text.eat(SEPARATORS) {}
        text.peek()?;
        let own = text.take(length(text.rest()));
        Some(Found::new(own, read_one(own, size.unwrap_or(Shape::square(SIDE)))))
    }))
}

/// The length of the first problem in `text`. It ends with its `add`, which is the first thing that
/// is in no list, so a malformed problem does not spoil the next.
fn length(text: &str) -> usize {
    let mut rest = Scanner::new(text).with_comments(title::COMMENT_MARKS);
    while rest.eat("{[(") {
        rest.take_while(|c| !"{[(}])".contains(c));
        rest.eat("}])");
        while rest.eat(SEPARATORS) {}
    }
    rest.take_while(|c| !"{\n#".contains(c));
    rest.offset()
}

fn read_one(mut text: Scanner<'_>, shape: Shape) -> Parsed<Entry> {
    let mut entry = Entry::of(Problem::rectangle(shape), text.offset());
    let (rows, offsets) = read_list(&mut text, "`{rows}`", FROM_0[0])?;
    let (cols, _) = read_list(&mut text, "`{columns}`", FROM_0[1])?;
    let queens = queens(&rows, &cols).map_err(|fault| SyntaxError::new(entry.start, fault))?;
    queens.into_iter().zip(offsets).for_each(|(queen, offset)| entry.queen(queen, offset));
    entry.draft.add = Some(text.integer("the number of queens to add")?);
    while text.eat(SEPARATORS) {}
    text.expect_end("one number of queens to add").map(|()| entry)
}

/// The numbers of a list, and the offset of each.
fn read_list(text: &mut Scanner<'_>, list: &str, what: &str) -> Parsed<(Vec<usize>, Vec<usize>)> {
    if !text.eat("{[(") {
        return Err(text.expected(list));
    }
    let mut numbers = Vec::new();
    let mut offsets = Vec::new();
    while !text.eat("}])") {
        offsets.push(text.token_start());
        numbers.push(text.integer(what)?);
        text.eat(",;");
    }
    while text.eat(SEPARATORS) {}
    Ok((numbers, offsets))
}
