//! Counting up to symmetry without listing. By Burnside's lemma, the number of classes is the mean,
//! over the symmetries, of the number of solutions that each leaves as they are. For the identity
//! that is the plain count. The others have so few that a backtracker finds them: it places each
//! queen together with its images.

use std::iter;

use itertools::Itertools;

use super::Context;
use crate::board::{Open, Problem, Rule, Square, Symmetry};
use crate::result::Method;

/// Shards share out the branches at this depth.
const SPLIT_DEPTH: usize = 3;

/// The sum, over `symmetries`, of the solutions that each keeps. `None` if the run is stopped.
pub fn count(cx: &Context<'_>, problem: &Problem, symmetries: &[Symmetry]) -> Option<u128> {
    cx.stage(Method::Symmetric, |_| {
        let open = Open::new(problem);
        let rows = open.rows().collect_vec();
        let mut search = OrbitSearch { problem, open, cx, branches: 0, nodes: 0 };
        symmetries
            .iter()
            .map(|&symmetry| search.count(symmetry, &rows, 0, problem.to_add(), 0))
            .sum()
    })
}

struct OrbitSearch<'a> {
    problem: &'a Problem,
    open: Open<'a>,
    cx: &'a Context<'a>,
    branches: u64,
    nodes: u64,
}

impl OrbitSearch<'_> {
    /// The ways to put `missing` queens in `rows`, some of which an image may have taken, from column
    /// `start` of the first on.
    fn count(
        &mut self,
        symmetry: Symmetry,
        rows: &[usize],
        start: usize,
        missing: usize,
        depth: usize,
    ) -> Option<u128> {
        if depth == SPLIT_DEPTH || depth < SPLIT_DEPTH && missing == 0 {
            self.branches += 1;
            self.cx.record_division(self.open.rows().chain(self.open.cols()).map(|i| i as u64));
            if !self.cx.shard.owns(self.branches) {
                return Some(0);
            }
        }
        if missing == 0 {
            return Some(1);
        }
        let mut total = 0;
        let mut open_rows = rows.iter().filter(|&&row| self.open.has_row(row)).count();
        for (at, &row) in rows.iter().enumerate() {
            if open_rows < missing && self.problem.rule() != Rule::Walls {
                break;
            } else if !self.open.has_row(row) {
                continue;
            }
            open_rows -= 1;
            let mut from = if at == 0 { start } else { 0 };
            while let Some(first) = { self.open.free_in_row(row, from).next() } {
                from = first.col + 1;
                self.nodes += 1;
                if self.nodes.is_multiple_of(1024) && self.cx.stop.is_due() {
                    return None;
                }
                let shape = self.problem.shape();
                let orbit = iter::successors(Some(first), move |&queen| {
                    Some(symmetry.square(queen, shape)).filter(|&next| next != first)
                });
                let fits = |open: &Open<'_>, queen: Square| queen >= first && open.is_free(queen);
                let placed = orbit
                    .clone()
                    .take_while(|&queen| {
                        fits(&self.open, queen) && {
                            self.open.place(queen);
                            true
                        }
                    })
                    .count();
                if placed == orbit.clone().count() && placed <= missing {
                    total +=
                        self.count(symmetry, &rows[at..], from, missing - placed, depth + 1)?;
                }
                orbit.take(placed).for_each(|queen| self.open.lift(queen));
            }
        }
        Some(total)
    }
}
