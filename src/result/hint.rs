//! The result of asking for a hint: the squares that are forced or dead, the steps that solve the
//! puzzle, and its grade.

use std::fmt;

use super::Outcome;
use crate::board::{Label, Placement, Problem, Square};

/// A computed grade: the hardest kind of step that a puzzle cannot do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Difficulty {
    /// Squares that a group cannot do without, and squares that would leave it too little room
    Easy,
    /// Also k groups that are confined to k others, and with stars two lines taken together
    Medium,
    /// Also trials that end in a contradiction
    Hard,
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// How hard a puzzle with one solution is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grading {
    pub difficulty: Difficulty,
    pub step_count: usize,
}

/// One deduction. The squares that its queens attack are ruled out too, but are not listed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The squares that must have a queen.
    pub queens: Vec<Square>,
    /// The squares that cannot have a queen.
    pub dead: Vec<Square>,
    /// Why the deduction holds, in plain words.
    pub reason: String,
    pub(crate) shown: Shown,
}

/// What it takes to show a step on a board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shown {
    /// The reason, with rows and columns counted from 1.
    pub reason: String,
    /// The groups that the reason is about.
    pub groups: Vec<Named>,
    /// In a confinement, the groups that those lie in.
    pub outer: Vec<Named>,
    /// The free squares of each block of 2x2 that the reason counts.
    pub blocks: Vec<Vec<Square>>,
    pub is_trial: bool,
    /// In a trial, the queens that are forced, in order.
    pub chain: Vec<Square>,
}

/// A group, and those of its squares that the problem leaves free.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Named {
    pub label: Label,
    pub squares: Vec<Square>,
}

impl Step {
    pub(crate) fn new(queens: Vec<Square>, dead: Vec<Square>, reason: String) -> Self {
        Self { queens, dead, reason, shown: Shown::default() }
    }
}

/// The result of [`Run::hint`](crate::Run::hint).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// The problem that the other fields describe. The player's queens are fixed in it if they can
    /// be completed.
    pub problem: Problem,
    /// One solution, if there is any. Without one, `forced` and `dead` are empty.
    pub outcome: Outcome,
    /// The free squares that are in every solution.
    pub forced: Vec<Square>,
    /// The free squares that are in no solution.
    pub dead: Vec<Square>,
    /// The puzzle's grade, which it has only if its solution is unique. The steps then place all
    /// its queens.
    pub difficulty: Option<Difficulty>,
    /// The deductions in order. Each is of the easiest kind that is available at that point.
    pub steps: Vec<Step>,
    /// If the queens cannot be completed, those to take back so that the rest can be. The set is
    /// minimal: none of them could stay.
    pub take_back: Vec<Square>,
    /// If the step takes a move back, the steps that lead from the position to its reason.
    pub argument: Vec<Step>,
    /// If there are several solutions, one that differs from that of `outcome`.
    pub other: Option<Placement>,
    /// If a puzzle has no solution whatever is played, some regions that cannot all have their
    /// queens. It is empty for a board without regions.
    pub blamed: Vec<char>,
    /// The player's queens: those that a picture shows, and those that were given.
    pub played: Vec<Square>,
    /// The squares that a picture shows as crossed off.
    pub crossed: Vec<Square>,
    /// Whether it has the next step alone.
    pub(crate) is_next: bool,
}

impl Hint {
    /// Why this cannot be played on a page, if it cannot.
    pub fn obstacle(&self) -> Option<&'static str> {
        match self.outcome {
            Outcome::Unknown => Some("the run stopped before it was solved"),
            Outcome::Impossible if self.take_back.is_empty() => Some("it has no solution"),
            Outcome::Impossible => Some("the queens that are given cannot be completed"),
            _ if !self.problem.constraints().is_empty() => {
                Some("a page cannot show side constraints")
            }
            _ if self.problem.dominates() || self.problem.may_attack() => {
                Some("a page has no queens that dominate or may attack")
            }
            Outcome::Solved(_) => None,
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn grading(&self) -> Option<Grading> {
        Some(Grading { difficulty: self.difficulty?, step_count: self.steps.len() })
    }

    pub(crate) fn new(problem: Problem, outcome: Outcome) -> Self {
        Self {
            problem,
            outcome,
            forced: Vec::new(),
            dead: Vec::new(),
            difficulty: None,
            steps: Vec::new(),
            take_back: Vec::new(),
            argument: Vec::new(),
            other: None,
            blamed: Vec::new(),
            played: Vec::new(),
            crossed: Vec::new(),
            is_next: false,
        }
    }
}
