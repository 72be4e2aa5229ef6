//! An engine's reasoning as a proof in VeriPB's format 3.0.
//!
//! Each assumption is a `pbc` subproof, whose end deletes all that was derived in it. A queen that
//! propagation refutes at once is a `rup` step, and weights are a `pol` step.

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
    /// For each open subproof: the target outside it, and whether it is about a part.
    subproofs: Vec<(u64, bool)>,
    /// The variable of a queen that has been assumed, with no step since.
    pending: Option<usize>,
}

impl<'a, W: Write> Veripb<'a, W> {
    pub fn begin(opb: &'a Opb<'a>, mut out: W) -> io::Result<Self> {
        let (target, latest) = (opb.last(), opb.last() + 1);
        writeln!(out, "pseudo-Boolean proof version 3.0\nf {latest};")?;
        Ok(Self { opb, out, latest, target, subproofs: Vec::new(), pending: None })
    }

    /// Propagation must now contradict the problem itself.
    pub fn end(mut self) -> io::Result<()> {
        writeln!(
            self.out,
            "rup >= 1;\noutput NONE;\nconclusion UNSAT : -1;\nend pseudo-Boolean proof;"
        )?;
        self.out.flush()
    }

    /// Divides each of the last two constraints by `divisor`, which rounds its degree up, and adds them.
    pub fn round_and_add(&mut self, divisor: u64) -> io::Result<()> {
        self.latest += 1;
        writeln!(self.out, "pol -2 {divisor} d -1 {divisor} d +;")
    }

    fn index(&self, square: Square) -> usize {
        self.opb.board.squares().partition_point(|&earlier| earlier < square)
    }

    fn open_pending(&mut self) -> io::Result<()> {
        let Some(variable) = self.pending.take() else { return Ok(()) };
        self.subproofs.push((self.target, false));
        self.latest += 1;
        writeln!(self.out, "pbc 1 ~x{variable} >= 1 : subproof")
    }
}

impl<W: Write> Log for Veripb<'_, W> {
    fn requires(&self, family: usize) -> bool {
        self.target == self.opb.last() && self.opb.required.contains(&family)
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
        (self.latest, self.target) = (self.latest + 2, target);
        if is_part {
            writeln!(self.out, "pol {target} -1 +;")?;
            self.latest += 1;
            self.target = self.latest;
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
        self.open_pending()?;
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
