//! The independent check. It shares no code with the engines, and takes linear time under the plain rule.
//! Under the others, whose boards are smaller, it holds each pair of queens to the definition.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::{Board, Line, MAX_N, Problem, ProblemBuilder, Shape, Square};

/// The added queens of a solution. Only the independent check makes one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement(Vec<Square>);

impl Placement {
    /// The added queens, sorted by row.
    pub fn squares(&self) -> &[Square] {
        &self.0
    }
}

/// Why a problem or a placement is invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Fault {
    #[error("the board size must be from 1 to {MAX_N}, not {n}")]
    BoardSize { n: usize },
    #[error("square {square} is off the {n}x{n} board, whose rows and columns run from 0 to {}", n.saturating_sub(1))]
    OffBoard { square: Square, n: usize },
    #[error("{line} is off the {n}x{n} board")]
    LineOffBoard { line: Line, n: usize },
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
    #[error("{item} is off the {shape} board, whose rows and columns count from 0")]
    OffRectangle { item: String, shape: Shape },
    #[error("queens {first} and {second} touch")]
    Touch { first: Square, second: Square },
    #[error("queens {first} and {second} attack each other on a diagonal that wraps round")]
    Wrapped { first: Square, second: Square },
    #[error("queens {first} and {second} are both in region {region}")]
    Region { first: Square, second: Square, region: char },
}

impl Fault {
    pub(crate) fn off_board(square: Square, shape: Shape) -> Self {
        match shape.is_square() {
            true => Self::OffBoard { square, n: shape.height },
            false => Self::OffRectangle { item: format!("square {square}"), shape },
        }
    }

    /// The two queens, if the fault is theirs together.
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

/// A part of a [`ProblemBuilder`], by its position in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Board,
    Queen(usize),
    Blocked(usize),
    Excluded(usize),
}

/// One bit for each line of a board.
struct TakenLines<'a> {
    board: &'a Board,
    n: usize,
    bits: FixedBitSet,
}

impl<'a> TakenLines<'a> {
    fn new(board: &'a Board, excluded: &[Line]) -> Self {
        let n = board.shape.longer();
        let mut taken = Self { board, n, bits: FixedBitSet::with_capacity(6 * n) };
        for &line in excluded {
            taken.bits.insert(taken.bit(line));
        }
        taken
    }

    #[inline(always)]
    fn bit(&self, line: Line) -> usize {
        match line {
            Line::Row(row) => row,
            Line::Column(col) => self.n + col,
            Line::Sum(sum) => 2 * self.n + sum,
            Line::Difference(d) => (5 * self.n).wrapping_add_signed(d),
        }
    }

    /// Only under the plain rule does a queen take whole lines, and nothing else.
    #[inline(always)]
    fn set(&mut self, queen: Square, taken: bool) {
        if self.board.is_plain() {
            for line in queen.lines() {
                self.bits.set(self.bit(line), taken);
            }
        }
    }

    /// Takes the lines of each of `queens` in turn, up to the first queen that breaks a rule.
    fn place(
        &mut self,
        queens: &[Square],
        fixed: &[Square],
        sorted_blocked: &[Square],
    ) -> Result<(), (usize, Fault)> {
        for (index, &queen) in queens.iter().enumerate() {
            if !queen.is_on_board(self.board.shape) {
                return Err((index, Fault::off_board(queen, self.board.shape)));
            }
            if sorted_blocked.binary_search(&queen).is_ok() {
                return Err((index, Fault::Blocked { queen }));
            }
            let is_taken = queen.lines().map(|line| self.bits[self.bit(line)]);
            let taken = is_taken.iter().position(|&is_taken| is_taken).map(|at| queen.lines()[at]);
            if taken.is_some() || !self.board.is_plain() {
                let is_suspect = |other: &&Square| {
                    !self.board.is_plain() || other.lines().map(Some).contains(&taken)
                };
                let mut earlier = fixed.iter().chain(&queens[..index]).filter(is_suspect);
                let attack =
                    earlier.find_map(|&first| self.board.attack(first, queen, sorted_blocked));
                if let Some(fault) = attack.or(taken.map(|line| Fault::Excluded { queen, line })) {
                    return Err((index, fault));
                }
            }
            self.set(queen, true);
        }
        Ok(())
    }
}

/// The first pairs of queens that attack each other, up to `limit`, among those of `draft` and `added`.
pub(crate) fn clashes(draft: &ProblemBuilder, added: &[Square], limit: usize) -> Vec<[Square; 2]> {
    let (board, blocked) =
        (&draft.board, draft.blocked.iter().copied().sorted_unstable().collect_vec());
    let mut queens = [&draft.queens, added].concat();
    queens.retain(|queen| queen.is_on_board(board.shape));
    if !board.is_plain() {
        queens = queens.into_iter().unique().collect();
    }
    let (mut taken, mut clashes) = (TakenLines::new(board, &[]), Vec::new());
    let mut searches = 0..limit;
    for (index, &queen) in queens.iter().enumerate() {
        let is_suspect = queen.lines().iter().any(|&line| taken.bits[taken.bit(line)])
            && searches.next().is_some();
        if is_suspect || !board.is_plain() {
            let rivals = queens[..index]
                .iter()
                .filter_map(|&other| board.attack(other, queen, &blocked)?.clash());
            clashes.extend(rivals.take(limit - clashes.len()));
        }
        taken.set(queen, true);
    }
    clashes
}

/// Judges any number of answers to one problem.
pub(crate) struct Checker<'a> {
    problem: &'a Problem,
    taken: TakenLines<'a>,
}

impl<'a> Checker<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let mut taken = TakenLines::new(problem.board(), problem.excluded());
        for &queen in problem.queens() {
            taken.set(queen, true);
        }
        Self { problem, taken }
    }

    pub fn placement(&mut self, mut added: Vec<Square>) -> Result<Placement, Fault> {
        let placed = self.taken.place(&added, self.problem.queens(), self.problem.blocked());
        let valid = placed.as_ref().map_or_else(|(index, _)| *index, |()| added.len());
        for &queen in &added[..valid] {
            self.taken.set(queen, false);
        }
        placed.map_err(|(_, fault)| fault)?;
        if added.len() != self.problem.to_add() {
            return Err(Fault::Count { wanted: self.problem.to_add(), found: added.len() });
        }
        added.sort_unstable();
        Ok(Placement(added))
    }

    /// Finds the first fault of a problem. Anything off the board comes before any broken rule.
    pub(super) fn validate(draft: &ProblemBuilder) -> Result<(), (Item, Fault)> {
        draft.board.validate().map_err(|fault| (Item::Board, fault))?;
        let shape = draft.board.shape;
        let on_board = |squares: &[Square], item: fn(usize) -> Item| match squares
            .iter()
            .position(|square| !square.is_on_board(shape))
        {
            Some(i) => Err((item(i), Fault::off_board(squares[i], shape))),
            None => Ok(()),
        };
        on_board(&draft.queens, Item::Queen)?;
        on_board(&draft.blocked, Item::Blocked)?;
        if let Some(i) = draft.excluded.iter().position(|line| !line.is_on_board(shape)) {
            let line = draft.excluded[i];
            return Err((
                Item::Excluded(i),
                if shape.is_square() {
                    Fault::LineOffBoard { line, n: shape.height }
                } else {
                    Fault::OffRectangle { item: line.to_string(), shape }
                },
            ));
        }
        if draft.queens.is_empty() {
            return Ok(());
        }
        let mut blocked = draft.blocked.clone();
        blocked.sort_unstable();
        TakenLines::new(&draft.board, &draft.excluded)
            .place(&draft.queens, &[], &blocked)
            .map_err(|(i, fault)| (Item::Queen(i), fault))
    }
}
