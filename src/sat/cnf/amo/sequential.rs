//! The sequential encoding of Carsten Sinz (2005). Each literal `x(i)` but the last gets a new
//! variable `s(i)`, which is true if one of the first i literals is. The clauses say that `x(i)`
//! implies `s(i)`, that `s(i-1)` implies `s(i)`, and that `s(i)` forbids `x(i+1)`.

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
