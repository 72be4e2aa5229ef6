//! Reads the input of SPOJ's problem NQUEEN. Each line is a problem: N, and then each row's 1-based column,
//! or 0 for a row with no queen. For example, `4 2 0 0 0` is a 4x4 board with a queen on square 0,1.

use super::{Entry, pat, title};
use crate::board::Square;
use crate::text::{Parsed, Scanner};

pub fn read(text: Scanner<'_>) -> Vec<Parsed<Entry>> {
    let lines = title::skip(text).lines().filter(|&line| !title::is_blank(line));
    let queen = |row, col: usize| Some(Square::new(row, col.checked_sub(1)?));
    lines.map(|line| pat::read_board(line, ("a column", 0), queen)).collect()
}
