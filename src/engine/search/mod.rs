//! A complete search on bitsets that branches on the tightest row or column.
//!
//! A [`Position`] holds the board: packed into vectors where it fits, and wide otherwise. This file
//! picks one; [`tree`] runs the search over it.

mod batch;
mod failures;
mod guide;
mod packed;
mod parallel;
mod position;
mod refutation;
mod split;
mod tree;
mod wide;

use batch::BatchSearch;
use packed::{Packed, Tables};
use position::{Explored, Position};
use tree::{Goal, Tree};
use wide::Wide;

use super::{Algorithm, Context, Ending, Log, Queens, Scope, Visit, first_of};
use crate::error::Attempt;
use crate::model::{Groups, Model};
use crate::result::{Count, Method, Verdict};
use crate::runtime::simd::{Lane, Simd, Vectorised};

/// The most free squares that the search takes in batches.
pub const BATCH_SQUARES: usize = *batch::SQUARES.end() as usize;

/// Looking for one solution, it gives up after so many pauses, of about a tenth of a millisecond.
pub struct Search(pub u64);

impl Algorithm for Search {
    fn scope(&self) -> Scope {
        Scope { threaded: true, ..Scope::USUAL }
    }

    fn admit(&self, cx: &Context<'_>, model: &Model<'_>) -> Attempt<()> {
        model.groups(cx.stop).map(drop)
    }

    fn solve(&self, cx: &Context<'_>, model: &Model<'_>) -> Attempt<Verdict<Queens>> {
        first_of(|visit| Ok(search(cx, model, Goal::Any { visit, max_pauses: self.0 })?.ending))
    }

    fn list(&self, cx: &Context<'_>, model: &Model<'_>, visit: Visit<'_>) -> Attempt<Ending> {
        Ok(search(cx, model, Goal::All(visit))?.ending)
    }

    /// Each spanning family must be one that `log` requires.
    fn refute(
        &self,
        cx: &Context<'_>,
        model: &Model<'_>,
        log: &mut dyn Log,
    ) -> Attempt<Verdict<Queens>> {
        match search(cx, model, Goal::Refute(log))?.ending {
            Ending::Exhausted => Ok(Verdict::Impossible),
            Ending::Declined | Ending::Stopped => self.solve(cx, model),
        }
    }

    fn count(&self, cx: &Context<'_>, model: &Model<'_>) -> Attempt<Count> {
        search(cx, model, Goal::Count)
            .map(|explored| explored.ending.with_count(explored.solutions))
    }
}

fn search(cx: &Context<'_>, model: &Model<'_>, goal: Goal<'_>) -> Attempt<Explored> {
    cx.stage(Method::Search, |stage| {
        // No queens, and too many, need no squares.
        let bare = (model.add() == 0 || model.is_overfull())
            .then(|| model.narrowed_to(Vec::new(), cx.stop))
            .transpose()?;
        let board = bare.as_ref().unwrap_or(model).groups(cx.stop)?;
        let explored = Request { cx, board, add: model.add(), goal }.dispatch()?;
        stage.add_nodes(explored.nodes);
        Ok(explored)
    })
}

struct Request<'a, 'g> {
    cx: &'a Context<'a>,
    board: &'a Groups,
    add: usize,
    goal: Goal<'g>,
}

impl Vectorised for Request<'_, '_> {
    type Output = Attempt<Explored>;

    fn with(self, simd: impl Simd) -> Attempt<Explored> {
        let Self { board, add, .. } = self;
        if board.spanning().any(|family| family.len() < add) {
            self.over(None::<Wide<'_>>)
        } else if let Some(tables) = Tables::<u16, 32>::new(simd, board, add) {
            self.packed(simd, &tables)
        } else if let Some(tables) = Tables::<u32, 64>::new(simd, board, add) {
            self.packed(simd, &tables)
        } else if let Some(tables) = Tables::<u16, 128>::new(simd, board, add) {
            self.packed(simd, &tables)
        } else if let Some(tables) = Tables::<u32, 128>::new(simd, board, add) {
            self.packed(simd, &tables)
        } else if let Some(tables) = Tables::<u64, 128>::new(simd, board, add) {
            self.packed(simd, &tables)
        } else {
            let counts = matches!(self.goal, Goal::Count);
            self.over(Wide::new(board, add, counts))
        }
    }
}

impl Request<'_, '_> {
    fn packed<T: Lane, const N: usize>(
        self,
        simd: impl Simd,
        tables: &Tables<T, N>,
    ) -> Attempt<Explored> {
        let batch = BatchSearch::new(simd, self.board, self.add);
        self.over(Packed::new(simd, tables, batch))
    }

    /// With no position, the root is a dead end.
    fn over(self, root: Option<impl Position>) -> Attempt<Explored> {
        match root {
            Some(root) => Tree::new(self.cx, self.board, self.add, root).search(self.goal),
            None => Ok(Explored::ending(Ending::Exhausted)),
        }
    }
}
