//! The product encoding of Jingchao Chen (2010). The literals are laid out in a grid, with a new
//! variable for each of its rows and columns. A true literal makes the variables of its row and its
//! column true. At most one row and at most one column may be true, and that is encoded in the same
//! way.
//!
//! Two true literals would differ in row or in column, and so break one of those limits. For
//! example, 100 literals make a 10x10 grid, and leave two constraints on 10 variables each.

use std::io;

use super::pairwise;
use crate::sat::cnf::{Builder, Lit, Size};

/// Up to this many literals, the pairwise encoding is used, as a grid would take more clauses.
const PAIRWISE_UP_TO: u64 = 6;

/// The height and width of the squarest grid for `m` literals.
fn grid(m: u64) -> (u64, u64) {
    let width = (m - 1).isqrt() + 1;
    (m.div_ceil(width), width)
}

pub fn size(m: u64) -> Size {
    if m <= PAIRWISE_UP_TO {
        return pairwise::size(m);
    }
    let (height, width) = grid(m);
    Size::new(height + width, 2 * m) + size(height) + size(width)
}

pub fn encode(cnf: &mut Builder<'_>, literals: &[Lit]) -> io::Result<()> {
    if literals.len() as u64 <= PAIRWISE_UP_TO {
        return pairwise::encode(cnf, literals);
    }
    let (height, width) = grid(literals.len() as u64);
    let rows = cnf.fresh_many(height as usize);
    let columns = cnf.fresh_many(width as usize);
    for (members, &row) in literals.chunks(columns.len()).zip(&rows) {
        for (&literal, &column) in members.iter().zip(&columns) {
            cnf.clause(&[!literal, row])?;
            cnf.clause(&[!literal, column])?;
        }
    }
    encode(cnf, &rows)?;
    encode(cnf, &columns)
}
