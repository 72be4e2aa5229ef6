//! What every reader of problems produces, and some parsing that they share. An [`Entry`] is a
//! problem that has not been validated, with the byte offset of each of its parts, so that an error
//! can point at the part at fault.

use std::ops::Range;

use super::caption::Remark;
use crate::board::{Fault, Item, Line, Problem, ProblemBuilder, Shape, Square};
use crate::text::{Parsed, Scanner, SyntaxError, bail};

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// The problem so far. An item that is appended here directly has no offset, so a fault in it
    /// is reported at `start`.
    pub draft: ProblemBuilder,
    pub start: usize,
    /// How the text was read, where there was a choice: for example, "each row's column, from 1".
    pub reading: Option<String>,
    /// The character that marked a grid's blocked squares, unless the user named it. It may have
    /// been meant as a queen.
    pub blocked_sign: Option<char>,
    /// The words round the board that speak of a part of the problem, which must bear them out.
    pub remarks: Vec<Remark>,
    /// Whether the number of stars has been stated, even if it is just one.
    pub states_stars: bool,
    /// What the user should know about how the board was read.
    pub note: Option<String>,
    /// Why the regions of a picture may have been misread. No problem is made of such an entry.
    pub doubt: Option<String>,
    pub offsets: Offsets,
}

/// A stretch of a text that holds one problem, and that problem or what is wrong with it.
pub(crate) struct Found {
    pub extent: Range<usize>,
    pub entry: Parsed<Entry>,
}

impl Found {
    pub fn new(text: Scanner<'_>, entry: Parsed<Entry>) -> Self {
        Self { extent: text.extent(), entry }
    }
}

/// What a reader finds in a text, in order. It is read only as far as it is asked for.
pub(crate) type Finds<'a> = Box<dyn Iterator<Item = Found> + 'a>;

/// Where each item of a problem stands in the source.
#[derive(Clone, Debug, Default)]
pub(crate) struct Offsets {
    queens: Vec<usize>,
    blocked: Vec<usize>,
    excluded: Vec<usize>,
    pub constraints: Vec<usize>,
}

impl Entry {
    pub fn new(n: usize, start: usize) -> Self {
        Self::of(Problem::builder(n), start)
    }

    pub fn of(draft: ProblemBuilder, start: usize) -> Self {
        Self {
            draft,
            start,
            reading: None,
            blocked_sign: None,
            remarks: Vec::new(),
            states_stars: false,
            note: None,
            doubt: None,
            offsets: Offsets::default(),
        }
    }

    pub fn shape(&self) -> Shape {
        self.draft.board.shape
    }

    pub fn reshape(&mut self, shape: Shape) {
        self.draft.board.shape = shape;
    }

    #[inline]
    pub fn queen(&mut self, square: Square, offset: usize) {
        self.draft.queens.push(square);
        self.offsets.queens.push(offset);
    }

    pub fn block(&mut self, square: Square, offset: usize) {
        self.draft.blocked.push(square);
        self.offsets.blocked.push(offset);
    }

    pub fn exclude(&mut self, line: Line, offset: usize) {
        self.draft.excluded.push(line);
        self.offsets.excluded.push(offset);
    }

    /// Converts the blocked squares, and with `queens_too` the queens, from 1-based to 0-based. It
    /// checks their range, so the size of the board must be set first.
    pub fn count_from_one(&mut self, queens_too: bool) -> Parsed<()> {
        let n = self.shape().height;
        let queens = self.draft.queens.iter_mut().zip(&self.offsets.queens).filter(|_| queens_too);
        for (square, &offset) in
            self.draft.blocked.iter_mut().zip(&self.offsets.blocked).chain(queens)
        {
            if ![square.row, square.col].iter().all(|i| (1..=n).contains(i)) {
                bail!(offset, "expected a row and a column from 1 to {n}, found {square}");
            }
            *square = Square::new(square.row - 1, square.col - 1);
        }
        Ok(())
    }

    /// Validates the problem. The error is the first fault, with the offset of the item that has
    /// it.
    pub fn validate(&self) -> Result<(), (usize, Fault)> {
        self.draft.validate().map_err(|(item, fault)| {
            let offset = match item {
                Item::Board => None,
                Item::Queen(i) => self.offsets.queens.get(i),
                Item::Blocked(i) => self.offsets.blocked.get(i),
                Item::Excluded(i) => self.offsets.excluded.get(i),
                Item::Constraint(i) => self.offsets.constraints.get(i),
            };
            (*offset.unwrap_or(&self.start), fault)
        })
    }

    pub fn build(self) -> Parsed<Problem> {
        self.validate().map_err(|(offset, fault)| SyntaxError::new(offset, fault))?;
        Ok(self.draft.into_problem())
    }
}

/// What an error says was expected for each number of a 0-based pair.
pub(super) const FROM_0: [&str; 2] = ["a row, counted from 0", "a column, counted from 0"];

/// Reads `[[a, b], ...]`, and calls `pair` with each pair and its offset.
pub(super) fn read_pairs(
    text: &mut Scanner<'_>,
    names: [&str; 2],
    mut pair: impl FnMut(Square, usize),
) -> Parsed<()> {
    text.list(["[", "]"], |text| {
        if !skip_index_domain(text) {
            let offset = text.token_start();
            pair(read_pair(text, names)?, offset);
        }
        Ok(())
    })
}

/// Reads `[a, b]`. `first` and `second` describe the two numbers in errors.
pub(super) fn read_pair(text: &mut Scanner<'_>, [first, second]: [&str; 2]) -> Parsed<Square> {
    text.expect("[")?;
    let a = text.integer(first)?;
    text.expect(",")?;
    let b = text.integer(second)?;
    if text.eat(";") && !skip_index_domain(text) {
        return Err(text.expected("`]`"));
    }
    text.expect("]")?;
    Ok(Square::new(a, b))
}

/// Skips the `int(1..2)` of `[3, 4; int(1..2)]`, and returns whether it was there. Essence may end
/// a list with the range of its indices in this way.
pub(super) fn skip_index_domain(text: &mut Scanner<'_>) -> bool {
    let found = text.peek().is_some_and(|c| c.eq_ignore_ascii_case(&'i')) && text.eat_word("int");
    if found {
        text.take_while(|c| c.is_ascii_digit() || "(.) ".contains(c));
    }
    found
}

/// Reads a number from `low` to `high`.
#[inline(always)]
pub(super) fn read_in_range(
    text: &mut Scanner<'_>,
    what: &str,
    low: usize,
    high: usize,
) -> Parsed<usize> {
    let before = *text;
    let value = text.integer(what).ok().filter(|value| (low..=high).contains(value));
    value.ok_or_else(|| before.expected(format_args!("{what} from {low} to {high}")))
}
