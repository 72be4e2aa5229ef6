//! From a problem to CNF.
//!
//! Variable `i` stands for the i-th free square in reading order. The models, projected on those
//! variables, are the solutions that use only the given squares, one for one.

use std::io;

use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::board::{Direction, Incidence, MAX_FREE_SQUARES, Problem, Square};
use crate::cnf::{AtMostOne, Builder, ClauseSink, Formula, Lit, Size, counter};
use crate::error::{Error, Result};
use crate::stop::Stop;

/// The largest formula. varisat needs about 5 GB for one of this size.
pub(crate) const MAX_SIZE: Size = Size::new(25_000_000, 100_000_000);

/// How "exactly `add` queens" becomes clauses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Cardinality {
    /// Over rows, and over columns too when few of them may stay empty
    #[default]
    Auto,
    /// A sequential counter over "this row has a queen"
    Rows,
    /// A sequential counter over the squares
    Cells,
}

/// The choices that shape a formula.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Style {
    pub amo: AtMostOne,
    pub cardinality: Cardinality,
    /// Any seed but 0 shuffles the lines' constraints, which is all that varies varisat's search.
    pub seed: u64,
}

impl Style {
    pub fn names_an_encoding(&self) -> bool {
        self.amo != AtMostOne::Auto || self.cardinality != Cardinality::Auto
    }
}

/// A formula for a problem, with its map from variables to squares.
#[derive(Debug)]
pub(crate) struct Encoding {
    board: Incidence,
    add: usize,
    style: Style,
}

impl Encoding {
    /// The exact formula: every free square has a variable.
    pub fn exact(problem: &Problem, style: Style, stop: &Stop) -> Result<Self> {
        let board = Incidence::of(problem, stop).ok_or_else(|| {
            if stop.is_due() {
                return Error::stopped();
            }
            let open = problem.open_rows();
            Error::TooLarge(format!(
                "the formula is too large: {open} open rows and columns are past the limit of \
                 {MAX_FREE_SQUARES} square variables"
            ))
        })?;
        Self::over(board, problem.to_add(), style)
    }

    /// The formula for placing `add` queens on the squares of `board`.
    pub fn over(board: Incidence, add: usize, style: Style) -> Result<Self> {
        let encoding = Self { board, add, style };
        let Size { variables, clauses } = encoding.size();
        if variables > MAX_SIZE.variables || clauses > MAX_SIZE.clauses {
            return Err(Error::TooLarge(format!(
                "the formula is too large: it would have {variables} variables and {clauses} \
                 clauses, and the limits are {} and {}",
                MAX_SIZE.variables, MAX_SIZE.clauses
            )));
        }
        Ok(encoding)
    }

    /// The square of each shown variable.
    pub fn squares(&self) -> &[Square] {
        self.board.squares()
    }

    /// The directions whose occupied lines are counted. Columns are redundant beside rows, but
    /// without them a solver learns late that it has stranded too many.
    fn counted(&self) -> &'static [Direction] {
        let columns = self.board.lines(Direction::Column).len();
        let tight = match self.style.cardinality {
            Cardinality::Cells => return &[],
            Cardinality::Rows => self.add >= columns,
            Cardinality::Auto => self.add >= columns - columns / 4,
        };
        &Direction::STRAIGHT[..1 + usize::from(tight)]
    }

    fn literals(&self, line: usize) -> Vec<Lit> {
        self.board
            .members(line)
            .iter()
            .map(|&square| Lit::from_index(square as usize, true))
            .collect()
    }

    fn counter_size(&self, direction: Direction) -> Size {
        let (lines, squares) = (self.board.lines(direction).len(), self.shown() as u64);
        let occupied = Size::new(lines as u64, lines as u64 + squares);
        counter::size(lines, self.add) + if self.add < lines { occupied } else { Size::default() }
    }

    /// Exactly `add` lines of this direction hold a queen.
    fn emit_counter(&self, cnf: &mut Builder<'_>, direction: Direction) -> io::Result<()> {
        let mut lines = self.board.lines(direction);
        if self.add > lines.len() {
            return cnf.clause(&[]);
        }
        if self.add == lines.len() {
            return lines.try_for_each(|line| cnf.clause(&self.literals(line)));
        }
        let occupied: Vec<Lit> =
            lines.map(|line| cnf.any_of(&self.literals(line))).try_collect()?;
        counter::exactly(cnf, &occupied, self.add)
    }
}

impl Formula for Encoding {
    fn size(&self) -> Size {
        let lines = 0..self.board.line_count();
        let at_most_one: Size =
            lines.map(|line| self.style.amo.size(self.board.members(line).len())).sum();
        let count = match self.counted() {
            [] => counter::size(self.shown(), self.add),
            directions => directions.iter().map(|&direction| self.counter_size(direction)).sum(),
        };
        Size::new(self.shown() as u64, 0) + at_most_one + count
    }

    fn shown(&self) -> usize {
        self.squares().len()
    }

    fn emit(&self, sink: ClauseSink<'_>) -> io::Result<()> {
        let mut cnf = Builder::new(sink, self.shown());
        let mut lines = (0..self.board.line_count()).collect_vec();
        if self.style.seed != 0 {
            lines.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(self.style.seed));
        }
        for line in lines {
            self.style.amo.encode(&mut cnf, &self.literals(line))?;
        }
        match self.counted() {
            [] => {
                let squares = (0..self.shown()).map(|i| Lit::from_index(i, true)).collect_vec();
                counter::exactly(&mut cnf, &squares, self.add)
            }
            directions => {
                directions.iter().try_for_each(|&direction| self.emit_counter(&mut cnf, direction))
            }
        }
    }
}
