//! Formulas in conjunctive normal form (CNF), the encodings of cardinality constraints, and the
//! DIMACS file format. Nothing here knows of queens.

mod amo;
mod counter;
pub(crate) mod dimacs;
pub(crate) mod lex;
#[cfg(test)]
mod truth_table;

use std::io::{self, Write};

pub use amo::AtMostOne;
pub use counter::Counter;
pub(crate) use counter::{Demand, Relation};
use fixedbitset::FixedBitSet;
pub use varisat::Lit;

pub use crate::result::{Effort, Size};
use crate::runtime::Stop;

/// Takes clauses one at a time. An error ends the formula early.
pub type ClauseSink<'a> = &'a mut dyn FnMut(&[Lit]) -> io::Result<()>;

/// A formula that is written on demand, so that it is never held in memory twice.
pub trait Formula {
    /// Exactly what [`Self::emit`] writes.
    fn size(&self) -> Size;

    /// How many of the first variables make up a solution. The others are auxiliary.
    fn shown(&self) -> usize;

    /// Passes each clause to `sink`, up to its first error.
    fn emit(&self, sink: ClauseSink<'_>) -> io::Result<()>;

    /// Hears what a back end spent on this formula. An [`Encoding`](crate::sat::Encoding) adds it
    /// up.
    fn record_effort(&self, _effort: Effort) {}

    /// Writes the formula as DIMACS, with its shown variables as the projection set.
    fn write_dimacs(&self, mut out: &mut dyn Write) -> io::Result<()> {
        dimacs::write(&mut out, self, false, std::iter::empty(), &Stop::default())
    }
}

/// Emits `formula`, and fails with [`Stopped`](crate::runtime::Stopped) once `stop` is due.
pub(crate) fn emit_until(
    formula: &(impl Formula + ?Sized),
    stop: &Stop,
    mut sink: impl FnMut(&[Lit]) -> io::Result<()>,
) -> io::Result<()> {
    let mut clauses = 0_u64;
    formula.emit(&mut |clause| {
        clauses += 1;
        if clauses.is_multiple_of(4096) {
            stop.check()?;
        }
        sink(clause)
    })
}

/// A value for each variable, collected from the literals that are true. A variable that is left
/// out is false.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assignment(pub(crate) FixedBitSet);

impl Assignment {
    /// Whether `literal` is true.
    pub fn satisfies(&self, literal: Lit) -> bool {
        self.0.contains(literal.index()) == literal.is_positive()
    }

    /// The variables that are true, counted from 0, in rising order.
    pub(crate) fn true_variables(&self) -> impl Iterator<Item = usize> {
        self.0.ones()
    }
}

impl FromIterator<Lit> for Assignment {
    fn from_iter<I: IntoIterator<Item = Lit>>(literals: I) -> Self {
        Self(literals.into_iter().filter(|literal| literal.is_positive()).map(Lit::index).collect())
    }
}

/// Writes clauses to a sink and hands out auxiliary variables, none of them twice.
pub(crate) struct Builder<'a> {
    sink: ClauseSink<'a>,
    pub variables: usize,
}

impl<'a> Builder<'a> {
    /// The first `variables` variables are the caller's.
    pub fn new(sink: ClauseSink<'a>, variables: usize) -> Self {
        Self { sink, variables }
    }

    pub fn fresh(&mut self) -> Lit {
        self.variables += 1;
        Lit::from_index(self.variables - 1, true)
    }

    pub fn fresh_many(&mut self, count: usize) -> Vec<Lit> {
        (0..count).map(|_| self.fresh()).collect()
    }

    pub fn clause(&mut self, literals: &[Lit]) -> io::Result<()> {
        (self.sink)(literals)
    }

    /// Defines a new variable that is true exactly when one of `literals` is. That takes one clause
    /// more than there are literals.
    pub fn any_of(&mut self, literals: &[Lit]) -> io::Result<Lit> {
        let any = self.fresh();
        literals.iter().try_for_each(|&literal| self.clause(&[!literal, any]))?;
        self.clause(&[literals, &[!any]].concat()).map(|()| any)
    }
}
