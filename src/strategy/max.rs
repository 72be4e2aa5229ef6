//! As many queens as fit. Solutions push the number up, and bounds push it down.

use super::options::Engine;
use crate::board::{Open, Problem, Square};
use crate::engine::bound::Bound;
use crate::engine::repair::{self, Repair};
use crate::engine::{Algorithm, Context, Queens};
use crate::error::Result;
use crate::model::Model;
use crate::result::{Method, Verdict};

/// The most queens found, and a number that is proven not to be passed.
pub fn solve(
    cx: &Context<'_>,
    named: Engine,
    engine: &dyn Algorithm,
    model: &Model<'_>,
) -> Result<(Queens, usize)> {
    let problem = model.problem;
    let (mut best, mut finder, mut at_most) = (Vec::new(), cx.method.get(), problem.room());
    if matches!(named, Engine::Auto | Engine::Repair) {
        let mut swaps = Repair::new(cx, problem);
        if !swaps.reach(cx, at_most, repair::usual_patience(problem)) && named == Engine::Auto {
            let mut bound = Bound::new(cx, model);
            while bound.at_most() > swaps.placed() && bound.rules_out(cx, bound.at_most(), 1024) {}
            at_most = bound.at_most();
        }
        (best, finder) = (swaps.queens(), Method::Repair);
    }
    while best.len() < at_most {
        // Only `auto` is quick on both sides of the maximum, so only it halves the gap.
        let step = if named == Engine::Auto { (at_most - best.len()).div_ceil(2) } else { 1 };
        let asked = best.len() + step;
        let verdict = engine.solve(cx, &model.adding(asked));
        let verdict = verdict.or_else(|halt| halt.or(Verdict::Unknown))?;
        if best.is_empty() || matches!(verdict, Verdict::Solved(_)) {
            finder = cx.method.get();
        }
        match verdict {
            Verdict::Solved(queens) => best = saturated(cx, problem, queens),
            Verdict::Impossible => at_most = asked - 1,
            Verdict::Unknown => break,
        }
    }
    cx.method.set(finder);
    Ok((best, at_most))
}

/// `queens`, and one more in every row that still has a free square.
fn saturated(cx: &Context<'_>, problem: &Problem, mut queens: Vec<Square>) -> Vec<Square> {
    let mut open = Open::new(problem);
    queens.iter().for_each(|&queen| open.place(queen));
    let rows: Vec<usize> = open.rows().collect();
    for row in rows.into_iter().take_while(|_| !cx.stop.is_due()) {
        let free = open.free_in_row(row, 0).next();
        free.inspect(|&queen| open.place(queen));
        queens.extend(free);
    }
    queens
}
