//! A bound that comes from an identity, and so needs no list of the free squares.
//!
//! Measure rows and columns from the centre of the board. Then every square has (row + col)² +
//! (row - col)² = 2 row² + 2 col². On a board with a queen in every row and column, the right side
//! adds up to a known number, so the squared distances of the queens' diagonals from the centre
//! must add up to it too. If the diagonals that are left lie too far out, they cannot. This
//! refutes, for example, n queens on the squares of one colour.

use itertools::Itertools;

use crate::board::{Direction, Line, Shape};
use crate::engine::relaxation::Weights;

/// The best weights of this kind against `add` queens, one for each of `lines`. Those are the lines
/// that hold a free square.
pub fn weights(shape: Shape, lines: &[Line], add: usize) -> Weights {
    let [down, across] = [shape.height, shape.width].map(|side| side as i64 - 1);
    // Distances are in half squares, because the centre of an even board lies between two rows.
    let squared_distance = |line: &Line| match *line {
        Line::Row(row) => (2 * row as i64 - down).pow(2),
        Line::Column(col) => (2 * col as i64 - across).pow(2),
        Line::Sum(sum) => (2 * sum as i64 - down - across).pow(2),
        Line::Difference(difference) => (2 * difference as i64 - down + across).pow(2),
    };
    // At best, the queens take the `add` diagonals that are nearest to the centre.
    let [sum_reach, difference_reach] = [Direction::Sum, Direction::Difference].map(|direction| {
        let diagonals = lines.iter().filter(|line| line.direction() == direction);
        diagonals.map(squared_distance).k_smallest(add).last().unwrap_or(0).max(1)
    });
    let weight = |line: &Line| match line {
        Line::Row(_) | Line::Column(_) => 2 * squared_distance(line),
        Line::Sum(_) => (sum_reach - squared_distance(line)).max(0),
        Line::Difference(_) => (difference_reach - squared_distance(line)).max(0),
    };
    let of_constraints: Vec<i64> = lines.iter().map(weight).collect();
    let total = of_constraints.iter().map(|&weight| i128::from(weight)).sum();
    Weights { unit: sum_reach + difference_reach, of_constraints, total }
}
