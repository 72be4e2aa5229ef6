//! Counts the solutions of any model by dynamic programming, without listing them.
//!
//! The squares are decided one at a time, by rows or by columns. The *frontier* is the constraints
//! that have squares both behind and ahead. All that the squares ahead need to know of a partial
//! placement is how many queens it has in each of those, and in all. So placements that agree on
//! that are counted together, as one *state*.
//!
//! This pays where the frontier has few states. For example, under the rule touch a state is the
//! set of taken columns and the place of the last queen: some 50,000 states at n=13, against 831
//! million solutions. With long diagonals there are nearly as many states as placements, and it
//! soon gives up.
//!
//! To count just the solutions that a symmetry leaves as they are, each square is decided together
//! with its images.

mod layout;

use itertools::{Itertools, iterate};
use layout::{Layout, Step};

use crate::board::{Square, Symmetry};
use crate::context::{Context, Counting};
use crate::error::Error;
use crate::model::{Constraint, Constraints, Incidence};
use crate::result::Method;
use crate::runtime::Stopped;

/// This many states take about 400 MB.
const MAX_STATES: usize = 1 << 22;
/// So many states are allowed even if each stands for just one placement. The allowance grows with
/// the cube of the placements in a state.
const UNMERGED_STATES: usize = 1 << 12;
/// The most runs that are kept sorted in one step.
const MAX_RUNS: usize = 16;

/// Each state with its number of placements, sorted. A number stays at the maximum once it is
/// there.
type Ways = Vec<(u128, u128)>;

/// Counts the solutions that `symmetry` keeps, which for the identity is all of them. It ends as
/// [`Stopped`] if a state needs over 128 bits, or if there are too many states.
pub fn count(
    cx: &Context<'_>,
    board: &Constraints,
    symmetry: Symmetry,
    found: &mut u128,
) -> Counting {
    cx.stage(Method::Frontier, |_| {
        let all = (0..=board.total()).map(|number| board.tightened(number));
        let constraints = all.filter(|own| own.has_min() || own.has_max()).collect_vec();
        let is_unmeetable = |own: &Constraint<'_>| own.min > own.max.min(own.squares.len() as i64);
        if constraints.iter().any(is_unmeetable) {
            return Ok(Method::Frontier);
        }

        // No other engine counts symmetric solutions without a list, so it pays to persist.
        let allowance = if symmetry == Symmetry::default() { UNMERGED_STATES } else { MAX_STATES };
        let mut ways = vec![(0, 1)];
        for steps in narrowest(board, &constraints, symmetry).ok_or(Stopped)?.orbits {
            cx.stop.check()?;
            ways = advance(ways, &steps);
            if has_too_many(&ways, allowance) {
                return Err(Stopped.into());
            }
        }
        let count = ways.first().map_or(0, |&(_, count)| count);
        *found += Some(count).filter(|&count| count < u128::MAX).ok_or_else(Error::huge_count)?;
        Ok(Method::Frontier)
    })
}

/// The layout by rows or that by columns, whichever has the smaller frontier.
fn narrowest(
    board: &Constraints,
    constraints: &[Constraint<'_>],
    symmetry: Symmetry,
) -> Option<Layout> {
    let incidence = Incidence::new(board.squares().len(), constraints);
    let shape = board.groups().kinds().board.shape;
    let layout = |key: fn(Square) -> (usize, usize)| {
        // Under any symmetry, the fourth image of a square is that square again.
        let images = |square| iterate(square, |&image| symmetry.square(image, shape)).take(4);
        let keys = board.squares().iter().map(|&square| images(square).map(key).min());
        let orbits = keys.zip(0..).sorted_unstable().chunk_by(|&(key, _)| key);
        let orbits = orbits.into_iter().map(|(_, orbit)| orbit.map(|(_, at)| at).collect());
        Layout::new(board, constraints, &incidence, &orbits.collect_vec())
    };
    let layouts = [layout(|at| (at.row, at.col)), layout(|at| (at.col, at.row))];
    layouts.into_iter().flatten().min_by_key(|layout| layout.width)
}

/// The states after one more square, with its images.
///
/// The states that the step changes by the same amount stay in order. So they are gathered into a
/// few sorted runs, and merging those is much faster than hashing.
fn advance(ways: Ways, steps: &[Step]) -> Ways {
    let mut changes: Vec<(u128, bool)> = Vec::new();
    let mut runs = vec![Ways::new(); MAX_RUNS + 1];
    for (state, count) in ways {
        for has_queen in [false, true] {
            let next = steps.iter().try_fold(state, |state, step| step.apply(state, has_queen));
            let Some(next) = next else { continue };
            let change = (next.wrapping_sub(state), has_queen);
            let run = changes.iter().position(|&own| own == change).unwrap_or(changes.len());
            if run == changes.len() && run < MAX_RUNS {
                changes.push(change);
            }
            runs[run].push((next, count));
        }
    }
    runs[MAX_RUNS].sort_unstable();
    runs.retain(|run| !run.is_empty());
    let merged = runs.into_iter().tree_reduce(|first, second| merge(&first, &second));
    merged.unwrap_or_default()
}

fn merge(first: &Ways, second: &Ways) -> Ways {
    let mut merged = Ways::with_capacity(first.len() + second.len());
    for &(state, count) in first.iter().merge_by(second, |a, b| a.0 <= b.0) {
        match merged.last_mut() {
            Some((last, sum)) if *last == state => *sum = sum.saturating_add(count),
            _ => merged.push((state, count)),
        }
    }
    merged
}

fn has_too_many(ways: &Ways, allowance: usize) -> bool {
    if ways.len() <= allowance {
        return false;
    }
    let placements = ways.iter().fold(0_u128, |sum, &(_, count)| sum.saturating_add(count));
    let in_a_state = placements as f64 / ways.len() as f64;
    ways.len() > MAX_STATES.min((UNMERGED_STATES as f64 * in_a_state.powi(3)) as usize)
}
