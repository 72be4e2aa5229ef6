//! A region puzzle as people paste it: a grid of letters, digits, numbers or coloured squares, with or
//! without anything between them.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::text::counted;
use super::{Entry, ReadOptions};
use crate::board::{MAX_DRAWN_SIDE, Problem, Shape, region_label};
use crate::text::{Parsed, Scanner, bail, printable};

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
        let (mut shape, untitled) = (options.size, rest.len());
        while let [first, below @ ..] = rest
            && is_title(first, below)
        {
            shape = shape.or(stated_shape(first));
            rest = below;
        }
        let Some(width) = rest.first().map(|row| row.cells.len()) else { break };
        let block = 1 + rest[1..].iter().take_while(|row| !row.is_apart).count();
        // Without a shape, a blank line ends a grid unless it falls inside a square one.
        let is_followed = || {
            rest[width..block].chunks(width).take(1).all(is_puzzle) && block % width == 0
                || is_title(&rest[width], &rest[..width])
        };
        let height = shape.map(|shape| shape.height).filter(|&height| height > 0).unwrap_or(
            match rest.get(..width) {
                Some(square) if is_puzzle(square) && (block <= width || is_followed()) => width,
                _ if rest.iter().skip(1).all(|row| row.is_apart) => rest.len(),
                _ => block,
            },
        );
        let (grid, below) = rest.split_at(height.min(rest.len()));
        let is_doubtful =
            options.from.is_none() || untitled > rest.len() || has_doubtful_edge(grid);
        entries.push(board(grid, shape).and_then(|entry| match entry.shape() {
            own if shape.is_none() && !own.is_square() && is_doubtful => bail!(
                entry.start,
                "these regions are {own}, so a title or a heading may have been taken for squares, or a row be missing; if not, put `{own}` above them"
            ),
            _ => Ok(entry),
        }));
        rest = below;
        // What is left may be a footer.
        if rest.iter().all(|row| is_title(row, grid)) {
            break;
        }
    }
    entries
}

/// Whether the first or last row, or the first column, is unlike the rest of a grid.
fn has_doubtful_edge(grid: &[Row<'_>]) -> bool {
    let (first, last) = (&grid[..1], &grid[grid.len() - 1..]);
    let is_extra = |edge: &[Row<'_>], rest: &[Row<'_>]| {
        is_puzzle(rest)
            && edge[0].cells.iter().any(|cell| rest.iter().all(|row| !row.cells.contains(cell)))
    };
    grid.len() > 3
        && grid.iter().map(|row| row.cells[0]).all(|cell| cell.parse::<u32>().is_ok())
        && grid.iter().map(|row| row.cells[0]).all_unique()
        || is_extra(first, &grid[1..])
        || is_extra(last, &grid[..grid.len() - 1])
}

/// Whether a text starts with a square grid that has as many regions as rows, and is no grid of queens.
/// One in digits, or one that is not quite square, counts only if there is `no_other` reading.
pub fn are_likely(mut text: Scanner<'_>, no_other: impl Fn() -> bool) -> bool {
    let rows = rows(text.take(text.rest().floor_char_boundary(1 << 14)));
    let is_label = |cell: &&str| {
        cell.trim_end_matches('.').chars().all(|c| c.is_alphanumeric() || c > '\u{2700}')
            && !cell.starts_with('.')
    };
    (0..rows.len().min(4)).any(|top| {
        let grid = &rows[top..rows.len().min(top + rows[top].cells.len())];
        let cells = || grid.iter().flat_map(|row| &row.cells);
        let has_letters = cells().any(|cell| cell.parse::<u64>().is_err());
        let is_near = || {
            let is_sign = |cell: &&str| {
                cell.len() == 1 && cell.chars().all(|c| c.is_ascii_uppercase()) || !cell.is_ascii()
            };
            cells().all(is_sign)
                && cells().unique().count() > 2
                && grid.iter().all(|row| row.cells.len().abs_diff(rows[top].cells.len()) <= 2)
        };
        grid.len() > 2
            && cells().all(is_label)
            && if grid.len() > 3 && is_puzzle(grid) {
                has_letters || no_other()
            } else {
                is_near() && no_other()
            }
    })
}

fn is_puzzle(square: &[Row<'_>]) -> bool {
    let labels = || square.iter().flat_map(|row| &row.cells);
    !square.is_empty()
        && square.iter().all(|row| row.cells.len() == square.len())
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
            let mut fields = part.split(is_gap).filter(|field| !field.is_empty()).collect_vec();
            if let [number, run] = fields[..]
                && run.len() > 2
                && number.trim_end_matches([':', '.']).parse::<u32>().is_ok()
            {
                fields.remove(0);
            }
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
    // The numbers of the rows, as a spreadsheet has them.
    for top in 0..rows.len() {
        let side = rows[top].cells.len().saturating_sub(1);
        let is_numbered = |grid: &[Row<'_>]| {
            grid.iter().all(|row| row.cells.len() == side + 1)
                && counts_up(grid.iter().map(|row| row.cells[0]))
        };
        let grid = rows.get(top..top + side).filter(|grid| {
            side > 3 && grid[0].cells[0].parse::<u32>().is_ok() && is_numbered(grid)
        });
        if grid.is_some_and(|grid| {
            grid.iter().flat_map(|row| &row.cells[1..]).unique().count() == side
        }) {
            rows[top..top + side].iter_mut().for_each(|row| _ = row.cells.remove(0));
        }
    }
    rows
}

/// Numbers from 0 or 1, or letters from A.
fn counts_up<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    let letter = |cell: &str| {
        Some(
            u32::from(cell.chars().exactly_one().ok()?.to_ascii_lowercase())
                .wrapping_sub('a'.into()),
        )
    };
    [0, 1].iter().any(|&from| {
        cells.clone().zip(from..).all(|(cell, number)| {
            cell.parse() == Ok(number) || from == 0 && letter(cell) == Some(number)
        })
    })
}

fn characters(field: &str) -> impl Iterator<Item = &str> {
    field.split_inclusive(|_| true).filter(|sign| !sign.starts_with(SELECTORS))
}

/// `8`, `8x8`, `8 8` or `n = 8`.
fn stated_shape(row: &Row<'_>) -> Option<Shape> {
    let text = match row.cells[..] {
        [height, width] if row.is_spaced => format!("{height}x{width}"),
        [first, _, ..]
            if row.is_spaced
                && first.parse::<u32>().is_ok()
                && row.cells[1].parse::<u32>().is_ok() =>
        {
            return None;
        }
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
    let is_heading = width.1 > 3
        && row
            .cells
            .len()
            .checked_sub(width.1)
            .is_some_and(|extra| extra < 2 && counts_up(row.cells[extra..].iter().copied()));
    if is_heading
        && others.get(..width.1).is_some_and(is_puzzle)
        && others.get(width.1).is_none_or(|next| next.is_apart)
    {
        return true;
    } else if row.cells.len() != width.1 {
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
    let is_number = |name: &&str| name.parse::<u64>().is_ok();
    if let Some(odd) = names.iter().find(|name| !is_number(name)).filter(|_| {
        names.iter().filter(|name| !is_number(name)).count() < 3
            && names.iter().filter(|name| is_number(name)).count() >= width.max(3) - 1
            && names.len() > width
    }) {
        bail!(
            rows[0].start,
            "expected a whole number for each square's region, found `{}`",
            printable(odd)
        );
    }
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
