//! From constraints to CNF.
//!
//! Variable `i` stands for the i-th free square in reading order. The satisfying assignments, projected on
//! those variables, are the solutions, one for one.
//!
//! [`Encoding::parts`] is the one description of the formula. Its size, its clauses and the comments of
//! `--annotate` all follow from that list.

use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use itertools::{Either, Itertools};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::cnf::counter::{self, Relation};
use super::cnf::{AtMostOne, Builder, ClauseSink, Formula, Lit, Size};
use crate::board::{Problem, Square};
use crate::error::{Error, Halt, Result};
use crate::model::{Constraint, Constraints, Model};
use crate::runtime::Stop;

/// The largest formula. varisat needs about 5 GB for one of this size.
pub(super) const MAX_SIZE: Size = Size::new(25_000_000, 100_000_000);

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

/// A run of clauses with one purpose. Each number is that of a constraint, whose squares it is about.
#[derive(Clone, Copy)]
pub(super) enum Part {
    AtMostOne(usize),
    /// A single clause.
    AtLeastOne(usize),
    /// A new variable, which is true if a group is *occupied*: if it has a queen.
    Occupied(usize),
    /// A sequential counter, which compares the number of true inputs with a bound.
    Counter(Inputs, Relation, usize),
}

/// What a counter counts.
#[derive(Clone, Copy)]
pub(super) enum Inputs {
    /// The squares of a constraint.
    Squares(usize),
    /// The occupied groups of a family, whose variables were made just before.
    Groups(usize),
}

/// The formula of a problem, with its map between squares and variables.
#[derive(Clone, Debug)]
pub struct Encoding {
    constraints: Constraints,
    style: Style,
    size: Size,
    added_clauses: Vec<Vec<Lit>>,
    /// The nanoseconds spent on emitting clauses, by this value and its clones.
    emitting: Arc<AtomicU64>,
}

impl Encoding {
    /// The exact formula of `problem`: every free square has a variable.
    ///
    /// # Errors
    ///
    /// A formula past the size limit.
    pub fn new(problem: &Problem, amo: AtMostOne, cardinality: Cardinality) -> Result<Self> {
        let model = Model::new(problem.clone());
        let constraints = model.constraints(&Stop::default()).map_err(Halt::into_error)?;
        Self::of(constraints, Style { amo, cardinality, seed: 0 })
    }

    /// Works out the size of the formula, and refuses one that is too large. No clause is made yet.
    pub(crate) fn of(constraints: &Constraints, style: Style) -> Result<Self> {
        let (size, added_clauses, emitting) = Default::default();
        let mut encoding =
            Self { constraints: constraints.clone(), style, size, added_clauses, emitting };
        let parts: Size = encoding.parts().map(|part| encoding.size_of(part)).sum();
        encoding.size = Size::new(encoding.shown() as u64, 0) + parts;
        let Size { variables, clauses } = encoding.size;
        if variables > MAX_SIZE.variables || clauses > MAX_SIZE.clauses {
            return Err(Error::TooLarge(format!(
                "the formula is too large: it would have {variables} variables and {clauses} \
                 clauses, and the limits are {} and {}",
                MAX_SIZE.variables, MAX_SIZE.clauses
            )));
        }
        Ok(encoding)
    }

    /// The free squares in reading order. Each has the variable whose index is its position.
    pub fn squares(&self) -> &[Square] {
        self.constraints.squares()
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

    /// The time spent so far on making clauses and handing them over.
    pub(super) fn emit_time(&self) -> Duration {
        Duration::from_nanos(self.emitting.load(Ordering::Relaxed))
    }

    /// The parts of the formula, in the order of their clauses: the groups, the total, and then the side
    /// constraints. A stored dump is compared with these clauses, so their order must not change.
    pub(super) fn parts(&self) -> impl Iterator<Item = Part> {
        let (groups, total) = (self.constraints.groups().count(), self.constraints.total());
        let mut order = (0..groups).collect_vec();
        if self.style.seed != 0 {
            order.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(self.style.seed));
        }
        let sides = (groups..total).flat_map(|number| self.side_parts(number));
        order.into_iter().map(Part::AtMostOne).chain(self.total_parts()).chain(sides)
    }

    /// "Exactly `add` queens". A row holds one queen at most, so it is enough to count the occupied rows,
    /// which are far fewer than the squares. Between walls, each stretch of a row takes the place of a row.
    fn total_parts(&self) -> Vec<Part> {
        let total = self.constraints.total();
        let Some(add) = self.constraints.exact_total() else { return Vec::new() };
        // Counting the columns as well is redundant, but without it a solver learns late that it has left
        // too many of them with no free square.
        let is_counted = |(family, groups): &(usize, Range<usize>)| match self.style.cardinality {
            Cardinality::Cells => false,
            Cardinality::Rows => *family == 0 || add >= groups.len(),
            Cardinality::Auto => *family == 0 || add >= groups.len() - groups.len() / 4,
        };
        let mut parts = Vec::new();
        for (family, groups) in self.constraints.groups().spanning().enumerate().filter(is_counted)
        {
            if add == groups.len() {
                parts.extend(groups.map(Part::AtLeastOne));
            } else {
                parts.extend(groups.clone().filter(|_| add < groups.len()).map(Part::Occupied));
                parts.push(Part::Counter(Inputs::Groups(family), Relation::Exactly, add));
            }
        }
        if self.style.cardinality == Cardinality::Cells {
            parts.push(Part::Counter(Inputs::Squares(total), Relation::Exactly, add));
        }
        parts
    }

    /// A bound of 1 has a better encoding than a counter, and two equal bounds share their counter.
    fn side_parts(&self, number: usize) -> Vec<Part> {
        let constraint @ Constraint { squares, min, max } = self.constraints.get(number);
        let counter =
            |relation, bound| Part::Counter(Inputs::Squares(number), relation, bound as usize);
        if min > max {
            // It cannot be met. Asking for more queens than there are squares gives the empty clause.
            return vec![counter(Relation::AtLeast, min.max(squares.len() as i64 + 1))];
        } else if min == max && min != 1 {
            return vec![counter(Relation::Exactly, min)];
        }
        let upper = if max == 1 { Part::AtMostOne(number) } else { counter(Relation::AtMost, max) };
        let lower =
            if min == 1 { Part::AtLeastOne(number) } else { counter(Relation::AtLeast, min) };
        let bounds = [constraint.has_max().then_some(upper), constraint.has_min().then_some(lower)];
        bounds.into_iter().flatten().collect()
    }

    fn length(&self, inputs: Inputs) -> usize {
        match inputs {
            Inputs::Squares(number) => self.constraints.get(number).squares.len(),
            Inputs::Groups(family) => self.constraints.groups().family(family).len(),
        }
    }

    fn size_of(&self, part: Part) -> Size {
        match part {
            Part::AtMostOne(number) => self.style.amo.size(self.length(Inputs::Squares(number))),
            Part::AtLeastOne(_) => Size::new(0, 1),
            Part::Occupied(group) => Size::new(1, self.length(Inputs::Squares(group)) as u64 + 1),
            Part::Counter(inputs, relation, bound) => {
                counter::size(relation, self.length(inputs), bound)
            }
        }
    }

    pub(super) fn emit_part(&self, cnf: &mut Builder<'_>, part: Part) -> io::Result<()> {
        let made = cnf.variables;
        let literals = |inputs: Inputs| {
            let variables = match inputs {
                Inputs::Squares(number) => Either::Left(
                    self.constraints.get(number).squares.iter().map(|&square| square as usize),
                ),
                Inputs::Groups(_) => Either::Right(made - self.length(inputs)..made),
            };
            variables.map(|variable| Lit::from_index(variable, true)).collect_vec()
        };
        match part {
            Part::AtMostOne(number) => {
                self.style.amo.encode(cnf, &literals(Inputs::Squares(number)))
            }
            Part::AtLeastOne(number) => cnf.clause(&literals(Inputs::Squares(number))),
            Part::Occupied(group) => cnf.any_of(&literals(Inputs::Squares(group))),
            Part::Counter(inputs, relation, bound) => {
                counter::encode(cnf, relation, &literals(inputs), bound)
            }
        }
    }

    /// What a part says, and what its own variables mean.
    fn describe(&self, part: Part) -> [String; 2] {
        let label = |number: usize| self.constraints.label(number);
        match part {
            Part::AtMostOne(number) => [
                format!("at most one queen in {}", label(number)),
                self.style.amo.meaning(self.length(Inputs::Squares(number))).to_owned(),
            ],
            Part::AtLeastOne(number) => {
                [format!("at least one queen in {}", label(number)), String::new()]
            }
            Part::Occupied(group) => {
                [format!("whether {} has a queen", label(group)), "true if it does".to_owned()]
            }
            Part::Counter(inputs, relation, bound) => {
                let what = match inputs {
                    Inputs::Squares(number) => format!("free squares of {}", label(number)),
                    Inputs::Groups(family) => {
                        self.constraints.groups().family_name(family).to_owned()
                    }
                };
                let (length, relation) =
                    (self.length(inputs), ["at most", "at least", "exactly"][relation as usize]);
                [
                    format!("{relation} {bound} of the {length} {what} have a queen"),
                    format!(
                        "the registers s(i,j) of a sequential counter, which say that at least j of the first i have a \
                         queen; j runs from 1 to {bound}, and for each j, i runs from j to j+{}",
                        length.saturating_sub(bound).saturating_sub(1)
                    ),
                ]
            }
        }
    }

    /// A comment on each part of the formula, with the number of clauses that come before it.
    pub(super) fn notes(&self) -> impl Iterator<Item = (u64, String)> {
        let mut before = Size::new(self.shown() as u64, 0);
        self.parts().filter_map(move |part| {
            let (size, start) = (self.size_of(part), before);
            before = before + size;
            let ([purpose, meaning], first, last) =
                (self.describe(part), start.variables + 1, before.variables);
            let note = match size.variables {
                0 => purpose,
                1 => format!("{purpose}; variable {last}: {meaning}"),
                _ => format!("{purpose}; variables {first} to {last}: {meaning}"),
            };
            (size.clauses > 0).then_some((start.clauses, note))
        })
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
        let (start, mut cnf) = (Instant::now(), Builder::new(sink, self.shown()));
        let emitted = (self.parts().try_for_each(|part| self.emit_part(&mut cnf, part)))
            .and_then(|()| self.added_clauses.iter().try_for_each(|clause| cnf.clause(clause)));
        self.emitting.fetch_add(start.elapsed().as_nanos() as u64, Ordering::Relaxed);
        emitted
    }
}
