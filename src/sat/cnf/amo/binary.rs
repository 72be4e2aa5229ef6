//! The binary, or bitwise, encoding (Steven Prestwich, "CNF Encodings", Handbook of Satisfiability,
//! 2009). The literals are numbered from 0, and ⌈log2 m⌉ new variables hold the bits of a number. A
//! true literal sets the bits to its own number, so two true literals would disagree on some bit.
//!
//! For example, literal 2 of four makes the low bit false and the high bit true.

use std::io;

use crate::sat::cnf::{Builder, Lit, Size};

/// How many bits tell so many groups apart.
pub fn bits(groups: u64) -> u64 {
    groups.next_power_of_two().ilog2().into()
}

pub fn size(m: u64) -> Size {
    Size::new(bits(m), m * bits(m))
}

pub fn encode(cnf: &mut Builder<'_>, literals: &[Lit]) -> io::Result<()> {
    encode_groups(cnf, literals, 1)
}

/// Allows true literals in only one group, where each `width` literals in turn make a group.
pub fn encode_groups(cnf: &mut Builder<'_>, literals: &[Lit], width: usize) -> io::Result<()> {
    let bits = cnf.fresh_many(bits(literals.len().div_ceil(width) as u64) as usize);
    for (position, &literal) in literals.iter().enumerate() {
        for (place, &bit) in bits.iter().enumerate() {
            let is_set = (position / width) >> place & 1 == 1;
            cnf.clause(&[!literal, if is_set { bit } else { !bit }])?;
        }
    }
    Ok(())
}
