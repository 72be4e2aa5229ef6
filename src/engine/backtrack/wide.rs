//! The backtracker on a board of any size. It can keep to the solutions that a symmetry leaves as
//! they are.

use std::iter;
use std::ops::ControlFlow;

use itertools::Itertools;

use super::meter::Meter;
use crate::board::{Square, Symmetry};
use crate::context::{Flow, Visit};
use crate::model::{Open, OpenBoard};

/// A square that was given a queen by choice, with what is needed to take that back.
struct Choice {
    /// The position of its row among the open rows of the problem.
    at: usize,
    /// The rows from there on that had no queen.
    rows_left: usize,
    queens_before: usize,
}

/// Visits each solution that is its own image under `symmetry`. To that end, each chosen queen is
/// placed together with its *orbit*: its image, the image of that, and so on. Under the identity,
/// an orbit is one queen and every solution is visited.
///
/// `is_wanted` is asked before each subtree, with the number of choices above it and the queens
/// so far. The search keeps its own stack, as it may be millions of queens deep.
pub fn search(
    board: OpenBoard<'_>,
    symmetry: Symmetry,
    meter: &mut Meter<'_>,
    mut is_wanted: impl FnMut(&Open<'_>, usize, &[Square]) -> bool,
    visit: Visit<'_>,
) -> Flow {
    let mut open = board.open();
    let add = board.to_add();
    let shape = board.shape();
    if add == 0 && is_wanted(&open, 0, &[]) {
        return visit(&[]).map_break(Ok);
    }
    let rows = open.rows().collect_vec();
    let mut queens = Vec::<Square>::new();
    let mut choices = Vec::<Choice>::new();
    // The next square to try is in `rows[at]`, in column `from` or to its right.
    let mut at = 0;
    let mut from = 0;
    let mut rows_left = rows.len();
    loop {
        meter.tick()?;
        let missing = add - queens.len();
        if missing > 0 && at < rows.len() && (rows_left >= missing || board.rule().has_walls()) {
            let is_open = open.has_row(rows[at]);
            let Some(first) = is_open.then(|| open.free_in_row(rows[at], from).next()).flatten()
            else {
                at += 1;
                from = 0;
                rows_left = rows_left.saturating_sub(is_open.into());
                continue;
            };
            choices.push(Choice { at, rows_left, queens_before: queens.len() });
            let next =
                |&queen: &Square| Some(symmetry.square(queen, shape)).filter(|&next| next != first);
            // An orbit is tried only from its first square, so that none is tried twice.
            let fits = iter::successors(Some(first), next).all(|queen| {
                let fits = queens.len() < add && queen >= first && open.is_free(queen);
                if fits {
                    open.place(queen);
                    queens.push(queen);
                    rows_left = rows_left.saturating_sub(1);
                }
                fits
            });
            if fits && is_wanted(&open, choices.len(), &queens) {
                if queens.len() < add {
                    from = first.col + 1;
                    continue;
                }
                visit(&queens).map_break(Ok)?;
            }
        }
        let Some(choice) = choices.pop() else { return ControlFlow::Continue(()) };
        at = choice.at;
        from = queens[choice.queens_before].col + 1;
        rows_left = choice.rows_left;
        queens.drain(choice.queens_before..).for_each(|queen| open.lift(queen));
    }
}
