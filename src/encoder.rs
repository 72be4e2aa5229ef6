//! From a problem to CNF.
//!
//! Variable `i` stands for the i-th free square in reading order. The models, projected on those
//! variables, are the solutions that use only the given squares, one for one.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::board::{Problem, Square};
use crate::cnf::{AtMostOne, Builder, ClauseSink, Formula, Lit, Size, counter};
use crate::error::{Attempt, Error, Halt, Result};
use crate::model::{Groups, Model};
use crate::runtime::Stop;

/// The largest formula. varisat needs about 5 GB for one of this size.
pub(crate) const MAX_SIZE: Size = Size::new(25_000_000, 100_000_000);

/// How "exactly `add` queens" becomes clauses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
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
    /// Any seed but 0 shuffles the groups' constraints, which is all that varies varisat's search.
    pub seed: u64,
}

/// The formula of a problem, with its map between squares and variables.
#[derive(Clone, Debug)]
pub struct Encoding {
    groups: Arc<Groups>,
    add: usize,
    style: Style,
    size: Size,
    added_clauses: Vec<Vec<Lit>>,
}

impl Encoding {
    /// The exact formula of `problem`: every free square has a variable.
    ///
    /// # Errors
    ///
    /// A formula past the size limit.
    pub fn new(problem: &Problem, amo: AtMostOne, cardinality: Cardinality) -> Result<Self> {
        let style = Style { amo, cardinality, seed: 0 };
        Self::of(&Model::new(problem), style, &Stop::default()).map_err(Halt::into_error)
    }

    pub(crate) fn of(model: &Model<'_>, style: Style, stop: &Stop) -> Attempt<Self> {
        let (groups, add) = (model.groups(stop)?.clone(), model.add());
        let mut encoding =
            Self { groups, add, style, size: Size::default(), added_clauses: Vec::new() };
        encoding.size = encoding.computed_size();
        let Size { variables, clauses } = encoding.size;
        if variables > MAX_SIZE.variables || clauses > MAX_SIZE.clauses {
            Err(Error::TooLarge(format!(
                "the formula is too large: it would have {variables} variables and {clauses} \
                 clauses, and the limits are {} and {}",
                MAX_SIZE.variables, MAX_SIZE.clauses
            )))?;
        }
        Ok(encoding)
    }

    /// The free squares in reading order. Each has the variable whose index is its position.
    pub fn squares(&self) -> &[Square] {
        self.groups.squares()
    }

    /// The literal that says "a queen is added on `square`", if that square is free.
    pub fn literal(&self, square: Square) -> Option<Lit> {
        self.squares().binary_search(&square).ok().map(|index| Lit::from_index(index, true))
    }

    /// A variable that the formula does not use yet, for constraints of your own.
    pub fn new_variable(&mut self) -> Lit {
        self.size.variables += 1;
        Lit::from_index(self.size.variables as usize - 1, true)
    }

    /// Demands that one of these literals is true.
    pub fn add_clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        let clause = literals.into_iter().collect_vec();
        let variables = clause.iter().map(|literal| literal.index() as u64 + 1);
        self.size = Size::new(variables.fold(self.size.variables, u64::max), self.size.clauses + 1);
        self.added_clauses.push(clause);
    }

    /// The families whose occupied groups are counted. Columns are redundant beside rows, but
    /// without them a solver learns late that it has stranded too many.
    fn counted(&self) -> Vec<Range<usize>> {
        let is_counted = |(position, family): &(usize, Range<usize>)| match self.style.cardinality {
            Cardinality::Cells => false,
            _ if *position == 0 => true,
            Cardinality::Rows => self.add >= family.len(),
            Cardinality::Auto => self.add >= family.len() - family.len() / 4,
        };
        self.groups.spanning().enumerate().filter(is_counted).map(|(_, family)| family).collect()
    }

    fn literals(&self, group: usize) -> Vec<Lit> {
        let members = self.groups.members(group).iter();
        members.map(|&square| Lit::from_index(square as usize, true)).collect()
    }

    fn computed_size(&self) -> Size {
        let squares = self.shown();
        let sizes = (0..self.groups.count()).map(|group| self.groups.members(group).len());
        let at_most_one: Size = sizes.map(|size| self.style.amo.size(size)).sum();
        let over = |groups: usize| {
            let occupied = Size::new(groups as u64, (groups + squares) as u64);
            counter::size(groups, self.add)
                + if self.add < groups { occupied } else { Size::default() }
        };
        let count = self.counted().iter().map(|family| over(family.len())).sum1();
        Size::new(squares as u64, 0)
            + at_most_one
            + count.unwrap_or(counter::size(squares, self.add))
    }

    /// At most one queen is in this group.
    pub(crate) fn emit_group(&self, cnf: &mut Builder<'_>, group: usize) -> io::Result<()> {
        self.style.amo.encode(cnf, &self.literals(group))
    }

    /// There are exactly `add` queens.
    pub(crate) fn emit_count(&self, cnf: &mut Builder<'_>) -> io::Result<()> {
        let counted = self.counted();
        if counted.is_empty() {
            let squares = (0..self.shown()).map(|i| Lit::from_index(i, true)).collect_vec();
            return counter::exactly(cnf, &squares, self.add);
        }
        for mut family in counted {
            if self.add > family.len() {
                cnf.clause(&[])?;
            } else if self.add == family.len() {
                family.try_for_each(|group| cnf.clause(&self.literals(group)))?;
            } else {
                let occupied: Vec<Lit> =
                    family.map(|group| cnf.any_of(&self.literals(group))).try_collect()?;
                counter::exactly(cnf, &occupied, self.add)?;
            }
        }
        Ok(())
    }
}

impl Formula for Encoding {
    fn size(&self) -> Size {
        self.size
    }

    fn shown(&self) -> usize {
        self.squares().len()
    }

    fn emit(&self, sink: ClauseSink<'_>) -> io::Result<()> {
        let mut cnf = Builder::new(sink, self.shown());
        let mut groups = (0..self.groups.count()).collect_vec();
        if self.style.seed != 0 {
            groups.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(self.style.seed));
        }
        groups.into_iter().try_for_each(|group| self.emit_group(&mut cnf, group))?;
        self.emit_count(&mut cnf)?;
        self.added_clauses.iter().try_for_each(|clause| cnf.clause(clause))
    }
}
