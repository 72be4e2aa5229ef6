//! Hints: which squares are in every solution, which are in none, and which queens a player must
//! take back.
//!
//! Those facts are exact, as they come from complete solves. They are the problem's *backbone*,
//! found by asking about one square at a time. A queen of the first solution is *forced* if there
//! is no solution without it, and any other square is *dead* if there is no solution with it. The
//! steps that explain this to a person come from [`path()`].

use std::collections::HashSet;

use itertools::Itertools;

use super::path::path;
use crate::board::{Problem, Square};
use crate::context::{Context, Queens, break_if};
use crate::engine::deduction::MAX_SQUARES;
use crate::error::{Attempt, Error};
use crate::model::{Model, Open};
use crate::result::{Hint, Outcome};
use crate::solver::{Oracle, Solver};

pub(super) struct Adviser<'a>(pub Solver<'a>);

impl Adviser<'_> {
    /// Whether a problem has few enough free squares for a hint.
    pub fn takes(&self, problem: &Problem) -> bool {
        Open::new(problem).free_squares(MAX_SQUARES).is_some()
    }

    pub fn hint(&self, base: &Problem, played: &[Square]) -> Attempt<Hint> {
        let position = with_queens(base, played);
        if !self.takes(position.as_ref().unwrap_or(base)) {
            Err(Error::TooLarge(format!("a hint takes at most {MAX_SQUARES} free squares")))?;
        }
        let (Some(solution), Some(problem)) = (self.solve(position.as_ref())?, position) else {
            let take_back = self.take_back(base, played)?;
            return Ok(Hint { take_back, ..Hint::new(base.clone(), Outcome::Impossible) });
        };
        let model = Model::new(problem.clone());
        let board = model.constraints(self.0.cx.stop)?;
        // `used` holds the squares that are in some solution seen so far, and `forced` those that
        // are in all of them. So each solution that turns up settles many squares, and saves asking
        // about them.
        let mut used: HashSet<_> = solution.iter().copied().collect();
        let mut forced = solution.clone();
        let mut second = None;
        let mut oracle = Oracle::new(self.0, &model);
        // Looks for a solution that has a queen on `square`, or that has none there.
        let mut ask = |square: Square, has_queen: bool, used: &mut HashSet<Square>| {
            if let Some(other) = oracle.ask(square, has_queen)? {
                let other = problem.check(&other).map_err(Error::from)?;
                forced.retain(|queen| other.squares().contains(queen));
                used.extend(other.squares());
                second.get_or_insert(other);
            }
            Attempt::Ok(())
        };
        // A puzzle is most likely unique, and one question then settles all its queens.
        let is_unique = !problem.board().regions.is_empty() && self.has_one_solution(&model)?;
        for &queen in solution.iter().filter(|_| !is_unique) {
            ask(queen, false, &mut used)?;
        }
        let is_unique = used.len() == solution.len();
        // No step crosses off a square that is used. So the cheap questions come first, up to one
        // that finds a dead square, and spare deduction its trials on a board with few such.
        for &square in board.squares().iter().filter(|_| !is_unique) {
            if !used.contains(&square) {
                ask(square, true, &mut used)?;
            }
            if !used.contains(&square) {
                break;
            }
        }
        let alive = used.iter().copied().collect_vec();
        let (steps, grade) = path(&problem, board, &alive, is_unique, self.0.cx.stop)?;
        let deduced: HashSet<_> = steps.iter().flat_map(|step| &step.dead).collect();
        for square in
            board.squares().iter().filter(|square| !is_unique && !deduced.contains(square))
        {
            if !used.contains(square) {
                ask(*square, true, &mut used)?;
            }
        }
        let dead =
            board.squares().iter().copied().filter(|square| !used.contains(square)).collect();
        let outcome = Outcome::Solved(problem.check(&solution).map_err(Error::from)?);
        let difficulty = is_unique.then_some(grade);
        let hint = Hint::new(problem.clone(), outcome);
        Ok(Hint { forced, dead, steps, difficulty, other: second, ..hint })
    }

    /// A sorted solution that has passed the check. `None` if there is none, or if `problem` is
    /// `None`.
    pub fn solve(&self, problem: Option<&Problem>) -> Attempt<Option<Queens>> {
        let Some(problem) = problem else { return Ok(None) };
        let Some(queens) = self.0.solve(&Model::new(problem.clone()))?.answer else {
            return Ok(None);
        };
        Ok(Some(problem.check(&queens).map_err(Error::from)?.squares().to_vec()))
    }

    fn has_one_solution(&self, model: &Model) -> Attempt<bool> {
        let cx = &Context { wants_few: true, ..*self.0.cx };
        let mut found = 0;
        Solver { cx, ..self.0 }.list(model, &mut |_| {
            found += 1;
            break_if(found > 1)
        })?;
        Ok(found == 1)
    }

    /// The queens to take back so that a solution exists. If one is enough, it is the last such
    /// queen played. Otherwise each is kept in turn if a solution remains, and those that cannot be
    /// kept are returned.
    fn take_back(&self, base: &Problem, played: &[Square]) -> Attempt<Vec<Square>> {
        let is_solvable =
            |kept: &[Square]| Attempt::Ok(self.solve(with_queens(base, kept).as_ref())?.is_some());
        if !is_solvable(&[])? {
            if base.queens().is_empty() {
                return Ok(Vec::new());
            }
            // The fixed queens are at fault, so they are treated as if they had been played first.
            let mut bare = base.to_builder().to_add(base.total());
            let all = [&std::mem::take(&mut bare.queens), played].concat();
            return self.take_back(&bare.into_problem(), &all);
        }
        for at in (0..played.len()).rev() {
            if is_solvable(&[&played[..at], &played[at + 1..]].concat())? {
                return Ok(vec![played[at]]);
            }
        }
        let mut kept = Vec::new();
        let mut wrong = Vec::new();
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

/// `problem` with `queens` fixed as well. `None` if they break a rule, or are more than it has to
/// add.
fn with_queens(problem: &Problem, queens: &[Square]) -> Option<Problem> {
    let add = problem.to_add().checked_sub(queens.len())?;
    problem.to_builder().queens(queens.iter().copied()).to_add(add).build().ok()
}
