//! The SAT engine: encode, run varisat or another back end, decode.

use std::any::Any;
use std::cell::Cell;
use std::collections::HashSet;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Algorithm, Context, Ending, Queens, Scope, Visit};
use crate::backend::{Backend, Varisat};
use crate::cnf::{ClauseSink, Formula, Size};
use crate::decoder;
use crate::encoder::{Encoding, Style};
use crate::error::{Attempt, Error};
use crate::model::Model;
use crate::result::{Method, Stage, Verdict};

#[derive(Default)]
pub struct Sat {
    pub style: Style,
    pub varisat: Varisat,
    /// Takes varisat's place.
    pub external: Option<Arc<dyn Backend>>,
}

impl Algorithm for Sat {
    fn scope(&self) -> Scope {
        Scope { jobs: Scope::EVERY_JOB, ..Scope::USUAL }
    }

    fn admit(&self, cx: &Context<'_>, model: &Model<'_>) -> Attempt<()> {
        self.encode(cx, model).map(drop)
    }

    fn solve(&self, cx: &Context<'_>, model: &Model<'_>) -> Attempt<Verdict<Queens>> {
        self.with_encoding(cx, model, |encoding, stage| self.ask(cx, model, &encoding, stage))
    }

    fn list(&self, cx: &Context<'_>, model: &Model<'_>, visit: Visit<'_>) -> Attempt<Ending> {
        let last = self.with_encoding(cx, model, |mut encoding, stage| {
            let Some(solver) = &self.external else {
                let each = |assignment: &_| visit(&encoding.decode(assignment));
                return Ok(timed(&encoding, stage, |formula| {
                    Varisat::enumerate(formula, cx.stop, each)
                }));
            };
            // Another solver is run once for each solution, and once more.
            let mut seen = HashSet::new();
            loop {
                let verdict = self.ask(cx, model, &encoding, stage)?;
                let Verdict::Solved(queens) = verdict else { return Ok(verdict.map(drop)) };
                if !seen.insert(queens.clone()) {
                    let fault = "the solver gave a model that the formula rules out";
                    Err(Error::Solver(format!("{}: {fault}", solver.name())))?;
                } else if visit(&queens).is_break() {
                    return Ok(Verdict::Solved(()));
                }
                let taken: Vec<_> =
                    queens.iter().filter_map(|&queen| encoding.literal(queen)).collect();
                encoding.add_clause(taken.into_iter().map(|literal| !literal));
            }
        })?;
        Ok(match last {
            Verdict::Solved(()) => Ending::Declined,
            Verdict::Impossible => Ending::Exhausted,
            Verdict::Unknown => Ending::Stopped,
        })
    }
}

impl Sat {
    /// varisat on the default encoding, which gives up after so much `effort`.
    pub fn limited(cx: &Context<'_>, effort: Option<u64>) -> Self {
        let style = Style { seed: cx.seed, ..Style::default() };
        Self { style, varisat: Varisat { effort, proof: None }, external: None }
    }

    fn encode(&self, cx: &Context<'_>, model: &Model<'_>) -> Attempt<Encoding> {
        cx.stop.check()?;
        // Too many queens need no squares to be impossible, which answers boards of any size. A
        // proof and an external solver get the formula that `encode` writes.
        if model.is_overfull() && self.varisat.proof.is_none() && self.external.is_none() {
            return Encoding::of(&model.narrowed_to(Vec::new(), cx.stop)?, self.style, cx.stop);
        }
        Encoding::of(model, self.style, cx.stop)
    }

    fn with_encoding<T>(
        &self,
        cx: &Context<'_>,
        model: &Model<'_>,
        work: impl FnOnce(Encoding, &mut Stage) -> Attempt<T>,
    ) -> Attempt<T> {
        cx.stage(if self.external.is_some() { Method::External } else { Method::Sat }, |stage| {
            let start = Instant::now();
            let encoding = self.encode(cx, model)?;
            stage.encode_time += start.elapsed();
            stage.formula =
                stage.formula.into_iter().chain([encoding.size()]).max_by_key(|size| size.clauses);
            work(encoding, stage)
        })
    }

    fn ask(
        &self,
        cx: &Context<'_>,
        model: &Model<'_>,
        encoding: &Encoding,
        stage: &mut Stage,
    ) -> Attempt<Verdict<Queens>> {
        cx.stop.check()?;
        let solver = self.external.as_deref().unwrap_or(&self.varisat);
        let solve = |formula: &dyn Formula| {
            panic::catch_unwind(AssertUnwindSafe(|| solver.solve(formula, cx.stop)))
        };
        let panicked = |panic: Box<dyn Any + Send>| {
            let cause = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref().copied());
            Error::Solver(format!(
                "{}: the solver panicked: {}",
                solver.name(),
                cause.unwrap_or("?")
            ))
        };
        let verdict = timed(encoding, stage, solve).map_err(panicked)??;
        let verdict = verdict.map(|assignment| encoding.decode(&assignment));
        if let (Verdict::Solved(queens), Some(solver)) = (&verdict, &self.external) {
            decoder::check(model.problem, queens, &solver.name())?;
        }
        Ok(verdict)
    }
}

/// Does `work`, and books the time that it takes to receive the clauses.
fn timed<T>(encoding: &Encoding, stage: &mut Stage, work: impl FnOnce(&dyn Formula) -> T) -> T {
    let formula = Timed(encoding, Cell::default());
    let result = work(&formula);
    stage.encode_time += formula.1.get();
    result
}

struct Timed<'a>(&'a Encoding, Cell<Duration>);

impl Formula for Timed<'_> {
    fn size(&self) -> Size {
        self.0.size()
    }

    fn shown(&self) -> usize {
        self.0.shown()
    }

    fn emit(&self, sink: ClauseSink<'_>) -> io::Result<()> {
        let start = Instant::now();
        let emitted = self.0.emit(sink);
        self.1.update(|time| time + start.elapsed());
        emitted
    }
}
