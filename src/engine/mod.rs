//! The engines, and the gate that their results leave through: the independent check.

mod auto;
mod backtrack;
mod bound;
mod crew;
mod explain;
mod external;
mod first;
mod max;
mod options;
mod progress;
mod repair;
mod run;
mod sat;
#[allow(clippy::needless_range_loop, reason = "see `simd`")]
mod search;
mod simd;

use std::ops::ControlFlow;

pub(crate) use options::Job;
pub use options::{Engine, Options};
pub(crate) use progress::Progress;
pub(crate) use run::Run;
use run::{Ending, Verdict, Visit};
use search::Goal;

use crate::board::{Checker, Fault, Placement, Problem};
use crate::error::{Error, Result};
use crate::outcome::{Answer, Count, Maximum, Method, Outcome};
use crate::sat::outside::Solver;

pub(crate) fn solve(run: &Run<'_>, problem: &Problem) -> Result<Answer> {
    let verdict = match (run.options.first, run.options.chosen_engine()) {
        // The backtracker's first solution is the first.
        (false, _) | (true, Engine::Backtrack) => any_solution(run, problem)?,
        (true, Engine::Auto) => auto::solve_first(run, problem)?,
        (true, _) => first::solve(problem, |rest| any_solution(run, rest))?,
    };
    let outcome = match verdict {
        Verdict::Solved(queens) => {
            Outcome::Solved(Checker::new(problem).placement(queens).map_err(rejected)?)
        }
        Verdict::Impossible => Outcome::Impossible,
        Verdict::Unknown => Outcome::Unknown,
    };
    let mut answer = Answer::new(outcome, run.last_method());
    answer.solver = run.options.solver.as_ref().map(Solver::short_name);
    if run.options.explain && answer.outcome == Outcome::Impossible {
        answer.explanation = Some(explain::explain(run, problem, answer.method)?);
    }
    Ok(answer)
}

/// Also says what found the placement.
pub(crate) fn maximize(run: &Run<'_>, problem: &Problem) -> Result<(Maximum, Method)> {
    let best = max::solve(run, problem, |problem| any_solution(run, problem))?;
    let placement = Checker::new(&problem.adding(best.queens.len()))
        .placement(best.queens)
        .map_err(rejected)?;
    Ok((Maximum { placement, at_most: best.at_most }, best.method))
}

pub(crate) fn list(
    run: &Run<'_>,
    problem: &Problem,
    visit: &mut dyn FnMut(Placement) -> ControlFlow<()>,
) -> Result<Count> {
    let mut checker = Checker::new(problem);
    let mut fault = None;
    let count =
        up_to_limit(run, problem, &mut |queens| match checker.placement(queens.to_vec()) {
            Ok(placement) => visit(placement),
            Err(cause) => {
                fault = Some(cause);
                ControlFlow::Break(())
            }
        })?;
    fault.map_or(Ok(count), |fault| Err(rejected(fault)))
}

pub(crate) fn count(run: &Run<'_>, problem: &Problem) -> Result<Count> {
    match (run.options.limit, run.options.chosen_engine()) {
        (None, Engine::Auto) => auto::count(run, problem),
        (None, Engine::Backtrack) => Ok(backtrack::count(run, problem)),
        (None, Engine::Search) => {
            Ok(search::count(run, &search::board(problem)?, problem.to_add()))
        }
        _ => up_to_limit(run, problem, &mut |_| ControlFlow::Continue(())),
    }
}

fn any_solution(run: &Run<'_>, problem: &Problem) -> Result<Verdict> {
    match run.options.chosen_engine() {
        Engine::Auto => auto::solve(run, problem),
        Engine::Sat => match &run.options.solver {
            Some(solver) => external::solve(run, problem, solver),
            None => sat::solve(run, problem),
        },
        Engine::Backtrack => {
            Ok(Verdict::first_of(|visit| backtrack::enumerate(run, problem, u64::MAX, visit)))
        }
        Engine::Search => {
            Ok(search::solve(run, &search::board(problem)?, problem.to_add(), u64::MAX))
        }
        Engine::Repair => repair::solve(run, problem),
    }
}

fn up_to_limit(run: &Run<'_>, problem: &Problem, visit: Visit<'_>) -> Result<Count> {
    let mut found = 0;
    let ending = enumerate(run, problem, &mut |queens| {
        found += 1;
        visit(queens)?;
        if Some(found) == run.options.limit {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    Ok(ending.with_count(found))
}

fn enumerate(run: &Run<'_>, problem: &Problem, visit: Visit<'_>) -> Result<Ending> {
    match run.options.chosen_engine() {
        Engine::Sat => match &run.options.solver {
            Some(solver) => external::enumerate(run, problem, solver, visit),
            None => sat::enumerate(run, problem, visit),
        },
        Engine::Backtrack => Ok(backtrack::enumerate(run, problem, u64::MAX, visit)),
        Engine::Search => {
            Ok(search::search(run, &search::board(problem)?, problem.to_add(), Goal::All(visit))
                .ending)
        }
        // The options' check has refused repair, which cannot enumerate.
        Engine::Auto | Engine::Repair => auto::enumerate(run, problem, visit),
    }
}

fn rejected(fault: Fault) -> Error {
    Error::Solver(format!(
        "an engine's answer failed the independent check, which is a bug in queensat: {fault}"
    ))
}
