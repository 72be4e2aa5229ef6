//! The commander encoding of Will Klieber and Gihwon Kwon (2007): each group of three is pairwise
//! and has a commander that any of its members makes true; at most one commander is true.
//!
//! The paper's clause from a commander back to its members is left out, as "at most one" does not
//! need it. A group of one is its own commander.

use std::io;

use super::pairwise;
use crate::sat::cnf::{Builder, Lit, Size};

const GROUP: usize = 3;
/// Up to this length, groups would add clauses.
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
