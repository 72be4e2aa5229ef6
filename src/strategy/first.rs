//! The lexicographically first solution, from any complete way to find some solution.
//!
//! Going through the squares in order, take each one that still leaves a solution. The last
//! solution found vouches for its own squares, so only the squares before them need a question.

use crate::board::{Open, Square};
use crate::engine::{Algorithm, Context, Queens};
use crate::error::Attempt;
use crate::model::Model;
use crate::result::Verdict;

pub fn solve(
    cx: &Context<'_>,
    engine: &dyn Algorithm,
    model: &Model<'_>,
) -> Attempt<Verdict<Queens>> {
    let problem = model.problem;
    let mut best = match engine.solve(cx, model)? {
        Verdict::Solved(queens) => queens,
        other => return Ok(other),
    };
    best.sort_unstable();
    let (mut open, mut finder) = (Open::new(problem), cx.method.get());
    for settled in 0..best.len() {
        let last = best[..settled].last().copied();
        let rows = open.rows().skip_while(|&row| last.is_some_and(|last| row < last.row));
        let vouched = best[settled];
        for square in rows
            .flat_map(|row| open.free_in_row(row, 0))
            .filter(|&square| Some(square) > last)
            .take_while(|&square| square < vouched)
        {
            let mut queens: Vec<Square> = [&best[..settled], &[square]].concat();
            match engine.solve(cx, &Model::new(&model.after(&queens)))? {
                Verdict::Solved(rest) => {
                    // None of these comes before `square`, or it would have been taken.
                    queens.extend(rest);
                    queens.sort_unstable();
                    (best, finder) = (queens, cx.method.get());
                    break;
                }
                Verdict::Unknown => return Ok(Verdict::Unknown),
                Verdict::Impossible => {}
            }
        }
        open.place(best[settled]);
    }
    cx.method.set(finder);
    Ok(Verdict::Solved(best))
}
