//! What can be said of a puzzle without giving it all away.

use std::fmt;

use super::Outcome;
use crate::board::{Problem, Square};

/// A computed grade: the hardest kind of step that a puzzle cannot do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Difficulty {
    /// A group's last square, and squares that would wipe out a group
    Easy,
    /// Also k groups that are confined to k others
    Medium,
    /// Also trials that end in a contradiction
    Hard,
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// One deduction. The squares that its queens attack go without saying.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The squares that must have a queen.
    pub queens: Vec<Square>,
    /// The squares that cannot.
    pub dead: Vec<Square>,
    /// Why, in plain words.
    pub reason: String,
}

/// The result of [`Run::hint`](crate::Run::hint).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// What the rest is about: the problem, with the player's queens fixed if they can be completed.
    pub problem: Problem,
    /// One solution. Unless there is one, the lists of squares and the steps are empty.
    pub outcome: Outcome,
    /// The free squares that are in every solution.
    pub forced: Vec<Square>,
    /// The free squares that are in none.
    pub dead: Vec<Square>,
    /// If the solution is unique. The steps then place all its queens.
    pub difficulty: Option<Difficulty>,
    /// At each point, a deduction of the easiest kind that there is.
    pub steps: Vec<Step>,
    /// If it is impossible: queens without which the others can be completed, none of which could stay.
    pub take_back: Vec<Square>,
}

impl Hint {
    pub(crate) fn new(problem: Problem, outcome: Outcome) -> Self {
        let (forced, dead, difficulty, steps, take_back) = Default::default();
        Self { problem, outcome, forced, dead, difficulty, steps, take_back }
    }
}
