//! The request for the backtracker's search, step by step.

use crate::board::{Problem, Square};
use crate::context::Credited;
use crate::engine::backtrack;
use crate::error::{Error, Halt, Result};
use crate::result::Method;
use crate::solver::Setup;

pub struct Trace {
    /// The added queens after each time that one is placed.
    pub positions: Vec<Vec<Square>>,
    /// Whether the search ends in a solution. `None` if it goes on past the last position.
    pub is_solved: Option<bool>,
}

/// The search for one solution, up to `limit` placements.
pub fn trace(problem: &Problem, limit: usize) -> Result<Trace> {
    let report = Setup::default().report(problem, |solver, model| {
        let board = model.as_open_board();
        let board = board.ok_or(Error::options("only a plain search can be shown step by step"))?;
        let mut positions = Vec::new();
        let mut is_cut_short = false;
        let watch = &mut |queens: &[Square]| {
            is_cut_short = positions.len() == limit;
            positions.extend((!is_cut_short).then(|| queens.to_vec()));
            !is_cut_short
        };
        let is_solved = backtrack::watch(solver.cx, board, watch).map_err(Halt::into_error)?;
        let answer = Trace { positions, is_solved: (!is_cut_short).then_some(is_solved) };
        Ok(Credited { answer, method: Method::Backtrack })
    });
    Ok(report?.answer)
}
