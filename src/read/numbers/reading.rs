//! Decides what the numbers of one board mean. The same numbers may have several readings: `1 3 0 2` is a
//! column for each of four rows, or the two squares (1,3) and (0,2). Either may count from 0 or from 1.

use itertools::Itertools;

use super::records::Bond;
use crate::board::{Problem, Shape, Square};
use crate::read::{Layout, ReadOptions};
use crate::result::{Claim, Content};
use crate::text::{Parsed, bail};

pub const MATRIX: &str = "a matrix of 0 and 1";

/// How a board's numbers were grouped in the text: as one flat list, or in pairs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    List,
    Pairs,
}

/// The numbers of one board.
pub struct Written {
    pub numbers: Vec<i64>,
    pub form: Form,
    pub bond: Bond,
    pub offset: usize,
}

/// One way to read a board's numbers as queens.
pub struct Reading {
    pub name: String,
    /// The queens, or a message that says why the numbers do not fit on the board.
    pub queens: Result<Vec<Square>, String>,
    /// Whether the numbers were read as columns or as pairs. It is `None` for a matrix.
    layout: Option<Layout>,
    /// Whether the queens may include the problem's fixed ones. If not, they are just the added ones.
    is_whole: bool,
}

/// What is known of a board before its numbers are read.
pub struct Setting<'a> {
    pub shape: Shape,
    /// Whether the file counts from 0 or from 1, if that is known.
    pub base: Option<i64>,
    /// Whether the board's size stood above the numbers, as in SPOJ's format.
    pub is_sized: bool,
    pub options: &'a ReadOptions,
    pub problem: Option<&'a Problem>,
}

/// Whether a file counts from 0 or from 1. Unless the user says, the boards vote: one that has a 0 votes for
/// 0, and one that has an n votes for 1. A tie goes to 0, and no votes give `None`.
pub fn base(boards: &[Written], shape: Shape, options: &ReadOptions) -> Option<i64> {
    let is_past = |board: &&Written| {
        let first = if board.form == Form::Pairs { shape.height } else { shape.width };
        let sides = [first as i64, shape.width as i64].into_iter().cycle();
        board.numbers.iter().zip(sides).any(|(&number, side)| number == side)
    };
    let zero = boards.iter().filter(|board| board.numbers.contains(&0)).count();
    let one = boards.iter().filter(is_past).count();
    options.base.map(i64::from).or((zero + one > 0).then_some(i64::from(one > zero)))
}

impl Reading {
    fn called(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    fn has(&self, count: usize) -> bool {
        self.queens.as_ref().is_ok_and(|queens| queens.len() == count)
    }
}

impl Written {
    pub fn zeros(&self) -> usize {
        self.numbers.iter().filter(|&&number| number == 0).count()
    }

    pub fn is_binary(&self) -> bool {
        self.numbers.iter().all(|&number| number == 0 || number == 1)
    }
}

impl Setting<'_> {
    pub fn claim(&self, board: &Written) -> Parsed<Claim> {
        let Reading { name, queens, is_whole, .. } = self.meaning(board)?;
        let content = match queens {
            Ok(queens) if is_whole => Content::Board(self.shape, queens),
            Ok(queens) => Content::Added(queens),
            Err(fault) => Content::Wrong(fault),
        };
        Ok(Claim { content, reading: Some(name) })
    }

    /// Chooses a reading. Of those with the right number of queens, it is the first valid one, or else the
    /// first. If one is valid and another is not, the text is ambiguous. That is an error, unless the valid
    /// one fills the board and the numbers are not in TopCoder's braces: such a board is no accident.
    pub fn meaning(&self, board: &Written) -> Parsed<Reading> {
        let (mut readings, n, asked) =
            (self.readings(board), self.shape.height, self.options.layout);
        readings
            .retain(|reading| asked.zip(reading.layout).is_none_or(|(asked, own)| asked == own));
        let compared = readings.iter().filter(|_| readings.len() > 1);
        let verdicts = compared.map(|reading| self.is_valid(reading)).collect_vec();
        let [right, wrong] =
            [true, false].map(|is| verdicts.iter().position(|&own| own == Some(is)));
        if readings.is_empty() {
            let forms =
                format!("a row and a column for each queen, or a column for each of {n} rows");
            bail!(board.offset, "expected {forms}, found {} numbers", board.numbers.len());
        } else if let Some((right, wrong)) =
            right.zip(wrong).map(|(a, b)| (&readings[a], &readings[b]))
            && (board.bond == Bond::Braces || !right.has(n))
        {
            let is_base = right.layout == wrong.layout;
            let option = self.options.naming.of(if is_base {
                "ReadOptions::base"
            } else {
                "ReadOptions::layout"
            });
            let verdicts = format!("valid as {}, and invalid as {}", right.name, wrong.name);
            bail!(board.offset, "this is {verdicts}: choose with {option}");
        }
        Ok(readings.swap_remove(right.or(wrong).unwrap_or(0)))
    }

    /// `None` if a reading cannot be judged, or has the wrong number of queens.
    fn is_valid(&self, reading: &Reading) -> Option<bool> {
        let queens = reading.queens.clone().ok()?;
        let Some(problem) = self.problem else {
            let board = Problem::rectangle(self.shape).queens(queens);
            return self.options.placements.then(|| board.validate().is_ok());
        };
        let added = if reading.is_whole { problem.without_fixed(queens) } else { queens };
        (added.len() == problem.to_add()).then(|| problem.check(&added).is_ok())
    }

    /// Every plausible reading of the numbers, with the likeliest first.
    fn readings(&self, board: &Written) -> Vec<Reading> {
        let (numbers, Shape { height: n, width }) = (board.numbers.iter().copied(), self.shape);
        let is_matrix = board.numbers.len() == n * width && n > 1 && board.is_binary();
        let ones = numbers.clone().positions(|number| number == 1);
        let ones = ones.map(|at| ((at / width) as i64, (at % width) as i64));
        let matrix =
            is_matrix.then(|| Reading { layout: None, ..self.pairs(ones, 0).called(MATRIX) });
        let base = self.base.unwrap_or(i64::from(board.bond == Bond::Atom));
        let (pairs, turned) = (numbers.clone().tuples(), numbers.tuples().map(|(x, y)| (y, x)));
        let readings = match (board.form, board.bond) {
            (Form::List, _) if is_matrix && n > 2 => Vec::new(),
            (Form::List, _) => self.of_list(board),
            (_, Bond::Chess) => vec![
                self.pairs(turned.map(|(rank, file)| (n as i64 - rank, file)), 0)
                    .called("chess squares"),
            ],
            (_, Bond::Axes) => {
                vec![self.pairs(pairs, base), self.pairs(turned, base).called("x for the column")]
            }
            _ => vec![self.pairs(pairs, base)],
        };
        readings.into_iter().chain(matrix).collect()
    }

    /// The readings of one flat list: as columns, and as pairs if that gives the right number of queens.
    fn of_list(&self, board: &Written) -> Vec<Reading> {
        let (length, n) = (board.numbers.len(), self.shape.height);
        let (add, total) =
            self.problem.map_or((n, n), |problem| (problem.to_add(), problem.total()));
        let pairs = |base: Option<i64>| {
            self.pairs(board.numbers.iter().copied().tuples(), base.unwrap_or(0))
        };
        let mut readings = if board.bond != Bond::Braces || length == n {
            self.columns(board)
        } else {
            Vec::new()
        };
        if length % 2 == 0 && board.bond == Bond::Braces {
            readings.retain(|columns| columns.has(n) || length / 2 != add);
            // A list in braces may be TopCoder's answer, whose pairs count from 0 and are only the added queens.
            let topcoder = Reading { is_whole: false, ..pairs(self.options.base.map(i64::from)) };
            readings.insert(if length / 2 == add { 0 } else { readings.len() }, topcoder);
        } else if length % 2 == 0 && [add, total].contains(&(length / 2)) {
            readings.insert(if length == n { readings.len() } else { 0 }, pairs(self.base));
        }
        readings
    }

    /// The readings of a list as the column of each row's queen, perhaps after the size of the board. An empty row
    /// is -1, or 0 in a list that counts from 1.
    fn columns(&self, board: &Written) -> Vec<Reading> {
        let (&Self { shape, options, problem, .. }, n) = (self, self.shape.height);
        let has_size = board.bond == Bond::Bare
            && board.numbers.len() == n + 1
            && board.numbers[0] == n as i64;
        let (columns, is_sized) =
            (&board.numbers[usize::from(has_size)..], self.is_sized || has_size);
        // A list with one entry for each queen to add skips the rows that have a fixed queen.
        let fixed =
            problem.filter(|own| own.to_add() == columns.len()).map_or(&[][..], Problem::queens);
        let is_open = |&row: &usize| fixed.binary_search_by_key(&row, |queen| queen.row).is_err();
        let read = |base: i64, empty: i64, name: &str| {
            let squares = (0..).filter(is_open).zip(columns).filter(|&(_, &col)| col != empty);
            let own = self.pairs(squares.map(|(row, &col)| (row as i64 + base, col)), base);
            let excess = format!("the list has {} entries, and the board {n} rows", columns.len());
            let queens = if columns.len() > n { Err(excess) } else { own.queens };
            let name = format!("each row's column, from {base}{name}");
            Reading { name, queens, layout: Some(Layout::Columns), is_whole: true }
        };
        let [has_zero, has_gap, has_side] =
            [0, -1, shape.width as i64].map(|number| columns.contains(&number));
        // The size before a list is an n that is no column, so it is no evidence that the list counts from 1.
        let base = match is_sized && (has_zero || !has_gap) {
            true => options.base.map_or(i64::from(!has_zero), i64::from),
            false => self.base.unwrap_or(0),
        };
        let mut readings = vec![read(base, -1, "")];
        let is_problem = !options.placements && problem.is_none();
        let is_likely = board.zeros() > 1 || has_side || base == 1 || is_sized && is_problem;
        if has_zero && !has_gap && options.base != Some(0) && (is_likely || is_sized) {
            let is_full = problem
                .map_or(options.placements && !is_sized, |own| own.to_add() == own.to_fill());
            readings.insert(usize::from(!is_likely || is_full), read(1, 0, ", with 0 for none"));
            readings.truncate(if problem.is_none() && (is_likely || is_full) { 1 } else { 2 });
        }
        readings
    }

    fn pairs(&self, squares: impl Iterator<Item = (i64, i64)>, base: i64) -> Reading {
        let (shape, index) =
            (self.shape, |number: i64| usize::try_from(number.checked_sub(base)?).ok());
        let square = |(row, col)| {
            let square = index(row).zip(index(col)).map(Square::from);
            let fault = || format!("square {row},{col} is off the {shape} board");
            square.filter(|square| square.is_on_board(shape)).ok_or_else(fault)
        };
        let (name, queens) =
            (format!("row and column pairs, from {base}"), squares.map(square).collect());
        Reading { name, queens, layout: Some(Layout::Pairs), is_whole: true }
    }
}
