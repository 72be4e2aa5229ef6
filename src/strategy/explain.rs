//! Why a problem is impossible: a part of it that is impossible by itself, and has no smaller such part.
//!
//! Constraints are dropped for as long as the rest stays impossible, many at a time while that
//! works. Dropping one only ever adds solutions, so one that was needed stays needed, and a single
//! pass is enough. Each question goes to a complete solve of its own; varisat's failed assumptions
//! are neither minimal nor always right, and are not used.

use std::cmp::Reverse;

use super::auto::{Auto, BOUND_STEPS};
use crate::board::{Line, Open, Problem, Rule, Square};
use crate::engine::{Algorithm, Context, Queens, bound};
use crate::error::{Error, Result};
use crate::model::Model;
use crate::result::{Explanation, Method, Verdict};
use crate::runtime::map_on_threads;

/// A question on one constraint is the easiest, so they go one at a time until this many in a row have gone.
const STREAK: usize = 32;

#[derive(Clone, Copy)]
enum Constraint {
    Queen(Square),
    Blocked(Square),
    Excluded(Line),
}

/// The problem must just have been found impossible.
pub fn explain(cx: &Context<'_>, model: &Model<'_>) -> Result<Explanation> {
    let (inner, method) = (Context::new(cx.stop, cx.threads, cx.seed), cx.method.get());
    let explanation = cx.stage(Method::Explain, |_| {
        if method == Method::External && matches!(Auto.solve(&inner, model), Ok(Verdict::Solved(_)))
        {
            let lie =
                "the external solver is wrong: it says unsatisfiable, but there is a solution";
            return Err(Error::Solver(lie.to_owned()));
        }
        // A bound that has settled the problem once will do so again.
        let steps = if method == Method::Bound { u64::MAX } else { BOUND_STEPS };
        let certificate = bound::certificate(&inner, model, steps);
        let (core, minimal) = shrink(&inner, model.problem)?;
        Ok(Explanation { core, minimal, certificate })
    });
    cx.method.set(method);
    explanation
}

fn shrink(cx: &Context<'_>, problem: &Problem) -> Result<(Problem, bool)> {
    let mut blocked = problem.blocked().to_vec();
    blocked.retain(|_| problem.rule() != Rule::Walls);
    if blocked.len() > 4 * STREAK && problem.n() <= 1 << 10 {
        // The rows with the fewest free squares are opened first: they bring a solution nearest, so
        // fewer squares go, and the later searches stay small.
        let open = Open::new(problem);
        let free = (0..problem.shape().height)
            .map(|row| open.free_on(Line::Row(row)).count())
            .collect::<Vec<_>>();
        blocked.sort_by_key(|square| Reverse(free[square.row]));
    }
    // Dropped from the end: blocked squares first, as they are the most and say the least.
    let mut untested: Vec<Constraint> = (problem.queens().iter().copied().map(Constraint::Queen))
        .chain(problem.excluded().iter().copied().map(Constraint::Excluded))
        .chain(blocked.into_iter().map(Constraint::Blocked))
        .collect();
    let mut needed = Vec::new();
    let (mut stride, mut streak) = (untested.len(), 0);
    while !untested.is_empty() && !cx.stop.is_due() {
        stride = stride.clamp(1, untested.len());
        let kept = untested.len() - stride;
        if stride == 1 && streak == 0 && cx.threads > 1 && kept > 4 * STREAK {
            streak = usize::from(sift(cx, problem, &mut needed, &mut untested)? > 2);
            continue;
        }
        let verdict =
            without(cx, problem, needed.iter().chain(&untested[..kept]), &untested[kept..])?;
        streak = if verdict == Verdict::Impossible { streak + 1 } else { 0 };
        match verdict {
            Verdict::Impossible => {
                untested.truncate(kept);
                stride *= if stride > 1 || streak >= STREAK { 2 } else { 1 };
            }
            Verdict::Solved(_) if stride == 1 => needed.extend(untested.pop()),
            Verdict::Solved(_) => stride /= 2,
            Verdict::Unknown => break,
        }
    }
    Ok((restricted(problem, needed.iter().chain(&untested)), untested.is_empty()))
}

/// The verdict on the `kept` constraints, which are impossible together with those `left_out`.
fn without<'a>(
    cx: &Context<'_>,
    problem: &Problem,
    kept: impl Iterator<Item = &'a Constraint>,
    left_out: &[Constraint],
) -> Result<Verdict<Queens>> {
    let part = restricted(problem, kept);
    let verdict = match *left_out {
        // With that square blocked there is no solution, so any solution has a queen on it.
        [Constraint::Blocked(square)] if !Open::new(&part).is_free(square) => {
            Ok(Verdict::Impossible)
        }
        [Constraint::Blocked(square)] => {
            Auto.solve(cx, &Model::new(&Model::new(&part).after(&[square])))
        }
        _ => Auto.solve(cx, &Model::new(&part)),
    };
    verdict.or_else(|halt| halt.or(Verdict::Unknown))
}

/// Tests the last few constraints side by side, one to a thread. Of those that could go, only one does,
/// as the others may then be needed. Says how many could.
fn sift(
    cx: &Context<'_>,
    problem: &Problem,
    needed: &mut Vec<Constraint>,
    untested: &mut Vec<Constraint>,
) -> Result<usize> {
    let (stop, seed, last) = (cx.stop, cx.seed, untested.len() - 1);
    let verdicts = map_on_threads(cx.threads, untested.len().min(4 * cx.threads), |back| {
        let at = last - back;
        let kept = needed.iter().chain(&untested[..at]).chain(&untested[at + 1..]);
        without(&Context::new(stop, 1, seed), problem, kept, &untested[at..=at])
    });
    let mut needless = 0;
    for (at, verdict) in (0..=last).rev().zip(verdicts) {
        match verdict? {
            Verdict::Solved(_) => needed.push(untested.remove(at)),
            Verdict::Impossible => {
                if needless == 0 {
                    untested.remove(at);
                }
                needless += 1;
            }
            Verdict::Unknown => {}
        }
    }
    Ok(needless)
}

/// `problem` with only these constraints, and the same number of queens in all.
fn restricted<'a>(problem: &Problem, constraints: impl Iterator<Item = &'a Constraint>) -> Problem {
    let mut draft = Problem::builder(0);
    draft.board = problem.board().clone();
    // Without a wall there are more attacks, so walls are part of the board.
    if problem.rule() == Rule::Walls {
        draft.blocked = problem.blocked().to_vec();
    }
    for &constraint in constraints {
        match constraint {
            Constraint::Queen(square) => draft.queens.push(square),
            Constraint::Blocked(square) => draft.blocked.push(square),
            Constraint::Excluded(line) => draft.excluded.push(line),
        }
    }
    let left_out = problem.queens().len() - draft.queens.len();
    draft.to_add(problem.to_add().saturating_add(left_out)).into_problem()
}
