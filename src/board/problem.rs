//! A problem, before and after validation.

use super::{Checker, Fault, Item, Line, Placement, Square};

/// The largest board. Its lines take 40 MB as bits, and a full placement 800 MB.
pub(crate) const MAX_N: usize = 50_000_000;

/// A board with fixed queens, blocked squares and excluded diagonals, and the number of queens
/// to add. Every value of this type is valid: its fixed queens do not attack each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    name: Option<String>,
    n: usize,
    queens: Vec<Square>,
    blocked: Vec<Square>,
    excluded: Vec<Line>,
    add: usize,
}

impl Problem {
    /// Starts a problem on an empty board of `n` rows and `n` columns.
    pub fn builder(n: usize) -> ProblemBuilder {
        let (name, queens, blocked, excluded, add) = Default::default();
        ProblemBuilder { name, n, queens, blocked, excluded, add }
    }

    /// The name that results repeat.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The number of rows, and of columns.
    pub fn n(&self) -> usize {
        self.n
    }

    /// The fixed queens, sorted.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// The squares that take no queen, sorted. They do not stop an attack.
    pub fn blocked(&self) -> &[Square] {
        &self.blocked
    }

    /// The diagonals that take no queen, sorted.
    pub fn excluded(&self) -> &[Line] {
        &self.excluded
    }

    /// How many queens a solution adds.
    pub fn to_add(&self) -> usize {
        self.add
    }

    /// Judges whether `added` solves the problem.
    ///
    /// # Errors
    ///
    /// The first rule that the queens break.
    pub fn check(&self, added: &[Square]) -> Result<Placement, Fault> {
        Checker::new(self).placement(added.to_vec())
    }

    /// The number of rows, and of columns, without a fixed queen.
    pub(crate) fn open_rows(&self) -> usize {
        self.n - self.queens.len()
    }

    /// The queens of a whole board that are not the fixed ones. A fixed one is taken out only once.
    pub(crate) fn without_fixed(&self, mut queens: Vec<Square>) -> Vec<Square> {
        let mut seen = vec![false; self.queens.len()];
        queens.retain(|queen| {
            self.queens.binary_search(queen).map_or(true, |i| std::mem::replace(&mut seen[i], true))
        });
        queens
    }

    /// Whether the two differ in no more than their names.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        (self.n, self.add, &self.queens, &self.blocked, &self.excluded)
            == (other.n, other.add, &other.queens, &other.blocked, &other.excluded)
    }

    /// A copy to change.
    pub fn to_builder(&self) -> ProblemBuilder {
        let Self { name, n, queens, blocked, excluded, add } = self.clone();
        ProblemBuilder { name, n, queens, blocked, excluded, add: Some(add) }
    }

    /// The same board with another number of queens to add.
    pub(crate) fn adding(&self, add: usize) -> Self {
        Self { add, ..self.clone() }
    }
}

/// A problem that has not been validated. [`Problem::builder`] makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct ProblemBuilder {
    pub(crate) name: Option<String>,
    pub(crate) n: usize,
    pub(crate) queens: Vec<Square>,
    pub(crate) blocked: Vec<Square>,
    pub(crate) excluded: Vec<Line>,
    pub(crate) add: Option<usize>,
}

impl ProblemBuilder {
    /// Names the problem.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Fixes queens on these squares.
    pub fn queens(mut self, squares: impl IntoIterator<Item = impl Into<Square>>) -> Self {
        self.queens.extend(squares.into_iter().map(Into::into));
        self
    }

    /// Blocks these squares.
    pub fn blocked(mut self, squares: impl IntoIterator<Item = impl Into<Square>>) -> Self {
        self.blocked.extend(squares.into_iter().map(Into::into));
        self
    }

    /// Excludes the diagonals on which `row + col` has one of these values.
    pub fn excluded_sums(mut self, sums: impl IntoIterator<Item = usize>) -> Self {
        self.excluded.extend(sums.into_iter().map(Line::Sum));
        self
    }

    /// Excludes the diagonals on which `row - col` has one of these values.
    pub fn excluded_differences(mut self, differences: impl IntoIterator<Item = isize>) -> Self {
        self.excluded.extend(differences.into_iter().map(Line::Difference));
        self
    }

    /// Sets how many queens to add. Without it, they fill the board.
    pub fn to_add(mut self, count: usize) -> Self {
        self.add = Some(count);
        self
    }

    /// Validates the problem. This is also the way to judge a placement that has no problem.
    ///
    /// # Errors
    ///
    /// The first queen, square or diagonal that is off the board or breaks a rule. A number of
    /// queens that cannot fit is no error: such a problem is impossible.
    pub fn build(self) -> Result<Problem, Fault> {
        self.validate().map_err(|(_, fault)| fault)?;
        Ok(self.into_problem())
    }

    /// Like [`Self::build`], but says which item is at fault.
    pub(crate) fn validate(&self) -> Result<(), (Item, Fault)> {
        Checker::validate(self)
    }

    /// Finishes a builder that is known to be valid.
    pub(crate) fn into_problem(self) -> Problem {
        Problem {
            add: self.add.unwrap_or(self.n - self.queens.len()),
            name: self.name,
            n: self.n,
            queens: as_set(self.queens),
            blocked: as_set(self.blocked),
            excluded: as_set(self.excluded),
        }
    }
}

fn as_set<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}
