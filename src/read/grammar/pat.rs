//! Reads the inputs of two online judges, which have a line for each board: N, and then N numbers.
//!
//! In SPOJ's problem NQUEEN, those are each row's 1-based column, or 0 for a row with no queen. For
//! example, `4 2 0 0 0` is a 4x4 board with a queen on square 0,1.
//!
//! In problem 1128 of PAT, they are the 1-based row of each column's queen, and the first line is
//! the number of cases.
//!
//! ```text
//! 2
//! 4 2 4 1 3
//! 5 1 2 3 4 5
//! ```

use std::iter;

use itertools::Itertools;

use crate::board::{MAX_N, Square};
use crate::read::caption::title;
use crate::read::entry::read_in_range;
use crate::read::{Entry, Finds, Found};
use crate::text::{Parsed, Scanner, SyntaxError, bail, counted, number};

pub fn read_rows(text: Scanner<'_>) -> Finds<'_> {
    let queen = |row, col: usize| Some(Square::new(row, col.checked_sub(1)?));
    let board = move |line| Found::new(data(line), read_board(line, ("a column", 0), queen));
    Box::new(title::data_lines(text).map(board))
}

pub fn read(text: Scanner<'_>) -> Finds<'_> {
    let mut lines = title::data_lines(text);
    let mut first = lines.next().unwrap_or(text);
    let Some(promised) = fields(first).exactly_one().ok().and_then(|field| number(field.rest()))
    else {
        let error = first.expected("the number of cases alone on its line");
        return Box::new(iter::once(Found::new(text, Err(error))));
    };
    let cases = lines.enumerate().map(move |(position, line)| {
        let start = if position == 0 { first } else { line }.offset();
        Found { extent: start..data(line).extent().end, entry: read_case(line) }
    });
    let found = title::data_lines(text).skip(1).count();
    let miscount = (found as i64 != promised).then(|| {
        let message = format!("this line promises {promised} cases, and {found} follow");
        Found::new(
            text.within(usize::MAX..usize::MAX),
            Err(SyntaxError::new(first.token_start(), message)),
        )
    });
    Box::new(cases.chain(miscount))
}

/// Reads one case of PAT.
pub fn read_case(line: Scanner<'_>) -> Parsed<Entry> {
    read_board(line, ("a row", 1), |col, row| Some(Square::new(row - 1, col)))
}

/// A line up to any comment.
fn data(line: Scanner<'_>) -> Scanner<'_> {
    line.within(0..fields(line).last().unwrap_or(line).extent().end)
}

/// The values of a line, up to any comment.
pub fn fields(line: Scanner<'_>) -> impl Iterator<Item = Scanner<'_>> {
    let fields = title::fields(line.rest()).map(move |field| line.part(field));
    fields.take_while(|field| !{ *field }.with_comments(title::COMMENT_MARKS).is_done())
}

/// Reads a line of N and then N numbers, each from `lowest` to N. `queen` is given each number's
/// position and value, and returns the queen that it stands for, if any.
fn read_board(
    line: Scanner<'_>,
    (what, lowest): (&str, usize),
    queen: fn(usize, usize) -> Option<Square>,
) -> Parsed<Entry> {
    let mut fields = fields(line);
    let mut found = 0;
    let mut size = fields.next().unwrap_or(line);
    let start = size.offset();
    let n = read_in_range(&mut size, "a board size", 1, MAX_N)?;
    let mut entry = Entry::new(n, start);
    size.expect_end("a board size")?;
    for mut field in fields {
        let offset = field.offset();
        let value = read_in_range(&mut field, what, lowest, n)?;
        field.expect_end(what)?;
        queen(found, value).into_iter().for_each(|square| entry.queen(square, offset));
        found += 1;
    }
    if found != n {
        bail!(start, "expected {} after the board size, found {found}", counted(n, "number"));
    }
    Ok(entry)
}
