//! The `auto` policy: which engines run, and in what order, by the shape of the problem.
//!
//! Cheap and incomplete methods go first, each with a budget in steps, not time, so that a run can
//! be repeated. The last word is always a complete method's.

use super::{first, narrow, repair};
use crate::board::Square;
use crate::engine::backtrack::Backtrack;
use crate::engine::bound::Bound;
use crate::engine::meet_in_middle::MeetInMiddle;
use crate::engine::repair::{Repair, usual_patience};
use crate::engine::sat::Sat;
use crate::engine::search::Search;
use crate::engine::{Algorithm, Context, Ending, Queens, Scope, Visit};
use crate::error::Attempt;
use crate::model::Model;
use crate::result::{Count, Method, Verdict};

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

pub struct Auto;

impl Algorithm for Auto {
    fn scope(&self) -> Scope {
        Scope { jobs: Scope::EVERY_JOB, threaded: true, ..Scope::USUAL }
    }

    fn solve(&self, cx: &Context<'_>, model: &Model<'_>) -> Attempt<Verdict<Queens>> {
        let (problem, add) = (model.problem, model.add());
        if model.is_overfull() {
            return Ok(cx.stage(Method::Bound, |_| Verdict::Impossible));
        } else if has_few_queens(model)
            && let Some(queens) = narrow::solve(cx, problem)?
        {
            return Ok(Verdict::Solved(queens));
        }

        // Swaps finish most boards before their squares could even be listed.
        let mut swaps = Repair::new(cx, problem);
        if swaps.reach(cx, add, usual_patience(problem)) {
            return Ok(Verdict::Solved(swaps.queens()));
        }
        if Search(0).admit(cx, model).is_err() {
            return match repair::persist(cx, model, &mut swaps)? {
                Verdict::Unknown => Backtrack(u64::MAX).solve(cx, model),
                solved => Ok(solved),
            };
        }

        let groups = model.groups(cx.stop)?;
        let mut bound = Bound::new(cx, problem, groups);
        let squares = groups.squares().len() as u64;
        if squares <= COMPACT as u64 && add == groups.family(0).len() {
            let refuted = bound.rules_out(cx, add, BOUND_STEPS);
            return if refuted {
                Ok(Verdict::Impossible)
            } else {
                Search(u64::MAX).solve(cx, model)
            };
        }

        // No one method is best here, so they take turns, with four times the budget in each round.
        for round in 0_u32.. {
            let budget = |unit: u64| unit.saturating_mul(4_u64.saturating_pow(round));
            if bound.rules_out(cx, add, budget(64)) {
                return Ok(Verdict::Impossible);
            } else if swaps.reach(cx, add, budget(32 * squares)) {
                return Ok(Verdict::Solved(swaps.queens()));
            }
            let mut verdict = Search(budget(squares)).solve(cx, model)?;
            let sat = Sat::limited(cx, Some(budget(16 * squares)));
            if verdict == Verdict::Unknown && round > 0 && sat.admit(cx, model).is_ok() {
                verdict = sat.solve(cx, model)?;
            }
            if verdict != Verdict::Unknown || cx.stop.is_due() {
                return Ok(verdict);
            }
        }
        Ok(Verdict::Unknown)
    }

    fn list(&self, cx: &Context<'_>, model: &Model<'_>, visit: Visit<'_>) -> Attempt<Ending> {
        let mut queens = Vec::new();
        in_parts(cx, model, if cx.wants_few { EASY_ROWS } else { 2 * EASY_ROWS }, |kept, part| {
            complete_engine(cx, part).list(cx, part, &mut |rest| {
                queens.clear();
                queens.extend(kept.iter().chain(rest));
                visit(&queens)
            })
        })
    }

    fn count(&self, cx: &Context<'_>, model: &Model<'_>) -> Attempt<Count> {
        let mut total = 0;
        let ending = in_parts(cx, model, 2 * EASY_ROWS, |_, part| {
            let engine =
                if prefers_meeting(cx, part) { &MeetInMiddle } else { complete_engine(cx, part) };
            let count = engine.count(cx, part)?;
            total += count.found();
            Ok(if matches!(count, Count::Complete(_)) {
                Ending::Exhausted
            } else {
                Ending::Stopped
            })
        });
        Ok(ending.or_else(|halt| halt.or(Ending::Stopped))?.with_count(total))
    }
}

fn has_few_queens(model: &Model<'_>) -> bool {
    model.add() <= FEW_QUEENS && narrow::is_roomy(model.problem)
}

/// The search where it takes the problem, and otherwise the backtracker, which takes any.
fn complete_engine(cx: &Context<'_>, model: &Model<'_>) -> &'static dyn Algorithm {
    if Search(0).admit(cx, model).is_ok() { &Search(u64::MAX) } else { &Backtrack(u64::MAX) }
}

/// The meet-in-the-middle counter has a job for each way to share the rows, however few squares are
/// free, so it needs a board with many.
pub fn prefers_meeting(cx: &Context<'_>, model: &Model<'_>) -> bool {
    let least = DENSE_ROW.saturating_mul(model.add());
    model.groups(cx.stop).is_ok_and(|groups| groups.squares().len() >= least)
        && MeetInMiddle.admit(cx, model).is_ok()
}

/// With room to spare, the backtracker walks straight to the first solution.
pub fn first(cx: &Context<'_>, model: &Model<'_>) -> Attempt<Verdict<Queens>> {
    if !has_few_queens(model) {
        let verdict = Backtrack(100_000 + 4 * model.problem.n() as u64).solve(cx, model)?;
        if verdict != Verdict::Unknown {
            return Ok(verdict);
        }
    }
    first::solve(cx, &Auto, model)
}

/// Passes on parts of a problem that share its solutions between them, each with the queens that it
/// has fixed, until one is not exhausted.
///
/// One solution is looked for first, since a bound may show at once that there is none. On a wide
/// board, where a search can lose itself, the parts then spread out from that solution: it alone,
/// then those that differ from it first in its last queen, in its last but one, and so on.
fn in_parts(
    cx: &Context<'_>,
    model: &Model<'_>,
    rows_taken_whole: usize,
    mut each: impl FnMut(&[Square], &Model<'_>) -> Attempt<Ending>,
) -> Attempt<Ending> {
    let solution = match Auto.solve(cx, model)? {
        Verdict::Solved(queens) => queens,
        Verdict::Impossible => return Ok(Ending::Exhausted),
        Verdict::Unknown => return Ok(Ending::Stopped),
    };
    if model.problem.open_rows() <= rows_taken_whole {
        return each(&[], model);
    }
    for same in (0..=solution.len()).rev() {
        cx.stop.check()?;
        let kept = &solution[..same];
        let part = model.problem.after(kept).to_builder().blocked(solution.get(same).copied());
        let (part, credited) = (part.into_problem(), cx.method.get());
        let part = Model::new(&part);
        if part.add() > EASY_ROWS && Auto.solve(cx, &part)? == Verdict::Impossible {
            cx.method.set(credited);
        } else if let ending @ (Ending::Declined | Ending::Stopped) = each(kept, &part)? {
            return Ok(ending);
        }
    }
    Ok(Ending::Exhausted)
}
