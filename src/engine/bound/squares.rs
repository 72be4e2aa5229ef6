//! Weights that need no list of the squares, from an identity.
//!
//! Measured from the centre, (row + col)² + (row - col)² = 2 row² + 2 col². So on a board with a queen
//! in every row and column, the squared distances of the queens' diagonals have a fixed sum. If the
//! diagonals that are left lie too far out, they cannot keep to it.

use itertools::Itertools;

use crate::board::{Certificate, Line, Shape};

/// `live` has the lines of each direction that hold a free square. The weights are the best of their
/// kind against `add` queens.
pub fn weights(shape: Shape, live: &[Vec<Line>; 4], add: usize) -> Certificate {
    let [down, across] = [shape.height, shape.width].map(|side| side as isize - 1);
    // In half squares.
    let distance = |line: Line| match line {
        Line::Row(_) => 2 * line.number() - down,
        Line::Column(_) => 2 * line.number() - across,
        Line::Sum(_) => 2 * line.number() - down - across,
        Line::Difference(d) => 2 * d - down + across,
    };
    let squared = |&line: &Line| (distance(line).unsigned_abs() as u64).pow(2);
    let straight = live[..2].iter().flatten().map(|line| (*line, 2 * squared(line)));
    let mut certificate = Certificate { threshold: 0, weights: straight.collect() };
    for diagonals in &live[2..] {
        let reach = diagonals.iter().map(squared).k_smallest(add).last().unwrap_or(0).max(1);
        certificate.threshold += reach;
        certificate
            .weights
            .extend(diagonals.iter().map(|line| (*line, reach.saturating_sub(squared(line)))));
    }
    certificate.weights.retain(|&(_, weight)| weight > 0);
    certificate
}
