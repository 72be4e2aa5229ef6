//! The sequential counter (Carsten Sinz, "Towards an Optimal CNF Encoding of Boolean Cardinality Constraints",
//! 2005), with only the registers that can matter for `k` of `m` literals.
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

use super::Relation;
use crate::sat::cnf::{Builder, Lit, Size};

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

/// The `i` and `j` of the register `s(i, j)` that is the new variable with this index.
pub fn register(m: usize, k: usize, index: usize) -> (usize, usize) {
    let j = index / (m - k) + 1;
    (j + index % (m - k), j)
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
