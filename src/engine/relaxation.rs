//! The linear relaxation: the most queens that fit if a square may hold a fraction of one.
//!
//! The dual of that linear program puts a weight on each constraint, and those weights are what a
//! [`Certificate`](crate::Certificate) needs. Both programs are solved together by the primal-dual
//! hybrid gradient method of Chambolle and Pock, with Halpern's anchoring and restarts. In each
//! step, a square gains queen if its constraints weigh less than 1, and a constraint gains weight
//! if its squares hold too much. A step is one pass over the squares, and there is no matrix to
//! factor.
//!
//! Floating point only proposes the weights. They are rounded to integers, and each row then makes
//! up whatever its squares lack. So the weights are valid after any step, and further steps only
//! improve them.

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

/// Integer weights for the first constraints, such that those of each square weigh `unit` or more
/// together. A positive weight is on a constraint's `max`, and a negative one on its `min`.
#[derive(Clone)]
pub struct Weights {
    pub unit: i64,
    pub of_constraints: Vec<i64>,
    /// The sum of each weight times its bound.
    pub total: i128,
}

impl Weights {
    /// No more queens than this fit.
    pub fn at_most(&self) -> i128 {
        self.total.div_euclid(self.unit.into())
    }
}

/// Fractional queens and weights, which the steps move towards the optimum.
#[derive(Clone)]
pub struct Point {
    /// How much of a queen each square holds.
    pub queens: Vec<f32>,
    /// The weight of each constraint.
    pub weights: Vec<f32>,
}

impl Point {
    /// A good start for an empty board: the queens spread evenly, and half a unit on each row and
    /// column.
    pub fn new(constraints: &Constraints) -> Self {
        let straight = constraints.groups().family(1).end;
        let weights =
            (0..=constraints.total()).map(|number| if number < straight { 0.5 } else { 0.0 });
        let queens = vec![even_share(constraints); constraints.squares().len()];
        Self { queens, weights: weights.collect() }
    }
}

fn even_share(constraints: &Constraints) -> f32 {
    constraints.groups().family(0).len().max(1) as f32 / constraints.squares().len().max(1) as f32
}

/// A constraint as the linear program takes it. A bound that it does not have is infinite.
struct Inequality<'a> {
    squares: &'a [u32],
    min: f32,
    max: f32,
    /// How far its weight moves in a step, for each queen too many or too few.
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
    queen_step: f32,
    /// Room for one number on each square.
    scratch: Vec<f32>,
    /// The most fractional queens that were seen to fit.
    fitted: f32,
}

impl<'a> Relaxation<'a> {
    pub fn new(constraints: &'a Constraints, current: Point) -> Self {
        // The two step sizes are balanced by the typical sizes of what they move.
        let balance = 4.0 * even_share(constraints);
        let inequality = |number: usize| {
            let constraint @ Constraint { squares, min, max } = constraints.get(number);
            // The groups also keep each square to one queen, and the total is what is being
            // maximised.
            let has_max = constraint.has_max() || number < constraints.groups().count();
            // A quota's `min` is left out, as it only follows from the total.
            let has_min = constraint.has_min() && constraints.side_numbers().contains(&number);
            Inequality {
                squares,
                min: if has_min { min as f32 } else { f32::NEG_INFINITY },
                max: if has_max { max as f32 } else { f32::INFINITY },
                step: 1.0 / (balance * squares.len().max(1) as f32),
            }
        };
        // A limit on the total matters only where side constraints may demand more queens than it
        // allows.
        let has_demand = constraints.side_numbers().any(|side| constraints.get(side).has_min());
        let count = constraints.total() + usize::from(has_demand);
        let inequalities: Vec<Inequality<'a>> = (0..count).map(inequality).collect();
        // A square that is in more constraints must move in smaller steps, or the method would
        // diverge.
        let mut scratch = vec![0.0; constraints.squares().len()];
        for inequality in &inequalities[constraints.groups().count()..] {
            inequality.squares.iter().for_each(|&square| scratch[square as usize] += 1.0);
        }
        let groups = 4.0 + constraints.groups().kinds().cut_families() as f32;
        Self {
            constraints,
            inequalities,
            anchor: current.clone(),
            current,
            steps_since_restart: 0,
            steps: 0,
            queen_step: balance / (groups + scratch.iter().copied().fold(0.0, f32::max)),
            scratch,
            fitted: 0.0,
        }
    }

    /// The state after so many `steps`, if each group outside the spanning families had only `room`
    /// for a queen. Where fractional queens fill the board, the true optimum says nothing about the
    /// diagonals. With a little less room on each, those that are in most demand get a weight.
    pub fn tightened(constraints: &'a Constraints, room: f32, steps: usize) -> Self {
        let mut relaxation = Self::new(constraints, Point::new(constraints));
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

    /// Looks for weights that allow fewer than `target` queens, for at most `steps` more steps.
    /// Returns the lightest that it saw.
    pub fn seek_below(&mut self, target: usize, steps: u64, stop: &Stop) -> Weights {
        let mut lightest = self.rounded(UNIT);
        for _ in 0..steps.div_ceil(BATCH) {
            if lightest.at_most() < target as i128 || self.is_hopeless(target) || stop.is_due() {
                break;
            }
            (0..BATCH).take_while(|_| !stop.is_due()).for_each(|_| self.step());
            lightest = std::cmp::min_by_key(self.rounded(UNIT), lightest, |weights| weights.total);
            self.fitted = self.fitted.max(self.fractional_queens());
        }
        lightest
    }

    /// Whether it has become plain that no weights will rule out `target` queens.
    pub fn is_hopeless(&self, target: usize) -> bool {
        self.fitted > target as f32 - CLOSE_ENOUGH
    }

    fn step(&mut self) {
        // The intervals between restarts grow geometrically.
        if self.steps.is_multiple_of(BATCH) && self.steps_since_restart * 3 >= self.steps {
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
        let Point { queens, weights } = &mut self.current;
        let scratch = &mut self.scratch[..];
        let groups = self.constraints.groups().count();
        let mut loads = vec![0.0; weights.len()];

        // First `scratch` holds the other weights on each square, and then the queen that the step
        // proposes.
        scratch.fill(0.0);
        for (other, &weight) in self.inequalities.iter().zip(&*weights).skip(groups) {
            other.squares.iter().for_each(|&square| scratch[square as usize] += weight);
        }
        for (queen, anchor, slot, own) in
            izip!(queens, &self.anchor.queens, &mut *scratch, memberships)
        {
            let cost = own.as_ref().iter().fold(*slot, |sum, &group| sum + weights[group as usize]);
            let proposed = 2.0 * (*queen + self.queen_step * (1.0 - cost)).max(0.0) - *queen;
            own.as_ref().iter().for_each(|&group| loads[group as usize] += proposed);
            *slot = proposed;
            *queen = proposed + pull * (anchor - proposed);
        }
        for (load, other) in loads.iter_mut().zip(&self.inequalities).skip(groups) {
            *load = other.load(scratch);
        }
        let bounds = self.inequalities.iter();
        for (weight, anchor, load, own) in izip!(weights, &self.anchor.weights, loads, bounds) {
            let moved = |bound: f32| *weight + own.step * (load - bound);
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
        let mut lacks = vec![unit; self.scratch.len()];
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
        let mut coarse = [2, 12, 100, 1000].into_iter().map(|unit| self.rounded(unit));
        coarse.find(|weights| weights.at_most() <= fine.at_most().max(-1)).unwrap_or(fine)
    }

    /// The total of the current fractional queens, once each is scaled down to keep within every
    /// `max`. It is 0 if they then fall short of a `min`.
    fn fractional_queens(&mut self) -> f32 {
        let queens: Vec<f32> = self.current.queens.iter().map(|queen| queen.max(0.0)).collect();
        self.scratch.clone_from(&queens);
        for inequality in &self.inequalities {
            let scale = inequality.max.max(0.0) / inequality.load(&queens);
            for &square in inequality.squares.iter().take_while(|_| scale < 1.0) {
                self.scratch[square as usize] =
                    self.scratch[square as usize].min(scale * queens[square as usize]);
            }
        }
        let is_short = |inequality: &Inequality<'_>| {
            inequality.min > 0.0 && inequality.load(&self.scratch) + CLOSE_ENOUGH < inequality.min
        };
        if self.inequalities.iter().any(is_short) {
            0.0
        } else {
            self.scratch.iter().map(|&queen| f64::from(queen)).sum::<f64>() as f32
        }
    }
}
