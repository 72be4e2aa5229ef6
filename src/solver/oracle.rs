//! Answers a run of questions about one problem: is there a solution with a queen on this square,
//! or without one?
//!
//! One varisat can take them all as assumptions, and keep what it has learned. That is many times
//! faster than solving each from nothing, unless the answer needs the bound or the swaps. So
//! varisat has a budget for each question, and the engine takes over where that runs out.

use super::engines::{Engine, Solver};
use crate::board::Square;
use crate::context::Queens;
use crate::error::Attempt;
use crate::model::Model;
use crate::plan::Features;
use crate::plan::questions::{ONE_QUESTION, suits_assumptions};
use crate::result::Method;
use crate::sat::{Encoding, Incremental, Style};

pub(crate) struct Oracle<'a> {
    solver: Solver<'a>,
    model: &'a Model,
    /// Whether varisat is to be asked first.
    is_incremental: bool,
    /// It is loaded at the first question, as a puzzle may need none.
    loaded: Option<(Encoding, Incremental<'a>)>,
}

impl<'a> Oracle<'a> {
    pub fn new(solver: Solver<'a>, model: &'a Model) -> Self {
        let is_incremental =
            solver.engine == Engine::Auto && suits_assumptions(&Features::of(solver.cx, model));
        Self { solver, model, is_incremental, loaded: None }
    }

    /// A solution in which the free `square` has a queen, or has none. It has not been checked.
    pub fn ask(&mut self, square: Square, has_queen: bool) -> Attempt<Option<Queens>> {
        let cx = self.solver.cx;
        let problem = self.model.problem();
        if self.is_incremental && self.loaded.is_none() {
            let encoding = Encoding::of(
                self.model.constraints(cx.stop)?,
                Style { seed: cx.seed, ..Style::default() },
            )?;
            let varisat = Incremental::with(&encoding, cx.stop);
            self.loaded = Some((encoding, varisat));
        }
        if let Some((encoding, varisat)) = &mut self.loaded {
            let assumed =
                encoding.literal(square).map(|queen| if has_queen { queen } else { !queen });
            match cx.stage(Method::Sat, |_| varisat.solve(assumed.as_slice(), ONE_QUESTION)) {
                Ok(model) => return Ok(model.map(|model| encoding.decode(&model))),
                Err(_) => (self.is_incremental, self.loaded) = (false, None),
            }
        }
        let question = match has_queen {
            true if problem.to_add() == 0 => return Ok(None),
            true => problem.after(&[square]),
            false => problem.barring([square]),
        };
        let rest = self.solver.solve(&Model::new(question))?.answer;
        Ok(rest.map(|rest| rest.into_iter().chain(has_queen.then_some(square)).collect()))
    }
}
