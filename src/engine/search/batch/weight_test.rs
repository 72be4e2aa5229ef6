//! The bound from line weights, for every node of a batch at once.
//!
//! The lines of each square weigh 0 or more together, and no diagonal weighs less than 0. The
//! missing queens take every open row and column, and some of the diagonals that still have a free
//! square. So if all those lines weigh less than 0 together, the node is a dead end.

use itertools::Itertools;

use super::planes::{Planes, Slot};
use super::subtree::{LENGTH, Subtree, SubtreeLine};
use crate::runtime::simd::{Plane, keep_in_order};

/// A circuit that adds up the weights of a subtree's lines.
pub struct WeightTest {
    /// Those that have a weight.
    diagonals: Vec<SubtreeLine>,
    /// Rows and columns that weigh less than 0. Their weight is added when they are closed, and to
    /// the total that is needed.
    negative: Vec<Slot>,
    /// For each binary digit, the planes to add, four at a time, and where their carry goes. That is
    /// worth two digits more.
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
        // With this term, to reach what is needed is to overflow.
        let limit =
            terms.iter().map(|&(_, weight)| weight).fold(needed, u32::max).next_power_of_two();
        terms.push((Slot::ALL, limit - needed));

        let with_digit = |digit| {
            terms.iter().filter(move |(_, weight)| weight >> digit & 1 == 1).map(|&(slot, _)| slot)
        };
        let (mut digits, mut carries) = (Vec::new(), [Vec::new(), Vec::new()]);
        for digit in 0..limit.ilog2() as usize {
            let inputs = carries[digit % 2].drain(..).chain(with_digit(digit)).collect_vec();
            let adders = inputs.chunks(4).enumerate().map(|(adder, inputs)| {
                // The squares lend their slots. A carry overwrites only one that has been read.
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
