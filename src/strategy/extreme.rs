//! The jobs that choose the number of queens themselves: the most that fit, and the fewest that will do.

use super::first;
use super::max::Gap;
use super::min::Floor;
use super::options::{Engine, Job, Options};
use super::run::{Run, rejected};
use super::solver::Solver;
use crate::board::{Checker, Fault, Placement};
use crate::context::{Credited, Queens};
use crate::error::{Attempt, Error, Result, finished};
use crate::model::Model;
use crate::result::{Maximum, Minimum, Report, Verdict};
use crate::runtime::Stopped;

/// Which placements a list or a count goes through, in place of those with the problem's own number of queens.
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

impl Run<'_> {
    /// Adds as many queens as fit, whatever number the problem asks for.
    ///
    /// Without side constraints there is always a placement, if only the empty one. With them, this fails if
    /// none is found; [`Self::try_maximize`] gives that as an answer instead.
    pub fn maximize(self) -> Result<Report<Maximum>> {
        let Report { answer, method, solver, explanation, stages, stopped, to_add } =
            self.try_maximize()?;
        match answer {
            Verdict::Solved(answer) => {
                Ok(Report { answer, method, solver, explanation, stages, stopped, to_add })
            }
            Verdict::Impossible => Err(Fault::Unmeetable.into()),
            Verdict::Unknown => Err(Error::Io(Stopped.into())),
        }
    }

    /// Like [`Self::maximize`], but the answer is [`Verdict::Impossible`] if no number of queens meets the
    /// side constraints, and [`Verdict::Unknown`] if the run was stopped before any did.
    pub fn try_maximize(self) -> Result<Report<Verdict<Maximum>>> {
        let maximum =
            |placement, at_most, is_cut_short| Maximum { placement, at_most, is_cut_short };
        self.optimize(Job::Maximize, Extreme::Most, maximum)
    }

    /// Adds as few queens as will do, whatever number the problem asks for. The answer is [`Verdict::Impossible`] if
    /// no number will do, and [`Verdict::Unknown`] if the run was stopped before any did.
    ///
    /// ```
    /// use queensat::sat::Verdict;
    /// use queensat::{Options, Problem, Run};
    ///
    /// let problem = Problem::builder(8).dominate(true).may_attack(true).build()?;
    /// let Verdict::Solved(minimum) = Run::new(&problem, &Options::default()).minimize()?.answer else { panic!() };
    /// assert_eq!((minimum.at_least, minimum.is_proven()), (5, true));
    /// # Ok::<(), queensat::Error>(())
    /// ```
    pub fn minimize(self) -> Result<Report<Verdict<Minimum>>> {
        let minimum =
            |placement, at_least, is_cut_short| Minimum { placement, at_least, is_cut_short };
        self.optimize(Job::Minimize, Extreme::Fewest, minimum)
    }

    /// `result` takes the best placement, the proven limit, and whether the first placement or a proof is lacking.
    fn optimize<T>(
        self,
        job: Job,
        extreme: Extreme,
        result: fn(Placement, usize, bool) -> T,
    ) -> Result<Report<Verdict<T>>> {
        self.report(job, None, |solver, model| {
            let proof = self.proof_file(solver.cx, model)?;
            // varisat's own proof is of one formula, so it is left out of the search.
            let options = &Options { proof: None, ..self.options.clone() };
            let Bracket { best, limit, is_closed } =
                bracket(Solver { options, ..solver }, model, extreme)?;
            // With no placement at all, any proof is about the number that the problem asks for.
            let refuted = match extreme {
                _ if best.is_none() => Some(model.add()),
                Extreme::Most => Some(limit + 1),
                Extreme::Fewest => limit.checked_sub(1),
            };
            let prove = |refuted: Model| match proof {
                Some(proof) => proof.refute(solver.cx, &refuted),
                None if self.options.proof.is_some() => solver.solve(&refuted).map(drop),
                None => Ok(()),
            };
            let proven =
                refuted.filter(|_| is_closed).map_or(Ok(()), |add| prove(model.adding(add)));
            let mut is_cut_short = finished(proven)?.is_none();
            let Some(mut best) = best else {
                let answer =
                    if is_closed && !is_cut_short { Verdict::Impossible } else { Verdict::Unknown };
                return Ok(Credited { answer, method: solver.cx.latest() });
            };
            let model = model.adding(best.answer.len());
            if self.options.first && is_closed {
                match finished(first::solve(solver, &model))? {
                    Some(Credited { answer: Some(answer), method }) => {
                        best = Credited { answer, method }
                    }
                    _ => is_cut_short = true,
                }
            }
            let placement =
                Checker::new(model.problem()).placement(best.answer).map_err(rejected)?;
            Ok(Credited {
                answer: Verdict::Solved(result(placement, limit, is_cut_short)),
                method: best.method,
            })
        })
    }

    /// The model with the number of queens that a list or a count is to go by. If no number will do, any is as good.
    pub(super) fn sized(self, solver: Solver<'_>, model: &Model) -> Attempt<Model> {
        let Some(extreme) = self.options.extreme else { return Ok(model.clone()) };
        // The engine `count` cannot solve.
        let engine =
            Some(self.options.engine).filter(|&engine| engine != Engine::Count).unwrap_or_default();
        let options = &Options { engine, ..self.options.clone() };
        let Bracket { best, is_closed, .. } =
            bracket(Solver { options, ..solver }, model, extreme)?;
        is_closed
            .then(|| model.adding(best.map_or(0, |best| best.answer.len())))
            .ok_or(Stopped.into())
    }
}

fn bracket(solver: Solver<'_>, model: &Model, extreme: Extreme) -> Result<Bracket> {
    if extreme == Extreme::Fewest {
        let mut floor = Floor::default();
        let is_closed = finished(floor.raise(solver, model))?.is_some();
        return Ok(Bracket { best: floor.best, limit: floor.at_least, is_closed });
    }
    let mut gap = Gap::new(model);
    let is_closed = finished(gap.close(solver, model))?.is_some();
    let method = gap.method.unwrap_or(solver.cx.latest());
    let best = gap.best.map(|answer| Credited { answer, method });
    Ok(Bracket { best, limit: gap.too_many.saturating_sub(1), is_closed })
}
