//! Says what is wrong with a position that has no solution: a player's move, or the puzzle itself.

use std::time::Duration;

use itertools::Itertools;

use super::hint::Adviser;
use super::reason::Wording;
use crate::board::{Fault, Placement, Problem, ProblemBuilder, Square};
use crate::context::Context;
use crate::engine::deduction::{Deducer, MAX_SQUARES, Refutation};
use crate::error::{Attempt, Error, finished};
use crate::model::Model;
use crate::result::{Hint, Step};
use crate::solver::Solver;

/// The time that may go on finding fewer regions to blame.
const PATIENCE: Duration = Duration::from_secs(3);

/// The whole of `base` with other queens and blocked squares.
fn with(base: &Problem, queens: &[Square], blocked: &[Square]) -> Result<Problem, Fault> {
    let builder = base.to_builder().to_add(base.total().saturating_sub(queens.len()));
    ProblemBuilder { queens: queens.to_vec(), blocked: blocked.to_vec(), ..builder }.build()
}

impl Adviser<'_> {
    /// Adds a step to the hint of an impossible position, which takes one move back and says why.
    pub fn objection(&self, hint: Hint, played: &[Square]) -> Attempt<Hint> {
        let base = &hint.problem;
        let queens = [base.queens(), played].concat();
        let all_but = |wrong: &[Square]| {
            let kept = queens.iter().copied().filter(|queen| !wrong.contains(queen));
            with(base, &kept.collect_vec(), base.blocked()).unwrap_or_else(|_| base.clone())
        };
        let holes = base.board().holes(base.blocked());
        let uncrossed = with(base, &[], holes).map_err(Error::from)?;

        // If no queen is to blame, a blocked square may be: it can be a player's cross.
        let mut wrong = hint.take_back.clone();
        if wrong.is_empty() && holes != base.blocked() && self.takes(&uncrossed) {
            let is_puzzle = !base.board().regions.is_empty();
            let truth = self.hint(&uncrossed, &[])?;
            wrong.extend(truth.forced.iter().filter(|square| base.blocked().contains(square)));
            // With several solutions, crosses may be wrong only together. Some must then go.
            let solution = truth.outcome.placement().filter(|_| wrong.is_empty() && is_puzzle);
            let used = solution.into_iter().flat_map(Placement::squares);
            wrong.extend(used.filter(|square| base.blocked().contains(square)));
            let is_wrong = |queen: &&Square| truth.dead.contains(queen);
            wrong
                .extend(queens.iter().filter(is_wrong).filter(|_| !wrong.is_empty()).collect_vec());
        }
        let Some(&first) = wrong.first() else { return Ok(hint) };

        if let Err(fault) = with(base, &queens, base.blocked()) {
            let involved = match &fault {
                Fault::Stars { queens, .. } => queens.clone(),
                &Fault::Blocked { queen } | &Fault::Excluded { queen, .. } => vec![queen],
                other => other.clash().into_iter().flatten().collect(),
            };
            let queen = involved.iter().find(|queen| wrong.contains(queen)).or(involved.last());
            let queen = queen.copied().unwrap_or(first);
            let step = Step::new(Vec::new(), vec![queen], base.board().legend.reword(fault));
            return Ok(Hint { problem: all_but(&wrong), steps: vec![step], ..hint });
        }

        // The fewer queens are fixed, the more a refutation can use, but a large board needs them.
        let fixed = base.queens().iter().copied().filter(|queen| !wrong.contains(queen));
        let right = queens.iter().copied().filter(|queen| !wrong.contains(queen));
        let starts =
            [with(base, &fixed.collect_vec(), holes), with(base, &right.collect_vec(), holes)];
        let Some(start) = starts.into_iter().flatten().find(|start| self.takes(start)) else {
            return Ok(hint);
        };
        let (argument, step) = self.refute(&start, &queens, base.blocked(), &wrong)?;
        Ok(Hint { problem: all_but(&step.dead), argument, steps: vec![step], ..hint })
    }

    /// The steps that show the `queens` and the `crosses` to fail on `problem`, and then the one
    /// that takes back a `wrong` mark. That is one without which those steps would show nothing.
    fn refute(
        &self,
        problem: &Problem,
        queens: &[Square],
        crosses: &[Square],
        wrong: &[Square],
    ) -> Attempt<(Vec<Step>, Step)> {
        let stop = self.0.cx.stop;
        let model = Model::new(problem.clone());
        let board = model.constraints(stop)?;
        let deducer = &Deducer::<{ MAX_SQUARES / 64 }>::new(board, &[]);
        let position_without = |lifted: Option<Square>| {
            let numbers = |squares: &[Square]| {
                let kept = squares.iter().filter(|&&square| Some(square) != lifted);
                kept.flat_map(|square| board.squares().binary_search(square)).collect_vec()
            };
            let mut state = deducer.start();
            state.free = state.free - numbers(crosses).into_iter().collect();
            numbers(queens).into_iter().for_each(|queen| deducer.place(&mut state, queen));
            state
        };

        let refutation = Refutation::find(deducer, position_without(None), stop);
        stop.check()?;
        let is_needed = |&&mark: &&Square| {
            let replay = |own: &Refutation<_>| own.replay(deducer, position_without(Some(mark)), 0);
            refutation.as_ref().and_then(replay).is_none_or(|replay| {
                refutation.as_ref().is_some_and(|own| own.cause != replay.cause)
            })
        };
        let mark = *wrong.iter().find(is_needed).unwrap_or(&wrong[0]);

        let wording = Wording::new(problem.board(), board.squares(), deducer);
        let refutation = refutation.map(Refutation::with_chain);
        let steps = refutation.iter().flat_map(|refutation| &refutation.steps);
        Ok((
            steps.map(|(state, step)| wording.deduction(state, step)).collect(),
            wording.mistake(mark, !queens.contains(&mark), refutation.as_ref()),
        ))
    }

    /// Regions of an impossible puzzle that cannot all have their queens, even if the others get
    /// none. Each is left out in turn, the largest first, and stays out if the rest still fail.
    pub fn regions_to_blame(&self, problem: &Problem) -> Attempt<Vec<char>> {
        let board = problem.board();
        let sizes = board.regions.iter().flatten().copied().counts();
        let is_plain =
            problem.constraints().is_empty() && !board.dominates() && !board.may_attack();
        if !is_plain || sizes.is_empty() || sizes.len() * board.stars() != problem.total() {
            return Ok(Vec::new());
        }

        let stop = &self.0.cx.stop.within(PATIENCE);
        let adviser = Adviser(Solver { cx: &Context { stop, ..*self.0.cx }, ..self.0 });
        let mut blamed = sizes.keys().copied().sorted_unstable().collect_vec();
        for region in blamed.clone().into_iter().sorted_by_key(|region| sizes[region]).rev() {
            let rest = blamed.iter().copied().filter(|&other| other != region).collect_vec();
            let is_out =
                |&square: &Square| problem.region(square).is_none_or(|own| !rest.contains(&own));
            let part = problem.unfixed().barring(problem.shape().squares().filter(is_out));
            let part = part.to_builder().to_add(rest.len() * board.stars()).into_problem();
            if finished(adviser.solve(Some(&part)))? == Some(None) {
                blamed = rest;
            }
        }
        Ok(blamed)
    }
}
