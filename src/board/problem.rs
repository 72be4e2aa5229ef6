//! A problem, before and after validation.

use super::{Board, Checker, Fault, Item, Line, Placement, Rule, Shape, Square};

/// The largest board. Its lines take 40 MB as bits, and a full placement 800 MB.
pub(crate) const MAX_N: usize = 50_000_000;

/// A board with fixed queens, blocked squares and excluded diagonals, and the number of queens
/// to add. Every value of this type is valid: its fixed queens do not attack each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    name: Option<String>,
    board: Board,
    queens: Vec<Square>,
    blocked: Vec<Square>,
    excluded: Vec<Line>,
    add: usize,
}

impl Problem {
    /// Starts a problem on an empty board of `n` rows and `n` columns.
    pub fn builder(n: usize) -> ProblemBuilder {
        Self::rectangle(Shape::square(n))
    }

    /// Starts a problem on an empty board of any shape.
    pub fn rectangle(shape: Shape) -> ProblemBuilder {
        let (name, queens, blocked, excluded, add) = Default::default();
        let board = Board { shape, rule: None, regions: Default::default(), walls: None };
        ProblemBuilder { name, board, queens, blocked, excluded, add }
    }

    /// Starts a problem on a board of regions, each of which takes at most one queen: a string for each
    /// row, with a character for each square. The rule is [`Rule::Touch`] unless another is set.
    pub fn with_regions(rows: impl IntoIterator<Item = impl AsRef<str>>) -> ProblemBuilder {
        // An emoji may be followed by a selector of its style.
        let labels =
            |row: &str| row.chars().filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}')).collect();
        let regions: Vec<Vec<char>> = rows.into_iter().map(|row| labels(row.as_ref())).collect();
        let mut builder = Self::rectangle(Shape {
            height: regions.len(),
            width: regions.first().map_or(0, Vec::len),
        });
        builder.board.regions = regions.into();
        builder
    }

    /// The name that results repeat.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The number of rows, and of columns. For a rectangle, the longer side.
    pub fn n(&self) -> usize {
        self.shape().longer()
    }

    /// The rows and the columns.
    pub fn shape(&self) -> Shape {
        self.board.shape
    }

    /// How queens attack.
    pub fn rule(&self) -> Rule {
        self.board.rule()
    }

    /// The region of a square, if the board has regions.
    pub fn region(&self, square: Square) -> Option<char> {
        self.board.region(square)
    }

    /// The fixed queens, sorted.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// The squares that take no queen, sorted. They stop an attack only under [`Rule::Walls`].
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

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// How many more queens fill the board.
    pub(crate) fn to_fill(&self) -> usize {
        self.shape().shorter().saturating_sub(self.queens.len())
    }

    /// No more queens than this can be added, whichever squares are free.
    pub(crate) fn room(&self) -> usize {
        match self.rule() {
            Rule::Walls => self.shape().shorter() + self.blocked.len() - self.queens.len(),
            _ => self.to_fill(),
        }
    }

    /// The rows or the columns that are open, whichever are more: a measure of the work.
    pub(crate) fn open_side(&self) -> usize {
        self.room() + self.shape().longer() - self.shape().shorter()
    }

    /// Why a torus has no room for `add` more queens, if its side alone says so.
    pub(crate) fn torus_obstacle(&self, add: usize) -> Option<&'static str> {
        let spare =
            self.room().checked_sub(add).filter(|&spare| spare < self.board.empty_rows())?;
        Some(
            [
                "a full torus needs n prime to 6",
                "a torus with one empty row needs an n that neither 3 nor 4 divides",
            ][spare],
        )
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
        (&self.board, self.add, &self.queens, &self.blocked, &self.excluded)
            == (&other.board, other.add, &other.queens, &other.blocked, &other.excluded)
    }

    /// A copy to change.
    pub fn to_builder(&self) -> ProblemBuilder {
        let Self { name, board, queens, blocked, excluded, add } = self.clone();
        ProblemBuilder { name, board, queens, blocked, excluded, add: Some(add) }
    }

    /// The same with no queen on `square`, which does not become a wall.
    pub(crate) fn barring(&self, square: Option<Square>) -> Self {
        let mut draft = self.to_builder().blocked(square);
        if self.rule() == Rule::Walls {
            draft.board.walls.get_or_insert_with(|| self.blocked.clone());
        }
        draft.into_problem()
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
    pub(crate) board: Board,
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

    /// Sets how queens attack.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.board.rule = Some(rule);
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

    /// Sets how many queens to add. Without it, they fill the board: in all, as many as its shorter side.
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
            add: self.add.unwrap_or(self.board.shape.shorter().saturating_sub(self.queens.len())),
            name: self.name,
            board: Board {
                rule: self.board.rule.filter(|&rule| rule != self.board.default_rule()),
                ..self.board
            },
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
