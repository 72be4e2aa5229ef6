//! A problem, before and after validation. The validation itself is in [`check`](super::check).

use std::mem::replace;
use std::ops::{Bound, RangeBounds};
use std::sync::Arc;

use itertools::Itertools;

use super::rules::{Board, Rule};
use super::side::SideConstraint;
use super::square::{Line, Shape, Square};

/// A board with fixed queens, blocked squares, excluded diagonals and side constraints, and the
/// number of queens to add. Every value of this type is valid: its fixed queens break no rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Everything but `add`, with each list of squares or lines sorted. It is shared, so asking the
    /// same board for another number of queens copies nothing.
    setup: Arc<ProblemBuilder>,
    add: usize,
    /// Whether `add` was left out of a problem that has no default for it.
    is_open_ended: bool,
}

impl Problem {
    /// Starts a problem on an empty board of `n` rows and `n` columns.
    pub fn builder(n: usize) -> ProblemBuilder {
        Self::rectangle(Shape::square(n))
    }

    /// Starts a problem on an empty board of any shape.
    pub fn rectangle(shape: Shape) -> ProblemBuilder {
        let board = Board {
            shape,
            rule: None,
            choice: Default::default(),
            regions: Default::default(),
            legend: Default::default(),
            marks: Default::default(),
            holes: None,
        };
        ProblemBuilder {
            name: None,
            board,
            queens: Vec::new(),
            blocked: Vec::new(),
            excluded: Vec::new(),
            constraints: Vec::new(),
            add: None,
        }
    }

    /// Starts a problem on a board of regions, each of which takes at most one queen: a string for
    /// each row, with a character for each square. The rule is [`Rule::Touch`] unless another is
    /// set.
    pub fn with_regions(rows: impl IntoIterator<Item = impl AsRef<str>>) -> ProblemBuilder {
        // An emoji may be followed by a selector of its style.
        let labels = |row: &str| {
            let mut labels = Vec::with_capacity(row.len());
            labels.extend(row.chars().filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}')));
            labels
        };
        let regions: Vec<Vec<char>> = rows.into_iter().map(|row| labels(row.as_ref())).collect();
        let width = regions.first().map_or(0, Vec::len);
        let mut builder = Self::rectangle(Shape { height: regions.len(), width });
        builder.board.regions = regions.into();
        builder
    }

    /// The name that results repeat.
    pub fn name(&self) -> Option<&str> {
        self.setup.name.as_deref()
    }

    /// The number of rows, and of columns. For a rectangle, the longer side.
    pub fn n(&self) -> usize {
        self.shape().longer()
    }

    /// The rows and the columns.
    pub fn shape(&self) -> Shape {
        self.setup.board.shape
    }

    /// How queens attack.
    pub fn rule(&self) -> Rule {
        self.setup.board.rule()
    }

    /// How many queens each row, column and region takes: 1, unless [`ProblemBuilder::stars`] has
    /// set more.
    pub fn stars(&self) -> usize {
        self.setup.board.stars()
    }

    /// Whether every square that is not blocked must hold a queen or be attacked by one.
    pub fn dominates(&self) -> bool {
        self.setup.board.dominates()
    }

    /// Whether the queens may attack each other.
    pub fn may_attack(&self) -> bool {
        self.setup.board.may_attack()
    }

    /// Whether the number of queens is left open, as it is for domination with no `add`.
    pub(crate) fn is_open_ended(&self) -> bool {
        self.is_open_ended
    }

    /// The region of a square, if the board has regions.
    pub fn region(&self, square: Square) -> Option<char> {
        self.setup.board.region(square)
    }

    /// What the problem's file calls the region of a square, such as `red`.
    pub fn region_name(&self, square: Square) -> Option<String> {
        self.region(square).map(|label| self.board().legend.name(label))
    }

    /// The fixed queens, sorted.
    pub fn queens(&self) -> &[Square] {
        &self.setup.queens
    }

    /// The squares that take no queen, sorted. They stop an attack only under [`Rule::Walls`].
    pub fn blocked(&self) -> &[Square] {
        &self.setup.blocked
    }

    /// The diagonals that take no queen, sorted.
    pub fn excluded(&self) -> &[Line] {
        &self.setup.excluded
    }

    /// The side constraints, in the order in which they were given. Messages number them from 0.
    pub fn constraints(&self) -> &[SideConstraint] {
        &self.setup.constraints
    }

    /// How many queens a solution adds.
    pub fn to_add(&self) -> usize {
        self.add
    }

    /// How many queens a solution has, with the fixed ones.
    pub(crate) fn total(&self) -> usize {
        self.add.saturating_add(self.queens().len())
    }

    /// Everything but the number of queens to add.
    pub(crate) fn setup(&self) -> Arc<ProblemBuilder> {
        Arc::clone(&self.setup)
    }

    pub(crate) fn board(&self) -> &Board {
        &self.setup.board
    }

    /// How many more queens fill the board.
    pub(crate) fn to_fill(&self) -> usize {
        self.board().full().saturating_sub(self.queens().len())
    }

    /// An upper bound on the queens that can be added, which needs no look at the free squares.
    pub(crate) fn room(&self) -> usize {
        let Shape { height, width } = self.shape();
        match self.rule() {
            _ if self.may_attack() => height * width - self.blocked().len() - self.queens().len(),
            // No row and no column takes more queens than it has on a full board.
            Rule::Queen | Rule::Touch | Rule::Torus => self.to_fill(),
            // Each wall cuts a line into two stretches, which take one queen each.
            Rule::Walls => self.shape().shorter() + self.blocked().len() - self.queens().len(),
        }
    }

    /// The number of rows without a queen, or of such columns if they are more. With stars, a row
    /// counts once for each that it lacks. The policy takes this as a measure of the work.
    pub(crate) fn open_side(&self) -> usize {
        self.room() + self.shape().longer() - self.shape().shorter()
    }

    /// Whether more queens are asked for than there is [room](Self::room) for.
    pub(crate) fn is_overfull(&self) -> bool {
        self.add > self.room()
    }

    /// Why a torus cannot take the queens that its rows have room for, if its side alone says so.
    pub(crate) fn torus_obstacle(&self) -> Option<&'static str> {
        let obstacles = [
            "a full torus needs n prime to 6 (Pólya's theorem, 1918)",
            "a torus with one empty row needs an n that neither 3 nor 4 divides (Monsky's theorem, 1989)",
        ];
        let spare_rows = self.room().checked_sub(self.add)?;
        obstacles[..self.board().empty_rows()].get(spare_rows).copied()
    }

    /// Takes the fixed queens out of the queens of a whole board. Each is taken out only once, so
    /// that the check still sees a queen that is listed twice.
    pub(crate) fn without_fixed(&self, mut queens: Vec<Square>) -> Vec<Square> {
        let mut seen = vec![false; self.setup.queens.len()];
        let position = |queen: &Square| self.queens().binary_search(queen);
        queens.retain(|queen| position(queen).map_or(true, |i| replace(&mut seen[i], true)));
        queens
    }

    /// Whether the board has nothing on it: no queen, closed square, side constraint or region.
    pub(crate) fn is_bare(&self) -> bool {
        let ProblemBuilder { board, queens, blocked, excluded, constraints, .. } = &*self.setup;
        let items = queens.len() + blocked.len() + excluded.len() + constraints.len();
        items == 0 && board.regions.is_empty()
    }

    /// Whether the board is bare and square, so that every turn and reflection of a solution is one
    /// too.
    pub(crate) fn is_bare_square(&self) -> bool {
        self.is_bare() && self.shape().is_square()
    }

    /// Whether the two problems differ in no more than their names.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        self.to_builder().name("") == other.to_builder().name("")
    }

    /// A copy to change.
    pub fn to_builder(&self) -> ProblemBuilder {
        ProblemBuilder { add: (!self.is_open_ended).then_some(self.add), ..(*self.setup).clone() }
    }

    /// The same board with another number of queens to add.
    pub(crate) fn adding(&self, add: usize) -> Self {
        Self { setup: self.setup.clone(), add, is_open_ended: false }
    }

    /// What is left to do once `placed` are fixed. They must be free squares that do not attack
    /// each other, and no more than the problem asks for.
    pub(crate) fn after(&self, placed: &[Square]) -> Self {
        let draft = self.to_builder().queens(placed.iter().copied());
        draft.to_add(self.add - placed.len()).into_problem()
    }

    /// The same problem with no queen on `squares`. They are blocked, but do not become walls, and
    /// still need cover.
    pub(crate) fn barring(&self, squares: impl IntoIterator<Item = Square>) -> Self {
        let mut draft = self.to_builder().blocked(squares);
        if self.rule().has_walls() || self.dominates() {
            draft.board.holes.get_or_insert_with(|| self.blocked().to_vec());
        }
        draft.into_problem()
    }

    /// The problem of placing all the queens of a solution, with none of them fixed.
    pub(crate) fn unfixed(&self) -> Self {
        ProblemBuilder { queens: Vec::new(), ..self.to_builder().to_add(self.total()) }
            .into_problem()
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
    pub(crate) constraints: Vec<SideConstraint>,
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

    /// Lets each row, column and region take up to `stars` queens, of which no two may touch. That
    /// is the puzzle Star Battle. It makes [`Rule::Touch`] the default, and goes with no other
    /// rule.
    ///
    /// ```
    /// use queensat::{Count, Options, Problem};
    ///
    /// let problem = Problem::builder(9).stars(2).build()?;
    /// assert_eq!(problem.to_add(), 18);
    /// assert_eq!(queensat::count(&problem, &Options::default())?, Count::Complete(664));
    /// # Ok::<(), queensat::Error>(())
    /// ```
    pub fn stars(mut self, stars: usize) -> Self {
        self.board.choice.set_stars(Some(stars));
        self
    }

    /// Demands that every square that is not blocked holds a queen or is attacked by one. The
    /// problem then needs [`Self::to_add`], unless the job chooses the number, as
    /// [`Run::minimize`](crate::Run::minimize) does.
    pub fn dominate(mut self, dominate: bool) -> Self {
        self.board.choice.set_dominate(dominate);
        self
    }

    /// Lets the queens attack each other.
    pub fn may_attack(mut self, may_attack: bool) -> Self {
        self.board.choice.set_may_attack(may_attack);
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

    /// Adds a side constraint: the number of queens on `squares`, fixed ones included, must lie in
    /// the range `queens`.
    ///
    /// ```
    /// use queensat::{Count, Options, Problem};
    ///
    /// let corners = [(0, 0), (0, 7), (7, 0), (7, 7)];
    /// let problem = Problem::builder(8).constraint(corners, 1..).build()?;
    /// assert_eq!(queensat::count(&problem, &Options::default())?, Count::Complete(16));
    /// # Ok::<(), queensat::Error>(())
    /// ```
    pub fn constraint(
        mut self,
        squares: impl IntoIterator<Item = impl Into<Square>>,
        queens: impl RangeBounds<usize>,
    ) -> Self {
        let min = match queens.start_bound() {
            Bound::Included(&min) => min,
            Bound::Excluded(&below) => below.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let (min, max) = match queens.end_bound() {
            Bound::Included(&max) => (min, Some(max)),
            // The range is empty, so it must come out with its `min` above its `max`.
            Bound::Excluded(0) => (min.max(1), Some(0)),
            Bound::Excluded(&above) => (min, Some(above - 1)),
            Bound::Unbounded => (min, None),
        };
        let squares = squares.into_iter().map(Into::into).sorted_unstable().collect();
        self.constraints.push(SideConstraint { squares, min, max });
        self
    }

    /// Sets how many queens to add. Without it, they fill the board: in all, as many as its shorter
    /// side, times the stars.
    pub fn to_add(mut self, count: usize) -> Self {
        self.add = Some(count);
        self
    }

    /// Finishes a builder that is known to be valid, in the one form that equal problems share.
    pub(crate) fn into_problem(mut self) -> Problem {
        let to_fill = self.board.full().saturating_sub(self.queens.len());
        let is_open_ended = self.board.dominates() && self.add.is_none();
        let add = self.add.take().unwrap_or(to_fill);
        let rule = self.board.rule();
        self.board.choice.set_stars(self.board.choice.given_stars().filter(|&stars| stars > 1));
        self.board.rule = Some(rule).filter(|&rule| rule != self.board.default_rule());
        make_set(&mut self.queens);
        make_set(&mut self.blocked);
        make_set(&mut self.excluded);
        Problem { setup: Arc::new(self), add, is_open_ended }
    }
}

fn make_set<T: Ord>(items: &mut Vec<T>) {
    items.sort_unstable();
    items.dedup();
}
