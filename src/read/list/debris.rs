//! Finds what may be left of a damaged square among the good ones.
//!
//! In `(0,1) (1,x3) (2,0)`, the middle square is no term, and passing over it would lose a queen.
//! What gives it away is two numbers on the board in one gap between terms. Beside chess squares,
//! one is enough.

use super::token::{Kind, Token, is_letter};
use super::written::{Form, Notation};
use crate::text::number;

/// The numbers of a line that are in no term, and might be rows or columns.
#[derive(Default)]
pub struct Debris {
    /// How many there are since the last term, and the offset of the first.
    count: usize,
    first: usize,
    /// How many of those a word seems to count, as in `5 ms`, and how many words there are.
    counted: usize,
    words: usize,
    /// Whether a `:` or a `=` has come since the last of them, as in `Solution 1 of 2:`.
    is_label: bool,
    follows_chess: bool,
    found: Option<usize>,
}

impl Debris {
    pub fn add(&mut self, offset: usize) {
        if self.count == 0 {
            self.first = offset;
        }
        self.count += 1;
        self.is_label = false;
    }

    pub fn add_counted(&mut self, offset: usize) {
        self.add(offset);
        self.counted += 1;
    }

    pub fn add_word(&mut self) {
        self.words += 1;
    }

    /// Adds what looks like a whole square, such as `(35)`.
    pub fn add_pair(&mut self, offset: usize) {
        self.add(offset);
        self.add(offset);
    }

    /// Adds the numbers in a token such as `3x` or `q2`. A fraction, a date and a size have none.
    pub fn add_digits(&mut self, token: &Token<'_>, side: usize) {
        let is_name = token.kind == Kind::Word && token.text.contains(['.', '-', '/']);
        let is_square = matches!(token.kind, Kind::Shape(shape) if shape.longer() == side);
        if !token.text.contains(is_letter) || is_name || is_square {
            return;
        }
        let runs = token.text.split(|c: char| !c.is_ascii_digit() && c != '.');
        for _ in runs.filter(|run| number(run).is_some_and(|number| number <= side as i64)) {
            self.add(token.offset);
        }
    }

    pub fn introduce(&mut self) {
        self.is_label = true;
    }

    /// Ends the gap before some data of this `form`.
    pub fn end_gap(&mut self, form: Form, has_earlier_data: bool) {
        let is_chess = form == Form::Squares(Notation::Chess);
        self.follows_chess |= is_chess;
        if has_earlier_data && is_chess {
            self.counted = 0;
        }
        if has_earlier_data || !self.is_label {
            self.finish();
        }
        self.count = 0;
        self.counted = 0;
        self.words = 0;
        self.follows_chess = is_chess;
    }

    /// Where the first damaged square of the line may be.
    pub fn finish(&mut self) -> Option<usize> {
        // One word cannot count the numbers on both its sides.
        let is_split = self.count > 1 && self.words == 1;
        let is_square = is_split || self.count - self.counted > usize::from(!self.follows_chess);
        self.found = self.found.or(is_square.then_some(self.first));
        self.found
    }
}
