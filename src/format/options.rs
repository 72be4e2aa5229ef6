//! What a file may not say itself.

use super::InputFormat;
use crate::board::Shape;
use crate::naming::Naming;

/// How to read a file.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format of a problem. Without it, it is guessed.
    pub from: Option<InputFormat>,
    /// The shape of the board. It must agree with a file that gives its own.
    pub size: Option<Shape>,
    /// In a grid, this is a queen.
    pub queen_char: Option<char>,
    /// In a grid, this is a free square.
    pub free_char: Option<char>,
    /// In a grid, this is a blocked square.
    pub block_char: Option<char>,
    /// Those three may be meant for another file, so it is no error if this one is not a grid.
    pub spare_signs: bool,
    /// Of an Essence list of diagonals, only this many count.
    pub take_diagonals: Option<usize>,
    /// Whether an answer counts from 0 or from 1. Without it, a 0 means from 0, an n means from 1,
    /// and a list with neither is from 0.
    pub base: Option<u8>,
    /// What a flat list of numbers holds, where that makes a difference.
    pub layout: Option<Layout>,
    /// Boards are wanted for [`Draft::judge`](super::Draft::judge), so results and answers count too.
    pub placements: bool,
    /// What messages call these options.
    pub naming: Naming,
    /// In a drawn board, the letter of its region may stand before each square.
    pub(crate) lettered: bool,
}

/// What a flat list of numbers holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Layout {
    /// Each row's column
    Columns,
    /// A row and a column for each queen
    Pairs,
}

impl ReadOptions {
    /// The signs for a queen, a free square and a blocked one.
    pub(super) fn signs(&self) -> [Option<char>; 3] {
        [self.queen_char, self.free_char, self.block_char]
    }

    /// For the formats that know only square boards.
    pub(super) fn side(&self) -> Option<usize> {
        self.size.map(Shape::longer)
    }

    /// The end of a message about a file that does not give the size of its board.
    pub(super) fn missing_size(&self) -> String {
        format!("the board size: add {}", self.naming.of("ReadOptions::size"))
    }

    pub(super) fn names_signs(&self) -> bool {
        self.signs() != [None; 3]
    }
}
