//! Reads a region puzzle as people paste it. That is a grid that names the region of each square by a letter,
//! digit, number, word or coloured square, with or without anything between the names.
//!
//! ```text
//! AABB
//! ACCB
//! ACDB
//! CCDD
//! ```
//!
//! [`row`] finds the cells of each line, [`title`] tells which lines are squares, and this file tells where
//! each grid ends.

mod guess;
mod row;
mod title;

pub use guess::{Valid, are_likely};
use itertools::Itertools;
use row::{Row, is_puzzle, labels, number};
use title::Role;

use super::text::counted;
use super::{Entry, ReadOptions, json, stars};
use crate::board::{MAX_DRAWN_SIDE, Shape, named_regions};
use crate::text::{Parsed, Scanner, SyntaxError, bail, printable};

/// The queens and crosses that a player puts on squares. They hide the region, so a grid with one is refused.
const MARKS: [&str; 5] = ["👑", "♛", "♕", "❌", "✖"];

pub fn read(text: Scanner<'_>, options: &ReadOptions) -> Vec<Parsed<Entry>> {
    if text.rest().contains("\"regions\":") {
        return json::read(text, options);
    }
    if text.rest().trim_start().starts_with("pzprv3") {
        let advice = "export it as a puzz.link address instead";
        return vec![Err(SyntaxError::new(
            text.offset(),
            format!("this is a pzprv3 file, which is not read: {advice}"),
        ))];
    }
    let rows = row::read(text);
    let roles = title::roles(&rows);
    // A grid that is not square may be a square one with a title or a missing row. So it needs its shape
    // stated, unless the user named this format and the text has no titles.
    let is_bare = options.from.is_some() && !roles.contains(&Role::Title);
    let (mut entries, mut stated, mut unread) = (Vec::new(), None, &rows[..]);
    let mut caption = Vec::new();
    for section in roles.chunk_by(|a, b| a == b) {
        let mut rest = unread.split_off(..section.len()).unwrap_or_default();
        caption.extend(rest.iter().filter(|_| section[0] != Role::Squares).map(|row| row.text));
        match section[0] {
            Role::Title => {}
            Role::Shape(shape) => stated = Some(shape),
            Role::Stray => {
                let expected =
                    "a row of regions or a title (give queens and settings by flags, or in JSON)";
                entries.push(Err(rest[0].text.expected(expected)));
            }
            Role::Squares => {
                while !rest.is_empty() {
                    let shape = stated.take().or(options.size);
                    let mut entry = board(take_grid(&mut rest, shape), shape, is_bare);
                    entry.iter_mut().for_each(|entry| stars::read_caption(entry, &caption));
                    entries.push(entry);
                    caption.clear();
                }
            }
        }
    }
    entries
}

/// Splits the first grid off `rows`, and returns it without any column headings above or below. A blank line
/// ends a grid, unless the blocks on both sides of it make up one puzzle.
fn take_grid<'r, 'a>(rows: &mut &'r [Row<'a>], shape: Option<Shape>) -> &'r [Row<'a>] {
    let all = *rows;
    let side = |at: usize| shape.map_or(all[at].cells.len(), |shape| shape.height.max(1));
    let is_whole = |at: usize| {
        all.get(at..at + side(at))
            .is_some_and(|grid| shape.is_some() || grid.len() > 2 && is_puzzle(grid))
    };
    let is_end = |at: usize| at == all.len() || all.get(at).is_some_and(|row| row.is_apart);
    let is_heading = |at: usize| all.get(at).is_some_and(Row::is_heading);
    let height = side(0);
    let framed = [(1, 1), (1, 0), (0, 1), (0, 0)].into_iter().find(|&(above, below)| {
        let end = above + height;
        (is_end(end + below)
            || above > below && is_heading(end) && all.len() > end + 1 && is_whole(end + 1))
            && (above == 0 || is_heading(0))
            && (below == 0 || is_heading(end) && !is_end(end))
            && is_whole(above)
    });
    let (grid, length) = match framed {
        Some((above, below)) => (above..above + height, above + height + below),
        None if !(1..=height).any(is_end) && is_whole(0) && is_whole(height) => (0..height, height),
        None if (1..all.len()).all(is_end) => (0..all.len(), all.len()),
        None => {
            let block = (1..all.len()).find(|&at| is_end(at)).unwrap_or(all.len());
            (0..block, block)
        }
    };
    *rows = &all[length..];
    &all[grid]
}

fn board(rows: &[Row<'_>], shape: Option<Shape>, is_bare: bool) -> Parsed<Entry> {
    let (start, height) = (rows[0].start(), rows.len());
    let widths = rows.iter().map(|row| row.cells.len()).counts().into_iter();
    let usual =
        widths.map(|(width, rows)| (rows, width == height, width)).max().unwrap_or_default();
    let width = shape.map_or(usual.2, |shape| shape.width);
    let (own, names) = (Shape { height, width }, labels(rows).unique().collect_vec());
    let folded = names.iter().map(|name| name.to_lowercase()).unique().count();
    if let Some(row) = rows.iter().find(|row| row.cells.len() != width) {
        bail!(
            row.start(),
            "expected {} in this row, found {}",
            counted(width, "square"),
            row.cells.len()
        );
    } else if let Some(shape) = shape.filter(|&shape| shape != own) {
        bail!(start, "expected {} of regions, found {height}", counted(shape.height, "row"));
    } else if own.longer() > MAX_DRAWN_SIDE {
        bail!(start, "the longest side of a board with regions is {MAX_DRAWN_SIDE}");
    } else if shape.is_none() && !own.is_square() && (!is_bare || has_doubtful_edge(rows)) {
        bail!(
            start,
            "these regions are {own}, so a title or a heading may have been taken for squares, or a row be missing; if not, put `{own}` above them"
        );
    } else if names.contains(&".") && names.len() < own.shorter().min(4) {
        bail!(start, "expected regions, found a grid of queens");
    } else if let Some(mark) = names.iter().find(|name| MARKS.contains(name)) {
        bail!(start, "`{mark}` hides the region of its square: give queens by flags, or in JSON");
    } else if names.len() > width
        && let Some(odd) = odd_name(rows)
    {
        bail!(
            start,
            "expected a region for each square, named like the others, found `{}`",
            printable(odd)
        );
    } else if names.len() > width && folded <= width {
        bail!(
            start,
            "a letter comes in both cases, which may be one region or two: use one case, or JSON"
        );
    }
    let mut entry = Entry::new(0, start);
    entry.draft = named_regions(&rows.iter().map(|row| row.cells.clone()).collect_vec());
    Ok(entry)
}

/// Finds a name that is unlike the rest, and so is likely a slip: one that is not a number among mostly
/// numbers, or a long one among mostly single letters.
fn odd_name<'a>(rows: &[Row<'a>]) -> Option<&'a str> {
    let is_number = |name: &str| number(name).is_some();
    let is_letter = |name: &str| name.chars().count() == 1 && !is_number(name);
    let are_most = |kind: &dyn Fn(&str) -> bool, of: usize| {
        of * labels(rows).filter(|name| kind(name)).count() > (of - 1) * labels(rows).count()
    };
    let among_numbers =
        labels(rows).find(|name| !is_number(name)).filter(|_| are_most(&is_number, 8));
    among_numbers.or_else(|| {
        labels(rows).find(|name| name.chars().count() > 1).filter(|_| are_most(&is_letter, 2))
    })
}

/// Whether a rectangle may have been misread. That is so if it is a single line, if it is a square puzzle
/// with one more line or with a flawed second puzzle, or if its first or last column looks like row numbers
/// or bullets.
fn has_doubtful_edge(grid: &[Row<'_>]) -> bool {
    let (height, width) = (grid.len(), grid[0].cells.len());
    let is_margin = |col: usize| {
        let cells = || grid.iter().map(move |row| row.cells[col]);
        let is_number = |cell: &str| cell.starts_with(|c: char| c.is_ascii_digit());
        grid.len() > 3 && cells().all(is_number) && cells().all_unique()
            || cells().all_equal()
                && cells().all(|cell| cell.starts_with(|c: char| c.is_ascii_punctuation()))
    };
    height == 1
        || width > 3
            && (height == width + 1 || height + 1 >= 2 * width)
            && (is_puzzle(&grid[..width]) || is_puzzle(&grid[height - width..]))
        || [0, width - 1].into_iter().any(is_margin)
}
