//! The bimander encoding (Van-Hau Nguyen and Son Mai, "A New Method to Encode the At-Most-One
//! Constraint into SAT", 2015). The literals are cut into groups of two, each encoded pairwise. The
//! [binary](super::binary) encoding then allows true literals in only one group, and so needs one
//! bit fewer than it does alone.

use std::io;

use super::{binary, pairwise};
use crate::sat::cnf::{Builder, Lit, Size};

pub fn size(m: u64) -> Size {
    let bits = binary::bits(m.div_ceil(2));
    Size::new(bits, m / 2 + m * bits)
}

pub fn encode(cnf: &mut Builder<'_>, literals: &[Lit]) -> io::Result<()> {
    literals.chunks(2).try_for_each(|group| pairwise::encode(cnf, group))?;
    binary::encode_groups(cnf, literals, 2)
}
