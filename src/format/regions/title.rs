//! Tells the rows of region grids from the lines around them. Any word can name a region, so a title is known
//! by comparing it with the rows nearby. A line is skipped only if it is unlike the grids on both sides, and
//! says nothing about them.

use std::collections::HashSet;
use std::iter;

use itertools::Itertools;

use super::row::{Row, labels};
use crate::board::{MAX_DRAWN_SIDE, Shape};
use crate::format::numbers::chess_square;
use crate::format::{stars, title};

/// A line is compared with this many grid rows above it, and as many below.
const NEIGHBOURS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Squares,
    Title,
    /// The shape of the next grid.
    Shape(Shape),
    /// Neither squares nor a title, such as a list of queens.
    Stray,
}

/// Gives each row its role. The rows that are surely in a grid are found first, and the others are compared
/// with the nearest of those.
pub fn roles(rows: &[Row<'_>]) -> Vec<Role> {
    let runs = rows.chunk_by(|a, b| a.cells.len() == b.cells.len());
    let in_grid = runs.flat_map(|run| iter::repeat_n(is_grid(run), run.len()));
    let mut sure = in_grid.positions(|is_in| is_in).collect_vec();
    sure.retain(|&at| announced_width(rows, at).is_none());
    if sure.is_empty() {
        sure.extend(rows.len().checked_sub(1));
    }
    let role = |(at, row): (usize, &Row<'_>)| {
        let (above, rest) = sure.split_at(sure.partition_point(|&other| other < at));
        let (is_sure, below) =
            rest.strip_prefix(&[at]).map_or((false, rest), |below| (true, below));
        if is_sure
            && (repeats(std::slice::from_ref(row))
                || !title::has_word(row.text.rest())
                || sure.len() == 1)
        {
            return Role::Squares;
        }
        let sides = [
            &above[above.len().saturating_sub(NEIGHBOURS)..],
            &below[..below.len().min(NEIGHBOURS)],
        ];
        let names: HashSet<_> =
            sides.concat().into_iter().flat_map(|other| &rows[other].cells).collect();
        let shared = row.cells.iter().filter(|cell| names.contains(cell)).count();
        let is_akin = |side: &&[usize]| {
            let theirs = side.iter().flat_map(|&other| &rows[other].cells);
            let usual: HashSet<_> = theirs.flat_map(|cell| kinds(cell)).collect();
            let is_of_a_kind =
                row.cells.iter().flat_map(|cell| kinds(cell)).all(|kind| usual.contains(&kind));
            // The nearer a line's width is to its neighbours', the less it must resemble them to count as
            // squares.
            match side.iter().map(|&other| rows[other].cells.len().abs_diff(row.cells.len())).min()
            {
                Some(0) => is_of_a_kind || 2 * shared > row.cells.len(),
                Some(1) => is_of_a_kind && 2 * shared >= row.cells.len(),
                _ => is_of_a_kind && shared == row.cells.len(),
            }
        };
        let announced = announced_width(rows, at);
        let width = announced.or(rows.get(at + 1).map(|next| next.cells.len()));
        match stated_shape(row).filter(|_| !is_sure) {
            Some(shape) if width == Some(shape.width) => Role::Shape(shape),
            _ if announced.is_some() || !stars::stated(row.text.rest()).is_empty() => Role::Title,
            Some(shape) if row.text.rest().contains(['x', 'X', '×', '=']) => Role::Shape(shape),
            // A small number that is not the next row's width counts the grids, or numbers this one.
            Some(_) if row.text.rest().trim().parse::<u8>().is_ok_and(|number| number < 100) => {
                Role::Title
            }
            _ if !is_sure && row.is_heading() => Role::Title,
            _ if sides.iter().any(is_akin) => Role::Squares,
            _ if is_harmless(row) => Role::Title,
            _ if is_sure => Role::Squares,
            _ => Role::Stray,
        }
    };
    rows.iter().enumerate().map(role).collect()
}

/// The width of the grid below, if the row `at` is part of a header of bare numbers that gives that width. For
/// example, `10` and `2` on two lines are the side and the stars, and not a tiny grid.
fn announced_width(rows: &[Row<'_>], at: usize) -> Option<usize> {
    let numbers =
        |row: &Row<'_>| (row.cells.len() < 6).then(|| stars::bare_numbers(row.text.rest()))?;
    let own = rows[at..].iter().take(4).map_while(numbers).collect_vec();
    let width = rows.get(at + own.len()).filter(|_| !own.is_empty())?.cells.len();
    let above = rows[..at].iter().rev().take(3).map_while(numbers);
    (width > 3 && above.chain(own).flatten().contains(&width)).then_some(width)
}

/// Whether rows of one width are too many, or too much alike, to be lines of prose.
fn is_grid(run: &[Row<'_>]) -> bool {
    let has_signs = || labels(run).all(|cell| cell.chars().count() == 1);
    run.len() > 1 && (repeats(run) || run.len() >= run[0].cells.len().clamp(2, 3) && has_signs())
}

/// Whether each name occurs at least twice on average, as the names of regions do and words of prose do not.
fn repeats(rows: &[Row<'_>]) -> bool {
    2 * labels(rows).unique().count() <= labels(rows).count()
}

/// Classifies each character of a cell, so that lines can be compared by their look. The flags are: upper
/// case, lower case, digit, ASCII, and a letter in a longer word.
fn kinds(cell: &str) -> impl Iterator<Item = [bool; 5]> {
    let is_long = cell.chars().nth(1).is_some();
    cell.chars().map(move |c| {
        [
            c.is_uppercase(),
            c.is_lowercase(),
            c.is_ascii_digit(),
            c.is_ascii(),
            c.is_alphabetic() && is_long,
        ]
    })
}

/// The shape that a line such as `8`, `8x8`, `8 8` or `n = 8` states.
fn stated_shape(row: &Row<'_>) -> Option<Shape> {
    let fields = title::fields(row.text.rest()).collect_vec();
    let are_numbers = fields.iter().all(|field| field.parse::<u32>().is_ok());
    let text = fields.join(if are_numbers { "x" } else { "" }).to_lowercase();
    text.trim_start_matches("n=")
        .parse()
        .ok()
        .filter(|shape: &Shape| shape.longer() <= MAX_DRAWN_SIDE)
}

/// Whether a line can be skipped without changing the puzzle. A comment, words, a date, or the tens digits of
/// the column numbers can be. A line that names a square or a setting, such as `queen 2,3` or `add: 4`,
/// cannot.
fn is_harmless(row: &Row<'_>) -> bool {
    let line = row.text.rest().trim();
    let is_small = |digits: &str| digits.parse::<u8>().is_ok();
    let is_other = |c: char| !c.is_ascii_digit();
    let has_square = line.split(',').map(str::trim).tuple_windows().any(|(left, right)| {
        left.rsplit(is_other).next().is_some_and(is_small)
            && right.split(is_other).next().is_some_and(is_small)
    });
    let fields = title::fields(line).collect_vec();
    let lists_queens = line.to_lowercase().starts_with("queen")
        && (fields.iter().any(|field| chess_square(field).is_some())
            || fields.len() > 2 && fields[1..].iter().all(|field| is_small(field)));
    let key = line.split([':', '=']).next().unwrap_or_default().trim().to_lowercase();
    let is_short = fields.len() < 3 && line.contains(|c: char| c.is_ascii_digit());
    let is_tens = row.cells.is_sorted() && row.cells.iter().all(|cell| is_small(cell));
    line.starts_with("# ")
        || line.starts_with("//")
        || !has_square
            && !lists_queens
            && !line.contains('\n')
            && !["add", "rule", "blocked", "fixed", "walls"].contains(&&*key)
            && (title::is_title(row.text) || is_short || is_tens)
}
