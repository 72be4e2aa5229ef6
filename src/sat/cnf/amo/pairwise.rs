//! The pairwise, or direct, encoding. It has the clause `!a | !b` for each pair of literals, and no
//! new variables.

use std::io;

use itertools::Itertools;

use crate::sat::cnf::{Builder, Lit, Size};

pub fn size(m: u64) -> Size {
    Size::new(0, m * m.saturating_sub(1) / 2)
}

pub fn encode(cnf: &mut Builder<'_>, literals: &[Lit]) -> io::Result<()> {
    literals.iter().array_combinations().try_for_each(|[&a, &b]| cnf.clause(&[!a, !b]))
}
