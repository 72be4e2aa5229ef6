//! Splits a row of the lexer into squares. These lines all have the same four, and the second has a margin too:
//!
//! ```text
//! .Q..
//! 3 | . | Q | . | . |
//! ,Q,,
//! ```

use std::iter::{self, repeat_n};

use itertools::{Either, Itertools};

use crate::format::lexer::{QUOTES, Row, cells, is_gap, number};
use crate::format::signs::Sign;
use crate::format::title::{SEPARATORS, has_word};
use crate::format::{ReadOptions, stars};

const BULLETS: [&str; 3] = ["-", "*", "•"];
/// The invisible characters that set the style of an emoji.
const UNSEEN: [char; 3] = ['\u{fe0e}', '\u{fe0f}', '\u{20e3}'];
const BARS: [char; 2] = ['|', '│'];

/// A line that may be a row of a table, or a part of its caption.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub row: Row<'a>,
    /// How many blank lines and borders stand above it.
    pub gap: usize,
    /// The number of squares, with any margin.
    pub width: usize,
    /// The number or bullet before a run of characters.
    lead: Option<&'a str>,
    body: &'a str,
    split: Split,
}

/// Where one square ends and the next begins.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Split {
    Characters,
    Cells,
    /// At dashes, as in `A-A-B`.
    Dashes,
    /// At separators, so that a name may be `light blue`.
    Fields,
    /// At separators, and an empty field is a free square.
    EmptyFields,
}

/// The lines of the `rows` that are not blank.
pub fn lines<'a>(rows: &[Row<'a>], options: &ReadOptions) -> Vec<Line<'a>> {
    let wordless = || rows.iter().map(|row| row.text.rest()).filter(|text| !has_word(text));
    // Dashes are free squares unless the text has other means to show those, and so are empty fields.
    let dashes_are_borders =
        wordless().any(|text| text.contains(['.', '_', '|']) && text.trim().len() > 1);
    let is_dashes = |text: &str| {
        dashes_are_borders && text.contains('-') && text.chars().all(|c| c == '-' || is_gap(c))
    };
    let is_mark = |cell: &str| options.sign(cell).is_some_and(|sign| sign != Sign::Free);
    let shows_no_free_square = |text: &str| {
        is_dashes(text)
            || counts_up(cells(text))
            || cells(text).all(|cell| is_mark(cell) || number(cell).is_some())
    };
    let has_empty_fields = rows.iter().all(|row| row.list.is_none())
        && wordless().all(shows_no_free_square)
        && wordless().flat_map(cells).any(|cell| is_mark(cell) && number(cell).is_none());
    let (mut lines, mut gap) = (Vec::new(), 0);
    for &row in rows {
        let stacked = stacked(row, options)
            .into_iter()
            .flatten()
            .map(|cell| Row { text: row.text.part(cell), ..row });
        let own =
            stacked.pad_using(1, |_| row).map(|row| Line::new(row, has_empty_fields, options));
        for line in own {
            if line.width == 0 || is_dashes(line.row.text.rest()) {
                gap += 1;
            } else {
                lines.push(Line { gap: std::mem::take(&mut gap), ..line });
            }
        }
    }
    lines
}

/// The rows of a whole board that is written on one line, as in `[".Q.","...","#.."]` or `AAB/ACB/CCB`.
fn stacked<'a>(row: Row<'a>, options: &ReadOptions) -> Option<Vec<&'a str>> {
    let text = row.text.rest();
    let runs = || cells(text).flat_map(|cell| cell.split('/')).filter(|run| !run.is_empty());
    let (is_quoted, length) = (
        text.contains(|c| QUOTES.contains(c)),
        runs().next()?.trim_end_matches(UNSEEN).chars().count(),
    );
    let is_board = if runs().all(|run| is_drawn(run, options)) {
        is_quoted && length > 1
    } else {
        // A row of names has more different letters than a puzzle has regions, as `blue blue pink grey` does, or
        // its names all start alike, as in `zone1 zone1 zone2`.
        length > 2
            && (is_quoted || runs().nth(length).is_none() && !options.placements)
            && runs().all(|run| run.chars().count() == length)
            && !runs()
                .map(|run| run.chars().take(if run.starts_with('#') { 1 } else { 2 }).collect_vec())
                .all_equal()
            && runs().flat_map(str::chars).unique().count() <= length
    };
    is_board.then(|| runs().collect())
}

/// Whether a cell is one character, or a run of signs and emoji. Anything else may be a single name.
fn is_drawn(cell: &str, options: &ReadOptions) -> bool {
    let is_drawn = |c: char| {
        !c.is_alphanumeric()
            || "QqXx".contains(c)
            || c.is_alphabetic() && options.signs().contains(&Some(c))
    };
    cell.chars().nth(1).is_none() || cell.chars().all(is_drawn)
}

impl<'a> Line<'a> {
    fn new(row: Row<'a>, has_empty_fields: bool, options: &ReadOptions) -> Self {
        let mut body = row.text.rest();
        if let Some((word, label)) = cells(body).next_tuple()
            && word.eq_ignore_ascii_case("row")
            && number(label).is_some()
        {
            body = &body.trim_start_matches(is_gap)[word.len()..];
        }
        let first = cells(body).next().unwrap_or_default();
        let after = &body.trim_start_matches(is_gap)[first.len()..];
        // The number of a row may stand on both sides of it, but `0 Q 0` is three squares.
        let is_framed = |rest: &&str| {
            number(first).is_some()
                && !rest.contains(char::is_numeric)
                && cells(rest).any(|cell| options.sign(cell).is_none_or(|sign| sign == Sign::Free))
        };
        let rest =
            after.trim_end_matches(is_gap).strip_suffix(first).filter(is_framed).unwrap_or(after);
        let are_drawn = |text| cells(text).all(|cell| is_drawn(cell, options));
        let is_run =
            |text| cells(text).exactly_one().is_ok_and(|run| run.len() > 2) || are_drawn(text);
        let is_one = cells(after).next().is_none();
        let (lead, body, split) = if has_empty_fields && body.contains(SEPARATORS) {
            let barred = body.trim().strip_prefix(BARS).and_then(|inner| inner.strip_suffix(BARS));
            (None, barred.unwrap_or(body), Split::EmptyFields)
        } else if is_one
            && first.split('-').count() > 3
            && first
                .split('-')
                .all(|name| !name.is_empty() && options.sign(name).is_none_or(|_| name == "F"))
        {
            (None, first, Split::Dashes)
        } else if !is_one && (number(first).is_some() || BULLETS.contains(&first)) && is_run(rest) {
            (Some(first), rest, Split::Characters)
        } else if is_one || are_drawn(body) {
            (None, body, Split::Characters)
        } else if body.trim_matches(is_gap).contains(SEPARATORS) && has_word(body) {
            (None, body, Split::Fields)
        } else {
            (None, body, Split::Cells)
        };
        let line = Self { row, gap: 0, width: 0, lead, body, split };
        Self { width: line.squares().count(), ..line }
    }

    /// The text of each square. That of a free square may not be a part of the source.
    pub fn squares(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let split = self.split;
        let squares =
            if split == Split::Characters {
                let characters = self
                    .body
                    .split_inclusive(|_| true)
                    .filter(|sign| !sign.starts_with(is_gap) && !sign.starts_with(UNSEEN));
                // Word processors turn three dots into one character.
                Either::Left(characters.flat_map(|sign| {
                    if sign == "…" { repeat_n(".", 3) } else { repeat_n(sign, 1) }
                }))
            } else {
                let fields = self.body.split(move |c| match split {
                    Split::Cells => is_gap(c),
                    Split::Dashes => c == '-',
                    _ => SEPARATORS.contains(&c),
                });
                let empty = (split == Split::EmptyFields).then_some(".");
                Either::Right(fields.filter_map(move |field| {
                    Some(field.trim_matches(is_gap).trim_end_matches(UNSEEN))
                        .filter(|name| !name.is_empty())
                        .or(empty)
                }))
            };
        self.lead.into_iter().chain(squares)
    }

    /// Its squares, with each number in one spelling.
    pub fn values(&self) -> impl Iterator<Item = Result<i64, &'a str>> {
        self.squares().map(|square| number(square).ok_or(square))
    }

    /// How many of its squares are signs.
    pub fn signs(&self, options: &ReadOptions) -> usize {
        self.squares().filter(|square| options.sign(square).is_some()).count()
    }

    pub fn start(&self) -> usize {
        self.row.text.part(self.row.text.rest().trim_start_matches(is_gap)).offset()
    }

    /// Whether it could be a heading of the columns, such as `1 2 3 4`, perhaps after a corner cell.
    pub fn is_heading(&self) -> bool {
        counts_up(self.squares()) || self.width > 3 && counts_up(self.squares().skip(1))
    }

    /// Its numbers, if it is a header such as `8`, `4x8`, `n = 8` or `10 2`.
    pub fn header(&self) -> Option<Vec<usize>> {
        stars::bare_numbers(self.row.text.rest())
            .filter(|_| self.row.list.is_none_or(|list| !list.is_nested))
    }
}

/// Whether each of the `lines` starts with the same bullet, or with labels that count up or down.
pub fn have_margin(lines: &[Line<'_>]) -> bool {
    let margin = lines.iter().filter_map(|line| line.squares().next()).collect_vec();
    let is_bulleted = |line: &Line<'_>| {
        line.lead.is_some_and(|lead| BULLETS.contains(&lead))
            && line.squares().filter(|&square| square == margin[0]).count() == 1
    };
    counts_up(margin.iter().copied())
        || counts_up(margin.iter().copied().rev())
        || lines.len() > 2 && margin.iter().all_equal() && lines.iter().all(is_bulleted)
}

/// Whether the cells are the letters from A, or the numbers from 0 or 1. A number may follow a word, as in
/// `col1`, or be given by just its last digit.
fn counts_up<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_letter = |(cell, letter): (&str, char)| {
        cell.chars().map(|c| c.to_ascii_lowercase()).eq(iter::once(letter))
    };
    let counts_from = |first: i64| {
        cells.clone().zip(first..).all(|(cell, next)| {
            number(cell.trim_start_matches(char::is_alphabetic))
                .is_some_and(|own| own == next || own == next % 10)
        })
    };
    cells.clone().zip('a'..).all(is_letter) || counts_from(0) || counts_from(1)
}
