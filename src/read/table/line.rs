//! Splits a row of the lexer into squares. These lines all have the same four, and the second has a
//! margin too:
//!
//! ```text
//! .Q..
//! 3 | . | Q | . | . |
//! ,Q,,
//! ```

use std::iter::{self, repeat_n};
use std::rc::Rc;

use itertools::{Either, Itertools};

use super::Sign;
use super::lexer::{Row, SEPARATORS, boxes, cells, is_gap};
use crate::board::MAX_DRAWN_SIDE;
use crate::read::ReadOptions;
use crate::read::caption::{self, title::has_word};
use crate::read::grammar::fen;
use crate::text::{QUOTES, Scanner, number};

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
    /// How many of those are signs.
    pub signs: usize,
    /// The number or bullet before a run of characters.
    lead: Option<&'a str>,
    body: &'a str,
    split: Split,
}

/// Where one square ends and the next begins.
#[derive(Clone, Copy)]
enum Split {
    Characters,
    /// At each of these characters. An empty field is left out, or else stands for this text.
    At(fn(char) -> bool, Option<&'static str>),
}

/// How a text lays out its squares, which the first of its rows tell.
#[derive(Clone, Copy)]
pub struct Style {
    /// Whether it has other signs for them than dashes, so that a line of dashes is a border.
    has_dots: bool,
    /// Whether it has no sign for them at all, so that they are the empty fields.
    has_empty_fields: bool,
    /// Whether each of its long lines is a whole puzzle.
    is_folded: bool,
}

impl Style {
    pub fn of<'a>(rows: impl Iterator<Item = Row<'a>> + Clone, options: &ReadOptions) -> Self {
        let wordless = || rows.clone().map(|row| row.text.rest()).filter(|text| !has_word(text));
        let has_dots =
            wordless().any(|text| text.contains(['.', '_', '|']) && text.trim().len() > 1);
        let mut long = rows
            .clone()
            .map(|row| row.text.rest())
            .filter(|text| cells(text).nth(15).is_some())
            .peekable();
        let is_folded =
            !options.placements && long.peek().is_some() && long.all(|text| folded(text).is_some());
        let style = Self { has_dots, has_empty_fields: false, is_folded };
        let is_mark = |cell: &str| options.sign(cell).is_some_and(|sign| sign != Sign::Free);
        let mut marks = wordless()
            .filter(|text| {
                text.contains(SEPARATORS) && !style.is_border(text) && !counts_up(cells(text))
            })
            .flat_map(cells)
            .filter(|cell| number(cell).is_none())
            .peekable();
        let has_only_marks = marks.peek().is_some() && marks.all(is_mark);
        Self { has_empty_fields: has_only_marks && rows.clone().all(|row| row.depth == 0), ..style }
    }

    fn is_border(self, text: &str) -> bool {
        self.has_dots && text.chars().all(|c| c == '-' || is_gap(c)) && text.contains('-')
    }
}

/// The lines of the `rows` that are not blank.
pub fn lines<'a, 'o>(
    rows: impl Iterator<Item = Row<'a>> + 'o,
    style: Style,
    options: Rc<ReadOptions>,
) -> impl Iterator<Item = Line<'a>> + 'o
where
    'a: 'o,
{
    let own = Rc::clone(&options);
    let rows = rows.flat_map(move |row| {
        let text = row.text.rest();
        // FEN has signs of its own, which make no row.
        let has_runs = text.contains('/') && text.contains(|c| ('2'..='9').contains(&c));
        let is_fen = (has_runs || text.contains(" w - ")) && fen::is_board(row.text);
        let row = Row { is_label: row.is_label || is_fen, ..row };
        let board = if style.is_folded { folded(text) } else { stacked(text, &own) };
        let texts =
            board.map_or(Either::Left(iter::once(text)), |rows| Either::Right(rows.into_iter()));
        texts.map(move |text| Row { text: row.text.part(text), ..row })
    });
    let mut gap = 0;
    rows.filter_map(move |row| {
        let (lead, body, split) = split(row.text.rest(), style.has_empty_fields, &options);
        let mut line = Line { row, gap, width: 0, signs: 0, lead, body, split };
        for square in line.squares() {
            line.width += 1;
            line.signs += usize::from(options.sign(square).is_some());
        }
        gap = if line.width == 0 || style.is_border(row.text.rest()) { gap + 1 } else { 0 };
        (gap == 0).then_some(line)
    })
}

/// The rows of a puzzle that is one line of n² names, of which n are different.
fn folded<'a>(text: &'a str) -> Option<Vec<&'a str>> {
    let names = cells(text).take(MAX_DRAWN_SIDE.pow(2) + 1).collect_vec();
    let side = names.len().isqrt();
    let is_puzzle = side > 3 && side * side == names.len() && names.iter().unique().count() == side;
    let whole = Scanner::new(text);
    let row = |row: &[&'a str]| {
        &text[whole.part(row[0]).offset()..whole.part(row[side - 1]).extent().end]
    };
    is_puzzle.then(|| names.chunks(side).map(row).collect())
}

/// The rows of a whole board that is written on one line, as in `[".Q.","...","#.."]` or
/// `AAB/ACB/CCB`.
fn stacked<'a>(text: &'a str, options: &ReadOptions) -> Option<Vec<&'a str>> {
    let runs = cells(text).flat_map(|cell| cell.split('/')).filter(|run| !run.is_empty());
    let length = runs.clone().nth(1)?.trim_end_matches(UNSEEN).chars().count();
    let is_quoted = text.contains(QUOTES);
    if runs.clone().all(|run| is_drawn(run, options)) {
        let is_square =
            length > 3 && runs.clone().map(|run| run.chars().count()).eq(repeat_n(length, length));
        return (is_quoted && length > 1 || is_square).then(|| runs.collect());
    }
    // A row of names has more different letters than a puzzle has regions, as `blue blue pink grey`
    // does, or its names all start alike, as in `zone1 zone1 zone2`.
    let start = |run: &'a str| run.get(..if run.starts_with('#') { 1 } else { 2 });
    let is_board = length > 2
        && (is_quoted || runs.clone().nth(length).is_none() && !options.placements)
        && runs.clone().all(|run| run.chars().count() == length)
        && !runs.clone().map(start).all_equal()
        && runs.clone().flat_map(str::chars).unique().count() <= length;
    is_board.then(|| runs.collect())
}

/// Whether a cell is one character, or a run of signs and emoji. Anything else may be a single
/// name.
fn is_drawn(cell: &str, options: &ReadOptions) -> bool {
    let is_named = |c: char| c.is_alphabetic() && options.signs().any(|(own, _)| own == c);
    let is_sign = |c: char| !c.is_alphanumeric() || "QqXx".contains(c) || is_named(c);
    cell.chars().nth(1).is_none() || cell.chars().all(is_sign)
}

/// The lead of a line, the rest of it, and how to split that.
fn split<'a>(
    text: &'a str,
    has_empty_fields: bool,
    options: &ReadOptions,
) -> (Option<&'a str>, &'a str, Split) {
    let is_separator = |c| SEPARATORS.contains(&c);
    if let Some((margin, inside)) = boxes(text) {
        return (cells(margin).last(), inside, Split::At(|c| c == ']', Some(".")));
    }
    if has_empty_fields && text.contains(SEPARATORS) {
        let is_numbered =
            |row: &&str| row.split(BARS).next().is_some_and(|own| number(own.trim()).is_some());
        let inner = text.trim().strip_prefix(BARS).or(Some(text.trim()).filter(is_numbered));
        let barred = inner.and_then(|inner| inner.strip_suffix(BARS));
        return (None, barred.unwrap_or(text), Split::At(is_separator, Some(".")));
    }
    let text = text.trim_matches(is_gap);
    let text =
        ["Row ", "row ", "ROW "].iter().find_map(|word| text.strip_prefix(word)).unwrap_or(text);
    let Some((first, after)) = text.split_once(is_gap) else {
        // A single cell is a run of characters, unless dashes join its names as in `A-A-B`.
        let is_name =
            |name: &str| name.starts_with(|c: char| c.is_alphanumeric() && !"QqXx".contains(c));
        let is_joined = text.matches('-').count() > 2 && text.split('-').all(is_name);
        return (
            None,
            text,
            if is_joined { Split::At(|c| c == '-', None) } else { Split::Characters },
        );
    };
    // The number of a row may stand on both sides of it, but `0 Q 0` is three squares.
    let has_background = |rest: &str| {
        cells(rest).any(|cell| options.sign(cell).is_none_or(|sign| sign == Sign::Free))
    };
    let is_framed = |rest: &&str| {
        number(first).is_some() && !rest.contains(char::is_numeric) && has_background(rest)
    };
    let rest = after.strip_suffix(first).filter(is_framed).unwrap_or(after);
    let are_drawn = |text| cells(text).all(|cell| is_drawn(cell, options));
    let is_decimal = |cell: &str| cell.contains('.') && number(cell).is_some();
    let is_run = || {
        cells(rest).exactly_one().is_ok_and(|run| run.len() > 2 && !is_decimal(run))
            || are_drawn(rest)
    };
    if (number(first).is_some() || BULLETS.contains(&first)) && is_run() {
        (Some(first), rest, Split::Characters)
    } else if are_drawn(text) {
        (None, text, Split::Characters)
    } else {
        // Between separators, a name may have a space, as `light blue` does.
        let has_fields = text.contains(SEPARATORS) && has_word(text);
        (None, text, Split::At(if has_fields { is_separator } else { is_gap }, None))
    }
}

impl<'a> Line<'a> {
    /// The text of each square. That of a free square may not be a part of the source.
    pub fn squares(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let trim = |field: &'a str| field.trim_matches(|c| is_gap(c) || UNSEEN.contains(&c));
        let seen = |square: &&str| !square.is_empty();
        // Word processors turn three dots into one character.
        let dots = |sign| if sign == "…" { repeat_n(".", 3) } else { repeat_n(sign, 1) };
        self.lead.into_iter().chain(match self.split {
            Split::Characters => Either::Left(
                self.body.matches(|c| !is_gap(c) && !UNSEEN.contains(&c)).flat_map(dots),
            ),
            Split::At(is_end, empty) => Either::Right(
                self.body
                    .split(is_end)
                    .filter_map(move |field| Some(trim(field)).filter(seen).or(empty)),
            ),
        })
    }

    /// Its squares, with each number in one spelling.
    pub fn values(&self) -> impl Iterator<Item = Result<i64, &'a str>> {
        self.squares().map(|square| number(square).ok_or(square))
    }

    /// The number at its end that has been left out as the other side of its margin.
    pub fn frame(&self) -> Option<&'a str> {
        let line = self.row.text;
        self.lead.and_then(|_| {
            cells(line.within(line.part(self.body).extent().end..usize::MAX).rest()).next()
        })
    }

    /// Which of its fields are empty, if separators divide it.
    pub fn empty_fields(&self) -> impl Iterator<Item = bool> {
        self.row.text.rest().split(SEPARATORS).map(|field| field.chars().all(is_gap))
    }

    /// Whether it could be a heading of the columns, such as `1 2 3 4`, perhaps after a corner
    /// cell.
    pub fn is_heading(&self) -> bool {
        let has_corner = self.width > 3 && !self.row.text.rest().contains([':', '=']);
        counts_up(self.squares()) || has_corner && counts_up(self.squares().skip(1))
    }

    /// Whether it could stand above a heading, with the tens of each column's number.
    pub fn is_tens(&self) -> bool {
        self.values().all(|value| matches!(value, Ok(0..=9))) && self.values().is_sorted()
    }

    /// Its numbers, if it is a [header](caption::header).
    pub fn header(&self) -> Option<Vec<usize>> {
        caption::header(self.row.text.rest()).filter(|_| self.row.depth < 2)
    }
}

/// Whether each of the `lines` starts with the same bullet, or with labels that count up or down.
pub fn have_margin(lines: &[Line<'_>]) -> bool {
    let margin = || lines.iter().filter_map(|line| line.squares().next());
    let is_bulleted = |line: &Line<'_>| {
        line.lead.is_some_and(|lead| BULLETS.contains(&lead) && !line.body.contains(lead))
    };
    counts_up(margin())
        || counts_up(margin().rev())
        || lines.len() > 2 && lines.iter().all(is_bulleted)
}

/// Whether the cells are the letters from A, or the numbers from 0 or 1. A number may follow a
/// word, as in `col1`, or be given by just its last digit.
fn counts_up<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_letter = |(cell, letter): (&str, char)| {
        cell.parse().is_ok_and(|own: char| own.eq_ignore_ascii_case(&letter))
    };
    let word =
        cells.clone().next().unwrap_or_default().trim_end_matches(|c: char| !c.is_alphabetic());
    let is_next = |(cell, next): (&str, i64)| {
        [Some(next), Some(next % 10)].contains(&cell.strip_prefix(word).and_then(number))
    };
    cells.clone().zip('a'..).all(is_letter)
        || (0..=1).any(|first| cells.clone().zip(first..).all(is_next))
}
