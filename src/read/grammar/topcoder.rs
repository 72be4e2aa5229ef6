//! Reads the format of TopCoder's "SixteenQueens". A problem is the rows of the fixed queens,
//! their columns, and the number of queens to add:
//!
//! ```text
//! {3}
//! {5}
//! 1
//! ```
//!
//! An answer lists the row and the column of each added queen, as `{r0, c0, r1, c1}`. Everything counts from
//! 0.

use itertools::Itertools;

use super::pat;
use crate::board::{Fault, Problem, Shape, Square};
use crate::read::entry::FROM_0;
use crate::read::lexer::{self, List, Row};
use crate::read::{Entry, ReadOptions, title};
use crate::text::{Parsed, Scanner, SyntaxError, bail};

/// The side of the board in "SixteenQueens". The format has no size, so this is the default.
pub const SIDE: usize = 50;

pub fn queens(rows: &[usize], cols: &[usize]) -> Result<Vec<Square>, Fault> {
    if rows.len() != cols.len() {
        return Err(Fault::UnequalLists { rows: rows.len(), cols: cols.len() });
    }
    Ok(rows.iter().zip(cols).map(|(&row, &col)| Square::new(row, col)).collect())
}

pub fn read(text: Scanner<'_>, options: &ReadOptions) -> Vec<Parsed<Entry>> {
    let mut rows = lexer::rows(title::skip(text));
    rows.retain(|row| row.list.is_some() || !title::is_blank(row.text));
    // Each problem ends with its `add`, which is in no list. So a malformed one does not spoil the next.
    let problems = rows.split_inclusive(|row| row.list.is_none());
    problems.map(|rows| read_one(rows, options.size.unwrap_or(Shape::square(SIDE)))).collect()
}

fn read_one(rows: &[Row<'_>], shape: Shape) -> Parsed<Entry> {
    let parts = rows.chunk_by(Row::shares_list).collect_vec();
    let ([rows, cols, add], Some(List { offset, .. })) = (&parts[..], rows[0].list) else {
        bail!(
            rows[0].start(),
            "expected `{{rows}}`, `{{columns}}` and the number of queens to add"
        );
    };
    let mut entry = Entry::of(Problem::rectangle(shape), offset);
    let ((rows, offsets), (cols, _)) = (numbers(rows, FROM_0[0])?, numbers(cols, FROM_0[1])?);
    let queens = queens(&rows, &cols).map_err(|fault| SyntaxError::new(offset, fault))?;
    queens.into_iter().zip(offsets).for_each(|(queen, offset)| entry.queen(queen, offset));
    let add = numbers(add, "the number of queens to add")?.0.into_iter().exactly_one();
    entry.draft.add = Some(add.map_err(|_| parts[2][0].text.expected("one number"))?);
    Ok(entry)
}

/// The numbers in `rows`, and the offset of each.
fn numbers(rows: &[Row<'_>], what: &str) -> Parsed<(Vec<usize>, Vec<usize>)> {
    let read = |mut field: Scanner<'_>| {
        let (offset, number) = (field.offset(), field.integer::<usize>(what)?);
        field.expect_end(what).map(|()| (number, offset))
    };
    rows.iter().flat_map(|row| pat::fields(row.text)).map(read).collect()
}
