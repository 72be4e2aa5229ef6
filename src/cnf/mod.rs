//! Clauses, the constraints built from them, and their file formats. Knows no queens.

mod amo;
pub(crate) mod counter;
pub(crate) mod dimacs;
pub(crate) mod solver_output;
#[cfg(test)]
mod truth_table;

use std::io;
use std::iter::Sum;
use std::ops::Add;

pub use amo::AtMostOne;
pub(crate) use varisat::Lit;

use crate::stop::Stop;

/// Takes clauses one at a time. An error ends the formula early.
pub(crate) type ClauseSink<'a> = &'a mut dyn FnMut(&[Lit]) -> io::Result<()>;

/// A formula that is written on demand, so that it is never held in memory twice.
pub(crate) trait Formula: Send + Sync {
    /// Exactly what [`Self::emit`] writes.
    fn size(&self) -> Size;

    /// How many of the first variables make up a solution. The others are auxiliary.
    fn shown(&self) -> usize;

    fn emit(&self, sink: ClauseSink<'_>) -> io::Result<()>;
}

/// Emits `formula`, and fails with [`io::ErrorKind::TimedOut`] once `stop` is due.
pub(crate) fn emit_until(
    formula: &dyn Formula,
    stop: &Stop,
    mut sink: impl FnMut(&[Lit]) -> io::Result<()>,
) -> io::Result<()> {
    let mut clauses = 0_u64;
    formula.emit(&mut |clause| {
        clauses += 1;
        if clauses.is_multiple_of(4096) && stop.is_due() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        sink(clause)
    })
}

/// A solver's word on a formula.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    Satisfiable(Model),
    Unsatisfiable,
    Unknown,
}

/// The shown variables that are true, counted from 0, in rising order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Model(pub Vec<usize>);

/// The size of a formula, or what a constraint adds to one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Size {
    pub variables: u64,
    pub clauses: u64,
}

impl Size {
    pub const fn new(variables: u64, clauses: u64) -> Self {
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
    variables: usize,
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
