//! Narrowed formulas, which have variables for only a few of the free squares.
//!
//! For a few queens on a roomy board, building the exact formula costs far more than solving it.
//! For example, 14 queens on a board of side 50 need a formula of 2,500 squares, but 56 well-chosen
//! squares already hold a solution. A narrowed formula can find a solution, but only the exact one
//! can say that there is none.

use itertools::Itertools;

use super::solver::Sat;
use crate::board::Square;
use crate::context::{Context, Credited, Queens};
use crate::error::{Attempt, finished};
use crate::model::{Model, OpenBoard};
use crate::result::Method;
use crate::runtime::Budget;

/// The number of squares that each row gets in the successive formulas.
const WIDTHS: [usize; 3] = [4, 12, 48];
/// A narrowed formula that needs more than this is harder than the next wider one.
const BUDGET: Budget = Budget::microseconds(13_100);
const MAX_SQUARES: usize = 1 << 20;

/// Gives varisat ever wider formulas. `None` means that none of them had a solution, which says
/// nothing about the problem. Any other result has a solution.
pub fn solve(cx: &Context<'_>, model: &Model) -> Attempt<Option<Credited<Option<Queens>>>> {
    let Some(board) = model.as_open_board() else { return Ok(None) };
    let fits = |&width: &usize| model.add().saturating_mul(width) <= MAX_SQUARES;
    for width in WIDTHS.into_iter().take_while(fits) {
        let narrowed = model.restricted_to(chosen_squares(board, width), cx.stop)?;
        let found = finished(Sat::limited(cx, BUDGET).solve(cx, &narrowed))?;
        if found.as_ref().is_some_and(|found| found.answer.is_some()) {
            cx.stage(Method::Sat, |stage| stage.is_narrowed = true);
            return Ok(found);
        }
    }
    Ok(None)
}

/// Up to `width` free squares from each of the first `add` rows that have any. Each row starts two
/// open columns further right than the last, a knight's move, so that few of them attack each
/// other.
fn chosen_squares(board: OpenBoard<'_>, width: usize) -> Vec<Square> {
    let open = board.open();
    let add = board.to_add();
    let starts = open.cols().step_by(2).take(add).collect_vec();
    let window = |(row, &start): (usize, &usize)| {
        let wrapped = open.free_in_row(row, 0).take_while(|square| square.col < start);
        open.free_in_row(row, start).chain(wrapped).take(width).sorted_unstable().collect_vec()
    };
    let rows = open.rows().zip(starts.iter().cycle());
    rows.map(window).filter(|squares| !squares.is_empty()).take(add).flatten().collect()
}
