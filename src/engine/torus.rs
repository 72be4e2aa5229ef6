//! Queens on a torus in arithmetic progression, which solves large boards on which a search would
//! be lost.
//!
//! If n is prime to k - 1, k and k + 1, then no two of the squares `(row, k * row + shift)` modulo
//! n attack each other. For example, k = 2 on a torus of side 5 gives the columns 0, 2, 4, 1, 3.
//! This tries each k and each shift against the problem. Finding none says nothing about other
//! solutions.

use itertools::iproduct;

use crate::board::{Rule, Square};
use crate::context::{Context, Credited, Queens};
use crate::model::OpenBoard;
use crate::result::Method;

/// A solution whose queens, the fixed ones included, lie on one progression. `None` if none is
/// found, or if the board is not a torus, has regions, or has a side that is a multiple of 2 or 3.
pub fn progression(cx: &Context<'_>, board: OpenBoard<'_>) -> Option<Credited<Queens>> {
    let n = board.n();
    let add = board.to_add();
    let rules = board.board();
    let spare_rows = board.room().checked_sub(add)?;
    if rules.rule() != Rule::Torus || !rules.regions.is_empty() || rules.empty_rows() > 0 {
        return None;
    }
    cx.stage(Method::Formula, |_| {
        let open = board.open();
        let is_prime_to_n =
            |k: usize| (2..=k).all(|factor| !k.is_multiple_of(factor) || !n.is_multiple_of(factor));
        let steps = (2..n - 1).filter(|&k| (k - 1..=k + 1).all(is_prime_to_n) && !cx.stop.is_due());
        iproduct!(steps, 0..n).find_map(|(k, shift)| {
            let square = |row: usize| Square::new(row, (k * row + shift) % n);
            let squares = || open.rows().map(square);
            let fits = board.queens().iter().all(|&queen| square(queen.row) == queen)
                && squares().filter(|&square| !open.is_free(square)).nth(spare_rows).is_none();
            let queens = || squares().filter(|&square| open.is_free(square)).take(add).collect();
            fits.then(|| Credited { answer: queens(), method: Method::Formula })
        })
    })
}
