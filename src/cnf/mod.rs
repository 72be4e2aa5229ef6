//! Clauses, the constraints built from them, and their file formats. Knows no queens.

mod amo;
pub(crate) mod counter;
pub(crate) mod dimacs;
#[cfg(test)]
mod truth_table;

use std::io::{self, Write};
use std::iter::Sum;
use std::ops::Add;

pub use amo::AtMostOne;
use fixedbitset::FixedBitSet;
pub use varisat::Lit;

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

    /// Counted from 0, in rising order.
    pub(crate) fn true_variables(&self) -> impl Iterator<Item = usize> {
        self.0.ones()
    }
}

impl FromIterator<Lit> for Assignment {
    fn from_iter<I: IntoIterator<Item = Lit>>(literals: I) -> Self {
        Self(literals.into_iter().filter(|literal| literal.is_positive()).map(Lit::index).collect())
    }
}

/// The size of a formula, or what a constraint adds to one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    /// Auxiliary ones included.
    pub variables: u64,
    /// The number of clauses.
    pub clauses: u64,
}

impl Size {
    pub(crate) const fn new(variables: u64, clauses: u64) -> Self {
        Self { variables, clauses }
    }
}

impl Add for Size {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.variables + other.variables, self.clauses + other.clauses)
    }
}

impl Sum for Size {
    fn sum<I: Iterator<Item = Self>>(sizes: I) -> Self {
        sizes.fold(Self::default(), Add::add)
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

    /// A new literal that is true exactly when one of `literals` is: one variable, and one clause
    /// more than there are literals.
    pub fn any_of(&mut self, literals: &[Lit]) -> io::Result<Lit> {
        let any = self.fresh();
        literals.iter().try_for_each(|&literal| self.clause(&[!literal, any]))?;
        self.clause(&[literals, &[!any]].concat())?;
        Ok(any)
    }
}
