//! The sequential counter (Carsten Sinz, "Towards an Optimal CNF Encoding of Boolean Cardinality
//! Constraints", 2005), with only the registers that can matter for `k` of `m` literals.
//!
//! The register `s(i, j)` says that at least `j` of the first `i` literals are true. For example,
//! with exactly 2 of 5, `s(3, 2)` says that the second true literal is among the first three. No
//! register is needed for `j > k`, which must not happen. None is needed once more than `m - k`
//! literals are false, as `k` can then no longer be reached. That leaves a table of `k` by `m - k`
//! variables, inside a border of constants.
//!
//! Two clauses make a register true when enough literals are, which enforces "at most". Two more
//! make it false when too few are, which enforces "at least".
//!
//! The counter can also be told of a *gap*: other clauses keep true literals apart, as they do the
//! stars in a row. With a gap of 1, the j-th true literal needs j - 1 of them up to two places
//! back, and not just one. The table is then smaller, and propagation sees, for example, that 2 of
//! 3 must be the first and the last.

use std::io;
use std::ops::Not;

use super::{Demand, Relation};
use crate::sat::cnf::{Builder, Lit, Size};

/// The variables and clauses that [`encode`] adds for `m` literals.
pub fn size(demand @ Demand { relation, k, gap }: Demand, m: usize) -> Size {
    let Some(spare) = m.checked_sub(demand.span()) else { return Size::new(0, 1) };
    let [k, spare, beyond] = [k, spare, m.saturating_sub(k * (1 + gap))].map(|count| count as u64);
    let registers = k * spare;
    let upward = (2 * registers + beyond).saturating_sub(k);
    let downward = (2 * registers + k).saturating_sub(spare);
    match relation {
        Relation::AtMost => Size::new(registers, upward),
        Relation::AtLeast => Size::new(registers, downward),
        Relation::Exactly => Size::new(registers, upward + downward),
    }
}

/// The `i` and `j` of the register `s(i, j)` that is the new variable with this index, if there is
/// no gap.
pub fn register(m: usize, k: usize, index: usize) -> (usize, usize) {
    let j = index / (m - k) + 1;
    (j + index % (m - k), j)
}

/// For [`Relation::AtMost`], there must be room for `k` true literals.
pub fn encode(cnf: &mut Builder<'_>, demand: Demand, literals: &[Lit]) -> io::Result<()> {
    let Demand { relation, k, gap } = demand;
    let Some(spare) = literals.len().checked_sub(demand.span()) else {
        return cnf.clause(&[]);
    };
    let directions = match relation {
        Relation::AtMost => 0..2,
        Relation::AtLeast => 2..4,
        Relation::Exactly => 0..4,
    };
    // The table is made one `j` at a time. Entry `t` is `s(earliest + t, j)` once the loop has
    // passed it, and until then the same entry for `j - 1`.
    let mut registers = vec![Term::Constant(true); spare + 2];
    registers[0] = Term::Constant(false);
    let mut clause = Vec::with_capacity(3);
    for j in 1..=k + 1 {
        let earliest = (j - 1) * (1 + gap);
        for t in 1..=literals.len().saturating_sub(earliest).min(spare + 1) {
            let one_false_fewer = registers[t - 1];
            let one_true_fewer = registers[t];
            let is_inside = j <= k && t <= spare;
            let here = if is_inside { Term::Literal(cnf.fresh()) } else { Term::Constant(j <= k) };
            let input = Term::Literal(literals[earliest + t - 1]);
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
