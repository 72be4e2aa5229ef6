//! An engine's reasoning as a proof in VeriPB's format 3.0.
//!
//! Each assumption is a proof by contradiction (`pbc`), whose end deletes all that was derived in
//! it. A queen that unit propagation refutes at once is a `rup` step. Weights are a `pol` step,
//! which adds up multiples of constraints, written in reverse Polish notation.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, Write};
use std::mem::replace;

use itertools::Itertools;

use super::opb::{End, Opb};
use crate::board::{Label, Square};
use crate::engine::Log;
use crate::model::Groups;

pub struct Veripb<'a, W> {
    opb: &'a Opb<'a>,
    out: W,
    /// The number of the constraint that was derived last.
    latest: u64,
    /// The number of the constraint that is the [target](Log).
    target: u64,
    /// For each open subproof: the target outside it, and whether it is about a part.
    subproofs: Vec<(u64, bool)>,
    /// The variable of a queen that has been assumed, with no step since.
    pending: Option<usize>,
    /// The number of each constraint that is no group.
    numbers: HashMap<Label, usize>,
}

impl<'a, W: Write> Veripb<'a, W> {
    pub fn begin(opb: &'a Opb<'a>, mut out: W) -> io::Result<Self> {
        let target = opb.total();
        let latest = opb.total() + 1;
        writeln!(out, "pseudo-Boolean proof version 3.0\nf {latest};")?;
        let others = opb.constraints.groups().count()..=opb.constraints.total();
        let numbers = others.map(|number| (opb.constraints.label(number), number)).collect();
        Ok(Self { opb, out, latest, target, subproofs: Vec::new(), pending: None, numbers })
    }

    /// Propagation must now contradict the problem itself.
    pub fn end(mut self) -> io::Result<()> {
        writeln!(self.out, "rup >= 1;\noutput NONE;")?;
        writeln!(self.out, "conclusion UNSAT : -1;\nend pseudo-Boolean proof;")?;
        self.out.flush()
    }

    /// Divides each of the last two constraints by `divisor`, which rounds its degree up, and adds
    /// them.
    pub fn round_and_add(&mut self, divisor: i64) -> io::Result<()> {
        self.latest += 1;
        writeln!(self.out, "pol -2 {divisor} d -1 {divisor} d +;")
    }

    /// Refutes some exact constraints that hold each square an even number of times, and ask for an
    /// odd number of queens. Half the sum of their `min`s is rounded up, and half that of their
    /// `max`es down.
    pub fn refute_by_parity(&mut self, constraints: &[usize]) -> io::Result<()> {
        for sign in [-1, 1] {
            self.add_up(constraints.iter().map(|&number| (number, sign)), 0)?;
        }
        self.round_and_add(2)
    }

    /// Adds each of the problem's constraints, times its weight, to `unit` times the target. A
    /// negative weight takes the constraint's `min`.
    pub fn add_up(
        &mut self,
        weights: impl Iterator<Item = (usize, i64)>,
        unit: i64,
    ) -> io::Result<()> {
        self.open_pending()?;
        write!(self.out, "pol")?;
        // VeriPB takes no factor of 0, and the first term has nothing to be added to.
        let mut plus = "";
        let mut add = |term: &dyn Display, factor: i64| match factor {
            0 => Ok(()),
            _ => write!(self.out, " {term} {} *{}", factor.abs(), replace(&mut plus, " +")),
        };
        add(&self.target, unit)?;
        for (number, weight) in weights.filter(|&(_, weight)| weight != 0) {
            match self.opb.line(if weight < 0 { End::Min } else { End::Max }, number) {
                Some(line) => add(&line, weight)?,
                // A bound has no line if it only says that each variable is from 0 to 1.
                None => {
                    let sign = if weight < 0 { "" } else { "~" };
                    for square in self.opb.constraints.get(number).squares {
                        add(&format_args!("{sign}x{}", square + 1), weight)?;
                    }
                }
            }
        }
        self.latest += 1;
        writeln!(self.out, ";")
    }

    /// Derives what lets unit propagation follow the search on any board.
    ///
    /// The search counts the rows that can still get a queen. So each row gets a variable `y`,
    /// equal to its number of queens, and those add up to `add`; likewise for columns and regions.
    /// The search also keeps enough queens back for each side constraint, which is a limit on the
    /// squares outside it.
    pub fn prepare_for_search(&mut self) -> io::Result<()> {
        let constraints = self.opb.constraints;
        let total = self.opb.total();
        for family in constraints.groups().spanning() {
            let mut sum = format!("pol {total}");
            for group in family {
                let squares = constraints.get(group).squares;
                let terms = |sign: &str| {
                    squares.iter().map(|square| format!("{sign} x{} ", square + 1)).join("")
                };
                writeln!(self.out, "red {}1 ~y{group} >= 1 : y{group} -> 0;", terms("1"))?;
                writeln!(self.out, "red {}1 y{group} >= 0 : y{group} -> 1;", terms("-1"))?;
                self.latest += 2;
                sum += &format!(" {} +", self.latest);
            }
            writeln!(self.out, "{sum};")?;
            self.latest += 1;
        }
        for line in (constraints.groups().count()..constraints.total())
            .filter_map(|side| self.opb.line(End::Min, side))
        {
            writeln!(self.out, "pol {} {line} +;", total + 1)?;
            self.latest += 1;
        }
        Ok(())
    }

    /// The number of a free square.
    fn index(&self, square: Square) -> usize {
        self.opb.constraints.squares().partition_point(|&earlier| earlier < square)
    }

    /// Opens the subproof of the last assumed queen, now that it turns out to need steps.
    fn open_pending(&mut self) -> io::Result<()> {
        let Some(variable) = self.pending.take() else { return Ok(()) };
        self.subproofs.push((self.target, false));
        self.latest += 1;
        writeln!(self.out, "pbc 1 ~x{variable} >= 1 : subproof")
    }
}

impl<W: Write> Log for Veripb<'_, W> {
    fn requires(&self, family: usize) -> bool {
        self.target == self.opb.total() && self.opb.required.contains(&family)
    }

    fn assume(&mut self, square: Square) -> io::Result<()> {
        self.open_pending()?;
        self.pending = Some(self.index(square) + 1);
        Ok(())
    }

    fn assume_more(&mut self, part: &[Square], most: usize) -> io::Result<()> {
        self.open_pending()?;
        self.subproofs.push((self.target, true));
        self.latest += 1;
        self.target = self.latest;
        let terms: String =
            part.iter().map(|&square| format!("-1 x{} ", self.index(square) + 1)).collect();
        writeln!(self.out, "pbc {terms}>= -{most} : subproof")
    }

    fn refuted(&mut self) -> io::Result<()> {
        if let Some(variable) = self.pending.take() {
            self.latest += 1;
            return writeln!(self.out, "rup 1 ~x{variable} >= 1;");
        }
        let Some((target, is_part)) = self.subproofs.pop() else { return Ok(()) };
        writeln!(self.out, "rup >= 1;\nqed;")?;
        self.latest += 2;
        self.target = target;
        if is_part {
            writeln!(self.out, "pol {target} -1 +;")?;
            self.latest += 1;
            self.target = self.latest;
        }
        Ok(())
    }

    fn spend(&mut self, board: &Groups, group: usize) -> io::Result<()> {
        self.weigh(board, &mut [(group, 1)].into_iter(), &[], 1)?;
        self.target = self.latest;
        Ok(())
    }

    fn weigh(
        &mut self,
        board: &Groups,
        weights: &mut dyn Iterator<Item = (usize, i64)>,
        others: &[(Label, i64)],
        unit: i64,
    ) -> io::Result<()> {
        // A group of `board` is a part of the problem's group in the same family.
        let groups = self.opb.constraints.groups();
        let whole = |(group, weight): (usize, i64)| {
            let square = self.index(board.squares()[board.members(group)[0] as usize]);
            (groups.of(square as u32)[board.family_of(group)] as usize, weight)
        };
        let of_groups = weights.filter(|&(_, weight)| weight > 0).map(whole);
        let of_others = others.iter().map(|(label, weight)| (self.numbers[label], *weight));
        let weights = of_groups.chain(of_others).collect_vec();
        self.add_up(weights.into_iter(), unit)
    }
}
