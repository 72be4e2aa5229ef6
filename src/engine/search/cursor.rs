//! A [`Position`] of any type, for the code outside the walk.
//!
//! There are sixteen types of position: five layouts of lanes for each of three instruction sets,
//! and the wide one. Only the walk gains from being compiled for each. Everything above it goes
//! through `dyn Cursor`, and is compiled once.

use std::iter;

use super::position::{Move, Position};
use super::walk::Walk;
use crate::context::Flow;
use crate::runtime::simd::vectorised;

/// The methods that have no comment are those of [`Position`].
pub trait Cursor: Send + Sync {
    /// A clone, for another thread.
    fn fork(&self) -> Box<dyn Cursor + '_>;

    /// Has `walk` [explore](Walk::explore) the subtree below this position.
    fn explore(&mut self, walk: &mut Walk<'_>, budget: u64) -> Flow;

    /// The moves that the search would branch on, or `None` if this is a solution.
    fn moves(&mut self, salt: u32) -> Option<Vec<Move>>;

    fn play(&mut self, step: Move) -> bool;
    fn undo(&mut self);
    fn nodes(&mut self) -> &mut u64;
    fn missing(&self) -> usize;
    fn free_squares(&self) -> u64;
    fn is_free(&self, square: u32) -> bool;
    fn grain(&self) -> u64;
    fn queens(&self, squares: &mut Vec<u32>);
    fn learn(&mut self);
    fn pace(&self) -> u64;
}

impl<P: Position> Cursor for P {
    fn fork(&self) -> Box<dyn Cursor + '_> {
        Box::new(self.clone())
    }

    fn explore(&mut self, walk: &mut Walk<'_>, budget: u64) -> Flow {
        walk.explore(self, budget)
    }

    fn moves(&mut self, salt: u32) -> Option<Vec<Move>> {
        vectorised!(self, |position| {
            if Position::missing(position) == 0 {
                return None;
            }
            let mut choices = position.choices(salt);
            Some(iter::from_fn(|| position.next(&mut choices)).collect())
        })
    }

    fn play(&mut self, step: Move) -> bool {
        vectorised!(self, |position| Position::play(position, step))
    }

    fn undo(&mut self) {
        Position::undo(self);
    }

    fn nodes(&mut self) -> &mut u64 {
        Position::nodes(self)
    }

    fn missing(&self) -> usize {
        Position::missing(self)
    }

    fn free_squares(&self) -> u64 {
        Position::free_squares(self)
    }

    fn is_free(&self, square: u32) -> bool {
        Position::is_free(self, square)
    }

    fn grain(&self) -> u64 {
        Position::grain(self)
    }

    fn queens(&self, squares: &mut Vec<u32>) {
        Position::queens(self, squares);
    }

    fn learn(&mut self) {
        Position::learn(self);
    }

    fn pace(&self) -> u64 {
        Position::pace(self)
    }
}
