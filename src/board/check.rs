//! The independent check. It shares no code with the engines, and takes linear time.

use fixedbitset::FixedBitSet;

use super::{Line, MAX_N, Problem, ProblemBuilder, Square};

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
struct TakenLines {
    n: usize,
    bits: FixedBitSet,
}

impl TakenLines {
    fn new(n: usize, excluded: &[Line]) -> Self {
        let mut taken = Self { n, bits: FixedBitSet::with_capacity(6 * n) };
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

    #[inline(always)]
    fn set(&mut self, queen: Square, taken: bool) {
        for line in queen.lines() {
            self.bits.set(self.bit(line), taken);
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
            if !queen.is_on_board(self.n) {
                return Err((index, Fault::OffBoard { square: queen, n: self.n }));
            }
            if sorted_blocked.binary_search(&queen).is_ok() {
                return Err((index, Fault::Blocked { queen }));
            }
            let is_taken = queen.lines().map(|line| self.bits[self.bit(line)]);
            if let Some(first_taken) = is_taken.iter().position(|&is_taken| is_taken) {
                let line = queen.lines()[first_taken];
                let mut earlier = fixed.iter().chain(&queens[..index]);
                let fault = match earlier.find(|other| other.lines().contains(&line)) {
                    Some(&first) if first == queen => Fault::Repeated { queen },
                    Some(&first) => Fault::Attack { first, second: queen, line },
                    None => Fault::Excluded { queen, line },
                };
                return Err((index, fault));
            }
            self.set(queen, true);
        }
        Ok(())
    }
}

/// The first pairs of `queens` that attack each other, up to `limit`.
pub(crate) fn clashes(n: usize, queens: &[Square], limit: usize) -> Vec<[Square; 2]> {
    let (mut taken, mut clashes) = (TakenLines::new(n, &[]), Vec::new());
    let mut searches = 0..limit;
    for (index, &queen) in queens.iter().enumerate().filter(|(_, queen)| queen.is_on_board(n)) {
        if queen.lines().iter().any(|&line| taken.bits[taken.bit(line)])
            && searches.next().is_some()
        {
            let rivals = queens[..index]
                .iter()
                .filter(|&&other| other != queen && other.is_on_board(n) && other.attacks(queen));
            clashes.extend(rivals.map(|&other| [other, queen]).take(limit - clashes.len()));
        }
        taken.set(queen, true);
    }
    clashes
}

/// Judges any number of answers to one problem, each in time linear in its length.
pub(crate) struct Checker<'a> {
    problem: &'a Problem,
    taken: TakenLines,
}

impl<'a> Checker<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let mut taken = TakenLines::new(problem.n(), problem.excluded());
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
        let n = draft.n;
        if !(1..=MAX_N).contains(&n) {
            return Err((Item::Board, Fault::BoardSize { n }));
        }
        let on_board = |squares: &[Square], item: fn(usize) -> Item| match squares
            .iter()
            .position(|square| !square.is_on_board(n))
        {
            Some(i) => Err((item(i), Fault::OffBoard { square: squares[i], n })),
            None => Ok(()),
        };
        on_board(&draft.queens, Item::Queen)?;
        on_board(&draft.blocked, Item::Blocked)?;
        if let Some(i) = draft.excluded.iter().position(|line| !line.is_on_board(n)) {
            return Err((Item::Excluded(i), Fault::LineOffBoard { line: draft.excluded[i], n }));
        }
        if draft.queens.is_empty() {
            return Ok(());
        }
        let mut blocked = draft.blocked.clone();
        blocked.sort_unstable();
        TakenLines::new(n, &draft.excluded)
            .place(&draft.queens, &[], &blocked)
            .map_err(|(i, fault)| (Item::Queen(i), fault))
    }
}
