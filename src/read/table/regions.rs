//! Reads a table as a region puzzle. Each square has the name of its region, which may be a letter,
//! a number, a word or a coloured square.
//!
//! ```text
//! AABB
//! ACCB
//! ACDB
//! CCDD
//! ```

use std::collections::HashMap;

use itertools::Itertools;

use super::{Sign, Table};
use crate::board::{MAX_DRAWN_SIDE, named_regions};
use crate::read::{Entry, ReadOptions};
use crate::text::{Parsed, bail, check_name, number};

/// The queens and crosses that a player puts on squares. They hide the region, so a grid with one
/// is refused.
const MARKS: [&str; 8] = ["👑", "♛", "♕", "★", "☆", "⭐", "❌", "✖"];

/// A table that is not square may be a square one with a title or a missing row. So it needs its
/// shape stated, unless the user named this format and it is a whole puzzle that is far from
/// square.
pub fn board(table: &Table<'_>, options: &ReadOptions) -> Parsed<Entry> {
    let shape = table.shape()?;
    let mut entry = Entry::new(0, table.start());
    if shape.longer() > MAX_DRAWN_SIDE {
        bail!(entry.start, "the longest side of a board with regions is {MAX_DRAWN_SIDE}");
    }
    // A hole is a blocked square of the region before it. `4` and `4.0` are one region, and so are
    // `A` and the `A.` of the format `text`.
    let is_hole = |name: &str| options.named_sign(name) == Some(Sign::Blocked);
    let mut spellings = HashMap::new();
    let mut cells = Vec::new();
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
    let has_regions = [shape.height, shape.shorter()].contains(&names.len()) && shape.height > 1;
    let is_trusted =
        options.from.is_some() && has_regions && shape.height.abs_diff(shape.width) > 1;
    if !shape.is_square() && table.stated != Some(shape) && !is_trusted {
        let cause = "a title may have been taken for squares, or a row be missing";
        bail!(
            entry.start,
            "these regions are {shape}, so {cause}; if not, put `{shape}` above them"
        );
    }
    if let Some(mark) = names.iter().find(|name| MARKS.contains(name)) {
        bail!(entry.start, "`{mark}` hides the region of its square: draw queens in a second grid");
    }
    names.iter().try_for_each(|name| check_name(name, entry.start))?;
    entry.draft.board =
        named_regions(&cells.chunks(shape.width).map(<[_]>::to_vec).collect_vec()).board;
    Ok(entry)
}
