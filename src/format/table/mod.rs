//! Finds the tables of a text. A *table* is a board that is typed out square by square, whether with signs such as
//! `Q` and `.` or with the names of regions. This one has a caption of two lines, a heading and a margin:
//!
//! ```text
//! Puzzle 7
//! 4x4
//!   1 2 3 4
//! 1 A A B B
//! 2 A C C B
//! 3 A C D B
//! 4 C C D D
//! ```
//!
//! [`line`] finds the squares of each line, [`caption`] tells which lines are rows, and this file tells where each
//! table ends.

mod caption;
mod line;

use itertools::Itertools;
pub use line::Line;
use line::have_margin;

use super::ReadOptions;
use super::lexer::{Row, number};
use super::text::counted;
use crate::board::{Shape, Square};
use crate::text::{Parsed, bail};

pub struct Table<'a> {
    /// The lines between this table and the one before.
    pub caption: Vec<Line<'a>>,
    /// The shape that the caption or the options state, if the rows are that wide.
    pub stated: Option<Shape>,
    rows: &'a [Line<'a>],
    /// 1 if each row starts with a label, and otherwise 0.
    margin: usize,
}

/// A text, with its lines sorted into rows and captions.
pub struct Sheet<'a> {
    lines: Vec<Line<'a>>,
    are_rows: Vec<bool>,
}

impl<'a> Sheet<'a> {
    pub fn new(rows: &[Row<'a>], options: &ReadOptions) -> Self {
        let lines = line::lines(rows, options);
        Self { are_rows: caption::are_rows(&lines, options), lines }
    }

    /// The tables, and the lines below the last.
    pub fn tables(&self, options: &ReadOptions) -> (Vec<Table<'_>>, Vec<Line<'_>>) {
        let (mut tables, mut caption, mut unread) =
            (Vec::<Table<'_>>::new(), Vec::new(), &self.lines[..]);
        for run in self.are_rows.chunk_by(|a, b| a == b) {
            let mut lines = unread.split_off(..run.len()).unwrap_or_default();
            let spacing = lines.iter().skip(1).map(|line| line.gap).min().unwrap_or(0);
            while let Some(&first) = lines.first() {
                let headers = caption.iter().rev().filter_map(Line::header);
                let own = headers
                    .filter_map(|numbers| numbers.into_iter().next_tuple())
                    .map(|(height, width)| Shape { height, width });
                // The shape of a drawn board holds for those that follow it.
                let earlier = tables
                    .last()
                    .filter(|table| table.is_drawn(options))
                    .and_then(|table| table.stated);
                let shapes = own.chain(options.size).chain(earlier).collect_vec();
                let cutter = Cutter { lines, spacing, shapes, options };
                match run[0].then(|| cutter.first()).flatten() {
                    Some(table) => {
                        lines = &lines[table.rows.len()..];
                        tables.push(Table { caption: std::mem::take(&mut caption), ..table });
                    }
                    None if run[0] => caption.extend(lines.split_off_first().map(|_| first)),
                    None => caption.extend(std::mem::take(&mut lines)),
                }
            }
        }
        (tables, caption)
    }
}

/// Finds the first table in a run of rows. A blank line may fall inside a table or between two.
struct Cutter<'a, 'o> {
    lines: &'a [Line<'a>],
    /// The gap that all the rows have between them, as a border makes. Only a larger one ends a table.
    spacing: usize,
    shapes: Vec<Shape>,
    options: &'o ReadOptions,
}

impl<'a> Cutter<'a, '_> {
    /// `None` if the first line is no row after all, such as a heading.
    fn first(&self) -> Option<Table<'a>> {
        let is_heading = self.lines[0].is_heading();
        let ends = |end: usize| self.is_end(end) || self.lines[end].is_heading();
        // Tables may follow each other with no line between, but a single column is no stack of 1x1 boards.
        let is_stacked = |at: usize, end: usize| {
            (end > 1 || self.spacing > 0)
                && !(at + 1..end).any(|at| self.is_end(at))
                && self.whole(end).next().is_some()
        };
        let whole = |at: usize| {
            self.whole(at)
                .find(|table| ends(at + table.rows.len()) || is_stacked(at, at + table.rows.len()))
        };
        let own = whole(0);
        if is_heading
            && own.as_ref().is_none_or(|table| !self.is_end(table.rows.len()))
            && whole(1).is_some()
        {
            return None;
        }
        own.or_else(|| {
            let rows = &self.lines[..(1..).find(|&at| self.is_end(at))?];
            let has_labels = have_margin(rows)
                && rows[0]
                    .squares()
                    .map(|square| number(square).is_some())
                    .take(2)
                    .eq([true, false]);
            let is_footer = is_heading
                && rows[0].width > 3
                && (rows.len() == 1 || rows[1].width != rows[0].width);
            // Unless they make a whole table, such lines are lists or decoration.
            let is_weak = rows.iter().flat_map(Line::squares).all(|square| {
                "#-".contains(square) || self.options.placements && number(square).is_some()
            });
            (!is_footer && !is_weak).then(|| self.table(rows, has_labels.into()))
        })
    }

    fn is_end(&self, at: usize) -> bool {
        self.lines.get(at).is_none_or(|line| line.gap > self.spacing)
    }

    fn table(&self, rows: &'a [Line<'a>], margin: usize) -> Table<'a> {
        let stated =
            self.shapes.iter().copied().find(|shape| shape.width + margin == rows[0].width);
        Table { caption: Vec::new(), stated, rows, margin }
    }

    /// The tables that start at a line and are plainly whole: first without a margin, and then with one.
    fn whole(&self, at: usize) -> impl Iterator<Item = Table<'a>> {
        (0..=1).filter_map(move |margin| {
            let first = self.table(self.lines.get(at..=at)?, margin);
            let height = first.stated.map_or(first.rows[0].width - margin, |shape| shape.height);
            let table = Table { rows: self.lines.get(at..at.checked_add(height)?)?, ..first };
            let is_whole = height > 0
                && table.rows.iter().map(|row| row.width).all_equal()
                && (margin == 0 || have_margin(table.rows))
                && (table.is_drawn(self.options)
                    || table.is_puzzle()
                    || table.stated.is_some()
                        && (self.options.lettered || self.is_end(at + height)));
            is_whole.then_some(table)
        })
    }
}

impl<'a> Table<'a> {
    pub fn start(&self) -> usize {
        self.offset(0, self.rows().flatten().next().unwrap_or_default())
    }

    /// Where the text of a square in `row` starts, or else the row.
    pub fn offset(&self, row: usize, square: &'a str) -> usize {
        let line = &self.rows[row];
        let is_within = line.row.text.rest().as_bytes().as_ptr_range().contains(&square.as_ptr());
        if is_within { line.row.text.part(square).offset() } else { line.start() }
    }

    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = &'a str> + Clone> + Clone {
        self.rows.iter().map(|row| row.squares().skip(self.margin))
    }

    pub fn squares(&self) -> impl Iterator<Item = (Square, &'a str)> {
        self.rows().enumerate().flat_map(|(row, squares)| {
            squares.enumerate().map(move |(col, text)| (Square::new(row, col), text))
        })
    }

    /// The different texts of its squares, in reading order.
    pub fn names(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.rows().flatten().unique()
    }

    /// Whether every square is a sign.
    pub fn is_drawn(&self, options: &ReadOptions) -> bool {
        self.rows().flatten().all(|square| options.sign(square).is_some())
    }

    /// Whether it has as many names as rows, in either letter case and however a number is written.
    pub fn is_puzzle(&self) -> bool {
        let folded =
            self.names().map(|name| number(name).ok_or_else(|| name.to_lowercase())).unique();
        self.rows.len() > 2 && [self.names().count(), folded.count()].contains(&self.rows.len())
    }

    /// Its shape, if all its rows are equally long.
    pub fn shape(&self) -> Parsed<Shape> {
        let (height, width) = (self.rows.len(), |row: &Line<'_>| row.width - self.margin);
        let counts = self.rows.iter().map(width).counts().into_iter();
        let usual = counts
            .max_by_key(|&(width, rows)| (rows, width == height, width))
            .unwrap_or_default()
            .0;
        if let Some(row) = self.rows.iter().find(|row| width(row) != usual) {
            bail!(
                row.start(),
                "expected {} in this row, found {}",
                counted(usual, "square"),
                width(row)
            );
        }
        Ok(Shape { height, width: usual })
    }
}
