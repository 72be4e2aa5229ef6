//! Finds the tables of a text. A *table* is a board that is typed out square by square, whether
//! with signs such as `Q` and `.` or with the names of regions. This one has a caption of two
//! lines, a heading and a margin:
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
//! [`lexer`] and [`line`] find the squares of each line, [`rows`] tells which lines are rows, and
//! this file tells where each table ends.

pub mod grid;
pub mod lexer;
mod line;
mod problems;
mod regions;
mod rows;
mod signs;

use std::iter;
use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;
use line::{Line, Style, have_margin};
pub use problems::read;
pub use signs::Sign;

use super::ReadOptions;
use crate::board::{Shape, Square};
use crate::text::{Parsed, Scanner, bail, counted, number};

/// So many lines are held at a time. A square grid of half as many rows is as large as a file may
/// be.
const WINDOW: usize = 1 << 16;
/// A table's header is at most so many lines above it.
const REACH: usize = 8;

pub struct Table<'a> {
    /// Where it stands in the source, with any headings above and below it.
    pub extent: Range<usize>,
    /// The shape that the caption or the options state, if the rows are that wide.
    pub stated: Option<Shape>,
    rows: Vec<Line<'a>>,
    /// 1 if each row starts with a label, and otherwise 0.
    margin: usize,
}

/// The tables of a text.
pub fn tables<'a>(text: Scanner<'a>, options: Rc<ReadOptions>) -> impl Iterator<Item = Table<'a>> {
    let style = Style::of(lexer::rows(text).take(WINDOW), &options);
    let mut source = line::lines(lexer::rows(text), style, Rc::clone(&options));
    let mut window = Vec::new();
    let mut earlier = None;
    let next_tables = move || {
        window.extend(source.by_ref().take(WINDOW - window.len()));
        let mut tables = cut(&window, earlier, &options);

        // A table near the end of a full window may go on, so it is cut again with what follows.
        let mut used = window.len();
        if used == WINDOW {
            let is_settled =
                |lines: &Range<usize>| lines.start < WINDOW / 2 || lines.end + REACH < WINDOW;
            tables.retain(|(lines, _)| is_settled(lines));
            used = tables.last().map_or(0, |(lines, _)| lines.end).max(WINDOW / 2 - REACH);
        }
        earlier = tables.last().map_or(earlier, |(_, last)| last.lasting_shape());
        window.drain(..used).next().map(|_| tables.into_iter().map(|(_, table)| table))
    };
    iter::from_fn(next_tables).flatten()
}

/// The tables in `all`, each after the positions of its lines. `earlier` is a shape that holds from
/// above.
fn cut<'a>(
    all: &[Line<'a>],
    mut earlier: Option<Shape>,
    options: &ReadOptions,
) -> Vec<(Range<usize>, Table<'a>)> {
    let mut tables = Vec::<(Range<usize>, Table<'_>)>::new();
    let mut at = 0;
    for run in rows::are_rows(all, options).chunk_by(|a, b| a == b) {
        let end = at + run.len();
        let spacing = all[at + 1..end].iter().map(|line| line.gap).min().unwrap_or(0);
        while at < end && run[0] {
            let caption = &all[tables.last().map_or(0, |(lines, _)| lines.end)..at];
            let headers = caption.iter().rev().take(REACH).filter_map(Line::header);
            let own =
                headers.filter_map(|sides| Some(Shape { height: sides[0], width: *sides.get(1)? }));
            let shapes = own.chain(options.size).chain(earlier).collect();
            match (Cutter { lines: &all[at..end], spacing, shapes, options }).first() {
                Ok(mut table) => {
                    let lines = at..at + table.rows.len();
                    table.take_headings(caption, all.get(lines.end));
                    at = lines.end;
                    earlier = table.lasting_shape();
                    tables.push((lines, table));
                }
                Err(count) => at += count,
            }
        }
        at = end;
    }
    tables
}

/// Finds the first table in a run of rows. A blank line may fall inside a table or between two.
struct Cutter<'a, 'o> {
    lines: &'o [Line<'a>],
    /// The gap that all the rows have between them, as a border makes. Only a larger one ends a
    /// table.
    spacing: usize,
    shapes: Vec<Shape>,
    options: &'o ReadOptions,
}

impl<'a> Cutter<'a, '_> {
    /// The error is the number of lines that are no rows after all, such as a heading.
    fn first(&self) -> Result<Table<'a>, usize> {
        let own = self.ended(0);
        let first = self.lines[0];
        let is_alone = self.is_end(1) || self.lines[1].width != first.width;
        let is_exact = own.as_ref().is_some_and(|table| self.is_end(table.rows.len()));
        if first.is_heading()
            && !is_exact
            && (is_alone && first.width > 3 || self.ended(1).is_some())
        {
            return Err(1);
        }
        if let Some(table) = own {
            return Ok(table);
        }
        let rows = &self.lines[..(1..).find(|&at| self.is_end(at)).unwrap_or(1)];
        // Unless they make a whole table, such lines are lists or decoration.
        let is_weak = |square: &str| {
            "#-".contains(square) || self.options.placements && number(square).is_some()
        };
        if rows.iter().flat_map(Line::squares).all(is_weak) {
            return Err(rows.len());
        }
        let is_numbered = first.values().map(|value| value.is_ok()).take(2).eq([true, false]);
        Ok(self.table(rows, usize::from(is_numbered && have_margin(rows))))
    }

    fn is_end(&self, at: usize) -> bool {
        self.lines.get(at).is_none_or(|line| line.gap > self.spacing)
    }

    fn table(&self, rows: &[Line<'a>], margin: usize) -> Table<'a> {
        let stated =
            self.shapes.iter().find(|shape| shape.width == rows[0].width - margin).copied();
        let extent = rows[0].row.text.offset()..rows[rows.len() - 1].row.text.extent().end;
        Table { extent, stated, rows: rows.to_vec(), margin }
    }

    /// The whole table that starts at a line, if a gap, a heading or another whole table comes
    /// after it. A single column is not taken for a stack of 1x1 boards.
    fn ended(&self, at: usize) -> Option<Table<'a>> {
        (0..=1).filter_map(|margin| self.whole(at, margin)).find(|table| {
            let end = at + table.rows.len();
            let is_unbroken =
                (end > 1 || self.spacing > 0) && !(at + 1..end).any(|at| self.is_end(at));
            let is_stacked = || is_unbroken && self.whole(end, table.margin).is_some();
            self.is_end(end) || self.lines[end].is_heading() || is_stacked()
        })
    }

    /// The table that starts at a line, if it is plainly whole: a drawing, a puzzle, or of the
    /// stated shape.
    fn whole(&self, at: usize, margin: usize) -> Option<Table<'a>> {
        let first = self.table(self.lines.get(at..=at)?, margin);
        let height = first.stated.map_or(first.rows[0].width - margin, |shape| shape.height);
        let rows = self.lines[at..].get(..height).filter(|rows| !rows.is_empty())?;
        let is_even =
            rows.iter().map(|row| row.width).all_equal() && (margin == 0 || have_margin(rows));
        let is_stated =
            first.stated.is_some() && (self.options.lettered || self.is_end(at + height));
        is_even
            .then(|| self.table(rows, margin))
            .filter(|table| is_stated || table.is_drawn() || table.is_puzzle())
    }
}

impl<'a> Table<'a> {
    /// Extends it over the lines that label its columns, at the end of those `above` it or just
    /// `below` it.
    fn take_headings(&mut self, above: &[Line<'_>], below: Option<&Line<'_>>) {
        let width = self.rows[0].width - self.margin;
        let is_heading = |line: &&Line<'_>| {
            (width..=width + 1).contains(&line.width)
                && line.is_heading()
                && (line.row.depth == 0 || self.rows[0].row.depth > 1)
        };
        if let Some(heading) = above.last().filter(is_heading) {
            let is_tens = |line: &&Line<'_>| width > 9 && line.width <= width && line.is_tens();
            let tens = above.iter().rev().skip(1).take(width.ilog10() as usize).take_while(is_tens);
            self.extent.start = tens.last().unwrap_or(heading).row.text.offset();
        }
        if let Some(footer) = below.filter(is_heading) {
            self.extent.end = footer.row.text.extent().end;
        }
    }

    /// The stated shape of a drawn board holds for those that follow it.
    fn lasting_shape(&self) -> Option<Shape> {
        self.stated.filter(|_| self.is_drawn())
    }

    pub fn start(&self) -> usize {
        self.rows[0].row.start()
    }

    /// Where the `text` of a square that is not free stands in the source.
    pub fn offset(&self, square: Square, text: &'a str) -> usize {
        let row = self.rows[square.row].row;
        if text == "." { row.start() } else { row.text.part(text).offset() }
    }

    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = &'a str> + Clone> + Clone {
        self.rows.iter().map(|row| {
            row.squares().skip(self.margin).chain(row.frame().filter(|_| self.margin == 0))
        })
    }

    pub fn squares(&self) -> impl Iterator<Item = (Square, &'a str)> {
        let place = |row| (0..).map(move |col| Square::new(row, col));
        self.rows().enumerate().flat_map(move |(row, squares)| place(row).zip(squares))
    }

    /// The different texts of its squares, in reading order.
    pub fn names(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.rows().flatten().unique()
    }

    /// Whether every square is a sign.
    pub fn is_drawn(&self) -> bool {
        self.rows.iter().all(|row| row.signs + self.margin >= row.width)
    }

    /// Whether it has as many names as rows, in either letter case and however a number is written.
    pub fn is_puzzle(&self) -> bool {
        let folded = self.names().unique_by(|name| number(name).ok_or_else(|| name.to_lowercase()));
        self.rows.len() > 2 && [self.names().count(), folded.count()].contains(&self.rows.len())
    }

    /// Its shape, if all its rows are equally long.
    pub fn shape(&self) -> Parsed<Shape> {
        let height = self.rows.len();
        let own = |line: &Line<'_>| {
            line.width - self.margin + usize::from(self.margin == 0 && line.frame().is_some())
        };
        let counts = self.rows.iter().map(own).counts().into_iter();
        let usual = counts.map(|(width, rows)| (rows, width == height, width)).max();
        let width = usual.map_or(0, |(.., width)| width);
        if let Some(line) = self.rows.iter().find(|line| own(line) != width) {
            let squares = counted(width, "square");
            bail!(line.row.start(), "expected {squares} in this row, found {}", own(line));
        }

        // An empty column is layout, but cells that are empty here and there are missing squares.
        let fields = |line: &Line<'_>| line.empty_fields().count();
        if self.names().all(|name| name != ".")
            && self.rows.iter().map(fields).all_equal()
            && let Some(line) =
                self.rows.iter().find(|line| line.empty_fields().ne(self.rows[0].empty_fields()))
        {
            bail!(
                line.row.start(),
                "the empty cells of this row are not those of the first: fill them in"
            );
        }
        Ok(Shape { height, width })
    }
}
