//! Splits a text into rows of cells, where a cell is the name of one square's region. It drops the brackets,
//! quotes, borders and row numbers that people put around them. `AABB`, `A A B B` and `["A", "A", "B", "B"]`
//! all give the same row.

use std::collections::HashMap;
use std::iter;

use itertools::{Either, Itertools};

use crate::format::title::{self, SEPARATORS};
use crate::text::Scanner;

const BULLETS: [&str; 4] = [">", "-", "*", "•"];
const QUOTES: &str = "\"'“”‘’`";
/// Invisible characters: the two variation selectors that set an emoji's style, and the zero-width space.
const UNSEEN: [char; 3] = ['\u{fe0e}', '\u{fe0f}', '\u{200b}'];

/// A row of squares, or a line that may turn out to be a title.
pub struct Row<'a> {
    pub text: Scanner<'a>,
    /// The name of each square's region. There is always at least one.
    pub cells: Vec<&'a str>,
    /// Whether a blank line or a border comes before it.
    pub is_apart: bool,
}

impl Row<'_> {
    pub fn start(&self) -> usize {
        self.text.part(self.text.rest().trim_start_matches(is_gap)).offset()
    }

    /// Whether the row could be a heading of the columns, such as `1 2 3 4`, perhaps after a corner cell.
    pub fn is_heading(&self) -> bool {
        self.cells.len() > 3
            && (counts_up(&self.cells) || self.cells.len() > 4 && counts_up(&self.cells[1..]))
    }
}

pub fn labels<'a>(rows: &[Row<'a>]) -> impl Iterator<Item = &'a str> + Clone {
    rows.iter().flat_map(|row| &row.cells).copied()
}

/// Whether the rows make a square with as many regions as its side.
pub fn is_puzzle(rows: &[Row<'_>]) -> bool {
    !rows.is_empty()
        && rows.iter().all(|row| row.cells.len() == rows.len())
        && (labels(rows).unique().count() == rows.len()
            || labels(rows).unique().map(str::to_lowercase).unique().count() == rows.len())
}

pub fn read(text: Scanner<'_>) -> Vec<Row<'_>> {
    let (mut rows, mut is_apart) = (Vec::new(), false);
    for (part, is_nested) in parts(text.rest()) {
        let before = rows.len();
        for cells in split(part, is_nested).into_iter().filter(|cells| !cells.is_empty()) {
            rows.push(Row {
                text: text.part(part),
                cells,
                is_apart: std::mem::take(&mut is_apart),
            });
        }
        is_apart |= rows.len() == before;
    }
    // If the whole text is one row of strings of equal length, such as `AAAB ACCB`, each string is a row of a
    // rectangle.
    if let [Row { text, cells, .. }] = &rows[..]
        && let (2.., Ok(3..)) =
            (cells.len(), cells.iter().map(|cell| signs(cell).count()).all_equal_value())
    {
        let row = |cell| Row { text: *text, cells: signs(cell).collect(), is_apart: false };
        rows = cells.iter().copied().map(row).collect();
    }
    // `4`, `4.0` and `4.00E+00` name the same region, so each number is given its first spelling.
    let mut spellings: HashMap<usize, &str> = HashMap::new();
    for cell in rows.iter_mut().flat_map(|row| &mut row.cells) {
        *cell = number(cell).map_or(*cell, |number| spellings.entry(number).or_insert(cell));
    }
    strip_margins(&mut rows);
    rows
}

/// Takes the numbers or bullets off the rows of each square grid that has them.
fn strip_margins(mut rows: &mut [Row<'_>]) {
    while let Some(first) = rows.first() {
        let width = first.cells.len();
        let is_squares = |row: &Row<'_>| row.cells.len() == width && !row.is_heading();
        // If one more row of this width follows, the first column is no margin: it is part of a larger
        // square.
        let goes_on =
            || rows.get(width - 1).is_some_and(is_squares) && !has_margin(&rows[width - 1..]);
        let is_square = || {
            rows.get(1..width).is_some_and(|rest| rest.iter().all(|row| row.cells.len() == width))
        };
        let passed = if has_margin(rows) && !goes_on() {
            rows[..width - 1].iter_mut().for_each(|row| _ = row.cells.remove(0));
            width - 1
        } else if is_square() && (!first.is_heading() || counts_up(&first.cells)) {
            width
        } else {
            1
        };
        rows = &mut rows[passed..];
    }
}

/// Cuts a text into parts, each a line or an innermost list. The flag says that a part is a list within a
/// list, which may run over several lines. An empty part stands for a blank line or the end of an outer list.
fn parts(text: &str) -> Vec<(&str, bool)> {
    let (mut parts, mut from, mut depth, mut last) = (Vec::new(), 0, 0_usize, '\n');
    for (at, c) in text.char_indices().chain([(text.len(), '\n')]) {
        let (opens, closes) = ("[{".contains(c), depth > 0 && "]}".contains(c));
        let is_between_tuples =
            c == ')' && text[at + 1..].trim_start_matches([',', ' ']).starts_with('(');
        if !(opens || closes || is_between_tuples || c == '\n' && (depth < 2 || at == text.len())) {
            continue;
        }
        let part = &text[from..at];
        // What stands before a list, as in `grid = np.array([`, is its name and is dropped.
        let is_name = opens && depth == 0 && (part.contains(['=', ':']) || !part.ends_with(' '));
        if !is_name && !part.chars().all(is_gap) {
            parts.push((part, depth > 1));
        } else if c == '\n' && last == '\n' || closes && "]}".contains(last) {
            parts.push((&part[..0], false));
        }
        (from, last, depth) = (at + 1, c, depth + usize::from(opens) - usize::from(closes));
    }
    parts
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c) || QUOTES.contains(c) || "()".contains(c)
}

/// Splits a part into cells. It usually gives one row, but a list of strings gives several, as do rows joined
/// by `/`. A border gives none.
fn split(part: &str, is_nested: bool) -> Vec<Vec<&str>> {
    let is_drawn = |c: char| is_gap(c) || "-+:=".contains(c) || ('─'..='╿').contains(&c);
    if part.chars().all(is_drawn) && ["--", "==", "─", ":-"].iter().any(|rule| part.contains(rule))
        || part.trim_start().starts_with("```")
    {
        return Vec::new();
    }
    let line = part.trim_matches(is_gap);
    // If the line has separators, spaces do not split it, so that a name may be `light blue`.
    let is_delimited = line.contains(SEPARATORS) && title::has_word(line);
    let fields = line.split(|c| if is_delimited { SEPARATORS.contains(&c) } else { is_gap(c) });
    let joins = |dash: &&str| {
        line.split(dash).count() > 3
            && line.split(dash).all(|name| !name.is_empty() && !name.contains(is_gap))
    };
    let fields = match ["-", " - "].into_iter().find(joins) {
        Some(dash) => Either::Left(line.split(dash)),
        None => Either::Right(fields),
    };
    let mut fields = fields
        .map(|field| field.trim_matches(is_gap).trim_end_matches(UNSEEN))
        .filter(|field| !field.is_empty())
        .collect_vec();
    if let [word, number, _, ..] = fields[..]
        && word.eq_ignore_ascii_case("row")
        && number.ends_with(':')
    {
        fields.drain(..2);
    } else if let [mark, run] = fields[..]
        && is_mark(mark)
        && signs(run).count() > 2
    {
        fields.remove(0);
    }
    let is_square =
        |rows: &[&str]| rows.len() > 1 && rows.iter().all(|row| signs(row).count() == rows.len());
    let is_quoted = !is_nested && part.contains(|c| QUOTES.contains(c));
    match fields[..] {
        [run] if is_square(&run.split('/').collect_vec()) => {
            run.split('/').map(|row| signs(row).collect()).collect()
        }
        _ if is_quoted
            && is_square(&fields)
            && (fields.len() > 2
                || title::fields(line).any(|field| field.contains(char::is_alphabetic))) =>
        {
            fields.iter().map(|row| signs(row).collect()).collect()
        }
        _ if fields.len() == 1 || !part.contains(|c: char| c.is_alphanumeric()) => {
            vec![fields.into_iter().flat_map(signs).collect()]
        }
        // The board of `--format text` has a dot after the letter of each free square, which is dropped.
        _ => vec![
            fields
                .iter()
                .map(|field| {
                    field.strip_suffix('.').filter(|name| !name.is_empty()).unwrap_or(field)
                })
                .collect(),
        ],
    }
}

/// The visible characters of a field, each as a cell of its own.
fn signs(field: &str) -> impl Iterator<Item = &str> {
    field.split_inclusive(|_| true).filter(|sign| !sign.starts_with(UNSEEN))
}

/// Whether a cell could stand in the margin: a row's number, a bullet or the `>` of a quotation.
fn is_mark(cell: &str) -> bool {
    BULLETS.contains(&cell) || number(cell.trim_end_matches([':', '.'])).is_some()
}

pub fn number(cell: &str) -> Option<usize> {
    let mut digits = Scanner::new(cell.starts_with(|c: char| c.is_ascii_digit()).then_some(cell)?);
    digits.integer("").ok().filter(|_| digits.is_done())
}

/// Whether the rows start with a square grid that has as many regions as rows, and one extra cell before each
/// row. Those cells must be bullets, or count up or down.
fn has_margin(rows: &[Row<'_>]) -> bool {
    let (first, side) = (rows[0].cells[0], rows[0].cells.len() - 1);
    let Some(grid) = rows.get(..side).filter(|_| side > 3) else { return false };
    let margin = || grid.iter().map(|row| row.cells[0]);
    let squares = || grid.iter().flat_map(|row| &row.cells[1..]);
    grid.iter().all(|row| row.cells.len() == side + 1)
        && (BULLETS.contains(&first) && margin().all_equal()
            || counts_up(&margin().collect_vec())
            || counts_up(&margin().rev().collect_vec()))
        && (is_mark(first) || !squares().contains(&first))
        && squares().unique().count() == side
}

/// Whether the cells are the letters from A, or the numbers from 0 or 1. A number may follow a word, as in
/// `col1`, or be given by just its last digit.
fn counts_up(cells: &[&str]) -> bool {
    let is_letter = |(cell, letter): (&&str, char)| {
        cell.chars().map(|c| c.to_ascii_lowercase()).eq(iter::once(letter))
    };
    let counts_from = |first: usize| {
        cells.iter().zip(first..).all(|(cell, next)| {
            number(cell.trim_start_matches(char::is_alphabetic).trim_end_matches(':'))
                .is_some_and(|own| own == next || own == next % 10)
        })
    };
    cells.iter().zip('a'..).all(is_letter) || counts_from(0) || counts_from(1)
}
