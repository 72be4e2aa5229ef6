//! The policy of the jobs that are made of many solves: the first solution, the most and the fewest
//! queens, hints, cores and proofs.

use super::Features;
use super::solve::NARROWED_QUEENS;
use crate::engine::backtrack;
use crate::model::{Constraints, Domination, Model};
use crate::runtime::Budget;

/// For the maximum and the minimum: the steps of the linear program for the first bound.
pub const FIRST_BOUND_STEPS: u64 = 2048;
/// For the maximum: the limit on rounds for one probe of the bisection.
pub const PROBE_ROUNDS: u32 = 6;
/// For the minimum: the rounds in which local search tries for fewer queens, each with twice the
/// budget of the last. After those, the lowest open number is settled however long that takes.
pub const DESCENT_ROUNDS: u32 = 6;
/// Up to this one of those rounds, the other engines also get as many rounds to refute from below.
pub const DESCENT_PROBE_ROUNDS: u32 = 3;
/// For the minimum of a bare board to dominate: what each lattice gets for each number of queens,
/// in a first turn and in a second.
pub const LATTICE_TURNS: [Budget; 2] =
    [Budget::microseconds(20_000), Budget::microseconds(400_000)];
/// For a hint: local search gives up the questions once it has failed this many more than it has
/// answered.
pub const LOCAL_MISSES: i32 = 2;
/// For a hint: what the incremental varisat gets for one question, before the engine takes over.
pub const ONE_QUESTION: Budget = Budget::microseconds(100_000);
/// For a core: a question about one item is the easiest, so items are dropped one at a time until
/// this many in a row have gone.
pub const STREAK: usize = 32;
/// For a proof: with fewer free squares than this, a node with weights costs the writer more than
/// it saves the checker.
pub const PROOF_LEAF_SQUARES: usize = 140;
/// For a proof: the first limit on its bytes. So many take the checker a quarter of a minute.
pub const FIRST_PROOF_BYTES: u64 = 25_000_000;

/// On an open board with more free squares than this, local search is too slow to help a maximum.
const CLIMBED_SQUARES: usize = 1 << 13;
/// With more free squares than this in an average row, `repair` answers sooner than varisat does.
const REPAIRED_ROW: usize = 12;

/// Whether local search should look for a large placement first. On a large open board, `repair`
/// has already come as far.
pub fn climbs(model: &Model, listed: &Constraints) -> bool {
    model.as_open_board().is_none() || listed.squares().len() <= CLIMBED_SQUARES
}

/// The backtracker's budget for walking straight to the first solution, as it does on a board with
/// room to spare. It gets none where narrowed formulas answer each question at once.
pub fn first_by_backtracking(features: &Features<'_>) -> Option<Budget> {
    let is_narrowed = features.is_roomy && features.add <= NARROWED_QUEENS;
    let nodes = 100_000 + 4 * features.model.problem().n() as u64;
    (!is_narrowed).then(|| backtrack::NODE.times(nodes))
}

/// Whether one varisat should take all the questions of a hint as assumptions.
pub fn suits_assumptions(features: &Features<'_>) -> bool {
    let is_dense = features
        .listed()
        .is_none_or(|listed| listed.squares().len() > REPAIRED_ROW * features.open_side);
    !(features.is_open_board && is_dense)
}

/// The board, if a proof in parts should have a cube for each frame. On a small board, a few cubes
/// of rows do as well as thousands of frames, and leave the reader less to trust.
pub fn proves_by_frames(model: &Model) -> Option<Domination<'_>> {
    let slacks = if model.problem().n() <= 12 { 0..=4 } else { isize::MIN..=6 };
    model.as_domination().filter(|board| board.is_bare() && slacks.contains(&board.slack()))
}
