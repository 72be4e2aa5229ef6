//! Bands: two neighbouring rows or columns of a board with stars, taken together.
//!
//! The two squares at each position of a band touch each other and those of the next position. So a
//! band is like one line with the stars of both. For example, the 4 stars of two rows lie in 4
//! columns of which no two are neighbours.

use itertools::Itertools;

use super::constraints::Constraints;
use crate::board::{Direction, Label};

pub(crate) struct Band {
    /// The numbers of the two quotas.
    pub lines: [usize; 2],
    /// The free squares at each position.
    pub cells: Vec<Vec<u32>>,
}

impl Constraints {
    pub fn bands(&self) -> impl Iterator<Item = Band> {
        self.quotas().tuple_windows().filter_map(|((first, one), (second, other))| {
            let (Label::Line(line), Label::Line(next)) = (one.label, other.label) else {
                return None;
            };
            let is_beside =
                (next.direction(), next.number()) == (line.direction(), line.number() + 1);
            let lines = [first, second];
            is_beside.then(|| Band { lines, cells: self.by_position(&lines, line.direction()) })
        })
    }

    /// The free squares at each position of some `lines` that run `along`, from the first position
    /// that has any to the last.
    pub fn by_position(&self, lines: &[usize], along: Direction) -> Vec<Vec<u32>> {
        let position = |&square: &u32| {
            let square = self.squares()[square as usize];
            if along == Direction::Row { square.col } else { square.row }
        };
        let squares = || lines.iter().flat_map(|&line| self.get(line).squares);
        let (first, last) = squares().map(position).minmax().into_option().unwrap_or_default();
        let mut cells = vec![Vec::new(); last - first + 1];
        squares().for_each(|square| cells[position(square) - first].push(*square));
        cells
    }
}
