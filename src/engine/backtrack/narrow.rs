//! The backtracker on a board whose rows fit a machine word, as a contest programmer would write
//! it.

use std::ops::ControlFlow;

use super::meter::Meter;
use crate::board::Square;
use crate::context::{Flow, Visit};
use crate::engine::masks::{Attacks, MAX_SIDE, Masks};
use crate::runtime::ones;

pub fn search(board: Masks, meter: &mut Meter<'_>, visit: Visit<'_>) -> Flow {
    let queens = [Square::new(0, 0); MAX_SIDE];
    Search { board, queens, meter, visit }.place(0, 0, Attacks::default())
}

struct Search<'a, 's, 'v> {
    board: Masks,
    queens: [Square; MAX_SIDE],
    meter: &'a mut Meter<'s>,
    visit: Visit<'v>,
}

impl Search<'_, '_, '_> {
    /// Places the next queen, after `placed` others, in row `top`, or in a later row if some may
    /// stay empty.
    fn place(&mut self, top: usize, placed: usize, mut attacks: Attacks) -> Flow {
        let later = self.board.add - placed - 1;
        for at in top..self.board.open_rows - later {
            let row = self.board.rows[at];
            for col in ones(row.free & !attacks.any()) {
                self.meter.tick()?;
                self.queens[placed] = Square::new(row.index, col);
                let below = attacks.below(1 << col, row.gap);
                // Most moves leave no square in the next row, so that is seen without a call.
                let may_skip_next = at + 1 + later < self.board.open_rows;
                if later == 0 {
                    (self.visit)(&self.queens[..=placed]).map_break(Ok)?;
                } else if may_skip_next || self.board.rows[at + 1].free & !below.any() != 0 {
                    self.place(at + 1, placed + 1, below)?;
                }
            }
            attacks = attacks.below(0, row.gap);
        }
        ControlFlow::Continue(())
    }
}
