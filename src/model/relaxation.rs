//! The linear-programming bound: the most queens that fit if a square may hold a fraction of one.
//!
//! Its dual puts weights on groups. Both are found by the primal-dual hybrid gradient method of
//! Chambolle and Pock, with Halpern's anchoring and restarts: a step is one pass over the squares,
//! and there is no matrix to factor. Floating point only proposes the weights. They are rounded to
//! integers, and the first family then makes up whatever a square lacks, so that any step yields a valid
//! certificate.

use std::cmp::min_by_key;

use super::Groups;
use crate::runtime::Stop;

/// The integer that stands for weight 1.
pub const UNIT: u64 = 1 << 20;
/// Steps between two looks at the result.
const BATCH: u64 = 16;
/// Fractional queens this close to the target end the hunt for weights that rule it out. On a full
/// board they approach it from below and never arrive.
const CLOSE_ENOUGH: f64 = 0.02;

/// Weights for a board whose rows must all get a queen, to cut branches of its search. The lines of
/// each square weigh 0 or more together, and only a row can weigh less than 0.
///
/// Where fractional queens fill the board, the best weights say nothing. So each diagonal is given a
/// little less room than it has, which brings out those that are in most demand.
pub fn line_weights(board: &Groups) -> Vec<i32> {
    const ROOM: f32 = 0.9;
    const STEPS: usize = 400;
    /// Each binary digit costs the search time.
    const COARSE_UNIT: u64 = 256;

    let mut weights: Vec<i32> = Relaxation::tightened(board, ROOM, STEPS)
        .integer_weights(COARSE_UNIT)
        .into_iter()
        .map(|weight| weight as i32)
        .collect();
    weights[board.family(0)].iter_mut().for_each(|weight| *weight -= COARSE_UNIT as i32);
    weights
}

/// Whether a full board is close to what fractional queens can do: with a little less room on each
/// diagonal, they no longer fill it.
pub fn is_nearly_refuted(board: &Groups) -> bool {
    const ROOM: f32 = 0.98;
    const STEPS: usize = 1000;
    const SHORTFALL: f32 = 0.1;

    let queens: f32 = Relaxation::tightened(board, ROOM, STEPS).current.queens.iter().sum();
    queens + SHORTFALL < board.capacity() as f32
}

/// Fractional queens and weights, which the steps move towards the best.
#[derive(Clone)]
pub struct Point {
    /// For each square.
    pub queens: Vec<f32>,
    /// For each group.
    pub weights: Vec<f32>,
}

impl Point {
    pub fn new(board: &Groups) -> Self {
        let weight = |group| if group < board.family(1).end { 0.5 } else { 0.0 };
        let queens = vec![even_share(board); board.squares().len()];
        Self { queens, weights: (0..board.count()).map(weight).collect() }
    }
}

fn even_share(board: &Groups) -> f32 {
    board.family(0).len() as f32 / board.squares().len().max(1) as f32
}

pub struct Relaxation<'a> {
    board: &'a Groups,
    /// The most that a group outside the spanning families may hold.
    minor_room: f32,
    current: Point,
    /// Where the last restart was, and the steps since.
    anchor: Point,
    age: u64,
    steps: u64,
    queen_step: f32,
    weight_steps: Vec<f32>,
    loads: Vec<f32>,
    /// The most fractional queens that were seen to fit.
    fitted: f64,
}

impl<'a> Relaxation<'a> {
    pub fn new(board: &'a Groups, current: Point) -> Self {
        let groups = board.count();
        // Balances the two step sizes by the typical sizes of what they move.
        let balance = 4.0 * even_share(board);
        Self {
            board,
            minor_room: 1.0,
            anchor: current.clone(),
            current,
            age: 0,
            steps: 0,
            queen_step: balance / 4.0,
            weight_steps: (0..groups)
                .map(|group| 1.0 / (balance * board.members(group).len() as f32))
                .collect(),
            loads: vec![0.0; groups],
            fitted: 0.0,
        }
    }

    /// After so many steps with less room on the diagonals.
    fn tightened(board: &'a Groups, minor_room: f32, steps: usize) -> Self {
        let mut relaxation = Self { minor_room, ..Self::new(board, Point::new(board)) };
        (0..steps).for_each(|_| relaxation.step());
        relaxation
    }

    pub fn point(&self) -> &Point {
        &self.current
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Looks for weights that allow fewer than `target` queens, for at most `steps` more steps.
    /// Gives the lightest that it saw. The groups of each square weigh [`UNIT`] or more together.
    pub fn seek_below(&mut self, target: usize, steps: u64, stop: &Stop) -> Vec<u64> {
        let total = |weights: &Vec<u64>| weights.iter().sum::<u64>();
        let mut lightest = self.integer_weights(UNIT);
        for _ in 0..steps.div_ceil(BATCH) {
            let is_hopeless = self.fitted > target as f64 - CLOSE_ENOUGH;
            if total(&lightest) / UNIT < target as u64 || is_hopeless || stop.is_due() {
                break;
            }
            (0..BATCH).take_while(|_| !stop.is_due()).for_each(|_| self.step());
            lightest = min_by_key(self.integer_weights(UNIT), lightest, total);
            self.fitted = self.fitted.max(self.fractional_queens());
        }
        lightest
    }

    fn step(&mut self) {
        // With the number of families known, the inner loops unroll.
        match self.board.families().len() {
            4 => self.step_over(self.board.lines_of().iter().copied()),
            _ => self.step_over(self.board.memberships()),
        }
    }

    fn step_over(&mut self, memberships: impl Iterator<Item = impl AsRef<[u32]>>) {
        // Restarts at geometrically growing intervals.
        if self.steps.is_multiple_of(BATCH) && self.age * 3 >= self.steps {
            (self.anchor, self.age) = (self.current.clone(), 0);
        }
        (self.age, self.steps) = (self.age + 1, self.steps + 1);
        let pull = 1.0 / (self.age + 1) as f32;
        let Point { queens, weights } = &mut self.current;
        self.loads.fill(0.0);
        for ((queen, anchor), groups) in queens.iter_mut().zip(&self.anchor.queens).zip(memberships)
        {
            let groups = groups.as_ref();
            let cost: f32 = groups.iter().map(|&group| weights[group as usize]).sum();
            let reflected = 2.0 * (*queen + self.queen_step * (1.0 - cost)).max(0.0) - *queen;
            groups.iter().for_each(|&group| self.loads[group as usize] += reflected);
            *queen = reflected + pull * (anchor - reflected);
        }
        let first_minor = self.board.spanning().last().map_or(0, |family| family.end);
        for (group, weight) in weights.iter_mut().enumerate() {
            let room = if group < first_minor { 1.0 } else { self.minor_room };
            let reflected = 2.0
                * (*weight + self.weight_steps[group] * (self.loads[group] - room)).max(0.0)
                - *weight;
            *weight = reflected + pull * (self.anchor.weights[group] - reflected);
        }
    }

    /// The current weights in units of `1 / unit`, with the first family as light as its squares allow.
    fn integer_weights(&self, unit: u64) -> Vec<u64> {
        let rounded = |weight: &f32| (weight.clamp(0.0, 1.0) * unit as f32).round() as u64;
        let mut weights: Vec<u64> = self.current.weights.iter().map(rounded).collect();
        weights[self.board.family(0)].fill(0);
        for (row, others) in self.board.memberships().filter_map(<[u32]>::split_first) {
            let lack =
                unit.saturating_sub(others.iter().map(|&group| weights[group as usize]).sum());
            weights[*row as usize] = weights[*row as usize].max(lack);
        }
        weights
    }

    /// Weights as good as `fine`, in numbers as small as rounding finds, with their unit.
    pub fn simplest(&self, fine: Vec<u64>) -> (Vec<u64>, u64) {
        let at_most = |weights: &[u64], unit| weights.iter().sum::<u64>() / unit;
        let coarse = [2, 12, 100, 1000].into_iter().map(|unit| (self.integer_weights(unit), unit));
        let good = coarse
            .into_iter()
            .find(|(weights, unit)| at_most(weights, *unit) <= at_most(&fine, UNIT));
        good.unwrap_or((fine, UNIT))
    }

    /// The current fractional queens, each scaled down until its groups hold one at most.
    fn fractional_queens(&mut self) -> f64 {
        let squares =
            || self.current.queens.iter().map(|queen| queen.max(0.0)).zip(self.board.memberships());
        self.loads.fill(0.0);
        for (queen, groups) in squares() {
            groups.iter().for_each(|&group| self.loads[group as usize] += queen);
        }
        let overload = |groups: &[u32]| {
            groups.iter().map(|&group| self.loads[group as usize]).fold(1.0, f32::max)
        };
        squares().map(|(queen, groups)| f64::from(queen / overload(groups))).sum()
    }
}
