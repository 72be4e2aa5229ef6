//! Certificates, which bound the number of queens by weighing constraints, and the independent
//! check of them.
//!
//! Give each constraint a weight, such that the constraints of every free square weigh `threshold`
//! or more together. Each added queen then uses up that much weight. A line holds one queen at
//! most, so it has just its own weight to give. If the constraints have `total` to give in all, no
//! more than `total / threshold` queens fit. For example, with weight 1 on each of three rows that
//! hold all the free squares, at most three queens fit.
//!
//! With stars, a row, a column or a region gives its weight once for each star that it still takes.
//! A side constraint gives its weight once for each queen that its `max` leaves room for. A
//! negative weight stands for its `min` instead, and takes from the total once for each queen that
//! it still needs. With domination, the squares that can cover a square are such a constraint, with
//! a `min` of 1.
//!
//! The whole board is a constraint too, with `add` as its `max`. With a weight on that, a
//! certificate can also show that `add` queens are too few.
//!
//! The check works out the squares of each constraint from the rules, and reads nothing of the
//! model that the solvers share.

use fnv::{FnvHashMap, FnvHashSet};
use itertools::{Itertools, iproduct};

use super::label::Label;
use super::problem::Problem;
use super::rules::Rule;
use super::square::{Direction, Line, Shape, Square};
use crate::runtime::{Stop, Stopped};

/// Weights on the constraints of a problem, which show that its queens cannot fit.
///
/// If the constraints of every free square weigh `threshold` or more together, each queen uses up
/// that much of the total weight, and no line serves two queens. So at most `total / threshold`
/// fit.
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
    #[error("a certificate rules out one number of queens, and this problem gives none")]
    OpenEnded,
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

    /// The whole lines that weigh anything. Under the standard rule, with no regions or side
    /// constraints, these are all the weights. A [`Writer`](crate::format::Writer) writes any
    /// others too.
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

    /// The most queens that can be added to the board of `problem`, checked in exact integers. It
    /// is negative if the side constraints cannot be met at all.
    pub(crate) fn at_most(&self, problem: &Problem, stop: &Stop) -> Result<i128, Flaw> {
        // Whether the squares that a fixed queen attacks are closed.
        let keeps_apart = !problem.board().variant().may_attack();
        let threshold = i128::from(self.threshold);
        let at_most =
            self.total(problem)?.checked_div_euclid(threshold).ok_or(Flaw::NoThreshold)?;

        // A closed line has no free square, which is as good as weighing enough by itself.
        let of_queens = problem.queens().iter().flat_map(|queen| queen.lines());
        let is_full = |label: Label| room(problem, label) == 0;
        let is_closed = |line: Line| {
            is_constraint(problem, line)
                && (!problem.board().has_stars() || is_full(Label::Line(line)))
        };
        let closed: FnvHashSet<Line> = (of_queens.filter(|&line| is_closed(line)))
            .chain(problem.excluded().iter().copied())
            .collect();
        let mut lines = FnvHashMap::<Line, i128>::default();
        let of_closed = closed.iter().map(|&line| (line, self.threshold));
        for (line, weight) in of_closed.chain(self.weights.iter().copied()) {
            *lines.entry(line).or_default() += i128::from(weight);
        }

        // What the other constraints add to each square that they hold. The whole board holds them
        // all.
        let mut extra = FnvHashMap::<Square, i128>::default();
        let mut everywhere = 0;
        for &(label, weight) in &self.others {
            stop.check()?;
            everywhere += i128::from(if label == Label::Board { weight } else { 0 });
            for square in squares_of(problem, label) {
                *extra.entry(square).or_default() += i128::from(weight);
            }
            for line in pieces_of(problem, label) {
                *lines.entry(line).or_default() += i128::from(weight);
            }
        }
        let of_line = |line: Line| lines.get(&line).copied().unwrap_or(0);

        let is_free = |square: Square| {
            let is_attack = |&queen| problem.board().attack(queen, square, problem.blocked());
            problem.blocked().binary_search(&square).is_err()
                && !square.lines().iter().any(|line| closed.contains(line))
                && match keeps_apart {
                    true if problem.board().has_only_lines() => true,
                    true => problem.queens().iter().find_map(is_attack).is_none(),
                    false => problem.queens().binary_search(&square).is_err(),
                }
                && !problem.board().quotas(square).any(is_full)
        };
        let weigh = |square: Square| {
            stop.check()?;
            let others = everywhere + extra.get(&square).copied().unwrap_or(0);
            match others + square.lines().map(of_line).iter().sum::<i128>() {
                weight if weight >= threshold || !is_free(square) => Ok(()),
                weight => Err(Flaw::Light { square, weight, threshold: self.threshold }),
            }
        };
        extra.keys().copied().try_for_each(weigh)?;

        // No other square has a negative weight, so one heavy row or column is enough for it.
        // Passing over those makes the check linear for a certificate that weighs only rows or
        // columns.
        let Shape { height, width } = problem.shape();
        let rows = (0..height).filter(|&row| everywhere + of_line(Line::Row(row)) < threshold);
        let cols = (0..width).filter(|&col| everywhere + of_line(Line::Column(col)) < threshold);
        let Some((top, left)) = rows.clone().zip(cols.clone()).next() else { return Ok(at_most) };
        // To get past one whole row and one whole column, the input must be about as long as the
        // board's side. So a short certificate for a huge board fails here, before any table of
        // that size is made.
        let in_row = cols.clone().map(|col| Square::new(top, col));
        in_row.chain(rows.clone().map(|row| Square::new(row, left))).try_for_each(weigh)?;
        let table =
            |direction: Direction| Vec::from_iter(direction.lines(problem.shape()).map(of_line));
        let [of_rows, of_cols, sums, differences] = Direction::ALL.map(table);
        let cols = cols.collect_vec();
        for row in rows {
            stop.check()?;
            let lack = threshold - everywhere - of_rows[row];
            for &col in &cols {
                if of_cols[col] + sums[row + col] + differences[width - 1 + row - col] < lack {
                    weigh(Square::new(row, col))?;
                }
            }
        }
        Ok(at_most)
    }

    /// Judges whether this proves `problem` impossible.
    pub(crate) fn refutes(&self, problem: &Problem, stop: &Stop) -> Result<(), Flaw> {
        if problem.is_open_ended() {
            return Err(Flaw::OpenEnded);
        }
        let at_most = self.at_most(problem, stop)?;
        let add = problem.to_add();
        if at_most < add as i128 { Ok(()) } else { Err(Flaw::Weak { at_most, add }) }
    }
}

/// Whether the rule limits the queens on the whole of `line`.
fn is_constraint(problem: &Problem, line: Line) -> bool {
    match problem.rule() {
        _ if problem.may_attack() => false,
        Rule::Queen | Rule::Torus => true,
        Rule::Touch => Direction::STRAIGHT.contains(&line.direction()),
        Rule::Walls => false,
    }
}

/// How many queens can still be added to a line or a region, by its count alone. Without stars this
/// is taken to be 1, as one that has its queen has no free square.
fn room(problem: &Problem, label: Label) -> i128 {
    let board = problem.board();
    let fixed = if board.has_stars() { problem.queens() } else { &[] };
    let inside = fixed.iter().filter(|&&queen| board.quotas(queen).contains(&label));
    board.stars() as i128 - inside.count() as i128
}

/// How many added queens a weight on `label` is counted for: the most that its squares may get, or
/// for a negative weight the fewest that they must. `None` if the problem has no such constraint.
fn capacity(problem: &Problem, label: Label, weight: i128) -> Option<i128> {
    let is_on_board = |row, col| Square::new(row, col).is_on_board(problem.shape());
    let one_if = |exists: bool| exists.then_some(1);
    let most = match label {
        Label::Cover { row, col } => {
            let square = Square::new(row, col);
            let holes = problem.board().holes(problem.blocked());
            let is_due = problem.dominates()
                && is_on_board(row, col)
                && holes.binary_search(&square).is_err();
            let covers = |&queen: &Square| {
                problem.board().attack(queen, square, problem.blocked()).is_some()
            };
            return (is_due && weight <= 0)
                .then(|| i128::from(!problem.queens().iter().any(covers)));
        }
        // Where queens may attack each other, only a single square is limited to one.
        Label::Wrapped { .. }
        | Label::Stretch { .. }
        | Label::Block { .. }
        | Label::Pair { .. }
        | Label::Region(_)
            if problem.may_attack() =>
        {
            None
        }
        Label::Line(line) => is_constraint(problem, line).then(|| room(problem, label)),
        Label::Wrapped { row, col, .. } => {
            one_if(problem.rule() == Rule::Torus && is_on_board(row, col))
        }
        Label::Stretch { row, col, .. } => {
            one_if(problem.rule().has_walls() && is_on_board(row, col))
        }
        Label::Block { row, col } | Label::Pair { row, col, .. } => match problem.rule() {
            // Neighbours attack each other, and no wall fits between them.
            Rule::Queen | Rule::Touch | Rule::Torus | Rule::Walls => one_if(is_on_board(row, col)),
        },
        Label::Clique(clique) => {
            let attack = |[a, b]: [Square; 2]| {
                a != b && problem.board().clash(a, b, problem.blocked()).is_some()
            };
            let is_inside = clique.squares().all(|square| square.is_on_board(problem.shape()));
            one_if(is_inside && clique.squares().array_combinations().all(attack))
        }
        Label::Region(_) => Some(room(problem, label)),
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
    most.filter(|_| weight >= 0)
}

/// The whole lines that make up a line of a torus. For example, on a torus of side 5 the sums 1 and
/// 6 are one diagonal.
fn pieces_of(problem: &Problem, label: Label) -> Vec<Line> {
    let Label::Wrapped { along, row, col } = label else { return Vec::new() };
    let n = problem.n();
    // It meets the top row once and the bottom row once, and each of its pieces ends in one of
    // those.
    let [top, bottom] = [0, n - 1].map(|end| match along {
        Direction::Row => Square::new(row, col),
        Direction::Column => Square::new(end, col),
        Direction::Sum => Square::new(end, (n + row + col - end) % n),
        Direction::Difference => Square::new(end, (n + end + col - row) % n),
    });
    [top.line(along), bottom.line(along)].into_iter().dedup().collect()
}

/// The squares of a constraint that [`capacity`] has accepted, unless it is made of whole lines.
fn squares_of(problem: &Problem, label: Label) -> Vec<Square> {
    let shape = problem.shape();
    let walls = problem.board().walls(problem.blocked());
    match label {
        Label::Line(_) | Label::Wrapped { .. } | Label::Board => Vec::new(),
        Label::Cover { row, col } => {
            // Under every rule, an attack comes along the row, the column or a diagonal, which may
            // wrap.
            let in_row = |other: usize| {
                let apart = other.abs_diff(row) % shape.width;
                let cols =
                    [col, col + apart, col + shape.width - apart].map(|col| col % shape.width);
                let distinct = (0..3).filter(move |&at| !cols[..at].contains(&cols[at]));
                distinct.map(move |at| Square::new(other, cols[at]))
            };
            let own_row = (0..shape.width).map(|col| Square::new(row, col));
            let near = (0..shape.height).filter(|&other| other != row).flat_map(in_row);
            let covers = |&queen: &Square| {
                problem.board().attack(queen, Square::new(row, col), problem.blocked()).is_some()
            };
            near.chain(own_row).filter(covers).collect()
        }
        Label::Clique(clique) => clique.squares().collect(),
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
        Label::Pair { along, row, col } => {
            let block = squares_of(problem, Label::Block { row, col }).into_iter();
            block.filter(|square| square.line(along) == Square::new(row, col).line(along)).collect()
        }
        Label::Region(name) => {
            let in_regions =
                shape.squares().map_while(|square| Some((square, problem.region(square)?)));
            in_regions.filter(|&(_, region)| region == name).map(|(square, _)| square).collect()
        }
        Label::Constraint(number) => problem.constraints()[number].squares.clone(),
    }
}
