//! The backtracker on a board whose rows fit a machine word, as a contest programmer would write it.

use std::ops::ControlFlow;

use super::meter::Meter;
use crate::board::Square;
use crate::context::{Flow, Visit};
use crate::engine::masks::{Attacks, Masks};
use crate::runtime::ones;

pub fn search(board: Masks, meter: &mut Meter<'_>, visit: Visit<'_>) -> Flow {
    let (stack, queens) = ([Default::default(); 64], [Square::new(0, 0); 64]);
    let mut search = Search { board, stack, queens, meter: *meter, visit };
    let flow = search.choose_row(0, 0, Attacks::default());
    *meter = search.meter;
    flow
}

struct Search<'a, 'v> {
    board: Masks,
    /// For each row that [`Self::fill`] is in: its untried squares, of which the lowest has the queen, and
    /// the attacks on it.
    stack: [(u64, Attacks); 64],
    queens: [Square; 64],
    meter: Meter<'a>,
    visit: Visit<'v>,
}

impl Search<'_, '_> {
    /// Places the next queen, after `placed` others, in row `at`, or in a later row if some may stay empty.
    fn choose_row(&mut self, at: usize, placed: usize, mut attacks: Attacks) -> Flow {
        let last_choice = self.board.open_rows - (self.board.add - placed);
        for at in at..last_choice {
            let row = self.board.rows[at];
            for col in ones(row.free & !attacks.any()) {
                self.meter.tick()?;
                self.queens[placed] = Square::new(row.index, col);
                if placed + 1 == self.board.add {
                    (self.visit)(&self.queens[..self.board.add]).map_break(Ok)?;
                } else {
                    self.choose_row(at + 1, placed + 1, attacks.below(1 << col, row.gap))?;
                }
            }
            attacks = attacks.below(0, row.gap);
        }
        self.fill(last_choice, attacks)
    }

    /// Places a queen in row `top` and in every later row. Nearly all the time is spent here, so it is a
    /// loop with its own stack.
    fn fill(&mut self, top: usize, mut attacks: Attacks) -> Flow {
        let (mut at, mut nodes) = (top, self.meter.nodes);
        let mut free = self.board.rows[at].free & !attacks.any();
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
            let below = attacks.below(free & free.wrapping_neg(), self.board.rows[at % 64].gap);
            let next = self.board.rows[at % 64 + 1].free & !below.any();
            if next != 0 {
                (at, free, attacks) = (at + 1, next, below);
            } else if at + 1 == self.board.open_rows && self.visit_filled(top).is_break() {
                break ControlFlow::Break(Ok(()));
            } else {
                free &= free - 1;
            }
        };
        self.meter.nodes = nodes;
        flow
    }

    /// Reads the queens of the rows from `top` on off the stack, and passes on the solution.
    fn visit_filled(&mut self, top: usize) -> ControlFlow<()> {
        for (queen, at) in
            self.queens[..self.board.add].iter_mut().rev().zip((top..self.board.open_rows).rev())
        {
            *queen =
                Square::new(self.board.rows[at].index, self.stack[at].0.trailing_zeros() as usize);
        }
        (self.visit)(&self.queens[..self.board.add])
    }
}
