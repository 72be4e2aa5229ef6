//! Reads and writes the input of problem 1128 of the PAT online judge. The first line is the number of cases.
//! Each case is a line with N, and then the 1-based row of each column's queen.
//!
//! ```text
//! 2
//! 4 2 4 1 3
//! 5 1 2 3 4 5
//! ```

use itertools::Itertools;

use super::entry::read_in_range;
use super::text::counted;
use super::{Entry, Scene, title};
use crate::board::{MAX_N, Square};
use crate::text::{Parsed, Scanner, SyntaxError, bail};

/// The line of a case, if the board has a queen in each column.
pub fn case(scene: &Scene<'_>) -> Option<String> {
    let queens = scene.fixed.iter().chain(scene.added).sorted_by_key(|queen| queen.col);
    let is_full = queens.clone().map(|queen| queen.col).eq(0..scene.shape().height);
    is_full.then(|| {
        format!("{} {}", scene.shape().height, queens.map(|queen| queen.row + 1).join(" "))
    })
}

pub fn read(text: Scanner<'_>) -> Vec<Parsed<Entry>> {
    let mut text = title::skip(text);
    let start = text.token_start();
    let mut lines = text.lines().filter(|&line| !title::is_blank(line));
    let promised = match read_count(lines.next().unwrap_or(text)) {
        Ok(promised) => promised,
        Err(error) => return vec![Err(error)],
    };
    let mut cases: Vec<_> = lines.map(read_case).collect();
    if cases.len() != promised {
        let message = format!(
            "expected {}, as this line says, found {}",
            counted(promised, "case"),
            cases.len()
        );
        cases.push(Err(SyntaxError::new(start, message)));
    }
    cases
}

fn read_count(mut line: Scanner<'_>) -> Parsed<usize> {
    line.eat("\"");
    let count = line.integer("the number of cases")?;
    end_numbers(line, "the number of cases alone on its line")?;
    Ok(count)
}

fn read_case(line: Scanner<'_>) -> Parsed<Entry> {
    read_board(line, ("a row", 1), |col, row| Some(Square::new(row - 1, col)))
}

/// Reads a line of N and then N numbers, each from `lowest` to N. `queen` is given each number's position and
/// value, and returns the queen that it stands for, if any. The SPOJ reader uses this too.
pub(super) fn read_board(
    mut line: Scanner<'_>,
    (what, lowest): (&str, usize),
    queen: impl Fn(usize, usize) -> Option<Square>,
) -> Parsed<Entry> {
    line.eat("\"");
    let start = line.token_start();
    let n = read_in_range(&mut line, "a board size", 1, MAX_N)?;
    let mut entry = Entry::new(n, start);
    entry.reserve_queens(n.min(line.rest().len() / 2));
    for position in 0..n {
        if !line.peek().is_some_and(|c| c.is_ascii_digit()) {
            while line.eat("\"") {}
            line.eat(",;");
            line.eat("\"");
        }
        let offset = line.token_start();
        if line.rest().is_empty() {
            bail!(
                offset,
                "expected {} after the board size, found {position}",
                counted(n, "number")
            );
        }
        if let Some(square) = queen(position, read_in_range(&mut line, what, lowest, n)?) {
            entry.queen(square, offset);
        }
    }
    end_numbers(line, &format!("the end of the line after {}", counted(n, "number")))?;
    Ok(entry)
}

/// Checks that the line ends here. Trailing separators are allowed, as spreadsheets pad short lines with
/// them.
fn end_numbers(mut line: Scanner<'_>, expected: &str) -> Parsed<()> {
    while line.eat(",;\"") {}
    line.expect_end(expected)
}
