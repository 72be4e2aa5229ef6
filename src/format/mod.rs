//! File formats, one to a file. Each converts to and from 0-based squares at its own edge.

mod asp;
pub(crate) mod claim;
mod csv;
pub(crate) mod dump;
mod entry;
mod essence;
pub(crate) mod fen;
#[cfg(test)]
mod fuzz;
pub(crate) mod grid;
mod guess;
pub(crate) mod json;
pub(crate) mod leetcode;
mod pat;
mod rows;
mod scene;
pub(crate) mod svg;
pub(crate) mod text;
mod title;
pub(crate) mod topcoder;

pub(crate) use entry::Entry;
pub(crate) use guess::guess;
pub(crate) use scene::{Cell, Highlight, Scene};

use crate::text::{Parsed, Scanner};

/// A format that problems are read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum InputFormat {
    /// One object, or one a line
    Json,
    /// {rows}, {cols}, add
    Topcoder,
    /// K, then K lines of N and each column's 1-based row
    Pat,
    /// Rows of Q, . and #
    Grid,
    /// A queen a line, as row,col; needs -n
    Csv,
    /// CSPLib parameter files
    Essence,
    /// num and block facts
    Asp,
    /// Forsyth-Edwards notation
    Fen,
    /// A problem a line: N, then each row's 1-based column or 0
    Rows,
}

/// What the user said about a file that the file may not say itself.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hints {
    pub n: Option<usize>,
    /// Placements are wanted, so a JSON result is as good as a problem.
    pub placements: bool,
    /// In a grid, this too is a queen.
    pub queen_char: Option<char>,
    /// Of an Essence list of diagonals, only this many count.
    pub take_diagonals: Option<usize>,
}

/// Every problem of a text, in order. A malformed one is an error in its place.
pub(crate) fn read(text: Scanner<'_>, format: InputFormat, hints: &Hints) -> Vec<Parsed<Entry>> {
    if { text }.is_done() {
        return vec![Err(text.expected("a problem"))];
    }
    let entries = match format {
        InputFormat::Json => json::read(text, hints),
        InputFormat::Topcoder => topcoder::read(text, hints),
        InputFormat::Pat => pat::read(text),
        InputFormat::Grid => grid::read(text, hints),
        InputFormat::Csv => vec![csv::read(text, hints)],
        InputFormat::Essence => vec![essence::read(text, hints)],
        InputFormat::Asp => vec![asp::read(text)],
        InputFormat::Fen => fen::read(text),
        InputFormat::Rows => rows::read(text),
    };
    if entries.is_empty() { vec![Err(text.expected("a problem"))] } else { entries }
}
