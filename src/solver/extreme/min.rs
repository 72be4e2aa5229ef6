//! As few queens as will do.
//!
//! That k queens cannot dominate a board does not show that fewer cannot: a side constraint may
//! forbid one more, or it may have to stand where it is attacked. So each number is refuted in
//! turn, from the bound up. That costs little, as each takes a fraction of the time of the next.

use itertools::iproduct;

use super::climb::climb;
use crate::context::{Context, Credited, Queens};
use crate::engine::bound::Bound;
use crate::engine::frames;
use crate::engine::local::Local;
use crate::engine::relaxation::Sense;
use crate::error::{Attempt, finished};
use crate::model::{Constraints, Model};
use crate::plan::Features;
use crate::plan::questions::{
    DESCENT_PROBE_ROUNDS, DESCENT_ROUNDS, FIRST_BOUND_STEPS, LATTICE_TURNS,
};
use crate::plan::solve::first_turn_on;
use crate::share::Checkpoint;
use crate::solver::auto;
use crate::solver::engines::{Engine, Solver};

/// What is known about the minimum so far.
#[derive(Default)]
pub struct Floor {
    /// The smallest placement found.
    pub best: Option<Credited<Queens>>,
    /// It is proven that no placement has fewer queens than this.
    pub at_least: usize,
}

impl Floor {
    /// Raises the floor until it meets a placement or passes the room on the board, or the solver
    /// is stopped.
    pub fn raise(&mut self, solver: Solver<'_>, model: &Model) -> Attempt<()> {
        let cx = solver.cx;
        let aside = &cx.without_checkpoint();
        let is_auto = solver.engine == Engine::Auto && !model.sides().is_empty();
        if is_auto && let Some(listed) = model.listed(cx.stop)? {
            self.best = on_lattices(aside, model);
            if self.best.is_none() {
                self.squeeze(aside, model, listed)?;
            }
        }

        self.at_least = self.at_least.max(cx.share.checkpoint.map_or(0, Checkpoint::queens));
        while self.is_open(model) {
            cx.share.turn_to(self.at_least);
            self.record(solver.solve(&model.adding(self.at_least))?);
        }
        Ok(())
    }

    /// Closes in from both sides with growing budgets, so that a run that is stopped has a good
    /// placement to show.
    fn squeeze(&mut self, cx: &Context<'_>, model: &Model, listed: &Constraints) -> Attempt<()> {
        let local = &mut Local::new(cx, listed);
        let turn = first_turn_on(listed);
        climb(cx, local, Sense::Fewest, 0, turn, &mut self.best);

        let mut bound = Bound::new(cx, model, Sense::Fewest)?;
        let open = Sense::Fewest.score(self.ceiling(model)) + 1..=0;
        bound.tighten(cx, open, bound.budget_for(FIRST_BOUND_STEPS));
        self.at_least = usize::try_from(-bound.at_most()).unwrap_or(usize::MAX);

        for round in 0..DESCENT_ROUNDS {
            if !self.is_open(model) {
                break;
            }
            let limit = Sense::Fewest.score(self.at_least);
            climb(cx, local, Sense::Fewest, limit, turn.times(1 << round), &mut self.best);
            while self.is_open(model)
                && round <= DESCENT_PROBE_ROUNDS
                && let lowest = model.adding(self.at_least)
                && let Some(found) = finished(auto::solve_within(cx, &lowest, round))?
            {
                self.record(found);
            }
        }
        Ok(())
    }

    /// The number of queens in the best placement, or without one a number that is too many.
    fn ceiling(&self, model: &Model) -> usize {
        self.best.as_ref().map_or(model.problem().room() + 1, |best| best.answer.len())
    }

    fn is_open(&self, model: &Model) -> bool {
        self.at_least < self.ceiling(model)
    }

    /// Takes in the answer for `at_least` queens.
    fn record(&mut self, Credited { answer, method }: Credited<Option<Queens>>) {
        match answer {
            Some(answer) => self.best = Some(Credited { answer, method }),
            None => self.at_least += 1,
        }
    }
}

/// On a bare board that is to be dominated, the fewest queens that a lattice readily takes. They
/// are nearly always the fewest of all.
fn on_lattices(cx: &Context<'_>, model: &Model) -> Option<Credited<Queens>> {
    iproduct!(LATTICE_TURNS, 0..model.problem().n()).find_map(|(budget, add)| {
        let model = model.adding(add);
        let board = Features::of(cx, &model).frames().filter(|board| board.is_bare())?;
        frames::on_lattices(cx, board, budget).ok()
    })
}
