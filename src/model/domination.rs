//! The view of a board that is to be dominated, for the methods that go by its *box*.
//!
//! A row or a column is *empty* if it has no queen. The box reaches from the first empty row to the
//! last, and from the first empty column to the last. A square whose row and column are both empty
//! is *needy*, as only a diagonal can cover it. docs/domination.md has a picture.

use crate::board::{Problem, Rule, Shape, Square, Symmetry};

/// A problem in which every square of a rectangle is to be covered under the standard rule, by so
/// few queens that two rows and two columns stay empty.
#[derive(Clone, Copy)]
pub(crate) struct Domination<'a> {
    problem: &'a Problem,
    pub shape: Shape,
    /// The number of queens, with the fixed ones.
    pub queens: usize,
    /// Whether no two queens may attack each other.
    pub is_independent: bool,
}

impl<'a> Domination<'a> {
    pub(super) fn of(problem: &'a Problem) -> Option<Self> {
        let needs_all = problem.dominates() && problem.board().holes(problem.blocked()).is_empty();
        let has_box = problem.total().saturating_add(2) <= problem.shape().shorter();
        (needs_all && has_box && problem.rule() == Rule::Queen).then(|| Self {
            problem,
            shape: problem.shape(),
            queens: problem.total(),
            is_independent: !problem.may_attack(),
        })
    }

    /// How many more diagonals the queens have than the border of the box needs.
    ///
    /// With k queens on a board of h rows and w columns, the border has 2(h - k) + 2(w - k) - 4
    /// needy squares at least. The queens have 2k diagonals, and each meets the border twice at
    /// most. So if the slack is negative, the queens are too few.
    #[inline]
    pub fn slack(self) -> isize {
        4 * self.queens as isize + 2 - (self.shape.height + self.shape.width) as isize
    }

    /// Whether any queens that dominate the board solve the problem.
    pub fn is_bare(self) -> bool {
        self.problem.is_bare()
    }

    /// The symmetries of the board, whether or not the problem has them.
    pub fn symmetries(self) -> impl Iterator<Item = Symmetry> {
        Symmetry::of(self.shape)
    }

    /// Those of some dominating `queens` that are not fixed, if they solve the problem. The queens
    /// must be sorted.
    pub fn solution(self, queens: Vec<Square>) -> Option<Vec<Square>> {
        let problem = self.problem;
        let meets_constraints = problem.constraints().iter().all(|constraint| {
            (constraint.min..=constraint.max.unwrap_or(usize::MAX))
                .contains(&constraint.holds(&queens))
        });
        let is_closed = |queen: &Square| {
            problem.blocked().binary_search(queen).is_ok()
                || queen.lines().iter().any(|line| problem.excluded().contains(line))
        };
        let added = problem.without_fixed(queens);
        let is_legal = added.len() == problem.to_add() && !added.iter().any(is_closed);
        (is_legal && meets_constraints).then_some(added)
    }
}
