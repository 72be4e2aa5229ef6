//! The plain walk that a proof is written from.
//!
//! Each branch but the last of a node is a queen that is assumed and then refuted. The last needs
//! no assumption, as it is all that is left once the others have failed.

use std::ops::ControlFlow;

use super::cursor::Cursor;
use super::position::Move;
use super::walk::Found;
use crate::board::Square;
use crate::engine::log::Log;
use crate::error::Attempt;
use crate::runtime::Stop;

/// The branches between two updates of the branching heuristic.
const PERIOD: u64 = 256;

pub struct Refutation<'a> {
    pub squares: &'a [Square],
    pub log: &'a mut dyn Log,
    pub found: Found<'a>,
    pub stop: &'a Stop,
    pub branches: u64,
}

impl Refutation<'_> {
    /// Refutes `position`, and leaves it as it was. Breaks if there is a solution after all.
    pub fn walk(&mut self, position: &mut dyn Cursor) -> Attempt<ControlFlow<()>> {
        // Last branches are taken in a loop, as a chain of them can be as long as the squares are
        // many.
        for depth in 0_usize.. {
            let Some(moves) = position.moves(0) else {
                let mut queens = Vec::new();
                position.queens(&mut queens);
                return Ok((self.found)(&queens));
            };
            for &step @ Move(square) in &moves[..moves.len() - 1] {
                self.log.assume(self.squares[square as usize])?;
                if self.play(position, step)? {
                    if self.walk(position)?.is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                    position.undo();
                }
                self.log.refuted()?;
            }
            if !self.play(position, moves[moves.len() - 1])? {
                (0..depth).for_each(|_| position.undo());
                break;
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn play(&mut self, position: &mut dyn Cursor, step: Move) -> Attempt<bool> {
        self.branches += 1;
        if self.branches.is_multiple_of(PERIOD) {
            self.stop.check()?;
            position.learn();
        }
        Ok(position.play(step))
    }
}
