//! Line weights: the counting argument of a [`Certificate`](crate::Certificate), made for every
//! node of a batch at once.
//!
//! The weights are found once, for the whole board, such that the lines of each square weigh 0 or
//! more together. Only rows have negative weights. The missing queens of a node take every open row
//! and column, and some of the diagonals that still have a free square. So if all those lines weigh
//! less than 0 together, the queens cannot fit, and the node is a dead end. For example, take two
//! open rows of weight -4 each, two open columns of 1 each, and diagonals of 5 in all. They add up
//! to -1, but two queens' lines would add up to 0 or more.
//!
//! The sum is made by a circuit of adders on planes, one binary digit after another.

use itertools::Itertools;

use super::planes::{Planes, Slot};
use super::subtree::{LENGTH, Subtree, SubtreeLine};
use crate::engine::relaxation::Relaxation;
use crate::model::Lines;
use crate::runtime::simd::{Plane, keep_in_order};

/// What a queen's lines weigh before the rows are lowered. Each binary digit costs the search time.
const UNIT: i64 = 256;

/// A weight for each line of a full board. The linear program gives each diagonal a tenth less room
/// than it has, which puts weight on those that are in most demand.
pub fn line_weights(board: Lines<'_>) -> Vec<i32> {
    let mut weights = Relaxation::tightened(&board, 0.9, 400).rounded(UNIT).of_constraints;
    weights[board.groups().family(0)].iter_mut().for_each(|weight| *weight -= UNIT);
    weights.into_iter().map(|weight| weight as i32).collect()
}

/// A circuit that adds up the weights of a subtree's lines.
pub struct WeightTest {
    /// The diagonals that have a weight.
    diagonals: Vec<SubtreeLine>,
    /// The lines that weigh less than 0. The circuit cannot subtract, so it adds the size of such a
    /// weight when the line is closed, and the sum that a node needs is higher by the same amount.
    negative: Vec<Slot>,
    /// For each binary digit, its adders. An adder takes four planes, and has a slot for its carry,
    /// which is worth four times as much as they are.
    digits: Vec<Vec<([Slot; 4], Slot)>>,
    /// The carries that are worth more than the last digit.
    overflows: Vec<Slot>,
}

impl WeightTest {
    /// `weights` has one for each line of the board.
    pub fn new(subtree: &Subtree, weights: &[i32]) -> Self {
        let weight = |line: &SubtreeLine| weights[line.on_board];
        let diagonals =
            subtree.diagonals().iter().filter(|line| weight(line) > 0).cloned().collect_vec();
        let negative = subtree.straight().iter().filter(|line| weight(line) < 0);
        let needed: u32 = negative.clone().map(|line| weight(line).unsigned_abs()).sum();
        let mut terms = (subtree.straight().iter().chain(&diagonals))
            .map(|line| (line.slot, weight(line).unsigned_abs()))
            .collect_vec();
        // A constant term raises the sum that is needed to a power of two, so that a carry out of
        // the last digit says that it has been reached.
        let limit =
            terms.iter().map(|&(_, weight)| weight).fold(needed, u32::max).next_power_of_two();
        terms.push((Slot::ALL, limit - needed));

        let with_digit = |digit| {
            terms.iter().filter(move |(_, weight)| weight >> digit & 1 == 1).map(|&(slot, _)| slot)
        };
        let mut digits = Vec::new();
        let mut carries = [Vec::new(), Vec::new()];
        for digit in 0..limit.ilog2() as usize {
            let inputs = carries[digit % 2].drain(..).chain(with_digit(digit)).collect_vec();
            let adders = inputs.chunks(4).enumerate().map(|(adder, inputs)| {
                // Carries go into the squares' planes, which are no longer needed. Each overwrites
                // only a carry that has already been read.
                let carry = Slot::square(2 * adder + digit % 2);
                carries[digit % 2].push(carry);
                (std::array::from_fn(|i| *inputs.get(i).unwrap_or(&Slot::NONE)), carry)
            });
            digits.push(adders.collect());
        }
        let overflows = carries.into_iter().flatten().chain(with_digit(digits.len())).collect();
        Self { diagonals, negative: negative.map(|line| line.slot).collect(), digits, overflows }
    }

    /// The nodes whose lines weigh 0 or more. This overwrites the planes of lines and squares.
    #[inline(always)]
    pub fn heavy_enough<P: Plane>(&self, planes: &mut Planes<P>) -> P {
        let none = planes[Slot::NONE].splat(0);
        for line in &self.diagonals {
            let mut any_free = none;
            for pair in 0..LENGTH / 2 {
                let Some([a, b]) = line.pair(pair) else { break };
                any_free = any_free | planes[a] | planes[b];
            }
            planes[line.slot] = any_free;
            keep_in_order();
        }
        for &line in &self.negative {
            planes[line] = planes[line].not();
            keep_in_order();
        }
        let mut next_digit = none;
        for adders in &self.digits {
            let mut digit = std::mem::replace(&mut next_digit, none);
            for &([a, b, c, d], carry) in adders {
                planes[carry] = next_digit
                    .add(digit.add(planes[a], planes[b]), digit.add(planes[c], planes[d]));
                keep_in_order();
            }
        }
        let mut enough = next_digit;
        for &overflow in &self.overflows {
            enough = enough | planes[overflow];
            keep_in_order();
        }
        enough
    }
}
