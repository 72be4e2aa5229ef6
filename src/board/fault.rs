//! The ways in which a problem or a placement can break the rules.

use super::square::{Line, MAX_N, Shape, Square};

/// Why a problem or a placement is invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Fault {
    #[error("the board size must be from 1 to {MAX_N}, not {n}")]
    BoardSize { n: usize },
    #[error("square {square} is off the {shape} board, whose {}", extent(*shape))]
    OffBoard { square: Square, shape: Shape },
    #[error("{line} is off the {shape} board")]
    LineOffBoard { line: Line, shape: Shape },
    #[error("queen {queen} is listed twice")]
    Repeated { queen: Square },
    #[error("queen {queen} is on a blocked square")]
    Blocked { queen: Square },
    #[error("queen {queen} is on {line}, which is excluded")]
    Excluded { queen: Square, line: Line },
    #[error("queens {first} and {second} attack each other on {line}")]
    Attack { first: Square, second: Square, line: Line },
    #[error("expected {wanted} queens, found {found}")]
    Count { wanted: usize, found: usize },
    #[error("the list of rows has {rows} entries but the list of columns has {cols}")]
    UnequalLists { rows: usize, cols: usize },
    #[error("{reason}")]
    Board { reason: String },
    #[error("queens {first} and {second} touch")]
    Touch { first: Square, second: Square },
    #[error("queens {first} and {second} attack each other on a diagonal that wraps round")]
    Wrapped { first: Square, second: Square },
    #[error("queens {first} and {second} are both in region {region}")]
    Region { first: Square, second: Square, region: char },
    #[error("constraint {number} {reason}")]
    BadConstraint { number: usize, reason: String },
    #[error(
        "the squares of constraint {number} hold {found} of the queens, and must hold at least {min}"
    )]
    TooFew { number: usize, found: usize, min: usize },
    #[error(
        "the squares of constraint {number} hold {found} of the queens, and may hold at most {max}"
    )]
    TooMany { number: usize, found: usize, max: usize },
    #[error("no number of queens meets the side constraints")]
    Unmeetable,
    #[error("{group} has {found} stars, and takes {stars}")]
    Stars { group: String, found: usize, stars: usize, queens: Vec<Square> },
    #[error("square {square} has no queen, and no queen attacks it")]
    Uncovered { square: Square },
}

/// The numbers that the rows and the columns of a board have.
fn extent(shape: Shape) -> String {
    match shape.is_square() {
        true => format!("rows and columns run from 0 to {}", shape.height.saturating_sub(1)),
        false => "rows and columns count from 0".to_owned(),
    }
}

impl Fault {
    /// The two queens that attack each other, if that is the fault.
    pub(crate) fn clash(&self) -> Option<[Square; 2]> {
        match *self {
            Self::Attack { first, second, .. }
            | Self::Touch { first, second }
            | Self::Wrapped { first, second }
            | Self::Region { first, second, .. } => Some([first, second]),
            _ => None,
        }
    }
}
