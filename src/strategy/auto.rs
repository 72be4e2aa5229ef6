//! The `auto` policy: which engines run, and in what order, by the shape of the problem.
//!
//! Cheap and incomplete methods go first, each with a budget in steps, not time, so that a run can
//! be repeated. The last word is always a complete method's.

use super::{enumerate, first, narrow, repair};
use crate::board::{Direction, Open};
use crate::engine::backtrack::Backtrack;
use crate::engine::bound::Bound;
use crate::engine::branch::{Aim, BranchAndBound};
use crate::engine::repair::{Repair, usual_patience};
use crate::engine::sat::Sat;
use crate::engine::search::{BATCH_SQUARES, Search};
use crate::engine::{Algorithm, Context, Ending, Queens, Scope, Visit, deduction, torus};
use crate::error::Attempt;
use crate::model::{Groups, Model, is_nearly_refuted};
use crate::result::{Count, Method, Verdict};

/// Up to this many queens on a roomy board go to varisat, which needs a millisecond for them.
const FEW_QUEENS: usize = 64;
/// With no more free squares than this, the search beats every other complete method.
const COMPACT: usize = 1024;
/// With no more, a puzzle is searched sooner than deduced.
const SMALL_PUZZLE: usize = 121;
/// Far more than the line weights usually need to refute a board, or to show that they cannot.
pub const BOUND_STEPS: u64 = 4096;

pub struct Auto;

impl Algorithm for Auto {
    fn scope(&self) -> Scope {
        Scope { jobs: Scope::EVERY_JOB, threaded: true, ..Scope::USUAL }
    }

    fn solve(&self, cx: &Context<'_>, model: &Model<'_>) -> Attempt<Verdict<Queens>> {
        let (problem, add) = (model.problem, model.add());
        if model.is_overfull() || problem.torus_obstacle(add).is_some() {
            return Ok(cx.stage(Method::Bound, |_| Verdict::Impossible));
        } else if has_few_queens(model)
            && let Some(queens) = narrow::solve(cx, model)?
        {
            return Ok(Verdict::Solved(queens));
        }

        if let Some(queens) = torus::progression(cx, model) {
            return Ok(Verdict::Solved(queens));
        }
        let model = &pruned(cx, model)?;
        if is_puzzle(model)
            && let verdict @ (Verdict::Solved(_) | Verdict::Impossible) =
                Search(4).solve(cx, model)?
        {
            return Ok(verdict);
        }

        // Swaps finish most boards before their squares could even be listed.
        let mut swaps = Repair::new(cx, problem);
        if swaps.reach(cx, add, usual_patience(problem)) {
            return Ok(Verdict::Solved(swaps.queens()));
        }
        let mut bound = Bound::new(cx, model);
        let Ok(groups) = model.groups(cx.stop) else {
            if bound.at_most() < add || thin_lines_fail(cx, model)? {
                return Ok(Verdict::Impossible);
            }
            return match repair::persist(cx, model, &mut swaps)? {
                Verdict::Unknown => Backtrack(u64::MAX).solve(cx, model),
                solved => Ok(solved),
            };
        };
        let squares = groups.squares().len() as u64;
        let is_full = groups.spanning().all(|family| family.len() <= add);
        if squares <= COMPACT as u64 && is_full && !is_puzzle(model) {
            let refuted = bound.rules_out(cx, add, BOUND_STEPS);
            return if refuted { Ok(Verdict::Impossible) } else { compact(cx, model) };
        }

        // No one method is best here, so they take turns, with twice the time in each round. A tick
        // is about a tenth of a millisecond.
        for round in 0_u32.. {
            let ticks = (8 + squares / 256) << round.min(32);
            if bound.rules_out(cx, add, 20_000 * ticks / squares.max(1)) {
                return Ok(Verdict::Impossible);
            } else if swaps.reach(cx, add, 700 * ticks) {
                return Ok(Verdict::Solved(swaps.queens()));
            }
            let [find, refute] =
                [Aim::Find, Aim::Refute].map(|aim| BranchAndBound::new(aim, ticks));
            let sat = Sat::limited(cx, Some(500 * ticks));
            let engines: [&dyn Algorithm; 4] = [&Search(ticks), &find, &refute, &sat];
            for engine in &engines[..if round < 3 { 3 } else { 4 }] {
                if engine.admit(cx, model).is_ok() {
                    let verdict = engine.solve(cx, model)?;
                    if verdict != Verdict::Unknown {
                        return Ok(verdict);
                    }
                }
                cx.stop.check()?;
            }
        }
        Ok(Verdict::Unknown)
    }

    fn list(&self, cx: &Context<'_>, model: &Model<'_>, visit: Visit<'_>) -> Attempt<Ending> {
        enumerate::list(cx, model, visit)
    }

    fn count(&self, cx: &Context<'_>, model: &Model<'_>) -> Attempt<Count> {
        enumerate::count(cx, model)
    }
}

/// A full board with few free squares. A node of the search costs a thousandth of one with weights,
/// so they pay only at the top of the tree, and only where they are close to a refutation.
fn compact(cx: &Context<'_>, model: &Model<'_>) -> Attempt<Verdict<Queens>> {
    let board = model.groups(cx.stop)?;
    if !board.is_plain()
        || board.squares().len() <= BATCH_SQUARES
        || !is_dense(board)
        || !is_nearly_refuted(board)
    {
        return Search(u64::MAX).solve(cx, model);
    }
    let leaves = Some((&Search(u64::MAX) as _, BATCH_SQUARES));
    match Search(512).solve(cx, model)? {
        Verdict::Unknown => {
            BranchAndBound { aim: Aim::Refute, ticks: u64::MAX, leaves }.solve(cx, model)
        }
        verdict => Ok(verdict),
    }
}

/// On a sparser board, the search's failure counts do better than weights.
pub fn is_dense(board: &Groups) -> bool {
    board.squares().len() >= 10 * board.capacity()
}

/// On a board too large to list: whether the rows with few free squares, or the columns, cannot
/// have their queens even with the rest of the board empty.
fn thin_lines_fail(cx: &Context<'_>, model: &Model<'_>) -> Attempt<bool> {
    const THIN: usize = 32;
    let (open, shape) = (Open::new(model.problem), model.problem.shape());
    for direction in Direction::STRAIGHT {
        let (mut thin, mut squares) = (0_usize, Vec::new());
        for line in direction.lines(shape).filter(|&line| open.has(line)) {
            cx.stop.check()?;
            let before = squares.len();
            squares.extend(open.free_on(line).take(THIN + 1));
            if squares.len() > before + THIN { squares.truncate(before) } else { thin += 1 }
        }
        squares.sort_unstable();
        let spare = direction.lines(shape).filter(|&line| open.has(line)).count() - model.add();
        let part = model.narrowed_to(squares, cx.stop)?.adding(thin.saturating_sub(spare));
        let engine = BranchAndBound::new(Aim::Refute, 4096);
        if engine.admit(cx, &part).is_ok() && engine.solve(cx, &part)? == Verdict::Impossible {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Regions are made to be solved by forced moves, and defeat the swaps.
pub fn is_puzzle(model: &Model<'_>) -> bool {
    !model.problem.board().regions.is_empty()
}

/// The same solutions, on the squares that deduction leaves of a puzzle.
pub fn pruned<'a>(cx: &Context<'_>, model: &Model<'a>) -> Attempt<Model<'a>> {
    if is_puzzle(model)
        && let board = model.groups(cx.stop)?
        && (SMALL_PUZZLE + 1..=deduction::MAX_SQUARES).contains(&board.squares().len())
        && board.capacity() == model.add()
    {
        return Ok(model.narrowed(deduction::prune(cx, board, model.add())));
    }
    Ok(model.adding(model.add()))
}

fn has_few_queens(model: &Model<'_>) -> bool {
    model.add() <= FEW_QUEENS && narrow::is_roomy(model)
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
