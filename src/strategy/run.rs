//! One job on one problem, from its options to its checked answer.

use std::ops::ControlFlow;

use super::checkpoint::Checkpoint;
use super::classes::{self, Classes};
use super::max::Gap;
use super::options::{Engine, Job, Options};
use super::prove::ProofFile;
use super::solver::Solver;
use super::{explain, first};
use crate::board::{Checker, Fault, Placement, Problem, Symmetry};
use crate::context::{Context, Credited, Record, Solving, Visit, break_if};
use crate::error::{Attempt, Error, Result, finished};
use crate::model::{Model, symmetries};
use crate::result::{Count, Maximum, Method, Outcome, Report, Tally, Verdict};
use crate::runtime::{Shard, Stopped, cores};

/// A problem and its options. Each method does one job, and reports on it.
///
/// All of them fail for options that do not go together, and for a problem past the chosen
/// engine's limits.
#[derive(Clone, Copy, Debug)]
pub struct Run<'a> {
    pub(crate) problem: &'a Problem,
    pub(super) options: &'a Options,
}

impl<'a> Run<'a> {
    /// The clock starts with each job.
    pub fn new(problem: &'a Problem, options: &'a Options) -> Self {
        Self { problem, options }
    }

    /// Adds the queens that the problem asks for.
    pub fn solve(self) -> Result<Report<Outcome>> {
        let mut explanation = None;
        let report = self.report(Job::Solve, None, |solver, model| {
            let proof = self.proof_file(solver.cx, model)?;
            let found =
                if self.options.first { first::solve(solver, model) } else { solver.solve(model) };
            let outcome = self.checked(solver, found)?;
            if outcome.answer == Outcome::Impossible {
                if let Some(proof) = proof
                    && finished(proof.refute(solver.cx, model))?.is_none()
                {
                    return Ok(outcome.map(|_| Outcome::Unknown));
                } else if self.options.explain {
                    explanation = Some(explain::explain(solver.cx, model, outcome.method)?);
                }
            }
            Ok(outcome)
        })?;
        Ok(Report { explanation, ..report })
    }

    /// Adds as many queens as fit, whatever number the problem asks for.
    ///
    /// Without side constraints there is always a placement, if only the empty one. With them, this fails if
    /// none is found; [`Self::try_maximize`] gives that as an answer instead.
    pub fn maximize(self) -> Result<Report<Maximum>> {
        let Report { answer, method, solver, explanation, stages, stopped } =
            self.try_maximize()?;
        match answer {
            Verdict::Solved(answer) => {
                Ok(Report { answer, method, solver, explanation, stages, stopped })
            }
            Verdict::Impossible => Err(Fault::Unmeetable.into()),
            Verdict::Unknown => Err(Error::Io(Stopped.into())),
        }
    }

    /// Like [`Self::maximize`], but the answer is [`Verdict::Impossible`] if no number of queens meets the
    /// side constraints, and [`Verdict::Unknown`] if the run was stopped before any did.
    pub fn try_maximize(self) -> Result<Report<Verdict<Maximum>>> {
        self.report(Job::Maximize, None, |solver, model| {
            let (proof, mut gap) = (self.proof_file(solver.cx, model)?, Gap::new(model));
            let is_closed = finished(gap.close(solver, model))?.is_some();
            let mut method = gap.method.unwrap_or(solver.cx.latest());
            let Some(mut queens) = gap.best else {
                // No number of queens will do, so any proof is about the number that the problem asks for.
                let prove = |proof: ProofFile<'_>| finished(proof.refute(solver.cx, model));
                let is_proven = is_closed && proof.map_or(Ok(Some(())), prove)?.is_some();
                let answer = if is_proven { Verdict::Impossible } else { Verdict::Unknown };
                return Ok(Credited { answer, method });
            };
            let (best, mut is_cut_short) = (model.adding(queens.len()), false);
            if self.options.first && is_closed {
                match finished(first::solve(solver, &best))? {
                    Some(Credited { answer: Some(first), method: finder }) => {
                        (queens, method) = (first, finder)
                    }
                    _ => is_cut_short = true,
                }
            }
            if let Some(proof) = proof.filter(|_| is_closed) {
                is_cut_short |=
                    finished(proof.refute(solver.cx, &model.adding(gap.too_many)))?.is_none();
            }
            let placement = Checker::new(best.problem()).placement(queens).map_err(rejected)?;
            let maximum = Maximum { placement, at_most: gap.too_many - 1, is_cut_short };
            Ok(Credited { answer: Verdict::Solved(maximum), method })
        })
    }

    /// Passes each solution to `visit` as it is found, until `visit` breaks.
    pub fn list(
        self,
        mut visit: impl FnMut(Placement) -> ControlFlow<()>,
    ) -> Result<Report<Count>> {
        self.report(Job::List, None, |solver, model| {
            let (mut checker, mut fault) = (Checker::new(self.problem), None);
            let count = self.up_to_limit(solver, model, &mut |queens| {
                checker.placement(queens.to_vec()).map(&mut visit).unwrap_or_else(|cause| {
                    fault = Some(cause);
                    ControlFlow::Break(())
                })
            })?;
            fault.map_or(Ok(count), |fault| Err(rejected(fault)))
        })
    }

    /// Counts the solutions.
    pub fn count(self) -> Result<Report<Count>> {
        self.report(Job::Count, None, |solver, model| {
            let engine = self.options.chosen_engine();
            // With stars or side constraints, finding the symmetric solutions takes a listing anyway.
            let lists_anyway = model.as_open_board().is_none() && engine != Engine::Count;
            let lists_classes = self.options.unique && lists_anyway && !solver.cx.is_divided();
            if self.options.limit.is_some() || engine == Engine::Sat || lists_classes {
                return self.up_to_limit(solver, model, &mut |_| ControlFlow::Continue(()));
            }
            Ok(self.tally(solver, model)?.map(|(tally, is_whole)| match is_whole {
                true => Count::Complete(tally.classes()),
                false => Count::Unknown(tally.classes()),
            }))
        })
    }

    fn proof_file(self, cx: &Context<'_>, model: &Model) -> Result<Option<ProofFile<'a>>> {
        self.options.proof_for(true).map(|path| ProofFile::create(cx, model, path)).transpose()
    }

    /// Checks the options, starts the clock and does `work`.
    pub(crate) fn report<T>(
        self,
        job: Job,
        shard: Option<Shard>,
        work: impl FnOnce(Solver<'_>, &Model) -> Result<Credited<T>>,
    ) -> Result<Report<T>> {
        let options = self.options;
        options.check_share(job, shard.is_some())?;
        let (stop, record) = (options.start_clock(), Record::default());
        let (is_shard, shard) = (shard.is_some(), shard.unwrap_or(Shard::WHOLE));
        let open = |path| Checkpoint::open(path, self.problem, shard);
        let checkpoint = options.checkpoint.as_deref().map(open).transpose()?;
        let cx = &Context {
            threads: options.jobs.map_or_else(cores, |jobs| jobs.min(2 * cores())),
            seed: options.seed.unwrap_or(0),
            shard,
            is_shard,
            wants_few: options.limit.is_some(),
            observer: options.observer.as_deref(),
            journal: checkpoint.as_ref().map(|checkpoint| checkpoint as _),
            ..Context::new(&stop, &record)
        };
        let Credited { answer, method } =
            work(Solver { cx, options }, &Model::new(self.problem.clone()))?;
        checkpoint.as_ref().map(Checkpoint::close).transpose()?;
        let (stages, solver) =
            (record.stages.take(), options.solver.as_ref().map(|solver| solver.name()));
        Ok(Report { stages, solver, stopped: stop.is_due(), ..Report::new(answer, method) })
    }

    /// Gives a solver's queens the independent check. Being stopped is the outcome `Unknown`.
    pub(super) fn checked(self, solver: Solver<'_>, found: Solving) -> Result<Credited<Outcome>> {
        let (answer, method) = match finished(found)? {
            Some(Credited { answer: Some(queens), method }) => (
                Outcome::Solved(Checker::new(self.problem).placement(queens).map_err(rejected)?),
                method,
            ),
            Some(Credited { answer: None, method }) => (Outcome::Impossible, method),
            None => (Outcome::Unknown, solver.cx.latest()),
        };
        Ok(Credited { answer, method })
    }

    /// Counts the solutions, and the symmetric ones if classes are wanted. Says whether both counts are whole.
    pub(super) fn tally(
        self,
        solver: Solver<'_>,
        model: &Model,
    ) -> Result<Credited<(Tally, bool)>> {
        let (cx, mut method) = (solver.cx, None);
        let mut tally = Tally { solutions: 0, symmetric: 0, symmetries: 1 };
        let is_whole = finished((|| {
            let group = self.symmetries(cx, model)?;
            tally.symmetries = group.len() as u128;
            method = Some(solver.count(model, &mut tally.solutions)?);
            // A shard with no solution in its share may still have a share of the symmetric ones.
            let may_have_some = tally.solutions > 0 || cx.is_shard && method != Some(Method::Bound);
            if group.len() > 1 && may_have_some {
                tally.symmetric = classes::count_symmetric(cx, model, &group[1..])?;
            }
            Ok(())
        })())?;
        Ok(Credited { answer: (tally, is_whole.is_some()), method: method.unwrap_or(cx.latest()) })
    }

    /// The symmetries that solutions are taken up to: just the identity, unless classes are wanted.
    fn symmetries(self, cx: &Context<'_>, model: &Model) -> Attempt<Vec<Symmetry>> {
        match self.options.unique {
            true => Ok(symmetries(self.problem, model.sides(), cx.stop)?),
            false => Ok(vec![Symmetry::default()]),
        }
    }

    /// Lists the solutions, or one of each class, until the limit is reached or `visit` breaks.
    fn up_to_limit(
        self,
        solver: Solver<'_>,
        model: &Model,
        visit: Visit<'_>,
    ) -> Result<Credited<Count>> {
        let mut found = 0;
        let listed = self.symmetries(solver.cx, model).and_then(|group| {
            let mut classes = Classes::new(&group, self.problem.shape());
            solver.list(model, &mut |queens| {
                let first = (group.len() > 1).then(|| classes.representative(queens));
                if first == Some(None) {
                    return ControlFlow::Continue(());
                }
                found += 1;
                visit(first.flatten().as_deref().unwrap_or(queens))?;
                break_if(Some(found) == self.options.limit)
            })
        });
        Ok(match finished(listed)? {
            Some(listed) => listed
                .map(|flow| if flow.is_break() { Count::Limit } else { Count::Complete }(found)),
            None => Credited { answer: Count::Unknown(found), method: solver.cx.latest() },
        })
    }
}

fn rejected(fault: Fault) -> Error {
    Error::Solver(format!(
        "an engine's answer failed the independent check, which is a bug in queensat: {fault}"
    ))
}
