//! The constraints of each square.

use super::constraints::Constraint;

/// For each square, the positions in some list of the constraints that hold it.
pub(crate) struct Incidence {
    /// Square `i` has `positions[first[i]..first[i + 1]]`.
    first: Vec<usize>,
    positions: Vec<u32>,
}

impl Incidence {
    pub fn new(squares: usize, constraints: &[Constraint<'_>]) -> Self {
        let mut first = vec![0; squares + 1];
        for &square in constraints.iter().flat_map(|constraint| constraint.squares) {
            first[square as usize + 1] += 1;
        }
        for square in 0..squares {
            first[square + 1] += first[square];
        }

        let mut next = first.clone();
        let mut positions = vec![0; first[squares]];
        for (position, constraint) in (0..).zip(constraints) {
            for &square in constraint.squares {
                positions[next[square as usize]] = position;
                next[square as usize] += 1;
            }
        }
        Self { first, positions }
    }

    pub fn of(&self, square: u32) -> &[u32] {
        &self.positions[self.first[square as usize]..self.first[square as usize + 1]]
    }
}
