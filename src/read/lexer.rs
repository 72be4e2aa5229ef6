//! The lexer for text that has no grammar: drawn boards, grids of regions, and lists as programs print them.
//!
//! It cuts a text into *rows*, which are lines or innermost lists, and a row into *cells*. Quotes, separators and
//! borders are dropped. For example, `Solution 1: [(0, 1), (1, 3)]` has three rows of two cells each: `Solution 1`,
//! `0, 1` and `1, 3`. What the cells mean is left to [`table`](super::table) and [`numbers`](super::numbers).

use std::iter;

use crate::text::Scanner;

/// What stands between the fields of a spreadsheet or a drawn table.
pub const SEPARATORS: [char; 5] = [',', ';', '\t', '|', '│'];
pub const QUOTES: [char; 7] = ['"', '\'', '“', '”', '‘', '’', '`'];

/// The brackets around a row.
#[derive(Clone, Copy)]
pub struct List<'a> {
    pub offset: usize,
    pub opener: u8,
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
    // `open` has each open list, with the number of rows before it.
    let (source, mut rows, mut open) = (text.rest(), Vec::new(), Vec::<(List<'_>, usize)>::new());
    let (mut from, mut line, mut aside_end) = (0, 0, 0);
    let marks = source.bytes().enumerate().filter(|(_, byte)| b"\n()[]{}".contains(byte));
    for (at, mark) in marks.chain([(source.len(), b'\n')]) {
        let (part, top) = (&source[from..at], open.last().copied());
        aside_end =
            aside_end.max(aside(&source[..at], &source[at..]).map_or(0, |length| at + length));
        let opens = at >= aside_end && b"([{".contains(&mark);
        let closed = top.filter(|(list, _)| at >= aside_end && list.closer() == mark);
        if opens || closed.is_some() || mark == b'\n' && (open.len() < 2 || at == source.len()) {
            let before_name =
                part.trim_end_matches(|c: char| opens && (c.is_alphabetic() || c == '_'));
            let (part, name) = part.split_at(before_name.len());
            let row = |part, list| Row { text: text.part(part), list, line, is_label: opens };
            let is_empty_list = closed.is_some_and(|(_, before)| before == rows.len());
            if !is_border(part) && !part.chars().all(is_gap) || is_empty_list {
                rows.push(row(part, top.map(|(list, _)| list)));
            } else if is_border(part) || closed.is_some() {
                rows.push(row(&part[..0], None));
            } else if !opens && (from == 0 || source[..from].ends_with('\n')) {
                rows.push(row(part, None));
            }
            let (offset, is_nested) = (text.offset() + at, top.is_some());
            let list = List { offset, opener: mark, name, is_nested, is_cut_off: false };
            open.truncate(open.len() - usize::from(closed.is_some()));
            open.extend(opens.then_some((list, rows.len())));
            from = source.len().min(at + 1);
        }
        line += usize::from(mark == b'\n');
    }
    let unclosed = open.first().map_or(rows.len(), |&(_, before)| before);
    for list in rows[unclosed..].iter_mut().flat_map(|row| &mut row.list) {
        list.is_cut_off = true;
    }
    rows
}

impl Row<'_> {
    /// The offset of its first cell.
    pub fn start(&self) -> usize {
        self.text.part(self.text.rest().trim_start_matches(is_gap)).offset()
    }

    /// Whether two rows are lines of one list.
    pub fn shares_list(&self, other: &Self) -> bool {
        self.list.zip(other.list).is_some_and(|(own, other)| own.offset == other.offset)
    }
}

impl List<'_> {
    fn closer(&self) -> u8 {
        // In ASCII, `]` and `}` each come two after their opener.
        if self.opener == b'(' { b')' } else { self.opener + 2 }
    }
}

/// The length of the brackets at the start of `rest`, if they hold no list. Those are the brackets of `int64(3)`,
/// of an index as in `q[0] = 1`, and of R's labels `[1] 2 4`, `[1,]` and `[,1]`. A `(` that ends a line has none either.
fn aside(before: &str, rest: &str) -> Option<usize> {
    let inside = rest.strip_prefix(['(', '['])?;
    let after = inside.trim_start_matches(|c: char| c.is_alphanumeric() || ",.-".contains(c));
    let (content, next) =
        (&inside[..inside.len() - after.len()], after.get(1..)?.trim_start_matches(' '));
    let starts_line = || before.trim_end_matches(' ').chars().next_back().is_none_or(|c| c == '\n');
    let is_aside = match after.chars().next()? {
        '\n' => return (content.is_empty() && rest.starts_with('(')).then_some(1),
        _ if content.trim_matches(',').contains(',') => false,
        ')' => !content.is_empty(),
        ']' => {
            next.starts_with('=')
                || content.starts_with(',')
                || starts_line() && next.starts_with(char::is_alphanumeric)
        }
        _ => false,
    };
    is_aside.then_some(content.len() + 2)
}

/// Whether a line is drawn between rows, such as `+---+---+` or `=====`. Dashes alone may also be free squares.
fn is_border(line: &str) -> bool {
    line.chars().all(|c| is_gap(c) || "+-".contains(c) || ('─'..='╿').contains(&c))
        && ["+-", "-+", "==", "─", "═", "━", ":-"].iter().any(|rule| line.contains(rule))
}

/// Whether a character stands between cells.
#[inline]
pub fn is_gap(c: char) -> bool {
    let is_bracket = matches!(c, '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>');
    is_bracket
        || c == ':'
        || c == '='
        || c.is_whitespace()
        || SEPARATORS.contains(&c)
        || QUOTES.contains(&c)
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
    text.integer("").ok().filter(|_| ["", "."].contains(&text.rest()))
}
