//! As many queens as fit. Solutions push the number up, and refutations push it down.
//!
//! Without side constraints, taking a queen away leaves a valid placement. So if k queens are
//! impossible, so are more. A `min` breaks that: with "at least 3 in the top half", 2 queens are
//! impossible and 3 may not be. But a placement with more queens than all the `min`s together has
//! one that none of them needs, and that one can go. So from that number up, the old reasoning
//! holds again.

use crate::context::{Context, Queens};
use crate::engine::bound::Bound;
use crate::engine::repair::{Repair, usual_budget};
use crate::error::{Attempt, finished};
use crate::model::{Model, OpenBoard};
use crate::plan::Features;
use crate::plan::questions::{PROBE_ROUNDS, STEPS_FOR_EACH_QUEEN};
use crate::result::Method;
use crate::solver::auto;
use crate::solver::engines::{Engine, Solver};

/// What is known about the maximum so far.
pub struct Gap {
    /// The largest placement found. Side constraints may rule out even the empty one.
    pub best: Option<Queens>,
    /// What found that placement, or else what was last asked for one.
    pub method: Option<Method>,
    /// It is proven that no placement has this many queens, or more.
    pub too_many: usize,
}

impl Gap {
    pub fn new(model: &Model) -> Self {
        let best = model.sides().is_empty().then(Vec::new);
        Self { best, method: None, too_many: model.problem().room() + 1 }
    }

    /// The fewest queens that would improve on the best placement.
    fn next(&self) -> usize {
        self.best.as_ref().map_or(0, |best| best.len() + 1)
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
            self.best = Some(found.answer);
            self.method = Some(found.method);
        }
        let has_bound = engine == Engine::Auto && !Features::of(cx, model).needs_sat();
        if has_bound && self.next() < self.too_many {
            let mut bound = Bound::new(cx, model)?;
            while let Some(at_most) = bound.at_most().filter(|&at_most| at_most >= self.next())
                && bound.rules_out(cx, at_most, bound.budget_for(STEPS_FOR_EACH_QUEEN))
            {
            }
            self.too_many = bound.at_most().map_or(0, |at_most| at_most + 1);
        }
        let needed: usize = model.sides().iter().map(|side| side.min as usize).sum();
        // How far above the best placement a probe may reach.
        let mut reach = if engine == Engine::Auto { usize::MAX } else { 0 };
        while self.next() < self.too_many {
            // Only `auto` is quick on both sides of the maximum, so only it halves the gap. With
            // stars, a full board is the easiest question of all.
            let low = self.next();
            let high = self.too_many - 1;
            let is_full = model.problem().board().has_stars() && high == model.add();
            let least = if is_full { high } else { low.max(needed.min(high)) };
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
            if low <= 1 || found.answer.is_some() {
                self.method = Some(found.method);
            }
            match (found.answer, model.as_open_board()) {
                (Some(queens), Some(board)) => self.best = Some(saturated(cx, board, queens)),
                (Some(queens), None) => self.best = Some(queens),
                (None, _) => self.too_many = asked,
            }
        }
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
