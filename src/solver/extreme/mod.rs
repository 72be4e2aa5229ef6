//! The jobs that choose the number of queens themselves: the most that fit, and the fewest that
//! will do.

mod climb;
mod max;
mod min;

use max::Gap;
use min::Floor;

use super::engines::{Engine, SatSetup, Solver};
use super::first;
use super::prove::{ProofFile, contradicted};
use super::setup::{Setup, rejected};
use super::solve::Wishes;
use crate::board::{Checker, Placement, Problem};
use crate::context::{Credited, Queens};
use crate::error::{Attempt, Result, finished};
use crate::model::Model;
use crate::result::{Maximum, Minimum, Report, Verdict};
use crate::runtime::Stopped;

/// Which placements a list or a count goes through, in place of those with the problem's own number
/// of queens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extreme {
    /// Those with as few queens as will do.
    Fewest,
    /// Those with as many queens as fit.
    Most,
}

/// How far the search for an extreme has got.
struct Bracket {
    best: Option<Credited<Queens>>,
    /// It is proven that no placement goes past this number of queens.
    limit: usize,
    /// Whether the search came to its end.
    is_closed: bool,
}

/// The best placement that was found, with what is known of it.
struct Best {
    placement: Placement,
    /// It is proven that no placement goes past this number of queens.
    limit: usize,
    /// Whether the first placement or a proof was asked for, and the run ended without it.
    is_cut_short: bool,
}

impl Setup {
    /// Adds as many queens as fit, whatever number the problem asks for.
    pub fn maximize(
        &self,
        problem: &Problem,
        wishes: Wishes<'_>,
    ) -> Result<Report<Verdict<Maximum>>> {
        let maximum = |Best { placement, limit, is_cut_short }| Maximum {
            placement,
            at_most: limit,
            is_cut_short,
        };
        Ok(self.optimize(problem, Extreme::Most, wishes)?.map(|verdict| verdict.map(maximum)))
    }

    /// Adds as few queens as will do, whatever number the problem asks for.
    pub fn minimize(
        &self,
        problem: &Problem,
        wishes: Wishes<'_>,
    ) -> Result<Report<Verdict<Minimum>>> {
        let minimum = |Best { placement, limit, is_cut_short }| Minimum {
            placement,
            at_least: limit,
            is_cut_short,
        };
        Ok(self.optimize(problem, Extreme::Fewest, wishes)?.map(|verdict| verdict.map(minimum)))
    }

    fn optimize(
        &self,
        problem: &Problem,
        extreme: Extreme,
        wishes: Wishes<'_>,
    ) -> Result<Report<Verdict<Best>>> {
        self.report_for_any_number(problem, |solver, model| {
            let cx = solver.cx;
            let proof = wishes.proof.map(|path| ProofFile::create(cx, model, path)).transpose()?;
            let Bracket { best, limit, is_closed } = bracket(solver, model, extreme)?;

            // With no placement at all, any proof is about the number that the problem asks for.
            let refuted = match extreme {
                _ if best.is_none() => Some(model.add()),
                Extreme::Most => Some(limit + 1),
                Extreme::Fewest => limit.checked_sub(1),
            };
            let prove = |refuted: Model| match proof {
                Some(proof) => proof.refute(cx, &refuted),
                None if self.sat.proof.is_some() => {
                    match solver.solve_and_prove(&refuted)?.answer {
                        Some(_) => Err(contradicted().into()),
                        None => Ok(()),
                    }
                }
                None => Ok(()),
            };
            let proven =
                refuted.filter(|_| is_closed).map_or(Ok(()), |add| prove(model.adding(add)));
            let mut is_cut_short = finished(proven)?.is_none();
            let Some(mut best) = best else {
                let answer =
                    if is_closed && !is_cut_short { Verdict::Impossible } else { Verdict::Unknown };
                return Ok(Credited { answer, method: cx.latest() });
            };

            let model = model.adding(best.answer.len());
            if wishes.first && is_closed {
                match finished(first::solve(solver, &model))? {
                    Some(Credited { answer: Some(answer), method }) => {
                        best = Credited { answer, method }
                    }
                    _ => is_cut_short = true,
                }
            }
            let placement =
                Checker::new(model.problem()).placement(best.answer).map_err(rejected)?;
            let answer = Verdict::Solved(Best { placement, limit, is_cut_short });
            Ok(Credited { answer, method: best.method })
        })
    }
}

/// The most or the fewest queens that solve the problem. If no number will do, it is 0.
pub fn number_of_queens(solver: Solver<'_>, model: &Model, extreme: Extreme) -> Attempt<usize> {
    // The engine `count` cannot solve.
    let engine = if solver.engine == Engine::Count { Engine::Auto } else { solver.engine };
    let Bracket { best, is_closed, .. } = bracket(Solver { engine, ..solver }, model, extreme)?;
    if is_closed { Ok(best.map_or(0, |best| best.answer.len())) } else { Err(Stopped.into()) }
}

fn bracket(solver: Solver<'_>, model: &Model, extreme: Extreme) -> Result<Bracket> {
    // A proof is about one number of queens, so it is left out of the search for that number.
    let sat = &SatSetup { proof: None, ..solver.sat.clone() };
    let solver = Solver { sat, ..solver };
    if extreme == Extreme::Fewest {
        let mut floor = Floor::default();
        let is_closed = finished(floor.raise(solver, model))?.is_some();
        if !is_closed {
            solver.cx.share.refuse_foreign(solver.cx.stop)?;
        }
        return Ok(Bracket { best: floor.best, limit: floor.at_least, is_closed });
    }
    let mut gap = Gap::new(solver.cx, model);
    let is_closed = finished(gap.close(solver, model))?.is_some();
    Ok(Bracket { best: gap.best, limit: gap.too_many.saturating_sub(1), is_closed })
}
