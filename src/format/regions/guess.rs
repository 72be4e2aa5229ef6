//! Guesses whether a file of unknown format holds a grid of regions.

use std::cell::LazyCell;

use itertools::Itertools;

use super::row::{self, Row, is_puzzle, labels, number};
use crate::text::Scanner;

/// A grid must start within this many lines of the top, not counting blank ones.
const TITLES: usize = 8;

/// How many of a file's problems are valid in another format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Valid {
    None,
    Some,
    All,
}

/// Whether a text starts with a square grid that has as many regions as rows, and is not a grid of queens.
///
/// A grid of numbers, or one that is not quite square, could well be something else. It counts only if the
/// file does not read properly in another format, which `otherwise` is called to find out.
pub fn are_likely(mut text: Scanner<'_>, otherwise: impl FnOnce() -> Valid) -> bool {
    let otherwise = LazyCell::new(otherwise);
    // Only the start of the text is read. A square grid has no more lines than a line has bytes, so the
    // square of the longest line's length is about enough.
    let longest =
        text.lines().take(TITLES).map(|line| line.rest().len()).filter(|&bytes| bytes < 2048).max();
    let sample = longest.unwrap_or(0).pow(2).clamp(1 << 14, 1 << 19);
    let rows = row::read(text.take(text.rest().floor_char_boundary(sample)));
    let is_label = |cell: &str| {
        let name = cell.strip_prefix('#').filter(|colour| colour.len() > 2).unwrap_or(cell);
        name.chars().all(|c| c.is_alphanumeric() || c == ' ' || c > '♟')
            || name.starts_with("\\u")
            || number(name).is_some()
    };
    (0..rows.len().min(TITLES)).any(|top| {
        let side = rows[top].cells.len();
        let grid = &rows[top..rows.len().min(top + side)];
        let (cells, names) = (labels(grid), labels(grid).unique().count());
        let off_by =
            |most: usize| grid.iter().filter(|row| row.cells.len().abs_diff(side) > most).count();
        let is_sign = |cell: &str| {
            cell.len() == 1 && cell.chars().all(|c| c.is_ascii_uppercase()) || !cell.is_ascii()
        };
        let is_near = cells.clone().all(is_sign) && names > 2 && off_by(2) == 0
            || side > 3 && (grid.len(), names, off_by(0), off_by(1)) == (side, side, 1, 0);
        grid.len() > 2
            && cells.clone().all(is_label)
            && if grid.len() > 3 && is_puzzle(grid) {
                cells.clone().any(|cell| number(cell).is_none())
                    || *otherwise == Valid::None
                    || *otherwise == Valid::Some && has_patches(grid)
            } else {
                is_near && *otherwise == Valid::None
            }
    })
}

/// Whether the squares that equal their left neighbour are at least a sixth of all. Regions form such
/// patches, while a list of columns that is a solution never repeats a number.
fn has_patches(grid: &[Row<'_>]) -> bool {
    let pairs = grid.iter().flat_map(|row| row.cells.iter().tuple_windows());
    6 * pairs.filter(|(left, right)| left == right).count() >= labels(grid).count()
}
