//! The division of the work into tasks. First comes the lattice of each shape of box. Each later
//! task is a shape, with a choice of occupied or empty for some of the lines next to its sides.
//!
//! The division rests on no deduction, so the search can be tuned without spoiling anybody's shards
//! and checkpoints.

use itertools::iproduct;

use super::lines::Lines;
use crate::board::Shape;
use crate::model::Domination;

/// The most lines that a task decides.
const MAX_CHOICES: usize = 10;

pub struct Boxes {
    /// From the largest down. On a square board, none is higher than it is wide.
    shapes: Vec<Shape>,
    choices: usize,
}

impl Boxes {
    pub fn new(board: Domination<'_>) -> Self {
        let sides = |side: usize| (side - board.queens..=side).rev();
        let shapes = iproduct!(sides(board.shape.width), sides(board.shape.height))
            .map(|(width, height)| Shape { height, width })
            .filter(|shape| shape.height <= shape.width || !board.shape.is_square())
            .filter(|_| board.slack() >= 0);
        Self { shapes: shapes.collect(), choices: board.queens.saturating_sub(4).min(MAX_CHOICES) }
    }

    /// The tasks with a lower number than this are lattices.
    pub fn lattices(&self) -> usize {
        self.shapes.len()
    }

    pub fn len(&self) -> usize {
        self.lattices() + (self.shapes.len() << self.choices)
    }

    /// The lines of a task, or `None` if its box has no such lines.
    pub fn get(&self, task: usize) -> Option<Lines> {
        let Some(task) = task.checked_sub(self.lattices()) else {
            return Lines::lattice(self.shapes[task]);
        };
        let shape @ Shape { height, width } = self.shapes[task >> self.choices];
        let mut lines = Lines::new(shape);

        // The choices go round the box: top, left, bottom, right, and then one line further in.
        for choice in 0..self.choices {
            let (known, count) =
                if choice % 2 == 0 { (&mut lines.rows, height) } else { (&mut lines.cols, width) };
            let is_empty = task >> choice & 1 == 1;
            let has_line = choice / 2 + 2 < count;
            let depth = 1 + choice / 4;
            let line = || if choice % 4 < 2 { 1 << depth } else { 1 << (count - 1 - depth) };
            match (has_line, is_empty) {
                (true, true) => known.empty |= line(),
                (true, false) => known.occupied |= line(),
                (false, true) => return None,
                (false, false) => {}
            }
        }
        Some(lines)
    }
}
