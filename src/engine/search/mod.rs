//! A complete search on bitsets that branches on the tightest row or column.
//!
//! A [`Position`] holds the board: packed into vectors where it fits, and wide otherwise. This file
//! picks one; [`tree`] runs the search over it.

mod blame;
mod guide;
mod packed;
mod position;
mod split;
mod swarm;
mod team;
mod tree;
mod wide;

use packed::{Packed, Tables};
use position::Position;
use swarm::Swarm;
use tree::Tree;
pub use tree::{Goal, Tally};
use wide::Wide;

use super::run::{Ending, Run, Verdict};
use super::simd::{Lane, Simd, Vectorised};
use crate::board::{Direction, Incidence, MAX_FREE_SQUARES, Problem};
use crate::error::{Error, Result};
use crate::outcome::{Count, Method};

/// The squares that a search of `problem` has to consider.
pub fn board(run: &Run<'_>, problem: &Problem) -> Result<Incidence> {
    if !(1..=problem.open_rows()).contains(&problem.to_add()) {
        return Ok(Incidence::new(Vec::new()));
    }
    run.stage(Method::Search, |_| Incidence::of(problem, &run.stop)).ok_or_else(|| {
        if run.stop.is_due() {
            return Error::stopped();
        }
        Error::TooLarge(format!(
            "the board is too large to search: {} open rows and columns are past the limit of \
             {MAX_FREE_SQUARES} free squares",
            problem.open_rows()
        ))
    })
}

/// Looks for a way to put `add` queens on `board`, and gives up after about `max_nodes`.
pub fn solve(run: &Run<'_>, board: &Incidence, add: usize, max_nodes: u64) -> Verdict {
    Verdict::first_of(|visit| search(run, board, add, Goal::Any { visit, max_nodes }).ending)
}

pub fn count(run: &Run<'_>, board: &Incidence, add: usize) -> Count {
    let tally = search(run, board, add, Goal::Count);
    tally.ending.with_count(tally.solutions)
}

pub fn search(run: &Run<'_>, board: &Incidence, add: usize, goal: Goal<'_>) -> Tally {
    run.stage(Method::Search, |work| {
        let tally = Search { run, board, add, goal }.dispatch();
        work.add_nodes(tally.nodes);
        tally
    })
}

struct Search<'a, 'g> {
    run: &'a Run<'a>,
    board: &'a Incidence,
    add: usize,
    goal: Goal<'g>,
}

impl Vectorised for Search<'_, '_> {
    type Output = Tally;

    fn with(self, simd: impl Simd) -> Tally {
        let Self { board, add, .. } = self;
        if Direction::STRAIGHT.iter().any(|&direction| board.lines(direction).len() < add) {
            self.over(None::<Wide<'_>>)
        } else if let Some(tables) = Tables::<u16, 32>::new(board, add) {
            self.packed(simd, &tables)
        } else if let Some(tables) = Tables::<u32, 64>::new(board, add) {
            self.packed(simd, &tables)
        } else if let Some(tables) = Tables::<u16, 128>::new(board, add) {
            self.packed(simd, &tables)
        } else if let Some(tables) = Tables::<u64, 128>::new(board, add) {
            self.packed(simd, &tables)
        } else {
            self.over(Wide::new(board, add))
        }
    }
}

impl Search<'_, '_> {
    fn packed<T: Lane, const N: usize>(self, simd: impl Simd, tables: &Tables<T, N>) -> Tally {
        let swarm = Swarm::new(simd, self.board, self.add);
        self.over(Packed::new(simd, tables, swarm))
    }

    /// With no position, the root is a dead end.
    fn over(self, root: Option<impl Position>) -> Tally {
        match root {
            Some(root) => Tree::new(self.run, self.board, self.add, root).search(self.goal),
            None => Tally::empty(Ending::Exhausted),
        }
    }
}
