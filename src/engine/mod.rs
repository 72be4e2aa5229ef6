//! The engines, and the gate that their results leave through: the independent check.

mod auto;
mod backtrack;
mod bound;
mod crew;
mod explain;
mod external;
mod first;
#[allow(clippy::needless_range_loop, reason = "see `simd`")]
mod halves;
mod max;
mod options;
mod progress;
mod repair;
mod run;
mod sat;
#[allow(clippy::needless_range_loop, reason = "see `simd`")]
mod search;

#[allow(clippy::needless_range_loop, reason = "see its notes")]
mod simd;
mod symmetric;

use std::ops::ControlFlow;

pub(crate) use options::Job;
pub use options::{Engine, Options};
pub(crate) use progress::Progress;
pub(crate) use run::Run;
use run::{Ending, Verdict, Visit};
use search::Goal;

use crate::board::{Checker, Fault, Placement, Problem, Symmetry};
use crate::error::{Error, Result};
use crate::outcome::{Answer, Count, Maximum, Method, Outcome};

use crate::shard::{ShardResult, Share, Tally, split_name};

pub(crate) fn solve(run: &Run<'_>, problem: &Problem) -> Result<Answer> {
    let verdict = match (run.options.first, run.options.chosen_engine()) {
        // The backtracker's first solution is the first.
        (false, _) | (true, Engine::Backtrack) => any_solution(run, problem)?,
        (true, Engine::Auto) => auto::solve_first(run, problem)?,
        (true, _) => first::solve(problem, |rest| any_solution(run, rest))?,
    };
    let mut answer = Answer::new(checked(problem, verdict)?, run.last_method());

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
    if run.options.limit.is_some() || run.options.chosen_engine() == Engine::Sat {
        return up_to_limit(run, problem, &mut |_| ControlFlow::Continue(()));
    }
    let all = match run.options.chosen_engine() {
        Engine::Backtrack => backtrack::count(run, problem),
        Engine::Search => search_count(run, problem)?,
        Engine::Count => halves::count(run, &halves::layout(problem)?),
        _ => auto::count(run, problem)?,
    };
    Ok(match with_symmetries(run, problem, all, all == Count::Complete(0)) {
        (tally, true) => Count::Complete(tally.classes()),
        (tally, false) => Count::Unknown(tally.classes()),
    })
}

/// This run's share of a solve or a count. How the work is divided depends on the problem and the
/// engine, and on nothing else.
pub(crate) fn shard(run: &Run<'_>, problem: &Problem, job: Job) -> Result<ShardResult> {
    let automatic = run.options.chosen_engine() == Engine::Auto;
    let layout = match run.options.chosen_engine() {
        Engine::Count => Some(halves::layout(problem)?),
        Engine::Auto if job == Job::Count => auto::halves_layout(problem),
        _ => None,
    };
    let split = split_name(if layout.is_some() { Method::Count } else { Method::Search });
    let refuted = automatic && bound::certificate(run, problem, auto::BOUND_STEPS).is_some();
    let (share, finished) = if job == Job::Count {
        let all = match layout {
            _ if refuted => Count::Complete(0),
            Some(layout) => halves::count(run, &layout),
            None => search_count(run, problem)?,
        };
        let (tally, finished) = with_symmetries(run, problem, all, refuted);
        (Share::Count(tally), finished)
    } else {
        let verdict = if refuted { Verdict::Impossible } else { search_solve(run, problem)? };
        let outcome = checked(problem, verdict)?;
        (Share::Solve(outcome.placement().cloned()), outcome != Outcome::Unknown)
    };
    Ok(ShardResult { problem: problem.clone(), shard: run.options.share(), split, finished, share })
}

/// Adds what `--unique` needs to a count of `all` solutions, and says whether both are complete.
fn with_symmetries(
    run: &Run<'_>,
    problem: &Problem,
    all: Count,
    is_impossible: bool,
) -> (Tally, bool) {
    let group = group(run, problem);
    let symmetric = match all {
        Count::Complete(_) if group.len() > 1 && !is_impossible => {
            symmetric::count(run, problem, &group[1..])
        }
        Count::Complete(_) => Some(0),
        Count::Limit(_) | Count::Unknown(_) => None,
    };
    let symmetries = group.len().max(1) as u128;
    (
        Tally { solutions: all.found(), symmetric: symmetric.unwrap_or(0), symmetries },
        symmetric.is_some(),
    )
}

/// The symmetries that solutions are taken up to: none without `--unique`.
fn group(run: &Run<'_>, problem: &Problem) -> Vec<Symmetry> {
    if run.options.unique { Symmetry::of(problem) } else { Vec::new() }
}

fn checked(problem: &Problem, verdict: Verdict) -> Result<Outcome> {
    Ok(match verdict {
        Verdict::Solved(queens) => {
            Outcome::Solved(Checker::new(problem).placement(queens).map_err(rejected)?)
        }
        Verdict::Impossible => Outcome::Impossible,
        Verdict::Unknown => Outcome::Unknown,
    })
}

fn any_solution(run: &Run<'_>, problem: &Problem) -> Result<Verdict> {
    match (run.options.chosen_engine(), &run.options.solver) {
        (_, Some(solver)) => or_if_stopped(external::solve(run, problem, solver), Verdict::Unknown),
        // The options' check has refused the counter, which finds no placement.
        (Engine::Auto | Engine::Count, _) => auto::solve(run, problem),
        (Engine::Sat, _) => sat::solve(run, problem),
        (Engine::Backtrack, _) => {
            Ok(Verdict::first_of(|visit| backtrack::enumerate(run, problem, u64::MAX, visit)))
        }
        (Engine::Search, _) => search_solve(run, problem),
        (Engine::Repair, _) => repair::solve(run, problem),
    }
}

fn search_solve(run: &Run<'_>, problem: &Problem) -> Result<Verdict> {
    let solve = |board| search::solve(run, &board, problem.to_add(), u64::MAX);
    or_if_stopped(search::board(run, problem).map(solve), Verdict::Unknown)
}

fn search_count(run: &Run<'_>, problem: &Problem) -> Result<Count> {
    let count = |board| search::count(run, &board, problem.to_add());
    or_if_stopped(search::board(run, problem).map(count), Count::Unknown(0))
}

fn or_if_stopped<T>(result: Result<T>, unknown: T) -> Result<T> {
    result.or_else(|error| if error.is_stopped() { Ok(unknown) } else { Err(error) })
}

fn up_to_limit(run: &Run<'_>, problem: &Problem, visit: Visit<'_>) -> Result<Count> {
    let (mut found, group) = (0, group(run, problem));
    let ending = enumerate(run, problem, &mut |queens| {
        if group.len() > 1 && !Symmetry::is_first_of_class(&group, queens, problem.n()) {
            return ControlFlow::Continue(());
        }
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
    let ending = match (run.options.chosen_engine(), &run.options.solver) {
        (_, Some(solver)) => external::enumerate(run, problem, solver, visit),
        (Engine::Sat, _) => sat::enumerate(run, problem, visit),
        (Engine::Backtrack, _) => Ok(backtrack::enumerate(run, problem, u64::MAX, visit)),
        (Engine::Search, _) => search::board(run, problem)
            .map(|board| search::search(run, &board, problem.to_add(), Goal::All(visit)).ending),
        // The options' check has refused repair and the counter, which cannot enumerate.
        (Engine::Auto | Engine::Repair | Engine::Count, _) => auto::enumerate(run, problem, visit),
    };
    or_if_stopped(ending, Ending::Stopped)
}

fn rejected(fault: Fault) -> Error {
    Error::Solver(format!(
        "an engine's answer failed the independent check, which is a bug in queensat: {fault}"
    ))
}
