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
use super::{Entry, ReadOptions};
use crate::board::{MAX_DRAWN_SIDE, Shape, named_regions};
use crate::text::{Parsed, SyntaxError, bail, printable};
use crate::write::palette;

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
            entry.block(square, table.offset(square, text));
        } else {
            name = text.strip_suffix('.').filter(|name| !name.is_empty()).unwrap_or(text);
        }
        cells.push(number(name).map_or(name, |number| *spellings.entry(number).or_insert(name)));
    }
    let names = cells.iter().copied().unique().collect_vec();
    if !shape.is_square()
        && table.stated != Some(shape)
        && (!is_bare || has_doubtful_edge(&cells, shape))
    {
        let cause = "a title may have been taken for squares, or a row be missing";
        bail!(
            entry.start,
            "these regions are {shape}, so {cause}; if not, put `{shape}` above them"
        );
    } else if let Some(mark) = names.iter().find(|name| MARKS.contains(name)) {
        bail!(entry.start, "`{mark}` hides the region of its square: draw queens in a second grid");
    } else if names.len() > shape.longer() {
        check_extra(&cells, &names, shape)
            .map_err(|cause| SyntaxError::new(entry.start, printable(&cause)))?;
        entry.note = Some(format!("this board has {} regions, so some stay empty", names.len()));
    }
    entry.draft.board =
        named_regions(&cells.chunks(shape.width).map(<[_]>::to_vec).collect_vec()).board;
    Ok(entry)
}

/// There are more regions than rows. That is refused if a slip explains it: two names that differ only in case or are
/// the same colour, or a name that is unlike the rest, such as `n/a` among numbers or `#` among letters.
fn check_extra(cells: &[&str], names: &[&str], shape: Shape) -> Result<(), String> {
    let meaning = |name: &&str| palette::parse(name).ok_or_else(|| name.to_lowercase());
    let mut alike = names.iter().copied().into_group_map_by(meaning).into_values().sorted();
    if alike.len() <= shape.longer()
        && let Some(twins) = alike.find(|twins| twins.len() > 1)
    {
        return Err(format!(
            "`{}` may be one region or two: use one spelling",
            twins.join("` and `")
        ));
    }
    let kind =
        |name: &str| (number(name).is_some() || name.chars().count() == 1) && !"#*".contains(name);
    let odd = cells.iter().filter(|name| !kind(name)).collect_vec();
    match odd.first().filter(|_| 2 * odd.len() < cells.len()) {
        Some(odd) => Err(format!("expected a region that is named like the others, found `{odd}`")),
        None => Ok(()),
    }
}

/// Whether a rectangle may have been misread. That is so if it is a single line, if it is a square puzzle
/// with one more line or with a flawed second puzzle, or if its first or last column looks like row numbers
/// or bullets.
fn has_doubtful_edge(cells: &[&str], Shape { height, width }: Shape) -> bool {
    let is_margin = |col: usize| {
        let column = || cells.iter().skip(col).step_by(width);
        let is_bullet = cells[col].starts_with(|c: char| c.is_ascii_punctuation());
        height > 3 && column().all(|cell| number(cell).is_some()) && column().all_unique()
            || is_bullet && column().all_equal()
    };
    let is_puzzle =
        |top: usize| cells[top * width..][..width * width].iter().unique().count() == width;
    let may_hold_square = width > 3 && (height == width + 1 || height + 1 >= 2 * width);
    height == 1
        || may_hold_square && [0, height - width].into_iter().any(is_puzzle)
        || [0, width - 1].into_iter().any(is_margin)
}
