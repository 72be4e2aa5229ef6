//! The commander encoding of Will Klieber and Gihwon Kwon (2007). The literals are cut into groups
//! of three, each encoded pairwise. Each group gets a new variable, its commander, which any member
//! makes true. At most one commander may be true, and that is encoded in the same way.
//!
//! The paper's clause from a commander back to its members is left out, as "at most one" does not
//! need it. A group of one is its own commander.

use std::io;

use super::pairwise;
use crate::sat::cnf::{Builder, Lit, Size};

const GROUP: usize = 3;
/// Up to this many literals, the pairwise encoding is used, as groups would take more clauses.
const PAIRWISE_UP_TO: usize = 4;

pub fn size(m: u64) -> Size {
    if m <= PAIRWISE_UP_TO as u64 {
        return pairwise::size(m);
    }
    let group = |members: u64| match members {
        0 | 1 => Size::default(),
        _ => pairwise::size(members) + Size::new(1, members),
    };
    let width = GROUP as u64;
    (0..m / width).map(|_| group(width)).sum::<Size>() + group(m % width) + size(m.div_ceil(width))
}

pub fn encode(cnf: &mut Builder<'_>, literals: &[Lit]) -> io::Result<()> {
    if literals.len() <= PAIRWISE_UP_TO {
        return pairwise::encode(cnf, literals);
    }
    let mut commanders = Vec::new();
    for group in literals.chunks(GROUP) {
        if let [only] = *group {
            commanders.push(only);
            continue;
        }
        let commander = cnf.fresh();
        pairwise::encode(cnf, group)?;
        group.iter().try_for_each(|&member| cnf.clause(&[!member, commander]))?;
        commanders.push(commander);
    }
    encode(cnf, &commanders)
}
