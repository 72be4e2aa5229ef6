//! Counts solutions by dynamic programming, without listing them.
//!
//! The squares are decided one at a time, in reading order. The *frontier* is the groups that have
//! squares both behind and ahead. All that the squares ahead need to know of a partial placement is
//! how many queens it has, and which groups of the frontier they have taken. So placements that
//! agree on that are counted together, as one *state*.
//!
//! This pays where the frontier has few states. For example, under the rule touch a state is the
//! set of taken columns and the place of the last queen: some 50,000 states at n=13, against 831
//! million solutions. With long diagonals there are nearly as many states as placements.

use rustc_hash::FxHashMap;

use crate::context::{Context, Counting};
use crate::model::Packing;
use crate::result::Method;
use crate::runtime::Stopped;

/// This many states take about 400 MB.
const MAX_STATES: usize = 1 << 22;

/// A bit for each taken group of the frontier, and the number of queens.
type State = (u128, usize);

/// Ends as [`Stopped`] if the frontier has over 128 groups, if there are too many states, or if a
/// count passes 128 bits.
pub fn count(cx: &Context<'_>, board: &Packing, found: &mut u128) -> Counting {
    let groups = board.groups();
    let add = board.add();
    let rows = groups.family(0);
    cx.stage(Method::Frontier, |_| {
        let mut ways = FxHashMap::from_iter([((0, 0), 1_u128)]);
        // A group holds its bit only while it is on the frontier.
        let mut bits = vec![0_u128; groups.count()];
        let mut in_use = 0_u128;
        for (square, own) in (0..).zip(groups.memberships()) {
            let mut taken = 0;
            let mut ended = 0;
            for group in own.iter().map(|&group| group as usize) {
                if bits[group] == 0 {
                    bits[group] = 1_u128.checked_shl(in_use.trailing_ones()).ok_or(Stopped)?;
                    in_use |= bits[group];
                }
                taken |= bits[group];
                ended |=
                    if groups.members(group).last() == Some(&square) { bits[group] } else { 0 };
            }
            in_use &= !ended;
            let row = bits[own[0] as usize];
            let later_rows = rows.end - 1 - own[0] as usize;
            let mut next = FxHashMap::<State, u128>::default();
            next.reserve(ways.len());
            for ((used, queens), count) in ways {
                let with_queen =
                    (used & taken == 0 && queens < add).then_some((used | taken, queens + 1));
                for (used, queens) in [(used, queens)].into_iter().chain(with_queen) {
                    if queens + later_rows + usize::from((used | ended) & row == 0) >= add {
                        let sum = next.entry((used & in_use, queens)).or_default();
                        *sum = sum.checked_add(count).ok_or(Stopped)?;
                    }
                }
            }
            ways = Some(next)
                .filter(|next| next.len() <= MAX_STATES && !cx.stop.is_due())
                .ok_or(Stopped)?;
        }
        *found += ways.get(&(0, add)).unwrap_or(&0);
        Ok(Method::Frontier)
    })
}
