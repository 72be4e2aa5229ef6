//! The exact problem as OPB. Variable `xi` is the i-th free square in reading order, from 1.

use std::io::{self, Write};

use itertools::Itertools;

use crate::error::Attempt;
use crate::model::{Groups, Model};
use crate::runtime::Stop;

pub struct Opb<'a> {
    pub board: &'a Groups,
    add: usize,
    /// The groups with two squares or more, whose constraints come first.
    limited: Vec<usize>,
    /// The families whose groups each need a queen, whose constraints come next.
    pub required: Vec<usize>,
}

impl<'a> Opb<'a> {
    pub fn new(model: &'a Model<'_>, stop: &Stop) -> Attempt<Self> {
        let (board, add) = (model.groups(stop)?, model.add());
        let limited = (0..board.count()).filter(|&group| board.members(group).len() > 1).collect();
        let is_filled = add == model.problem.to_fill();
        let required =
            board.spanning().positions(|family| is_filled && family.len() == add).collect();
        Ok(Self { board, add, limited, required })
    }

    /// The number of the constraint "at most one queen in `group`", if it has one.
    pub fn at_most_one(&self, group: usize) -> Option<u64> {
        self.limited.binary_search(&group).ok().map(|at| at as u64 + 1)
    }

    /// The number of the last constraint, on `add`. A checker gives its upper half the next number.
    pub fn last(&self) -> u64 {
        (self.limited.len() + self.required.len() * self.add) as u64 + 1
    }

    pub fn write(&self, out: &mut impl Write, stop: &Stop) -> io::Result<()> {
        let squares = self.board.squares();
        writeln!(
            out,
            "* #variable= {} #constraint= {} #equal= 1 intsize= {}",
            squares.len(),
            self.last(),
            squares.len().saturating_add(self.add).max(1).ilog2() + 1
        )?;
        for (variable, square) in (1_usize..).zip(squares) {
            writeln!(out, "* x{variable} is square {square}")?;
        }
        let needing = self.required.iter().flat_map(|&family| self.board.family(family));
        let limits = self.limited.iter().map(|&group| (group, "-1"));
        for (group, sign) in limits.chain(needing.map(|group| (group, "+1"))) {
            stop.check()?;
            self.board
                .members(group)
                .iter()
                .try_for_each(|square| write!(out, "{sign} x{} ", square + 1))?;
            writeln!(out, ">= {} ;", sign.trim_start_matches('+'))?;
        }
        (1..=squares.len()).try_for_each(|variable| write!(out, "+1 x{variable} "))?;
        writeln!(out, "= {} ;", self.add)
    }
}
