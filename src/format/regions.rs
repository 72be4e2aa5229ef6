//! Reads a table as a region puzzle. Each square has the name of its region, which may be a letter, a number, a
//! word or a coloured square.
//!
//! ```text
//! AABB
//! ACCB
//! ACDB
//! CCDD
//! ```

use std::collections::HashMap;

use itertools::Itertools;

use super::lexer::number;
use super::signs::Sign;
use super::table::Table;
use super::{Entry, ReadOptions, palette};
use crate::board::{MAX_DRAWN_SIDE, Shape, named_regions};
use crate::text::{Parsed, bail, printable};

/// The queens and crosses that a player puts on squares. They hide the region, so a grid with one is refused.
const MARKS: [&str; 8] = ["👑", "♛", "♕", "★", "☆", "⭐", "❌", "✖"];

/// `is_bare` says that the user named this format and the text has no titles. Only then can a table that is not
/// square be trusted, unless its shape is stated. It may otherwise be a square one with a title or a missing row.
pub fn board(table: &Table<'_>, options: &ReadOptions, is_bare: bool) -> Parsed<Entry> {
    let (shape, mut entry) = (table.shape()?, Entry::new(0, table.start()));
    if shape.longer() > MAX_DRAWN_SIDE {
        bail!(entry.start, "the longest side of a board with regions is {MAX_DRAWN_SIDE}");
    }
    // A hole is a blocked square of the region before it. `4` and `4.0` are one region, and so are `A` and the
    // `A.` of the format `text`.
    let is_hole = |name: &str| options.named_sign(name) == Some(Sign::Blocked);
    let (mut spellings, mut cells) = (HashMap::new(), Vec::new());
    let mut name = table.names().find(|name| !is_hole(name)).unwrap_or_default();
    for (square, text) in table.squares() {
        if is_hole(text) {
            entry.block(square, table.offset(square.row, text));
        } else {
            name = text.strip_suffix('.').filter(|name| !name.is_empty()).unwrap_or(text);
        }
        cells.push(number(name).map_or(name, |number| *spellings.entry(number).or_insert(name)));
    }
    let names = cells.iter().copied().unique().collect_vec();
    let has_extra = names.len() > shape.longer();
    if !shape.is_square()
        && table.stated != Some(shape)
        && (!is_bare || has_doubtful_edge(&cells, shape))
    {
        bail!(
            entry.start,
            "these regions are {shape}, so a title or a heading may have been taken for squares, or a row be missing; if not, put `{shape}` above them"
        );
    } else if let Some(mark) =
        names.iter().find(|&&name| MARKS.contains(&name) || has_extra && name == "*")
    {
        bail!(
            entry.start,
            "`{mark}` hides the region of its square: give queens by flags, in JSON, or as a second grid of `Q` and `.`"
        );
    } else if has_extra && names.contains(&"#") {
        bail!(
            entry.start,
            "`#` would be one region too many: if it is a blocked square, say so with {}",
            options.naming.of("ReadOptions::block_char")
        );
    } else if has_extra && let Some(odd) = odd_name(&cells) {
        bail!(
            entry.start,
            "expected a region for each square, named like the others, found `{}`",
            printable(odd)
        );
    } else if has_extra && let Some([first, second]) = twins(&names, shape) {
        bail!(
            entry.start,
            "`{}` and `{}` may be one region or two: use one spelling and one letter case, or JSON",
            printable(first),
            printable(second)
        );
    }
    entry.note = has_extra.then(|| {
        format!("this {shape} board has {} regions, so some of them stay empty", names.len())
    });
    entry.draft.board =
        named_regions(&cells.chunks(shape.width).map(<[_]>::to_vec).collect_vec()).board;
    Ok(entry)
}

/// Two names that differ only in case or are the same colour, if that explains why there are too many.
fn twins<'a>(names: &[&'a str], shape: Shape) -> Option<[&'a str; 2]> {
    let meaning = |name: &str| palette::parse(name).ok_or_else(|| name.to_lowercase());
    let second = names.iter().duplicates_by(|name| meaning(name)).next()?;
    let first = names.iter().find(|name| meaning(name) == meaning(second))?;
    (names.iter().unique_by(|name| meaning(name)).count() <= shape.longer())
        .then_some([first, second])
}

/// Finds a name that is unlike the rest, and so is likely a slip: one that is not a number among mostly
/// numbers, or a long one among mostly single letters.
fn odd_name<'a>(cells: &[&'a str]) -> Option<&'a str> {
    let odd = |is_usual: fn(&str) -> bool, share: usize| {
        let mut others = cells.iter().copied().filter(move |name| !is_usual(name));
        others.clone().next().filter(|_| share * others.by_ref().count() < cells.len())
    };
    odd(|name| number(name).is_some(), 8)
        .or_else(|| odd(|name| name.chars().count() == 1 || number(name).is_some(), 2))
}

/// Whether a rectangle may have been misread. That is so if it is a single line, if it is a square puzzle
/// with one more line or with a flawed second puzzle, or if its first or last column looks like row numbers
/// or bullets.
fn has_doubtful_edge(cells: &[&str], Shape { height, width }: Shape) -> bool {
    let is_margin = |col: usize| {
        let column = || cells.iter().skip(col).step_by(width);
        height > 3 && column().all(|cell| number(cell).is_some()) && column().all_unique()
            || column().all_equal() && cells[col].starts_with(|c: char| c.is_ascii_punctuation())
    };
    let is_puzzle =
        |top: usize| cells[top * width..][..width * width].iter().unique().count() == width;
    height == 1
        || width > 3
            && (height == width + 1 || height + 1 >= 2 * width)
            && (is_puzzle(0) || is_puzzle(height - width))
        || [0, width - 1].into_iter().any(is_margin)
}
