//! Why a problem is impossible: a *core*, which is a part of it that is impossible by itself and
//! has no smaller such part, and a certificate where counting is enough.
//!
//! Items are dropped for as long as the rest stays impossible, many at a time while that works. The
//! number of queens in all stays the same, so dropping an item only ever adds solutions, with side
//! constraints too. An item that was needed therefore stays needed, and a single pass is enough.
//!
//! Each question goes to a complete solve of its own. varisat's failed assumptions are neither
//! minimal nor always right, so they are not used.

use super::auto;
use crate::board::{Certificate, Line, Problem, SideConstraint, Square};
use crate::context::{Context, Record};
use crate::engine::bound;
use crate::error::{Attempt, Error, Result, finished};
use crate::model::{Model, Open};
use crate::plan::questions::STREAK;
use crate::plan::solve::BOUND_STEPS;
use crate::result::{Explanation, Method};

/// Something that a core may leave out.
#[derive(Clone, Copy)]
enum Item<'a> {
    Side(&'a SideConstraint),
    Queen(Square),
    Excluded(Line),
    Blocked(Square),
}

/// Explains a problem that `method` has found impossible.
pub fn explain(cx: &Context<'_>, model: &Model, method: Method) -> Result<Explanation> {
    // The many solves are booked as one stage, so they get a record of their own.
    let inner = &Context { record: &Record::default(), observer: None, ..*cx };
    cx.stage(Method::Explain, |_| {
        let is_solved = || auto::solve(inner, model).is_ok_and(|found| found.answer.is_some());
        if method == Method::External && is_solved() {
            let lie =
                "the external solver is wrong: it says unsatisfiable, but there is a solution";
            return Err(Error::Solver(lie.to_owned()));
        }
        let certificate = certificate(inner, model, method);
        let (core, minimal) = shrink(inner, model.problem())?;
        Ok(Explanation { core, minimal, certificate })
    })
}

fn certificate(cx: &Context<'_>, model: &Model, method: Method) -> Option<Certificate> {
    let problem = model.problem();
    if problem.torus_obstacle().is_some() || method == Method::Parity {
        return None;
    }
    if problem.is_overfull() && !problem.rule().has_walls() && !problem.may_attack() {
        return (problem.room() <= bound::MAX_SIDE).then(|| bound::open_lines(problem));
    }
    // A bound that has settled the problem once will do so again.
    let steps = if method == Method::Bound { 16 * BOUND_STEPS } else { BOUND_STEPS };
    Some(bound::refutation(cx, &auto::with_cuts(cx, model), steps).ok()??.certificate)
}

/// The core, and whether there was time to make it minimal.
fn shrink(cx: &Context<'_>, problem: &Problem) -> Result<(Problem, bool)> {
    let blocked = &problem.blocked()[problem.board().holes(problem.blocked()).len()..];
    // Items are tried from the end. Blocked squares go first, as they are the most and say the
    // least.
    let mut untested: Vec<Item<'_>> = (problem.constraints().iter().map(Item::Side))
        .chain(problem.queens().iter().copied().map(Item::Queen))
        .chain(problem.excluded().iter().copied().map(Item::Excluded))
        .chain(blocked.iter().copied().map(Item::Blocked))
        .collect();
    let mut needed = Vec::new();
    let mut stride = untested.len();
    let mut streak = 0;
    while !untested.is_empty() && !cx.stop.is_due() {
        stride = stride.clamp(1, untested.len());
        let (kept, left_out) = untested.split_at(untested.len() - stride);
        let part = restricted(problem, kept.iter().chain(needed.iter().rev()));
        let Some(is_solvable) = finished(is_solvable(cx, part, left_out))? else { break };
        streak = if is_solvable { 0 } else { streak + 1 };
        if !is_solvable {
            untested.truncate(kept.len());
            stride *= if stride > 1 || streak >= STREAK { 2 } else { 1 };
        } else if stride == 1 {
            needed.extend(untested.pop());
        } else {
            stride /= 2;
        }
    }
    Ok((restricted(problem, untested.iter().chain(needed.iter().rev())), untested.is_empty()))
}

/// Whether `part` has a solution. It is known to have none together with the items `left_out`.
fn is_solvable(cx: &Context<'_>, part: Problem, left_out: &[Item<'_>]) -> Attempt<bool> {
    let question = match *left_out {
        // With that square blocked there is no solution, so any solution has a queen on it.
        [Item::Blocked(square)] if part.to_add() > 0 && Open::new(&part).is_free(square) => {
            part.after(&[square])
        }
        [Item::Blocked(_)] => return Ok(false),
        _ => part,
    };
    Ok(auto::solve(cx, &Model::new(question))?.answer.is_some())
}

/// `problem` with only these items, and the same number of queens in all.
fn restricted<'a>(problem: &Problem, items: impl Iterator<Item = &'a Item<'a>>) -> Problem {
    let mut draft = Problem::builder(0);
    draft.board = problem.board().clone();
    // Without a wall there are more attacks, and without a hole more squares to cover. So those are
    // part of the board.
    draft.blocked = problem.board().holes(problem.blocked()).to_vec();
    for &item in items {
        match item {
            Item::Side(constraint) => draft.constraints.push(constraint.clone()),
            Item::Queen(square) => draft.queens.push(square),
            Item::Excluded(line) => draft.excluded.push(line),
            Item::Blocked(square) => draft.blocked.push(square),
        }
    }
    let left_out = problem.queens().len() - draft.queens.len();
    draft.to_add(problem.to_add().saturating_add(left_out)).into_problem()
}
