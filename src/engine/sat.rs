//! The SAT engine: encode, run varisat, decode.
//!
//! For a few queens on a roomy board, building the exact formula costs far more than solving it.
//! So `solve` first tries formulas over a handful of squares. Such a formula can find a solution,
//! but only the exact one can say that there is none.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;

use itertools::Itertools;

use super::run::{Ending, Run, Verdict, Visit};
use crate::board::{Incidence, Open, Problem, Square};
use crate::cnf::{Formula, Reply};
use crate::decoder;
use crate::encoder::Encoding;
use crate::error::Result;
use crate::outcome::{Method, Work};
use crate::sat::embedded::{self, Effort};
use crate::sat::proof;

/// The squares that each row gets in the successive narrowed formulas.
const WIDTHS: [usize; 3] = [4, 12, 48];
/// A narrowed formula that needs more than this is harder than the next wider one.
const NARROWED_EFFORT: Effort = Effort(1 << 16);
const MAX_NARROWED_SQUARES: usize = 1 << 20;

/// Whether narrowed formulas are worth a try. On a nearly full board, varisat finds a subset of
/// the squares much harder than all of them.
pub fn is_roomy(problem: &Problem) -> bool {
    problem.to_add() <= problem.open_rows() / 2
}

pub fn solve(run: &Run<'_>, problem: &Problem) -> Result<Verdict> {
    // A named encoding, and a proof, are about the formula that `encode` writes.
    if is_roomy(problem)
        && !run.options.style().names_an_encoding()
        && run.options.proof.is_none()
        && let Some(queens) = solve_narrowed(run, problem)?
    {
        return Ok(Verdict::Solved(queens));
    }
    solve_exact(run, problem, Effort::UNLIMITED)
}

pub fn solve_narrowed(run: &Run<'_>, problem: &Problem) -> Result<Option<Vec<Square>>> {
    let add = problem.to_add();
    for width in
        WIDTHS.into_iter().take_while(|&width| add.saturating_mul(width) <= MAX_NARROWED_SQUARES)
    {
        let encode =
            || Encoding::over(Incidence::new(narrow(problem, width)), add, run.options.style());
        if let Verdict::Solved(queens) = attempt(run, encode, NARROWED_EFFORT)? {
            return Ok(Some(queens));
        }
    }
    Ok(None)
}

pub fn solve_exact(run: &Run<'_>, problem: &Problem, effort: Effort) -> Result<Verdict> {
    attempt(run, || exact(run, problem), effort)
}

pub fn enumerate(run: &Run<'_>, problem: &Problem, visit: Visit<'_>) -> Result<Ending> {
    run.stage(Method::Sat, |work| {
        let encoding = timed(work, || exact(run, problem))?;
        let mut ending = Ending::Stopped;
        work.encode_time += embedded::enumerate(encoding.clone(), &run.stop, &mut |reply| {
            ending = match reply {
                Reply::Satisfiable(model) => {
                    match visit(&decoder::queens(encoding.squares(), &model)) {
                        ControlFlow::Continue(()) => return ControlFlow::Continue(()),
                        ControlFlow::Break(()) => Ending::Declined,
                    }
                }
                Reply::Unsatisfiable => Ending::Exhausted,
                Reply::Unknown => Ending::Stopped,
            };
            ControlFlow::Break(())
        })?;
        Ok(ending)
    })
}

/// A formula with the models of the exact one. Too many queens need no squares to be impossible,
/// which answers boards of any size.
fn exact(run: &Run<'_>, problem: &Problem) -> Result<Encoding> {
    let style = run.options.style();
    if problem.to_add() > problem.open_rows() && run.options.proof.is_none() {
        return Encoding::over(Incidence::new(Vec::new()), problem.to_add(), style);
    }
    Encoding::exact(problem, style, &run.stop)
}

fn attempt(
    run: &Run<'_>,
    encode: impl FnOnce() -> Result<Encoding>,
    effort: Effort,
) -> Result<Verdict> {
    run.stage(Method::Sat, |work| {
        if run.stop.is_due() {
            return Ok(Verdict::Unknown);
        }
        let encoding = match timed(work, encode) {
            Err(error) if error.is_stopped() => return Ok(Verdict::Unknown),
            encoding => encoding?,
        };
        let (reply, load_time) = match &run.options.proof {
            Some(path) => proof::solve(encoding.clone(), path, &run.stop)?,
            None => embedded::solve(encoding.clone(), effort, &run.stop)?,
        };
        work.encode_time += load_time;
        Ok(match reply {
            Reply::Satisfiable(model) => {
                Verdict::Solved(decoder::queens(encoding.squares(), &model))
            }
            Reply::Unsatisfiable => Verdict::Impossible,
            Reply::Unknown => Verdict::Unknown,
        })
    })
}

fn timed(work: &mut Work, encode: impl FnOnce() -> Result<Encoding>) -> Result<Arc<Encoding>> {
    let start = Instant::now();
    let encoding = encode()?;
    work.formula =
        work.formula.into_iter().chain([encoding.size()]).max_by_key(|size| size.clauses);
    work.encode_time += start.elapsed();
    Ok(Arc::new(encoding))
}

/// Up to `width` free squares from each of the first `add` rows that have any. Each row starts two
/// open columns further right than the last, a knight's move, so that few of them attack each other.
fn narrow(problem: &Problem, width: usize) -> Vec<Square> {
    let open = Open::new(problem);
    let starts = open.cols().step_by(2).take(problem.to_add()).collect_vec();
    let window = |(row, &start): (usize, &usize)| {
        let wrapped = open.free_in_row(row, 0).take_while(|square| square.col < start);
        open.free_in_row(row, start).chain(wrapped).take(width).sorted().collect_vec()
    };
    let rows = open.rows().zip(starts.iter().cycle());
    rows.map(window)
        .filter(|squares| !squares.is_empty())
        .take(problem.to_add())
        .flatten()
        .collect()
}
