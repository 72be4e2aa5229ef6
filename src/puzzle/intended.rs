//! Makes a problem of a board that has been read, unless it may not be the one that its author
//! meant.
//!
//! Star Battle puzzles are often saved without their number of stars. Read with one star, such a
//! puzzle is still a problem, with quite another answer. Only solving it can tell.

use std::time::Duration;

use itertools::Itertools;

use crate::board::{Problem, Rule};
use crate::error::Result;
use crate::read::{Draft, InputFormat, ReadOptions};
use crate::result::Count;
use crate::setting::Setting;
use crate::solver::{Selection, Setup};
use crate::text::Input;

/// The time that may go on trying other numbers of stars.
const PATIENCE: Duration = Duration::from_secs(3);

impl Input {
    /// Reads every problem, in order. A bad problem gives an `Err` at its position, and the rest
    /// are still read.
    pub fn problems(&self, options: &ReadOptions) -> Vec<Result<Problem>> {
        self.drafts(options).map(|draft| draft?.build()).collect()
    }
}

impl Draft<'_> {
    /// Validates the board, and makes a problem of it. An error names the place of the fault in the
    /// file.
    pub fn build(mut self) -> Result<Problem> {
        self.entry.validate().map_err(|(offset, fault)| self.fault(offset, fault))?;
        self.check_meaning()?;
        let is_stated = self.entry.states_stars
            || self.entry.draft.board.choice.given_stars().is_some()
            || self.options.any_count;
        let may_lack_stars =
            self.format().is_some_and(|format| format != InputFormat::Json) && !is_stated;
        let problem = std::mem::replace(&mut self.entry.draft, Problem::builder(1)).into_problem();
        if may_lack_stars && let Some(stars) = intended_stars(&problem) {
            let option = self.options.naming.of(Setting::Stars);
            let message = format!(
                "this puzzle does not give its stars; it has several solutions with one, and seems to be \
                 meant for {stars}: choose with {option}"
            );
            return Err(self.error(self.entry.start, message));
        }
        Ok(problem)
    }
}

/// A number of stars that gives a puzzle one solution, if one star gives it several. A number that
/// cannot be ruled out in time counts as well.
pub fn intended_stars(problem: &Problem) -> Option<usize> {
    let smallest = problem.board().regions.iter().flatten().counts().into_values().min()?;
    // Stars do not touch, so k of them take at least 2k-1 squares of a region, and a side of 4k.
    let most = smallest.div_ceil(2).min(problem.shape().shorter() / 4);
    if most < 2 || problem.rule() != Rule::Touch || problem.to_add() != problem.to_fill() {
        return None;
    }

    let setup =
        Setup { jobs: Some(1), timeout: Some(PATIENCE), ..Setup::default() }.with_one_clock();
    let count = |problem: &Problem| Some(setup.count(problem, Selection::up_to(2)).ok()?.answer);
    count(problem).filter(|count| count.found() > 1)?;
    (2..=most).find(|&stars| {
        let mut starred = problem.to_builder().stars(stars);
        starred.add = None;
        let count = starred.build().ok().as_ref().and_then(count);
        matches!(count, Some(Count::Complete(1) | Count::Unknown(_)))
    })
}
