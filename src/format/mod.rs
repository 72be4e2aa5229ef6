//! File formats, one to a file. Each converts to and from 0-based squares at its own edge.

pub(crate) mod claim;
pub(crate) mod dump;
mod entry;
mod guess;
pub(crate) mod json;
pub(crate) mod leetcode;
mod pat;
mod scene;
pub(crate) mod text;
mod title;
pub(crate) mod topcoder;

pub(crate) use entry::Entry;
pub(crate) use guess::guess;
pub(crate) use scene::{Cell, Scene};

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
}

/// What the user said about a file that the file may not say itself.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hints {
    pub n: Option<usize>,
    /// Placements are wanted, so a JSON result is as good as a problem.
    pub placements: bool,
}

/// Every problem of a text, in order. A malformed one is an error in its place.
pub(crate) fn read(text: Scanner<'_>, format: InputFormat, hints: &Hints) -> Vec<Parsed<Entry>> {
    let entries = match format {
        InputFormat::Json => json::read(text, hints),
        InputFormat::Topcoder => topcoder::read(text, hints),
        InputFormat::Pat => pat::read(text),
    };
    if entries.is_empty() { vec![Err(text.expected("a problem"))] } else { entries }
}
