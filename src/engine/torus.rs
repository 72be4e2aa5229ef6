//! Queens on a torus in arithmetic progression, where a search would be lost.
//!
//! If n is prime to k - 1, k and k + 1, then the squares `(row, k * row + shift)` modulo n attack
//! none of each other. This tries each k and each shift against the problem. It is incomplete.

use itertools::iproduct;

use super::{Context, Queens};
use crate::board::{Open, Rule, Square};
use crate::model::Model;
use crate::result::Method;

pub fn progression(cx: &Context<'_>, model: &Model<'_>) -> Option<Queens> {
    let (problem, n) = (model.problem, model.problem.n());
    if problem.rule() != Rule::Torus
        || !problem.board().regions.is_empty()
        || problem.board().empty_rows() > 0
    {
        return None;
    }
    cx.stage(Method::Formula, |_| {
        let (open, spare) = (Open::new(problem), problem.room() - model.add());
        let is_prime_to_n =
            |k: usize| (2..=k).all(|factor| !k.is_multiple_of(factor) || !n.is_multiple_of(factor));
        let steps = (2..n - 1).filter(|&k| (k - 1..=k + 1).all(is_prime_to_n) && !cx.stop.is_due());
        iproduct!(steps, 0..n).find_map(|(k, shift)| {
            let square = |row: usize| Square::new(row, (k * row + shift) % n);
            let squares = || open.rows().map(square);
            let fits = problem.queens().iter().all(|&queen| square(queen.row) == queen)
                && squares().filter(|&square| !open.is_free(square)).nth(spare).is_none();
            fits.then(|| {
                squares().filter(|&square| open.is_free(square)).take(model.add()).collect()
            })
        })
    })
}
