//! The SAT engine with an outside solver in varisat's place. It always gets the exact formula.

use std::io;
use std::time::Instant;

use itertools::Itertools;

use super::run::{Ending, Run, Verdict, Visit};
use crate::board::{Problem, Square};
use crate::cnf::{ClauseSink, Formula, Lit, Size};
use crate::decoder;
use crate::encoder::Encoding;
use crate::error::{Error, Result};
use crate::outcome::{Method, Outcome, Work};
use crate::sat::outside::Solver;

pub fn solve(run: &Run<'_>, problem: &Problem, solver: &Solver) -> Result<Verdict> {
    run.stage(Method::External, |work| {
        Remaining::new(run, problem, work)?.ask(run, problem, solver, work)
    })
}

/// Runs the solver once for each solution, and once more.
pub fn enumerate(
    run: &Run<'_>,
    problem: &Problem,
    solver: &Solver,
    visit: Visit<'_>,
) -> Result<Ending> {
    run.stage(Method::External, |work| {
        let mut remaining = Remaining::new(run, problem, work)?;
        loop {
            let queens = match remaining.ask(run, problem, solver, work)? {
                Verdict::Solved(queens) => queens,
                Verdict::Impossible => return Ok(Ending::Exhausted),
                Verdict::Unknown => return Ok(Ending::Stopped),
            };
            let variable = |queen: &Square| {
                remaining.encoding.squares().partition_point(|square| square < queen)
            };
            let blocking =
                queens.iter().map(|queen| Lit::from_index(variable(queen), false)).collect_vec();
            if remaining.ruled_out.contains(&blocking) {
                return Err(Error::Solver(format!(
                    "{}: the solver gave a model that the formula rules out",
                    solver.short_name()
                )));
            }
            remaining.ruled_out.push(blocking);
            if visit(&queens).is_break() {
                return Ok(Ending::Declined);
            }
        }
    })
}

/// The formula of a problem, with a clause against each solution that is known.
struct Remaining {
    encoding: Encoding,
    ruled_out: Vec<Vec<Lit>>,
}

impl Remaining {
    fn new(run: &Run<'_>, problem: &Problem, work: &mut Work) -> Result<Self> {
        let start = Instant::now();
        let encoding = Encoding::exact(problem, run.options.style(), &run.stop)?;
        work.formula = Some(encoding.size());
        work.encode_time += start.elapsed();
        Ok(Self { encoding, ruled_out: Vec::new() })
    }

    fn ask(
        &self,
        run: &Run<'_>,
        problem: &Problem,
        solver: &Solver,
        work: &mut Work,
    ) -> Result<Verdict> {
        if run.stop.is_due() {
            return Ok(Verdict::Unknown);
        }
        let (output, write_time) = solver.run(self, &run.stop)?;
        work.encode_time += write_time;
        Ok(
            match decoder::outcome(problem, self.encoding.squares(), &output, &solver.short_name())?
            {
                Outcome::Solved(added) => Verdict::Solved(added.squares().to_vec()),
                Outcome::Impossible => Verdict::Impossible,
                Outcome::Unknown => Verdict::Unknown,
            },
        )
    }
}

impl Formula for Remaining {
    fn size(&self) -> Size {
        self.encoding.size() + Size::new(0, self.ruled_out.len() as u64)
    }

    fn shown(&self) -> usize {
        self.encoding.shown()
    }

    fn emit(&self, sink: ClauseSink<'_>) -> io::Result<()> {
        self.encoding.emit(sink)?;
        self.ruled_out.iter().try_for_each(|clause| sink(clause))
    }
}
