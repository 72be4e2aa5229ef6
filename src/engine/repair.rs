//! Repair, for huge boards: a greedy start, then swaps, in time and memory linear in the side.
//!
//! The idea is that of Sosič and Gu (1991). Here the queens never attack each other; what is
//! repaired is the rows that the greedy pass left empty. Repair is incomplete, and never says that
//! a problem is impossible.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::board::{Problem, Square};
use crate::context::{Context, Credited, Queens};
use crate::model::{Open, OpenBoard};
use crate::result::Method;
use crate::runtime::{Budget, Stop};

/// The columns that the greedy pass tries before it leaves a row empty.
const GREEDY_TRIES: usize = 128;
/// How many steps go by between two looks at the clock.
const PERIOD: usize = 1 << 13;
/// The cost of trying one swap.
const SWAP: Budget = Budget::nanoseconds(143);
/// Stands for the column of a row that has no queen.
const EMPTY: u32 = u32::MAX;

/// Queens that do not attack each other, with the empty rows and columns in which to look for more.
pub struct Repair<'a> {
    open: Open<'a>,
    /// The rows that are open in the problem, and the column of each one's queen.
    rows: Vec<u32>,
    cols: Vec<u32>,
    /// The greedy pass has been through this many of `rows`.
    visited: usize,
    /// Positions in `rows` that were visited and have no queen.
    empty_rows: Vec<u32>,
    empty_cols: Vec<u32>,
    random: Xoshiro256PlusPlus,
}

/// The swaps that are worth trying on any board. They cost about as much as the greedy pass on a
/// huge board, and as listing the squares on a small one.
pub fn usual_budget(problem: &Problem) -> Budget {
    let rows = problem.to_fill() as u64;
    SWAP.times(rows * (rows / 4).min(256))
}

impl<'a> Repair<'a> {
    pub fn new(cx: &Context<'_>, problem: OpenBoard<'a>) -> Self {
        cx.stage(Method::Repair, |_| {
            let open = problem.open();
            // A wide rectangle needs few of its columns.
            let count = problem.open_side().min((2 * problem.shape().height).max(1 << 20));
            let mut random = Xoshiro256PlusPlus::seed_from_u64(cx.seed);
            let mut empty_cols = Vec::with_capacity(count);
            // Shuffles as it goes, so that it can stop on time.
            for (i, col) in open.cols().take(count).enumerate() {
                if i.is_multiple_of(PERIOD) && i > 0 && cx.stop.is_due() {
                    break;
                }
                empty_cols.push(col as u32);
                empty_cols.swap(i, random.random_range(0..=i as u32) as usize);
            }
            let count = if cx.stop.is_due() { 0 } else { problem.shape().height };
            let mut rows = Vec::with_capacity(count.min(problem.open_side()));
            rows.extend(open.rows().take(count).map(|row| row as u32));
            let cols = Vec::with_capacity(rows.len());
            let empty_rows = Vec::new();
            Self { open, rows, cols, visited: 0, empty_rows, empty_cols, random }
        })
    }

    pub fn placed(&self) -> usize {
        self.visited - self.empty_rows.len()
    }

    /// The queens so far.
    pub fn queens(&self) -> Credited<Queens> {
        let mut queens = Vec::with_capacity(self.placed());
        queens.extend((0..self.visited).filter_map(|at| self.queen(at)));
        Credited { answer: queens, method: Method::Repair }
    }

    /// Adds queens until there are `add`, and returns them, or until `budget` is spent. A later
    /// call goes on from where this one ends.
    pub fn reach(
        &mut self,
        cx: &Context<'_>,
        add: usize,
        budget: Budget,
    ) -> Option<Credited<Queens>> {
        cx.stage(Method::Repair, |_| {
            self.place_greedily(add, cx.stop);
            for step in 0..budget.steps(SWAP) {
                let is_late = step.is_multiple_of(PERIOD as u64) && cx.stop.is_due();
                if !self.wants(add) || self.empty_rows.is_empty() || is_late {
                    break;
                }
                self.try_swap();
            }
            (self.placed() >= add).then(|| self.queens())
        })
    }

    /// The queens so far, without `released` of them that are drawn at random.
    pub fn all_but(&mut self, released: usize) -> Vec<Square> {
        self.queens().answer.partial_shuffle(&mut self.random, released).1.to_vec()
    }

    /// Whether another queen is wanted and has a column. Repair gives a column one queen at most,
    /// even where walls would allow more.
    fn wants(&self, add: usize) -> bool {
        self.placed() < add && !self.empty_cols.is_empty()
    }

    fn queen(&self, at: usize) -> Option<Square> {
        (self.cols[at] != EMPTY).then(|| self.square(at, self.cols[at]))
    }

    fn square(&self, at: usize, col: u32) -> Square {
        Square::new(self.rows[at] as usize, col as usize)
    }

    fn place_greedily(&mut self, add: usize, stop: &Stop) {
        // The columns are shuffled, so going round them in order is as good as drawing them.
        let mut cursor = 0;
        while self.wants(add) && self.visited < self.rows.len() {
            let at = self.visited;
            if (at + 1).is_multiple_of(PERIOD) && stop.is_due() {
                return;
            }
            let count = self.empty_cols.len();
            let start = if cursor < count { cursor } else { 0 };
            let mut tries = (start..count).chain(0..start).take(GREEDY_TRIES);
            match tries.find(|&i| self.open.admits(self.square(at, self.empty_cols[i]))) {
                Some(i) => {
                    cursor = i + 1;
                    self.cols.push(self.empty_cols.swap_remove(i));
                    self.open.place(self.square(at, self.cols[at]));
                }
                None => {
                    self.cols.push(EMPTY);
                    self.empty_rows.push(at as u32);
                }
            }
            self.visited += 1;
        }
    }

    /// Draws an empty row, an empty column and a queen at random. The queen and the square where
    /// the row meets the column are opposite corners of a rectangle. The queen is lifted, and the
    /// other two corners are tried. If both are free, a queen is gained. If one is, the gap moves
    /// to another row or column.
    fn try_swap(&mut self) {
        let mut pick = |count: usize| self.random.random_range(0..count as u32) as usize;
        let row_slot = pick(self.empty_rows.len());
        let col_slot = pick(self.empty_cols.len());
        let other = pick(self.visited);
        let at = self.empty_rows[row_slot] as usize;
        let col = self.empty_cols[col_slot];
        if !self.take(at, col) {
            let Some(queen) = self.queen(other) else { return };
            let old_col = std::mem::replace(&mut self.cols[other], EMPTY);
            self.open.lift(queen);
            match (self.take(at, old_col), self.take(other, col)) {
                (true, true) => {}
                (true, false) => {
                    self.empty_rows[row_slot] = other as u32;
                    return;
                }
                (false, true) => {
                    self.empty_cols[col_slot] = old_col;
                    return;
                }
                (false, false) => {
                    // The queen may have been all that attacked the empty corner.
                    if self.take(at, col) {
                        self.empty_rows[row_slot] = other as u32;
                        self.empty_cols[col_slot] = old_col;
                    } else {
                        self.take(other, old_col);
                    }
                    return;
                }
            }
        }
        self.empty_rows.swap_remove(row_slot);
        self.empty_cols.swap_remove(col_slot);
    }

    /// Puts a queen in an empty row and an empty column, if that square is free.
    fn take(&mut self, at: usize, col: u32) -> bool {
        let square = self.square(at, col);
        let free = self.open.admits(square);
        if free {
            self.open.place(square);
            self.cols[at] = col;
        }
        free
    }
}
