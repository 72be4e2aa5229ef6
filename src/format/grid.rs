//! Reads and writes boards that are drawn with signs. `Q` is a queen, `.` a free square and `#` a blocked one. A
//! board that is not square needs its shape stated, as here:
//!
//! ```text
//! 3x4
//! .Q..
//! ...#
//! ....
//! ```

use std::io::{self, Write};

use itertools::Itertools;

use super::signs::Sign;
use super::table::Table;
use super::text::counted;
use super::{Cell, Entry, ReadOptions, Scene, numbers};
use crate::board::Problem;
use crate::model::Open;
use crate::result::{Claim, Content};
use crate::text::{Parsed, bail, printable};

/// A grid has no way to name a diagonal, so the squares of an excluded one are written as blocked.
pub fn write(out: &mut impl Write, scene: &Scene<'_>) -> io::Result<()> {
    if !scene.shape().is_square() {
        writeln!(out, "{}", scene.shape())?;
    }
    for row in 0..scene.shape().height {
        let symbol = |cell: Cell| match cell {
            Cell::Free => b'.',
            Cell::Fixed | Cell::Added => b'Q',
            Cell::Blocked | Cell::Excluded { .. } => b'#',
        };
        out.write_all(&scene.row(row).into_iter().map(symbol).chain([b'\n']).collect::<Vec<_>>())?;
    }
    Ok(())
}

pub fn board(table: &Table<'_>, options: &ReadOptions) -> Parsed<Entry> {
    read(table, options, |square| options.sign(square))
}

fn read(
    table: &Table<'_>,
    options: &ReadOptions,
    sign: impl Fn(&str) -> Option<Sign>,
) -> Parsed<Entry> {
    let mut entry = Entry::new(0, table.start());
    for (square, text) in table.squares() {
        match sign(text) {
            Some(Sign::Free) => {}
            Some(Sign::Queen) => entry.queen(square, table.offset(square.row, text)),
            Some(Sign::Blocked) => {
                entry.block(square, table.offset(square.row, text));
                let guessed = text
                    .parse()
                    .ok()
                    .filter(|&c| options.named_sign(text).is_none() && !"/\\".contains(c));
                entry.blocked_sign = entry.blocked_sign.or(guessed);
            }
            None => {
                let [queen, free] = ["ReadOptions::queen_char", "ReadOptions::free_char"]
                    .map(|option| options.naming.of(option));
                bail!(
                    table.offset(square.row, text),
                    "expected a square: `Q`, `.`, `#` for a blocked one, or the sign of {queen} or {free}, found `{}`",
                    printable(text)
                );
            }
        }
    }
    let shape = table.shape()?;
    if !shape.is_square() && table.stated != Some(shape) {
        bail!(
            entry.start,
            "expected {} in this board, as many as each has squares, found {}; a rectangle needs a line such as `4x8` above it, or {}",
            counted(shape.width, "row"),
            shape.height,
            options.naming.of("ReadOptions::size")
        );
    }
    entry.reshape(shape);
    entry.reading = table
        .rows()
        .flatten()
        .any(|square| square.starts_with(['0', '1']))
        .then(|| numbers::MATRIX.to_owned());
    Ok(entry)
}

/// Reads a board as an answer to `problem`, which tells what its signs must mean.
pub fn claim(table: &Table<'_>, options: &ReadOptions, problem: &Problem) -> Parsed<Claim> {
    // The queens may be marked on a grid of the regions, where even `Q` or `X` can be a name.
    let shows_regions = options.lettered && !table.is_drawn(options);
    let names = problem.board().regions.iter().flatten().unique().collect_vec();
    let is_name = |text: &str| {
        text == "F"
            || text
                .parse()
                .is_ok_and(|c: char| c.is_numeric() || c.is_alphabetic() && names.contains(&&c))
    };
    let sign = |text: &str| match options.sign(text) {
        own if shows_regions && (own.is_none() || is_name(text)) => {
            options.named_sign(text).or(Some(Sign::Free))
        }
        own => own,
    };
    let entry = read(table, options, sign)?;
    if entry.shape() != problem.shape() && entry.reading.is_some() {
        return Ok(Content::Wrong(format!(
            "the matrix is {}, and the board {}",
            entry.shape(),
            problem.shape()
        ))
        .into());
    } else if !entry.draft.queens.is_empty() || entry.shape() != problem.shape() {
        return Ok(entry.into_claim());
    }
    // With no queen in sight, a "blocked" sign on a square that the problem leaves free must be meant for one. If
    // there are two, such as stars and crosses, the queens are the one that comes the right number of times.
    let open = Open::new(problem);
    let is_stray = |&(square, text): &(_, &str)| {
        sign(text) == Some(Sign::Blocked)
            && options.named_sign(text).is_none()
            && open.is_free(square)
    };
    let mut strays = table.squares().filter(is_stray).map(|(_, text)| text).counts();
    let has_choice = strays.len() > 1;
    strays.retain(|_, &mut count| !has_choice || count == problem.to_add());
    match strays.into_keys().exactly_one() {
        Ok(mark) => {
            let entry =
                read(
                    table,
                    options,
                    |text| if text == mark { Some(Sign::Queen) } else { sign(text) },
                )?;
            Ok(Entry { reading: Some(format!("a grid with `{mark}` for a queen")), ..entry }
                .into_claim())
        }
        Err(_) if has_choice || shows_regions && problem.to_add() > 0 => {
            bail!(
                entry.start,
                "it is not clear which sign of this grid is a queen: name it with {}",
                options.naming.of("ReadOptions::queen_char")
            )
        }
        Err(_) => Ok(entry.into_claim()),
    }
}
