//! Cuts a text into *rows*, which are lines or innermost lists, and a row into *cells*.
//!
//! Quotes, separators and borders are dropped. For example, `Board 1: [[0, 1], [1, 0]]` has three
//! rows of two cells each: `Board 1`, `0, 1` and `1, 0`.

use std::iter;

use crate::text::{QUOTES, Scanner, pattern};

/// What stands between the fields of a spreadsheet or a drawn table.
pub const SEPARATORS: [char; 5] = [',', ';', '\t', '|', '│'];

/// A line, or the part of one that lies between brackets. A list in a list is one row even if it
/// has several lines. A blank line, a border and the end of a list of lists each give a row with no
/// text.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub text: Scanner<'a>,
    /// How many brackets are open round it.
    pub depth: usize,
    /// Whether a list starts right after it, as one does after `Solution 1:`.
    pub is_label: bool,
}

impl Row<'_> {
    /// The offset of its first cell.
    pub fn start(&self) -> usize {
        self.text.part(self.text.rest().trim_start_matches(is_gap)).offset()
    }
}

pub fn rows(text: Scanner<'_>) -> impl Iterator<Item = Row<'_>> + Clone {
    let source = text.rest();
    let mut closers = Vec::new();
    let mut from = 0;
    let mut aside_end = 0;
    let marks = source.bytes().enumerate().filter(|(_, byte)| b"\n()[]{}".contains(byte));
    marks.chain([(source.len(), b'\n')]).filter_map(move |(at, mark)| {
        let starts_line = from == 0 || source[..from].ends_with('\n');
        if at >= aside_end {
            let line = || source[from..].split('\n').next().unwrap_or_default();
            let is_boxed =
                mark == b'[' && starts_line && from >= aside_end && boxes(line()).is_some();
            let aside = || at + aside(&source[..at], &source[at..]).unwrap_or(0);
            aside_end = if is_boxed { from + line().len() } else { aside() };
        }
        let opened = b"([{".iter().position(|&opener| opener == mark).filter(|_| at >= aside_end);
        let closes = at >= aside_end && closers.last() == Some(&mark);
        let ends_line = mark == b'\n' && (closers.len() < 2 || at == source.len());
        if opened.is_none() && !closes && !ends_line {
            return None;
        }

        // The word just before a bracket, as in `array([`, names the list.
        let is_name = |c: char| opened.is_some() && (c.is_alphabetic() || c == '_');
        let part = source[from..at].trim_end_matches(is_name);
        let row = Row { text: text.part(part), depth: closers.len(), is_label: opened.is_some() };
        closers.truncate(closers.len() - usize::from(closes));
        closers.extend(opened.map(|kind| b")]}"[kind]));
        from = source.len().min(at + 1);
        if is_border(part) || closes && part.chars().all(is_gap) {
            return Some(Row { text: text.part(&part[..0]), depth: 0, ..row });
        }
        (starts_line && ends_line || !part.chars().all(is_gap)).then_some(row)
    })
}

/// The margin and the squares of a line that has brackets round each square: `1 [ ][Q][ ]`.
pub fn boxes(line: &str) -> Option<(&str, &str)> {
    let (margin, inside) = line.split_at(line.find('[')?);
    let inside = inside.trim_end().strip_suffix(']').filter(|inside| inside.contains(']'))?;
    let is_box = |own: &str| {
        own.trim_start().strip_prefix('[').is_some_and(|sign| sign.trim().chars().nth(1).is_none())
    };
    (margin.len() < 8 && inside.split(']').all(is_box)).then_some((margin, inside))
}

/// The length of the brackets at the start of `rest`, if they hold no list. Those are the brackets
/// of `int64(3)`, of an index as in `q[0] = 1`, and of R's labels `[1] 2 4`, `[1,]` and `[,1]`. A
/// `(` that ends a line has none either.
fn aside(before: &str, rest: &str) -> Option<usize> {
    let inside = rest.strip_prefix(['(', '['])?;
    let after = inside.trim_start_matches(|c: char| c.is_alphanumeric() || ",.-_".contains(c));
    let content = &inside[..inside.len() - after.len()];
    let next = after.get(1..)?.trim_start_matches(' ');
    let starts_line = || before.trim_end_matches(' ').chars().next_back().is_none_or(|c| c == '\n');
    let is_aside = match after.chars().next()? {
        '\n' => return (content.is_empty() && rest.starts_with('(')).then_some(1),
        ')' | ']' if next.starts_with('=') => true,
        _ if content.trim_matches(',').contains(',') => false,
        ')' => !content.is_empty(),
        ']' => content.starts_with(',') || starts_line() && next.starts_with(char::is_alphanumeric),
        _ => false,
    };
    is_aside.then_some(content.len() + 2)
}

/// Whether a line is drawn between rows, such as `+---+---+` or `=====`. Dashes alone may also be
/// free squares.
fn is_border(line: &str) -> bool {
    line.chars().all(|c| is_gap(c) || matches!(c, '+' | '-' | '─'..='╿'))
        && pattern!(r"\+-|-\+|==|:-|[─═━]").is_match(line)
}

/// Whether a character stands between cells.
#[inline]
pub fn is_gap(c: char) -> bool {
    if c.is_ascii_alphanumeric() {
        return false;
    }
    matches!(c, '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>' | ':' | '=')
        || c.is_whitespace()
        || SEPARATORS.contains(&c)
        || QUOTES.contains(&c)
}

pub fn cells(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut text = Scanner::new(text);
    iter::from_fn(move || {
        text.take_while(is_gap);
        Some(text.take_while(|c| !is_gap(c)).rest()).filter(|cell| !cell.is_empty())
    })
}
