//! Whether a model should be made smaller or tighter before the engines get it. It keeps its
//! solutions either way.

use super::Features;
use crate::board::Shape;
use crate::engine::deduction;

/// Up to this many free squares, a puzzle is searched faster than it is pruned.
const SMALL_PUZZLE: usize = 121;
/// A board with more squares than this gets no cuts.
const MAX_CUT_SQUARES: usize = 1 << 14;
/// With more squares than this for each wall, the lines give the same bound as cuts, at less cost.
const SQUARES_PER_WALL: usize = 8;

/// Whether `deduction` should cross off the dead squares of a puzzle. A shard's division of the
/// work is stored, and goes by the board as it was given.
pub fn wants_deduction(features: &Features<'_>) -> bool {
    if !features.is_puzzle || features.is_shard {
        return false;
    }
    features.listed().is_some_and(|board| {
        let suitable = SMALL_PUZZLE + 1..=deduction::MAX_SQUARES;
        suitable.contains(&board.squares().len()) && board.capacity() == features.add
    })
}

/// Whether to add clique constraints, which tighten the bound on a board with many walls.
pub fn wants_cuts(features: &Features<'_>) -> bool {
    let problem = features.model.problem();
    let Shape { height, width } = problem.shape();
    let limit = MAX_CUT_SQUARES.min(SQUARES_PER_WALL * problem.blocked().len());
    features.is_crowded && !features.is_shard && height * width <= limit
}
