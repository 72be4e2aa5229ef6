//! `--max`: as many queens as fit. Solutions push the number up, and bounds push it down.

use super::bound::Bound;
use super::options::Engine;
use super::repair::{self, Repair};
use super::run::{Run, Verdict};
use crate::board::{Incidence, Open, Problem, Square};
use crate::error::Result;
use crate::outcome::Method;

/// The most queens found, and a number that is proven not to be passed.
pub struct Best {
    pub queens: Vec<Square>,
    /// What found `queens`.
    pub method: Method,
    pub at_most: usize,
}

pub fn solve(
    run: &Run<'_>,
    problem: &Problem,
    any_solution: impl Fn(&Problem) -> Result<Verdict>,
) -> Result<Best> {
    let mut best =
        Best { queens: Vec::new(), method: run.last_method(), at_most: problem.open_rows() };
    let engine = run.options.chosen_engine();
    let mut repair =
        matches!(engine, Engine::Auto | Engine::Repair).then(|| Repair::new(run, problem));
    let mut swap = |best: &mut Best, patience| {
        if let Some(repair) = &mut repair {
            repair.reach(run, best.at_most, patience);
            (best.queens, best.method) = (repair.queens(), Method::Repair);
        }
    };
    swap(&mut best, repair::usual_patience(problem));
    if engine == Engine::Auto
        && best.queens.len() < best.at_most
        && !run.stop.is_due()
        && let Some(board) = Incidence::of(problem, &run.stop)
    {
        let mut bound = Bound::new(run, problem, &board);
        while bound.at_most() > best.queens.len() && bound.rules_out(run, bound.at_most(), 1024) {}
        best.at_most = bound.at_most();
        swap(&mut best, 256 * board.squares().len() as u64);
    }
    while best.queens.len() < best.at_most {
        let add = best.queens.len() + 1;
        match any_solution(&problem.adding(add))? {
            Verdict::Solved(queens) => {
                (best.queens, best.method) = (saturated(run, problem, queens), run.last_method())
            }
            Verdict::Impossible => best.at_most = add - 1,
            Verdict::Unknown => break,
        }
        if best.queens.is_empty() {
            best.method = run.last_method();
        }
    }
    Ok(best)
}

/// `queens`, and one more in every row that still has a free square.
fn saturated(run: &Run<'_>, problem: &Problem, mut queens: Vec<Square>) -> Vec<Square> {
    let mut open = Open::new(problem);
    queens.iter().for_each(|&queen| open.place(queen));
    let rows: Vec<usize> = open.rows().collect();
    for row in rows.into_iter().take_while(|_| !run.stop.is_due()) {
        let free = open.free_in_row(row, 0).next();
        free.inspect(|&queen| open.place(queen));
        queens.extend(free);
    }
    queens
}
