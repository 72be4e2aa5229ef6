//! The `auto` policy: which engines run, and in what order, by the shape of the problem.
//!
//! Cheap and incomplete methods go first, each with a budget in steps, not time, so that a run can
//! be repeated. The last word is always a complete method's.

use super::bound::Bound;
use super::halves::{self, Layout};
use super::repair::{self, Repair};
use super::run::{Ending, Run, Verdict, Visit};
use super::search::{self, Goal};
use super::{backtrack, first, sat};
use crate::board::{Direction, Incidence, Problem, Square};
use crate::error::{Error, Result};
use crate::outcome::{Count, Method};
use crate::sat::embedded::Effort;

/// Up to this many queens on a roomy board go to varisat, which needs a millisecond for them.
const FEW_QUEENS: usize = 64;
/// With no more open rows than this, a plain search comes to its solutions at once.
const EASY_ROWS: usize = 16;
/// With no more free squares than this, the search beats every other complete method.
const COMPACT: usize = 1024;

/// With this many free squares in an average row, meeting in the middle counts faster than searching.
const DENSE_ROW: usize = 12;
/// Far more than the line weights usually need to refute a board, or to show that they cannot.
pub const BOUND_STEPS: u64 = 4096;

pub fn solve(run: &Run<'_>, problem: &Problem) -> Result<Verdict> {
    let (add, open_rows) = (problem.to_add(), problem.open_rows());
    if add > open_rows {
        return Ok(run.stage(Method::Bound, |_| Verdict::Impossible));
    }
    if add <= FEW_QUEENS
        && sat::is_roomy(problem)
        && let Some(queens) = sat::solve_narrowed(run, problem)?
    {
        return Ok(Verdict::Solved(queens));
    }

    // Swaps finish most boards before their squares could even be listed.
    let mut repair = Repair::new(run, problem);
    let patience = repair::usual_patience(problem);
    if repair.reach(run, add, patience) {
        return Ok(Verdict::Solved(repair.queens()));
    }
    if run.stop.is_due() {
        return Ok(Verdict::Unknown);
    }
    let Some(board) = Incidence::of(problem, &run.stop) else {
        return match repair.persist(run)? {
            Verdict::Unknown => {
                Ok(Verdict::first_of(|visit| backtrack::enumerate(run, problem, u64::MAX, visit)))
            }
            solved => Ok(solved),
        };
    };

    let mut bound = Bound::new(run, problem, &board);
    let squares = board.squares().len() as u64;
    if squares <= COMPACT as u64 && add == board.lines(Direction::Row).len() {
        return Ok(if bound.rules_out(run, add, BOUND_STEPS) {
            Verdict::Impossible
        } else {
            search::solve(run, &board, add, u64::MAX)
        });
    }

    // No one method is best here, so they take turns, with four times the budget in each round.
    for round in 0_u32.. {
        let budget = |unit: u64| unit.saturating_mul(4_u64.saturating_pow(round));
        if bound.rules_out(run, add, budget(64)) {
            return Ok(Verdict::Impossible);
        }
        if repair.reach(run, add, budget(32 * squares)) {
            return Ok(Verdict::Solved(repair.queens()));
        }
        let mut verdict = search::solve(run, &board, add, budget(squares));
        if verdict == Verdict::Unknown && round > 0 {
            verdict = match sat::solve_exact(run, problem, Effort(budget(16 * squares))) {
                Err(Error::TooLarge(_)) => Verdict::Unknown,
                verdict => verdict?,
            };
        }
        if verdict != Verdict::Unknown || run.stop.is_due() {
            return Ok(verdict);
        }
    }
    Ok(Verdict::Unknown)
}

/// With room to spare, the backtracker walks straight to the first solution.
pub fn solve_first(run: &Run<'_>, problem: &Problem) -> Result<Verdict> {
    if problem.to_add() > FEW_QUEENS || !sat::is_roomy(problem) {
        let max_nodes = 100_000 + 4 * problem.n() as u64;
        let verdict =
            Verdict::first_of(|visit| backtrack::enumerate(run, problem, max_nodes, visit));
        if verdict != Verdict::Unknown {
            return Ok(verdict);
        }
    }
    first::solve(problem, |rest| solve(run, rest))
}

pub fn count(run: &Run<'_>, problem: &Problem) -> Result<Count> {
    let mut total = 0;
    let ending = in_parts(run, problem, |_, part| {
        let count = if let Some(layout) = halves_layout(part) {
            halves::count(run, &layout)
        } else if let Some(board) = Incidence::of(part, &run.stop) {
            search::count(run, &board, part.to_add())
        } else {
            backtrack::count(run, part)
        };
        total += count.found();
        if matches!(count, Count::Complete(_)) { Ending::Exhausted } else { Ending::Stopped }
    })?;
    Ok(ending.with_count(total))
}

/// The layout for the meet-in-the-middle counter, if it is faster than the search. It has a job for
/// each way to share the rows, however few squares are free, so it needs a board with many.
pub fn halves_layout(problem: &Problem) -> Option<Layout> {
    Layout::new(problem).filter(|layout| layout.free_squares() >= DENSE_ROW * layout.size())
}

pub fn enumerate(run: &Run<'_>, problem: &Problem, visit: Visit<'_>) -> Result<Ending> {
    let mut queens = Vec::new();
    in_parts(run, problem, |kept, part| {
        let mut visit = |rest: &[Square]| {
            queens.clear();
            queens.extend(kept.iter().chain(rest));
            visit(&queens)
        };
        match Incidence::of(part, &run.stop) {
            Some(board) => search::search(run, &board, part.to_add(), Goal::All(&mut visit)).ending,
            None => backtrack::enumerate(run, part, u64::MAX, visit),
        }
    })
}

/// Passes on parts of `problem` that share its solutions between them, each with the queens that it
/// has fixed, until one is not exhausted.
///
/// One solution is looked for first, since a bound may show at once that there is none. On a wide
/// board, where a search can lose itself, the parts then spread out from that solution: it alone,
/// then those that differ from it first in its last queen, in its last but one, and so on.
fn in_parts(
    run: &Run<'_>,
    problem: &Problem,
    mut each: impl FnMut(&[Square], &Problem) -> Ending,
) -> Result<Ending> {
    let solution = match solve(run, problem)? {
        Verdict::Solved(queens) => queens,
        Verdict::Impossible => return Ok(Ending::Exhausted),
        Verdict::Unknown => return Ok(Ending::Stopped),
    };
    let rows_taken_whole = if run.options.limit.is_some() { EASY_ROWS } else { 2 * EASY_ROWS };
    if problem.open_rows() <= rows_taken_whole {
        return Ok(each(&[], problem));
    }
    for same in (0..=solution.len()).rev() {
        let kept = &solution[..same];
        let part =
            problem.after(kept).to_builder().blocked(solution.get(same).copied()).into_problem();
        let ending = if run.stop.is_due() {
            Ending::Stopped
        } else if part.to_add() > EASY_ROWS && solve(run, &part)? == Verdict::Impossible {
            Ending::Exhausted
        } else {
            each(kept, &part)
        };
        if ending != Ending::Exhausted {
            return Ok(ending);
        }
    }
    Ok(Ending::Exhausted)
}
