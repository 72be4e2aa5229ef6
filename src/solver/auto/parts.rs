//! Counts a board whose parts share no group, by counting each part by itself.

use crate::context::{Context, Counting};
use crate::engine::search;
use crate::error::Error;
use crate::model::Packing;
use crate::result::Method;

/// Each part is counted for each number of queens that it may have to take, and the counts are
/// multiplied out like polynomials.
pub fn count(cx: &Context<'_>, board: &Packing, parts: &[Vec<u32>], found: &mut u128) -> Counting {
    let add = board.add();
    let parts = Vec::from_iter(parts.iter().map(|part| board.subset(part, 0)));
    let mut room: usize = parts.iter().map(|part| part.groups().capacity()).sum();
    // The ways to put each number of queens on the parts so far, or `None` past 128 bits.
    let mut ways = vec![Some(1_u128)];
    for part in parts {
        let capacity = part.groups().capacity();
        room -= capacity;
        let mut joined = vec![Some(0_u128); (ways.len() + capacity).min(add + 1)];
        for own in add.saturating_sub(room + ways.len() - 1)..=capacity.min(add) {
            let mut count = 0;
            search::count(cx, &part.adding(Some(own)), &mut count)?;
            if count == 0 {
                break;
            }
            for (sum, before) in joined[own..].iter_mut().zip(&ways) {
                *sum = before.and_then(|before| before.checked_mul(count)?.checked_add((*sum)?));
            }
        }
        joined.truncate(joined.iter().rposition(|&ways| ways != Some(0)).unwrap_or(0) + 1);
        ways = joined;
    }
    *found += ways.get(add).copied().unwrap_or(Some(0)).ok_or_else(Error::huge_count)?;
    Ok(Method::Search)
}
