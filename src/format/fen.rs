//! Reads and writes Forsyth-Edwards notation (FEN), one board to a line. The top rank comes first, and a
//! number stands for a run of empty squares. As in the chess variants that have walls, `*` is a blocked
//! square.
//!
//! ```text
//! 1Q2/3Q/4/*3 w - - 0 1
//! ```

use std::io::{self, Write};

use itertools::Itertools;

use super::{Cell, Entry, Scene, title};
use crate::board::Square;
use crate::text::{Parsed, Scanner, bail};

/// Writes a board as one line. FEN cannot name a diagonal, so the squares of an excluded one are blocked.
pub fn write(out: &mut impl Write, scene: &Scene<'_>) -> io::Result<()> {
    for row in 0..scene.shape().height {
        out.write_all(if row == 0 { b"" } else { b"/" })?;
        for (run, cell) in scene.row(row).into_iter().dedup_with_count() {
            match cell {
                Cell::Free => write!(out, "{run}")?,
                _ => out.write_all(&(if cell.is_queen() { b"Q" } else { b"*" }).repeat(run))?,
            }
        }
    }
    out.write_all(b" w - - 0 1\n")
}

/// Whether a line looks like FEN, with any chess pieces. This is for guessing the format.
pub fn is_board(line: Scanner<'_>) -> bool {
    let (field, mut rest) = placement(line);
    let has_ranks = field.rest().contains('/') || rest.eat_word("w") && rest.eat("-");
    let parts: Option<Vec<u32>> =
        field.rest().split('/').take(4).map(|part| part.parse().ok()).collect();
    let is_date = parts.is_some_and(|parts| parts.len() == 3 && parts != [3, 3, 3]);
    has_ranks
        && !is_date
        && field
            .rest()
            .chars()
            .all(|c| "/*♛♕\u{fe0e}\u{fe0f}0123456789kqrbnp".contains(c.to_ascii_lowercase()))
}

pub fn read(text: Scanner<'_>) -> Vec<Parsed<Entry>> {
    // A line with a board after a label must not be skipped as a title, or the board would be lost without an
    // error.
    let has_board = |line: Scanner<'_>| {
        line.rest()
            .split_whitespace()
            .any(|word| word.matches('/').count() > 2 || is_board(Scanner::new(word)))
    };
    let is_other_tag = |&(mut line): &Scanner<'_>| {
        line.eat("[") && !line.eat_word("fen") && !line.word().is_empty() && line.eat("\"")
    };
    let lines = title::skip_while(text.with_comments(title::COMMENT_MARKS), |line| {
        title::is_title(line) && !has_board(line)
    })
    .lines();
    // In a PGN file, the moves follow the tags. A game without moves has just its result there, perhaps after
    // a comment, and that line is skipped.
    let is_pgn = text.lines().any(|mut line| line.eat("[") && line.eat_word("fen"));
    let is_result = |line: &Scanner<'_>| {
        let after_comment =
            line.rest().trim().strip_prefix('{').and_then(|rest| rest.split_once('}'));
        is_pgn
            && ["*", "1-0", "0-1", "1/2-1/2", ""]
                .contains(&after_comment.map_or(line.rest(), |(_, after)| after).trim())
    };
    lines
        .filter(|line| !title::is_blank(*line) && !is_other_tag(line) && !is_result(line))
        .map(read_board)
        .collect()
}

/// Splits a line into FEN's first field, which places the pieces, and what follows it. Any quote or PGN tag
/// before the field, as in `[FEN "8/8/...`, is dropped.
fn placement(mut line: Scanner<'_>) -> (Scanner<'_>, Scanner<'_>) {
    line.eat("[");
    line.eat_word("fen");
    line.eat(":");
    line.eat("\"'");
    line.token_start();
    (line.take_while(|c| !c.is_whitespace() && !",;\"'".contains(c)), line)
}

fn read_board(line: Scanner<'_>) -> Parsed<Entry> {
    let (field, rest) = placement(line);
    // A `/` after the first field means a second board, or a space inside this one. The operands of an EPD
    // record are in quotes and may hold anything, so the search stops at them.
    if let Some(slash) = rest.rest().split(" \"").next().and_then(|fields| fields.find('/')) {
        bail!(
            rest.offset() + slash,
            "expected one board on a line, with no space in it, found another `/`"
        );
    }
    let n = field.rest().split('/').count();
    let mut entry = Entry::new(n, field.offset());
    for (row, rank) in field.rest().split('/').enumerate() {
        let mut rank = field.part(rank).with_comments(&[]);
        let (start, mut col) = (rank.offset(), 0_usize);
        while !rank.is_done() {
            let (offset, before) = (rank.offset(), rank);
            let mut width = 1;
            if rank.eat("Qq♛♕") {
                rank.eat("\u{fe0e}\u{fe0f}");
                entry.queen(Square::new(row, col), offset);
            } else if rank.eat("*") {
                entry.block(Square::new(row, col), offset);
            } else {
                let run = rank
                    .take_while(|c| c.is_ascii_digit())
                    .rest()
                    .parse()
                    .ok()
                    .filter(|&run| run > 0);
                width = run
                    .ok_or_else(|| before.expected("a queen, `*` or a number of empty squares"))?;
            }
            col = col.saturating_add(width);
        }
        if col != n {
            bail!(start, "expected {n} squares in this rank, as there are {n} ranks, found {col}");
        }
    }
    Ok(entry)
}
