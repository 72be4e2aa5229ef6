//! One job on one problem, from its options to its checked answer.

use std::ops::ControlFlow;

use super::checkpoint::Checkpoint;
use super::classes::{self, Classes};
use super::options::{Engine, Job, Options};
use super::prove::ProofFile;
use super::solver::Solver;
use super::{explain, first};
use crate::board::{Checker, Fault, Placement, Problem, Symmetry};
use crate::context::{Context, Credited, Record, Solving, Visit, break_if};
use crate::error::{Attempt, Error, Result, finished};
use crate::model::{Model, symmetries};
use crate::result::{Count, Method, Outcome, Report, Tally};
use crate::runtime::{Shard, cores};

/// A problem and its options. Each method does one job, and reports on it.
///
/// All of them fail for options that do not go together, and for a problem past the chosen
/// engine's limits.
#[derive(Clone, Copy, Debug)]
pub struct Run<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) options: &'a Options,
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

    /// Passes each solution to `visit` as it is found, until `visit` breaks.
    pub fn list(
        self,
        mut visit: impl FnMut(Placement) -> ControlFlow<()>,
    ) -> Result<Report<Count>> {
        self.enumerate(Job::List, |solver, model| {
            let (mut checker, mut fault) = (Checker::new(model.problem()), None);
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
        self.enumerate(Job::Count, |solver, model| {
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

    /// Settles the number of queens, and has `work` list or count the solutions that have so many.
    fn enumerate(
        self,
        job: Job,
        work: impl FnOnce(Solver<'_>, &Model) -> Result<Credited<Count>>,
    ) -> Result<Report<Count>> {
        let mut to_add = None;
        let report = self.report(job, None, |solver, model| {
            let Some(model) = finished(self.sized(solver, model))? else {
                return Ok(Credited { answer: Count::Unknown(0), method: solver.cx.latest() });
            };
            to_add = self.options.extreme.map(|_| model.add());
            work(solver, &model)
        })?;
        Ok(Report { to_add: to_add.filter(|_| report.answer != Count::Complete(0)), ..report })
    }

    pub(super) fn proof_file(
        self,
        cx: &Context<'_>,
        model: &Model,
    ) -> Result<Option<ProofFile<'a>>> {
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
        let chooses_number =
            matches!(job, Job::Maximize | Job::Minimize) || options.extreme.is_some();
        if self.problem.is_open_ended() && !chooses_number {
            let [add, min, max] = ["ProblemBuilder::to_add", "Run::minimize", "Run::maximize"]
                .map(|name| options.naming.of(name));
            return Err(Error::Options(format!("domination needs {add}, {min} or {max}")));
        }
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
            let is_refuted = matches!(method, Some(Method::Bound | Method::Theorem));
            let may_have_some = tally.solutions > 0 || cx.is_shard && !is_refuted;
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

pub(super) fn rejected(fault: Fault) -> Error {
    Error::Solver(format!(
        "an engine's answer failed the independent check, which is a bug in queensat: {fault}"
    ))
}
