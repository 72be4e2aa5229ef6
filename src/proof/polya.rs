//! Pólya's argument against a full torus, in three steps.
//!
//! Each group gets a weight, such that the four through any square add up to a multiple of n. A full
//! board has one queen in every group, so all the weights would add up to a multiple too, and they do
//! not. For an even n the weights come from (r + c) - r - c = 0, and for a multiple of 3 from
//! (r + c)² + (r - c)² - 2r² - 2c² = 0.

use std::io::{self, Write};

use super::veripb::Veripb;
use crate::board::Square;
use crate::engine::Log;
use crate::model::Groups;

/// Each row, column and wrapped diagonal of `board` must need a queen, and `n` must not be prime to 6.
pub fn refute(log: &mut Veripb<'_, impl Write>, board: &Groups, n: usize) -> io::Result<()> {
    let (last, n) = (board.families().len() - 1, n as i64);
    let residues =
        [0, 1, last - 1, last].into_iter().enumerate().flat_map(|(direction, family)| {
            board.family(family).map(move |group| {
                let Square { row, col } = board.squares()[board.members(group)[0] as usize];
                let (r, c) = (row as i64, col as i64);
                let terms = if n % 2 == 0 {
                    [-r, -c, r + c, 0]
                } else {
                    [-2 * r * r, -2 * c * c, (r + c).pow(2), (r - c).pow(2)]
                };
                (group, terms[direction].rem_euclid(n))
            })
        });
    // The weights bound their sum over the queens from above, and their complements from below.
    log.weigh(board, &mut residues.clone(), n)?;
    log.weigh(board, &mut residues.map(|(group, residue)| (group, n - residue)), 3 * n)?;
    log.round_and_add(n)
}
