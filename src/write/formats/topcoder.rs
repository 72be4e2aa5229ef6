//! Writes the problems and the answers of TopCoder's "SixteenQueens".

use std::io::Write;

use itertools::Itertools;

use crate::board::{Problem, Square};
use crate::error::Result;
use crate::write::item::{Out, Surroundings};
use crate::write::notation::Notation;
use crate::write::scene::Scene;

pub fn coordinates(queens: &[Square]) -> impl Iterator<Item = usize> {
    queens.iter().flat_map(|queen| [queen.row, queen.col])
}

#[derive(Default)]
pub struct Topcoder;

impl Notation for Topcoder {
    /// An answer has only the added queens.
    fn board(
        &mut self,
        out: &mut Out<'_>,
        scene: &Scene<'_>,
        _: u64,
        _: &Surroundings,
    ) -> Result<()> {
        Ok(writeln!(out, "{{{}}}", coordinates(scene.added).format(", "))?)
    }

    fn problem(
        &mut self,
        out: &mut Out<'_>,
        problem: &Problem,
        around: &Surroundings,
    ) -> Option<Result<()>> {
        if !problem.blocked().is_empty() || !problem.excluded().is_empty() {
            return Some(Err(around.cannot_hold("this problem")));
        }
        let rows = problem.queens().iter().map(|queen| queen.row).format(", ");
        let cols = problem.queens().iter().map(|queen| queen.col).format(", ");
        Some(writeln!(out, "{{{rows}}}\n{{{cols}}}\n{}", problem.to_add()).map_err(Into::into))
    }
}
