//! The options for reading a file. They supply what the file may not say itself, such as its format
//! or the size of its board.

use super::InputFormat;
use super::table::Sign;
use crate::board::Shape;
use crate::naming::Naming;
use crate::setting::Setting;

/// How to read a file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format of a problem file. If it is `None`, the format is guessed.
    pub from: Option<InputFormat>,
    /// The shape of the board. It must agree with a file that gives its own.
    pub size: Option<Shape>,
    /// The number of stars. It takes the place of any number that the file gives, or seems to give.
    pub stars: Option<usize>,
    /// A character to read as a queen in a grid.
    pub queen_char: Option<char>,
    /// A character to read as a free square in a grid.
    pub free_char: Option<char>,
    /// Characters to read as blocked squares in a grid.
    pub block_chars: Vec<char>,
    /// Allows `queen_char`, `free_char` and `block_chars` for a file that is not a grid, which is
    /// otherwise an error. Set it when they may be meant for another file.
    pub spare_signs: bool,
    /// Excludes only this many diagonals, from the start of an Essence file's `diags` list.
    pub take_diagonals: Option<usize>,
    /// Whether an answer counts from 0 or from 1. If it is `None`, an answer with a 0 counts from
    /// 0, one with an n counts from 1, and one with neither counts from 0.
    pub base: Option<u8>,
    /// What a flat list of numbers holds, where that makes a difference.
    pub layout: Option<Layout>,
    /// Reads the boards as placements for [`Draft::judge`](super::Draft::judge), so that results
    /// and answers are accepted as well as problems.
    pub placements: bool,
    /// Reads only the last placement or denial of a file of answers. The text above it may be
    /// anything.
    pub last: bool,
    /// Says that the boards are for finding the most or the fewest queens. A board that is to be
    /// filled needs as many regions as rows, and these do not.
    pub any_count: bool,
    /// How error messages name these options. A command can have them named by its flags.
    pub naming: Naming,
    /// Whether a drawn board may have the letter of its region before each square, as in
    /// `A. AQ B.`.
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
    /// Each character that has been given a meaning in a grid.
    pub(super) fn signs(&self) -> impl Iterator<Item = (char, Sign)> {
        let queen = self.queen_char.map(|c| (c, Sign::Queen));
        let free = self.free_char.map(|c| (c, Sign::Free));
        queen.into_iter().chain(free).chain(self.block_chars.iter().map(|&c| (c, Sign::Blocked)))
    }

    /// The message about a board whose shape is not the `size` of these options.
    pub(super) fn other_size(&self, own: Shape, size: Shape) -> String {
        format!("this board is {own}, but {} says {size}", self.naming.of(Setting::Size))
    }

    /// The end of a message about a file that does not give the size of its board.
    pub(super) fn missing_size(&self) -> String {
        format!("the board size: add {}", self.naming.of(Setting::Size))
    }

    pub(super) fn names_signs(&self) -> bool {
        self.signs().next().is_some()
    }
}
