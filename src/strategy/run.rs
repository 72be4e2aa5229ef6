//! One job on one problem, from its options to its checked answer.

use std::io::{BufWriter, Write};
use std::ops::ControlFlow;

use super::checkpoint::Checkpoint;
use super::classes::Classes;
use super::options::{Engine, Options};
use super::prove::ProofFile;
use super::{auto, explain, first, max};
use crate::board::{Checker, Fault, Placement, Problem, Symmetry};
use crate::dump;
use crate::encoder::Encoding;
use crate::engine::{Algorithm, Context, Ending, Job, Queens, Visit, symmetric};
use crate::error::{Attempt, Error, Halt, Result};
use crate::model::Model;
use crate::proof::Opb;
use crate::result::{Count, Maximum, Outcome, Report, Tally, Verdict};
use crate::runtime::{Shard, Stop, cores};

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
        let report = self.report(Job::Solve, None, |cx, engine, model| {
            let proof = self.proof_file(cx, model)?;
            let verdict = if self.options.first {
                self.first(cx, engine, model)
            } else {
                engine.solve(cx, model)
            };
            let outcome = self.checked(verdict)?;
            if let Some(proof) = proof
                && outcome == Outcome::Impossible
                && !proof.refute(cx, model)?
            {
                return Ok(Outcome::Unknown);
            }
            if self.options.explain && outcome == Outcome::Impossible {
                explanation = Some(explain::explain(cx, model)?);
            }
            Ok(outcome)
        })?;
        Ok(Report { explanation, ..report })
    }

    /// Adds as many queens as fit, whatever number the problem asks for.
    pub fn maximize(self) -> Result<Report<Maximum>> {
        self.report(Job::Maximize, None, |cx, engine, model| {
            let proof = self.proof_file(cx, model)?;
            let (mut queens, at_most) =
                max::solve(cx, self.options.chosen_engine(), engine, model)?;
            let mut is_cut_short = false;
            if self.options.first && queens.len() == at_most {
                let first = self.first(cx, engine, &model.adding(at_most));
                match first.or_else(|halt| halt.or(Verdict::Unknown))? {
                    Verdict::Solved(first) => queens = first,
                    Verdict::Impossible | Verdict::Unknown => is_cut_short = true,
                }
            }
            if let Some(proof) = proof
                && queens.len() == at_most
            {
                is_cut_short |= !proof.refute(cx, &model.adding(at_most + 1))?;
            }
            let problem = self.problem.adding(queens.len());
            let placement = Checker::new(&problem).placement(queens).map_err(rejected)?;
            Ok(Maximum { placement, at_most, is_cut_short })
        })
    }

    /// Passes each solution to `visit` as it is found, until `visit` breaks.
    pub fn list(
        self,
        mut visit: impl FnMut(Placement) -> ControlFlow<()>,
    ) -> Result<Report<Count>> {
        self.report(Job::List, None, |cx, engine, model| {
            let (mut checker, mut fault) = (Checker::new(self.problem), None);
            let count = self.up_to_limit(cx, engine, model, &mut |queens| {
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
        self.report(Job::Count, None, |cx, engine, model| {
            if self.options.limit.is_some() || self.options.chosen_engine() == Engine::Sat {
                return self.up_to_limit(cx, engine, model, &mut |_| ControlFlow::Continue(()));
            }
            let all = engine.count(cx, model).or_else(|halt| halt.or(Count::Unknown(0)))?;
            let (tally, complete) = self.tally(cx, all, all == Count::Complete(0));
            Ok(if complete { Count::Complete } else { Count::Unknown }(tally.classes()))
        })
    }

    /// Writes the exact formula as DIMACS, with the comments that a [`Dump`](crate::sat::Dump)
    /// reads. Fails with [`Error::Io`] if writing fails or is not done in time.
    pub fn encode(self, out: impl Write) -> Result<Report<()>> {
        self.report(Job::Encode, None, |cx, _, model| {
            let encoding =
                Encoding::of(model, self.options.style(), cx.stop).map_err(Halt::into_error)?;
            let mut out = BufWriter::new(out);
            dump::write(
                &mut out,
                self.problem,
                &encoding,
                self.options.ind,
                self.options.annotate,
                cx.stop,
            )?;
            Ok(out.flush()?)
        })
    }

    /// Writes the exact problem as OPB, for pseudo-Boolean solvers and for VeriPB. Its variables are
    /// the free squares in reading order.
    pub fn encode_opb(self, out: impl Write) -> Result<Report<()>> {
        let Options { amo, cardinality, seed, ind, annotate, .. } = self.options;
        if amo.is_some() || cardinality.is_some() || seed.is_some() || *ind || *annotate {
            let options = "Options::amo, Options::cardinality, Options::seed, Options::ind and Options::annotate";
            return Err(Error::Options(format!("{options} have no effect on OPB")));
        }
        self.report(Job::Encode, None, |cx, _, model| {
            let mut out = BufWriter::new(out);
            Opb::new(model, cx.stop).map_err(Halt::into_error)?.write(&mut out, cx.stop)?;
            Ok(out.flush()?)
        })
    }

    fn proof_file(self, cx: &Context<'_>, model: &Model<'_>) -> Result<Option<ProofFile<'a>>> {
        self.options.proof_for(true).map(|path| ProofFile::create(cx, model, path)).transpose()
    }

    /// Checks the options, starts the clock and does `work`.
    pub(crate) fn report<T>(
        self,
        job: Job,
        shard: Option<Shard>,
        work: impl FnOnce(&Context<'_>, &dyn Algorithm, &Model<'_>) -> Result<T>,
    ) -> Result<Report<T>> {
        let options = self.options;
        options.check_share(job, shard.is_some())?;
        let stop = options
            .stop
            .clone()
            .unwrap_or_else(|| Stop::new(options.timeout, options.cancel.clone()).into());
        let shard = shard.unwrap_or(Shard::WHOLE);
        let checkpoint = options
            .checkpoint
            .as_ref()
            .map(|path| Checkpoint::open(path, self.problem, shard))
            .transpose()?;
        let threads = options.jobs.map_or_else(cores, |jobs| jobs.min(2 * cores()));
        let mut cx = Context::new(&stop, threads, options.seed.unwrap_or(0));
        (cx.shard, cx.observer) = (shard, options.observer.as_deref());
        cx.journal = checkpoint.as_ref().map(|checkpoint| checkpoint as _);
        cx.wants_few = options.limit.is_some();
        let answer = work(&cx, &*options.algorithm(), &Model::new(self.problem))?;
        checkpoint.as_ref().map(Checkpoint::close).transpose()?;
        let (stages, solver) =
            (cx.stages.take(), options.solver.as_ref().map(|solver| solver.name()));
        Ok(Report {
            stages,
            solver,
            stopped: stop.is_due(),
            ..Report::new(answer, cx.method.get())
        })
    }

    fn first(
        self,
        cx: &Context<'_>,
        engine: &dyn Algorithm,
        model: &Model<'_>,
    ) -> Attempt<Verdict<Queens>> {
        match self.options.chosen_engine() {
            _ if engine.scope().ordered => engine.solve(cx, model),
            Engine::Auto => auto::first(cx, model),
            _ => first::solve(cx, engine, model),
        }
    }

    pub(super) fn checked(self, verdict: Attempt<Verdict<Queens>>) -> Result<Outcome> {
        let verdict = verdict.or_else(|halt| halt.or(Verdict::Unknown))?;
        verdict.checked(|queens| Checker::new(self.problem).placement(queens).map_err(rejected))
    }

    /// Adds what classes need to a count of `all` solutions, and says whether both are complete.
    pub(super) fn tally(self, cx: &Context<'_>, all: Count, is_impossible: bool) -> (Tally, bool) {
        let (group, method) = (self.symmetries(), cx.method.get());
        let symmetric = match all {
            Count::Complete(_) if group.len() > 1 && !is_impossible => {
                symmetric::count(cx, self.problem, &group[1..])
            }
            Count::Complete(_) => Some(0),
            Count::Limit(_) | Count::Unknown(_) => None,
        };
        cx.method.set(method);
        let symmetries = group.len().max(1) as u128;
        let tally = Tally { solutions: all.found(), symmetric: symmetric.unwrap_or(0), symmetries };
        (tally, symmetric.is_some())
    }

    /// Those that solutions are taken up to: none unless classes are wanted.
    fn symmetries(self) -> Vec<Symmetry> {
        if self.options.unique { Symmetry::of(self.problem) } else { Vec::new() }
    }

    fn up_to_limit(
        self,
        cx: &Context<'_>,
        engine: &dyn Algorithm,
        model: &Model<'_>,
        visit: Visit<'_>,
    ) -> Result<Count> {
        let (mut found, group) = (0, self.symmetries());
        let mut classes = Classes::new(&group, self.problem.shape());
        let ending = engine.list(cx, model, &mut |queens| {
            let first = (group.len() > 1).then(|| classes.representative(queens));
            if first == Some(None) {
                return ControlFlow::Continue(());
            }
            found += 1;
            visit(first.flatten().as_deref().unwrap_or(queens))?;
            if Some(found) == self.options.limit {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        Ok(ending.or_else(|halt| halt.or(Ending::Stopped))?.with_count(found))
    }
}

fn rejected(fault: Fault) -> Error {
    Error::Solver(format!(
        "an engine's answer failed the independent check, which is a bug in queensat: {fault}"
    ))
}
