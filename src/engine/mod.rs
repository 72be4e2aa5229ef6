//! The engines, and the gate that their results leave through: the independent check.

mod backtrack;
mod first;
mod options;
mod run;
mod sat;

use std::ops::ControlFlow;

pub(crate) use options::Job;
pub use options::{Engine, Options};
pub(crate) use run::Run;
use run::{Ending, Verdict, Visit};

use crate::board::{Checker, Fault, Placement, Problem};
use crate::error::{Error, Result};
use crate::outcome::{Answer, Count, Outcome};

pub(crate) fn solve(run: &Run<'_>, problem: &Problem) -> Result<Answer> {
    let verdict = match run.options.chosen_engine() {
        Engine::Backtrack => {
            Verdict::first_of(|visit| backtrack::enumerate(run, problem, u64::MAX, visit))
        }
        _ if run.options.first => first::solve(problem, |rest| sat::solve(run, rest))?,
        _ => sat::solve(run, problem)?,
    };
    let outcome = match verdict {
        Verdict::Solved(queens) => {
            Outcome::Solved(Checker::new(problem).placement(queens).map_err(rejected)?)
        }
        Verdict::Impossible => Outcome::Impossible,
        Verdict::Unknown => Outcome::Unknown,
    };
    Ok(Answer::new(outcome, run.last_method()))
}

pub(crate) fn list(
    run: &Run<'_>,
    problem: &Problem,
    visit: &mut dyn FnMut(Placement) -> ControlFlow<()>,
) -> Result<Count> {
    let mut checker = Checker::new(problem);
    let (mut found, mut fault) = (0, None);
    let ending = enumerate(run, problem, &mut |queens| {
        let placement = checker.placement(queens.to_vec()).map_err(|cause| fault = Some(cause));
        let Ok(placement) = placement else { return ControlFlow::Break(()) };
        found += 1;
        visit(placement)?;
        if Some(found) == run.options.limit {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    fault.map_or(Ok(tally(found, ending)), |fault| Err(rejected(fault)))
}

pub(crate) fn count(run: &Run<'_>, problem: &Problem) -> Result<Count> {
    let mut found = 0;
    let ending = enumerate(run, problem, &mut |_| {
        found += 1;
        if Some(found) == run.options.limit {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    Ok(tally(found, ending))
}

fn enumerate(run: &Run<'_>, problem: &Problem, visit: Visit<'_>) -> Result<Ending> {
    match run.options.chosen_engine() {
        Engine::Sat => sat::enumerate(run, problem, visit),
        Engine::Auto | Engine::Backtrack => Ok(backtrack::enumerate(run, problem, u64::MAX, visit)),
    }
}

fn tally(found: u128, ending: Ending) -> Count {
    match ending {
        Ending::Exhausted => Count::Complete(found),
        Ending::Declined => Count::Limit(found),
        Ending::Stopped => Count::Unknown(found),
    }
}

fn rejected(fault: Fault) -> Error {
    Error::Solver(format!(
        "an engine's answer failed the independent check, which is a bug in queensat: {fault}"
    ))
}
