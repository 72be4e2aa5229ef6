//! Solutions up to symmetry. Two solutions are in one *class* if a symmetry of the problem takes
//! one to the other.

use std::collections::HashSet;
use std::ops::ControlFlow;

use itertools::Itertools;

use super::auto::symmetric;
use crate::board::{Shape, Square, Symmetry};
use crate::context::Context;
use crate::engine::{backtrack, frames, frontier, search};
use crate::error::{Attempt, finished};
use crate::model::Model;
use crate::plan::Features;

/// On a board with a side of at most this, all the solutions come at once.
const SMALL_SIDE: usize = 11;
const MAX_REMEMBERED_QUEENS: usize = 1 << 20;

/// Picks the lexicographically first solution of each class out of a listing.
///
/// It would be enough to pass on each solution that is the first of its class. But on a large
/// board, a search can spend years among solutions that are not. So the earliest classes are given
/// as soon as any member turns up, and are remembered, up to a limit on memory. A shard cannot do
/// that, as another shard may meet the same class.
pub struct Classes<'a> {
    group: &'a [Symmetry],
    shape: Shape,
    given: HashSet<Vec<Square>>,
    gives_early: bool,
}

impl<'a> Classes<'a> {
    pub fn new(group: &'a [Symmetry], shape: Shape, is_shard: bool) -> Self {
        let gives_early = shape.longer() > SMALL_SIDE && !is_shard;
        Self { group, shape, given: HashSet::new(), gives_early }
    }

    /// The first solution in the class of `queens`, if this is the time to give it.
    pub fn representative(&mut self, queens: &[Square]) -> Option<Vec<Square>> {
        let first = self.group.iter().map(|symmetry| symmetry.squares(queens, self.shape)).min()?;
        let has_room = self.given.len() < (MAX_REMEMBERED_QUEENS / queens.len().max(1)).max(8);
        let is_due = if has_room && self.gives_early {
            self.given.insert(first.clone())
        } else {
            queens.iter().copied().sorted_unstable().eq(first.iter().copied())
                && !self.given.contains(&first)
        };
        is_due.then_some(first)
    }
}

/// The sum, over `symmetries`, of the solutions that each leaves as they are.
///
/// That counts the classes without listing them. By Burnside's lemma, their number is the mean over
/// all the symmetries of the solutions that each keeps. For example, the identity keeps all 92
/// solutions of the chessboard, the half turn keeps 4 and the other six keep none, so there are 96
/// / 8 = 12 classes.
pub fn count_symmetric(cx: &Context<'_>, model: &Model, symmetries: &[Symmetry]) -> Attempt<u128> {
    let mut found = 0;
    if let Some(board) = model.as_open_board() {
        backtrack::list_symmetric(cx, board, symmetries, &mut |_| {
            found += 1;
            ControlFlow::Continue(())
        })?;
        return Ok(found);
    }
    let cx = &cx.without_checkpoint();
    let by_frames = Features::of(cx, model).frames();
    // The frontier does not divide its work among shards.
    if cx.share.shard.is_none() && by_frames.is_none_or(|board| board.shape.longer() <= SMALL_SIDE)
    {
        let board = model.constraints(cx.stop)?;
        let count = |&symmetry| frontier::count(cx, board, symmetry, &mut found).map(drop);
        if finished(symmetries.iter().try_for_each(count))?.is_some() {
            return Ok(found);
        }
    }

    // As a last resort, every solution is compared with its images.
    let mut found = 0;
    let shape = model.problem().shape();
    let visit = &mut |queens: &[Square]| {
        let own = Symmetry::default().squares(queens, shape);
        let keeping = symmetries.iter().filter(|symmetry| symmetry.squares(queens, shape) == own);
        found += keeping.count() as u128;
        ControlFlow::Continue(())
    };
    match by_frames {
        Some(board) => frames::list(cx, board, visit)?,
        None if model.problem().dominates() => symmetric::list(cx, model, true, visit)?,
        None => search::list(cx, &model.essentials(cx.stop)?, visit)?,
    };
    Ok(found)
}
