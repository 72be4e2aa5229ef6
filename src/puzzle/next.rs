//! The next step alone, for a player who wants no more than that. If the player has gone wrong, the
//! step says where and why.

use itertools::Itertools;

use super::hint::{Adviser, advise};
use super::reason::Wording;
use crate::board::{Problem, ProblemBuilder, Square};
use crate::engine::deduction::{Deducer, MAX_SQUARES};
use crate::error::{Attempt, Error, Result};
use crate::model::Model;
use crate::result::{Hint, Outcome, Report, Step};
use crate::solver::Setup;

/// The hint that gives nothing away beyond one step.
pub fn next_step(setup: &Setup, problem: &Problem, played: &[Square]) -> Result<Report<Hint>> {
    let mut report = advise(setup, problem, played, &|adviser, played| {
        let hint = adviser.hint(problem, played)?;
        if hint.outcome == Outcome::Impossible { adviser.objection(hint, played) } else { Ok(hint) }
    })?;
    let hint = &mut report.answer;
    hint.steps.truncate(1);
    hint.forced.clear();
    hint.dead.clear();
    hint.is_next = true;
    Ok(report)
}

impl Adviser<'_> {
    /// Adds a step to the hint of an impossible position, which says what is wrong with it.
    fn objection(&self, hint: Hint, played: &[Square]) -> Attempt<Hint> {
        let base = &hint.problem;
        let with = |queens: &[Square], blocked: &[Square]| {
            let add = base.total().saturating_sub(queens.len());
            ProblemBuilder {
                queens: queens.to_vec(),
                blocked: blocked.to_vec(),
                ..base.to_builder().to_add(add)
            }
            .build()
            .map_err(Error::from)
        };
        let mut kept = [base.queens(), played].concat();
        if let Some(&queen) = hint.take_back.first() {
            kept.retain(|queen| !hint.take_back.contains(queen));
            let problem = with(&kept, base.blocked())?;
            kept.push(queen);
            let step = match with(&kept, base.blocked()) {
                Err(fault) => Step::new(Vec::new(), vec![queen], fault.to_string()),
                Ok(_) if !self.takes(&problem) => return Ok(hint),
                Ok(_) => self.refutation(&problem, queen, &[])?,
            };
            return Ok(Hint { problem, steps: vec![step], ..hint });
        }
        // No queen is to blame, so a blocked square may be: it can be a player's cross.
        let uncrossed = with(&[], base.board().holes(base.blocked()))?;
        if uncrossed.blocked() == base.blocked() || !self.takes(&uncrossed) {
            return Ok(hint);
        }
        let forced = self.hint(&uncrossed, &[])?.forced;
        let Some(&cross) = forced.iter().find(|square| base.blocked().contains(square)) else {
            return Ok(hint);
        };
        // The reason goes by those of the player's queens that are right.
        kept.retain(|queen| forced.contains(queen) && !base.blocked().contains(queen));
        let step = self.refutation(&with(&kept, uncrossed.blocked())?, cross, base.blocked())?;
        Ok(Hint { problem: with(&kept, base.blocked())?, steps: vec![step], ..hint })
    }

    /// Why `problem` has no solution with a queen on `square`. If that square is among the
    /// `crosses`, why it has none with those.
    fn refutation(&self, problem: &Problem, square: Square, crosses: &[Square]) -> Attempt<Step> {
        let model = Model::new(problem.clone());
        let board = model.constraints(self.0.cx.stop)?;
        let numbers = |squares: &[Square]| {
            squares.iter().flat_map(|square| board.squares().binary_search(square)).collect_vec()
        };
        let deducer = Deducer::<{ MAX_SQUARES / 64 }>::new(board, &[]);
        let mut state = deducer.start();
        let is_cross = crosses.contains(&square);
        state.free = state.free - numbers(crosses).into_iter().collect();
        numbers(&[square])
            .into_iter()
            .filter(|_| !is_cross)
            .for_each(|queen| deducer.place(&mut state, queen));
        let cause = deducer.contradiction(state, false);
        Ok(Wording::new(problem.board(), board.squares(), &deducer).mistake(
            square,
            is_cross,
            cause.as_ref(),
        ))
    }
}
