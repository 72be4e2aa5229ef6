//! A region puzzle as people paste it: a grid of letters, digits, numbers or coloured squares, with or
//! without anything between them.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::text::counted;
use super::{Entry, ReadOptions};
use crate::board::{MAX_DRAWN_SIDE, Problem, Shape, region_label};
use crate::text::{Parsed, Scanner, bail};

const PUNCTUATION: &str = ",;|\"'“”‘’[](){}";
/// An emoji may be followed by a selector of its style.
const SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

struct Row<'a> {
    start: usize,
    cells: Vec<&'a str>,
    /// Whether anything stands between its cells.
    is_spaced: bool,
    /// Whether a blank line comes before it.
    is_apart: bool,
}

pub fn read(text: Scanner<'_>, options: &ReadOptions) -> Vec<Parsed<Entry>> {
    let (rows, mut entries) = (rows(text), Vec::new());
    let mut rest = &rows[..];
    while !rest.is_empty() {
        let mut shape = options.size;
        while let [first, below @ ..] = rest
            && is_title(first, below)
        {
            shape = shape.or(stated_shape(first));
            rest = below;
        }
        let Some(width) = rest.first().map(|row| row.cells.len()) else { break };
        let block = 1 + rest[1..].iter().take_while(|row| !row.is_apart).count();
        // Without a shape, a blank line ends a grid unless it falls inside a square one.
        let height = shape.map(|shape| shape.height).filter(|&height| height > 0).unwrap_or(
            match rest.get(..width) {
                Some(square)
                    if is_puzzle(square)
                        && (block <= width
                            || block % width == 0
                            || is_title(&rest[width], &rest[..width])) =>
                {
                    width
                }
                _ if rest.iter().skip(1).all(|row| row.is_apart) => rest.len(),
                _ => block,
            },
        );
        let (grid, below) = rest.split_at(height.min(rest.len()));
        entries.push(board(grid, shape));
        rest = below;
    }
    entries
}

/// Whether a text starts with a square grid that has as many regions as rows, and is no grid of queens.
pub fn are_likely(mut text: Scanner<'_>, in_digits_too: impl Fn() -> bool) -> bool {
    let rows = rows(text.take(text.rest().floor_char_boundary(1 << 14)));
    let is_label = |cell: &&str| cell.chars().all(|c| c.is_alphanumeric() || c > '\u{2700}');
    (0..rows.len().min(4)).any(|top| {
        let square = rows[top..].get(..rows[top].cells.len());
        square.filter(|square| square.len() > 3 && is_puzzle(square)).is_some_and(|square| {
            let cells = || square.iter().flat_map(|row| &row.cells);
            cells().all(is_label)
                && (cells().any(|cell| cell.parse::<u64>().is_err()) || in_digits_too())
        })
    })
}

fn is_puzzle(square: &[Row<'_>]) -> bool {
    let labels = || square.iter().flat_map(|row| &row.cells);
    square.iter().all(|row| row.cells.len() == square.len())
        && [labels().unique().count(), labels().map(|cell| cell.to_lowercase()).unique().count()]
            .contains(&square.len())
}

fn rows(text: Scanner<'_>) -> Vec<Row<'_>> {
    let (mut rows, mut is_apart) = (Vec::new(), false);
    let is_nested = text.rest().split('[').skip(1).any(|inside| inside.trim().is_empty());
    for line in text.lines() {
        let before = rows.len();
        // What stands before the bracket of a list, as in `grid = [`, is its name.
        for part in line.rest().split(']').filter_map(|part| part.rsplit('[').next()) {
            let is_gap = |c: char| c.is_whitespace() || PUNCTUATION.contains(c);
            let fields = part.split(is_gap).filter(|field| !field.is_empty()).collect_vec();
            let is_rule =
                part.contains("--") && part.chars().all(|c| is_gap(c) || "-+:=".contains(c));
            let is_run = fields.len() == 1 || !part.contains(|c: char| c.is_ascii_alphanumeric());
            // A list of strings on one line has a row in each.
            let is_list = !is_nested
                && fields.len() > 1
                && part.contains(['"', '\''])
                && fields.iter().all(|field| characters(field).count() == fields.len())
                && fields
                    .iter()
                    .any(|field| field.contains(|c: char| !c.is_ascii_digit()) || field.len() > 2);
            let cells = match () {
                () if is_rule => Vec::new(),
                () if is_list => fields.iter().map(|field| characters(field).collect()).collect(),
                () if is_run => vec![fields.iter().flat_map(|field| characters(field)).collect()],
                () => vec![fields],
            };
            for cells in cells.into_iter().filter(|cells| !cells.is_empty()) {
                rows.push(Row {
                    start: line.part(cells[0]).offset(),
                    cells,
                    is_spaced: !is_run,
                    is_apart,
                });
                is_apart = false;
            }
        }
        is_apart |= rows.len() == before;
    }
    rows
}

fn characters(field: &str) -> impl Iterator<Item = &str> {
    field.split_inclusive(|_| true).filter(|sign| !sign.starts_with(SELECTORS))
}

/// `8`, `8x8`, `8 8` or `n = 8`.
fn stated_shape(row: &Row<'_>) -> Option<Shape> {
    let text = match row.cells[..] {
        [height, width] if row.is_spaced => format!("{height}x{width}"),
        _ => row.cells.concat().to_lowercase(),
    };
    text.trim_start_matches("n=")
        .parse()
        .ok()
        .filter(|shape: &Shape| shape.longer() <= MAX_DRAWN_SIDE)
}

/// A line that gives the shape, or that is not like the `others`: it has words among single signs, or a
/// kind of character that they lack. A row that is only too long or too short is no title.
fn is_title(row: &Row<'_>, others: &[Row<'_>]) -> bool {
    let others = &others[..others.len().min(MAX_DRAWN_SIDE)];
    let Some(width) = others
        .iter()
        .map(|other| other.cells.len())
        .counts()
        .into_iter()
        .map(|(width, rows)| (rows, width))
        .max()
    else {
        return false;
    };
    let kinds = |cell: &&str| {
        let kind = |c: char| [c.is_uppercase(), c.is_lowercase(), c.is_ascii_digit(), c.is_ascii()];
        cell.chars().map(|c| (kind(c), c.is_alphabetic() && cell.chars().count() > 1)).collect_vec()
    };
    let body = others.iter().filter(|other| other.cells.len() == width.1).take(width.1.max(2));
    let usual: HashSet<_> = body.flat_map(|other| &other.cells).flat_map(kinds).collect();
    let is_foreign = row.cells.iter().flat_map(kinds).any(|kind| !usual.contains(&kind));
    if row.cells.len() != width.1 {
        let fits =
            |shape: Shape| others.first().is_some_and(|next| next.cells.len() == shape.width);
        return is_foreign || stated_shape(row).is_some_and(fits);
    }
    is_foreign && others.get(..width.1).is_some_and(is_puzzle)
}

fn board(rows: &[Row<'_>], shape: Option<Shape>) -> Parsed<Entry> {
    let is_width = |row: &&Row<'_>| row.cells.len() == rows.len();
    let width = shape
        .map_or(rows.iter().find(is_width).unwrap_or(&rows[0]).cells.len(), |shape| shape.width);
    if let Some(row) = rows.iter().find(|row| row.cells.len() != width) {
        bail!(
            row.start,
            "expected {} in this row, found {}",
            counted(width, "square"),
            row.cells.len()
        );
    } else if let Some(shape) = shape.filter(|shape| shape.height != rows.len()) {
        bail!(
            rows[0].start,
            "expected {} of regions, found {}",
            counted(shape.height, "row"),
            rows.len()
        );
    } else if rows.len().max(width) > MAX_DRAWN_SIDE {
        bail!(rows[0].start, "the longest side of a board with regions is {MAX_DRAWN_SIDE}");
    }
    let names = rows.iter().flat_map(|row| &row.cells).copied().unique().collect_vec();
    let folded = names.iter().map(|name| name.to_lowercase()).unique().count();
    if folded < names.len() && names.len() > width && folded <= width {
        bail!(
            rows[0].start,
            "a letter comes in both cases, which may be one region or two: use one case, or JSON"
        );
    }
    let own: Option<Vec<char>> = names.iter().map(|name| name.chars().exactly_one().ok()).collect();
    let labels: HashMap<_, _> = names
        .iter()
        .zip(own.unwrap_or_else(|| (0..names.len()).map(region_label).collect()))
        .collect();
    let mut entry = Entry::new(0, rows[0].start);
    entry.draft = Problem::with_regions(
        rows.iter().map(|row| row.cells.iter().map(|cell| labels[cell]).collect::<String>()),
    );
    Ok(entry)
}
