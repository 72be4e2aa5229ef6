//! Decides what the numbers of one board mean. The same numbers may have several readings: `1 3 0 2` is a
//! column for each of four rows, or the two squares (1,3) and (0,2). Either may count from 0 or from 1.

use itertools::Itertools;

use super::records::Bond;
use crate::board::{Problem, Shape, Square};
use crate::format::{Layout, ReadOptions};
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

/// Whether a file counts from 0 or from 1. Unless the user says, the boards vote: one that has a 0 votes for
/// 0, and one that has an n votes for 1. A tie goes to 0, and no votes give `None`.
pub fn base(boards: &[Written], shape: Shape, options: &ReadOptions) -> Option<i64> {
    let having = |number| boards.iter().filter(|board| board.numbers.contains(&number)).count();
    let is_past = |board: &&Written| {
        let sides =
            if board.form == Form::Pairs { [shape.height, shape.width] } else { [shape.width; 2] };
        board.numbers.iter().zip(sides.iter().cycle()).any(|(&number, &side)| number == side as i64)
    };
    let (zero, one) = (having(0), boards.iter().filter(is_past).count());
    options.base.map(i64::from).or((zero + one > 0).then_some(i64::from(one > zero)))
}

impl Reading {
    pub fn into_claim(self, shape: Shape) -> Claim {
        let content = match self.queens {
            Ok(queens) if self.is_whole => Content::Board(shape, queens),
            Ok(queens) => Content::Added(queens),
            Err(fault) => Content::Wrong(fault),
        };
        Claim { content, reading: Some(self.name) }
    }

    fn added(&self, problem: &Problem) -> Option<Vec<Square>> {
        let queens = self.queens.clone().ok()?;
        Some(if self.is_whole { problem.without_fixed(queens) } else { queens })
    }
}

impl Written {
    pub fn zeros(&self) -> usize {
        self.numbers.iter().filter(|&&number| number == 0).count()
    }

    /// Chooses a reading. Of those with the right number of queens, it is the first valid one, or else the
    /// first. If one is valid and another is not, the text is ambiguous. That is an error, unless the valid
    /// one fills the board and the numbers are not in TopCoder's braces.
    ///
    /// `is_sized` says that the board's size stood above the numbers, as in SPOJ's format.
    pub fn meaning(
        &self,
        shape: Shape,
        base: Option<i64>,
        is_sized: bool,
        options: &ReadOptions,
        problem: Option<&Problem>,
    ) -> Parsed<Reading> {
        let n = shape.height;
        let mut readings = self.readings(shape, base, is_sized, options, problem);
        readings.retain(|reading| {
            options.layout.zip(reading.layout).is_none_or(|(asked, own)| asked == own)
        });
        let verdict = |reading: &Reading| match problem {
            Some(problem) => {
                let added =
                    reading.added(problem).filter(|added| added.len() == problem.to_add())?;
                Some(problem.check(&added).is_ok())
            }
            None if options.placements => Some(
                Problem::rectangle(shape).queens(reading.queens.clone().ok()?).validate().is_ok(),
            ),
            None => None,
        };
        let verdicts = readings.iter().filter(|_| readings.len() > 1).map(verdict).collect_vec();
        let [right, wrong] =
            [true, false].map(|valid| verdicts.iter().position(|&own| own == Some(valid)));
        if let Some([right, wrong]) =
            right.zip(wrong).map(|(right, wrong)| [&readings[right], &readings[wrong]])
        {
            // Numbers do not make a valid full board by accident, so such a reading wins without an error.
            let is_plain = self.bond != Bond::Braces
                && right.queens.as_ref().is_ok_and(|queens| queens.len() == n);
            let option = if right.layout == wrong.layout {
                "ReadOptions::base"
            } else {
                "ReadOptions::layout"
            };
            if !is_plain {
                bail!(
                    self.offset,
                    "this is valid as {}, and invalid as {}: choose with {}",
                    right.name,
                    wrong.name,
                    options.naming.of(option)
                );
            }
        }
        if readings.is_empty() {
            bail!(
                self.offset,
                "expected a row and a column for each queen, or a column for each of {n} rows, found {} numbers",
                self.numbers.len()
            );
        }
        Ok(readings.swap_remove(right.or(wrong).unwrap_or(0)))
    }

    /// Every plausible reading of the numbers, with the likeliest first.
    fn readings(
        &self,
        shape: Shape,
        base: Option<i64>,
        is_sized: bool,
        options: &ReadOptions,
        problem: Option<&Problem>,
    ) -> Vec<Reading> {
        let (numbers, length) = (&self.numbers[..], self.numbers.len());
        let Shape { height: n, width } = shape;
        let is_matrix = length == n * width
            && n > 1
            && numbers.iter().all(|&number| number == 0 || number == 1);
        let matrix = is_matrix.then(|| {
            let queens = numbers
                .iter()
                .positions(|&number| number == 1)
                .map(|i| Square::new(i / width, i % width));
            Reading {
                name: MATRIX.to_owned(),
                queens: Ok(queens.collect()),
                layout: None,
                is_whole: true,
            }
        });
        let pairs = |base| reading(Layout::Pairs, numbers.iter().copied().tuples(), base, shape);
        let mut readings = Vec::new();
        match (self.form, self.bond) {
            (Form::List, _) if is_matrix && n > 2 => {}
            (Form::Pairs, Bond::Chess) => {
                let squares = numbers.iter().tuples().map(|(file, rank)| (n as i64 - rank, *file));
                readings.push(Reading {
                    name: "chess squares".to_owned(),
                    ..reading(Layout::Pairs, squares, 0, shape)
                });
            }
            (Form::Pairs, Bond::Axes) => {
                let (base, turned) =
                    (base.unwrap_or(0), numbers.iter().tuples().map(|(&x, &y)| (y, x)));
                readings = vec![
                    pairs(base),
                    Reading {
                        name: format!("x for the column, from {base}"),
                        ..reading(Layout::Pairs, turned, base, shape)
                    },
                ];
            }
            (Form::Pairs, bond) => {
                readings.push(pairs(base.unwrap_or(i64::from(bond == Bond::Atom))))
            }
            (Form::List, bond) => {
                let has_size = bond == Bond::Bare && length == n + 1 && numbers[0] == n as i64;
                let add = problem.map_or(n, Problem::to_add);
                let wanted =
                    [add, add.saturating_add(problem.map_or(0, |problem| problem.queens().len()))];
                if bond != Bond::Braces || length == n {
                    let columns = &numbers[usize::from(has_size)..];
                    readings =
                        self.columns(columns, shape, base, is_sized || has_size, options, problem);
                }
                if length % 2 == 0 && bond == Bond::Braces {
                    readings.retain(|columns| {
                        columns.queens.as_ref().is_ok_and(|queens| queens.len() == n)
                            || length / 2 != add
                    });
                    // A list in braces may be TopCoder's answer, whose pairs count from 0 and are only the
                    // added queens.
                    let topcoder =
                        Reading { is_whole: false, ..pairs(options.base.map_or(0, i64::from)) };
                    readings.insert(if length / 2 == add { 0 } else { readings.len() }, topcoder);
                } else if length % 2 == 0 && wanted.contains(&(length / 2)) {
                    readings.insert(
                        if length == n { readings.len() } else { 0 },
                        pairs(base.unwrap_or(0)),
                    );
                }
            }
        }
        readings.into_iter().chain(matrix).collect()
    }

    /// The readings of `columns` as the column of each row's queen. An empty row is -1, or 0 in a list that
    /// counts from 1.
    fn columns(
        &self,
        columns: &[i64],
        shape: Shape,
        base: Option<i64>,
        is_sized: bool,
        options: &ReadOptions,
        problem: Option<&Problem>,
    ) -> Vec<Reading> {
        // A list with one entry for each queen to add skips the rows that have a fixed queen.
        let fixed = problem
            .filter(|problem| problem.to_add() == columns.len())
            .map_or(&[][..], Problem::queens);
        let is_open = |&row: &usize| fixed.binary_search_by_key(&row, |queen| queen.row).is_err();
        let read = |base: i64, empty: i64| {
            let squares = (0..).filter(is_open).zip(columns).filter(|&(_, &col)| col != empty);
            let mut reading = reading(
                Layout::Columns,
                squares.map(|(row, &col)| (row as i64 + base, col)),
                base,
                shape,
            );
            let n = shape.height;
            if columns.len() > n {
                reading.queens =
                    Err(format!("the list has {} entries, and the board {n} rows", columns.len()));
            }
            reading
        };
        let has = |number| columns.contains(&number);
        // The size before a list is an n that is no column, so it is no evidence that the list counts from 1.
        let base =
            if is_sized && has(0) { options.base.map_or(0, i64::from) } else { base.unwrap_or(0) };
        let mut readings = vec![read(
            if is_sized && !has(0) && !has(-1) { options.base.map_or(1, i64::from) } else { base },
            -1,
        )];
        let is_likely = self.zeros() > 1
            || has(shape.width as i64)
            || base == 1
            || is_sized && !options.placements && problem.is_none();
        if has(0) && !has(-1) && options.base != Some(0) && (is_likely || is_sized) {
            let with_gaps = Reading {
                name: "each row's column, from 1, with 0 for none".to_owned(),
                ..read(1, 0)
            };
            let is_full = problem.map_or(options.placements && !is_sized, |problem| {
                problem.to_add() == problem.to_fill()
            });
            readings.insert(usize::from(!is_likely || is_full), with_gaps);
            readings.truncate(if problem.is_none() && (is_likely || is_full) { 1 } else { 2 });
        }
        readings
    }
}

fn reading(
    layout: Layout,
    squares: impl Iterator<Item = (i64, i64)>,
    base: i64,
    shape: Shape,
) -> Reading {
    let index = |number: i64| usize::try_from(number.checked_sub(base)?).ok();
    let square = |(row, col)| {
        let square =
            index(row).zip(index(col)).map(Square::from).filter(|square| square.is_on_board(shape));
        square.ok_or_else(|| format!("square {row},{col} is off the {shape} board"))
    };
    let what = if layout == Layout::Pairs { "row and column pairs" } else { "each row's column" };
    Reading {
        name: format!("{what}, from {base}"),
        queens: squares.map(square).collect(),
        layout: Some(layout),
        is_whole: true,
    }
}
