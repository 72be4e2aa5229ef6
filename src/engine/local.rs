//! Local search with constraint weights, which takes any constraints.
//!
//! It keeps the wanted number of queens on the board, and lets them break constraints. Each
//! constraint has a weight, and the *cost* of a board is the sum of each weight times the queens
//! that its constraint has too many or too few. A step lifts the queen that costs least to lift,
//! and puts it where it costs least. The way back is barred for a move or two, as in tabu search.
//!
//! After each step, every broken constraint gains weight. So one that stays broken soon outweighs
//! its neighbours, and is mended at their expense. That is the breakout method of Morris (1993).

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::context::{Context, Credited, Queens};
use crate::model::{Constraint, Constraints, Incidence};
use crate::result::Method;
use crate::runtime::Budget;

/// These are added to the cost of a square that has a queen, and of one that has just lost it.
const OCCUPIED: i32 = 1 << 30;
const BARRED: i32 = 1 << 28;
/// Once the mean weight has grown to this, all weights are halved, so that old trouble is
/// forgotten.
const MAX_MEAN_WEIGHT: usize = 256;
/// They are also halved once their sum is this, which keeps each cost far below [`BARRED`].
const MAX_TOTAL_WEIGHT: usize = 1 << 26;
/// The cost of going through one square of a constraint, which is the unit of work.
const VISIT: Budget = Budget::nanoseconds(1);
/// The work of a step, apart from its visits.
const OVERHEAD: u64 = 100;
/// The work between two looks at the clock.
const WORK_BETWEEN_LOOKS: u64 = 200_000;

pub struct Local<'a> {
    board: &'a Constraints,
    /// The constraints that can be broken, with the queens that each holds and its weight.
    constraints: Vec<Constraint<'a>>,
    held: Vec<i64>,
    weights: Vec<i32>,
    total_weight: usize,
    incidence: Incidence,
    /// It has every broken constraint, and until the next step some that have been mended.
    broken: Vec<u32>,
    is_listed: Vec<bool>,
    /// For each square, what a queen there would add to the cost.
    costs: Vec<i32>,
    /// The queens, from the one that has stood longest.
    queens: Vec<u32>,
    /// The square that was left last.
    barred: Option<u32>,
    random: Xoshiro256PlusPlus,
    work: u64,
}

impl<'a> Local<'a> {
    pub fn new(cx: &Context<'_>, board: &'a Constraints) -> Self {
        let all = (0..board.total()).map(|number| board.for_any_total(number));
        let constraints: Vec<_> = all.filter(|own| own.has_min() || own.has_max()).collect();
        let count = constraints.len();
        let mut local = Self {
            board,
            incidence: Incidence::new(board.squares().len(), &constraints),
            constraints,
            held: vec![0; count],
            weights: vec![1; count],
            total_weight: count,
            broken: (0..count as u32).collect(),
            is_listed: vec![true; count],
            costs: vec![0; board.squares().len()],
            queens: Vec::new(),
            barred: None,
            random: Xoshiro256PlusPlus::seed_from_u64(cx.seed),
            work: 0,
        };
        (0..count).for_each(|number| local.spread(number, local.price(number)));
        local
    }

    /// Looks for a solution with `add` queens, or with any number if that is `None`. It goes on
    /// from where the last call ended.
    pub fn reach(
        &mut self,
        cx: &Context<'_>,
        add: Option<usize>,
        budget: Budget,
    ) -> Option<Credited<Queens>> {
        let last_work = self.work.saturating_add(budget.steps(VISIT));
        let mut next_look = self.work;
        cx.stage(Method::Local, |_| {
            while self.work <= last_work && add.is_none_or(|add| add <= self.costs.len()) {
                if self.work >= next_look {
                    cx.stop.check().ok()?;
                    next_look = self.work + WORK_BETWEEN_LOOKS;
                }
                self.work += OVERHEAD;
                if self.step(add) {
                    let queens = self.queens.iter().map(|&at| self.board.squares()[at as usize]);
                    return Some(Credited { answer: queens.collect(), method: Method::Local });
                }
            }
            None
        })
    }

    /// Makes one step, unless the queens are a solution. Says whether they are.
    fn step(&mut self, add: Option<usize>) -> bool {
        if let Some(add) = add.filter(|&add| add != self.queens.len()) {
            if add < self.queens.len() {
                self.lift()
            } else {
                self.place()
            }
            return false;
        }

        let (has_too_few, has_too_many) = self.raise_weights();
        if !has_too_few && !has_too_many {
            return true;
        }
        if add.is_some() || has_too_many {
            self.lift();
        }
        if add.map_or(has_too_few, |add| add > 0) {
            self.place();
        }
        false
    }

    /// Adds to the weight of each broken constraint. Says whether any has too few queens, and
    /// whether any has too many.
    fn raise_weights(&mut self) -> (bool, bool) {
        let mut has_too_few = false;
        let mut has_too_many = false;
        for at in (0..self.broken.len()).rev() {
            let number = self.broken[at] as usize;
            let Constraint { min, max, .. } = self.constraints[number];
            if (min..=max).contains(&self.held[number]) {
                self.broken.swap_remove(at);
                self.is_listed[number] = false;
                continue;
            }
            has_too_few |= self.held[number] < min;
            has_too_many |= self.held[number] > max;
            self.reweigh(number, 1);
        }

        if self.total_weight > MAX_TOTAL_WEIGHT.min(MAX_MEAN_WEIGHT * self.weights.len()) {
            (0..self.weights.len())
                .for_each(|number| self.reweigh(number, -self.weights[number] / 2));
        }
        (has_too_few, has_too_many)
    }

    fn reweigh(&mut self, number: usize, change: i32) {
        self.weights[number] += change;
        self.total_weight = self.total_weight.wrapping_add_signed(change as isize);
        self.spread(number, change * self.price(number));
    }

    /// By how much one more queen would change the amount by which a constraint is broken.
    fn price(&self, number: usize) -> i32 {
        price(self.constraints[number], self.held[number])
    }

    /// Adds `change` to the cost of each square of a constraint.
    fn spread(&mut self, number: usize, change: i32) {
        if change != 0 {
            let squares = self.constraints[number].squares;
            squares.iter().for_each(|&square| self.costs[square as usize] += change);
            self.work += squares.len() as u64;
        }
    }

    /// Puts a queen on a square of the lowest cost, if any is empty.
    fn place(&mut self) {
        let lowest = self.costs.iter().copied().fold(i32::MAX, i32::min);
        if lowest > OCCUPIED - BARRED {
            return;
        }
        let start = self.random.random_range(0..self.costs.len());
        let find = |costs: &[i32]| costs.iter().position(|&cost| cost == lowest);
        let square = find(&self.costs[start..]).map(|at| start + at).or_else(|| find(&self.costs));
        let square = square.unwrap_or_default() as u32;
        self.work += self.costs.len() as u64 / 2;
        self.queens.push(square);
        self.change(square, 1);
    }

    /// Lifts the queen that costs least to lift, and among equals the one that has stood longest.
    /// The last one or two to be placed are left alone.
    fn lift(&mut self) {
        let fresh = self.random.random_range(1..=2).min(self.queens.len() / 2);
        let gain = |&queen: &u32| -> i32 {
            let of_one = |&number: &u32| {
                let number = number as usize;
                self.weights[number] * price(self.constraints[number], self.held[number] - 1)
            };
            self.incidence.of(queen).iter().map(of_one).sum()
        };
        let older = &self.queens[..self.queens.len() - fresh];
        let best = older.iter().map(gain).enumerate().min_by_key(|&(_, gain)| -gain);
        let Some((at, _)) = best else { return };

        let square = self.queens.remove(at);
        self.work += 2 * (self.queens.len() * (1 + self.incidence.of(square).len())) as u64;
        self.change(square, -1);
        if let Some(earlier) = self.barred.replace(square) {
            self.costs[earlier as usize] -= BARRED;
        }
        self.costs[square as usize] += BARRED;
    }

    /// Records that `square` has gained a queen, or with -1 that it has lost one.
    fn change(&mut self, square: u32, by: i32) {
        self.costs[square as usize] += by * OCCUPIED;
        for at in 0..self.incidence.of(square).len() {
            let number = self.incidence.of(square)[at] as usize;
            let before = self.price(number);
            self.held[number] += i64::from(by);
            self.spread(number, self.weights[number] * (self.price(number) - before));

            let Constraint { min, max, .. } = self.constraints[number];
            if !(min..=max).contains(&self.held[number]) && !self.is_listed[number] {
                self.is_listed[number] = true;
                self.broken.push(number as u32);
            }
            self.work += 4;
        }
    }
}

/// The change in the amount by which `constraint` is broken, if its `held` queens get one more.
fn price(constraint: Constraint<'_>, held: i64) -> i32 {
    i32::from(held >= constraint.max) - i32::from(held < constraint.min)
}
