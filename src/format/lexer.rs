//! The lexer for text that has no grammar: drawn boards, grids of regions, and lists as programs print them.
//!
//! It cuts a text into *rows*, which are lines or innermost lists, and a row into *cells*. Quotes, separators and
//! borders are dropped. For example, `Solution 1: [(0, 1), (1, 3)]` has three rows of two cells each: `Solution 1`,
//! `0, 1` and `1, 3`. What the cells mean is left to [`table`](super::table) and [`numbers`](super::numbers).

use std::iter;

use super::title::SEPARATORS;
use crate::text::Scanner;

pub const QUOTES: &str = "\"'“”‘’`";
const PUNCTUATION: &str = ":=()[]{}<>";

/// The brackets around a row.
#[derive(Clone, Copy)]
pub struct List<'a> {
    pub offset: usize,
    pub closer: char,
    /// The word just before the list, such as `queen` in `queen(1,2)`.
    pub name: &'a str,
    pub is_nested: bool,
    /// Whether the text ends before the list does.
    pub is_cut_off: bool,
}

/// A line, or the part of one that lies between brackets. A list in a list is one row even if it has several lines.
/// A blank line, a border and the end of a list of lists each give a row with no text and no list.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub text: Scanner<'a>,
    pub list: Option<List<'a>>,
    /// The number of the line on which it ends.
    pub line: usize,
    /// Whether a list starts right after it, as one does after `Solution 1:`.
    pub is_label: bool,
}

pub fn rows(text: Scanner<'_>) -> Vec<Row<'_>> {
    let (source, mut rows) = (text.rest(), Vec::<Row<'_>>::new());
    // Each open list, with the number of rows before it.
    let mut open: Vec<(List<'_>, usize)> = Vec::new();
    let (mut from, mut line, mut aside_end) = (0, 0, 0);
    let marks = source
        .char_indices()
        .filter(|(_, c)| matches!(c, '\n' | '(' | ')' | '[' | ']' | '{' | '}'));
    for (at, mark) in marks.chain([(source.len(), '\n')]) {
        line += usize::from(mark == '\n');
        let (mut part, top) = (&source[from..at], open.last().copied());
        let opened = closer(mark).filter(|_| at >= aside_end);
        let closed = top.filter(|(list, _)| list.closer == mark && at >= aside_end);
        if opened.is_some()
            && let Some(length) = aside(&source[..at], &source[at..])
        {
            aside_end = at + length;
            continue;
        } else if opened.is_none()
            && closed.is_none()
            && (mark != '\n' || open.len() > 1 && at < source.len())
        {
            continue;
        }
        let is_line = mark == '\n' && (from == 0 || source[..from].ends_with('\n'));
        if let Some(closer) = opened {
            let name = &part
                [part.trim_end_matches(|c: char| c.is_alphabetic() || "._".contains(c)).len()..];
            part = &part[..part.len() - name.len()];
            let (offset, is_nested) = (text.offset() + at, top.is_some());
            open.push((List { offset, closer, name, is_nested, is_cut_off: false }, rows.len()));
        }
        let row = |part, list| Row {
            text: text.part(part),
            list,
            line: line - usize::from(mark == '\n'),
            is_label: opened.is_some(),
        };
        if is_border(part) {
            rows.push(row(&part[..0], None));
        } else if !part.chars().all(is_gap)
            || closed.is_some_and(|(_, before)| before == rows.len())
        {
            rows.push(row(part, top.map(|(list, _)| list)));
        } else if is_line || closed.is_some() {
            rows.push(row(if is_line { part } else { &part[..0] }, None));
        }
        open.truncate(open.len() - usize::from(closed.is_some()));
        from = source.len().min(at + 1);
    }
    let unclosed = open.first().map_or(rows.len(), |&(_, before)| before);
    rows[unclosed..]
        .iter_mut()
        .flat_map(|row| &mut row.list)
        .for_each(|list| list.is_cut_off = true);
    rows
}

fn closer(opener: char) -> Option<char> {
    [('(', ')'), ('[', ']'), ('{', '}')]
        .into_iter()
        .find(|pair| pair.0 == opener)
        .map(|pair| pair.1)
}

/// The length of the brackets at the start of `rest`, if they hold no list. Those are the brackets of `int64(3)`,
/// of an index as in `q[0] = 1`, and of R's labels `[1] 2 4`, `[1,]` and `[,1]`. A `(` that ends a line has none either.
fn aside(before: &str, rest: &str) -> Option<usize> {
    if let Some(inside) = rest.strip_prefix('(') {
        let after = inside.trim_start_matches(|c: char| c.is_alphanumeric() || ".-".contains(c));
        let is_single = after.starts_with(')')
            && (after.len() < inside.len() || before.ends_with(char::is_alphabetic));
        return is_single
            .then(|| rest.len() - after.len() + 1)
            .or(inside.starts_with('\n').then_some(1));
    }
    let inside = rest.strip_prefix('[')?;
    let index =
        inside.strip_prefix(',').unwrap_or(inside).trim_start_matches(|c: char| c.is_ascii_digit());
    let after = index.strip_prefix(',').unwrap_or(index).strip_prefix(']')?;
    let next = after.trim_start_matches(' ');
    let starts_line = before.trim_end_matches(' ').chars().next_back().is_none_or(|c| c == '\n');
    (next.starts_with('=')
        || inside.starts_with(',')
        || starts_line && next.starts_with(char::is_alphanumeric))
    .then_some(rest.len() - after.len())
}

/// Whether a line is drawn between rows, such as `+---+---+` or `=====`. Dashes alone may also be free squares.
fn is_border(line: &str) -> bool {
    line.chars().all(|c| is_gap(c) || "+-".contains(c) || ('─'..='╿').contains(&c))
        && ["+-", "-+", "==", "─", "═", "━", ":-"].iter().any(|rule| line.contains(rule))
}

/// Whether a character stands between cells.
#[inline]
pub fn is_gap(c: char) -> bool {
    !c.is_ascii_alphanumeric()
        && (c.is_whitespace()
            || SEPARATORS.contains(&c)
            || QUOTES.contains(c)
            || PUNCTUATION.contains(c))
}

/// Each cell of a text, with the gap before it.
pub fn gaps_and_cells(text: &str) -> impl Iterator<Item = (&str, &str)> + Clone {
    let mut text = Scanner::new(text);
    iter::from_fn(move || {
        let (gap, cell) = (text.take_while(is_gap).rest(), text.take_while(|c| !is_gap(c)).rest());
        (!cell.is_empty()).then_some((gap, cell))
    })
}

pub fn cells(text: &str) -> impl Iterator<Item = &str> + Clone {
    gaps_and_cells(text).map(|(_, cell)| cell)
}

/// The whole number that a cell is, however a spreadsheet writes it. It may end with a full stop.
pub fn number(cell: &str) -> Option<i64> {
    let mut text = Scanner::new(cell);
    cell.trim_start_matches(['-', '+', '\u{2212}'])
        .starts_with(|c: char| c.is_ascii_digit())
        .then_some(())?;
    text.integer("").ok().filter(|_| ["", "."].contains(&text.rest()))
}
