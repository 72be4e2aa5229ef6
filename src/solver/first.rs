//! The lexicographically first solution, from any complete way to find some solution.
//!
//! Go through the squares in order, and take each one that still leaves a solution. The last
//! solution that was found vouches for its own squares, so only the squares before them need a
//! question. Each question is about the whole problem, with its side constraints and its full
//! number of queens.

use super::auto;
use super::engines::{Engine, Solver};
use crate::board::Square;
use crate::context::{Credited, Solving, first_of};
use crate::model::{Model, Open};
use crate::plan::{Features, questions};

pub fn solve(solver: Solver<'_>, model: &Model) -> Solving {
    let Solver { cx, engine, .. } = solver;
    if engine == Engine::Auto
        && let Some(budget) = questions::first_by_backtracking(&Features::of(cx, model))
        && let found = first_of(|visit| auto::baseline(cx, model, budget, visit))
        && !auto::has_passed(&found)
    {
        return found;
    }

    let (mut best, mut method) = match solver.solve(model)? {
        // The backtracker's first solution is the first of all.
        Credited { answer: Some(queens), method } if engine != Engine::Backtrack => {
            (queens, method)
        }
        found => return Ok(found),
    };
    best.sort_unstable();
    let mut open = Open::new(model.problem());
    for settled in 0..best.len() {
        let last = best[..settled].last().copied();
        let rows = open.rows().skip_while(|&row| last.is_some_and(|last| row < last.row));
        let vouched = best[settled];
        for square in rows
            .flat_map(|row| open.free_in_row(row, 0))
            .filter(|&square| Some(square) > last)
            .take_while(|&square| square < vouched)
        {
            let queens: Vec<Square> = [&best[..settled], &[square]].concat();
            let found = solver.solve(&Model::new(model.problem().after(&queens)))?;
            if let Some(rest) = found.answer {
                // None of the rest comes before `square`, or it would have been taken.
                best = [queens, rest].concat();
                method = found.method;
                best.sort_unstable();
                break;
            }
        }
        open.place(best[settled]);
    }
    Ok(Credited { answer: Some(best), method })
}
