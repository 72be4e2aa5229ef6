//! An engine's reasoning as a proof in VeriPB's format 3.0.
//!
//! A refuted queen is a `rup` step: the clause that not all the assumed queens stand. Weights are a
//! `pol` step, which holds whatever is assumed. The limit on a part is a `pbc` subproof. What was
//! derived under an assumption is deleted with it.

use std::io::{self, Write};

use super::Opb;
use crate::board::Square;
use crate::engine::Log;
use crate::model::Groups;

pub struct Veripb<'a, W> {
    opb: &'a Opb<'a>,
    out: W,
    /// The number of the latest constraint, and of the target.
    latest: u64,
    target: u64,
    assumptions: Vec<Assumption>,
    /// The terms of the clause against the assumed queens.
    clause: String,
}

/// What to go back to.
struct Assumption {
    latest: u64,
    target: u64,
    clause: usize,
    is_part: bool,
}

impl<'a, W: Write> Veripb<'a, W> {
    pub fn begin(opb: &'a Opb<'a>, mut out: W) -> io::Result<Self> {
        let (target, latest) = (opb.last(), opb.last() + 1);
        writeln!(out, "pseudo-Boolean proof version 3.0\nf {latest};")?;
        Ok(Self { opb, out, latest, target, assumptions: Vec::new(), clause: String::new() })
    }

    /// Propagation must now contradict the problem itself.
    pub fn end(mut self) -> io::Result<()> {
        writeln!(
            self.out,
            "rup >= 1;\noutput NONE;\nconclusion UNSAT : -1;\nend pseudo-Boolean proof;"
        )?;
        self.out.flush()
    }

    fn index(&self, square: Square) -> usize {
        self.opb.board.squares().partition_point(|&earlier| earlier < square)
    }

    fn push(&mut self, is_part: bool) {
        let (latest, target, clause) = (self.latest, self.target, self.clause.len());
        self.assumptions.push(Assumption { latest, target, clause, is_part });
    }
}

impl<W: Write> Log for Veripb<'_, W> {
    fn requires(&self, family: usize) -> bool {
        self.target == self.opb.last() && self.opb.required.contains(&family)
    }

    fn assume(&mut self, square: Square) {
        self.push(false);
        let variable = self.index(square) + 1;
        self.clause.extend(["1 ~x", itoa::Buffer::new().format(variable), " "]);
    }

    fn assume_more(&mut self, part: &[Square], most: usize) -> io::Result<()> {
        self.push(true);
        // Either so many squares of the part are empty, or an assumed queen is missing.
        let empty = part.len() - most;
        write!(self.out, "pbc {}", self.clause.replace("1 ~", &format!("{empty} ~")))?;
        for &square in part {
            write!(self.out, "1 ~x{} ", self.index(square) + 1)?;
        }
        self.latest += 1;
        self.target = self.latest;
        writeln!(self.out, ">= {empty} : subproof")
    }

    fn refuted(&mut self) -> io::Result<()> {
        let Some(before) = self.assumptions.pop() else { return Ok(()) };
        if before.is_part {
            writeln!(self.out, "rup >= 1;\nqed : -1;\npol {} -1 +;", before.target)?;
            self.latest += 3;
            self.target = self.latest;
            return Ok(());
        }
        ["rup ", &self.clause, ">= 1;\n"]
            .iter()
            .try_for_each(|text| self.out.write_all(text.as_bytes()))?;
        self.clause.truncate(before.clause);
        (self.latest, self.target) = (self.latest + 1, before.target);
        if before.latest + 1 < self.latest {
            writeln!(self.out, "del range {} {};", before.latest + 1, self.latest)?;
        }
        Ok(())
    }

    fn spend(&mut self, board: &Groups, group: usize) -> io::Result<()> {
        self.weigh(board, &mut [(group, 1)].into_iter(), 1)?;
        self.target = self.latest;
        Ok(())
    }

    fn weigh(
        &mut self,
        board: &Groups,
        weights: &mut dyn Iterator<Item = (usize, u64)>,
        unit: u64,
    ) -> io::Result<()> {
        write!(self.out, "pol {} {unit} *", self.target)?;
        for (group, weight) in weights.filter(|&(_, weight)| weight > 0) {
            let index = self.index(board.squares()[board.members(group)[0] as usize]);
            match self
                .opb
                .at_most_one(self.opb.board.of(index as u32)[board.family_of(group)] as usize)
            {
                Some(constraint) => write!(self.out, " {constraint} {weight} * +")?,
                None => write!(self.out, " ~x{} {weight} * +", index + 1)?,
            }
        }
        self.latest += 1;
        writeln!(self.out, ";")
    }
}
