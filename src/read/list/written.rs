//! Numbers as a text has them, before it is decided which squares they mean.

use std::ops::Range;

use itertools::Itertools;

use super::words::Label;

/// An empty row in a list of columns, written as `None`, `.` or an empty cell.
pub const BLANK: i64 = i64::MIN;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A number that is alone on its line.
    Lone,
    List(Bond),
    /// Two coordinates and a value for each square. The value is 1 unless the text gives another.
    Squares(Notation),
    /// An index and a value for each assignment, as in `q[0] = 1`, `1/3` or `{0: 1}`.
    Values,
    /// The same where the values are truth values, so that the indices are variables.
    Truths,
    /// Facts that name no square, such as `row(1)`. Only the first argument of each is kept.
    Facts,
}

/// What holds the numbers of a list together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bond {
    /// They stand on one line.
    Line,
    /// Each has a line of its own.
    Column,
    Brackets,
    Braces,
    /// They stand on a SAT solver's `v` lines.
    Model,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// A row and a column.
    Pair,
    /// The same in a notation that usually counts from 1: `queen(1,2)` or `R1C2`.
    Atom,
    /// A file, counted from 0, and a rank.
    Chess,
    /// `x` and `y`, of which either may be the row.
    Axes,
}

impl Form {
    /// How many numbers each entry has.
    fn stride(self) -> usize {
        match self {
            Self::Lone | Self::List(_) | Self::Facts => 1,
            Self::Values | Self::Truths => 2,
            Self::Squares(_) => 3,
        }
    }

    pub fn is_list(self) -> bool {
        matches!(self, Self::Lone | Self::List(_))
    }
}

/// A list, or all the squares or assignments of one answer that have the same form and name.
#[derive(Clone, Debug)]
pub struct Written<'a> {
    pub form: Form,
    /// The name of its variables or facts, such as `q` in `q[0] = 1`, or the word before a list. It
    /// may be empty.
    pub name: &'a str,
    pub numbers: Vec<i64>,
    pub label: Label,
    /// Whether the text gives its squares their values.
    pub is_valued: bool,
    /// How many empty cells of a spreadsheet stand before and after it.
    pub padding: u16,
    /// Where it stands in the source.
    pub extent: Range<usize>,
}

impl<'a> Written<'a> {
    pub fn new(form: Form, numbers: Vec<i64>, extent: Range<usize>) -> Self {
        Self { form, name: "", numbers, label: Label::Plain, is_valued: false, padding: 0, extent }
    }

    /// A queen on each of some pairs of coordinates.
    pub fn pairs(pairs: impl IntoIterator<Item = (i64, i64)>, extent: Range<usize>) -> Self {
        let numbers = pairs.into_iter().flat_map(|(row, col)| [row, col, 1]).collect();
        Self::new(Form::Squares(Notation::Pair), numbers, extent)
    }

    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &[i64]> + ExactSizeIterator + Clone {
        self.numbers.chunks(self.form.stride())
    }

    /// The value of each square or assignment.
    pub fn values(&self) -> impl Iterator<Item = i64> + Clone {
        self.entries().map(|entry| entry[entry.len() - 1])
    }

    /// The numbers that may be rows or columns.
    pub fn coordinates(&self) -> impl Iterator<Item = i64> + Clone {
        self.entries().flat_map(|entry| entry.iter().take(2)).copied().filter(|&own| own != BLANK)
    }

    pub fn is_binary(&self) -> bool {
        self.values().all(|value| value == 0 || value == 1)
    }

    /// Whether it has an entry for empty squares too, so that its length says nothing of its
    /// queens.
    pub fn has_empty_squares(&self) -> bool {
        match self.form {
            Form::Truths => true,
            Form::Squares(_) => self.values().contains(&0),
            Form::Values => self.entries().len() > 2 && self.is_binary(),
            Form::Lone | Form::List(_) | Form::Facts => false,
        }
    }

    /// Whether each entry has a number that is past a board of this `side`, as `1,234` does.
    pub fn is_off_board(&self, side: usize) -> bool {
        let is_off = |&number: &i64| number != BLANK && !(-1..=side as i64).contains(&number);
        let is_past_files = |entry: &[i64]| {
            self.form == Form::Squares(Notation::Chess)
                && (entry[0] == side as i64 || entry[1] == 0)
        };
        let has_entries = !self.numbers.is_empty();
        has_entries
            && self.entries().all(|entry| entry.iter().take(2).any(is_off) || is_past_files(entry))
    }

    pub fn append(&mut self, mut other: Self) {
        self.numbers.append(&mut other.numbers);
        self.label = self.label.max(other.label);
        self.extent.end = self.extent.end.max(other.extent.end);
    }
}
