//! Good placements for a maximum or a minimum, from local search.

use crate::context::{Context, Credited, Queens};
use crate::engine::local::Local;
use crate::engine::relaxation::Sense;
use crate::runtime::Budget;

/// Improves on `best` one queen at a time, until a try runs out of its `budget` or the score
/// `limit` is reached.
pub fn climb(
    cx: &Context<'_>,
    local: &mut Local<'_>,
    sense: Sense,
    limit: i128,
    budget: Budget,
    best: &mut Option<Credited<Queens>>,
) {
    loop {
        let next = best.as_ref().map(|best| sense.score(best.answer.len()) + 1);
        if next.is_some_and(|next| next > limit) {
            return;
        }
        match local.reach(cx, next.map(|score| score.unsigned_abs() as usize), budget) {
            Some(better) => *best = Some(better),
            None => return,
        }
    }
}
