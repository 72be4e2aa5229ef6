//! The exact problem in OPB, the format of pseudo-Boolean solvers. Variable `xi` is the i-th free square in
//! reading order, counted from 1.
//!
//! A constraint gets a line for each bound that rules anything out. VeriPB numbers the lines from 1, and a
//! proof refers to them by those numbers.

use std::io::{self, Write};

use itertools::Itertools;

use crate::error::Attempt;
use crate::model::{Constraints, Model};
use crate::runtime::Stop;

/// One of the two bounds of a constraint.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    Max,
    Min,
}

pub struct Opb<'a> {
    pub constraints: &'a Constraints,
    /// The lines before the total, each as the bound and the number of its constraint. They are sorted.
    lines: Vec<(End, usize)>,
    /// The families of a full board that need a queen in each group. Their lines are redundant, but let a
    /// solver see that by propagation alone.
    pub required: Vec<usize>,
}

impl<'a> Opb<'a> {
    pub fn new(model: &'a Model, stop: &Stop) -> Attempt<Self> {
        let (constraints, add) = (model.constraints(stop)?, model.add());
        let (board, is_filled) = (constraints.groups(), add == model.problem().to_fill());
        let required =
            board.spanning().positions(|family| is_filled && family.len() == add).collect_vec();
        let maxes = (0..constraints.total()).filter(|&number| constraints.get(number).has_max());
        let sides = (board.count()..constraints.total())
            .filter(|&number| constraints.get(number).has_min());
        let mins = required.iter().flat_map(|&family| board.family(family)).chain(sides);
        let lines =
            maxes.map(|number| (End::Max, number)).chain(mins.map(|number| (End::Min, number)));
        Ok(Self { constraints, lines: lines.collect(), required })
    }

    /// The number by which a proof refers to one bound of a constraint, if that bound has a line. A checker
    /// reads the total, which is an equation, as two lines.
    pub fn line(&self, end: End, constraint: usize) -> Option<u64> {
        let after_total = (constraint == self.constraints.total())
            .then(|| self.total() + u64::from(end == End::Max));
        after_total.or(self.lines.binary_search(&(end, constraint)).ok().map(|at| at as u64 + 1))
    }

    /// The number of the last line, which says that there are `add` queens.
    pub fn total(&self) -> u64 {
        self.lines.len() as u64 + 1
    }

    pub fn write(&self, out: &mut impl Write, stop: &Stop) -> io::Result<()> {
        let (squares, add) = (self.constraints.squares(), self.constraints.add());
        writeln!(
            out,
            "* #variable= {} #constraint= {} #equal= 1 intsize= {}",
            squares.len(),
            self.total(),
            squares.len().saturating_add(add).max(1).ilog2() + 1
        )?;
        for (variable, square) in (1_usize..).zip(squares) {
            writeln!(out, "* x{variable} is square {square}")?;
        }
        for &(end, number) in &self.lines {
            stop.check()?;
            let constraint = self.constraints.get(number);
            let (sign, degree) = match end {
                End::Max => ("-1", -constraint.max),
                End::Min => ("+1", constraint.min.max(1)),
            };
            for square in constraint.squares {
                write!(out, "{sign} x{} ", square + 1)?;
            }
            writeln!(out, ">= {degree} ;")?;
        }
        (1..=squares.len()).try_for_each(|variable| write!(out, "+1 x{variable} "))?;
        writeln!(out, "= {add} ;")
    }
}
