//! Names for the constraints of a problem, as certificates, hints and annotated formulas give them.

use derive_more::Display;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use super::square::{Direction, Line, Square};

/// Names one constraint. A certificate's JSON holds labels, so a variant or field must keep its
/// name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub(crate) enum Label {
    /// A whole row, column or diagonal. The JSON of a certificate lists these by themselves.
    #[serde(skip)]
    Line(Line),
    /// The line of a torus through a square, continued round the edges.
    #[display("{} with its wrap", Square::new(*row, *col).line(*along))]
    Wrapped { along: Direction, row: usize, col: usize },
    /// The part of the line through a square that lies between the nearest walls.
    #[display("the stretch of {} through {row},{col}", Square::new(*row, *col).line(*along))]
    Stretch { along: Direction, row: usize, col: usize },
    /// The block of two by two squares that has this one at its top left.
    #[display("the block at {row},{col}")]
    Block { row: usize, col: usize },
    /// This square and the next one in its row or its column.
    #[display("the pair in {} from {row},{col}", Square::new(*row, *col).line(*along))]
    Pair { along: Direction, row: usize, col: usize },
    /// A few squares that all attack each other, or just one.
    Clique(Clique),
    /// The squares from which a queen covers this one.
    #[display("the cover of {row},{col}")]
    Cover { row: usize, col: usize },
    /// The region with this name.
    #[display("region {_0}")]
    Region(char),
    /// The side constraint with this number.
    #[display("constraint {_0}")]
    Constraint(usize),
    /// The whole board, which gets `add` more queens.
    #[display("the whole board")]
    Board,
}

impl Label {
    /// What a player calls a group, with rows and columns counted from 1.
    pub fn for_players(self) -> String {
        let line = |along: Direction, row: usize, col: usize| match along {
            Direction::Row => format!("row {}", row + 1),
            Direction::Column => format!("column {}", col + 1),
            Direction::Sum | Direction::Difference => "a diagonal".to_owned(),
        };
        match self {
            Self::Line(Line::Row(row)) => line(Direction::Row, row, 0),
            Self::Line(Line::Column(col)) => line(Direction::Column, 0, col),
            Self::Line(diagonal) => line(diagonal.direction(), 0, 0),
            Self::Wrapped { along, row, col } => line(along, row, col),
            Self::Stretch { along, row, col } => format!("a stretch of {}", line(along, row, col)),
            other => other.to_string(),
        }
    }
}

/// Squares that all attack each other, named one by one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, Serialize, Deserialize)]
#[display("{} {}", if _0.len() == 1 { "square" } else { "the clique" }, self.squares().join(" "))]
pub(crate) struct Clique(ArrayVec<[[u32; 2]; Clique::MAX_SQUARES]>);

impl Clique {
    /// The largest clique that lies on no line is the four corners of a square and its centre.
    pub const MAX_SQUARES: usize = 5;

    pub fn new(squares: &[Square]) -> Self {
        Self(squares.iter().map(|square| [square.row as u32, square.col as u32]).collect())
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + Clone {
        self.0.iter().map(|&[row, col]| Square::new(row as usize, col as usize))
    }
}
