//! The exact problem in OPB, the format of pseudo-Boolean solvers. Variable `xi` is the i-th free
//! square in reading order, counted from 1.
//!
//! A constraint gets a line for each bound that rules anything out. VeriPB numbers the lines from
//! 1, and a proof refers to them by those numbers.

use std::io::{self, Write};

use crate::error::Attempt;
use crate::model::{Constraints, Model};
use crate::result::Size;
use crate::runtime::Stop;
use crate::text::{Parsed, Scanner};

/// One of the two bounds of a constraint.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    Max,
    Min,
}

pub struct Opb<'a> {
    pub constraints: &'a Constraints,
    /// The lines before the total, each as the bound and the number of its constraint. They are
    /// sorted.
    lines: Vec<(End, usize)>,
    /// The families of a full board that need a queen in each group. Their lines are redundant, but
    /// let a solver see that by propagation alone.
    pub required: Vec<usize>,
}

impl<'a> Opb<'a> {
    pub fn new(model: &'a Model, stop: &Stop) -> Attempt<Self> {
        let constraints = model.constraints(stop)?;
        let board = constraints.groups();
        let required = model.required_families(constraints);
        let maxes = (0..constraints.total()).filter(|&number| constraints.get(number).has_max());
        let sides = (board.count()..constraints.total())
            .filter(|&number| constraints.get(number).has_min());
        let mins = required.iter().flat_map(|&family| board.family(family)).chain(sides);
        let lines =
            maxes.map(|number| (End::Max, number)).chain(mins.map(|number| (End::Min, number)));
        Ok(Self { constraints, lines: lines.collect(), required })
    }

    /// The number by which a proof refers to one bound of a constraint, if that bound has a line. A
    /// checker reads the total, which is an equation, as two lines.
    pub fn line(&self, end: End, constraint: usize) -> Option<u64> {
        let after_total = (constraint == self.constraints.total())
            .then(|| self.total() + u64::from(end == End::Max));
        after_total.or(self.lines.binary_search(&(end, constraint)).ok().map(|at| at as u64 + 1))
    }

    /// The number of the last line, which says that there are `add` queens.
    pub fn total(&self) -> u64 {
        self.lines.len() as u64 + 1
    }

    /// Writes the first line. With `pb24`, it has the two further fields of the competition
    /// of 2024.
    pub fn write_header(&self, out: &mut impl Write, pb24: bool) -> io::Result<()> {
        let variables = self.constraints.squares().len().max(1);
        let add = self.constraints.add();
        write!(out, "* #variable= {variables} #constraint= {}", self.total())?;
        if pb24 {
            write!(out, " #equal= 1 intsize= {}", variables.saturating_add(add).ilog2() + 1)?;
        }
        writeln!(out)
    }

    /// Reads the numbers of variables and of constraints from the first line.
    pub fn read_size(header: &mut Scanner<'_>) -> Parsed<Size> {
        let mut field = |name: &str| {
            header.eat("*");
            let before = *header;
            match header.eat("#") && header.eat_word(name) && header.eat("=") {
                true => header.integer("a number"),
                false => Err(before.expected(format_args!("`#{name}=`"))),
            }
        };
        Ok(Size::new(field("variable")?, field("constraint")?))
    }

    pub fn write_constraints(&self, out: &mut impl Write, stop: &Stop) -> io::Result<()> {
        for &(end, number) in &self.lines {
            stop.check()?;
            let constraint = self.constraints.get(number);
            let (sign, degree) = match end {
                End::Max => ("-1", -constraint.max),
                End::Min => ("+1", constraint.min.max(1)),
            };
            write_sum(out, sign, constraint.squares)?;
            writeln!(out, ">= {degree} ;")?;
        }
        write_sum(out, "+1", self.constraints.groups().all())?;
        writeln!(out, "= {} ;", self.constraints.add())
    }
}

/// The grammar wants at least one term, so the sum of no squares is written as `-1 x1`. That does
/// as well, as such a sum is only ever asked to be positive, which neither can be, or to be 0 on a
/// board with no free square.
fn write_sum(out: &mut impl Write, coefficient: &str, squares: &[u32]) -> io::Result<()> {
    if squares.is_empty() {
        write!(out, "-1 x1 ")?;
    }
    squares.iter().try_for_each(|square| write!(out, "{coefficient} x{} ", square + 1))
}
