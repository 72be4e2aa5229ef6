//! The linear relaxation: the most queens that fit, or the fewest that will do, if a square may
//! hold a fraction of one.
//!
//! The dual of that linear program puts a weight on each constraint, and those weights are what a
//! [`Certificate`](crate::Certificate) needs. Both programs are solved together by the primal-dual
//! hybrid gradient method of Chambolle and Pock, with Halpern's anchoring and restarts. In each
//! step, a square gains queen if its constraints weigh less than a queen is worth, and a constraint
//! gains weight if its squares hold too much. A step is one pass over the squares, and there is no
//! matrix to factor.
//!
//! Floating point only proposes the weights. They are rounded to integers, and each row then makes
//! up whatever its squares lack. So the weights are valid after any step, and further steps only
//! improve them.

use std::ops::RangeInclusive;

use itertools::izip;

use crate::model::{Constraint, Constraints};
use crate::runtime::Stop;

/// The integer that stands for weight 1 while the weights are being worked on.
const UNIT: i64 = 1 << 20;
/// The steps between two looks at the result.
const BATCH: u64 = 16;
/// Once fractional queens come this close to the target, no weights will rule it out. They must not
/// be asked to arrive, as on a full board they only approach it from below.
const CLOSE_ENOUGH: f32 = 0.02;

/// After this many steps, the balance of the step sizes is fitted to how far the point has moved.
const STEPS_BEFORE_REBALANCING: u64 = 48;

/// Which way the number of queens is pushed. To ask for the fewest is to ask for the most of their
/// negative, so the code speaks of a *score* that is always maximised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    Most,
    Fewest,
}

impl Sense {
    /// The score of so many queens.
    pub fn score(self, queens: usize) -> i128 {
        match self {
            Self::Most => queens as i128,
            Self::Fewest => -(queens as i128),
        }
    }
}

/// Integer weights for the first constraints, such that those of each square together weigh at
/// least `unit` times the score of a queen. A positive weight is on a constraint's `max`, and a
/// negative one on its `min`.
#[derive(Clone)]
pub struct Weights {
    pub unit: i64,
    pub of_constraints: Vec<i64>,
    /// The sum of each weight times its bound.
    pub total: i128,
}

impl Weights {
    /// No solution has a higher score.
    pub fn at_most(&self) -> i128 {
        self.total.div_euclid(self.unit.into())
    }

    /// The weight that the total needs, so that each square weighs `unit` or more whatever the
    /// `sense`. That is the form of certificates and proofs.
    pub fn of_total(&self, sense: Sense) -> i64 {
        self.unit * (1 - sense.score(1) as i64)
    }
}

/// Fractional queens and weights, which the steps move towards the optimum.
#[derive(Clone)]
pub struct Point {
    /// How much of a queen each square holds.
    pub queens: Vec<f32>,
    /// The weight of each constraint.
    pub weights: Vec<f32>,
    /// The size of a step of the queens against that of the weights, once it has been fitted.
    pub balance: Option<f32>,
}

impl Point {
    /// A good start for an empty board: the queens spread evenly, and for the most of them half a
    /// unit on each row and column.
    pub fn new(constraints: &Constraints, sense: Sense) -> Self {
        let groups = constraints.groups();
        let mut weights = vec![0.0; constraints.total()];
        if sense == Sense::Most && !groups.kinds().board.may_attack() {
            weights[..groups.family(1).end].fill(0.5);
        }
        let queens = vec![even_share(constraints, sense); constraints.squares().len()];
        Self { queens, weights, balance: None }
    }
}

/// A guess at how much of a queen a square holds.
fn even_share(constraints: &Constraints, sense: Sense) -> f32 {
    let (queens, squares) = match sense {
        Sense::Most => (constraints.capacity() as i64, constraints.squares().len()),
        Sense::Fewest => {
            let demands = || constraints.counted().filter(|side| side.has_min());
            (demands().map(|side| side.min).sum(), demands().map(|side| side.squares.len()).sum())
        }
    };
    queens.max(1) as f32 / squares.max(1) as f32
}

/// A constraint as the linear program takes it. A bound that it does not have is infinite.
struct Inequality<'a> {
    squares: &'a [u32],
    min: f32,
    max: f32,
    /// How far its weight moves in a step at a balance of 1, for each queen too many or too few.
    step: f32,
}

impl Inequality<'_> {
    /// The sum of `values` over its squares.
    #[inline]
    fn load(&self, values: &[f32]) -> f32 {
        self.squares.iter().map(|&square| values[square as usize]).sum()
    }
}

pub struct Relaxation<'a> {
    constraints: &'a Constraints,
    inequalities: Vec<Inequality<'a>>,
    current: Point,
    /// The point of the last restart, towards which every step is pulled back a little.
    anchor: Point,
    steps_since_restart: u64,
    steps: u64,
    sense: Sense,
    balance: f32,
    /// For each square, one over the number of its constraints. A square that is in more of them
    /// must move in smaller steps, or the method would diverge.
    queen_steps: Vec<f32>,
    /// Room for one number on each square.
    scratch: Vec<f32>,
    /// The highest score that fractional queens were seen to reach.
    fitted: f32,
}

impl<'a> Relaxation<'a> {
    pub fn new(constraints: &'a Constraints, sense: Sense, current: Point) -> Self {
        let groups = constraints.groups();
        let may_attack = groups.kinds().board.may_attack();
        let inequality = |number: usize| {
            let constraint @ Constraint { squares, min, max } = constraints.for_any_total(number);
            // Where queens may attack, a group is one square, which the steps keep to one queen.
            let has_max = constraint.has_max() || number < groups.count() && !may_attack;
            Inequality {
                squares,
                min: if constraint.has_min() { min as f32 } else { f32::NEG_INFINITY },
                max: if has_max { max as f32 } else { f32::INFINITY },
                step: 1.0 / squares.len().max(1) as f32,
            }
        };
        let inequalities: Vec<Inequality<'a>> = (0..constraints.total()).map(inequality).collect();

        let of_groups = if may_attack { 0 } else { groups.families().len() };
        let mut degrees = vec![of_groups as f32; constraints.squares().len()];
        for inequality in &inequalities[groups.count()..] {
            inequality.squares.iter().for_each(|&square| degrees[square as usize] += 1.0);
        }
        // The two step sizes are balanced by the typical sizes of what they move.
        let degree = (degrees.iter().sum::<f32>() / degrees.len().max(1) as f32).max(1.0);
        Self {
            constraints,
            inequalities,
            sense,
            balance: current.balance.unwrap_or(degree * even_share(constraints, sense)),
            queen_steps: degrees.iter().map(|degree| 1.0 / degree.max(1.0)).collect(),
            anchor: current.clone(),
            current,
            steps_since_restart: 0,
            steps: 0,
            scratch: degrees,
            fitted: f32::NEG_INFINITY,
        }
    }

    /// The state after so many `steps`, if each group outside the spanning families had only `room`
    /// for a queen. Where fractional queens fill the board, the true optimum says nothing about the
    /// diagonals. With a little less room on each, those that are in most demand get a weight.
    pub fn tightened(constraints: &'a Constraints, room: f32, steps: usize) -> Self {
        let mut relaxation =
            Self::new(constraints, Sense::Most, Point::new(constraints, Sense::Most));
        let groups = constraints.groups();
        let spanning = groups.spanning().last().map_or(0, |family| family.end);
        relaxation.inequalities[spanning..groups.count()]
            .iter_mut()
            .for_each(|minor| minor.max = room);
        (0..steps).for_each(|_| relaxation.step());
        relaxation
    }

    pub fn point(&self) -> &Point {
        &self.current
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Looks for weights that rule out as many of the `scores` as any can, for at most `steps` more
    /// steps. Returns the lightest that it saw.
    pub fn seek_below(&mut self, scores: RangeInclusive<i128>, steps: u64, stop: &Stop) -> Weights {
        let mut lightest = self.rounded(UNIT);
        for _ in 0..steps.div_ceil(BATCH) {
            let highest = lightest.at_most().min(*scores.end());
            if highest < *scores.start() || self.is_hopeless(highest) || stop.is_due() {
                break;
            }
            (0..BATCH).take_while(|_| !stop.is_due()).for_each(|_| self.step());
            lightest = std::cmp::min_by_key(self.rounded(UNIT), lightest, |weights| weights.total);
            self.fitted = self.fitted.max(self.fractional_score());
        }
        lightest
    }

    /// Whether it has become plain that no weights will rule out this score.
    pub fn is_hopeless(&self, score: i128) -> bool {
        self.fitted > score as f32 - CLOSE_ENOUGH
    }

    /// Moves the balance halfway, on a logarithmic scale, to the ratio of how far the queens and
    /// the weights have come since the last restart. That is the rule of PDLP (Applegate and
    /// others, 2021).
    fn rebalance(&mut self) {
        let of_queens = izip!(&self.current.queens, &self.anchor.queens, &self.queen_steps);
        let of_queens: f32 = of_queens.map(|(now, then, step)| (now - then).powi(2) / step).sum();
        let of_weights = izip!(&self.current.weights, &self.anchor.weights, &self.inequalities);
        let of_weights: f32 =
            of_weights.map(|(now, then, own)| (now - then).powi(2) / own.step).sum();
        if of_queens > 1e-10 && of_weights > 1e-10 {
            let fitting = (of_queens / of_weights).sqrt();
            self.balance = (self.balance * fitting).sqrt().clamp(1e-4, 1e4);
            self.current.balance = Some(self.balance);
        }
    }

    fn step(&mut self) {
        // The intervals between restarts grow geometrically.
        if self.steps.is_multiple_of(BATCH) && self.steps_since_restart * 3 >= self.steps {
            // On a plain board, the first guess at the balance is as good as any.
            let is_plain =
                self.constraints.groups().are_lines() && self.constraints.has_only_groups();
            if self.steps >= STEPS_BEFORE_REBALANCING && !is_plain {
                self.rebalance();
            }
            self.anchor = self.current.clone();
            self.steps_since_restart = 0;
        }
        self.steps_since_restart += 1;
        self.steps += 1;
        // Where the compiler knows that each square has four groups, it unrolls the inner loops.
        match self.constraints.groups() {
            groups if groups.families().len() == 4 => {
                self.step_over(groups.memberships.as_chunks::<4>().0)
            }
            groups => self.step_over(groups.memberships()),
        }
    }

    /// The groups are many and short, so they are read square by square, from `memberships`. The
    /// other constraints are read one by one.
    fn step_over(&mut self, memberships: impl IntoIterator<Item = impl AsRef<[u32]>>) {
        let pull = 1.0 / (self.steps_since_restart + 1) as f32;
        let Point { queens, weights, .. } = &mut self.current;
        let worth = self.sense.score(1) as f32;
        let balance = self.balance;
        let scratch = &mut self.scratch[..];
        let groups = self.constraints.groups().count();
        let mut loads = vec![0.0; weights.len()];

        // First `scratch` holds the other weights on each square, and then the queen that the step
        // proposes.
        scratch.fill(0.0);
        for (other, &weight) in self.inequalities.iter().zip(&*weights).skip(groups) {
            if weight != 0.0 {
                other.squares.iter().for_each(|&square| scratch[square as usize] += weight);
            }
        }
        for (queen, anchor, step, slot, own) in
            izip!(queens, &self.anchor.queens, &self.queen_steps, &mut *scratch, memberships)
        {
            let cost = own.as_ref().iter().fold(*slot, |sum, &group| sum + weights[group as usize]);
            let proposed =
                2.0 * (*queen + balance * step * (worth - cost)).clamp(0.0, 1.0) - *queen;
            own.as_ref().iter().for_each(|&group| loads[group as usize] += proposed);
            *slot = proposed;
            *queen = proposed + pull * (anchor - proposed);
        }
        for (load, other) in loads.iter_mut().zip(&self.inequalities).skip(groups) {
            *load = other.load(scratch);
        }
        let bounds = self.inequalities.iter();
        for (weight, anchor, load, own) in izip!(weights, &self.anchor.weights, loads, bounds) {
            let moved = |bound: f32| *weight + own.step / balance * (load - bound);
            let proposed = 2.0 * (moved(own.max).max(0.0) + moved(own.min).min(0.0)) - *weight;
            *weight = proposed + pull * (anchor - proposed);
        }
    }

    /// The current weights as multiples of `1 / unit`, with each row as light as its squares allow.
    pub fn rounded(&self, unit: i64) -> Weights {
        // A weight above 1 is of use only with side constraints. The limit keeps the integers in
        // range.
        let limit: f32 = if self.constraints.side_numbers().is_empty() { 1.0 } else { 1e6 };
        let rounded = |(inequality, weight): (&Inequality<'_>, &f32)| {
            let reach = |bound: f32| if bound.is_finite() { limit } else { 0.0 };
            (weight.clamp(-reach(inequality.min), reach(inequality.max)) * unit as f32).round()
                as i64
        };
        let mut weights: Vec<i64> =
            self.inequalities.iter().zip(&self.current.weights).map(rounded).collect();
        let rows = self.constraints.groups().family(0);
        let mut lacks = vec![unit * self.sense.score(1) as i64; self.scratch.len()];
        for (inequality, weight) in self.inequalities.iter().zip(&weights).skip(rows.end) {
            inequality.squares.iter().for_each(|&square| lacks[square as usize] -= weight);
        }
        for row in rows {
            let squares = self.inequalities[row].squares.iter();
            weights[row] = squares.map(|&square| lacks[square as usize]).fold(0, i64::max);
        }
        let given = |(number, &weight): (usize, &i64)| {
            let Constraint { min, max, .. } = self.constraints.get(number);
            i128::from(weight) * i128::from(if weight < 0 { min } else { max })
        };
        let total = weights.iter().enumerate().map(given).sum();
        Weights { unit, of_constraints: weights, total }
    }

    /// Weights that bound the queens as well as `fine` does, in numbers as small as rounding finds.
    /// A person can check those more easily.
    pub fn simplest(&self, fine: Weights) -> Weights {
        let enough = if self.sense == Sense::Most { -1 } else { i128::MIN };
        let mut coarse = [2, 12, 100, 1000].into_iter().map(|unit| self.rounded(unit));
        coarse.find(|weights| weights.at_most() <= fine.at_most().max(enough)).unwrap_or(fine)
    }

    /// The score of the current fractional queens, once each is scaled to meet the bounds that the
    /// sense pushes against. It is minus infinity if they then miss one of the others.
    fn fractional_score(&mut self) -> f32 {
        let queens: Vec<f32> =
            self.current.queens.iter().map(|queen| queen.clamp(0.0, 1.0)).collect();
        self.scratch.clone_from(&queens);
        let is_most = self.sense == Sense::Most;
        for inequality in &self.inequalities {
            let bound = if is_most { inequality.max.max(0.0) } else { inequality.min };
            let scale = if bound.is_finite() { bound / inequality.load(&queens) } else { 1.0 };
            let is_broken = if is_most { scale < 1.0 } else { scale > 1.0 };
            if is_broken {
                for square in inequality.squares.iter().map(|&square| square as usize) {
                    let slot = &mut self.scratch[square];
                    let scaled = scale * queens[square];
                    *slot = if is_most { slot.min(scaled) } else { slot.max(scaled.min(1.0)) };
                }
            }
        }

        let is_missed = |inequality: &Inequality<'_>| {
            let load = || inequality.load(&self.scratch);
            inequality.min > 0.0 && load() + CLOSE_ENOUGH < inequality.min
                || !is_most && inequality.max.is_finite() && load() - CLOSE_ENOUGH > inequality.max
        };
        if self.inequalities.iter().any(is_missed) {
            return f32::NEG_INFINITY;
        }
        let total: f64 = self.scratch.iter().map(|&queen| f64::from(queen)).sum();
        total as f32 * self.sense.score(1) as f32
    }
}
