//! Answers a run of questions about one problem: is there a solution with a queen on this square, or without one?
//!
//! One varisat can take them all as assumptions, and keep what it has learned. That is many times faster than solving
//! each from nothing, unless the answer needs the bound or the swaps. So varisat has a budget for each question, and
//! the engine takes over where that runs out.

use super::options::Engine;
use super::solver::Solver;
use crate::board::Square;
use crate::context::Queens;
use crate::error::Attempt;
use crate::model::Model;
use crate::result::Method;
use crate::runtime::Budget;
use crate::sat::{Encoding, Incremental, Style};

const BUDGET: Budget = Budget::microseconds(100_000);
/// With more free squares than this in an average row, swaps answer a question sooner than varisat does.
const SPARSE_ROW: usize = 12;

pub(crate) struct Oracle<'a> {
    solver: Solver<'a>,
    model: &'a Model,
    /// Whether varisat is to be asked first.
    is_incremental: bool,
    /// It is loaded at the first question, as a puzzle may need none.
    loaded: Option<(Encoding, Incremental<'a>)>,
}

impl<'a> Oracle<'a> {
    pub fn new(solver: Solver<'a>, model: &'a Model) -> Attempt<Self> {
        let squares = model.constraints(solver.cx.stop)?.squares().len();
        let suits_swaps =
            model.as_open_board().is_some() && squares > SPARSE_ROW * model.problem().open_side();
        let is_incremental = solver.options.chosen_engine() == Engine::Auto && !suits_swaps;
        Ok(Self { solver, model, is_incremental, loaded: None })
    }

    /// A solution in which the free `square` has a queen, or has none. It has not been checked.
    pub fn ask(&mut self, square: Square, has_queen: bool) -> Attempt<Option<Queens>> {
        let (cx, problem) = (self.solver.cx, self.model.problem());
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
            match cx.stage(Method::Sat, |_| varisat.solve(assumed.as_slice(), BUDGET)) {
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
