//! Reads Forsyth-Edwards notation (FEN), one board to a line. The top rank comes first, and a
//! number stands for a run of empty squares. As in the chess variants that have walls, `*` is a
//! blocked square.
//!
//! ```text
//! 1Q2/3Q/4/*3 w - - 0 1
//! ```

use crate::board::Square;
use crate::read::caption::title;
use crate::read::{Entry, Finds, Found};
use crate::text::{Parsed, Scanner, bail, pattern};

/// Whether a line looks like FEN, with any chess pieces. This is for guessing the format.
pub fn is_board(line: Scanner<'_>) -> bool {
    let (field, mut rest) = placement(line);
    let is_piece =
        |c: char| "/*♛♕\u{fe0e}\u{fe0f}0123456789kqrbnp".contains(c.to_ascii_lowercase());
    let is_date = || pattern!(r"^\d+/\d+/\d+$").is_match(field.rest()) && field.rest() != "3/3/3";
    let has_ranks =
        field.rest().trim_matches('/').contains('/') || rest.eat_word("w") && rest.eat("-");
    has_ranks && field.rest().chars().all(is_piece) && !is_date()
}

pub fn read(text: Scanner<'_>) -> Finds<'_> {
    // A line with a board after a label must not be skipped as a title, or the board would be lost.
    let is_title = |line: Scanner<'_>| {
        title::is_title(line) && !pattern!(r"/\S*/\S*/|[Qq]\d*/").is_match(line.rest())
    };
    // A PGN game with no moves has other tags, and then just its result, perhaps after a comment.
    let is_pgn = text.lines().any(|mut line| line.eat("[") && line.eat_word("fen"));
    let other = pattern!(r#"^\s*(\[\s*\w+\s*".*|(\{[^}]*\})?\s*(\*|1-0|0-1|1/2-1/2)?\s*)$"#);
    let is_other =
        move |line: Scanner<'_>| is_pgn && !is_board(line) && other.is_match(line.rest());
    let lines = title::skip_while(text.with_comments(title::COMMENT_MARKS), is_title).lines();
    let boards = lines.filter(move |&line| !title::is_blank(line) && !is_other(line));
    // All of a PGN game is grammar, so none of it is left for a caption.
    Box::new(boards.map(move |line| Found::new(if is_pgn { text } else { line }, read_board(line))))
}

/// Splits a line into FEN's first field, which places the pieces, and what follows it. Any quote or
/// PGN tag before the field, as in `[FEN "8/8/...`, is dropped.
fn placement(mut line: Scanner<'_>) -> (Scanner<'_>, Scanner<'_>) {
    line.eat("[");
    line.eat_word("fen");
    line.eat(":");
    line.eat("\"'");
    line.token_start();
    (line.take_while(|c| !c.is_whitespace() && !",;\"'".contains(c)), line)
}

pub fn read_board(line: Scanner<'_>) -> Parsed<Entry> {
    let (field, rest) = placement(line);
    // A `/` after the first field means a second board, or a space inside this one. The operands of
    // an EPD record are in quotes and may hold anything, so the search stops at them.
    if let Some(slash) = rest.rest().split(" \"").next().and_then(|fields| fields.find('/')) {
        bail!(rest.offset() + slash, "expected one board on a line, found another `/`");
    }
    let n = field.rest().split('/').count();
    let mut entry = Entry::new(n, field.offset());
    for (row, rank) in field.rest().split('/').enumerate() {
        let mut rank = field.part(rank).with_comments(&[]);
        let start = rank.offset();
        let mut col = 0_usize;
        while !rank.is_done() {
            let offset = rank.offset();
            let before = rank;
            let square = Square::new(row, col);
            let run = rank.take_while(|c| c.is_ascii_digit()).rest().parse().ok();
            match run {
                Some(1..) => {}
                None if rank.eat("*") => entry.block(square, offset),
                None if rank.eat("Qq♛♕") => entry.queen(square, offset),
                _ => return Err(before.expected("a queen, `*` or a number of empty squares")),
            }
            rank.eat("\u{fe0e}\u{fe0f}");
            col = col.saturating_add(run.unwrap_or(1));
        }
        if col != n {
            bail!(start, "expected {n} squares in this rank, as there are {n} ranks, found {col}");
        }
    }
    Ok(entry)
}
