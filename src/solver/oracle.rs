//! Answers a run of questions about one problem: is there a solution with a queen on this square,
//! or without one?
//!
//! Where solutions are plentiful, local search answers most of them. One varisat can take them all
//! as assumptions, and keep what it has learned. That is many times faster than solving each from
//! nothing, unless the answer needs the bound or the swaps. So varisat has a budget for each
//! question, and the engine takes over where that runs out.

use super::engines::{Engine, Solver};
use crate::board::Square;
use crate::context::{Context, Queens};
use crate::engine::local::Local;
use crate::error::Attempt;
use crate::model::Model;
use crate::plan::Features;
use crate::plan::questions::{LOCAL_MISSES, ONE_QUESTION, suits_assumptions};
use crate::plan::solve::first_turn_on;
use crate::result::Method;
use crate::sat::{Encoding, Incremental, Style};

pub(crate) struct Oracle<'a> {
    solver: Solver<'a>,
    model: &'a Model,
    /// Local search is asked first while this is above 0. Each answer adds one, and each miss takes
    /// one.
    misses_left: i32,
    /// Whether varisat is to be asked next.
    is_incremental: bool,
    /// It is loaded at the first question, as a puzzle may need none.
    loaded: Option<(Encoding, Incremental<'a>)>,
}

impl<'a> Oracle<'a> {
    pub fn new(solver: Solver<'a>, model: &'a Model) -> Self {
        let is_incremental =
            solver.engine == Engine::Auto && suits_assumptions(&Features::of(solver.cx, model));
        let is_local = solver.engine == Engine::Auto && model.as_open_board().is_none();
        let misses_left = if is_local { LOCAL_MISSES } else { 0 };
        Self { solver, model, misses_left, is_incremental, loaded: None }
    }

    /// A solution in which the free `square` has a queen, or has none. It has not been checked.
    pub fn ask(&mut self, square: Square, has_queen: bool) -> Attempt<Option<Queens>> {
        let cx = self.solver.cx;
        let problem = self.model.problem();
        let question = || {
            Model::new(if has_queen { problem.after(&[square]) } else { problem.barring([square]) })
        };
        let whole = |rest: Queens| rest.into_iter().chain(has_queen.then_some(square)).collect();
        if has_queen && problem.to_add() == 0 {
            return Ok(None);
        }

        if self.misses_left > 0 {
            // Each question gets a seed of its own, so that its solution has new squares.
            let cx = &Context { seed: cx.seed ^ (square.row << 16 | square.col) as u64, ..*cx };
            let question = question();
            let board = question.constraints(cx.stop)?;
            let found = Local::new(cx, board).reach(
                cx,
                Some(question.add()),
                first_turn_on(board).times(8),
            );
            self.misses_left += if found.is_some() { 1 } else { -1 };
            if let Some(found) = found {
                return Ok(Some(whole(found.answer)));
            }
        }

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
        Ok(self.solver.solve(&question())?.answer.map(whole))
    }
}
