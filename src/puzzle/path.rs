//! Finds a way to the solution in steps that a person can follow.
//!
//! Each step is an easiest one that [deduction](crate::engine::deduction) offers. When it offers
//! none and the solution is unique, the path crosses off a few wrong squares on the word of the
//! search, and goes on.

use itertools::Itertools;

use super::reason::Wording;
use crate::board::{Problem, Square};
use crate::engine::deduction::{Deducer, MAX_SQUARES};
use crate::model::Constraints;
use crate::result::{Difficulty, Step};
use crate::runtime::Set;
use crate::runtime::{Stop, Stopped};

/// The steps, and the grade of the hardest. `solution` has squares that are known to be in some
/// solution. If `is_unique`, they are all the queens of the only one, and the steps place them.
/// Otherwise they end where deduction does.
pub fn path(
    problem: &Problem,
    board: &Constraints,
    solution: &[Square],
    is_unique: bool,
    stop: &Stop,
) -> Result<(Vec<Step>, Difficulty), Stopped> {
    let solution =
        solution.iter().filter_map(|queen| board.squares().binary_search(queen).ok()).collect_vec();
    match board.squares().len() {
        ..=512 => walk::<8>(problem, board, &solution, is_unique, stop),
        _ => walk::<{ MAX_SQUARES / 64 }>(problem, board, &solution, is_unique, stop),
    }
}

fn walk<const WORDS: usize>(
    problem: &Problem,
    board: &Constraints,
    solution: &[usize],
    is_unique: bool,
    stop: &Stop,
) -> Result<(Vec<Step>, Difficulty), Stopped> {
    let deducer = Deducer::<WORDS>::new(board, solution);
    let wording = Wording::new(problem.board(), board.squares(), &deducer);
    let mut state = deducer.start();
    let mut steps = Vec::new();
    let mut grade = Difficulty::Easy;
    while state.queens != deducer.solution {
        stop.check()?;
        if let Some((step, needs)) = deducer.easiest(state, stop) {
            steps.push(wording.deduction(&state, &step));
            deducer.apply(&mut state, &step);
            grade = grade.max(needs);
            continue;
        }
        if !is_unique {
            break;
        }
        // Deduction is stuck, but the solution is unique, so every square outside it is dead. Cross
        // off those of the open group that has the fewest.
        let wrong = state.free - deducer.solution;
        let in_groups = deducer.open(state).map(|group| wrong & deducer.members[group]);
        let dead = in_groups.min_by_key(Set::len).unwrap_or(wrong);
        if dead.is_empty() {
            steps.push(wording.no_choice(state.free));
            break;
        }
        steps.push(wording.long_search(dead));
        state.free = state.free - dead;
        grade = Difficulty::Hard;
    }
    stop.check().map(|()| (steps, grade))
}
