//! How the default engine, `auto`, looks for one solution: which solvers run, and in what order, by the shape
//! of the problem.
//!
//! Cheap and incomplete methods go first, each with a [`Budget`], so that a run can be repeated. Only a
//! complete method or a checked certificate ever says that there is no solution.

use super::{dominate, repair};
use crate::board::{Direction, MAX_DRAWN_SIDE};
use crate::context::{Context, Credited, Listing, Queens, Solving, Visit, first_of};
use crate::engine::bound::{self, Bound};
use crate::engine::branch::{self, Aim, BranchAndBound, Leaves};
use crate::engine::repair::{Repair, usual_budget};
use crate::engine::{backtrack, deduction, search, torus};
use crate::error::{Attempt, Error, Halt, finished};
use crate::model::{Constraints, Model, Open, Packing, Relaxation};
use crate::result::Method;
use crate::runtime::{Budget, Stopped};
use crate::sat::{Sat, narrowing};

/// Up to this many queens on a roomy board go to varisat, which needs a millisecond for them.
const FEW_QUEENS: usize = 64;
/// On a full board with at most this many free squares, the search beats every other complete method.
const COMPACT: usize = 1024;
/// Up to this many free squares, a puzzle skips deduction: search is faster.
const SMALL_PUZZLE: usize = 121;
/// With side constraints and at most this many open rows, the exact formula is solved in milliseconds.
const SMALL_FORMULA: usize = 32;
/// Far more steps than the linear program usually needs to refute a board, or to show that it cannot.
pub const BOUND_STEPS: u64 = 4096;

const REFUTED: Credited<Option<Queens>> = Credited { answer: None, method: Method::Bound };

pub fn solve(cx: &Context<'_>, model: &Model) -> Solving {
    solve_within(cx, model, u32::MAX)
}

/// Like [`solve`], but it ends as [`Stopped`] once the methods have taken turns for so many `rounds`.
pub fn solve_within(cx: &Context<'_>, model: &Model, rounds: u32) -> Solving {
    if let Some(method) = refutation(cx, model)? {
        return Ok(Credited { answer: None, method });
    } else if model.problem().board().departs_from_packing() {
        return dominate::solve(cx, model);
    } else if cx.is_shard {
        return search::solve(cx, &model.essentials(cx.stop)?, Budget::UNLIMITED);
    }
    let Some(board) = model.as_open_board() else {
        return with_counters(cx, &model.with_cuts(), rounds);
    };
    if model.add() <= FEW_QUEENS
        && let Some(found) = narrowing::solve(cx, model)?
    {
        return Ok(found);
    } else if let Some(found) = torus::progression(cx, board) {
        return Ok(found.map(Some));
    }
    let model = &pruned(cx, model)?;
    if is_puzzle(model)
        && let Some(found) =
            finished(search::solve(cx, &model.essentials(cx.stop)?, search::PAUSE.times(4)))?
    {
        return Ok(found);
    }
    // Swaps finish most boards before their squares could even be listed.
    let mut swaps = Repair::new(cx, board);
    if let Some(found) = swaps.reach(cx, model.add(), usual_budget(&board)) {
        return Ok(found.map(Some));
    }
    let mut bound = Bound::new(cx, model)?;
    match model.listed(cx.stop)?.and_then(Constraints::as_packing) {
        None if bound.at_most() < Some(model.add()) => Ok(REFUTED),
        None => too_large_to_list(cx, model, &mut swaps),
        Some(packing) if is_compact(&packing) && !is_puzzle(model) => {
            compact(cx, &packing, &mut bound)
        }
        Some(packing) => take_turns(cx, &packing, &mut bound, rounds, |round, budget| {
            if let Some(found) = swaps.reach(cx, model.add(), budget) {
                return Ok(found.map(Some));
            }
            let branch = |aim| match packing.squares().len() <= branch::MAX_SQUARES {
                true => BranchAndBound::new(aim, budget).solve(cx, &packing, None),
                false => Err(Stopped.into()),
            };
            let turn = or_next(search::solve(cx, &packing, budget), || branch(Aim::Find));
            let turn = or_next(turn, || branch(Aim::Refute));
            // Loading the formula alone takes longer than the first rounds.
            let sat = || Sat::limited(cx, budget).solve(cx, &packing);
            if round < 3 { turn } else { or_next(turn, sat) }
        }),
    }
}

/// The method by which the shape of the board rules out its queens, if it does. A shard also tries
/// the weights here, as it goes straight on to an engine that divides its work. Every shard comes
/// to the same result.
pub fn refutation(cx: &Context<'_>, model: &Model) -> Attempt<Option<Method>> {
    let problem = model.problem();
    if problem.is_overfull() {
        return Ok(cx.stage(Method::Bound, |_| Some(Method::Bound)));
    }
    if problem.torus_obstacle().is_some() {
        return Ok(cx.stage(Method::Theorem, |_| Some(Method::Theorem)));
    }
    let has_weights = cx.is_shard && bound::refutation(cx, model, BOUND_STEPS)?.is_some();
    Ok(has_weights.then_some(Method::Bound))
}

/// Stars and side constraints are what SAT is for, so it gets most of the time. It goes first too, unless the board
/// has room to spare.
fn with_counters(cx: &Context<'_>, model: &Model, rounds: u32) -> Solving {
    if model.problem().open_side() > SMALL_FORMULA
        && !model.problem().board().has_stars()
        && let quick = repair::around_sides(cx, model)
        && !has_passed(&quick)
    {
        return quick;
    }
    let (constraints, mut bound) = (model.essentials(cx.stop)?, Bound::new(cx, model)?);
    let has_room = model.sides().is_empty() && model.add() < constraints.capacity();
    take_turns(cx, &constraints, &mut bound, rounds, |_, budget| {
        let sat = Sat::limited(cx, budget.times(32));
        let search = || search::solve(cx, &constraints, budget.times(8));
        if has_room {
            let turn = or_next(search(), || from_full_board(cx, &sat, &constraints));
            or_next(turn, || sat.solve(cx, &constraints))
        } else {
            or_next(sat.solve(cx, &constraints), search)
        }
    })
}

/// Fills the board with stars, and drops those that are not wanted. That is far easier than to leave a few out, as
/// each line then has an exact number to get. If the board cannot be filled, this ends as [`Stopped`].
fn from_full_board(cx: &Context<'_>, sat: &Sat<'_>, board: &Constraints) -> Solving {
    let Credited { answer, method } = sat.solve(cx, &board.adding(Some(board.capacity())))?;
    let stars = answer.ok_or(Stopped)?;
    Ok(Credited { answer: Some(stars[..board.add()].to_vec()), method })
}

/// Where no one method is best, the bound and the `others` take turns. Each round has twice the budget of
/// the last, so the total is within a constant factor of the best method's own time.
fn take_turns(
    cx: &Context<'_>,
    constraints: &Constraints,
    bound: &mut Bound<'_>,
    rounds: u32,
    mut others: impl FnMut(u32, Budget) -> Solving,
) -> Solving {
    let (mut round, mut budget) =
        (0, search::PAUSE.times(8 + constraints.squares().len() as u64 / 256));
    while !bound.rules_out(cx, constraints.add(), budget) {
        let turn = others(round, budget);
        if !has_passed(&turn) {
            return turn;
        } else if round + 1 == rounds {
            return Err(Stopped.into());
        }
        cx.stop.check()?;
        (round, budget) = (round + 1, budget.times(2));
    }
    Ok(REFUTED)
}

/// Whether a method has left the problem to the others, as its budget ran out or its formula is too large.
fn has_passed(turn: &Solving) -> bool {
    matches!(turn, Err(Halt::Stopped(_) | Halt::Failed(Error::TooLarge(_))))
}

fn or_next(turn: Solving, next: impl FnOnce() -> Solving) -> Solving {
    if has_passed(&turn) { next() } else { turn }
}

fn is_compact(board: &Packing) -> bool {
    board.squares().len() <= COMPACT
        && board.groups().spanning().all(|family| family.len() <= board.add())
}

/// Solves a full board with few free squares.
fn compact(cx: &Context<'_>, board: &Packing, bound: &mut Bound<'_>) -> Solving {
    let [short, long] = [BOUND_STEPS / 16, BOUND_STEPS].map(|steps| bound.budget_for(steps));
    let may_weigh = board.squares().len() > search::BATCH_SQUARES && is_dense(board);
    // The linear program is slowest on a board that only just has a solution. So if much of its work is still to
    // come, a short search goes first.
    if !bound.rules_out(cx, board.add(), short)
        && (may_weigh || bound.has_hope(board.add()))
        && let Some(found) = finished(search::solve(cx, board, short.times(2)))?
    {
        return Ok(found);
    } else if bound.rules_out(cx, board.add(), long) {
        return Ok(REFUTED);
    } else if !may_weigh || !weights_help(board) {
        return search::solve(cx, board, Budget::UNLIMITED);
    }
    or_next(search::solve(cx, board, search::PAUSE.times(512)), || {
        over_search(search::BATCH_SQUARES).solve(cx, board, None)
    })
}

/// Branch and bound for a refutation, with the search below each node of at most `max_squares`.
pub fn over_search(max_squares: usize) -> BranchAndBound {
    let leaves = Some(Leaves { max_squares, solve: search::settle });
    BranchAndBound { aim: Aim::Refute, budget: Budget::UNLIMITED, leaves }
}

/// Whether branch and bound should take the top of the search's tree on a full board.
///
/// A node with weights costs as much as a thousand nodes of the search. That pays only where the weights come
/// close to refuting the board: where fractional queens no longer fill it once each diagonal has 2% less room.
fn weights_help(board: &Packing) -> bool {
    let fitted = || Relaxation::tightened(board, 0.98, 1000).point().queens.iter().sum::<f32>();
    board.as_lines().is_some() && fitted() + 0.1 < board.add() as f32
}

/// Whether weights can help the search at all. On a sparser board, its own failure counts do better.
pub fn is_dense(board: &Packing) -> bool {
    board.squares().len() >= 10 * board.groups().capacity()
}

/// A huge board is nearly always solvable, unless a few of its lines have hardly any free square. So the
/// *thin* rows are tried by themselves first, as if the rest of the board were empty, and then the thin columns.
fn too_large_to_list(cx: &Context<'_>, model: &Model, swaps: &mut Repair<'_>) -> Solving {
    const THIN: usize = 32;
    let (open, shape) = (Open::new(model.problem()), model.problem().shape());
    for direction in Direction::STRAIGHT {
        let (mut lines, mut thin, mut squares) = (0, 0_usize, Vec::new());
        for line in direction.lines(shape).filter(|&line| open.has(line)) {
            cx.stop.check()?;
            let before = squares.len();
            squares.extend(open.free_on(line).take(THIN + 1));
            if squares.len() > before + THIN {
                squares.truncate(before)
            } else {
                thin += 1
            }
            lines += 1;
        }
        squares.sort_unstable();
        let needed = thin.saturating_sub(lines - model.add());
        let engine = BranchAndBound::new(Aim::Refute, search::PAUSE.times(4096));
        if squares.len() <= branch::MAX_SQUARES
            && let Some(part) = model.adding(needed).restricted_to(squares, cx.stop)?.as_packing()
            && let Some(refuted @ Credited { answer: None, .. }) =
                finished(engine.solve(cx, &part, None))?
        {
            return Ok(refuted);
        }
    }
    or_next(repair::persist(cx, model, swaps), || {
        cx.stop.check()?;
        first_of(|visit| baseline(cx, model, Budget::UNLIMITED, visit))
    })
}

/// Lists in lexicographic order. The plain backtracker would learn only at the bottom of the board that it had
/// spoilt a region or a side constraint at the top. So other problems go to the search, which checks ahead.
pub fn baseline(cx: &Context<'_>, model: &Model, budget: Budget, visit: Visit<'_>) -> Listing {
    match model.as_open_board() {
        Some(board) if board.as_plain().is_some() || board.n() > MAX_DRAWN_SIDE => {
            backtrack::list(cx, board, budget, visit)
        }
        _ => search::list_in_order(cx, &model.essentials(cx.stop)?, budget, visit),
    }
}

/// Whether the board has regions. Those are made to be solved by forced moves, and defeat the swaps.
pub fn is_puzzle(model: &Model) -> bool {
    !model.problem().board().regions.is_empty()
}

/// A model with the same solutions. In a large puzzle, the squares that deduction rules out are barred. A crowded
/// board has cuts.
pub fn pruned(cx: &Context<'_>, model: &Model) -> Attempt<Model> {
    if is_puzzle(model)
        && let board = model.constraints(cx.stop)?
        && (SMALL_PUZZLE + 1..=deduction::MAX_SQUARES).contains(&board.squares().len())
        && board.capacity() == model.add()
    {
        let dead = deduction::dead_squares(cx, board);
        return Ok(Model::new(model.problem().barring(dead)));
    }
    Ok(model.with_cuts())
}

/// A short try at the lexicographically first solution, to which the baseline walks straight if the board has
/// room to spare. `None` if it does not, or if narrowed formulas will answer each question at once.
pub fn quick_first(cx: &Context<'_>, model: &Model) -> Attempt<Option<Credited<Option<Queens>>>> {
    if model.add() <= FEW_QUEENS && narrowing::is_roomy(model) {
        return Ok(None);
    }
    let budget = backtrack::NODE.times(100_000 + 4 * model.problem().n() as u64);
    let turn = first_of(|visit| baseline(cx, model, budget, visit));
    if has_passed(&turn) { Ok(None) } else { turn.map(Some) }
}
