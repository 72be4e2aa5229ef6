//! Certificates, which bound the number of queens by weighing constraints, and the independent check
//! of them.
//!
//! Give each constraint a weight, such that the constraints of every free square weigh `threshold` or
//! more together. Each added queen then uses up that much weight. A line holds one queen at most, so
//! it has just its own weight to give. If the constraints have `total` to give in all, no more than
//! `total / threshold` queens fit. For example, with weight 1 on each of three rows that hold all the
//! free squares, at most three queens fit.
//!
//! A side constraint gives its weight once for each queen that its `max` leaves room for. A negative
//! weight stands for its `min` instead, and takes from the total once for each queen that it still needs.
//!
//! The check works out the squares of each constraint from the rules, and reads nothing of the model
//! that the solvers share.

use fnv::{FnvHashMap, FnvHashSet};
use itertools::iproduct;

use super::label::Label;
use super::problem::Problem;
use super::rules::Rule;
use super::square::{Direction, Line, Shape, Square};
use crate::runtime::{Stop, Stopped};

/// Weights on the constraints of a problem, which show that its queens cannot fit.
///
/// If the constraints of every free square weigh `threshold` or more together, each queen uses up that
/// much of the total weight, and no line serves two queens. So at most `total / threshold` fit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    pub(crate) threshold: u64,
    /// The weights of whole lines. A constraint that is in neither list weighs nothing.
    pub(crate) weights: Vec<(Line, u64)>,
    /// The weights of the other constraints.
    pub(crate) others: Vec<(Label, i64)>,
}

/// Why a certificate proves nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("the certificate's threshold is 0")]
    NoThreshold,
    #[error("the certificate has a weight for {0} that no constraint of this problem allows")]
    NoConstraint(Label),
    #[error(
        "the constraints of the free square {square} weigh {weight}, less than the threshold {threshold}"
    )]
    Light { square: Square, weight: i128, threshold: u64 },
    #[error("the certificate leaves room for {at_most} queens, so it does not rule out {add}")]
    Weak { at_most: i128, add: usize },
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl Certificate {
    /// The least that the constraints of a free square weigh together.
    pub fn threshold(&self) -> u64 {
        self.threshold
    }

    /// The whole lines that weigh anything. Under the standard rule, with no regions or side constraints,
    /// these are all the weights. A [`Writer`](crate::format::Writer) writes any others too.
    pub fn weights(&self) -> &[(Line, u64)] {
        &self.weights
    }

    /// Whether these weights prove `problem` impossible.
    pub fn proves(&self, problem: &Problem) -> bool {
        self.refutes(problem, &Stop::default()).is_ok()
    }

    /// Every constraint that has a weight, with that weight.
    pub(crate) fn terms(&self) -> impl Iterator<Item = (Label, i128)> {
        let lines = self.weights.iter().map(|&(line, weight)| (Label::Line(line), weight.into()));
        lines.chain(self.others.iter().map(|&(label, weight)| (label, weight.into())))
    }

    /// The weight that the constraints of `problem` have to give to its added queens.
    pub(crate) fn total(&self, problem: &Problem) -> Result<i128, Flaw> {
        let given = |(label, weight)| {
            let queens = capacity(problem, label, weight).ok_or(Flaw::NoConstraint(label))?;
            Ok(weight * queens)
        };
        self.terms().map(given).sum()
    }

    /// The most queens that can be added to the board of `problem`, checked in exact integers. It is
    /// negative if the side constraints cannot be met at all.
    pub(crate) fn at_most(&self, problem: &Problem, stop: &Stop) -> Result<i128, Flaw> {
        let threshold = i128::from(self.threshold);
        let at_most =
            self.total(problem)?.checked_div_euclid(threshold).ok_or(Flaw::NoThreshold)?;

        // A closed line has no free square, which is as good as weighing enough by itself.
        let of_queens = problem.queens().iter().flat_map(|queen| queen.lines());
        let closed: FnvHashSet<Line> = (of_queens.filter(|&line| is_constraint(problem, line)))
            .chain(problem.excluded().iter().copied())
            .collect();
        let mut lines = LineWeights { shape: problem.shape(), pages: Default::default() };
        closed.iter().for_each(|&line| lines.add(line, self.threshold));
        self.weights.iter().for_each(|&(line, weight)| lines.add(line, weight));

        // What the other constraints add to each square that they hold. The whole board holds them all.
        let (mut extra, mut everywhere) = (FnvHashMap::<Square, i128>::default(), 0);
        for &(label, weight) in &self.others {
            stop.check()?;
            everywhere += i128::from(if label == Label::Board { weight } else { 0 });
            for square in squares_of(problem, label) {
                *extra.entry(square).or_default() += i128::from(weight);
            }
        }

        let is_free = |square: Square| {
            let is_attack = |&queen| problem.board().attack(queen, square, problem.blocked());
            problem.blocked().binary_search(&square).is_err()
                && !square.lines().iter().any(|line| closed.contains(line))
                && (problem.board().has_only_lines()
                    || problem.queens().iter().find_map(is_attack).is_none())
        };
        let weigh = |square: Square, weight: i128| match weight < threshold && is_free(square) {
            true => Err(Flaw::Light { square, weight, threshold: self.threshold }),
            false => Ok(()),
        };
        let on_lines =
            |square: Square| square.lines().map(|line| lines.get(line)).iter().sum::<i128>();
        for (&square, extra) in &extra {
            weigh(square, everywhere + on_lines(square) + extra)?;
        }
        // No other square has a negative weight, so one heavy row or column is enough for it. Passing
        // over those makes the check linear for a certificate that weighs only rows or columns.
        let is_light = |line: Line| everywhere + lines.get(line) < threshold;
        let mut cols = (0..problem.shape().width).filter(|&col| is_light(Line::Column(col)));
        let mut light_cols: Vec<usize> = Vec::new();
        for row in (0..problem.shape().height).filter(|&row| is_light(Line::Row(row))) {
            stop.check()?;
            let weigh_col = |&col: &usize| {
                let square = Square::new(row, col);
                let weight = everywhere + on_lines(square);
                let is_enough = weight >= threshold || extra.contains_key(&square);
                if is_enough { Ok(()) } else { weigh(square, weight) }
            };
            light_cols.iter().try_for_each(weigh_col)?;
            // The columns are listed during the first row, so a flaw ends the check before a huge list.
            cols.by_ref().try_for_each(|col| weigh_col(light_cols.push_mut(col)))?;
        }
        Ok(at_most)
    }

    /// Judges whether this proves `problem` impossible.
    pub(crate) fn refutes(&self, problem: &Problem, stop: &Stop) -> Result<(), Flaw> {
        let (at_most, add) = (self.at_most(problem, stop)?, problem.to_add());
        if at_most < add as i128 { Ok(()) } else { Err(Flaw::Weak { at_most, add }) }
    }
}

/// A weight for each line of a board, in pages that are made on demand. It is as quick to read as an
/// array, and a short certificate for a huge board takes little memory.
struct LineWeights {
    shape: Shape,
    pages: [Vec<Vec<u64>>; 4],
}

impl LineWeights {
    const PAGE: usize = 256;

    /// The direction of a line, its page, and its place on the page.
    #[inline]
    fn place(&self, line: Line) -> (usize, usize, usize) {
        let index = self.shape.width.wrapping_add_signed(line.number());
        (line.direction() as usize, index / Self::PAGE, index % Self::PAGE)
    }

    /// A sum past 64 bits is cut short. That only makes squares lighter, and the check stricter.
    fn add(&mut self, line: Line, weight: u64) {
        if line.is_on_board(self.shape) {
            let (direction, page, place) = self.place(line);
            let pages = &mut self.pages[direction];
            pages.resize(pages.len().max(page + 1), Vec::new());
            pages[page].resize(Self::PAGE, 0);
            pages[page][place] = pages[page][place].saturating_add(weight);
        }
    }

    #[inline]
    fn get(&self, line: Line) -> i128 {
        let (direction, page, place) = self.place(line);
        let weight = self.pages[direction].get(page).and_then(|page| page.get(place));
        weight.map_or(0, |&weight| weight.into())
    }
}

/// Whether any two queens on `line` attack each other.
fn is_constraint(problem: &Problem, line: Line) -> bool {
    match problem.rule() {
        Rule::Queen | Rule::Torus => true,
        Rule::Touch => Direction::STRAIGHT.contains(&line.direction()),
        Rule::Walls => false,
    }
}

/// How many added queens a weight on `label` is counted for: the most that its squares may get, or for
/// a negative weight the fewest that they must. `None` if the problem has no such constraint.
fn capacity(problem: &Problem, label: Label, weight: i128) -> Option<i128> {
    let is_on_board = |row, col| Square::new(row, col).is_on_board(problem.shape());
    let holds_one = match label {
        Label::Line(line) => is_constraint(problem, line),
        Label::Wrapped { row, col, .. } => problem.rule() == Rule::Torus && is_on_board(row, col),
        Label::Stretch { row, col, .. } => problem.rule().has_walls() && is_on_board(row, col),
        Label::Block { row, col } => match problem.rule() {
            // Neighbours attack each other, and no wall fits between them.
            Rule::Queen | Rule::Touch | Rule::Torus | Rule::Walls => is_on_board(row, col),
        },
        Label::Region(_) => true,
        Label::Board => {
            return i32::try_from(problem.to_add()).ok().filter(|_| weight >= 0).map(i128::from);
        }
        Label::Constraint(number) => {
            let constraint = problem.constraints().get(number)?;
            let bound = if weight < 0 { constraint.min } else { constraint.max? };
            // A bound far past the number of squares says no more than one just past it.
            let bound = bound.min(constraint.squares.len() + 1);
            return Some(bound as i128 - constraint.holds(problem.queens()) as i128);
        }
    };
    (holds_one && weight >= 0).then_some(1)
}

/// The squares of a constraint that [`capacity`] has accepted, unless it is a line or the whole board.
fn squares_of(problem: &Problem, label: Label) -> Vec<Square> {
    let (shape, walls) = (problem.shape(), problem.board().walls(problem.blocked()));
    match label {
        Label::Line(_) | Label::Board => Vec::new(),
        Label::Wrapped { along, row, col } => {
            let n = shape.height;
            let [down, across] = [[0, 1], [1, 0], [1, n - 1], [1, 1]][along as usize];
            (0..n).map(|i| Square::new((row + i * down) % n, (col + i * across) % n)).collect()
        }
        Label::Stretch { along, row, col } => {
            let [down, across] = [[0, 1], [1, 0], [1, -1], [1, 1]][along as usize];
            let step = |i: isize| {
                Square::new(row.wrapping_add_signed(i * down), col.wrapping_add_signed(i * across))
            };
            let is_open =
                |square: &Square| square.is_on_board(shape) && walls.binary_search(square).is_err();
            let onward = (0..).map(step).take_while(is_open);
            let back = (0..).map(|i| step(-i)).take_while(is_open);
            onward.chain(back.skip(1)).collect()
        }
        Label::Block { row, col } => {
            let block = iproduct!(row..row + 2, col..col + 2).map(Square::from);
            block.filter(|square| square.is_on_board(shape)).collect()
        }
        Label::Region(name) => {
            let in_regions =
                shape.squares().map_while(|square| Some((square, problem.region(square)?)));
            in_regions.filter(|&(_, region)| region == name).map(|(square, _)| square).collect()
        }
        Label::Constraint(number) => problem.constraints()[number].squares.clone(),
    }
}
