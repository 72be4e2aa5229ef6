//! As many queens as fit. Solutions push the number up, and refutations push it down.
//!
//! Without side constraints, taking a queen away leaves a valid placement. So if k queens are
//! impossible, so are more. A `min` breaks that: with "at least 3 in the top half", 2 queens are
//! impossible and 3 may not be. But a placement with more queens than all the `min`s together has
//! one that none of them needs, and that one can go. So from that number up, the old reasoning
//! holds again.

use super::climb::climb;
use crate::context::{Context, Credited, Queens};
use crate::engine::bound::Bound;
use crate::engine::local::Local;
use crate::engine::relaxation::Sense;
use crate::engine::repair::{Repair, usual_budget};
use crate::error::{Attempt, finished};
use crate::model::{Model, OpenBoard};
use crate::plan::questions::{FIRST_BOUND_STEPS, PROBE_ROUNDS, climbs};
use crate::plan::solve::first_turn_on;
use crate::solver::auto;
use crate::solver::engines::{Engine, Solver};

/// What is known about the maximum so far.
pub struct Gap {
    /// The largest placement found. Side constraints may rule out even the empty one.
    pub best: Option<Credited<Queens>>,
    /// It is proven that no placement has this many queens, or more.
    pub too_many: usize,
}

impl Gap {
    pub fn new(cx: &Context<'_>, model: &Model) -> Self {
        let empty = Credited { answer: Vec::new(), method: cx.latest() };
        Self {
            best: model.sides().is_empty().then_some(empty),
            too_many: model.problem().room() + 1,
        }
    }

    /// The fewest queens that would improve on the best placement.
    fn next(&self) -> usize {
        self.best.as_ref().map_or(0, |best| best.answer.len() + 1)
    }

    /// Narrows the gap until it is closed, or until the solver is stopped.
    pub fn close(&mut self, solver: Solver<'_>, model: &Model) -> Attempt<()> {
        let Solver { cx, engine, .. } = solver;
        let model = &model.adding(model.problem().room());
        let model =
            &if engine == Engine::Auto { auto::with_cuts(cx, model) } else { model.clone() };
        if let (Engine::Auto | Engine::Repair, Some(board)) = (engine, model.as_open_board()) {
            let mut swaps = Repair::new(cx, board);
            let found = swaps
                .reach(cx, model.add(), usual_budget(&board))
                .unwrap_or_else(|| swaps.queens());
            self.best = Some(found);
        }
        if engine == Engine::Auto && self.next() < self.too_many {
            self.squeeze(cx, model)?;
        }

        let needed: usize = model.sides().iter().map(|side| side.min as usize).sum();
        // How far above the best placement a probe may reach.
        let mut reach = if engine == Engine::Auto { usize::MAX } else { 0 };
        while self.next() < self.too_many {
            // Only `auto` is quick on both sides of the maximum, so only it halves the gap.
            let low = self.next();
            let high = self.too_many - 1;
            let least = low.max(needed.min(high));
            let asked = low.midpoint(high).min(low.saturating_add(reach)).max(least);
            // A number in mid-gap may be far harder than the maximum itself, and need never be
            // settled. So its probe has a budget, and the next one keeps closer to the best
            // placement.
            let found = if asked == least {
                solver.solve(&model.adding(asked))?
            } else if let Some(found) =
                finished(auto::solve_within(cx, &model.adding(asked), PROBE_ROUNDS))?
            {
                found
            } else {
                cx.stop.check()?;
                reach = (asked - least) / 2;
                continue;
            };
            let Credited { answer, method } = found;
            match (answer, model.as_open_board()) {
                (Some(queens), Some(board)) => {
                    self.best = Some(Credited { answer: saturated(cx, board, queens), method });
                }
                (Some(answer), None) => self.best = Some(Credited { answer, method }),
                (None, _) => self.too_many = asked,
            }
            if let Some(empty) = self.best.as_mut().filter(|best| best.answer.is_empty()) {
                empty.method = method;
            }
        }
        Ok(())
    }

    /// Narrows the gap from below by local search, and from above by the bound.
    fn squeeze(&mut self, cx: &Context<'_>, model: &Model) -> Attempt<()> {
        let mut bound = Bound::new(cx, model, Sense::Most)?;
        if let Some(listed) = model.listed(cx.stop)?.filter(|listed| climbs(model, listed)) {
            let local = &mut Local::new(cx, listed);
            climb(cx, local, Sense::Most, bound.at_most(), first_turn_on(listed), &mut self.best);
        }
        let open = self.next() as i128..=bound.at_most();
        bound.tighten(cx, open, bound.budget_for(FIRST_BOUND_STEPS));
        self.too_many = usize::try_from(bound.at_most() + 1).unwrap_or(0);
        Ok(())
    }
}

/// `queens`, and one more in every row that still has a free square.
fn saturated(cx: &Context<'_>, board: OpenBoard<'_>, mut queens: Queens) -> Queens {
    let mut open = board.open();
    queens.iter().for_each(|&queen| open.place(queen));
    let rows: Vec<usize> = open.rows().collect();
    for row in rows.into_iter().take_while(|_| !cx.stop.is_due()) {
        let free = open.free_in_row(row, 0).next();
        free.inspect(|&queen| open.place(queen));
        queens.extend(free);
    }
    queens
}
