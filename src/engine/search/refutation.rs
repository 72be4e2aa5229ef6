//! The plain walk that a proof is written from, on a board whose spanning groups must all get a queen.

use super::position::{Move, Position};
use super::split;
use crate::engine::{Ending, Log};
use crate::error::Attempt;
use crate::model::Groups;
use crate::runtime::Stop;

/// Branches between two updates of the branching heuristic.
const PERIOD: u64 = 256;

pub struct Refutation<'a> {
    pub board: &'a Groups,
    pub log: &'a mut dyn Log,
    pub stop: &'a Stop,
    pub branches: u64,
}

impl Refutation<'_> {
    /// Ends as declined if there is a solution after all.
    pub fn walk(&mut self, position: &mut impl Position) -> Attempt<Ending> {
        let Some(moves) = split::moves(position, 0) else { return Ok(Ending::Declined) };
        for (tried, &step @ Move(square)) in (1..).zip(&moves) {
            self.branches += 1;
            if self.branches.is_multiple_of(PERIOD) {
                self.stop.check()?;
                position.learn();
            }
            // Once its rivals are refuted, the last square is forced.
            let is_assumed = tried < moves.len();
            if is_assumed {
                self.log.assume(self.board.squares()[square as usize])?;
            }
            if split::play(position, step) {
                let ending = self.walk(position)?;
                position.undo();
                if ending != Ending::Exhausted {
                    return Ok(ending);
                }
            }
            if is_assumed {
                self.log.refuted()?;
            }
        }
        Ok(Ending::Exhausted)
    }
}
