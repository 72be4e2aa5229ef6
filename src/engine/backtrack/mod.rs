//! The baseline: backtracking row by row.
//!
//! A row takes each of its free squares from the left, and then stays empty if enough rows are
//! left. Solutions therefore come in lexicographic order, and memory does not grow with them.

mod meter;
mod narrow;
mod wide;

use std::ops::ControlFlow;

use meter::Meter;
pub use meter::NODE;

use super::masks::Masks;
use crate::board::{Square, Symmetry};
use crate::context::{Context, Listing, Visit, ended};
use crate::error::Attempt;
use crate::model::{Open, OpenBoard};
use crate::result::Method;
use crate::runtime::Budget;

/// Shards share out the subtrees at this depth of the search for symmetric solutions.
const SPLIT_DEPTH: usize = 3;

pub fn list(cx: &Context<'_>, board: OpenBoard<'_>, budget: Budget, visit: Visit<'_>) -> Listing {
    cx.answer(Method::Backtrack, |stage| {
        let mut meter = Meter::new(board.n(), budget, cx.stop);
        let flow = match board.as_plain().and_then(Masks::new) {
            Some(masks) => narrow::search(masks, &mut meter, visit),
            None if board.is_overfull() => ControlFlow::Continue(()),
            None => wide::search(board, Symmetry::default(), &mut meter, |_, _, _| true, visit),
        };
        stage.add_nodes(meter.nodes);
        ended(flow)
    })
}

/// Shows the search to `watch`, which gets the queens on the board each time that one is placed.
/// It ends at the first solution, or once `watch` has said no. True if it came to a solution.
#[cfg(feature = "web")]
pub fn watch(
    cx: &Context<'_>,
    board: OpenBoard<'_>,
    watch: &mut dyn FnMut(&[Square]) -> bool,
) -> Attempt<bool> {
    let mut meter = Meter::new(board.n(), Budget::UNLIMITED, cx.stop);
    let is_wanted = |_: &Open<'_>, _, queens: &[Square]| watch(queens);
    let stop_at_first = &mut |_: &[Square]| ControlFlow::Break(());
    let flow = wide::search(board, Symmetry::default(), &mut meter, is_wanted, stop_at_first);
    Ok(ended(flow)?.is_break())
}

/// For each of `symmetries` in turn, visits this shard's share of the solutions that it leaves as
/// they are.
pub fn list_symmetric(
    cx: &Context<'_>,
    board: OpenBoard<'_>,
    symmetries: &[Symmetry],
    visit: Visit<'_>,
) -> Attempt<()> {
    let mut meter = Meter::new(board.n(), Budget::UNLIMITED, cx.stop);
    let mut subtrees = 0;
    let mut is_ours = |open: &Open<'_>, depth: usize, queens: &[Square]| {
        if depth > SPLIT_DEPTH || depth < SPLIT_DEPTH && queens.len() < board.to_add() {
            return true;
        }
        subtrees += 1;
        cx.share.describe(open.rows().chain(open.cols()).map(|i| i as u64));
        cx.share.own().owns(subtrees)
    };
    let search =
        |&symmetry: &Symmetry| wide::search(board, symmetry, &mut meter, &mut is_ours, visit);
    cx.stage(Method::Symmetric, |_| ended(symmetries.iter().try_for_each(search)).map(drop))
}
