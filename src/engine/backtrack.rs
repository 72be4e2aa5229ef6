//! The baseline: row by row, on bit masks, as a contest programmer would write it.
//!
//! A row takes each of its free squares from the left, and then stays empty if enough rows are
//! left. Solutions therefore come in lexicographic order, and memory does not grow with them.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::run::{Ending, Run};
use crate::board::{Open, Problem, Square};
use crate::outcome::Method;
use crate::stop::Stop;

/// Visits the solutions in lexicographic order, and stops after about `max_nodes` tries.
pub fn enumerate(
    run: &Run<'_>,
    problem: &Problem,
    max_nodes: u64,
    mut visit: impl FnMut(&[Square]) -> ControlFlow<()>,
) -> Ending {
    run.stage(Method::Backtrack, |work| {
        let mut meter = Meter { nodes: 0, max_nodes, stop: &run.stop };
        let flow = if problem.to_add() > problem.open_rows() {
            ControlFlow::Continue(())
        } else if problem.to_add() == 0 {
            visit(&[]).map_break(|()| Ending::Declined)
        } else if problem.n() <= 64 {
            Narrow::search(problem, &mut meter, visit)
        } else {
            wide(problem, &mut meter, visit)
        };
        work.add_nodes(meter.nodes);
        flow.break_value().unwrap_or(Ending::Exhausted)
    })
}

#[derive(Clone, Copy)]
struct Meter<'a> {
    nodes: u64,
    max_nodes: u64,
    stop: &'a Stop,
}

impl Meter<'_> {
    /// Counts a node, and looks at the limits once in `period`, a power of two.
    #[inline]
    fn tick(&mut self, period: u64) -> ControlFlow<Ending> {
        self.nodes += 1;
        if self.nodes & (period - 1) == 0 && (self.nodes >= self.max_nodes || self.stop.is_due()) {
            return ControlFlow::Break(Ending::Stopped);
        }
        ControlFlow::Continue(())
    }
}

/// A board whose rows fit a machine word.
struct Narrow<'a, V> {
    /// The open rows, and one more with no free square.
    rows: [Row; 65],
    queens: [Square; 64],
    add: usize,
    meter: Meter<'a>,
    visit: V,
}

#[derive(Clone, Copy, Default)]
struct Row {
    index: usize,
    free: u64,
    /// The distance to the next open row.
    gap: u32,
}

/// The squares of the current row that are attacked from above.
#[derive(Clone, Copy, Default)]
struct Attacks {
    straight: u64,
    rightward: u64,
    leftward: u64,
}

impl Attacks {
    fn below(self, queen: u64, gap: u32) -> Self {
        Self {
            straight: self.straight | queen,
            rightward: (self.rightward | queen) << gap,
            leftward: (self.leftward | queen) >> gap,
        }
    }

    fn any(self) -> u64 {
        self.straight | self.rightward | self.leftward
    }
}

impl<'a, V: FnMut(&[Square]) -> ControlFlow<()>> Narrow<'a, V> {
    fn search(problem: &Problem, meter: &mut Meter<'a>, visit: V) -> ControlFlow<Ending> {
        let open = Open::new(problem);
        let mut rows = [Row::default(); 65];
        let indices = open.rows().collect_vec();
        for (i, &index) in indices.iter().enumerate() {
            let gap = indices.get(i + 1).map_or(0, |next| next - index) as u32;
            rows[i] = Row { index, free: open.free_word(index, 0), gap };
        }
        let add = problem.to_add();
        let mut search = Self { rows, queens: [Square::new(0, 0); 64], add, meter: *meter, visit };
        let flow = search.fill(0, 0, indices.len() - add, 0, 0, 0);
        *meter = search.meter;
        flow
    }

    /// Places queen number `placed` in row `at`, or up to `spare` rows below it. The masks are
    /// passed one by one so that they stay in registers.
    fn fill(
        &mut self,
        mut at: usize,
        placed: usize,
        spare: usize,
        straight: u64,
        rightward: u64,
        leftward: u64,
    ) -> ControlFlow<Ending> {
        let mut attacks = Attacks { straight, rightward, leftward };
        for spare in (0..spare + 1).rev() {
            let (row, next_free) = (self.rows[at % 64], self.rows[at % 64 + 1].free);
            let mut free = row.free & !attacks.any();
            while free != 0 {
                let queen = free & free.wrapping_neg();
                free ^= queen;
                self.meter.tick(4096)?;
                let below = attacks.below(queen, row.gap);
                let last = placed + 1 == self.add;
                if last || spare > 0 || next_free & !below.any() != 0 {
                    self.queens[placed % 64] =
                        Square::new(row.index, queen.trailing_zeros() as usize);
                    if last {
                        (self.visit)(&self.queens[..self.add]).map_break(|()| Ending::Declined)?;
                    } else {
                        self.fill(
                            at + 1,
                            placed + 1,
                            spare,
                            below.straight,
                            below.rightward,
                            below.leftward,
                        )?;
                    }
                }
            }
            attacks = attacks.below(0, row.gap);
            at += 1;
        }
        ControlFlow::Continue(())
    }
}

/// The same search for rows of many words, with its own stack, as it may be millions deep.
fn wide(
    problem: &Problem,
    meter: &mut Meter<'_>,
    mut visit: impl FnMut(&[Square]) -> ControlFlow<()>,
) -> ControlFlow<Ending> {
    let mut open = Open::new(problem);
    let rows = open.rows().collect_vec();
    let add = problem.to_add();
    let period = if problem.n() < 1 << 14 { 256 } else { 1 };
    let (mut queens, mut positions) = (Vec::new(), Vec::new());
    // The next square to try is in `rows[at]`, in column `from` or to its right.
    let (mut at, mut from) = (0, 0);
    loop {
        meter.tick(period)?;
        if queens.len() < add && rows.len() - at >= add - queens.len() {
            let Some(queen) = open.free_in_row(rows[at], from).next() else {
                (at, from) = (at + 1, 0);
                continue;
            };
            open.place(queen);
            queens.push(queen);
            positions.push(at);
            (at, from) = (at + 1, 0);
            if queens.len() == add {
                visit(&queens).map_break(|()| Ending::Declined)?;
            }
        } else if let Some((queen, position)) = queens.pop().zip(positions.pop()) {
            open.lift(queen);
            (at, from) = (position, queen.col + 1);
        } else {
            return ControlFlow::Continue(());
        }
    }
}
