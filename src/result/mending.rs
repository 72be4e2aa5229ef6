//! The result of mending a region puzzle.

use super::Difficulty;
use crate::board::{Problem, Square};

/// A square that goes over to another region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The square.
    pub square: Square,
    /// Its region before.
    pub from: char,
    /// Its region after.
    pub to: char,
}

/// The result of [`Run::mend`](crate::Run::mend).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mending {
    /// The puzzle after the moves.
    pub problem: Problem,
    /// The moves. There are none if the puzzle had one solution already, or if no way was found.
    pub moves: Vec<Move>,
    /// Whether `problem` is known to have exactly one solution.
    pub is_unique: bool,
    /// Its grade, unless it is not unique or time ran out first.
    pub difficulty: Option<Difficulty>,
}

impl Mending {
    /// `unique` if nothing had to change, `mended` or `unknown`.
    pub fn status(&self) -> &'static str {
        match (self.is_unique, self.moves.is_empty()) {
            (true, true) => "unique",
            (true, false) => "mended",
            (false, _) => "unknown",
        }
    }
}
