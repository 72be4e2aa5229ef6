//! Weights on lines that bound the number of queens, and the independent check of them.

use std::collections::{HashMap, HashSet};

use super::{Line, Problem, Rule, Square};

/// If the lines through every free square weigh `threshold` or more together, each queen uses up
/// that much of the total weight, and no line serves two. So at most `total / threshold` fit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    pub(crate) threshold: u64,
    /// Lines that are not listed weigh nothing.
    pub(crate) weights: Vec<(Line, u64)>,
}

/// Why a certificate proves nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("the certificate's threshold is 0")]
    NoThreshold,
    #[error("weights on lines prove nothing under the rule {0}")]
    OtherRule(Rule),
    #[error(
        "the lines through the free square {square} weigh {weight}, less than the threshold {threshold}"
    )]
    Light { square: Square, weight: u128, threshold: u64 },
    #[error("the certificate leaves room for {at_most} queens, so it does not rule out {add}")]
    Weak { at_most: u128, add: usize },
}

impl Certificate {
    /// The least that the lines through a free square weigh together.
    pub fn threshold(&self) -> u64 {
        self.threshold
    }

    /// The lines that weigh anything.
    pub fn weights(&self) -> &[(Line, u64)] {
        &self.weights
    }

    /// Whether these weights prove `problem` impossible.
    pub fn proves(&self, problem: &Problem) -> bool {
        self.refutes(problem).is_ok()
    }

    /// Weight 1 on each of `lines`, which between them hold every free square.
    pub(crate) fn cover(lines: impl Iterator<Item = Line>) -> Self {
        Self { threshold: 1, weights: lines.map(|line| (line, 1)).collect() }
    }

    pub(crate) fn total(&self) -> u128 {
        self.weights.iter().map(|&(_, weight)| u128::from(weight)).sum()
    }

    /// The most queens that can be added to the board of `problem`, checked in exact integers.
    pub(crate) fn at_most(&self, problem: &Problem) -> Result<u128, Flaw> {
        let threshold = u128::from(self.threshold);
        let at_most = self.total().checked_div(threshold).ok_or(Flaw::NoThreshold)?;
        if let rule @ (Rule::Touch | Rule::Walls) = problem.rule() {
            return Err(Flaw::OtherRule(rule));
        }
        let (n, shape) = (problem.n(), problem.shape());
        let mut weights: HashMap<Line, u128> = HashMap::new();
        for &(line, weight) in &self.weights {
            *weights.entry(line).or_default() += u128::from(weight);
        }
        // A closed line has no free square, which is the same as weighing enough by itself.
        let closed: HashSet<Line> = problem
            .queens()
            .iter()
            .flat_map(|queen| queen.lines())
            .chain(problem.excluded().iter().copied())
            .collect();
        let weight = |line| {
            if closed.contains(&line) {
                threshold
            } else {
                weights.get(&line).copied().unwrap_or(0)
            }
        };
        let light = |line: fn(usize) -> Line, count: usize| {
            (0..count).map(move |i| (i, weight(line(i)))).filter(|&(_, w)| w < threshold)
        };
        let rows: Vec<_> = light(Line::Row, shape.height).collect();
        if rows.is_empty() {
            return Ok(at_most);
        }
        let cols: Vec<_> = light(Line::Column, shape.width).collect();
        let sums: Vec<_> = (0..2 * n).map(|sum| weight(Line::Sum(sum))).collect();
        let differences: Vec<_> =
            (0..2 * n).map(|d| weight(Line::Difference(d as isize - n as isize))).collect();
        for &(row, row_weight) in &rows {
            for &(col, col_weight) in &cols {
                let (square, weight) = (
                    Square::new(row, col),
                    row_weight + col_weight + sums[row + col] + differences[n + row - col],
                );
                if weight < threshold && problem.blocked().binary_search(&square).is_err() {
                    return Err(Flaw::Light { square, weight, threshold: self.threshold });
                }
            }
        }
        Ok(at_most)
    }

    /// Judges whether this proves `problem` impossible.
    pub(crate) fn refutes(&self, problem: &Problem) -> Result<(), Flaw> {
        let (at_most, add) = (self.at_most(problem)?, problem.to_add());
        if at_most < add as u128 { Ok(()) } else { Err(Flaw::Weak { at_most, add }) }
    }
}
