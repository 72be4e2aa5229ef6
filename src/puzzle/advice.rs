//! The two jobs that advise a player: the whole hint, and the next step alone.

use itertools::Itertools;

use super::hint::Adviser;
use crate::board::{Fault, Problem, Square};
use crate::context::Credited;
use crate::error::{Attempt, Error, Result, finished};
use crate::result::{Hint, Outcome, Report};
use crate::solver::Setup;

/// The whole hint for a player who has `played` these queens, besides any game that the problem's
/// picture shows.
pub fn hint(setup: &Setup, problem: &Problem, played: &[Square]) -> Result<Report<Hint>> {
    advise(setup, problem, played, false)
}

/// The hint that gives nothing away beyond one step.
pub fn next_step(setup: &Setup, problem: &Problem, played: &[Square]) -> Result<Report<Hint>> {
    let mut report = advise(setup, problem, played, true)?;
    let hint = &mut report.answer;
    hint.steps.truncate(1);
    hint.forced.clear();
    hint.dead.clear();
    hint.other = None;
    Ok(report)
}

fn advise(
    setup: &Setup,
    problem: &Problem,
    played: &[Square],
    is_next: bool,
) -> Result<Report<Hint>> {
    if let Some(&square) = played.iter().find(|queen| !queen.is_on_board(problem.shape())) {
        return Err(Fault::OffBoard { square, shape: problem.shape() }.into());
    }
    let marks = problem.board().marks.check().map_err(Error::input)?;
    let is_new = |square: &Square| !problem.queens().contains(square);
    let played = marks.queens.iter().chain(played).copied().unique().filter(is_new).collect_vec();
    let crosses = marks.crosses.iter().copied().filter(is_new);
    let crossed = crosses.filter(|square| !played.contains(square)).collect_vec();
    let barred = (!crossed.is_empty()).then(|| problem.barring(crossed.iter().copied()));
    let problem = barred.as_ref().unwrap_or(problem);

    let work = |adviser: Adviser<'_>| {
        let mut hint = adviser.hint(problem, &played)?;
        if hint.outcome == Outcome::Impossible && (is_next || !crossed.is_empty()) {
            hint = adviser.objection(hint, &played)?;
        }
        if hint.outcome == Outcome::Impossible && hint.steps.is_empty() && hint.take_back.is_empty()
        {
            hint.blamed = adviser.regions_to_blame(problem)?;
        }
        Attempt::Ok(hint)
    };
    setup.report(problem, |solver, _| {
        let hint = finished(work(Adviser(solver)))?;
        let hint = hint.unwrap_or_else(|| Hint::new(problem.clone(), Outcome::Unknown));
        let answer = Hint { played: played.clone(), crossed: crossed.clone(), is_next, ..hint };
        Ok(Credited { answer, method: solver.cx.latest() })
    })
}
