//! Reads problems.

mod boards;
mod claim;
mod entry;
pub mod grammar;
mod grid;
mod guess;
pub mod json;
mod lexer;
mod literals;
mod model_claim;
mod numbers;
mod options;
#[cfg(feature = "pictures")]
mod picture;
mod reader;
mod regions;
mod signs;
pub mod solver_output;
mod stars;
mod table;
mod title;
pub mod variables;

use entry::Entry;
use grammar::{asp, borders, csv, essence, fen, pat, topcoder};
pub use options::{Layout, ReadOptions};
pub use reader::Draft;
pub use variables::VariableMap;

use crate::text::{Parsed, Scanner, bail};

/// A format that problems are read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum InputFormat {
    /// One object, or one a line
    Json,
    /// {rows}, {cols}, add
    Topcoder,
    /// K, then K lines of N and each column's 1-based row
    Pat,
    /// Rows of Q, . and #
    Grid,
    /// A queen a line, as row,col; needs the size of the board
    Csv,
    /// CSPLib parameter files
    Essence,
    /// num, block and queen facts
    Asp,
    /// Forsyth-Edwards notation
    Fen,
    /// A problem a line: N, then each row's 1-based column or 0
    Rows,
    /// Columns, pairs or chess squares in any punctuation, or a lone size
    Numbers,
    /// A grid of letters, digits or coloured squares, one for each region
    Regions,
    /// Star Battle puzzles as puzz.link addresses
    Url,
    /// Star Battle Notation
    Sbn,
}

/// Reads every problem of a text in the given format. A malformed one gives an `Err` at its position in the
/// list.
fn read(text: Scanner<'_>, format: InputFormat, options: &ReadOptions) -> Vec<Parsed<Entry>> {
    if { text }.is_done() {
        return vec![Err(text.expected("a problem"))];
    }
    let entries = match format {
        InputFormat::Json => json::read(text, options),
        InputFormat::Topcoder => topcoder::read(text, options),
        InputFormat::Pat => pat::read(text),
        InputFormat::Grid | InputFormat::Regions => boards::read(text, format, options),
        InputFormat::Csv => vec![csv::read(text, options)],
        InputFormat::Essence => vec![essence::read(text, options)],
        InputFormat::Asp => vec![asp::read(text)],
        InputFormat::Fen => fen::read(text),
        InputFormat::Rows => pat::read_rows(text),
        InputFormat::Url | InputFormat::Sbn => borders::read(text),
        InputFormat::Numbers => numbers::read(text, options)
            .map_or_else(|error| vec![Err(error)], |entries| entries.into_iter().map(Ok).collect()),
    };
    let agreed = |entry: Entry| match options.size.filter(|&size| size != entry.shape()) {
        None => Ok(entry),
        Some(size) => bail!(entry.start, "{}", options.other_size(entry.shape(), size)),
    };
    let entries: Vec<_> = entries.into_iter().map(|entry| entry.and_then(agreed)).collect();
    if entries.is_empty() { vec![Err(text.expected("a problem"))] } else { entries }
}
