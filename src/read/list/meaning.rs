//! Decides which squares the numbers of one board mean.
//!
//! The same numbers may have several readings. `1 3 0 2` is a column for each of four rows, or the
//! two squares 1,3 and 0,2, and either may count from 0 or from 1. Where the verdict would depend
//! on a guess, the text is refused.

use itertools::Itertools;

use super::words::ROW_NAMES;
use super::written::{BLANK, Bond, Form, Notation, Written};
use crate::board::{Problem, Shape, Square};
use crate::read::{Layout, ReadOptions};
use crate::setting::Setting;
use crate::text::{Parsed, bail};

pub const MATRIX: &str = "a matrix of 0 and 1";

/// One way to read a board's numbers as queens.
pub struct Reading {
    pub name: String,
    /// The queens, or why the numbers do not fit on the board.
    pub queens: Result<Vec<Square>, String>,
    /// Whether the queens may include the problem's fixed ones. If not, they are the added ones.
    pub is_whole: bool,
    /// Whether the numbers were read as columns or as pairs. It is `None` for a matrix.
    layout: Option<Layout>,
}

impl Reading {
    fn called(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    fn has(&self, count: usize) -> bool {
        self.queens.as_ref().is_ok_and(|queens| queens.len() == count)
    }
}

/// What is known of a board before its numbers are read.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub shape: Shape,
    /// Whether the file counts from 0 or from 1, if that is known.
    pub base: Option<i64>,
    /// Whether the board's size stood above the numbers, as in SPOJ's format.
    pub is_sized: bool,
    pub options: &'a ReadOptions,
    pub problem: Option<&'a Problem>,
}

/// Whether a file counts from 0 or from 1. Unless the user says, its boards vote: one that has a 0
/// votes for 0, and one that has an n votes for 1. A tie goes to 0, and no votes give `None`.
pub fn base<'w, 'a: 'w>(
    boards: impl IntoIterator<Item = &'w Written<'a>>,
    shape: Shape,
    options: &ReadOptions,
) -> Option<i64> {
    let [height, width] = [shape.height as i64, shape.width as i64];
    let mut votes = [0, 0];
    for board in boards {
        let (has_zero, has_side) = match board.form {
            Form::Lone | Form::Truths | Form::Facts | Form::Squares(Notation::Chess) => continue,
            Form::Values if is_by_row(board, shape) => {
                (board.values().contains(&0), board.values().contains(&width))
            }
            Form::List(_) => (board.numbers.contains(&0), board.numbers.contains(&width)),
            Form::Squares(_) | Form::Values => {
                let is_past = |entry: &[i64]| entry[0] == height || entry[1] == width;
                (board.coordinates().contains(&0), board.entries().any(is_past))
            }
        };
        votes[0] += usize::from(has_zero);
        votes[1] += usize::from(has_side);
    }
    options.base.map(i64::from).or((votes != [0, 0]).then_some(i64::from(votes[1] > votes[0])))
}

/// Whether assignments have one index for each row. They may then count from another base than
/// their values, as `q[0] = 2` does in a program that prints columns from 1.
fn is_by_row(board: &Written<'_>, shape: Shape) -> bool {
    let indices = || board.entries().map(|entry| entry[0]);
    let first = indices().min().unwrap_or(0);
    let rows = first..first.saturating_add(shape.height as i64);
    let has_each_row = indices().len() == shape.height && indices().sorted_unstable().eq(rows);
    (0..=1).contains(&first) && has_each_row
}

impl Frame<'_> {
    /// Chooses a reading. Of those with the right number of queens, it is the first valid one, or
    /// else the first.
    pub fn meaning(&self, board: &Written<'_>) -> Parsed<Reading> {
        self.check(board)?;
        let chosen = self.choose(board)?;

        // An answer that is wrong only by our guess of its base is not known to be wrong.
        let has_fixed_base = self.options.base.is_some() || !chosen.is_whole;
        if has_fixed_base || self.problem.is_none() || self.is_valid(&chosen) == Some(true) {
            return Ok(chosen);
        }
        for base in 0..=1 {
            let other = Self { base: Some(base), ..*self }.choose(board);
            if let Some(other) = other.ok().filter(|other| self.is_valid(other) == Some(true)) {
                return self.ambiguous(board, &other, &chosen);
            }
        }
        Ok(chosen)
    }

    /// Refuses numbers that have no sure meaning on this board.
    fn check(&self, board: &Written<'_>) -> Parsed<()> {
        let start = board.extent.start;
        let rows = self.shape.height;
        let length =
            if board.form.is_list() { board.numbers.len() } else { 2 * board.entries().len() };
        if board.form.is_list() && board.numbers.contains(&BLANK) && length != rows {
            bail!(start, "expected {rows} entries, the empty ones included, found {length}");
        }
        if length < rows && length + usize::from(board.padding) == rows && board.padding > 1 {
            bail!(start, "the empty cells here may be empty rows: write -1 for an empty row");
        }
        let may_be_whole =
            [rows, rows + 1, rows * self.shape.width, self.problem.map_or(rows, Problem::to_add)];
        match board.form {
            Form::List(Bond::Column) if !may_be_whole.contains(&length) => {
                bail!(start, "expected a line for each of {rows} rows, found {length} numbers")
            }
            Form::Values
                if board.values().contains(&-1)
                    && !board.entries().map(|entry| entry[0]).all_unique() =>
            {
                bail!(start, "expected one value for each index")
            }
            Form::Squares(_)
                if let Some(value) = board.values().find(|own| !(0..=1).contains(own)) =>
            {
                bail!(start, "expected 0 or 1 as the value of each square, found {value}")
            }
            Form::Truths => bail!(start, "expected squares, found the variables of a formula"),
            _ => Ok(()),
        }
    }

    /// If one reading is valid and another is not, the text is ambiguous. That is an error, unless
    /// the valid one fills the board and is not in TopCoder's braces: such a board is no accident.
    fn choose(&self, board: &Written<'_>) -> Parsed<Reading> {
        let mut readings = self.readings(board);
        let asked = self.options.layout.filter(|_| board.form.is_list());
        readings.retain(|own| asked.zip(own.layout).is_none_or(|(asked, own)| asked == own));
        if readings.is_empty() {
            let rows = self.shape.height;
            let forms =
                format!("a row and a column for each queen, or a column for each of {rows} rows");
            bail!(board.extent.start, "expected {forms}, found {} numbers", board.numbers.len());
        }
        if readings.len() == 1 {
            return Ok(readings.remove(0));
        }

        let verdicts = readings.iter().map(|reading| self.is_valid(reading)).collect_vec();
        let right = verdicts.iter().position(|&verdict| verdict == Some(true));
        let wrong = verdicts.iter().position(|&verdict| verdict == Some(false));
        if let Some((right, wrong)) = right.zip(wrong)
            && (board.form == Form::List(Bond::Braces) || !readings[right].has(self.shape.height))
        {
            return self.ambiguous(board, &readings[right], &readings[wrong]);
        }
        Ok(readings.swap_remove(right.or(wrong).unwrap_or(0)))
    }

    fn ambiguous(&self, board: &Written<'_>, right: &Reading, wrong: &Reading) -> Parsed<Reading> {
        let option = if right.layout == wrong.layout { Setting::Base } else { Setting::Layout };
        let verdicts = format!("valid as {}, and invalid as {}", right.name, wrong.name);
        bail!(
            board.extent.start,
            "this is {verdicts}: choose with {}",
            self.options.naming.of(option)
        )
    }

    /// `None` if a reading cannot be judged, or has the wrong number of queens.
    fn is_valid(&self, reading: &Reading) -> Option<bool> {
        let queens = reading.queens.clone().ok()?;
        let Some(problem) = self.problem else {
            let board = Problem::rectangle(self.shape).queens(queens);
            return self.options.placements.then(|| board.validate().is_ok());
        };
        let added = if reading.is_whole { problem.without_fixed(queens) } else { queens };
        let has_count = problem.is_open_ended() || added.len() == problem.to_add();
        has_count.then(|| problem.adding(added.len()).check(&added).is_ok())
    }

    /// Every plausible reading of the numbers, with the likeliest first.
    fn readings(&self, board: &Written<'_>) -> Vec<Reading> {
        match board.form {
            Form::Lone => self.of_list(&board.numbers, Bond::Column),
            Form::List(bond) => self.of_list(&board.numbers, bond),
            Form::Squares(notation) => self.of_squares(board, notation),
            Form::Values => vec![self.of_values(board)],
            Form::Truths | Form::Facts => Vec::new(),
        }
    }

    fn of_squares(&self, board: &Written<'_>, notation: Notation) -> Vec<Reading> {
        let base = self.base.unwrap_or(i64::from(notation == Notation::Atom));
        let with_value = |value: i64| {
            board.entries().filter(move |entry| entry[2] == value).map(|entry| (entry[0], entry[1]))
        };
        let read = |square: &dyn Fn((i64, i64)) -> (i64, i64), base: i64| {
            let mut reading = self.pairs(with_value(1).map(square), base);
            let empty = self.pairs(with_value(0).map(square), base).queens;
            reading.queens = reading.queens.and_then(|queens| without_conflict(queens, empty?));
            reading
        };
        let height = self.shape.height as i64;
        match notation {
            Notation::Pair | Notation::Atom => vec![read(&|pair| pair, base)],
            Notation::Chess => {
                vec![read(&|(file, rank)| (height - rank, file), 0).called("chess squares")]
            }
            Notation::Axes => {
                let turned = read(&|(x, y)| (y, x), base).called("x for the column");
                vec![read(&|pair| pair, base), turned]
            }
        }
    }

    /// Reads assignments as the column of each row. `row[0] = 1` is the row of a column instead.
    fn of_values(&self, board: &Written<'_>) -> Reading {
        let base = self.base.unwrap_or(0);
        let first_row = board.entries().map(|entry| entry[0]).min().unwrap_or(0);
        let shift = if is_by_row(board, self.shape) { base - first_row } else { 0 };
        let is_turned = ROW_NAMES[..3].iter().any(|name| name.eq_ignore_ascii_case(board.name));
        let taken = board.entries().filter(|entry| ![-1, BLANK].contains(&entry[1]));
        let squares = taken.map(|entry| match is_turned {
            true => (entry[1], entry[0] + shift),
            false => (entry[0] + shift, entry[1]),
        });
        let name = if is_turned { "each column's row" } else { "each row's column" };
        self.pairs(squares, base).called(&format!("{name}, from {base}"))
    }

    /// The readings of a flat list: as a matrix, as columns, and as pairs if they are as many as
    /// the queens.
    fn of_list(&self, numbers: &[i64], bond: Bond) -> Vec<Reading> {
        let length = numbers.len();
        let rows = self.shape.height;
        let matrix = self.matrix(numbers);
        if matrix.is_some() && rows > 2 {
            return matrix.into_iter().collect();
        }

        let add = self.problem.map_or(rows, Problem::to_add);
        let total = self.problem.map_or(rows, Problem::total);
        let pairs =
            |base: Option<i64>| self.pairs(numbers.iter().copied().tuples(), base.unwrap_or(0));
        let may_be_columns = bond != Bond::Braces || length == rows;
        let mut readings = if may_be_columns { self.columns(numbers, bond) } else { Vec::new() };
        let may_be_pairs = length.is_multiple_of(2) && !numbers.contains(&BLANK);
        if may_be_pairs && bond == Bond::Braces {
            // TopCoder's pairs count from 0, and are only the added queens.
            readings.retain(|columns| columns.has(rows) || length / 2 != add);
            let topcoder = Reading { is_whole: false, ..pairs(self.options.base.map(i64::from)) };
            readings.insert(if length / 2 == add { 0 } else { readings.len() }, topcoder);
        } else if may_be_pairs && bond != Bond::Column && [add, total].contains(&(length / 2)) {
            readings.insert(if length == rows { readings.len() } else { 0 }, pairs(self.base));
        }
        readings.extend(matrix);
        readings
    }

    fn matrix(&self, numbers: &[i64]) -> Option<Reading> {
        let Shape { height, width } = self.shape;
        let is_binary = || numbers.iter().all(|number| (0..=1).contains(number));
        let ones = numbers.iter().positions(|&number| number == 1);
        let squares = ones.map(|at| ((at / width) as i64, (at % width) as i64));
        (numbers.len() == height * width && height > 1 && is_binary())
            .then(|| Reading { layout: None, ..self.pairs(squares, 0).called(MATRIX) })
    }

    /// The readings of a list as the column of each row's queen, perhaps after the size of the
    /// board. An empty row is -1, or 0 in a list that counts from 1.
    fn columns(&self, numbers: &[i64], bond: Bond) -> Vec<Reading> {
        let Self { shape, options, problem, .. } = *self;
        let is_bare = matches!(bond, Bond::Line | Bond::Column);
        let has_size =
            is_bare && numbers.len() == shape.height + 1 && numbers[0] == shape.height as i64;
        let columns = &numbers[usize::from(has_size)..];
        let is_sized = self.is_sized || has_size;
        let zeros = columns.iter().filter(|&&col| col == 0).count();
        let has_gap = columns.contains(&-1) || columns.contains(&BLANK);

        // The size before a list is an n that is no column, so it does not show the base.
        let base = if is_sized && (zeros > 0 || !has_gap) {
            options.base.map_or(i64::from(zeros == 0), i64::from)
        } else {
            self.base.unwrap_or(0)
        };
        let mut readings = vec![self.read_columns(columns, base, -1)];

        let is_problem = !options.placements && problem.is_none();
        let has_side = columns.contains(&(shape.width as i64));
        let is_likely = zeros > 1 || has_side || base == 1 || is_sized && is_problem;
        let may_mean_none = zeros > 0 && !has_gap && options.base != Some(0);
        if may_mean_none && (is_likely || is_sized) {
            let is_full = match problem {
                Some(problem) => problem.to_add() == problem.to_fill(),
                None => options.placements && !is_sized,
            };
            readings.insert(usize::from(!is_likely || is_full), self.read_columns(columns, 1, 0));
            readings.truncate(if problem.is_none() && (is_likely || is_full) { 1 } else { 2 });
        }
        readings
    }

    fn read_columns(&self, columns: &[i64], base: i64, empty: i64) -> Reading {
        let none = if empty == 0 { ", with 0 for none" } else { "" };
        let name = format!("each row's column, from {base}{none}");
        let entries = columns.len();
        let rows = self.shape.height;
        let queens = if entries > rows {
            Err(format!("the list has {entries} entries, and the board {rows} rows"))
        } else {
            // A list with one entry for each queen to add skips the rows that have a fixed queen.
            let skips = |problem: &&Problem| problem.to_add() == entries && entries < rows;
            let fixed = self.problem.filter(skips).map_or(&[][..], Problem::queens);
            let is_open = |row: &usize| fixed.binary_search_by_key(row, |queen| queen.row).is_err();
            let taken =
                (0..).filter(is_open).zip(columns).filter(|(_, col)| ![empty, BLANK].contains(col));
            self.pairs(taken.map(|(row, &col)| (row as i64 + base, col)), base).queens
        };
        Reading { name, queens, is_whole: true, layout: Some(Layout::Columns) }
    }

    fn pairs(&self, pairs: impl Iterator<Item = (i64, i64)>, base: i64) -> Reading {
        let shape = self.shape;
        let index = |number: i64| usize::try_from(number.checked_sub(base)?).ok();
        let square = |(row, col)| {
            let square = index(row).zip(index(col)).map(Square::from);
            let fault = || format!("square {row},{col} is off the {shape} board");
            square.filter(|square| square.is_on_board(shape)).ok_or_else(fault)
        };
        let name = format!("row and column pairs, from {base}");
        Reading {
            name,
            queens: pairs.map(square).collect(),
            is_whole: true,
            layout: Some(Layout::Pairs),
        }
    }
}

/// `queens`, unless one of their squares is also said to be `empty`.
fn without_conflict(queens: Vec<Square>, mut empty: Vec<Square>) -> Result<Vec<Square>, String> {
    empty.sort_unstable();
    match queens.iter().find(|queen| empty.binary_search(queen).is_ok()) {
        Some(square) => Err(format!("square {square} is given both with a queen and without")),
        None => Ok(queens),
    }
}
