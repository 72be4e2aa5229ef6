//! As few queens as will do.
//!
//! That k queens cannot dominate a board does not show that fewer cannot: a side constraint may
//! forbid one more, or it may have to stand where it is attacked. So each number is refuted in
//! turn, from 0 up. That costs little, as each takes a fraction of the time of the next.

use crate::context::{Credited, Queens};
use crate::error::{Attempt, finished};
use crate::model::Model;
use crate::plan::questions::DESCENT;
use crate::runtime::Budget;
use crate::sat::Sat;
use crate::solver::auto::symmetric;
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
        let room = model.problem().room();
        // A run that is stopped should have a good placement to show, so a few quick tries come
        // first.
        if solver.engine == Engine::Auto && model.problem().dominates() {
            let any_number = model.constraints(cx.stop)?.adding(None);
            let mut found = Some(Sat::limited(cx, Budget::UNLIMITED).solve(cx, &any_number)?);
            while let Some(Credited { answer: Some(answer), method }) = found {
                let fewer = answer.len().checked_sub(1).map(|add| model.adding(add));
                self.best = Some(Credited { answer, method });
                found = fewer
                    .map(|fewer| finished(symmetric::solve(cx, &fewer, DESCENT, false)))
                    .transpose()?
                    .flatten();
            }
            self.at_least = if self.best.is_some() { 0 } else { room + 1 };
        }
        while self.at_least < self.best.as_ref().map_or(room + 1, |best| best.answer.len()) {
            match solver.solve(&model.adding(self.at_least))? {
                Credited { answer: Some(answer), method } => {
                    self.best = Some(Credited { answer, method })
                }
                _ => self.at_least += 1,
            }
        }
        Ok(())
    }
}
