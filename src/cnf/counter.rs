//! "Exactly k of these m literals" as a sequential counter (Carsten Sinz, 2005), with clauses in
//! both directions and only the registers that can matter.
//!
//! Register `(j, t)` says that the j-th true literal comes before the t-th false one: at least `j`
//! of the first `j + t - 1` literals are true. Exactly `k` are true when no (k+1)-th true literal
//! and no (m-k+1)-th false one comes at all, so the table has `k` by `m - k` variables inside a
//! border of constants.

use std::io;
use std::ops::Not;

use super::{Builder, Lit, Size};

/// The variables and clauses that [`exactly`] adds.
pub fn size(m: usize, k: usize) -> Size {
    let (m, k) = (m as u64, k as u64);
    match m.checked_sub(k) {
        None => Size::new(0, 1),
        Some(spare) if spare == 0 || k == 0 => Size::new(0, m),
        Some(spare) => Size::new(k * spare, 4 * k * spare),
    }
}

pub fn exactly(cnf: &mut Builder<'_>, literals: &[Lit], k: usize) -> io::Result<()> {
    let Some(spare) = literals.len().checked_sub(k) else {
        return cnf.clause(&[]);
    };
    // Indexed by `t`: registers `(j - 1, t)` to the right of the cursor, `(j, t)` to its left.
    let mut registers = vec![Term::Constant(true); spare + 2];
    registers[0] = Term::Constant(false);
    let mut clause = Vec::with_capacity(3);
    for j in 1..=k + 1 {
        for t in 1..=if j <= k { spare + 1 } else { spare } {
            let (one_false_fewer, one_true_fewer) = (registers[t - 1], registers[t]);
            let here = if j <= k && t <= spare {
                Term::Literal(cnf.fresh())
            } else {
                Term::Constant(j <= k)
            };
            let input = Term::Literal(literals[j + t - 2]);
            for terms in [
                &[!one_false_fewer, here][..],
                &[!one_true_fewer, !input, here],
                &[!here, one_true_fewer],
                &[!here, one_false_fewer, input],
            ] {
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
    use itertools::Itertools;

    use super::*;
    use crate::cnf::truth_table::Constraint;

    #[test]
    fn matches_the_truth_table_and_the_size_formula() {
        for m in 0..=8 {
            for k in (0..=m + 2).chain([usize::MAX]) {
                let mut constraint = Constraint::new(m, |cnf, inputs| exactly(cnf, inputs, k));
                assert_eq!(constraint.size, size(m, k), "{k} of {m}");
                for chosen in (0..m).powerset() {
                    assert_eq!(
                        constraint.allows(&chosen),
                        chosen.len() == k,
                        "{k} of {m}: {chosen:?}"
                    );
                }
            }
        }
    }
}
