//! SPOJ NQUEEN: a problem to a line, N and then each row's 1-based column, or 0 for no queen.

use super::{Entry, pat, title};
use crate::board::Square;
use crate::text::{Parsed, Scanner};

pub fn read(text: Scanner<'_>) -> Vec<Parsed<Entry>> {
    let lines = title::skip(text).lines().filter(|&line| !title::is_blank(line));
    let queen = |row, col: usize| Some(Square::new(row, col.checked_sub(1)?));
    lines.map(|line| pat::read_board(line, ("a column", 0), queen)).collect()
}
