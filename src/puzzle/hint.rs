//! The exact part of a hint, which comes from complete solves.

use std::collections::HashSet;

use itertools::Itertools;

use super::path::path;
use crate::board::{Problem, Square};
use crate::context::{Credited, Queens};
use crate::engine::deduction::MAX_SQUARES;
use crate::error::{Attempt, Error, Result, finished};
use crate::model::{Model, Open};
use crate::result::{Hint, Outcome, Report};
use crate::strategy::{Job, Run, Solver};

impl Run<'_> {
    /// Says which squares are in every solution and in none, and how to get there by steps.
    ///
    /// `played` are a player's queens, which count towards those to add. If they cannot be completed,
    /// the hint says which to take back; and if the problem itself cannot, which of its fixed queens too.
    pub fn hint(self, played: &[Square]) -> Result<Report<Hint>> {
        let problem = self.problem;
        if let Some(&stray) = played.iter().find(|queen| !queen.is_on_board(problem.shape())) {
            return Err(crate::board::Fault::off_board(stray, problem.shape()).into());
        }
        let mut played = played.iter().copied().unique().collect_vec();
        played.retain(|queen| !problem.queens().contains(queen));
        self.report(Job::Hint, None, |solver, _| {
            let hint = finished(Adviser(solver).hint(problem, &played))?;
            let answer = hint.unwrap_or_else(|| Hint::new(problem.clone(), Outcome::Unknown));
            Ok(Credited { answer, method: solver.cx.latest() })
        })
    }
}

struct Adviser<'a>(Solver<'a>);

impl Adviser<'_> {
    fn hint(&self, base: &Problem, played: &[Square]) -> Attempt<Hint> {
        let position = with_queens(base, played);
        if Open::new(position.as_ref().unwrap_or(base)).free_squares(MAX_SQUARES).is_none() {
            Err(Error::TooLarge(format!("a hint takes at most {MAX_SQUARES} free squares")))?;
        }
        let (Some(solution), Some(problem)) = (self.solve(position.as_ref())?, position) else {
            let take_back = self.take_back(base, played)?;
            return Ok(Hint { take_back, ..Hint::new(base.clone(), Outcome::Impossible) });
        };
        let model = Model::new(problem.clone());
        let board = model.constraints(self.0.cx.stop)?.groups();
        // Each solution that turns up answers for many squares.
        let (mut used, mut forced): (HashSet<_>, _) =
            (solution.iter().copied().collect(), solution.clone());
        let mut ask =
            |question: Option<Problem>, used: &mut HashSet<Square>, with: Option<Square>| {
                if let Some(other) = self.solve(question.as_ref())? {
                    forced.retain(|&queen| other.contains(&queen) || Some(queen) == with);
                    used.extend(other.into_iter().chain(with));
                }
                Attempt::Ok(())
            };
        for &queen in &solution {
            ask(Some(problem.barring(Some(queen))), &mut used, None)?;
        }
        let is_unique = used.len() == solution.len();
        let (steps, grade) = path(board, &solution, is_unique, self.0.cx.stop)?;
        let deduced: HashSet<_> = steps.iter().flat_map(|step| &step.dead).collect();
        for square in
            board.squares().iter().filter(|square| !is_unique && !deduced.contains(square))
        {
            if !used.contains(square) {
                ask(with_queens(&problem, &[*square]), &mut used, Some(*square))?;
            }
        }
        let dead =
            board.squares().iter().copied().filter(|square| !used.contains(square)).collect();
        let outcome = Outcome::Solved(problem.check(&solution).map_err(Error::from)?);
        let difficulty = is_unique.then_some(grade);
        Ok(Hint { forced, dead, steps, difficulty, ..Hint::new(problem.clone(), outcome) })
    }

    /// A sorted solution that has passed the check.
    fn solve(&self, problem: Option<&Problem>) -> Attempt<Option<Queens>> {
        let Some(problem) = problem else { return Ok(None) };
        let Some(queens) = self.0.solve(&Model::new(problem.clone()))?.answer else {
            return Ok(None);
        };
        Ok(Some(problem.check(&queens).map_err(Error::from)?.squares().to_vec()))
    }

    /// One queen if one is enough. Otherwise they are kept in turn for as long as a solution is left.
    fn take_back(&self, base: &Problem, played: &[Square]) -> Attempt<Vec<Square>> {
        let is_solvable =
            |kept: &[Square]| Attempt::Ok(self.solve(with_queens(base, kept).as_ref())?.is_some());
        if !is_solvable(&[])? {
            if base.queens().is_empty() {
                return Ok(Vec::new());
            }
            let mut bare = base.to_builder().to_add(base.total());
            let all = [&std::mem::take(&mut bare.queens), played].concat();
            return self.take_back(&bare.into_problem(), &all);
        }
        for at in (0..played.len()).rev() {
            if is_solvable(&[&played[..at], &played[at + 1..]].concat())? {
                return Ok(vec![played[at]]);
            }
        }
        let (mut kept, mut wrong) = (Vec::new(), Vec::new());
        for &queen in played {
            kept.push(queen);
            if !is_solvable(&kept)? {
                wrong.extend(kept.pop());
            }
        }
        wrong.sort_unstable();
        Ok(wrong)
    }
}

/// `None` if they break a rule, or are too many.
fn with_queens(problem: &Problem, queens: &[Square]) -> Option<Problem> {
    let add = problem.to_add().checked_sub(queens.len())?;
    problem.to_builder().queens(queens.iter().copied()).to_add(add).build().ok()
}
