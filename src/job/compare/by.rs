//! The numbers by which a comparison can group its problems.

use crate::board::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum By {
    /// The side of the board
    N,
    /// Fixed queens
    Queens,
    /// Blocked squares
    Blocked,
    /// Excluded diagonals
    Diagonals,
    /// Queens to add
    Add,
}

impl By {
    pub fn of(self, problem: &Problem) -> usize {
        match self {
            Self::N => problem.n(),
            Self::Queens => problem.queens().len(),
            Self::Blocked => problem.blocked().len(),
            Self::Diagonals => problem.excluded().len(),
            Self::Add => problem.to_add(),
        }
    }

    /// Its key in JSON, and its heading in a table.
    pub fn key(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Its label on the axis of a plot.
    pub fn label(self) -> &'static str {
        match self {
            Self::N => "side of the board",
            Self::Queens => "fixed queens",
            Self::Blocked => "blocked squares",
            Self::Diagonals => "excluded diagonals",
            Self::Add => "queens to add",
        }
    }
}
