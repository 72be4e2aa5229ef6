//! Reads problems, and accounts for every token of their text.
//!
//! A reader finds the problems of one format, and says where each stands. [`caption`] then holds
//! the text between them to what a title may say. The readers are of three kinds: a [`grammar`] for
//! each format that has one, [`table`] for boards that are typed square by square, and [`list`] for
//! queens as programs print them.

pub mod caption;
mod draft;
pub mod dump;
mod entry;
pub mod grammar;
mod guess;
pub mod json;
pub mod list;
mod options;
#[cfg(feature = "pictures")]
pub mod picture;
mod regions;
pub mod table;

use std::iter;
use std::rc::Rc;

pub use draft::Draft;
pub(crate) use entry::Entry;
use entry::{Finds, Found};
use grammar::{asp, borders, csv, essence, fen, pat, topcoder};
pub use guess::candidates;
use itertools::Itertools;
pub use options::{Layout, ReadOptions};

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

/// The problems of a text, with an `Err` in the place of each malformed one. It is never empty.
type Entries<'a> = Box<dyn Iterator<Item = Parsed<Entry>> + 'a>;

/// Reads a text in the given format, one problem at a time.
pub(crate) fn read<'a>(
    text: Scanner<'a>,
    format: InputFormat,
    options: &ReadOptions,
) -> Entries<'a> {
    let options = Rc::new(options.clone());
    let for_finding = Rc::clone(&options);
    let for_size = Rc::clone(&options);
    let has_stars = [InputFormat::Json, InputFormat::Url, InputFormat::Sbn].contains(&format);
    let entries =
        caption::entries(text, move || find(text, format, &for_finding), has_stars, options);
    let agreed = move |entry: Entry| match for_size.size.filter(|&size| size != entry.shape()) {
        None => Ok(entry),
        Some(size) => bail!(entry.start, "{}", for_size.other_size(entry.shape(), size)),
    };
    let entries = entries.map(move |entry| entry.and_then(&agreed));
    Box::new(entries.pad_using(1, move |_| Err(text.expected("a problem"))))
}

fn find<'a>(text: Scanner<'a>, format: InputFormat, options: &Rc<ReadOptions>) -> Finds<'a> {
    match format {
        _ if { text }.is_done() => Box::new(iter::empty()),
        InputFormat::Json => json::read(text, Rc::clone(options)),
        InputFormat::Topcoder => topcoder::read(text, options.size),
        InputFormat::Pat => pat::read(text),
        InputFormat::Grid | InputFormat::Regions => table::read(text, format, options),
        InputFormat::Csv => Box::new(iter::once(csv::read(text, options))),
        InputFormat::Essence => Box::new(iter::once(essence::read(text, options))),
        InputFormat::Asp => Box::new(iter::once(asp::read(text))),
        InputFormat::Fen => fen::read(text),
        InputFormat::Rows => pat::read_rows(text),
        InputFormat::Url | InputFormat::Sbn => borders::read(text),
        InputFormat::Numbers => list::read(text, options),
    }
}
