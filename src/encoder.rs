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

/// A run of clauses with one purpose.
#[derive(Clone, Copy)]
enum Part {
    AtMostOne(usize),
    /// A variable for each group of a family, which says that it has a queen.
    Occupied(usize),
    /// The counter over a family, or over the squares.
    Count(Option<usize>),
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
        let parts: Size = encoding.parts().map(|part| encoding.size_of(part)).sum();
        encoding.size = Size::new(encoding.shown() as u64, 0) + parts;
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
    fn counted(&self) -> Vec<usize> {
        let is_counted = |(position, family): &(usize, Range<usize>)| match self.style.cardinality {
            Cardinality::Cells => false,
            _ if *position == 0 => true,
            Cardinality::Rows => self.add >= family.len(),
            Cardinality::Auto => self.add >= family.len() - family.len() / 4,
        };
        self.groups
            .spanning()
            .enumerate()
            .filter(is_counted)
            .map(|(position, _)| position)
            .collect()
    }

    fn literals(&self, group: usize) -> Vec<Lit> {
        let members = self.groups.members(group).iter();
        members.map(|&square| Lit::from_index(square as usize, true)).collect()
    }

    /// The parts of the formula, in the order of their clauses.
    fn parts(&self) -> impl Iterator<Item = Part> {
        let counted = self.counted();
        let over = |family: usize| {
            let groups = self.groups.family(family);
            let occupied = (self.add < groups.len()).then_some(Part::Occupied(family));
            occupied.into_iter().chain([Part::Count(Some(family))])
        };
        let squares = counted.is_empty().then_some(Part::Count(None));
        self.group_order()
            .into_iter()
            .map(Part::AtMostOne)
            .chain(counted.into_iter().flat_map(over))
            .chain(squares)
    }

    fn group_order(&self) -> Vec<usize> {
        let mut groups = (0..self.groups.count()).collect_vec();
        if self.style.seed != 0 {
            groups.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(self.style.seed));
        }
        groups
    }

    fn inputs(&self, counted: Option<usize>) -> usize {
        counted.map_or(self.shown(), |family| self.groups.family(family).len())
    }

    fn size_of(&self, part: Part) -> Size {
        match part {
            Part::AtMostOne(group) => self.style.amo.size(self.groups.members(group).len()),
            Part::Occupied(family) => {
                let groups = self.groups.family(family).len() as u64;
                Size::new(groups, groups + self.shown() as u64)
            }
            Part::Count(counted) => counter::size(self.inputs(counted), self.add),
        }
    }

    /// What each part of the formula is for, with the number of clauses before it.
    pub(crate) fn notes(&self) -> impl Iterator<Item = (u64, String)> {
        let mut before = Size::new(self.shown() as u64, 0);
        self.parts().filter_map(move |part| {
            let (size, start) = (self.size_of(part), before);
            before = before + size;
            let variables = match size.variables {
                1 => format!("variable {}:", before.variables),
                _ => format!("variables {} to {}:", start.variables + 1, before.variables),
            };
            let [purpose, meaning] = self.describe(part);
            let note = if size.variables == 0 {
                purpose
            } else {
                format!("{purpose}; {variables} {meaning}")
            };
            (size.clauses > 0).then_some((start.clauses, note))
        })
    }

    /// What a part says, and what its own variables are.
    fn describe(&self, part: Part) -> [String; 2] {
        let (add, name) = (self.add, |family| self.groups.family_name(family));
        match part {
            Part::AtMostOne(group) => [
                format!("at most one queen in {}", self.groups.describe(group)),
                self.style.amo.meaning(self.groups.members(group).len()).to_owned(),
            ],
            Part::Occupied(family) => [
                format!("which {} have a queen", name(family)),
                "one for each that has a free square, in order".to_owned(),
            ],
            Part::Count(counted) => {
                let (inputs, what) = (self.inputs(counted), counted.map_or("squares", name));
                let spare = inputs.saturating_sub(add);
                [
                    format!("exactly {add} of the {inputs} {what} have a queen"),
                    format!(
                        "a sequential counter, {spare} for each j from 1 to {add}: the t-th says that at least j of the first j+t-1 do"
                    ),
                ]
            }
        }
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
        for mut family in counted.into_iter().map(|family| self.groups.family(family)) {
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
        self.group_order().into_iter().try_for_each(|group| self.emit_group(&mut cnf, group))?;
        self.emit_count(&mut cnf)?;
        self.added_clauses.iter().try_for_each(|clause| cnf.clause(clause))
    }
}
