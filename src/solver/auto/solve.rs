//! Carries out a [plan for solving](crate::plan::solve). Only a complete engine, a checked
//! certificate or a theorem ever says that there is no solution.

use super::prune::{pruned, with_cuts};
use super::{repair, symmetric};
use crate::board::{Direction, MAX_DRAWN_SIDE};
use crate::context::{Context, Credited, Listing, Solving, Visit, first_of};
use crate::engine::bound::Bound;
use crate::engine::branch::{self, Aim, BranchAndBound, Leaves};
use crate::engine::repair::Repair;
use crate::engine::{backtrack, search, torus};
use crate::error::{Attempt, Error, Halt, finished};
use crate::model::{Model, Open, Packing};
use crate::plan::Features;
use crate::plan::solve::{self as plan, Condition, Phase, Plan, THIN_LINE, Tactic};
use crate::result::Method;
use crate::runtime::{Budget, Stopped};
use crate::sat::{Sat, narrowing};

pub fn solve(cx: &Context<'_>, model: &Model) -> Solving {
    solve_within(cx, model, u32::MAX)
}

/// Like [`solve`], but it ends as [`Stopped`] once the engines have taken turns for so many
/// `rounds`.
pub fn solve_within(cx: &Context<'_>, model: &Model, rounds: u32) -> Solving {
    let features = Features::of(cx, model);
    let mut opening = Engines::new(cx, model);
    let found = opening.follow(&plan::opening(&features), rounds);
    if !has_passed(&found) {
        return found;
    }

    let pruned = if features.is_open_board { pruned(cx, model)? } else { with_cuts(cx, model) };
    let mut sequel = Engines { swaps: opening.swaps, ..Engines::new(cx, &pruned) };
    sequel.follow(&plan::sequel(&Features::of(cx, &pruned)), rounds)
}

/// The method that shows at once that there is no solution, if one does.
pub fn refute(cx: &Context<'_>, model: &Model) -> Attempt<Option<Method>> {
    let plan = plan::refutation(&Features::of(cx, model));
    Ok(finished(Engines::new(cx, model).follow(&plan, 0))?.map(|refuted| refuted.method))
}

/// Whether an engine has left the problem to the others, as its budget ran out or its formula is
/// too large.
pub fn has_passed<T>(turn: &Attempt<T>) -> bool {
    matches!(turn, Err(Halt::Stopped(_) | Halt::Failed(Error::TooLarge(_))))
}

/// The engines at work on one model, with what they keep from one phase to the next.
struct Engines<'a> {
    cx: &'a Context<'a>,
    model: &'a Model,
    swaps: Option<Repair<'a>>,
    bound: Option<Bound<'a>>,
    are_weights_tight: Option<bool>,
}

impl<'a> Engines<'a> {
    fn new(cx: &'a Context<'a>, model: &'a Model) -> Self {
        Self { cx, model, swaps: None, bound: None, are_weights_tight: None }
    }

    /// Runs the phases until one gives a verdict. If none does, it ends as the last one did.
    fn follow(&mut self, plan: &Plan, rounds: u32) -> Solving {
        self.cx.note_plan(plan);
        let mut turn = self.take_turns(&plan.phases, 0);
        for round in (0..rounds).take_while(|_| !plan.rounds.is_empty()) {
            if !has_passed(&turn) {
                return turn;
            }
            self.cx.stop.check()?;
            turn = self.take_turns(&plan.rounds, round);
        }
        let has_run_out = has_passed(&turn) && !plan.rounds.is_empty();
        if has_run_out { Err(Stopped.into()) } else { turn }
    }

    fn take_turns(&mut self, phases: &[Phase], round: u32) -> Solving {
        let mut turn = Err(Stopped.into());
        for phase in phases {
            if has_passed(&turn) && self.holds(phase.condition, round) {
                turn = self.run(phase.tactic, phase.budget.times(2_u64.saturating_pow(round)));
            }
        }
        turn
    }

    fn holds(&mut self, condition: Condition, round: u32) -> bool {
        match condition {
            Condition::Always => true,
            Condition::FromRound(first) => round >= first,
            Condition::BoundHasHope => {
                self.bound.as_ref().is_none_or(|bound| bound.has_hope(self.model.add()))
            }
            Condition::WeightsAreTight => {
                let board = self.packing();
                let are_tight = || board.is_ok_and(|board| plan::weights_are_tight(&board));
                *self.are_weights_tight.get_or_insert_with(are_tight)
            }
        }
    }

    /// Runs one tactic. It ends as [`Stopped`] if it has no verdict.
    fn run(&mut self, tactic: Tactic, budget: Budget) -> Solving {
        let Self { cx, model, .. } = *self;
        let constraints = || model.essentials(cx.stop);
        match tactic {
            Tactic::Overfull => cx.answer(Method::Bound, |_| Ok(None)),
            Tactic::Theorem => cx.answer(Method::Theorem, |_| Ok(None)),
            Tactic::Narrowed => Ok(narrowing::solve(cx, model)?.ok_or(Stopped)?),
            Tactic::Progression => {
                let board = model.as_open_board().ok_or(Stopped)?;
                Ok(torus::progression(cx, board).ok_or(Stopped)?.map(Some))
            }
            Tactic::Repair => {
                Ok(self.swaps()?.reach(cx, model.add(), budget).ok_or(Stopped)?.map(Some))
            }
            Tactic::RepairAroundSides => repair::around_sides(cx, model),
            Tactic::RepairWithSat => repair::persist(cx, model, self.swaps()?),
            Tactic::Bound => {
                let bound = self.bound.take().map_or_else(|| Bound::new(cx, model), Ok)?;
                let is_refuted = self.bound.insert(bound).rules_out(cx, model.add(), budget);
                Ok(is_refuted
                    .then_some(Credited { answer: None, method: Method::Bound })
                    .ok_or(Stopped)?)
            }
            Tactic::Search => search::solve(cx, &constraints()?, budget),
            Tactic::BranchToFind => {
                BranchAndBound::new(Aim::Find, budget).solve(cx, &self.packing()?, None)
            }
            Tactic::BranchToRefute => {
                BranchAndBound::new(Aim::Refute, budget).solve(cx, &self.packing()?, None)
            }
            Tactic::BranchOverSearch => {
                over_search(search::BATCH_SQUARES).solve(cx, &self.packing()?, None)
            }
            Tactic::BranchOnThinLines => on_thin_lines(cx, model, budget),
            Tactic::Backtrack => {
                cx.stop.check()?;
                first_of(|visit| baseline(cx, model, budget, visit))
            }
            Tactic::Sat => Sat::limited(cx, budget).solve(cx, &constraints()?),
            Tactic::SatOnFullBoard => from_full_board(cx, model, budget),
            Tactic::SatUpToSymmetry => symmetric::solve(cx, model, budget, false),
            Tactic::SatInCubes => symmetric::solve(cx, model, budget, true),
        }
    }

    fn swaps(&mut self) -> Result<&mut Repair<'a>, Stopped> {
        let board = self.model.as_open_board().ok_or(Stopped)?;
        Ok(self.swaps.get_or_insert_with(|| Repair::new(self.cx, board)))
    }

    fn packing(&self) -> Attempt<Packing> {
        Ok(self.model.constraints(self.cx.stop)?.as_packing().ok_or(Stopped)?)
    }
}

/// Fills the board with stars, and drops those that are not wanted. That is far easier than to
/// leave a few out, as each line then has an exact number to get.
fn from_full_board(cx: &Context<'_>, model: &Model, budget: Budget) -> Solving {
    let board = model.constraints(cx.stop)?;
    let full = Sat::limited(cx, budget).solve(cx, &board.adding(Some(board.capacity())))?;
    let stars = full.answer.ok_or(Stopped)?;
    Ok(Credited { answer: Some(stars[..board.add()].to_vec()), method: full.method })
}

/// Branch and bound for a refutation, with the search below each node of at most `max_squares`.
pub fn over_search(max_squares: usize) -> BranchAndBound {
    let leaves = Some(Leaves { max_squares, solve: search::settle });
    BranchAndBound { aim: Aim::Refute, budget: Budget::UNLIMITED, leaves }
}

/// Tries to refute the thin rows by themselves, as if the rest of the board were empty, and then
/// the thin columns.
fn on_thin_lines(cx: &Context<'_>, model: &Model, budget: Budget) -> Solving {
    let open = Open::new(model.problem());
    for direction in Direction::STRAIGHT {
        let mut squares = Vec::new();
        let mut wide_lines = 0;
        for line in direction.lines(model.problem().shape()).filter(|&line| open.has(line)) {
            cx.stop.check()?;
            let before = squares.len();
            squares.extend(open.free_on(line).take(THIN_LINE + 1));
            if squares.len() > before + THIN_LINE {
                squares.truncate(before);
                wide_lines += 1;
            }
        }
        squares.sort_unstable();

        let needed = model.adding(model.add().saturating_sub(wide_lines));
        if squares.len() <= branch::MAX_SQUARES
            && let Some(part) = needed.restricted_to(squares, cx.stop)?.as_packing()
            && let Some(refuted @ Credited { answer: None, .. }) =
                finished(BranchAndBound::new(Aim::Refute, budget).solve(cx, &part, None))?
        {
            return Ok(refuted);
        }
    }
    Err(Stopped.into())
}

/// The engine `backtrack`, which lists in lexicographic order. The plain backtracker would learn
/// only at the bottom of the board that it had spoilt a region or a side constraint at the top. So
/// other problems go to the search, which checks ahead.
pub fn baseline(cx: &Context<'_>, model: &Model, budget: Budget, visit: Visit<'_>) -> Listing {
    match model.as_open_board() {
        Some(board) if board.as_plain().is_some() || board.n() > MAX_DRAWN_SIDE => {
            backtrack::list(cx, board, budget, visit)
        }
        _ => search::list_in_order(cx, &model.essentials(cx.stop)?, budget, visit),
    }
}
