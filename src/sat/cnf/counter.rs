//! "At most k", "at least k" and "exactly k of these m literals", as a sequential counter (Carsten Sinz,
//! 2005) with only the registers that can matter.
//!
//! The register `s(i, j)` says that at least `j` of the first `i` literals are true. For example, with
//! exactly 2 of 5, `s(3, 2)` says that the second true literal is among the first three. No register is
//! needed for `j > k`, which must not happen. None is needed once more than `m - k` literals are false,
//! as `k` can then no longer be reached. That leaves a table of `k` by `m - k` variables, inside a
//! border of constants.
//!
//! Two clauses make a register true when enough literals are, which enforces "at most". Two more make it
//! false when too few are, which enforces "at least".

use std::io;
use std::ops::Not;

use super::{Builder, Lit, Size};

/// How the number of true literals must compare with `k`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    AtMost,
    AtLeast,
    Exactly,
}

/// The variables and clauses that [`encode`] adds for `m` literals.
pub fn size(relation: Relation, m: usize, k: usize) -> Size {
    let (m, k) = (m as u64, k as u64);
    let Some(spare) = m.checked_sub(k) else { return Size::new(0, 1) };
    let registers = k * spare;
    let upward = (2 * registers + spare).saturating_sub(k);
    let downward = (2 * registers + k).saturating_sub(spare);
    match relation {
        Relation::AtMost => Size::new(registers, upward),
        Relation::AtLeast => Size::new(registers, downward),
        Relation::Exactly => Size::new(registers, upward + downward),
    }
}

/// For [`Relation::AtMost`], `k` must not be more than the number of literals.
pub fn encode(
    cnf: &mut Builder<'_>,
    relation: Relation,
    literals: &[Lit],
    k: usize,
) -> io::Result<()> {
    let Some(spare) = literals.len().checked_sub(k) else {
        return cnf.clause(&[]);
    };
    let directions = match relation {
        Relation::AtMost => 0..2,
        Relation::AtLeast => 2..4,
        Relation::Exactly => 0..4,
    };
    // The table is made one `j` at a time. Entry `t` is `s(j + t - 1, j)` once the loop has passed it, and
    // until then the same entry for `j - 1`.
    let mut registers = vec![Term::Constant(true); spare + 2];
    registers[0] = Term::Constant(false);
    let mut clause = Vec::with_capacity(3);
    for j in 1..=k + 1 {
        for t in 1..=if j <= k { spare + 1 } else { spare } {
            let (one_false_fewer, one_true_fewer) = (registers[t - 1], registers[t]);
            let is_inside = j <= k && t <= spare;
            let here = if is_inside { Term::Literal(cnf.fresh()) } else { Term::Constant(j <= k) };
            let input = Term::Literal(literals[j + t - 2]);
            let clauses = [
                &[!one_false_fewer, here][..],
                &[!one_true_fewer, !input, here],
                &[!here, one_true_fewer],
                &[!here, one_false_fewer, input],
            ];
            for terms in &clauses[directions.clone()] {
                if !terms.contains(&Term::Constant(true)) {
                    clause.clear();
                    clause.extend(terms.iter().filter_map(Term::literal));
                    cnf.clause(&clause)?;
                }
            }
            registers[t] = here;
        }
    }
    Ok(())
}

/// A register of the table, or a constant of its border.
#[derive(Clone, Copy, PartialEq)]
enum Term {
    Constant(bool),
    Literal(Lit),
}

impl Term {
    fn literal(&self) -> Option<Lit> {
        match *self {
            Self::Constant(_) => None,
            Self::Literal(literal) => Some(literal),
        }
    }
}

impl Not for Term {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Constant(value) => Self::Constant(!value),
            Self::Literal(literal) => Self::Literal(!literal),
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::sat::cnf::truth_table::Constraint;

    #[test]
    fn matches_the_truth_table_and_the_size_formula() {
        let relations = [Relation::AtMost, Relation::AtLeast, Relation::Exactly];
        for (m, relation) in iproduct!(0..=8, relations) {
            let is_allowed = |&k: &usize| k <= m || relation != Relation::AtMost;
            for k in (0..=m + 2).chain([usize::MAX]).filter(is_allowed) {
                let mut constraint =
                    Constraint::new(m, |cnf, inputs| encode(cnf, relation, inputs, k));
                assert_eq!(constraint.size, size(relation, m, k), "{relation:?} {k} of {m}");
                for chosen in (0..m).powerset() {
                    let holds = [chosen.len() <= k, chosen.len() >= k, chosen.len() == k];
                    let allows = constraint.allows(&chosen);
                    assert_eq!(allows, holds[relation as usize], "{relation:?} {k}/{m} {chosen:?}");
                }
            }
        }
    }
}
