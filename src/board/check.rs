//! The independent check, which every problem and every answer passes. It shares no code with the
//! solvers.
//!
//! Where queens attack only along whole lines, it marks each queen's lines in a table of bits, and
//! takes linear time. Under the other rules, whose boards are smaller, it holds each pair of queens
//! to the definition in [`Board::attack`]. With stars, it also counts the queens of each row,
//! column and region.

use fixedbitset::FixedBitSet;
use fnv::FnvHashMap;
use itertools::Itertools;

use super::fault::Fault;
use super::label::Label;
use super::problem::{Problem, ProblemBuilder};
use super::rules::Board;
use super::square::{Line, Square};

/// The added queens of a solution. Only the independent check makes one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement(Vec<Square>);

impl Placement {
    /// The added queens, sorted by row.
    pub fn squares(&self) -> &[Square] {
        &self.0
    }
}

/// The part of a [`ProblemBuilder`] that has a fault, with its position in its list. A reader uses
/// it to point at the right place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Board,
    Queen(usize),
    Blocked(usize),
    Excluded(usize),
    Constraint(usize),
}

/// One bit for each line of a board, which is set if the line is excluded or holds a queen.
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

    /// Marks the lines of `queen`, or clears them. Under the other rules a queen does not take
    /// whole lines, so nothing is marked.
    #[inline(always)]
    fn set(&mut self, queen: Square, taken: bool) {
        if self.board.has_only_lines() {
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
                return Err((index, Fault::OffBoard { square: queen, shape: self.board.shape }));
            }
            if sorted_blocked.binary_search(&queen).is_ok() {
                return Err((index, Fault::Blocked { queen }));
            }
            let is_taken = queen.lines().map(|line| self.bits[self.bit(line)]);
            let taken = is_taken.iter().position(|&is_taken| is_taken).map(|at| queen.lines()[at]);
            if taken.is_some() || !self.board.has_only_lines() {
                let is_suspect = |other: &&Square| {
                    !self.board.has_only_lines() || other.lines().map(Some).contains(&taken)
                };
                let mut earlier = fixed.iter().chain(&queens[..index]).filter(is_suspect);
                let attack =
                    earlier.find_map(|&first| self.board.clash(first, queen, sorted_blocked));
                if let Some(fault) = attack.or(taken.map(|line| Fault::Excluded { queen, line })) {
                    return Err((index, fault));
                }
            }
            self.set(queen, true);
        }
        overfilled(self.board, fixed, queens).map_or(Ok(()), Err)
    }
}

/// The first of `queens` that is one too many for its row, its column or its region, and that
/// fault.
fn overfilled(board: &Board, fixed: &[Square], queens: &[Square]) -> Option<(usize, Fault)> {
    let all = fixed.iter().chain(queens).copied();
    let mut counts = FnvHashMap::default();
    let stars = Some(board.stars()).filter(|_| board.has_stars())?;
    let mut is_overfilled = |&label: &Label| {
        *counts.entry(label).and_modify(|count| *count += 1).or_insert(1_usize) > stars
    };
    let (index, label) = (all.clone().enumerate())
        .find_map(|(index, queen)| Some((index, board.quotas(queen).find(&mut is_overfilled)?)))?;
    let queens = all.filter(|&queen| board.quotas(queen).contains(&label)).collect_vec();
    let fault = Fault::Stars { group: label.to_string(), found: queens.len(), stars, queens };
    Some((index - fixed.len(), fault))
}

/// The first pairs of queens that attack each other, up to `limit`, among those of `draft` and
/// `added`.
pub(crate) fn clashes(draft: &ProblemBuilder, added: &[Square], limit: usize) -> Vec<[Square; 2]> {
    let board = &draft.board;
    let blocked = draft.blocked.iter().copied().sorted_unstable().collect_vec();
    let mut queens = [&draft.queens, added].concat();
    queens.retain(|queen| queen.is_on_board(board.shape));
    if !board.has_only_lines() {
        queens = queens.into_iter().unique().collect();
    }
    let mut taken = TakenLines::new(board, &[]);
    let mut clashes = Vec::new();
    let mut searches = 0..limit;
    for (index, &queen) in queens.iter().enumerate() {
        let is_suspect = queen.lines().iter().any(|&line| taken.bits[taken.bit(line)])
            && searches.next().is_some();
        if is_suspect || !board.has_only_lines() {
            let rivals = queens[..index]
                .iter()
                .filter_map(|&other| board.clash(other, queen, &blocked)?.clash());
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
        self.problem.meets_constraints(&added)?;
        Ok(Placement(added))
    }
}

impl Problem {
    /// Judges whether `added` solves the problem.
    ///
    /// # Errors
    ///
    /// The first rule or side constraint that the queens break.
    pub fn check(&self, added: &[Square]) -> Result<Placement, Fault> {
        Checker::new(self).placement(added.to_vec())
    }

    /// Holds the fixed queens and `added`, which must be sorted, to each side constraint and to
    /// domination.
    pub(crate) fn meets_constraints(&self, added: &[Square]) -> Result<(), Fault> {
        for (number, constraint) in self.constraints().iter().enumerate() {
            let found = constraint.holds(self.queens()) + constraint.holds(added);
            if found < constraint.min {
                return Err(Fault::TooFew { number, found, min: constraint.min });
            }
            if let Some(max) = constraint.max.filter(|&max| found > max) {
                return Err(Fault::TooMany { number, found, max });
            }
        }
        let board = self.board();
        let queens = self.queens().iter().chain(added);
        let is_uncovered = |&square: &Square| {
            board.holes(self.blocked()).binary_search(&square).is_err()
                && queens
                    .clone()
                    .all(|&queen| board.attack(queen, square, self.blocked()).is_none())
        };
        let uncovered =
            board.dominates().then(|| board.shape.squares().find(is_uncovered)).flatten();
        uncovered.map_or(Ok(()), |square| Err(Fault::Uncovered { square }))
    }
}

impl ProblemBuilder {
    /// Validates the problem. This is also the way to judge a placement that has no problem.
    ///
    /// # Errors
    ///
    /// The first queen, square or diagonal that is off the board or breaks a rule, or a side
    /// constraint that is malformed. A number of queens that cannot fit, or a side constraint that
    /// cannot be met, is no error: such a problem is impossible.
    pub fn build(self) -> Result<Problem, Fault> {
        self.validate().map_err(|(_, fault)| fault)?;
        Ok(self.into_problem())
    }

    /// Finds the first fault of a problem. Anything off the board comes before any broken rule.
    pub(crate) fn validate(&self) -> Result<(), (Item, Fault)> {
        self.board.validate().map_err(|fault| (Item::Board, fault))?;
        let shape = self.board.shape;
        let on_board = |squares: &[Square], item: fn(usize) -> Item| match squares
            .iter()
            .position(|square| !square.is_on_board(shape))
        {
            Some(i) => Err((item(i), Fault::OffBoard { square: squares[i], shape })),
            None => Ok(()),
        };
        on_board(&self.queens, Item::Queen)?;
        on_board(&self.blocked, Item::Blocked)?;
        if let Some(i) = self.excluded.iter().position(|line| !line.is_on_board(shape)) {
            let line = self.excluded[i];
            return Err((Item::Excluded(i), Fault::LineOffBoard { line, shape }));
        }
        for (number, constraint) in self.constraints.iter().enumerate() {
            if let Some(reason) = constraint.flaw(shape) {
                return Err((Item::Constraint(number), Fault::BadConstraint { number, reason }));
            }
        }
        if self.queens.is_empty() {
            return Ok(());
        }
        let mut blocked = self.blocked.clone();
        blocked.sort_unstable();
        TakenLines::new(&self.board, &self.excluded)
            .place(&self.queens, &[], &blocked)
            .map_err(|(i, fault)| (Item::Queen(i), fault))
    }
}
