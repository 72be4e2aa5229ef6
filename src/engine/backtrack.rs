//! The baseline: row by row, on bit masks, as a contest programmer would write it.
//!
//! A row takes each of its free squares from the left, and then stays empty if enough rows are
//! left. Solutions therefore come in lexicographic order, and memory does not grow with them.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::masks::{self, Attacks, Row};
use super::{Algorithm, Context, Ending, Scope, Visit};
use crate::board::{MAX_DRAWN_SIDE, Open, Square, ones};
use crate::error::Attempt;
use crate::model::{Free, Groups, Model};
use crate::result::Method;
use crate::runtime::Stop;

/// Gives up after about so many nodes.
pub struct Backtrack(pub u64);

impl Algorithm for Backtrack {
    fn scope(&self) -> Scope {
        Scope { seeded: false, ordered: true, ..Scope::USUAL }
    }

    fn list(&self, cx: &Context<'_>, model: &Model<'_>, visit: Visit<'_>) -> Attempt<Ending> {
        enumerate(cx, model, self.0, visit)
    }
}

fn enumerate(
    cx: &Context<'_>,
    model: &Model<'_>,
    max_nodes: u64,
    mut visit: impl FnMut(&[Square]) -> ControlFlow<()>,
) -> Attempt<Ending> {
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
        } else if !model.problem.board().is_plain() && model.problem.n() <= MAX_DRAWN_SIDE {
            checking_ahead(model.groups(cx.stop)?, model.add(), &mut meter, visit)
        } else {
            wide(model, &mut meter, visit)
        };
        stage.add_nodes(meter.nodes);
        Ok(flow.break_value().unwrap_or(Ending::Exhausted))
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
        let (rows, add, open_rows) =
            (masks::rows(model.problem), model.add(), masks::open_rows(model.problem));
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

/// The same search for rows of many words, with its own stack, as it may be millions deep. A row must
/// hold one queen at most.
fn wide(
    model: &Model<'_>,
    meter: &mut Meter<'_>,
    mut visit: impl FnMut(&[Square]) -> ControlFlow<()>,
) -> ControlFlow<Ending> {
    let mut open = Open::new(model.problem);
    let rows = open.rows().collect_vec();
    let add = model.add();
    let (mut queens, mut positions) = (Vec::new(), Vec::new());
    // The next square to try is in `rows[at]`, in column `from` or to its right.
    let (mut at, mut from) = (0, 0);
    loop {
        meter.tick()?;
        let missing = add - queens.len();
        if missing > 0 && rows.len() - at >= missing {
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

/// The same order under the other rules, with forward checking. Without it the search would learn only
/// at the bottom of the board that it had spoilt a region at the top.
///
/// The first free square gets a queen, and then stays empty. A forced queen is in every solution below
/// its node, so placing it out of turn keeps their order.
fn checking_ahead(
    board: &Groups,
    add: usize,
    meter: &mut Meter<'_>,
    mut visit: impl FnMut(&[Square]) -> ControlFlow<()>,
) -> ControlFlow<Ending> {
    let mut free = Free::new(board, board.spanning().count());
    // For each choice: its square, and how many queens and removed squares came before it.
    let mut choices: Vec<(u32, usize, usize)> = Vec::new();
    let mut queens: Vec<Square> = Vec::new();
    loop {
        let missing = add - queens.len();
        if missing == 0 {
            visit(&queens).map_break(|()| Ending::Declined)?;
        } else if free.has_room(missing)
            && let Some(first) = { free.iter().next() }
        {
            meter.tick()?;
            let square = free.forced(missing).unwrap_or_else(|| {
                choices.push((first, queens.len(), free.removed().len()));
                first
            });
            queens.push(board.squares()[square as usize]);
            free.place(square);
            continue;
        }
        let Some((tried, placed, removed)) = choices.pop() else {
            return ControlFlow::Continue(());
        };
        queens.truncate(placed);
        free.restore(removed);
        free.remove(tried);
    }
}
