//! The baseline: row by row, on bit masks, as a contest programmer would write it.
//!
//! A row takes each of its free squares from the left, and then stays empty if enough rows are
//! left. Solutions therefore come in lexicographic order, and memory does not grow with them.

use std::collections::HashMap;
use std::ops::ControlFlow;

use itertools::Itertools;

use super::masks::{self, Attacks, Row};
use super::{Algorithm, Context, Ending, Scope, Visit};
use crate::board::{Open, Problem, Rule, Square, ones};
use crate::error::Attempt;
use crate::model::Model;
use crate::result::Method;
use crate::runtime::Stop;

/// Gives up after about so many nodes.
pub struct Backtrack(pub u64);

impl Algorithm for Backtrack {
    fn scope(&self) -> Scope {
        Scope { seeded: false, ordered: true, ..Scope::USUAL }
    }

    fn list(&self, cx: &Context<'_>, model: &Model<'_>, visit: Visit<'_>) -> Attempt<Ending> {
        Ok(enumerate(cx, model, self.0, visit))
    }
}

fn enumerate(
    cx: &Context<'_>,
    model: &Model<'_>,
    max_nodes: u64,
    mut visit: impl FnMut(&[Square]) -> ControlFlow<()>,
) -> Ending {
    cx.stage(Method::Backtrack, |stage| {
        // A node, and the visit that may follow it, take time linear in the side of the board.
        let period = ((1 << 16) / model.problem.n()) as u64;
        let mut meter = Meter { nodes: 0, next_look: period, period, max_nodes, stop: cx.stop };
        let flow = if model.is_overfull() {
            ControlFlow::Continue(())
        } else if model.add() == 0 {
            visit(&[]).map_break(|()| Ending::Declined)
        } else if masks::fits(model.problem) {
            Narrow::search(model, &mut meter, visit)
        } else {
            wide(model, &mut meter, visit)
        };
        stage.add_nodes(meter.nodes);
        flow.break_value().unwrap_or(Ending::Exhausted)
    })
}

/// Counts nodes, and looks at the limits once in `period` of them.
#[derive(Clone, Copy)]
struct Meter<'a> {
    nodes: u64,
    next_look: u64,
    period: u64,
    max_nodes: u64,
    stop: &'a Stop,
}

impl Meter<'_> {
    #[inline]
    fn tick(&mut self) -> ControlFlow<Ending> {
        self.nodes += 1;
        if self.nodes < self.next_look { ControlFlow::Continue(()) } else { self.look() }
    }

    #[cold]
    fn look(&mut self) -> ControlFlow<Ending> {
        self.next_look = self.nodes + self.period;
        if self.nodes >= self.max_nodes || self.stop.is_due() {
            return ControlFlow::Break(Ending::Stopped);
        }
        ControlFlow::Continue(())
    }
}

/// A board whose rows fit a machine word.
struct Narrow<'a, V> {
    /// The open rows, and one more with no free square.
    rows: [Row; 65],
    open_rows: usize,
    /// For each row that [`Self::fill`] is in: its untried squares, of which the lowest is taken.
    stack: [(u64, Attacks); 64],
    queens: [Square; 64],
    add: usize,
    meter: Meter<'a>,
    visit: V,
}

impl<'a, V: FnMut(&[Square]) -> ControlFlow<()>> Narrow<'a, V> {
    fn search(model: &Model<'_>, meter: &mut Meter<'a>, visit: V) -> ControlFlow<Ending> {
        let (rows, add, open_rows) = (
            masks::rows(model.problem),
            model.add(),
            model.problem.shape().height - model.problem.queens().len(),
        );
        let (stack, queens) = ([Default::default(); 64], [Square::new(0, 0); 64]);
        let mut search = Self { rows, open_rows, stack, queens, add, meter: *meter, visit };
        let flow = search.choose_row(0, 0, Attacks::default());
        *meter = search.meter;
        flow
    }

    /// Places queen number `placed` in row `at`, or in a later one if rows can be spared.
    fn choose_row(
        &mut self,
        at: usize,
        placed: usize,
        mut attacks: Attacks,
    ) -> ControlFlow<Ending> {
        let last_choice = self.open_rows - (self.add - placed);
        for at in at..last_choice {
            let row = self.rows[at];
            for col in ones(row.free & !attacks.any()) {
                self.meter.tick()?;
                self.queens[placed] = Square::new(row.index, col);
                if placed + 1 == self.add {
                    (self.visit)(&self.queens[..self.add]).map_break(|()| Ending::Declined)?;
                } else {
                    self.choose_row(at + 1, placed + 1, attacks.below(1 << col, row.gap))?;
                }
            }
            attacks = attacks.below(0, row.gap);
        }
        self.fill(last_choice, attacks)
    }

    /// Places a queen in row `top` and in every later row.
    fn fill(&mut self, top: usize, mut attacks: Attacks) -> ControlFlow<Ending> {
        let (mut at, mut nodes) = (top, self.meter.nodes);
        let mut free = self.rows[at].free & !attacks.any();
        let flow = loop {
            if free == 0 {
                if at == top {
                    break ControlFlow::Continue(());
                }
                at -= 1;
                (free, attacks) = self.stack[at % 64];
                free &= free - 1;
                if nodes >= self.meter.next_look {
                    self.meter.nodes = nodes;
                    self.meter.look()?;
                }
                continue;
            }
            nodes += 1;
            self.stack[at % 64] = (free, attacks);
            let below = attacks.below(free & free.wrapping_neg(), self.rows[at % 64].gap);
            let next = self.rows[at % 64 + 1].free & !below.any();
            if next != 0 {
                (at, free, attacks) = (at + 1, next, below);
            } else if at + 1 == self.open_rows && self.visit_filled(top).is_break() {
                break ControlFlow::Break(Ending::Declined);
            } else {
                free &= free - 1;
            }
        };
        self.meter.nodes = nodes;
        flow
    }

    fn visit_filled(&mut self, top: usize) -> ControlFlow<()> {
        for (queen, at) in self.queens[..self.add].iter_mut().rev().zip((top..self.open_rows).rev())
        {
            *queen = Square::new(self.rows[at].index, self.stack[at].0.trailing_zeros() as usize);
        }
        (self.visit)(&self.queens[..self.add])
    }
}

/// The same search for rows of many words and for every rule, with its own stack, as it may be millions deep.
fn wide(
    model: &Model<'_>,
    meter: &mut Meter<'_>,
    mut visit: impl FnMut(&[Square]) -> ControlFlow<()>,
) -> ControlFlow<Ending> {
    let mut open = Open::new(model.problem);
    let rows = open.rows().collect_vec();
    let (add, one_to_a_row) = (model.add(), model.problem.rule() != Rule::Walls);
    let regions = Regions::new(model.problem, &open);
    let (mut queens, mut positions) = (Vec::new(), Vec::new());
    // The next square to try is in `rows[at]`, in column `from` or to its right.
    let (mut at, mut from) = (0, 0);
    loop {
        meter.tick()?;
        let missing = add - queens.len();
        let has_rows = rows.len() - at >= if one_to_a_row { missing } else { 1 };
        if missing > 0 && has_rows && (from > 0 || regions.leave_room(rows[at], &queens, missing)) {
            let Some(queen) = open.free_in_row(rows[at], from).next() else {
                (at, from) = (at + 1, 0);
                continue;
            };
            open.place(queen);
            queens.push(queen);
            positions.push(at);
            (at, from) = if one_to_a_row { (at + 1, 0) } else { (at, queen.col + 1) };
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

/// For each region with a free square, the last row in which it has one. Without this, the search would
/// learn only at the bottom of the board that it had passed a region by.
struct Regions<'a>(&'a Problem, HashMap<char, usize>);

impl<'a> Regions<'a> {
    fn new(problem: &'a Problem, open: &Open<'_>) -> Self {
        let rows = open.rows().take(problem.board().regions.len());
        let free = rows.flat_map(|row| open.free_in_row(row, 0));
        Self(
            problem,
            free.filter_map(|square| Some((problem.region(square)?, square.row))).collect(),
        )
    }

    /// Whether the regions that reach `row` and have none of `queens` are enough.
    fn leave_room(&self, row: usize, queens: &[Square], missing: usize) -> bool {
        let Self(problem, last_rows) = self;
        let reaches = |queen: &&Square| {
            problem.region(**queen).is_some_and(|region| last_rows[&region] >= row)
        };
        last_rows.is_empty()
            || last_rows.values().filter(|&&last| last >= row).count()
                >= missing + queens.iter().filter(reaches).count()
    }
}
