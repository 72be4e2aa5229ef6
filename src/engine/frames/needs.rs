//! The needy squares that are not covered yet, as a graph.
//!
//! Each such square is an edge between its sum and its difference, and the diagonals that are still
//! to be occupied must touch every edge. Squares that share no diagonal are a matching, and need a
//! diagonal each. By Kőnig's theorem, the largest matching is the best bound that this graph gives.

use super::lines::Lines;
use crate::runtime::{ones, wide_ones};

/// A diagonal, by its number among the sums or the differences.
#[derive(Clone, Copy)]
pub enum Diagonal {
    Sum(usize),
    Difference(usize),
}

/// How many of the squares each diagonal of a family has. Each word holds one binary digit
/// of all those numbers. The highest digit stays set, so a number above 15 comes out as 8 or more.
#[derive(Default)]
struct Tally([u128; 4]);

impl Tally {
    #[inline(always)]
    fn add(&mut self, mut carry: u128) {
        for digit in &mut self.0[..3] {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
        self.0[3] |= carry;
    }

    #[inline(always)]
    fn any(&self) -> u128 {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }

    /// The highest number, and a diagonal that has it.
    #[inline(always)]
    fn highest(&self) -> (usize, usize) {
        let mut number = 0;
        let mut best = u128::MAX;
        for place in [3, 2, 1, 0] {
            if best & self.0[place] != 0 {
                best &= self.0[place];
                number |= 1 << place;
            }
        }
        (number, best.trailing_zeros() as usize)
    }
}

#[derive(Default)]
pub struct Needs {
    sums: Tally,
    differences: Tally,
}

impl Needs {
    #[inline(always)]
    pub fn of(lines: &Lines) -> Self {
        let mut needs = Self::default();
        for row in ones(lines.rows.empty) {
            let needy = u128::from(lines.uncovered(row) & lines.cols.empty);
            needs.sums.add(needy << row);
            needs.differences.add(needy << lines.rise(row));
        }
        needs
    }

    /// The diagonal that would cover the most squares, and their number.
    #[inline(always)]
    pub fn fullest(&self) -> (usize, Diagonal) {
        let (on_sum, sum) = self.sums.highest();
        let (on_difference, difference) = self.differences.highest();
        match on_sum >= on_difference {
            true => (on_sum, Diagonal::Sum(sum)),
            false => (on_difference, Diagonal::Difference(difference)),
        }
    }

    /// Whether so many `diagonals` may be enough to cover the squares.
    #[inline(always)]
    pub fn may_do_with(&self, diagonals: i32, lines: &Lines, matching: &mut Matching) -> bool {
        let sums = self.sums.any();
        let differences = self.differences.any();
        if sums.count_ones().min(differences.count_ones()) as i32 <= diagonals {
            return true;
        }

        for sum in wide_ones(sums) {
            matching.edges[sum] = 0;
        }
        for row in ones(lines.rows.empty) {
            for col in ones(lines.uncovered(row) & lines.cols.empty) {
                matching.edges[row + col] |= 1 << (col + lines.rise(row));
            }
        }
        matching.unmatched = differences;
        let mut failures_needed = sums.count_ones() as i32 - diagonals;
        for sum in wide_ones(sums) {
            if !matching.augment(sum, &mut 0) {
                failures_needed -= 1;
                if failures_needed == 0 {
                    return true;
                }
            }
        }
        false
    }
}

/// Room for a matching of sums to differences, which one node after another uses.
pub struct Matching {
    /// For each sum, the differences that it shares a square with.
    edges: [u128; 128],
    /// For each difference that is matched, its sum.
    partners: [u8; 128],
    unmatched: u128,
}

impl Matching {
    pub fn new() -> Self {
        Self { edges: [0; 128], partners: [0; 128], unmatched: 0 }
    }

    /// Matches one more sum along an augmenting path, if there is one.
    fn augment(&mut self, sum: usize, seen: &mut u128) -> bool {
        let edges = self.edges[sum] & !*seen;
        *seen |= edges;
        let found = wide_ones(edges & self.unmatched).next().or_else(|| {
            wide_ones(edges).find(|&taken| self.augment(self.partners[taken].into(), seen))
        });
        let Some(difference) = found else { return false };
        self.unmatched &= !(1 << difference);
        self.partners[difference] = sum as u8;
        true
    }
}
