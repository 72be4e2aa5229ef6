//! Pólya's argument that n queens do not fit on a torus whose side n is a multiple of 2 or 3, as a
//! proof in three cutting-planes steps.
//!
//! Each row, column and wrapped diagonal gets a weight, such that the four through any square add
//! up to a multiple of n. A full board has one queen in every group, so the total of all the
//! weights would be a multiple of n too, and it is not.
//!
//! For an even n the weights are the terms of `(r + c) - r - c = 0`, modulo n. For an odd multiple
//! of 3 they are those of `(r + c)² + (r - c)² - 2r² - 2c² = 0`. For example, with n = 4 the rows,
//! the columns and the sum diagonals each get the weights 0 to 3 in some order. The total is 18,
//! which is no multiple of 4.

use std::io::{self, Write};

use super::veripb::Veripb;
use crate::board::Square;
use crate::engine::Log;
use crate::model::Groups;

/// Writes the three steps to `log`. Each row, column and wrapped diagonal of `board` must need a
/// queen, and `n` must be a multiple of 2 or 3.
pub fn refute(log: &mut Veripb<'_, impl Write>, board: &Groups, n: usize) -> io::Result<()> {
    let last = board.families().len() - 1;
    let n = n as i64;
    let residues =
        [0, 1, last - 1, last].into_iter().enumerate().flat_map(|(direction, family)| {
            board.family(family).map(move |group| {
                let Square { row, col } = board.squares()[board.members(group)[0] as usize];
                let r = row as i64;
                let c = col as i64;
                let terms = if n % 2 == 0 {
                    [-r, -c, r + c, 0]
                } else {
                    [-2 * r * r, -2 * c * c, (r + c).pow(2), (r - c).pow(2)]
                };
                (group, terms[direction].rem_euclid(n))
            })
        });
    // The first step says that the queens' groups weigh at most the total, and the second, by the
    // complements of the weights, that they weigh at least the total. Dividing by n rounds one
    // bound down and the other up, so their sum is a contradiction.
    log.weigh(board, &mut residues.clone(), &[], n)?;
    log.weigh(board, &mut residues.map(|(group, residue)| (group, n - residue)), &[], 3 * n)?;
    log.round_and_add(n)
}
