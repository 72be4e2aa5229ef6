//! Reads and writes boards that are typed out square by square. `Q` is a queen, `.` a free square and `#` a
//! blocked one. A board that is not square needs its shape stated, as here:
//!
//! ```text
//! 3x4
//! .Q..
//! ...#
//! ....
//! ```
//!
//! The `line` module tells what each line is, and this file groups the rows into boards.

mod line;

use std::io::{self, Write};

use itertools::Itertools;
use line::{Lexer, Piece, Row, Symbol};

use super::text::counted;
use super::{Cell, Entry, ReadOptions, Scene};
use crate::board::{ProblemBuilder, Shape, Square};
use crate::naming::Naming;
use crate::text::{Parsed, Scanner, SyntaxError, bail};

/// A grid has no way to name a diagonal, so the squares of an excluded one are written as blocked.
pub fn write(out: &mut impl Write, scene: &Scene<'_>) -> io::Result<()> {
    if !scene.shape().is_square() {
        writeln!(out, "{}", scene.shape())?;
    }
    for row in 0..scene.shape().height {
        let symbol = |cell: Cell| match cell {
            Cell::Free => b'.',
            Cell::Fixed | Cell::Added => b'Q',
            Cell::Blocked | Cell::Excluded { .. } => b'#',
        };
        out.write_all(&scene.row(row).into_iter().map(symbol).chain([b'\n']).collect::<Vec<_>>())?;
    }
    Ok(())
}

/// Whether a line is one or more rows of squares, with no unknown sign. This is for guessing the format.
pub fn is_row(line: Scanner<'_>, options: &ReadOptions) -> bool {
    let mut pieces = Vec::new();
    Lexer::new(
        line,
        &ReadOptions {
            free_char: options.free_char.filter(|c| !c.is_ascii_digit()),
            queen_char: None,
            ..*options
        },
    )
    .read(line, &mut pieces);
    let rows = || {
        pieces.iter().filter_map(|piece| if let Piece::Row(row) = piece { Some(row) } else { None })
    };
    rows().any(|row| row.length > 0) && rows().all(|row| row.error.is_none())
}

fn pieces(text: Scanner<'_>, options: &ReadOptions) -> Vec<Piece> {
    let (lexer, mut pieces) = (Lexer::new(text, options), Vec::new());
    text.lines().for_each(|line| lexer.read(line, &mut pieces));
    pieces
}

/// Yields the lines between the boards that may list queens as numbers or chess squares.
pub fn lists<'a>(
    text: Scanner<'a>,
    options: &ReadOptions,
) -> impl Iterator<Item = Scanner<'a>> + use<'a> {
    pieces(text, options).into_iter().filter_map(move |piece| {
        let Piece::List(offset) = piece else { return None };
        text.part(&text.rest()[offset - text.offset()..]).line()
    })
}

pub fn read(text: Scanner<'_>, options: &ReadOptions) -> Vec<Parsed<Entry>> {
    let (mut boards, mut block) =
        (Boards { stated: options.size, naming: options.naming, ..Boards::default() }, Vec::new());
    // `sizes` pairs each size line with the index of the board below it, to be checked at the end. `pending`
    // is a size line that still waits for its first row.
    let (mut sizes, mut pending) = (Vec::new(), None);
    for piece in pieces(text, options).into_iter().chain([Piece::Break]) {
        match piece {
            Piece::Row(row) => {
                if let Some((offset, numbers)) = pending.take() {
                    // Two numbers may be a height and a width, or a side and a count of queens. So this shape
                    // is used only if the rows fit it.
                    boards.stated = <[usize; 2]>::try_from(&numbers as &[usize])
                        .ok()
                        .map(|[height, width]| Shape { height, width })
                        .or(options.size);
                    sizes.push((boards.entries.len(), (offset, numbers)));
                }
                block.push(row);
            }
            Piece::Gap => boards.add(std::mem::take(&mut block)),
            other => {
                boards.add(std::mem::take(&mut block));
                boards.close();
                pending = if let Piece::Size(offset, numbers) = other {
                    Some((offset, numbers))
                } else {
                    None
                };
            }
        }
    }
    let count = boards.entries.len();
    for (index, (offset, numbers)) in sizes {
        let Ok(entry) = &boards.entries[index] else { continue };
        let (ProblemBuilder { queens, blocked, .. }, n) = (&entry.draft, &entry.shape().width);
        let agrees = match numbers[..] {
            [height, width] if entry.shape() == (Shape { height, width }) => true,
            // A lone number may be the side, this board's number, the number of boards, or the heading of a
            // single column.
            [only] => {
                only == *n
                    || only == index + 1
                    || index == 0 && only == count
                    || *n == 1 && only == 0
            }
            [0, 1] | [1, 2] if *n == 2 => true,
            _ => numbers[0] == *n && [*n, queens.len(), blocked.len()].contains(&numbers[1]),
        };
        if !agrees {
            let message = format!(
                "this line gives the size as {}, but the grid below has {n} squares in a row",
                numbers.iter().join(" by ")
            );
            return vec![Err(SyntaxError::new(offset, message))];
        }
    }
    boards.entries
}

/// Groups rows into boards. A blank line may fall inside a board or between two, so blocks of rows
/// are joined for as long as they fit into one board.
#[derive(Default)]
struct Boards {
    entries: Vec<Parsed<Entry>>,
    rows: Vec<Row>,
    /// The shape that a size line or the options gave. Without one, a board must be square.
    stated: Option<Shape>,
    naming: Naming,
}

impl Boards {
    fn add(&mut self, block: Vec<Row>) {
        if self.rows.first().is_some_and(|first| {
            let height = self.rectangle(first).map_or(first.length, |shape| shape.height);
            (first.length > 1 || height > 1) && self.rows.len() + block.len() > height
        }) {
            self.close();
        }
        self.rows.extend(block);
    }

    fn rectangle(&self, first: &Row) -> Option<Shape> {
        self.stated.filter(|shape| !shape.is_square() && shape.width == first.length)
    }

    /// Turns the rows gathered so far into one board or several.
    fn close(&mut self) {
        let rows = std::mem::take(&mut self.rows);
        let Some(n) = rows.first().map(|first| first.length) else { return };
        if let Some(shape) = self.rectangle(&rows[0]).filter(|shape| rows.len() == shape.height) {
            return self.entries.push(board(&rows, Some(shape), self.naming));
        }
        // Boards may follow each other with no line between, so 2n rows of n squares are two boards. But a
        // single column is not taken for a stack of 1x1 boards.
        let stacked = n > 1 && rows.len().is_multiple_of(n);
        self.entries.extend(
            rows.chunks(if stacked { n } else { rows.len() })
                .map(|rows| board(rows, None, self.naming)),
        );
    }
}

fn board(rows: &[Row], stated: Option<Shape>, naming: Naming) -> Parsed<Entry> {
    if let Some(error) = rows.iter().find_map(|row| row.error.clone()) {
        return Err(error);
    }
    let first = &rows[0];
    let n = if rows.iter().any(|row| row.length == rows.len()) { rows.len() } else { first.length };
    let n = stated.map_or(n, |shape| shape.width);
    if let Some(row) = rows.iter().find(|row| row.length != n) {
        bail!(row.start, "expected {} in this row, found {}", counted(n, "square"), row.length);
    }
    if rows.len() != n && stated.is_none() {
        bail!(
            first.start,
            "expected {} in this board, as many as each has squares, found {}; a rectangle needs a line such as `4x8` above it, or {}",
            counted(n, "row"),
            rows.len(),
            naming.of("ReadOptions::size")
        );
    }
    // The numbers before the rows are dropped, so they must be just row numbers: they must count up or down
    // by one.
    let in_step = |step: i64| {
        (0..).zip(rows).position(|(i, row)| row.number != first.number.map(|top| top + step * i))
    };
    if let Some((up, down)) = in_step(1).zip(in_step(-1)) {
        bail!(
            rows[up.max(down)].start,
            "expected the rows to be numbered in order, found a break here"
        );
    }
    let mut entry = Entry::new(0, first.start);
    entry.reshape(Shape { height: rows.len(), width: n });
    for (index, row) in rows.iter().enumerate() {
        for &(col, symbol, offset) in &row.marks {
            let square = Square::new(index, col);
            if let Symbol::Blocked(sign) = symbol {
                entry.block(square, offset);
                entry.blocked_sign = entry.blocked_sign.or(sign);
            } else {
                entry.queen(square, offset);
            }
        }
    }
    Ok(entry)
}
