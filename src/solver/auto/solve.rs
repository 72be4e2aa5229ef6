//! Carries out a [plan for solving](crate::plan::solve). Only a complete engine, a checked
//! certificate or a theorem ever says that there is no solution.

use super::prune::{pruned, with_cuts};
use super::{repair, symmetric};
use crate::board::{Direction, MAX_DRAWN_SIDE, Square};
use crate::context::{Context, Credited, Listing, Solving, Visit, first_of};
use crate::engine::bound::{self, Bound};
use crate::engine::branch::{self, Aim, BranchAndBound, Leaves};
use crate::engine::local::Local;
use crate::engine::relaxation::Sense;
use crate::engine::repair::Repair;
use crate::engine::{backtrack, frames, parity, search, torus};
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
    let aside = &cx.without_checkpoint();
    let mut opening = Engines::new(aside, model, rounds);
    let found = opening.follow(&plan::opening(&features));
    if !has_passed(&found) {
        return found;
    }

    let pruned = if features.is_open_board { pruned(cx, model)? } else { with_cuts(cx, model) };
    let mut sequel =
        Engines { saving: cx, swaps: opening.swaps, ..Engines::new(aside, &pruned, rounds) };
    sequel.follow(&plan::sequel(&Features::of(cx, &pruned)))
}

/// The method that shows at once that there is no solution, if one does.
pub fn refute(cx: &Context<'_>, model: &Model) -> Attempt<Option<Method>> {
    let plan = plan::refutation(&Features::of(cx, model));
    Ok(finished(Engines::new(cx, model, 0).follow(&plan))?.map(|refuted| refuted.method))
}

/// Whether an engine has left the problem to the others, as its budget ran out or its formula is
/// too large.
pub fn has_passed<T>(turn: &Attempt<T>) -> bool {
    matches!(turn, Err(Halt::Stopped(_) | Halt::Failed(Error::TooLarge(_))))
}

/// The engines at work on one model, with what they keep from one phase to the next.
struct Engines<'a> {
    cx: &'a Context<'a>,
    /// The context with any checkpoint, for the tactic that runs to the end.
    saving: &'a Context<'a>,
    model: &'a Model,
    /// The limit on the rounds of a plan.
    rounds: u32,
    swaps: Option<Repair<'a>>,
    local: Option<Local<'a>>,
    /// One for each sense that may refute the model, once the bound has had a turn.
    bounds: Vec<Bound<'a>>,
    are_weights_tight: Option<bool>,
}

impl<'a> Engines<'a> {
    fn new(cx: &'a Context<'a>, model: &'a Model, rounds: u32) -> Self {
        Self {
            cx,
            saving: cx,
            model,
            rounds,
            swaps: None,
            local: None,
            bounds: Vec::new(),
            are_weights_tight: None,
        }
    }

    /// Runs the phases until one gives a verdict. If none does, it ends as the last one did.
    fn follow(&mut self, plan: &Plan) -> Solving {
        self.cx.note_plan(plan);
        let mut turn = self.take_turns(&plan.phases, 0);
        for round in (0..self.rounds).take_while(|_| !plan.rounds.is_empty()) {
            if !has_passed(&turn) {
                return turn;
            }
            self.cx.stop.check()?;
            if let Some((_, tactic)) = plan.ending.filter(|&(after, _)| round == after) {
                return self.run(tactic, Budget::UNLIMITED);
            }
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
                self.bounds.iter().all(|bound| bound.has_hope(self.model.add()))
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
        let model = self.model;
        let saves = tactic.divides_work() && budget == Budget::UNLIMITED;
        let cx = if saves { self.saving } else { self.cx };
        let constraints = || model.essentials(cx.stop);
        match tactic {
            Tactic::Overfull => cx.answer(Method::Bound, |_| Ok(None)),
            Tactic::Theorem => cx.answer(Method::Theorem, |_| Ok(None)),
            Tactic::Narrowed => Ok(narrowing::solve(cx, model)?.ok_or(Stopped)?),
            Tactic::Progression => {
                let board = model.as_open_board().ok_or(Stopped)?;
                Ok(torus::progression(cx, board).ok_or(Stopped)?.map(Some))
            }
            Tactic::Shifts => {
                let corner = Square::new(0, 0);
                let rest =
                    solve_within(cx, &Model::new(model.problem().after(&[corner])), self.rounds)?;
                Ok(rest.map(|rest| rest.map(|rest| [vec![corner], rest].concat())))
            }
            Tactic::Repair => {
                Ok(self.swaps()?.reach(cx, model.add(), budget).ok_or(Stopped)?.map(Some))
            }
            Tactic::RepairAroundSides => repair::around_sides(cx, model),
            Tactic::RepairWithSat => repair::persist(cx, model, self.swaps()?),
            Tactic::Local => {
                let board = model.constraints(cx.stop)?;
                let local = self.local.get_or_insert_with(|| Local::new(cx, board));
                Ok(local.reach(cx, Some(model.add()), budget).ok_or(Stopped)?.map(Some))
            }
            Tactic::Parity => {
                let board = model.constraints(cx.stop)?;
                let required = model.required_families(board);
                let odd = || parity::contradiction(board, &required, cx.stop).ok_or(Stopped);
                cx.answer(Method::Parity, |_| Ok(odd().map(|_| None)?))
            }
            Tactic::Bound => {
                if self.bounds.is_empty() {
                    let new = |sense| Bound::new(cx, model, sense);
                    self.bounds = bound::senses(model).map(new).collect::<Result<_, _>>()?;
                }
                let mut bounds = self.bounds.iter_mut();
                let is_refuted = bounds.any(|bound| bound.rules_out(cx, model.add(), budget));
                Ok(is_refuted
                    .then_some(Credited { answer: None, method: Method::Bound })
                    .ok_or(Stopped)?)
            }
            Tactic::Search => search::solve(cx, &constraints()?, budget),
            Tactic::BranchToFind => BranchAndBound::new(Aim::Find, self.sense(), budget).solve(
                cx,
                &constraints()?,
                None,
            ),
            Tactic::BranchToRefute => BranchAndBound::new(Aim::Refute, self.sense(), budget).solve(
                cx,
                &constraints()?,
                None,
            ),
            Tactic::BranchOverSearch => {
                over_search(search::BATCH_SQUARES).solve(cx, &constraints()?, None)
            }
            Tactic::BranchOnThinLines => on_thin_lines(cx, model, budget),
            Tactic::Backtrack => {
                cx.stop.check()?;
                first_of(|visit| baseline(cx, model, budget, visit))
            }
            Tactic::Sat => Sat::limited(cx, budget).solve(cx, &constraints()?),
            Tactic::SatUpToSymmetry => symmetric::solve(cx, model, budget, false),
            Tactic::SatInCubes => symmetric::solve(cx, model, budget, true),
            Tactic::Lattices => {
                Ok(frames::on_lattices(cx, model.as_domination().ok_or(Stopped)?, budget)?
                    .map(Some))
            }
            Tactic::Frames => frames::solve(cx, model.as_domination().ok_or(Stopped)?),
        }
    }

    fn swaps(&mut self) -> Result<&mut Repair<'a>, Stopped> {
        let board = self.model.as_open_board().ok_or(Stopped)?;
        Ok(self.swaps.get_or_insert_with(|| Repair::new(self.cx, board)))
    }

    /// The sense in which the bound has come nearer to a refutation.
    fn sense(&self) -> Sense {
        let slack = |bound: &Bound<'_>| bound.slack(self.model.add());
        let nearest = self.bounds.iter().min_by(|a, b| slack(a).total_cmp(&slack(b)));
        nearest.map_or(Sense::Most, Bound::sense)
    }

    fn packing(&self) -> Attempt<Packing> {
        Ok(self.model.constraints(self.cx.stop)?.as_packing().ok_or(Stopped)?)
    }
}

/// Branch and bound for a refutation, with the search below each node of at most `max_squares`.
pub fn over_search(max_squares: usize) -> BranchAndBound {
    let leaves = Some(Leaves { max_squares, solve: search::settle });
    BranchAndBound { aim: Aim::Refute, sense: Sense::Most, budget: Budget::UNLIMITED, leaves }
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
            && let Some(refuted @ Credited { answer: None, .. }) = finished(
                BranchAndBound::new(Aim::Refute, Sense::Most, budget).solve(cx, &part, None),
            )?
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
