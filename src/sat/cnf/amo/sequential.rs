//! The sequential encoding of Carsten Sinz (2005): after each literal but the last, a variable
//! says that one so far is true, and forbids the next.

use std::io;

use itertools::Itertools;

use crate::sat::cnf::{Builder, Lit, Size};

pub fn size(m: u64) -> Size {
    if m < 2 { Size::default() } else { Size::new(m - 1, 3 * m - 4) }
}

pub fn encode(cnf: &mut Builder<'_>, literals: &[Lit]) -> io::Result<()> {
    let mut before: Option<Lit> = None;
    for (&literal, &next) in literals.iter().tuple_windows() {
        let so_far = cnf.fresh();
        cnf.clause(&[!literal, so_far])?;
        if let Some(before) = before {
            cnf.clause(&[!before, so_far])?;
        }
        cnf.clause(&[!so_far, !next])?;
        before = Some(so_far);
    }
    Ok(())
}
