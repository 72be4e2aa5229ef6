//! A complete depth-first search that branches on the tightest row or column: the one with the
//! fewest free squares. After each move it places every queen that is forced, and turns back at a
//! dead end.
//!
//! | File | Job |
//! |---|---|
//! | This one | Picks how to hold the board |
//! | [`position`] | What the search needs of a board |
//! | [`wide`] | A board with any constraints, of any size |
//! | [`packed`] | A board of up to 64 open rows, with no side constraints, in vector registers |
//! | [`walk`] | The depth-first walk itself |
//! | [`cursor`] | A position of any type, for the code above the walk |
//! | [`tree`], [`split`], [`parallel`] | Restarts, cutting the tree into tasks, and threads |
//! | [`failures`] | Learning which lines to branch on |
//! | [`batch`] | The bottom of the tree, 512 nodes at a time |
//! | [`tally`] | The bottom of the tree of a count with any constraints, on bit sets |
//! | [`guide`] | Dives towards likely solutions |
//! | [`refutation`] | The walk that a proof is written from |

mod batch;
mod cursor;
mod failures;
mod guide;
mod packed;
mod parallel;
mod position;
mod refutation;
mod split;
mod tally;
mod tree;
mod walk;
mod wide;

use std::ops::ControlFlow;

use batch::BatchSearch;
use cursor::Cursor;
use packed::{Packed, Tables};
use tree::{Goal, Tree};
pub use walk::PAUSE;
use wide::{Branching, Wide};

use super::log::Log;
use crate::context::{Context, Counting, Listing, Solving, Visit, first_of};
use crate::error::Attempt;
use crate::model::{Constraints, Packing};
use crate::result::{Method, Stage};
use crate::runtime::Budget;
use crate::runtime::simd::{Lane, Simd, Vectorised};

/// The most free squares that the search takes in batches.
pub const BATCH_SQUARES: usize = *batch::SQUARES.end() as usize;

/// Looks for one solution. Each thread has the whole of `budget`.
pub fn solve(cx: &Context<'_>, constraints: &Constraints, budget: Budget) -> Solving {
    first_of(|visit| search(cx, constraints, Goal::Any(visit, budget)))
}

pub fn list(cx: &Context<'_>, constraints: &Constraints, visit: Visit<'_>) -> Listing {
    search(cx, constraints, Goal::All(visit))
}

pub fn count(cx: &Context<'_>, constraints: &Constraints, found: &mut u128) -> Counting {
    Ok(search(cx, constraints, Goal::Count(found))?.method)
}

/// Like [`solve`], but explains an "impossible" to `log`. The log's propagation must see all that
/// the search's does: which groups need a queen, and which squares a side constraint leaves.
pub fn refute(cx: &Context<'_>, constraints: &Constraints, log: &mut dyn Log) -> Solving {
    first_of(|visit| search(cx, constraints, Goal::Refute(visit, log)))
}

/// [`refute`] if there is a log, and otherwise [`solve`] with no limit.
pub fn settle(cx: &Context<'_>, board: &Packing, log: Option<&mut dyn Log>) -> Solving {
    match log {
        Some(log) => refute(cx, board, log),
        None => solve(cx, board, Budget::UNLIMITED),
    }
}

/// Lists in lexicographic order, on one thread, by always branching on the first row that has a
/// free square. That is backtracking with forward checking, and is reported as backtracking.
pub fn list_in_order(
    cx: &Context<'_>,
    constraints: &Constraints,
    budget: Budget,
    visit: Visit<'_>,
) -> Listing {
    cx.answer(Method::Backtrack, |stage| {
        let goal = Goal::InOrder(visit, budget);
        let root = Wide::new(constraints, Branching::FirstRow, false);
        Request { cx, constraints, goal, stage }.over(root)
    })
}

fn search(cx: &Context<'_>, constraints: &Constraints, goal: Goal<'_>) -> Listing {
    cx.answer(Method::Search, |stage| Request { cx, constraints, goal, stage }.dispatch())
}

struct Request<'a, 'g> {
    cx: &'a Context<'a>,
    constraints: &'a Constraints,
    goal: Goal<'g>,
    stage: &'a mut Stage,
}

impl Vectorised for Request<'_, '_> {
    type Output = Attempt<ControlFlow<()>>;

    /// Takes the smallest vectors that hold the board, and a [`Wide`] position if none do.
    fn with(self, simd: impl Simd) -> Self::Output {
        let constraints = self.constraints;
        if constraints.groups().spanning().any(|family| family.len() < constraints.add()) {
            return Ok(ControlFlow::Continue(()));
        }
        if let Some(board) = &constraints.as_packing() {
            if let Some(tables) = Tables::<u16, 32>::new(simd, board) {
                return self.packed(simd, board, &tables);
            }
            if let Some(tables) = Tables::<u32, 64>::new(simd, board) {
                return self.packed(simd, board, &tables);
            }
            if let Some(tables) = Tables::<u16, 128>::new(simd, board) {
                return self.packed(simd, board, &tables);
            }
            if let Some(tables) = Tables::<u32, 128>::new(simd, board) {
                return self.packed(simd, board, &tables);
            }
            if let Some(tables) = Tables::<u64, 128>::new(simd, board) {
                return self.packed(simd, board, &tables);
            }
        }
        let only_counts = matches!(self.goal, Goal::Count(_));
        self.over(Wide::new(constraints, Branching::Tightest, only_counts))
    }
}

impl Request<'_, '_> {
    fn packed<T: Lane, const N: usize>(
        self,
        simd: impl Simd,
        board: &Packing,
        tables: &Tables<T, N>,
    ) -> Attempt<ControlFlow<()>> {
        let batch = board.as_lines().and_then(|lines| BatchSearch::new(simd, lines));
        self.over(Packed::new(simd, tables, batch))
    }

    /// Searches from `root`, which is `None` if the forced moves alone lead to a dead end.
    fn over(self, root: Option<impl Cursor>) -> Attempt<ControlFlow<()>> {
        let Some(mut root) = root else { return Ok(ControlFlow::Continue(())) };
        let mut tree = Tree::new(self.cx, self.constraints, &mut root);
        let ending = tree.search(self.goal);
        self.stage.add_nodes(tree.nodes());
        ending
    }
}
